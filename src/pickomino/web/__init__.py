"""The online table: a web server built on :mod:`pickomino.rooms`, and tools for its owner.

In this package, a *table* is a room together with the little that the server adds to it, and a
*page* is one open WebSocket to a table.
"""

from .._extras import needs

with needs("web"):
    from ._app import make_app, serve
    from ._maintenance import StoredTable, back_up, list_tables, remove_tables

__all__ = ["StoredTable", "back_up", "list_tables", "make_app", "remove_tables", "serve"]
