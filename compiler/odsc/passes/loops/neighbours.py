"""Nests that follow each other, with nothing between them that keeps them from being fused."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import Literal

from ods_dialects import memref
from odsgen.ir import InsertionPoint, Operation, located_at
from odsgen.ir.effects import is_memory_effect_free


def ops_after(op: Operation) -> Iterator[Operation]:
    while (following := op.next_op) is not None:
        yield (op := following)


def ops_between(first: Operation, last: Operation | None) -> list[Operation]:
    return list(takewhile(lambda op: op is not last, ops_after(first)))


def is_passable(op: Operation) -> bool:
    """Whether a nest may move from before `op` to after it."""
    return isinstance(op, memref.AllocOp) or (not op.regions and is_memory_effect_free(op))


def neighbour(op: Operation, side: Literal["prev_op", "next_op"]) -> Operation | None:
    found: Operation | None = getattr(op, side)
    while found is not None and (is_passable(found) or isinstance(found, memref.DeallocOp)):
        found = getattr(found, side)
    return found


@contextmanager
def replacing(neighbours: Sequence[Operation], location: Operation | None = None) -> Iterator[None]:
    """Builds in place of them all, where the last stands. What was freed between them is freed after that."""
    first, last = neighbours[0], neighbours[-1]
    for op in ops_between(first, last):
        if isinstance(op, memref.DeallocOp):
            InsertionPoint.after(last).insert(op.detach())
    with InsertionPoint(last), located_at(location or first):
        yield
    for op in neighbours:
        op.erase()
