"""Reads a file's strings, attributes and types, each at its first use."""

from __future__ import annotations

import functools
import re
import threading
from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Any, Self

from odsgen import ir
from odsgen.diagnostics import Diagnostic, Source
from odsgen.ir.bytecode.cursor import Cursor, decoded, item_at
from odsgen.ir.bytecode.dialects import dialect_encodings
from odsgen.ir.bytecode.encodings import Members
from odsgen.ir.bytecode.members import expect
from odsgen.ir.loading.hooks import report_unchecked
from odsgen.ir.syntax.limits import MAX_ALIAS_GROWTH, MAX_NESTING
from odsgen.ir.uniqued import Uniqued

# A varint of one, two or three bytes.
_SHORT_VARINT = b"(?:[%b]|[%b].|[%b]..)" % tuple(
    re.escape(bytes(range(lowest, 256, 2 * lowest))) for lowest in (1, 2, 4)
)


class DialectReader(Cursor):
    """Reads one attribute, type, or op's properties. `members` are those read so far."""

    def __init__(self, tables: EntityTables) -> None:
        super().__init__(tables.name, tables.data, 0, 0)
        self.tables: EntityTables = tables
        self.members: Members = {}

    def moved_to(self, start: int, end: int) -> Self:
        self.stream.__setstate__(start)
        self.end, self.members = end, {}
        return self


_Entry = tuple[Any, int, int]
"""An attribute or a type, its depth, and its size in bytes with all that it refers to written out."""


class EntityTables:
    """Entries are numbered as they lie in the file: the attributes, then the types."""

    def __init__(self, strings: Cursor) -> None:
        self.name, self.data = strings.name, strings.data
        self.resources: list[ir.Resource] = []
        self.distinct_attributes: dict[int, ir.DistinctAttr] | None = None  # where texts number them by their entries
        self.growth_limit = MAX_ALIAS_GROWTH + 100 * len(self.data)
        self._encodings = functools.cache(dialect_encodings)
        self._reader_at_depth = functools.cache(lambda _: DialectReader(self))
        self._lock = threading.Lock()
        self._entries: dict[int, _Entry] = {}
        self._depth = self._deepest = self._size = 0  # of the entry being read
        self._read_strings(strings)

    def _read_strings(self, section: Cursor) -> None:
        with section:
            sizes = section.numbers(section.varint())[::-1]
            if 0 in sizes:
                raise Diagnostic("a string lacks its terminator")
            starts = list(accumulate(sizes, initial=section.skip(sum(sizes))))
        data = memoryview(self.data)

        @functools.cache
        def string(index: int) -> str:
            item_at(sizes, index, "string")
            return decoded(data[starts[index] : starts[index + 1] - 1])

        self._string = string

    def read_sizes(self, sizes: Cursor, entries: Cursor, dialects: list[str]) -> None:
        self._flagged_sizes: list[int] = []
        self._group_ends: list[int] = []
        self._group_dialects: list[str] = []
        with sizes:
            self._attribute_count, self._type_count = sizes.count(), sizes.count()
            while sizes.remaining > 0:
                self._group_dialects.append(sizes.choice(dialects, "dialect"))
                self._flagged_sizes += sizes.numbers(sizes.varint())
                self._group_ends.append(len(self._flagged_sizes))
            if (found := len(self._flagged_sizes)) != (stated := self._attribute_count + self._type_count):
                raise Diagnostic(f"expected {stated} attributes and types, but found {found}")
        with entries:
            self._starts = list(accumulate([size >> 1 for size in self._flagged_sizes], initial=entries.position))
            entries.skip(self._starts[-1] - entries.position)

    def string(self, index: int) -> str:
        string = self._string(index)
        self._size += len(string)
        return string

    def attribute(self, index: int) -> Any:
        if index >= self._attribute_count:
            raise Diagnostic(f"invalid attribute index: {index}")
        return self._use(index)

    def type(self, index: int) -> Any:
        if index >= self._type_count:
            raise Diagnostic(f"invalid type index: {index}")
        return self._use(self._attribute_count + index)

    def location(self, index: int) -> Any:
        with self._lock:  # ops ask for theirs long after the file was read, on any thread
            return expect(self.attribute(index), "LocationAttr")

    def check_locations(self, indices: Iterable[int]) -> None:
        """Makes sure that `location` cannot fail later. The usual kind, of which each op has its own, is not built."""
        code = re.escape(bytes([self._encodings("builtin", False).codes["FileLineColLoc"] << 1 | 1]))
        file_line_column = re.compile(b"%b(%b)%b%b" % (code, *[_SHORT_VARINT] * 3), re.DOTALL).fullmatch
        data, starts, flagged_sizes = self.data, self._starts, self._flagged_sizes
        checked_files, end_of_builtins = set(), 0
        for index in sorted(indices):
            if index < end_of_builtins and flagged_sizes[index] & 1:
                found = file_line_column(data, starts[index], starts[index + 1])
                if found and found[1] in checked_files:
                    continue
                checked_files.add(found and found[1])
            self.location(index)
            group = bisect_right(self._group_ends, index)
            if self._group_dialects[group] == "builtin":
                end_of_builtins = min(self._group_ends[group], self._attribute_count)

    def _use(self, number: int) -> Any:
        entity, depth, size = self._entries.get(number) or self._read_entry(number)
        if self._depth:
            self._size += size
            self._deepest = max(self._deepest, depth)
        return entity

    def _read_entry(self, number: int) -> _Entry:
        start, end = self._starts[number : number + 2]
        outer = self._depth, self._deepest, self._size
        self._depth, self._deepest, self._size = self._depth + 1, 0, end - start
        try:
            with self._reader_at_depth(self._depth).moved_to(start, end) as reader:
                self._check_limits()
                entity = (self._decode if self._flagged_sizes[number] & 1 else self._parse)(reader, number)
            entry = self._entries[number] = entity, self._deepest + 1, self._size
            return entry
        finally:
            self._depth, self._deepest, self._size = outer

    def _check_limits(self) -> None:
        if self._depth + self._deepest > MAX_NESTING:
            raise Diagnostic(f"nesting is deeper than the limit of {MAX_NESTING} levels")
        if self._size > self.growth_limit:
            raise Diagnostic(f"an attribute or a type expands past the limit of {self.growth_limit} bytes")

    def _decode(self, reader: DialectReader, number: int) -> Uniqued:
        dialect = self._group_dialects[bisect_right(self._group_ends, number)]
        encodings = self._encodings(dialect, number >= self._attribute_count)
        encoding, codecs = encodings.at(reader.varint())
        for name, codec in codecs.items():
            reader.members[name] = codec.read(reader)
        self._check_limits()
        entity = encodings.build(encoding, reader.members)
        try:
            entity.verify_invariants()
            entity.verify()
        except ir.MissingHook as missing:
            report_unchecked(missing.hook_name, reader.location)
        if isinstance(entity, ir.DistinctAttr) and self.distinct_attributes is not None:
            return self.distinct_attributes.setdefault(number, entity)
        return entity

    def _parse(self, reader: DialectReader, number: int) -> Uniqued:
        parser = ir.Parser(Source(reader.location, reader.nul_terminated()))
        parser.depth = parser.deepest = self._depth - 1
        parser.resources = self.resources_by_name
        if self.distinct_attributes is not None:
            parser.distinct_attributes = self.distinct_attributes
        entity = parser.attribute() if number < self._attribute_count else parser.type()
        if not parser.at_end:
            raise parser.syntax_error("found trailing characters")
        self._deepest = parser.deepest - parser.depth
        return entity

    @functools.cached_property
    def resources_by_name(self) -> dict[str, ir.Resource]:
        return {resource.name: resource for resource in self.resources}
