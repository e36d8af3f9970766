"""The result of evaluating a .td file."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from odsgen.diagnostics import Diagnostic, Source, SourceLocation, suggest
from odsgen.tablegen.sources import SourceMap
from odsgen.tablegen.values import ESCAPE, Bits, Code, Dag, Literal, Value, brief, spell

if TYPE_CHECKING:
    from odsgen.tablegen.definitions import Class, Definition
    from odsgen.tablegen.types import Type


class Field(NamedTuple):
    type: Type
    position: int
    """Of the declaration, or of the last `let`."""
    may_stay_unresolved: bool = False
    """Declared with the keyword `field`."""


class Record:
    """A finished `def`, or an instance such as `Variadic<I32>`."""

    __slots__ = (
        "ancestors",
        "environments",
        "fields",
        "is_anonymous",
        "name",
        "parents",
        "positions",
        "sources",
        "values",
    )

    def __init__(self, name: str, definition: Definition, sources: SourceMap) -> None:
        self.name = name
        self.is_anonymous = definition.is_anonymous
        self.values: dict[str, Value] = definition.values
        self.fields: dict[str, Field] = definition.fields
        self.parents: tuple[Class, ...] = definition.parents
        self.ancestors: dict[str, Class] = definition.ancestors
        self.positions: tuple[int, ...] = definition.positions
        self.environments = definition.environments
        self.sources = sources

    @property
    def location(self) -> SourceLocation:
        """Of its name, or of the outermost `defm` that made it."""
        return self.sources.location_at(self.positions[-1])

    @property
    def superclasses(self) -> tuple[str, ...]:
        """Each class after those that it derives from."""
        return tuple(name for parent in self.parents for name in parent.lineage)

    def is_a(self, class_name: str) -> bool:
        return class_name in self.ancestors

    def template_arguments(self, class_name: str) -> list[Value]:
        """What one of its classes was given, directly or by a subclass, whether or not a field keeps it."""
        arguments = _template_arguments(self, self.ancestors[class_name])
        return [*map(self.environments[0][0].world.final_environment(self).resolve, arguments)]

    def __contains__(self, field: str) -> bool:
        return field in self.values

    def __getitem__(self, field: str) -> Value:
        if field not in self.values:
            message = f"record '{self.name}' does not have a field named '{field}'{suggest(field, self.values)}"
            raise Diagnostic(message, self.location)
        return self.get(field)

    def get(self, field: str, default: Value = None) -> Value:
        """The value of a field, or the default where it is missing or unset."""
        value = self.values.get(field)
        if value is None:
            return default
        if not isinstance(value, (str, Record, int, tuple, Dag, Bits)):  # an anonymous record may hold such a field
            message = f"initializer of '{field}' in '{self.name}' could not be fully resolved: {brief(value)}"
            raise Diagnostic(message, self.field_location(field))
        return value

    def required(self, field: str) -> Value:
        """The value of a field that must not be `?`."""
        if (value := self[field]) is None:
            raise Diagnostic(f"field '{field}' of '{self.name}' needs a value, but is '?'", self.field_location(field))
        return value

    def field_location(self, field: str) -> SourceLocation:
        """Where this record's file gives the field its value; failing that, the record's own location."""
        value = self.values.get(field)
        candidates = (
            self.fields[field].position if field in self.fields else None,
            value.position if isinstance(value, Literal) else None,
        )
        own = (each for each in candidates if each is not None and self.sources.same_file(each, self.positions[-1]))
        return self.sources.location_at(next(own, self.positions[-1]))

    def text_location(self, field: str, offset: int) -> SourceLocation:
        """Where a character of a string field was written. A computed string has only the field's location."""
        value = self.values.get(field)
        if not isinstance(value, Literal) or value.position is None:
            return self.field_location(field)
        source, start = self.sources.location_at(value.position)
        end = start + min(offset, len(value))
        if not isinstance(value, Code):
            for escape in ESCAPE.finditer(source.text, start, start + 2 * len(value)):
                if escape.start() < end:
                    end += 1
        return SourceLocation(source, end)

    def describe(self) -> str:
        """The record as llvm-tblgen prints it."""
        return describe(self.name, self.superclasses, self.fields, self.values)

    def __repr__(self) -> str:
        return self.name


def describe(title: str, superclasses: Sequence[str], fields: dict[str, Field], values: dict[str, Value]) -> str:
    lines = [f"{title} {{" + (f"\t// {' '.join(superclasses)}" if superclasses else "")]
    for name, field in sorted(fields.items(), key=lambda item: not item[1].may_stay_unresolved):
        keyword = "field " if field.may_stay_unresolved else ""
        lines.append(f"  {keyword}{declaration(field.type, name, values[name])};")
    return "\n".join([*lines, "}\n"])


def declaration(type_: Type, name: str, value: Value) -> str:
    return f"{'code' if isinstance(value, Code) else type_} {name} = {spell(value)}"


class Records:
    """Every record of a file and its includes, in order of definition."""

    def __init__(self, defs: dict[str, Record], classes: dict[str, Class], sources: list[Source]) -> None:
        self.defs = defs
        self.classes = classes
        self.main = sources[0]
        self.files = [source.name for source in sources]
        """The path of each file that was read, the main one first."""

    def derived_from(self, class_name: str) -> list[Record]:
        return list(self._by_class.get(class_name, ()))

    @cached_property
    def _by_class(self) -> dict[str, list[Record]]:
        by_class: dict[str, list[Record]] = {name: [] for name in self.classes}
        for record in self.defs.values():
            for name in record.ancestors:
                by_class[name].append(record)
        return by_class


def _template_arguments(heir: Record | Class, ancestor: Class) -> list[Value]:
    if heir is ancestor:
        return list(ancestor.parameters.values())
    inherited = zip(heir.parents, heir.environments, strict=True)
    parent, environments = next(each for each in inherited if ancestor.title in each[0].lineage)
    values = _template_arguments(parent, ancestor)
    for environment in environments:
        values = [environment.resolve(value) for value in values]
    return values
