"""The result of evaluating a .td file."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from odsgen.diagnostics import Diagnostic, Place, Source, suggest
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

    __slots__ = ("ancestors", "fields", "is_anonymous", "name", "parents", "positions", "sources", "values")

    def __init__(self, name: str, definition: Definition, sources: SourceMap) -> None:
        self.name = name
        self.is_anonymous = definition.is_anonymous
        self.values: dict[str, Value] = definition.values
        self.fields: dict[str, Field] = definition.fields
        self.parents: tuple[Class, ...] = definition.parents
        self.ancestors: dict[str, Class] = definition.ancestors
        self.positions: tuple[int, ...] = definition.positions
        self.sources = sources

    @property
    def place(self) -> Place:
        """Of its name, or of the outermost `defm` that made it."""
        return self.sources.place(self.positions[-1])

    @property
    def superclasses(self) -> tuple[str, ...]:
        """Each class after those that it derives from."""
        return tuple(name for parent in self.parents for name in parent.lineage)

    def is_a(self, class_name: str) -> bool:
        return class_name in self.ancestors

    def __contains__(self, field: str) -> bool:
        return field in self.values

    def __getitem__(self, field: str) -> Value:
        if field not in self.values:
            message = f"record '{self.name}' does not have a field named '{field}'{suggest(field, self.values)}"
            raise Diagnostic(message, self.place)
        return self.get(field)

    def get(self, field: str, default: Value = None) -> Value:
        """The value of a field, or the default where it is missing or unset."""
        value = self.values.get(field)
        if value is None:
            return default
        if not isinstance(value, (str, Record, int, tuple, Dag, Bits)):  # an anonymous record may hold such a field
            message = f"initializer of '{field}' in '{self.name}' could not be fully resolved: {brief(value)}"
            raise Diagnostic(message, self.field_place(field))
        return value

    def field_place(self, field: str) -> Place:
        """Where this record's file gives the field its value; failing that, the record's own place."""
        value = self.values.get(field)
        candidates = (
            self.fields[field].position if field in self.fields else None,
            value.position if isinstance(value, Literal) else None,
        )
        own = (each for each in candidates if each is not None and self.sources.same_file(each, self.positions[-1]))
        return self.sources.place(next(own, self.positions[-1]))

    def text_place(self, field: str, offset: int) -> Place:
        """Where a character of a string field was written. A computed string has only the field's place."""
        value = self.values.get(field)
        if not isinstance(value, Literal) or value.position is None:
            return self.field_place(field)
        source, start = self.sources.place(value.position)
        end = start + min(offset, len(value))
        if not isinstance(value, Code):
            for escape in ESCAPE.finditer(source.text, start, start + 2 * len(value)):
                end += escape.start() < end
        return Place(source, end)

    def describe(self) -> str:
        """The record as llvm-tblgen prints it."""
        lines = [f"{self.name} {{" + (f"\t// {' '.join(self.superclasses)}" if self.parents else "")]
        for name, field in sorted(self.fields.items(), key=lambda item: not item[1].may_stay_unresolved):
            value = self.values[name]
            type_name = "code" if isinstance(value, Code) else field.type
            keyword = "field " if field.may_stay_unresolved else ""
            lines.append(f"  {keyword}{type_name} {name} = {spell(value)};")
        return "\n".join([*lines, "}\n"])

    def __repr__(self) -> str:
        return self.name


class Records:
    """Every record of a file and its includes, in order of definition."""

    def __init__(self, defs: dict[str, Record], classes: list[str], sources: list[Source]) -> None:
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
