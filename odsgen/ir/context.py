"""Dialects, and the tables from names to their classes."""

from __future__ import annotations

import importlib
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Self

from odsgen.diagnostics import Diagnostic
from odsgen.ir.ambient import ambient
from odsgen.ir.operation import Operation
from odsgen.ir.uniqued import Attribute, Type
from odsgen.ir.values import Value

RUNTIME_VERSION = 1

BUNDLED_HOOKS = "odsc.dialects"
INSTALLED_HOOKS = "ods_hooks"

ConstantMaterializer = Callable[[Attribute, Type], Operation | None]
CastMaterializer = Callable[[Value, Type], Operation | None]


def require_runtime(version: int) -> None:
    """Lets a generated module state the runtime that it needs. Older modules always load."""
    if version > RUNTIME_VERSION:
        raise Diagnostic(
            f"this module needs version {version} of odsgen's runtime, but {RUNTIME_VERSION} is installed; "
            "upgrade odsgen or regenerate the module"
        )


class Dialect:
    """The classes of one generated module."""

    def __init__(
        self,
        name: str,
        operations: Iterable[type[Operation]] = (),
        types: Iterable[type[Type]] = (),
        attributes: Iterable[type[Attribute]] = (),
    ) -> None:
        self.name = name
        self.operations = {cls.OPERATION_NAME: cls for cls in operations}
        self.types = {cls.NAME: cls for cls in types}
        self.attributes = {cls.NAME: cls for cls in attributes}
        # A function is asked about each op of this dialect, and the call that it would replace.
        self.allows_inlining: bool | Callable[[Operation, Operation], bool] = False
        self.materialize_cast: CastMaterializer | None = None
        self.materialize_constant: ConstantMaterializer | None = None
        for table in (self.operations, self.types, self.attributes):
            for cls in table.values():
                cls.DIALECT = self

    def constant_materializer(self, function: ConstantMaterializer) -> ConstantMaterializer:
        """Decorates the function that builds a constant op from the result of a fold."""
        self.materialize_constant = function
        return function

    def cast_materializer(self, function: CastMaterializer) -> CastMaterializer:
        """Decorates the function that the inliner uses where a call's types differ from its callee's."""
        self.materialize_cast = function
        return function

    def __repr__(self) -> str:
        return f"<Dialect {self.name}>"


class Context:
    """Finds classes by name, and loads each dialect with its hooks at first use.

    Without `bundled`, it knows only `builtin` and the dialects that were added to it.
    With `strict`, meeting a missing hook is an error.
    """

    def __init__(self, *, allow_unregistered: bool = False, strict: bool = False, bundled: bool = True) -> None:
        self.allow_unregistered = allow_unregistered
        self.strict = strict
        self.bundled = bundled
        self.unchecked: dict[str, None] = {}
        self._added: dict[str, list[Dialect]] = {}
        self._gap_fillers: dict[str, list[Callable[[], Dialect]]] = {}
        self._loaded: dict[str, Dialect | None] = {}
        self._hooked: set[str] = set()
        self._operations: dict[str, type[Operation]] = {}
        self._types: dict[str, type[Type]] = {}
        self._attributes: dict[str, type[Attribute]] = {}

    @staticmethod
    def current() -> Context:
        """The context of the enclosing `with`, or else the process's own."""
        return ambient.contexts[-1] if ambient.contexts else _DEFAULT

    def __enter__(self) -> Self:
        ambient.contexts.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        ambient.contexts.pop()

    def add_dialect(self, dialect: Dialect) -> None:
        """Makes `dialect` known. Its classes replace earlier ones of the same names."""
        self._added.setdefault(dialect.name, []).append(dialect)
        self._reload(dialect.name)

    def add_gap_filler(self, name: str, load: Callable[[], Dialect]) -> None:
        """Offers classes for whatever else the dialect `name` lacks. `load` runs at the dialect's first use."""
        self._gap_fillers.setdefault(name, []).append(load)
        self._reload(name)

    def _reload(self, name: str) -> None:
        if name in self._loaded:
            del self._loaded[name]
            self.load_dialect(name)

    def load_dialect(self, name: str) -> Dialect | None:
        if name not in self._loaded:
            self._loaded[name] = None
            module = _import_if_present("ods_dialects", name) if self._may_import(name) else None
            parts = [load() for load in self._gap_fillers.get(name, ())]
            if module is not None and hasattr(module, "DIALECT"):
                parts.append(module.DIALECT)
            for dialect in parts + self._added.get(name, []):
                self._loaded[name] = dialect
                self._operations.update(dialect.operations)
                self._types.update(dialect.types)
                self._attributes.update(dialect.attributes)
            self.load_hooks(self._loaded[name])
        return self._loaded[name]

    def load_hooks(self, dialect: Dialect | None) -> None:
        """Imports the modules that implement the hooks of `dialect`."""
        if dialect is not None and dialect.name not in self._hooked:
            self._hooked.add(dialect.name)
            if self._may_import(dialect.name):
                _import_if_present(BUNDLED_HOOKS, dialect.name)
                _import_if_present(INSTALLED_HOOKS, dialect.name)

    def _may_import(self, name: str) -> bool:
        return name == "builtin" or (self.bundled and name.isidentifier() and not name.startswith("_"))

    def op_class(self, name: str) -> type[Operation] | None:
        if name not in self._operations:
            self.load_dialect(name.partition(".")[0])
        return self._operations.get(name)

    def type_class(self, name: str) -> type[Type] | None:
        if name not in self._types:
            self.load_dialect(name.partition(".")[0])
        return self._types.get(name)

    def attribute_class(self, name: str) -> type[Attribute] | None:
        if name not in self._attributes:
            self.load_dialect(name.partition(".")[0])
        return self._attributes.get(name)


_DEFAULT = Context()


def _import_if_present(package: str, name: str) -> ModuleType | None:
    path = f"{package}.{name}"
    try:
        return importlib.import_module(path)
    except ModuleNotFoundError as missing:
        if missing.name is not None and f"{path}.".startswith(f"{missing.name}."):
            return None
        raise
