"""Makes a generated module the `ods_dialects.NAME` of this process."""

import importlib.machinery
import importlib.util
import sys
from collections.abc import Hashable, Mapping, Sequence
from enum import EnumType
from types import ModuleType
from typing import Any
from weakref import WeakKeyDictionary

from odsgen.ir import Context, Dialect, hook
from odsgen.ir.loading.context import FOUND_MARK, is_found
from odsgen.ir.loading.replaced_modules import follow_replacements
from odsgen.ir.loading.sites import clone, entity_name, is_hook, site_of

PACKAGE = "ods_dialects"


class _Layers:
    """The modules that make up one dialect, the later winning op by op."""

    def __init__(self, installed: ModuleType | None) -> None:
        self._installed: Dialect | None = installed.DIALECT if installed else None
        self._placeholders: list[tuple[type, str]] = []
        self._modules: dict[Hashable, tuple[ModuleType, dict[str, Any]]] = {}  # each with what it defined itself
        if installed:
            self.add(installed, None)

    def add(self, module: ModuleType, file: str | None) -> None:
        if file in self._modules:
            follow_replacements(self._modules.pop(file)[0])
        own = {
            name: value
            for name, value in vars(module).items()
            if name == "DIALECT" or (not name.startswith("_") and getattr(value, "__module__", "") == module.__name__)
        }
        self._modules[file] = module, own
        self._add_placeholders(module.DIALECT)

    def _add_placeholders(self, edited: Dialect) -> None:
        """The dialect's hook modules may name a stub that the edit has removed."""
        for name, installed in self._installed.entities.items() if self._installed else ():
            cls = edited.entities.get(name, installed)
            for member, stub in vars(installed).items():
                if member not in vars(cls) and is_hook(stub) and site_of(stub).is_stub:
                    setattr(cls, member, placeholder := hook(clone(site_of(stub).generated)))
                    site_of(placeholder, cls)
                    self._placeholders.append((cls, member))

    def merge(self) -> Dialect:
        """Gives all the modules one set of classes and hooks, so that their ops agree on types."""
        shared = {name: value for _, own in self._modules.values() for name, value in own.items()}
        parts: list[Dialect] = [own["DIALECT"] for _, own in self._modules.values()]
        merged = shared["DIALECT"] = Dialect(
            parts[0].name,
            operations=[cls for part in parts for cls in part.operations.values()],
            types=[cls for part in parts for cls in part.types.values()],
            attributes=[cls for part in parts for cls in part.attributes.values()],
        )
        merged.source, merged.placeholders = self, self._placeholders
        merged.namespaces = [vars(module) for module, _ in self._modules.values()]
        for name, value in shared.items():  # two files may call the class of one op differently
            if isinstance(value, type):
                shared[name] = merged.entities.get(entity_name(value), value)
        for module, _ in self._modules.values():
            vars(module).update(shared)
        return merged


_layers: WeakKeyDictionary[Context, dict[str, _Layers]] = WeakKeyDictionary()


def new_module(name: str, source: str) -> ModuleType:
    """Runs the code that was generated for a dialect. Nothing imports the result until it is published."""
    module = ModuleType(f"{PACKAGE}.{name}")
    execute_in(module, source)
    return module


def execute_in(module: ModuleType, source: str) -> None:
    exec(compile(source, f"<{module.__name__}>", "exec", dont_inherit=True), vars(module))


def install_module(module: ModuleType, file: str) -> None:
    """Merges the module of `file`, op by op, over the dialect's installed module and those given here before.

    Call it before anything imports the dialect, so that passes bind to these classes.
    """
    context, name = Context.current(), module.DIALECT.name
    layers = _layers.setdefault(context, {})
    if name not in layers:
        layers[name] = _Layers(_installed_copy(name) if context.bundled else None)
    layers[name].add(module, file)
    merged = layers[name].merge()
    merged.file = file
    publish(name, module)
    context.add_dialect(merged)


def merge_modules(modules: Sequence[ModuleType]) -> None:
    """Makes one dialect of them, the later winning op by op."""
    layers = _Layers(None)
    for number, module in enumerate(modules):
        layers.add(module, str(number))
    layers.merge()


def keep_only_missing(dialect: Dialect, parts: Sequence[Dialect]) -> Dialect:
    """Cuts a fresh copy of a dialect down to what `parts` lack. The rest of its code then uses their classes."""
    known = {name: cls for part in parts for name, cls in part.entities.items()}
    names = {name: value for part in parts for namespace in part.namespaces for name, value in namespace.items()}

    def lacking(classes: Mapping[str, Any]) -> list[Any]:
        return [cls for cls in classes.values() if entity_name(cls) not in known]

    missing = Dialect(dialect.name, lacking(dialect.operations), lacking(dialect.types), lacking(dialect.attributes))
    missing.file, missing.namespaces = dialect.file, dialect.namespaces
    for namespace in dialect.namespaces:
        for name, value in namespace.items():
            if _are_like_enums(value, names.get(name)):
                namespace[name] = names[name]
            elif isinstance(value, type):
                namespace[name] = known.get(entity_name(value), value)
        namespace["DIALECT"] = missing
    return missing


def _are_like_enums(first: object, second: object) -> bool:
    both = [dict[str, Any](each.__members__) for each in (first, second) if isinstance(each, EnumType)]
    return len(both) == 2 and both[0] == both[1]


def mark_found(module: ModuleType) -> ModuleType:
    """For a module from the include folders. A context with other folders does not take it for an installed one."""
    vars(module)[FOUND_MARK] = True
    return module


def publish_found(name: str, module: ModuleType) -> None:
    if sys.modules.get(f"{PACKAGE}.{name}", module) is not module:
        follow_replacements(module)
    publish(name, module)


def publish(name: str, module: ModuleType) -> None:
    if (earlier := sys.modules.get(f"{PACKAGE}.{name}", module)) is not module and is_found(earlier):
        follow_replacements(earlier)
    sys.modules[f"{PACKAGE}.{name}"] = module
    setattr(importlib.import_module(PACKAGE), name, module)


def withdraw(name: str, module: ModuleType) -> None:
    if sys.modules.get(f"{PACKAGE}.{name}") is module:
        del sys.modules[f"{PACKAGE}.{name}"]
        delattr(importlib.import_module(PACKAGE), name)


def is_importable(name: str) -> bool:
    module = sys.modules.get(f"{PACKAGE}.{name}")
    return (module is not None and not is_found(module)) or _find_installed(name) is not None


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
