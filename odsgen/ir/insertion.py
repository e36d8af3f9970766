"""Where new ops go."""

from __future__ import annotations

from typing import Self, TypeVar

from odsgen.ir.ambient import ambient
from odsgen.ir.blocks import Block
from odsgen.ir.operation import Operation, block_of

_Op = TypeVar("_Op", bound=Operation)


class InsertionPoint:
    """The end of a block, or the position before an op. Ops built inside `with` go there."""

    __slots__ = ("before", "block")

    def __init__(self, where: Block | Operation) -> None:
        self.block = where if isinstance(where, Block) else block_of(where)
        self.before = None if isinstance(where, Block) else where

    @staticmethod
    def after(op: Operation) -> InsertionPoint:
        return InsertionPoint(op.next_op or block_of(op))

    @staticmethod
    def at_block_begin(block: Block) -> InsertionPoint:
        return InsertionPoint(block.first_op or block)

    @staticmethod
    def at_block_terminator(block: Block) -> InsertionPoint:
        return InsertionPoint(block.terminator)

    @staticmethod
    def current() -> InsertionPoint:
        if not ambient.insertion_points:
            raise ValueError("there is no enclosing `with InsertionPoint(...)`")
        return ambient.insertion_points[-1]

    def insert(self, op: _Op) -> _Op:
        before = self.before
        (self.block if before is None else before.parent_block or block_of(before)).insert(op, before)
        return op

    def __enter__(self) -> Self:
        ambient.insertion_points.append(self)
        return self

    def __exit__(self, *_: object) -> None:
        ambient.insertion_points.pop()
