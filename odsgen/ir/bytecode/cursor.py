"""Reads the format's primitives from a part of a file."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from operator import length_hint
from typing import Any, Self, TypeVar, cast

from odsgen.diagnostics import Diagnostic
from odsgen.ir.bytecode.layout import IS_ALIGNED, PADDING, Section

_Item = TypeVar("_Item")
_TRUNCATED = "unexpected end of the bytecode"


def _varints(stream: Iterator[int]) -> Iterator[int]:
    """A varint's first byte has as many low zero bits as there are bytes after it."""
    try:
        for first in stream:
            if first & 1:
                yield first >> 1
            elif first & 2:
                yield (first | next(stream) << 8) >> 2
            elif first & 4:
                yield (first | next(stream) << 8 | next(stream) << 16) >> 3
            else:
                length = (first & -first).bit_length() or 9
                rest = int.from_bytes([next(stream) for _ in range(length - 1)], "little")
                yield (first | rest << 8) >> length if first else rest
    except StopIteration:
        pass
    raise Diagnostic(_TRUNCATED)


class Cursor:
    """Reads `data[start:end]`. A `with` block locates its errors, and must end exactly at `end`.

    Only sizes and counts are checked against `end` as they are read, which is enough to bound memory and time.
    """

    def __init__(self, name: str, data: bytes, start: int, end: int) -> None:
        self.name = name
        self.data = data
        self.end = end
        self.stream = cast(Any, iter(data))  # several times as fast as an index
        self.stream.__setstate__(start)
        self.varints = _varints(self.stream)
        self.varint: Callable[[], int] = self.varints.__next__

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, problem: BaseException | None, __: object) -> None:
        if isinstance(problem, Diagnostic):
            problem.location = problem.location or self.location
        elif problem is None and self.remaining:
            raise Diagnostic("unexpected trailing bytes" if self.remaining > 0 else _TRUNCATED, self.location)

    @property
    def position(self) -> int:
        return len(self.data) - length_hint(self.stream)

    @property
    def remaining(self) -> int:
        return self.end - len(self.data) + length_hint(self.stream)

    @property
    def location(self) -> str:
        return f"{self.name}: byte {self.position}"

    def byte(self) -> int:
        byte: int | None = next(self.stream, None)
        if byte is None:
            raise Diagnostic(_TRUNCATED)
        return byte

    def varint_from_last_byte(self) -> int:
        """The varint whose first byte was just taken from `stream`."""
        self.stream.__setstate__(self.position - 1)
        return self.varint()

    def signed_varint(self) -> int:
        zigzag = self.varint()
        return zigzag >> 1 ^ -(zigzag & 1)

    def flagged_varint(self) -> tuple[int, bool]:
        number = self.varint()
        return number >> 1, bool(number & 1)

    def fitting(self, count: int) -> int:
        """A number of bytes, or of things that each take one at least."""
        if count > self.remaining:
            raise Diagnostic(f"the bytecode states a size of {count} where {max(self.remaining, 0)} bytes remain")
        return count

    def count(self) -> int:
        return self.fitting(self.varint())

    def numbers(self, count: int) -> list[int]:
        return list(islice(self.varints, self.fitting(count)))

    def choice(self, items: Sequence[_Item], what: str) -> _Item:
        return item_at(items, self.varint(), what)

    def skip(self, size: int) -> int:
        """Returns where the skipped bytes start."""
        start = self.position
        self.stream.__setstate__(start + self.fitting(size))
        return start

    def view(self, size: int) -> memoryview:
        start = self.skip(size)
        return memoryview(self.data)[start : start + size]

    def part(self, size: int) -> Cursor:
        start = self.skip(size)
        return Cursor(self.name, self.data, start, start + size)

    def nul_terminated(self) -> str:
        size = self.data.find(0, self.position, self.end) - self.position
        if size < 0:
            raise Diagnostic("malformed null-terminated string, no null character found")
        return decoded(self.view(size + 1)[:-1])

    def align(self, alignment: int) -> None:
        if alignment.bit_count() != 1:
            raise Diagnostic(f"expected alignment to be a power-of-two, but got {alignment}")
        padding = self.view(-self.position % alignment)
        if padding != PADDING * len(padding):
            raise Diagnostic("expected alignment byte (0xCB)")

    def section_header(self) -> tuple[Section, int]:
        """Which section follows, and its size."""
        first, size = self.byte(), self.varint()
        section = item_at(_SECTIONS, first & ~IS_ALIGNED, "section")
        if first & IS_ALIGNED:
            self.align(self.varint())
        return section, self.fitting(size)

    def size_of_section(self, expected: Section) -> int:
        section, size = self.section_header()
        if section is not expected:
            raise Diagnostic(f"expected the section '{expected.title}', but found '{section.title}'")
        return size


_SECTIONS = tuple(Section)


def item_at(items: Sequence[_Item], index: int, what: str) -> _Item:
    if index >= len(items):
        raise Diagnostic(f"invalid {what} index: {index}")
    return items[index]


def decoded(text: memoryview) -> str:
    return str(text, "utf-8", "surrogateescape")
