"""A Sphinx extension that shows type aliases by their names.

Autodoc writes out what an alias stands for, such as all six classes of `Action`. This extension
puts the name back in each signature. Sphinx's own `autodoc_type_aliases` cannot do that, since it
garbles an alias that stands inside another type.
"""

import pkgutil
import re
from typing import Any

from sphinx.application import Sphinx
from sphinx.domains.python import PythonDomain
from sphinx.util.typing import stringify_annotation

_ARRAY = re.compile(r"numpy\.ndarray\[tuple\[[^\]]*\], ~?numpy\.dtype\[([^\]]*)\]\]")


def with_alias_names(signature: str, aliases: list[str]) -> str:
    """Return the signature with each expansion of one of these aliases replaced by its name."""
    names = {stringify_annotation(pkgutil.resolve_name(name), "smart"): name for name in aliases}
    # The longest goes first, since the expansion of `Action` contains that of `Ending`.
    for expansion in sorted(names, key=len, reverse=True):
        signature = signature.replace(expansion, f"~{names[expansion]}")
    return _ARRAY.sub(r"numpy.typing.NDArray[\1]", signature)


class NamesAliases:
    """A mixin for Sphinx's Python directives, which shortens their signature and their type."""

    arguments: list[str]
    options: dict[str, Any]
    config: Any

    def run(self) -> Any:
        self.arguments[0] = with_alias_names(self.arguments[0], self.config.alias_names)
        if "type" in self.options:
            self.options["type"] = with_alias_names(self.options["type"], self.config.alias_names)
        return super().run()


def setup(app: Sphinx) -> None:
    """Add the setting `alias_names`, and replace the directives that show signatures."""
    app.add_config_value("alias_names", [], "env")
    for name in ("function", "class", "exception", "method", "attribute", "property"):
        usual = PythonDomain.directives[name]
        directive = type(usual.__name__, (NamesAliases, usual), {})
        app.add_directive_to_domain("py", name, directive, override=True)
