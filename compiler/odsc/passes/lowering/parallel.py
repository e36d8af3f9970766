"""`outline-parallel-loops`: a parallel loop becomes a function of a range, which threads can share."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ods_dialects import arith, func, scf
from odsc.dialects._utils.builders import as_index, index_constant, induction_variable, inside, scf_for
from odsc.dialects._utils.region_rewrites import inline_before
from odsc.dialects._utils.static_values import Mixed
from odsc.dialects.scf.loops import trip_count
from odsc.passes import Analyses, Pass, option
from odsc.passes.analysis.aliasing import are_disjoint, mark_disjoint
from odsc.passes.lowering.functions import THREADS
from odsc.passes.lowering.symbols import ModuleSymbols
from odsc.passes.transforms.extract import outline
from odsc.passes.traversal import child_ops, enclosing_function
from odsgen.ir import (
    InsertionPoint,
    IntegerAttr,
    Operation,
    Value,
    i64,
    located_at,
)
from odsgen.ir.operation import ancestors
from odsgen.ir.rewrite import Rewriter

# Waking a thread takes as long as some tens of thousands of ops.
_LEAST_WORK = 20_000
_PARTS_FOR_EACH_THREAD = 4


@dataclass
class OutlineParallelLoops(Pass):
    """Move each outermost scf.parallel with no reduction into a function that a thread pool runs"""

    NAME = "outline-parallel-loops"
    ANCHOR = "builtin.module"

    threads: int = option(2, "How many threads share each loop")

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        loops = [loop for loop in op.walk() if isinstance(loop, scf.ParallelOp) and not loop.results]
        chosen = {loop for loop in loops if self.threads > 1 and _work(loop) >= _LEAST_WORK}
        symbols = ModuleSymbols(op)
        for loop in [loop for loop in loops if loop in chosen and chosen.isdisjoint(ancestors(loop))]:
            with located_at(loop):
                self._outline(loop, symbols.fresh_name("parallel"))

    def _outline(self, loop: scf.ParallelOp, name: str) -> None:
        bounds = bounds_of(loop)
        shared = _shared_dimensions(bounds, self.threads)
        with InsertionPoint.after(loop):
            counts = [as_index(count_trips(*bound)) for bound in bounds[:shared]]
            total, zero = counts[0], index_constant(0)
            for count in counts[1:]:
                total = arith.MulIOp(total, count).result
            before = InsertionPoint(enclosing_function(loop))
            task, call = outline([_over_range(loop, counts, zero, total)], name, before, first=[zero, total])
        call.attributes[THREADS] = IntegerAttr(i64, self.threads)
        if are_disjoint(call.operands):
            mark_disjoint(task)


def bounds_of(loop: scf.ParallelOp) -> list[tuple[Value, Value, Value]]:
    return list(zip(loop.lower_bound, loop.upper_bound, loop.step, strict=True))


def _static_trip_count(lower: Value, upper: Value, step: Value) -> float:
    count = trip_count(lower, upper, step)
    return math.inf if count is None else count


def _work(op: Operation) -> float:
    """Roughly how many ops run, which is infinite where it is not known."""
    if isinstance(op, scf.WhileOp | func.CallOp | func.CallIndirectOp):
        return math.inf
    trips = 1.0
    if isinstance(op, scf.ParallelOp):
        trips = math.prod(map(_static_trip_count, op.lower_bound, op.upper_bound, op.step))
    elif isinstance(op, scf.ForOp):
        trips = _static_trip_count(op.lower_bound, op.upper_bound, op.step)
    inner = sum(map(_work, child_ops(op)))
    return trips * (1 + inner) if trips > 0 else 0


def _shared_dimensions(bounds: Sequence[tuple[Value, Value, Value]], threads: int) -> int:
    """How many of the outer dimensions it takes to keep the threads evenly busy."""
    trips = [_static_trip_count(*bound) for bound in bounds]
    enough = (n for n in range(1, len(trips)) if math.prod(trips[:n]) >= _PARTS_FOR_EACH_THREAD * threads)
    return next(enough, len(trips))


def count_trips(lower: Value, upper: Value, step: Value) -> Mixed:
    if (known := trip_count(lower, upper, step)) is not None:
        return known
    return arith.MaxSIOp(arith.CeilDivSIOp(arith.SubIOp(upper, lower), step), index_constant(0)).result


def _over_range(loop: scf.ParallelOp, counts: Sequence[Value], begin: Value, end: Value) -> Operation:
    """Builds a loop over the numbers of some iterations, and moves what is left of `loop` into it."""
    outermost = outer = scf_for(begin, end)
    shared = len(counts)
    rest = induction_variable(outer)
    positions: list[Value] = []
    with inside(outer):
        for dim in reversed(range(shared)):
            number = arith.RemUIOp(rest, counts[dim]).result if dim else rest
            rest = arith.DivUIOp(rest, counts[dim]).result if dim else rest
            positions.insert(0, arith.AddIOp(loop.lower_bound[dim], arith.MulIOp(number, loop.step[dim])).result)
        for dim in range(shared, len(loop.step)):
            with inside(outer):
                outer = scf_for(loop.lower_bound[dim], loop.upper_bound[dim], loop.step[dim])
            positions.append(induction_variable(outer))
    inline_before(outer.region.entry.terminator, loop.region.entry, positions, Rewriter())
    loop.erase()
    return outermost
