"""The bounds and steps of scf's three counted loops, in one form."""

from __future__ import annotations

from collections.abc import Iterable
from math import prod
from typing import NamedTuple

from ods_dialects import affine, arith, memref, scf
from odsc.dialects._utils.static_values import Mixed, constant_int
from odsc.dialects.scf.parallel import forall_bounds
from odsc.passes.loops.space import ASSUMED_SIZE, as_number
from odsc.rounding import ceil_div
from odsgen.ir import Operation, Value

SCF_LOOPS = (scf.ForOp, scf.ParallelOp, scf.ForallOp)
ACCESSES = (memref.LoadOp, memref.StoreOp)


class Range(NamedTuple):
    lower: Mixed
    upper: Mixed
    step: Mixed


def ranges_of(loop: Operation) -> list[Range]:
    """One for each induction variable."""
    if isinstance(loop, scf.ForallOp):
        return list(map(Range, *forall_bounds(loop)))
    if isinstance(loop, scf.ParallelOp):
        return list(map(Range, loop.lower_bound, loop.upper_bound, loop.step))
    return [Range(*loop.operands[:3])]


def estimated_trips(ranges: Iterable[Range]) -> int:
    """Of loops within each other, with the loop passes' guess at each dynamic size."""
    return prod(ASSUMED_SIZE if (count := _most_trips(each)) is None else count for each in ranges)


def _most_trips(bounds: Range) -> int | None:
    """For constant bounds, and for those of a tile, which ends a constant after its start or sooner."""
    spans = _spans(bounds.lower, bounds.upper)
    return max(0, ceil_div(min(spans), max(1, constant_int(bounds.step) or 1))) if spans else None


def _spans(lower: Mixed, upper: Mixed) -> list[int]:
    start, end = constant_int(lower), constant_int(upper)
    op = upper.defining_op if isinstance(upper, Value) else None
    if isinstance(op, arith.MinSIOp):
        return [span for operand in op.operands for span in _spans(lower, operand)]
    if isinstance(op, arith.AddIOp) and op.lhs is lower:
        start, end = 0, constant_int(op.rhs)
    ends = [as_number(result) for result in op.map.results] if isinstance(op, affine.AffineMinOp) else [end]
    return [] if start is None else [each - start for each in ends if each is not None]
