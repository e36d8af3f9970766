"""Decides when a product of a few rows by a large matrix is computed as its own transpose.

The loop passes copy the operand that moves along the result's last dimension into panels, and read the other in place
if it lies along the sum. Transposing the result makes the large operand the one that is not copied.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from ods_dialects import bufferization, scf, stablehlo
from odsc.dialects._utils.stablehlo_geometry import dot_dimensions
from odsc.dialects._utils.tensors import inverse_permute, pick, shape_of
from odsc.passes.stablehlo.to_linalg.nests import view
from odsc.passes.stablehlo.to_linalg.tensors import Tensor
from odsgen.ir import InsertionPoint
from odsgen.ir.operation import is_defined_in

_FEWEST_ROWS = 3  # for fewer, nothing is copied into panels
_WHOLE_VECTORS = 16  # rows
_HOISTED_SIZES = range(2**17, 2**20 + 1)  # elements: fewer are cheap to copy, and more would cost too much memory
_MARGIN = 2  # the right side must be this much larger than all that is transposed in its place


class Orientation(NamedTuple):
    rhs: Tensor
    rhs_order: Sequence[int]  # which of the op's dimensions each of these is
    result_order: Sequence[int]


def choose_orientation(op: stablehlo.DotGeneralOp, rhs: Tensor) -> Orientation | None:
    """None leaves the product as it is written. Weights that a loop reuses are transposed once, before it."""
    (batch, rows, _), (rhs_batch, columns, rhs_depth) = dot_dimensions(op)
    m, k, n = prod(pick(shape_of(op.lhs), rows)), prod(pick(rhs.shape, rhs_depth)), prod(pick(rhs.shape, columns))
    if rhs.number is not None or k < 2 or m < _FEWEST_ROWS or _MARGIN * m * (k + n) > k * n:
        return None
    axes, first_row, first_column = range(len(shape_of(op.result))), len(batch), len(batch) + len(rows)
    result_order = (*axes[:first_row], *axes[first_column:], *axes[first_row:first_column])
    if max(axis for axis, size in enumerate(rhs.shape) if size > 1) in rhs_depth:
        return Orientation(rhs, range(len(rhs.shape)), result_order)
    loop = InsertionPoint.current().block.parent_op
    if not isinstance(loop, scf.WhileOp) or any(is_defined_in(part, loop) for part in rhs.parts):
        return None
    if m % _WHOLE_VECTORS or prod(rhs.shape) not in _HOISTED_SIZES:
        return None
    rhs_order = (*rhs_batch, *columns, *rhs_depth)
    with InsertionPoint(loop):
        return Orientation(transposed(rhs, rhs_order), rhs_order, result_order)


def transposed(tensor: Tensor, order: Sequence[int]) -> Tensor:
    """It is stored, since fusing it would make each reader load lane by lane."""
    moved = view(tensor, pick(tensor.shape, order), lambda at: inverse_permute(at, order))
    pairs = zip(moved.parts, Tensor.empty(moved.shape, moved.element).parts, strict=True)
    parts = (bufferization.MaterializeInDestinationOp(to.type, part, to).results[0] for part, to in pairs)
    return Tensor.of(moved.shape, moved.element, parts)
