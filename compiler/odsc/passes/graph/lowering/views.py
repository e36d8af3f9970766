"""Ops that only change where an element is read from. Every subscript stays a sum of multiples of counters."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from ods_dialects import stablehlo
from odsc.dialects.stablehlo.tensors import Shape, pick, place, shape_of
from odsc.passes.graph.lowering.nests import ZERO, Index
from odsgen.ir import AffineExpr, Operation


def broadcast_index(at: Index, shape: Shape) -> Index:
    """Where an operand of `shape` is read, if it lines up with the last dimensions as in NumPy."""
    return [ZERO if size == 1 else position for position, size in zip(at[len(at) - len(shape) :], shape, strict=True)]


def split_groups(source: Shape, target: Shape) -> list[list[int]] | None:
    """The dimensions of `target` that each of `source` is split into. None if a reshape has to merge any."""
    groups: list[list[int]] = []
    pending = [axis for axis, size in enumerate(target) if size != 1]
    for size in source:
        groups.append([])
        while size > 1 and pending and target[pending[0]] and size % target[pending[0]] == 0:
            size //= target[pending[0]]
            groups[-1].append(pending.pop(0))
        if size != 1:
            return None
    return groups


def _reshaped(op: stablehlo.ReshapeOp, at: Index) -> Iterable[AffineExpr]:
    shape = shape_of(op.result)
    for group in split_groups(shape_of(op.operand), shape) or ():
        position: AffineExpr = ZERO
        for axis in group:
            position = position * shape[axis] + at[axis]
        yield position


def _reversed(op: stablehlo.ReverseOp, at: Index) -> Iterable[AffineExpr]:
    sizes = shape_of(op.result)
    return (
        position * -1 + (sizes[axis] - 1) if axis in op.dimensions else position for axis, position in enumerate(at)
    )


# For each view, the operand's index from the result's.
VIEWS: dict[type[Operation], Callable[[Any, Index], Iterable[AffineExpr]]] = {
    stablehlo.BroadcastInDimOp: lambda op, at: broadcast_index(pick(at, op.broadcast_dimensions), shape_of(op.operand)),
    stablehlo.TransposeOp: lambda op, at: place(at, op.permutation),
    stablehlo.SliceOp: lambda op, at: map(lambda i, start, step: i * step + start, at, op.start_indices, op.strides),
    stablehlo.ReverseOp: _reversed,
    stablehlo.ReshapeOp: _reshaped,
}
