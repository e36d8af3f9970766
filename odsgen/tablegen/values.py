"""Finished values. Most are Python's own: int (a bit too), str, tuple (a list) and None (`?`)."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, Self

from odsgen.tablegen import limits
from odsgen.tablegen.sources import Failure

Value = Any
"""One of the above, a Bits, a Dag or a Record; during evaluation, also an Expr that will give one."""

ESCAPE = re.compile(r"\\(.)")


class Unfinished(Exception):
    """An operator cannot give a value yet, or ever, from these operands."""


class Literal(str):
    """A string that remembers the position of its first character in the source."""

    __slots__ = ("position",)
    position: int | None

    @classmethod
    def at(cls, text: str, position: int | None) -> Self:
        literal = cls(text)
        literal.position = position
        return literal


class Code(Literal):
    """A string that was written `[{ like this }]`, or was joined from one."""

    __slots__ = ()


class Bits:
    """A `bits<n>`: 0, 1 or None for each bit, the least significant first."""

    __slots__ = ("bits",)

    def __init__(self, bits: Iterable[Value]) -> None:
        self.bits = tuple(bits)

    def __index__(self) -> int:
        if None in self.bits or len(self.bits) > 64:
            raise Unfinished
        return wrapped(sum(bit << index for index, bit in enumerate(self.bits)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Bits) and self.bits == other.bits

    def __hash__(self) -> int:
        return hash(self.bits)

    def __repr__(self) -> str:
        return f"{{ {spell_all(reversed(self.bits))} }}"


class Dag:
    """`(operator:$name args[0]:$names[0], ...)`."""

    __slots__ = ("args", "depth", "name", "names", "operator", "size")

    def __init__(
        self, operator: Value, name: str | None, args: tuple[Value, ...], names: tuple[str | None, ...]
    ) -> None:
        self.operator = operator
        self.name = name
        self.args = args
        self.names = names
        self.size, self.depth = measure((operator, *args))

    def _parts(self) -> tuple[Value, ...]:
        return self.operator, self.name, self.args, self.names

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dag) and self._parts() == other._parts()

    def __hash__(self) -> int:
        return hash(self._parts())

    def __repr__(self) -> str:
        operator, *args = (
            spell(value) if name is None else f"{spell(value)}:${name}"
            for value, name in zip((self.operator, *self.args), (self.name, *self.names), strict=True)
        )
        return f"({operator} {', '.join(args)})" if args else f"({operator})"


def wrapped(number: int) -> int:
    """The signed 64-bit integer with the same low bits."""
    return (number + (1 << 63)) % (1 << 64) - (1 << 63)


def measure(items: tuple[Value, ...], known: dict[int, tuple[int, int]] | None = None) -> tuple[int, int]:
    """The elements and depth of nested values. They share parts, so both can explode in little memory.

    `known` holds the lists already measured, by identity, so that a shared one is visited once.
    """
    size, depth, known = len(items), 0, {} if known is None else known
    for item in items:
        if isinstance(item, (tuple, Dag)):
            if isinstance(item, tuple) and id(item) not in known:
                known[id(item)] = measure(item, known)
            item_size, item_depth = known[id(item)] if isinstance(item, tuple) else (item.size, item.depth)
            size, depth = size + item_size, max(depth, item_depth)
            check_elements(size)
    if depth >= limits.MAX_VALUE_DEPTH:
        raise Failure(f"lists and dags are nested more than {limits.MAX_VALUE_DEPTH} deep")
    return check_elements(size), depth + 1


def check_elements(count: int) -> int:
    if count > limits.MAX_ELEMENTS:
        raise Failure(f"this would have more than {limits.MAX_ELEMENTS} elements")
    return count


def spell(value: Value) -> str:
    """A value as llvm-tblgen prints it."""
    if isinstance(value, str):
        return f"[{{{value}}}]" if isinstance(value, Code) else f'"{value}"'
    if isinstance(value, tuple):
        return f"[{spell_all(value)}]"
    return "?" if value is None else str(value)


def spell_all(values: Iterable[Value]) -> str:
    return ", ".join(map(spell, values))


def brief(value: Value) -> str:
    """A value for a message."""
    text = spell(value)
    return text if len(text) <= 120 else f"{text[:100]}..."
