"""The order of a value's uses, which a file states where it is not that of the ops."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from odsgen import ir
from odsgen.diagnostics import Diagnostic
from odsgen.ir.bytecode.cursor import Cursor


class UseListOrder(NamedTuple):
    """For each use, the last in the file first, its position in MLIR's list; or pairs of a position and a use."""

    value: ir.Value
    numbers: list[int]
    is_pairs: bool

    def apply(self) -> None:
        """Our lists run the other way: MLIR puts a new use in front."""
        users = self.value.users[::-1]
        if len(users) < 2:
            return
        positions = self.numbers
        if self.is_pairs and len(positions) % 2 == 0:
            moved = dict(zip(positions[1::2], positions[::2], strict=True))
            positions = [moved.get(use, use) for use in range(len(users))]
        if sorted(positions) != list(range(len(users))):
            raise Diagnostic("parsed use-list orders were invalid and could not be applied")
        self.value._users = [users[use] for use in sorted(range(len(users)), key=positions.__getitem__, reverse=True)]


def read_use_list_orders(cursor: Cursor, values: Sequence[ir.Value]) -> Iterator[UseListOrder]:
    if not values:
        raise Diagnostic("unexpected use-list order where no value is defined")
    for _ in range(cursor.count() if len(values) > 1 else 1):
        value = cursor.choice(values, "value") if len(values) > 1 else values[0]
        length, is_pairs = cursor.flagged_varint()
        yield UseListOrder(value, cursor.numbers(length), is_pairs)
