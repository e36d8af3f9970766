"""Lays out in panels, before a loop, the weights that each iteration multiplies a few rows by.

The loop passes read such a right operand in place. They would otherwise pack it again in every iteration.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from ods_dialects import bufferization, scf, stablehlo
from odsc.dialects._utils.stablehlo_geometry import dot_dimensions
from odsc.dialects._utils.tensors import inverse_permute, pick, shape_of
from odsc.passes.stablehlo.to_linalg.generic import Subscripts, view
from odsc.passes.stablehlo.to_linalg.tensors import Tensor
from odsgen.ir import AffineExpr, InsertionPoint
from odsgen.ir.operation import is_defined_in

PANEL = 16  # columns; a whole number of vectors on any target

_ROWS = range(3, 49)  # for fewer nothing is packed, and more pay for it
_SIZES = range(2**14, 2**20 + 1)  # elements: fewer are cheap to pack, and more would cost too much memory


def in_panels(op: stablehlo.DotGeneralOp, rhs: Tensor) -> Tensor | None:
    """The right side by batch, panel, depth and column in the panel, if that gains anything."""
    (_, rows, _), (batch, columns, depth) = dot_dimensions(op)
    loop = InsertionPoint.current().block.parent_op
    if not isinstance(loop, scf.WhileOp) or not rhs.parts or any(is_defined_in(part, loop) for part in rhs.parts):
        return None
    if prod(pick(shape_of(op.lhs), rows)) not in _ROWS or prod(rhs.shape) not in _SIZES:
        return None
    if not columns or rhs.shape[columns[-1]] % PANEL:
        return None
    order, position = (*batch, *columns, *depth), len(batch) + len(columns) - 1

    def source(at: Subscripts) -> Sequence[AffineExpr]:
        return inverse_permute([*at[:position], at[position] * PANEL + at[-1], *at[position + 1 : -1]], order)

    shape = [*pick(rhs.shape, order), PANEL]
    shape[position] //= PANEL
    with InsertionPoint(loop):
        moved = view(rhs, tuple(shape), source)
        pairs = zip(moved.parts, Tensor.empty(moved.shape, moved.element).parts, strict=True)
        stored = (bufferization.MaterializeInDestinationOp(to.type, part, to).results[0] for part, to in pairs)
        return Tensor.of(moved.shape, moved.element, stored)
