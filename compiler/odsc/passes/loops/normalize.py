"""Makes every loop count from zero in steps of one, which is the form that the other loop passes take."""

from __future__ import annotations

from dataclasses import dataclass

from ods_dialects import affine
from odsc.dialects.affine.simplify import simplify
from odsc.passes import Analyses, Pass
from odsc.passes.loops.nests import affine_loops
from odsc.passes.loops.space import Space, as_number
from odsgen.ir import InsertionPoint, IntegerAttr, Operation, Value, index, located_at
from odsgen.ir.rewrite import Rewriter


@dataclass
class NormalizeLoops(Pass):
    """Shift and scale affine loops to start at zero with step one, and unwrap those that run once."""

    NAME = "affine-loop-normalize"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for loop in affine_loops(op):
            with located_at(loop):
                _normalize(loop, Space())


def _normalize(loop: affine.AffineForOp, space: Space) -> None:
    lowers, uppers = space.bounds(loop)
    if len(lowers) != 1:
        return
    extents = [simplify(upper - lowers[0]).ceildiv(loop.step) for upper in uppers]
    if [as_number(extent) for extent in extents] == [1]:
        with InsertionPoint(loop):
            _unwrap(loop, space.value(lowers[0]))
    elif as_number(lowers[0]) != 0 or loop.step != 1:
        space.recount(loop, space.counter(loop) * loop.step + lowers[0], extents)
        loop.attributes["step"] = IntegerAttr(index, 1)


def _unwrap(loop: affine.AffineForOp, counter: Value) -> None:
    terminator = loop.region.entry.terminator
    Rewriter().inline_block(loop.region.entry, loop, [counter, *loop.inits])
    for result, value in zip(loop.results, terminator.operands, strict=True):
        result.replace_all_uses_with(value)
    terminator.erase()
    loop.erase()
