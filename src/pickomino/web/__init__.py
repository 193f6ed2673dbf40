"""The online table, built on :mod:`pickomino.rooms` and the public API alone."""

from .._extras import needs

with needs("web"):
    from ._app import make_app, serve

__all__ = ["make_app", "serve"]
