"""A dialect: the classes of one generated module, and the hooks that belong to no class."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from odsgen.ir.loading.context import import_if_present
from odsgen.ir.loading.hooks import hook, set_dialect_hook
from odsgen.ir.loading.registry import DIALECT_HOOKS
from odsgen.ir.loading.sites import Function, Namespace, copy_inherited, entity_name, is_hook, namespace_of

if TYPE_CHECKING:
    from odsgen.ir.operation import Operation
    from odsgen.ir.uniqued import Attribute, Type
    from odsgen.ir.values import Value

_FORMER_NAMES = "odsc.dialects._former_names"
_FORMER_HOOKS = "odsc.dialects._former_hooks"

ConstantMaterializer = Callable[["Attribute", "Type"], "Operation | None"]
CastMaterializer = Callable[["Value", "Type"], "Operation | None"]


class Dialect:
    """The classes of one generated module."""

    # A function is asked about each op of this dialect, and the call that it would replace.
    allows_inlining: bool | Callable[[Operation, Operation], bool] = False
    # Gets an encoding's name and its members, where these are not the parameters. It may leave them, with None.
    build_from_bytecode: Callable[[str, dict[str, Any]], Type | Attribute | None] | None = None
    materialize_cast: CastMaterializer | None = None
    materialize_constant: ConstantMaterializer | None = None

    def __init__(
        self,
        name: str,
        operations: Iterable[type[Operation]] = (),
        types: Iterable[type[Type]] = (),
        attributes: Iterable[type[Attribute]] = (),
        namespace: Namespace | None = None,
    ) -> None:
        """`namespace` is the module's globals, which hold hooks that no class may lead to."""
        self.name = name
        if namespace is not None:
            self.namespaces = [namespace]
        self.operations = {cls.OPERATION_NAME: cls for cls in operations}
        self.types = {cls.NAME: cls for cls in types}
        self.attributes = {cls.NAME: cls for cls in attributes}
        self.file: str | None = None  # for messages
        self.source: Hashable = None  # a dialect takes the place of an earlier one from the same source
        self.placeholders: list[tuple[type, str]] = []  # stubs that exist only until its hook modules have named them
        self.scopes: set[Hashable] = set()  # those of the registry whose records are bound here
        self.ranks: dict[str, tuple[int, ...]] = {}  # of the records that set `DIALECT_HOOKS`
        for cls in self._classes():
            cls.DIALECT = self
            copy_inherited(cls, hook)
        if (module := import_if_present(_FORMER_NAMES)) and name in module.FORMER_NAMES:
            for namespace in self.namespaces:
                if module.FORMER_NAMES[name].restore(namespace):
                    import_if_present(_FORMER_HOOKS)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in DIALECT_HOOKS:
            set_dialect_hook(self, name, value)
        else:
            super().__setattr__(name, value)

    def constant_materializer(self, function: ConstantMaterializer) -> ConstantMaterializer:
        """Decorates the function that builds a constant op from the result of a fold."""
        self.materialize_constant = function
        return function

    def cast_materializer(self, function: CastMaterializer) -> CastMaterializer:
        """Decorates the function that the inliner uses where a call's types differ from its callee's."""
        self.materialize_cast = function
        return function

    def _classes(self) -> list[type[Operation | Type | Attribute]]:
        return [*self.operations.values(), *self.types.values(), *self.attributes.values()]

    @cached_property
    def entities(self) -> dict[str, Any]:
        """Every class, by `a.op`, `!a.type` or `#a.attribute`."""
        return {entity_name(cls): cls for cls in self._classes()}

    @cached_property
    def namespaces(self) -> list[Namespace]:
        """The globals of the module that defines the classes. Merging files sets it to those of each."""
        return list(islice(filter(None, map(namespace_of, self._classes())), 1))

    def functions_named(self, name: str, *, with_overloads: bool) -> Iterator[Function]:
        """The hooks of this name in the dialect's modules. An overload's name has a suffix."""
        prefix = f"{name}_"
        for namespace in self.namespaces:
            may_have_some = with_overloads and prefix in " ".join(namespace)  # each stock hook asks each dialect
            overloads = [each for each in list(namespace) if each.startswith(prefix)] if may_have_some else []
            yield from filter(is_hook, map(namespace.get, [name, *overloads]))

    def __repr__(self) -> str:
        return f"<Dialect {self.name}>"
