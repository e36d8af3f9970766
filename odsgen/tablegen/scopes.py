"""What a name means where it is written."""

from __future__ import annotations

from collections.abc import Iterator

from odsgen.tablegen.definitions import Definition
from odsgen.tablegen.expressions import OwnField
from odsgen.tablegen.values import Value

MISSING: Value = object()


class Scope:
    """Local variables hide the fields of the scope's definition, which hide its template arguments."""

    __slots__ = ("definition", "outer", "parameters", "variables")

    def __init__(self, outer: Scope | None = None, definition: Definition | None = None) -> None:
        self.outer = outer
        self.definition = definition
        self.variables: dict[str, Value] = {}
        self.parameters: dict[str, Value] = {}

    def lookup(self, name: str) -> Value:
        scope: Scope | None = self
        while scope:
            if name in scope.variables:
                return scope.variables[name]
            if scope.definition and name in scope.definition.fields:
                return OwnField(name, scope.definition.fields[name].type)
            if name in scope.parameters:
                return scope.parameters[name]
            scope = scope.outer
        return MISSING

    def enclosing_definition(self) -> Definition | None:
        return self.definition or (self.outer.enclosing_definition() if self.outer else None)

    def names(self) -> Iterator[str]:
        yield from (*self.variables, *self.parameters, *(self.definition.fields if self.definition else ()))
        if self.outer:
            yield from self.outer.names()
