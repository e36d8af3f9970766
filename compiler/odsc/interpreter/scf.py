"""The meaning of the `scf` dialect. Parallel loops run in order."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from ods_dialects import scf
from odsc.interpreter.data import Fault, scalar
from odsc.interpreter.kernels import as_signed, as_unsigned
from odsc.interpreter.machine import Interpreter, interprets, results_of
from odsc.interpreter.memrefs import fill_dynamic


def turns(lower: int, upper: int, step: int) -> range:
    if step <= 0:
        raise Fault(f"has the step {step}, which is not positive")
    return range(lower, upper, step)


def grid(lower: Sequence[int], upper: Sequence[int], steps: Sequence[int]) -> Iterator[tuple[int, ...]]:
    return itertools.product(*map(turns, lower, upper, steps))


@interprets(scf.ForOp)
def _for(interpreter: Interpreter, op: scf.ForOp, *operands: Any) -> Any:
    type, read = op.step.type, as_unsigned if op.unsigned_cmp else as_signed
    carried: Sequence[Any] = operands[3:]
    for counter in turns(*(read(type, bound) for bound in operands[:3])):
        carried = interpreter.run_region(op.region, [scalar(type, counter), *carried])
    return results_of(op, carried)


@interprets(scf.WhileOp)
def _while(interpreter: Interpreter, op: scf.WhileOp, *inits: Any) -> Any:
    condition, *carried = interpreter.run_region(op.before, inits)
    while condition:
        condition, *carried = interpreter.run_region(op.before, interpreter.run_region(op.after, carried))
    return results_of(op, carried)


@interprets(scf.IfOp)
def _if(interpreter: Interpreter, op: scf.IfOp, condition: int) -> Any:
    region = op.then_region if condition else op.else_region
    return results_of(op, interpreter.run_region(region) if region.blocks else ())


@interprets(scf.IndexSwitchOp)
def _switch(interpreter: Interpreter, op: scf.IndexSwitchOp, index: int) -> Any:
    region = op.case_regions[op.cases.index(index)] if index in op.cases else op.default_region
    return results_of(op, interpreter.run_region(region))


@interprets(scf.ExecuteRegionOp)
def _execute(interpreter: Interpreter, op: scf.ExecuteRegionOp) -> Any:
    return results_of(op, interpreter.run_region(op.region))


@interprets(scf.ParallelOp)
def _parallel(interpreter: Interpreter, op: scf.ParallelOp, *_: Any) -> Any:
    totals, reductions = interpreter.values(op.init_vals), op.region.entry.terminator.regions
    for point in grid(*map(interpreter.values, (op.lower_bound, op.upper_bound, op.step))):
        pairs = zip(totals, interpreter.run_region(op.region, point), strict=True)
        totals = [interpreter.run_region(region, pair)[0] for region, pair in zip(reductions, pairs, strict=True)]
    return results_of(op, totals)


@interprets(scf.ForallOp)
def _forall(interpreter: Interpreter, op: scf.ForallOp, *_: Any) -> None:
    if op.outputs:
        raise Fault("cannot be interpreted with shared outputs")
    lower = fill_dynamic(op.static_lower_bound, interpreter.values(op.dynamic_lower_bound))
    upper = fill_dynamic(op.static_upper_bound, interpreter.values(op.dynamic_upper_bound))
    for point in grid(lower, upper, fill_dynamic(op.static_step, interpreter.values(op.dynamic_step))):
        interpreter.run_region(op.region, point)
