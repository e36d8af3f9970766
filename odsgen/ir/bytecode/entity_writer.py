"""Numbers and encodes a file's strings, attributes and types, each at its first use."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple, TypeVar

from odsgen import ir
from odsgen.ir.bytecode.dialects import dialect_encodings
from odsgen.ir.bytecode.emitter import Emitter, flagged
from odsgen.ir.bytecode.encodings import Members
from odsgen.ir.syntax.aliases import Aliases
from odsgen.ir.uniqued import Uniqued

_Key = TypeVar("_Key")


class Numbering(dict[_Key, int]):
    """Gives the next number to whatever it has not seen, and then tells `on_new`."""

    def __init__(self, on_new: Callable[[_Key], object] | None = None) -> None:
        self._on_new = on_new

    def __missing__(self, key: _Key) -> int:
        number = self[key] = len(self)
        if self._on_new:
            self._on_new(key)
        return number


class DialectWriter(Emitter):
    """Writes one attribute, type, or op's properties."""

    def __init__(self, tables: EntityNumbers) -> None:
        super().__init__()
        self.tables: EntityNumbers = tables
        self.members: Members = {}


class _Entry(NamedTuple):
    dialect: int
    content: Emitter
    is_text: bool


class _DistinctByEntry(Aliases):
    """Each text is parsed alone, so only this lets our reader tell that two hold the same distinct attribute."""

    def __init__(self, attributes: Numbering[Uniqued]) -> None:
        super().__init__()
        self._attributes = attributes

    def distinct_number(self, attribute: ir.DistinctAttr) -> str:
        return str(self._attributes[attribute])


class EntityNumbers:
    def __init__(self) -> None:
        self.strings: Numbering[str] = Numbering()
        self.dialects: Numbering[str] = Numbering()
        self.attributes: Numbering[Uniqued] = Numbering(self._encode)
        self.types: Numbering[Uniqued] = Numbering(self._encode)
        self.printer = ir.Printer()  # which also gives each resource a name of its own
        self.printer.aliases = _DistinctByEntry(self.attributes)
        self.resources: Numbering[ir.Resource] = Numbering(self.printer.resource_name)
        self._entries: dict[Uniqued, _Entry] = {}
        self._encodings = functools.cache(dialect_encodings)

    def _encode(self, entity: Uniqued) -> None:
        is_opaque = isinstance(entity, ir.OpaqueAttr | ir.OpaqueType)
        dialect = entity.dialect if is_opaque else entity.NAME.partition(".")[0]  # type: ignore[attr-defined]
        writer = DialectWriter(self)
        encodings = self._encodings("builtin" if is_opaque else dialect, isinstance(entity, ir.Type))
        if encoded := encodings.split(entity):
            code, writer.members = encoded
            writer.varint(code)
            for name, codec in encodings.at(code)[1].items():
                codec.write(writer, writer.members[name])
        else:
            writer.nul_terminated(self.printer.text(entity))
        self._entries[entity] = _Entry(self.dialects[dialect], writer, not encoded)

    def entity_sections(self) -> tuple[Emitter, Emitter]:
        """The sizes of the entries, and the entries."""
        sizes, contents = Emitter(), Emitter()
        sizes.numbers((len(self.attributes), len(self.types)))
        for table in (self.attributes, self.types):
            entries = [self._entries[entity] for entity in table]
            write_groups(sizes, [(each.dialect, flagged(each.content.size, not each.is_text)) for each in entries])
            for entry in entries:
                contents.extend(entry.content)
        return sizes, contents

    def string_section(self) -> Emitter:
        section, contents = Emitter(), Emitter()
        sizes = []
        for string in self.strings:
            start = contents.size
            contents.nul_terminated(string)
            sizes.append(contents.size - start)
        section.numbers((len(sizes), *reversed(sizes)))
        section.extend(contents)
        return section


def write_groups(emitter: Emitter, entries: Iterable[tuple[int, int]]) -> None:
    """Each entry is a dialect and a number. Neighbours of one dialect share a header."""
    for dialect, group in groupby(entries, itemgetter(0)):
        numbers = [number for _, number in group]
        emitter.numbers((dialect, len(numbers), *numbers))
