"""Makes a generated module the `ods_dialects.NAME` of this process."""

import importlib.machinery
import importlib.util
import sys
from types import ModuleType
from weakref import WeakKeyDictionary

from odsgen.ir.context import Context, Dialect
from odsgen.ir.edits import excuse_removed_hooks

PACKAGE = "ods_dialects"

_layers: WeakKeyDictionary[Context, dict[str, list[ModuleType]]] = WeakKeyDictionary()


def install_module(module: ModuleType) -> None:
    """Merges the module, op by op, over the dialect's installed module and those given here before.

    Call it before anything imports the dialect, so that hooks and passes bind to these classes.
    """
    context, name = Context.current(), module.DIALECT.name
    layers = _layers.setdefault(context, {}).setdefault(name, [])
    if not layers and context.bundled and (installed := _installed_copy(name)):
        layers.append(installed)
    if layers:
        excuse_removed_hooks(layers[0].DIALECT, module.DIALECT)
    layers.append(module)
    _merge(name, layers)
    publish(name, module)
    context.add_dialect(module.DIALECT)


def publish(name: str, module: ModuleType) -> None:
    sys.modules[f"{PACKAGE}.{name}"] = module
    setattr(importlib.import_module(PACKAGE), name, module)


def is_importable(name: str) -> bool:
    return f"{PACKAGE}.{name}" in sys.modules or _find_installed(name) is not None


def _find_installed(name: str) -> importlib.machinery.ModuleSpec | None:
    folders = importlib.import_module(PACKAGE).__path__
    return importlib.machinery.PathFinder.find_spec(f"{PACKAGE}.{name}", folders) if name.isidentifier() else None


def _installed_copy(name: str) -> ModuleType | None:
    """A private copy, since merging changes it."""
    spec = _find_installed(name)
    if spec is None or spec.loader is None:
        return None
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module if hasattr(module, "DIALECT") else None


def _merge(name: str, modules: list[ModuleType]) -> None:
    """Gives all the modules one set of classes and hooks, the later winning, so that their ops agree on types."""
    shared = {
        member: value
        for module in modules
        for member, value in vars(module).items()
        if not member.startswith("_") and getattr(value, "__module__", None) == module.__name__
    }
    parts: list[Dialect] = [module.DIALECT for module in modules]
    shared["DIALECT"] = Dialect(
        name,
        operations=[cls for part in parts for cls in part.operations.values()],
        types=[cls for part in parts for cls in part.types.values()],
        attributes=[cls for part in parts for cls in part.attributes.values()],
    )
    for module in modules:
        vars(module).update(shared)
