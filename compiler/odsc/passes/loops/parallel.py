"""Shares the outer loop of a nest among threads."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from ods_dialects import affine
from odsc.dialects._utils import builders
from odsc.dialects.affine.maps import AppliedMap
from odsc.dialects.affine.parallel import bound_parts
from odsc.passes import Analyses, Pass, option
from odsc.passes.loops.accesses import accesses_in
from odsc.passes.loops.dependence import dependences
from odsc.passes.loops.nests import affine_loops, body_of
from odsc.passes.loops.space import ExprLike, Space, as_number, tile_limits
from odsc.rounding import ceil_div
from odsgen.ir import (
    AffineExpr,
    ArrayAttr,
    Block,
    InsertionPoint,
    IntegerAttr,
    Operation,
    Region,
    i64,
    index,
    located_at,
)
from odsgen.ir.operation import ancestors

LEAST_SHARED_WORK = 200_000  # ops; waking a thread costs about as much as this many in vector code
_WHOLE_VECTORS = 64


def is_worth_sharing(work: int) -> bool:
    return work >= LEAST_SHARED_WORK


class AffineRange(NamedTuple):
    lower: AppliedMap
    upper: AppliedMap
    step: int = 1


def affine_parallel(ranges: Sequence[AffineRange]) -> affine.AffineParallelOp:
    """With no reduction, and a body that only yields."""
    operands, attributes = bound_parts([it.lower.composed() for it in ranges], [it.upper.composed() for it in ranges])
    attributes |= {"steps": ArrayAttr(IntegerAttr(i64, each.step) for each in ranges), "reductions": ArrayAttr([])}
    body = Block([index] * len(ranges))
    affine.AffineYieldOp([], ip=InsertionPoint(body))
    return InsertionPoint.current().insert(affine.AffineParallelOp.create(operands, [], attributes, [Region([body])]))


@contextmanager
def shared_loop(space: Space, count: ExprLike) -> Iterator[AffineExpr]:
    """Builds inside a loop whose `count` iterations go to a pool of threads, and gives its induction variable."""
    loop = affine_parallel([AffineRange(space.applied([0]), space.applied([count]))])
    with builders.inside(loop):
        yield space.expr(builders.induction_variable(loop))


@dataclass
class ParallelizeLoops(Pass):
    """Split the outermost affine loop that carries no dependence among threads, if it has enough work."""

    NAME = "affine-parallelize"

    threads: int = option(1, "how many threads share a nest")

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for loop in affine_loops(op) if self.threads > 1 else ():
            space = Space()
            is_nested = any(isinstance(outer, affine.AffineParallelOp) for outer in ancestors(loop))
            if not is_nested and is_worth_sharing(_work(loop, space)) and is_parallel(loop, space):
                lowers, uppers = space.bounds(loop)
                if [as_number(lower) for lower in lowers] == [0] and len(uppers) == 1:
                    with InsertionPoint(loop), located_at(loop):
                        self._share(loop, uppers[0], space)

    def _share(self, loop: affine.AffineForOp, end: AffineExpr, space: Space) -> None:
        share = _WHOLE_VECTORS * loop.step
        if (total := as_number(end)) is not None:
            unit = share if total >= 8 * share * self.threads else loop.step
            share = ceil_div(total, self.threads * unit) * unit
        with shared_loop(space, end.ceildiv(share)) as part:
            InsertionPoint.current().insert(loop.detach())
        space.recount(loop, part * share + space.iv(loop), tile_limits(end, part * share, share))


def is_parallel(loop: affine.AffineForOp, space: Space) -> bool:
    """Whether the iterations of `loop` may run at the same time."""
    accesses = accesses_in([loop], space)
    return not loop.results and accesses is not None and not dependences(accesses, [loop], space)


def _work(op: Operation, space: Space) -> int:
    if not isinstance(op, affine.AffineForOp):
        return 1
    return space.trip_count(op) * sum(_work(inner, space) for inner in body_of(op))
