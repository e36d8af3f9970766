"""Leads from a generated module that hooks have imported to the one that was loaded in its place."""

import sys
from types import ModuleType
from typing import Any

from odsgen.ir.loading.context import HOOK_PACKAGES, Context, replacements

_views: dict[ModuleType, ModuleType] = {}  # what the hook modules see of each installed module that was replaced


def follow_replacements(module: ModuleType) -> None:
    """Lets code that imported a generated module reach the classes of the one that has replaced it."""
    module.__class__ = _ReplacedModule


def redirect_hook_modules(installed: ModuleType) -> None:
    """Lets only the hooks follow. A pass that knew some of the new classes, and not others, could go wrong."""
    if installed not in _views:
        view = ModuleType(installed.__name__)
        vars(view).update(vars(installed))
        follow_replacements(view)
        _views[installed] = view
    for path, module in list(sys.modules.items()):
        if path.startswith(HOOK_PACKAGES):
            redirect_imports(module)


def redirect_imports(hooks: ModuleType) -> None:
    """Points a module of hooks, and its generated patterns, at whatever has replaced the dialects that they import."""
    imported = [(name, value) for name, value in vars(hooks).items() if isinstance(value, ModuleType)]
    vars(hooks).update({name: _views[module] for name, module in imported if module in _views})
    for _, module in imported:
        if module.__package__ == "ods_dialects" and "PATTERNS" in vars(module):
            redirect_imports(module)


class _ReplacedModule(ModuleType):
    """Only its attributes change, and only in a context that has the replacement: its own ops go on working."""

    def __getattribute__(self, name: str) -> Any:
        dialect = super().__getattribute__("__dict__")["DIALECT"]
        if not name.startswith("_"):
            for part in reversed(replacements(dialect, Context.current().loaded_parts(dialect.name))):
                for namespace in reversed(part.namespaces):
                    if name in namespace:
                        return namespace[name]
        return super().__getattribute__(name)
