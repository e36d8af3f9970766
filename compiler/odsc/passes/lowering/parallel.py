"""`outline-parallel-loops`: a parallel loop becomes a function of a range, which threads can share."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ods_dialects import arith, func, scf
from odsc.dialects._utils.builders import function, index_constant, induction_variable, inside, scf_for
from odsc.dialects._utils.region_rewrites import inline_before
from odsc.dialects.scf.loops import trip_count
from odsc.passes import Analyses, Pass, option
from odsc.passes.analysis.aliasing import are_disjoint, mark_disjoint
from odsc.passes.lowering.functions import THREADS
from odsc.passes.lowering.symbols import ModuleSymbols
from odsgen.ir import (
    FunctionType,
    InsertionPoint,
    IntegerAttr,
    Operation,
    TypeAttr,
    Value,
    i64,
    index,
    located_at,
    traits,
)
from odsgen.ir.operation import ancestors, is_defined_in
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
        bounds = list(zip(loop.lower_bound, loop.upper_bound, loop.step, strict=True))
        shared = _shared_dimensions(bounds, self.threads)
        with InsertionPoint(loop):
            counts = [_trip_count(*bound) for bound in bounds[:shared]]
            total, zero = counts[0], index_constant(0)
            for count in counts[1:]:
                total = arith.MulIOp(total, count).result
            call = func.CallOp([], name, [zero, total])
        call.attributes[THREADS] = IntegerAttr(i64, self.threads)
        with InsertionPoint(next(outer for outer in ancestors(loop) if outer.has_trait(traits.IsolatedFromAbove))):
            task = function(name, [index, index], [], private=True)
        with InsertionPoint(task.body.entry):
            _run_range(loop, counts, *task.body.entry.arguments)
            func.ReturnOp([])
        _capture(task, call)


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
    inner = sum(_work(each) for region in op.regions for block in region.blocks for each in block)
    return trips * (1 + inner) if trips > 0 else 0


def _shared_dimensions(bounds: Sequence[tuple[Value, Value, Value]], threads: int) -> int:
    """How many of the outer dimensions it takes to keep the threads evenly busy."""
    trips = [_static_trip_count(*bound) for bound in bounds]
    enough = (n for n in range(1, len(trips)) if math.prod(trips[:n]) >= _PARTS_FOR_EACH_THREAD * threads)
    return next(enough, len(trips))


def _trip_count(lower: Value, upper: Value, step: Value) -> Value:
    if (known := trip_count(lower, upper, step)) is not None:
        return index_constant(known)
    return arith.MaxSIOp(arith.CeilDivSIOp(arith.SubIOp(upper, lower), step), index_constant(0)).result


def _run_range(loop: scf.ParallelOp, counts: Sequence[Value], begin: Value, end: Value) -> None:
    """Builds a loop over the numbers of some iterations, and moves what is left of `loop` into it."""
    outer, shared = scf_for(begin, end), len(counts)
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


def _capture(task: func.FuncOp, call: func.CallOp) -> None:
    """Makes a parameter of each value that `task` takes from outside, or a copy if it is a constant."""
    entry = task.body.entry
    for value in dict.fromkeys(value for op in task.walk() for value in op.operands if not is_defined_in(value, task)):
        if value.defining_op is not None and value.defining_op.has_trait(traits.ConstantLike):
            inner: Value = InsertionPoint.at_block_begin(entry).insert(value.defining_op.clone()).results[0]
        else:
            inner = entry.add_argument(value.type)
            call.set_operands([*call.operands, value])
        value.replace_all_uses_with(inner, where=task.body.contains)
    task.attributes["function_type"] = TypeAttr(FunctionType([argument.type for argument in entry.arguments], []))
    if are_disjoint(call.operands):
        mark_disjoint(task)
