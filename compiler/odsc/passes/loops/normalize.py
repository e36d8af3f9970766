"""Makes every loop count from zero in steps of one, which is the form that the other loop passes take."""

from __future__ import annotations

from ods_dialects import affine
from odsc.dialects._utils import builders
from odsc.dialects._utils.region_rewrites import replace_with_block
from odsc.dialects.affine.maps import parallel_bounds
from odsc.dialects.affine.simplify import simplify
from odsc.passes import Analyses, Pass
from odsc.passes.loops.nests import affine_loops, body_of
from odsc.passes.loops.parallel import is_parallel
from odsc.passes.loops.space import Space, as_number
from odsgen.ir import InsertionPoint, IntegerAttr, Operation, index, located_at
from odsgen.ir.rewrite import Rewriter


class NormalizeLoops(Pass):
    """Shift and scale affine loops to start at zero with step one, and unwrap those that run once."""

    NAME = "affine-loop-normalize"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for nest in [inner for inner in op.walk() if isinstance(inner, affine.AffineParallelOp)][::-1]:
            with InsertionPoint(nest), located_at(nest):
                _to_sequential(nest)
        for loop in affine_loops(op):
            with located_at(loop):
                _normalize(loop, Space())


def _to_sequential(nest: affine.AffineParallelOp) -> None:
    """Rewrites the nest as `affine.for` loops, if the analysis can find out again that it is parallel."""
    if nest.results or not nest.steps:
        return
    loops = map(builders.affine_for, *parallel_bounds(nest), nest.steps)
    with builders.inside_nested(loops) as ivs:
        mapping = dict(zip(nest.region.entry.arguments, ivs, strict=True))
        for op in body_of(nest):
            InsertionPoint.current().insert(op.clone(mapping))
    outermost = nest.prev_op
    assert isinstance(outermost, affine.AffineForOp)
    (nest if is_parallel(outermost, Space()) else outermost).erase()


def _normalize(loop: affine.AffineForOp, space: Space) -> None:
    lowers, uppers = space.bounds(loop)
    if len(lowers) != 1:
        return
    extents = [simplify(upper - lowers[0]).ceildiv(loop.step) for upper in uppers]
    if [as_number(extent) for extent in extents] == [1]:
        with InsertionPoint(loop):
            replace_with_block(loop, loop.region.entry, Rewriter(), [space.value(lowers[0]), *loop.inits])
    elif as_number(lowers[0]) != 0 or loop.step != 1:
        space.recount(loop, space.iv(loop) * loop.step + lowers[0], extents)
        loop.attributes["step"] = IntegerAttr(index, 1)
