"""Fuses loops that run over the same range."""

from __future__ import annotations

from ods_dialects import affine
from odsc.dialects._utils.builders import induction_variable
from odsc.passes import Analyses, Pass
from odsc.passes.loops.accesses import Access, accesses_in
from odsc.passes.loops.dependence import runs_backwards
from odsc.passes.loops.nests import affine_loops, body_of
from odsc.passes.loops.space import Space
from odsgen.ir import Operation
from odsgen.ir.operation import block_of

_MOST_OPS_PASSED = 8
_MOST_ACCESSES = 64  # the analysis is quadratic in these


class LoopFusion(Pass):
    """Fuse affine nests that have the same bounds and share a memref, where dependences allow."""

    NAME = "affine-loop-fusion"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for loop in affine_loops(op):
            if loop.parent_block is not None and not loop.results:
                _fuse_into_later_loop(loop, Space())


def _fuse_into_later_loop(first: affine.AffineForOp, space: Space) -> None:
    """Moves `first` down past the ops that it does not conflict with, until it meets a loop to join."""
    accesses, second = accesses_in([first], space), first.next_op
    for _ in range(_MOST_OPS_PASSED):
        others = None if second is None else accesses_in([second], space)
        if not accesses or others is None or second is None or len(accesses) + len(others) > _MOST_ACCESSES:
            return
        shares_memref = {access.memref for access in accesses} & {access.memref for access in others}
        if shares_memref and _fuse(first, second, accesses, others, space):
            return
        if any(access.conflicts_with(other) for access in accesses for other in others):
            return
        second = second.next_op


def _fuse(first: Operation, second: Operation, earlier: list[Access], later: list[Access], space: Space) -> bool:
    firsts, seconds = _matching_loops(first, second, space)
    while firsts and runs_backwards(earlier, later, firsts, seconds, space):
        del firsts[-1], seconds[-1]
    if not firsts:
        return False
    for one, other in zip(firsts, seconds, strict=True):
        induction_variable(one).replace_all_uses_with(induction_variable(other))
    start = seconds[-1].region.entry.operations[0]
    for op in body_of(firsts[-1]):
        block_of(start).insert(op.detach(), start)
    first.erase()
    return True


def _matching_loops(
    first: Operation, second: Operation, space: Space
) -> tuple[list[affine.AffineForOp], list[affine.AffineForOp]]:
    """The outer loops of two perfect nests, for as long as their ranges are the same."""
    firsts, seconds = [], []
    while isinstance(first, affine.AffineForOp) and isinstance(second, affine.AffineForOp):
        if (space.bounds(first), first.step) != (space.bounds(second), second.step) or first.results or second.results:
            break
        firsts.append(first)
        seconds.append(second)
        if len(body_of(first)) != 1 or len(body_of(second)) != 1:
            break
        first, second = body_of(first)[0], body_of(second)[0]
    return firsts, seconds
