"""The meaning of the `scf` dialect. Parallel loops run in order."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from ods_dialects import scf, tensor
from odsc.interpreter.data import Datum, Fault, scalar
from odsc.interpreter.machine import Interpreter, Results, interprets, mixed_values, results_of
from odsc.interpreter.scalars import as_signed, as_unsigned
from odsc.interpreter.tensor import insert_slice
from odsgen.ir import Value


def iterations(lower: int, upper: int, step: int) -> range:
    if step <= 0:
        raise Fault(f"has the step {step}, which is not positive")
    return range(lower, upper, step)


def grid(lower: Sequence[int], upper: Sequence[int], steps: Sequence[int]) -> Iterator[tuple[int, ...]]:
    return itertools.product(*map(iterations, lower, upper, steps))


@interprets(scf.ForOp)
def _for(interpreter: Interpreter, op: scf.ForOp, *operands: Datum) -> Results:
    type, read = op.step.type, as_unsigned if op.unsigned_cmp else as_signed
    carried: Sequence[Datum] = operands[3:]
    for iv in iterations(*(read(type, bound) for bound in operands[:3])):
        carried = interpreter.run_region(op.region, [scalar(type, iv), *carried])
    return results_of(op, carried)


@interprets(scf.WhileOp)
def _while(interpreter: Interpreter, op: scf.WhileOp, *inits: Datum) -> Results:
    condition, *carried = interpreter.run_region(op.before, inits)
    while condition:
        condition, *carried = interpreter.run_region(op.before, interpreter.run_region(op.after, carried))
    return results_of(op, carried)


@interprets(scf.IfOp)
def _if(interpreter: Interpreter, op: scf.IfOp, condition: int) -> Results:
    region = op.then_region if condition else op.else_region
    return results_of(op, interpreter.run_region(region) if region.blocks else ())


@interprets(scf.IndexSwitchOp)
def _switch(interpreter: Interpreter, op: scf.IndexSwitchOp, index: int) -> Results:
    region = op.case_regions[op.cases.index(index)] if index in op.cases else op.default_region
    return results_of(op, interpreter.run_region(region))


@interprets(scf.ExecuteRegionOp)
def _execute(interpreter: Interpreter, op: scf.ExecuteRegionOp) -> Results:
    return results_of(op, interpreter.run_region(op.region))


@interprets(scf.ParallelOp)
def _parallel(interpreter: Interpreter, op: scf.ParallelOp, *_: Datum) -> Results:
    totals, reductions = interpreter.values(op.init_vals), op.region.entry.terminator.regions
    for point in grid(*map(interpreter.values, (op.lower_bound, op.upper_bound, op.step))):
        pairs = zip(totals, interpreter.run_region(op.region, point), strict=True)
        totals = [interpreter.run_region(region, pair)[0] for region, pair in zip(reductions, pairs, strict=True)]
    return results_of(op, totals)


@interprets(scf.ForallOp)
def _forall(interpreter: Interpreter, op: scf.ForallOp, *_: Datum) -> Results:
    """Each iteration sees the shared outputs as they were before the loop."""
    shared = interpreter.values(op.outputs)
    results: dict[Value, Any] = dict(zip(op.region.entry.arguments[len(op.static_step) :], shared, strict=True))
    lower = mixed_values(interpreter, op.static_lower_bound, op.dynamic_lower_bound)
    upper = mixed_values(interpreter, op.static_upper_bound, op.dynamic_upper_bound)
    for point in grid(lower, upper, mixed_values(interpreter, op.static_step, op.dynamic_step)):
        interpreter.run_region(op.region, [*point, *shared])
        for insertion in op.region.entry.terminator.regions[0].entry:
            if not isinstance(insertion, tensor.ParallelInsertSliceOp):
                raise insertion.op_error("cannot be interpreted inside 'scf.forall.in_parallel'")
            (source,), dest = interpreter.values([insertion.source]), insertion.dest
            try:
                results[dest] = insert_slice(interpreter, insertion, source, results[dest])
            except Fault as fault:
                raise insertion.op_error(fault.message) from None
    return results_of(op, list(results.values()))
