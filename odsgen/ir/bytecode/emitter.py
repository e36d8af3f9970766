"""Writes the format's primitives."""

from __future__ import annotations

from collections.abc import Iterable

from odsgen.ir.builtin.elements import Buffer
from odsgen.ir.bytecode.layout import IS_ALIGNED, PADDING, Section

_WORD_MASK = 2**64 - 1


def flagged(number: int, flag: bool) -> int:
    """The number, with the flag as a new lowest bit."""
    return number << 1 | 1 if flag else number << 1


class Emitter:
    """Gathers bytes. Blobs and nested emitters are only referred to, until `getvalue` joins them all."""

    def __init__(self) -> None:
        self.alignment = 1
        self._chunks: list[Buffer | bytearray] = []
        self._size_of_chunks = 0
        self._tail = bytearray()

    @property
    def size(self) -> int:
        return self._size_of_chunks + len(self._tail)

    def getvalue(self) -> bytes:
        return b"".join([*self._chunks, self._tail])

    def byte(self, value: int) -> None:
        self._tail.append(value)

    def boolean(self, value: bool) -> None:
        self.byte(1 if value else 0)

    def varint(self, value: int) -> None:
        """As in C++, a negative number goes as its 64 bits."""
        if 0 <= value < 0x80:
            self._tail.append(value << 1 | 1)
        elif (length := ((value & _WORD_MASK).bit_length() + 6) // 7) <= 8:
            self._tail += (((value & _WORD_MASK) << 1 | 1) << length - 1).to_bytes(length, "little")
        else:
            self._tail += b"\0" + (value & _WORD_MASK).to_bytes(8, "little")

    def signed_varint(self, value: int) -> None:
        self.varint(value << 1 ^ -(value >> 63 & 1))

    def flagged_varint(self, value: int, flag: bool) -> None:
        self.varint(flagged(value, flag))

    def numbers(self, values: Iterable[int]) -> None:
        for value in values:
            self.varint(value)

    def raw(self, *chunks: Buffer | bytearray) -> None:
        self._chunks += (self._tail, *chunks)
        self._size_of_chunks = self.size + sum(map(len, chunks))
        self._tail = bytearray()

    def nul_terminated(self, text: str) -> None:
        self._tail += text.encode("utf-8", "surrogateescape") + b"\0"

    def extend(self, other: Emitter) -> None:
        if other._chunks:
            self.raw(*other._chunks)
        self._tail += other._tail

    def align(self, alignment: int) -> None:
        self._tail += PADDING * (-self.size % alignment)
        self.alignment = max(self.alignment, alignment)

    def section(self, section: Section, content: Emitter) -> None:
        is_aligned = content.alignment > 1
        self.byte(section | IS_ALIGNED if is_aligned else section)
        self.varint(content.size)
        if is_aligned:
            self.varint(content.alignment)
            self.align(content.alignment)
        self.extend(content)
