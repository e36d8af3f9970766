"""The meaning of the `affine` dialect."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any

from ods_dialects import affine
from ods_dialects.arith import AtomicRMWKind
from odsc.interpreter.data import Fault, lanewise, scalar, width_of
from odsc.interpreter.kernels import combine
from odsc.interpreter.machine import Interpreter, interprets, results_of
from odsc.interpreter.memrefs import MemRef, dense_strides, fill_dynamic
from odsc.interpreter.scf import grid, turns
from odsc.interpreter.vector import read_vector, write_vector
from odsgen.ir import AffineMap, Type, element_type_or_self, index


def _evaluate(map: AffineMap, inputs: Sequence[int]) -> Sequence[int]:
    try:
        return map.evaluate(inputs)
    except ZeroDivisionError:
        raise Fault("divides by zero") from None


@interprets(affine.AffineApplyOp, affine.AffineMinOp)
def _least(interpreter: Interpreter, op: affine.AffineMinOp, *inputs: int) -> Any:
    return scalar(index, min(_evaluate(op.map, inputs)))


@interprets(affine.AffineMaxOp)
def _greatest(interpreter: Interpreter, op: affine.AffineMaxOp, *inputs: int) -> Any:
    return scalar(index, max(_evaluate(op.map, inputs)))


@interprets(affine.AffineLoadOp)
def _load(interpreter: Interpreter, op: affine.AffineLoadOp, memref: MemRef, *inputs: int) -> Any:
    return memref.load(_evaluate(op.map, inputs))


@interprets(affine.AffineStoreOp)
def _store(interpreter: Interpreter, op: affine.AffineStoreOp, value: Any, memref: MemRef, *inputs: int) -> None:
    memref.store(_evaluate(op.map, inputs), value)


@interprets(affine.AffineVectorLoadOp)
def _load_vector(interpreter: Interpreter, op: affine.AffineVectorLoadOp, memref: MemRef, *inputs: int) -> Any:
    return read_vector(memref, _evaluate(op.map, inputs), op.result.type)


@interprets(affine.AffineVectorStoreOp)
def _store_vector(
    interpreter: Interpreter, op: affine.AffineVectorStoreOp, value: Any, memref: MemRef, *inputs: int
) -> None:
    write_vector(memref, _evaluate(op.map, inputs), value)


@interprets(affine.AffinePrefetchOp)
def _prefetch(interpreter: Interpreter, op: affine.AffinePrefetchOp, *_: Any) -> None:
    pass


@interprets(affine.AffineForOp)
def _for(interpreter: Interpreter, op: affine.AffineForOp, *_: Any) -> Any:
    lower = max(_evaluate(op.lower_bound_map, interpreter.values(op.lower_bound_operands)))
    upper = min(_evaluate(op.upper_bound_map, interpreter.values(op.upper_bound_operands)))
    carried: Sequence[Any] = interpreter.values(op.inits)
    for counter in turns(lower, upper, op.step):
        carried = interpreter.run_region(op.region, [counter, *carried])
    return results_of(op, carried)


@interprets(affine.AffineIfOp)
def _if(interpreter: Interpreter, op: affine.AffineIfOp, *inputs: int) -> Any:
    try:
        region = op.then_region if op.condition.contains(inputs) else op.else_region
    except ZeroDivisionError:
        raise Fault("divides by zero") from None
    return results_of(op, interpreter.run_region(region) if region.blocks else ())


@interprets(affine.AffineParallelOp)
def _parallel(interpreter: Interpreter, op: Any, *inputs: int) -> Any:
    split = op.lower_bounds_map.num_inputs
    lower = _grouped(max, _evaluate(op.lower_bounds_map, inputs[:split]), op.lower_bounds_groups.values)
    upper = _grouped(min, _evaluate(op.upper_bounds_map, inputs[split:]), op.upper_bounds_groups.values)
    kinds = [AtomicRMWKind(kind.value).name for kind in op.attributes["reductions"].elements]
    types = [result.type for result in op.results]
    totals = list(map(_neutral_element, kinds, types))
    for point in grid(lower, upper, [step.value for step in op.attributes["steps"].elements]):
        totals = list(map(combine, kinds, types, totals, interpreter.run_region(op.region, point)))
    return results_of(op, totals)


def _grouped(choose: Callable[[Any], int], bounds: Sequence[int], sizes: Sequence[int]) -> list[int]:
    remaining = iter(bounds)
    return [choose(itertools.islice(remaining, size)) for size in sizes]


def _neutral_element(kind: str, type: Type) -> Any:
    sign = 1 << (width_of(element_type_or_self(type)) - 1)
    integers = {"muli": 1, "andi": -1, "minu": -1, "maxs": -sign, "mins": sign - 1}
    floats = {"mulf": 1, "maximumf": -math.inf, "minimumf": math.inf, "maxnumf": math.nan, "minnumf": math.nan}
    return lanewise(lambda number: number, type, (integers | floats).get(kind, 0))


def _place_values(op: Any, interpreter: Interpreter, digits: int) -> list[int]:
    """What each digit is worth. The outermost size of the basis may be left out, and is never used."""
    basis = fill_dynamic(op.static_basis, interpreter.values(op.dynamic_basis))
    return dense_strides([1, *basis][-digits:])


@interprets(affine.AffineLinearizeIndexOp)
def _linearize(interpreter: Interpreter, op: affine.AffineLinearizeIndexOp, *_: int) -> Any:
    digits = interpreter.values(op.multi_index)
    return scalar(index, sum(map(int.__mul__, digits, _place_values(op, interpreter, len(digits)))))


@interprets(affine.AffineDelinearizeIndexOp)
def _delinearize(interpreter: Interpreter, op: affine.AffineDelinearizeIndexOp, rest: int, *_: int) -> Any:
    digits = []
    for worth in _place_values(op, interpreter, len(op.results)):
        if worth <= 0:
            raise Fault("has a basis that is not positive")
        digit, rest = divmod(rest, worth)
        digits.append(digit)
    return results_of(op, digits)
