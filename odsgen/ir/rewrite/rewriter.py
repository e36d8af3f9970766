"""The changes that a pattern makes to the IR."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from odsgen.ir.blocks import Block
from odsgen.ir.insertion import InsertionPoint
from odsgen.ir.operation import Operation, as_value
from odsgen.ir.values import Value

_Op = TypeVar("_Op", bound=Operation)

Replacement = Value | Operation | Sequence[Value | Operation]


def replacement_values(op: Operation, replacement: Replacement) -> Sequence[Value]:
    """One value for each result of `op`."""
    values: Sequence[Value]
    if isinstance(replacement, Operation):
        values = replacement.results
    else:
        values = (replacement,) if isinstance(replacement, Value) else [as_value(each) for each in replacement]
    if len(values) != len(op.results):
        raise op.op_error(f"has {len(op.results)} results, but was replaced with {len(values)} values")
    return values


class WatchedInsertionPoint(InsertionPoint):
    """An insertion point that tells a driver of each new op."""

    __slots__ = ("on_insert",)

    def __init__(self, on_insert: Callable[[Operation], None]) -> None:
        super().__init__(Block())
        self.on_insert = on_insert

    def insert(self, op: _Op) -> _Op:
        InsertionPoint.insert(self, op)
        self.on_insert(op)
        return op


class Rewriter:
    """Changes the IR in a way that a driver can follow. On its own, it only makes the changes."""

    def replace(self, op: Operation, replacement: Replacement) -> None:
        """Makes the users of `op` use other values, or the results of another op, and erases it."""
        for result, value in zip(op.results, replacement_values(op, replacement), strict=True):
            self.replace_uses(result, value)
        self.erase(op)

    def replace_uses(self, old: Value, new: Value) -> None:
        """Makes the users of `old` use `new`."""
        old.replace_all_uses_with(new)

    def erase(self, op: Operation) -> None:
        """Erases an op whose results are unused."""
        op.erase()

    def modified(self, op: Operation) -> None:
        """States that `op` was changed in place."""

    def inline_block(self, block: Block, before: Operation, arguments: Sequence[Value] = ()) -> None:
        """Moves the ops of `block` in front of `before`, with `arguments` in place of the block's."""
        for argument, value in zip(block.arguments, arguments, strict=True):
            self.replace_uses(argument, value)
        for op in block:
            op.move_before(before)
            self.modified(op)
