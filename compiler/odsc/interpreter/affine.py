"""The meaning of the `affine` dialect."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ods_dialects import affine
from ods_dialects.arith import AtomicRMWKind
from odsc.interpreter.data import Datum, Fault, Scalar, evaluate, scalar
from odsc.interpreter.machine import Interpreter, Results, interprets, mixed_values, results_of
from odsc.interpreter.memrefs import MemRef, dense_strides
from odsc.interpreter.scalars import combine, neutral_element
from odsc.interpreter.scf import grid, iterations
from odsc.interpreter.vector.memory import read_vector, write_vector
from odsgen.ir import index


@interprets(affine.AffineApplyOp, affine.AffineMinOp)
def _least(interpreter: Interpreter, op: affine.AffineMinOp, *inputs: int) -> Scalar:
    return scalar(index, min(evaluate(op.map, inputs)))


@interprets(affine.AffineMaxOp)
def _greatest(interpreter: Interpreter, op: affine.AffineMaxOp, *inputs: int) -> Scalar:
    return scalar(index, max(evaluate(op.map, inputs)))


@interprets(affine.AffineLoadOp)
def _load(interpreter: Interpreter, op: affine.AffineLoadOp, memref: MemRef, *inputs: int) -> Datum:
    return memref.load(evaluate(op.map, inputs))


@interprets(affine.AffineStoreOp)
def _store(interpreter: Interpreter, op: affine.AffineStoreOp, value: Datum, memref: MemRef, *inputs: int) -> None:
    memref.store(evaluate(op.map, inputs), value)


@interprets(affine.AffineVectorLoadOp)
def _load_vector(interpreter: Interpreter, op: affine.AffineVectorLoadOp, memref: MemRef, *inputs: int) -> Datum:
    return read_vector(memref, evaluate(op.map, inputs), op.result.type)


@interprets(affine.AffineVectorStoreOp)
def _store_vector(
    interpreter: Interpreter, op: affine.AffineVectorStoreOp, value: Datum, memref: MemRef, *inputs: int
) -> None:
    write_vector(memref, evaluate(op.map, inputs), value)


@interprets(affine.AffinePrefetchOp)
def _prefetch(interpreter: Interpreter, op: affine.AffinePrefetchOp, *_: Datum) -> None:
    pass


@interprets(affine.AffineForOp)
def _for(interpreter: Interpreter, op: affine.AffineForOp, *_: Datum) -> Results:
    lower = max(evaluate(op.lower_bound_map, interpreter.values(op.lower_bound_operands)))
    upper = min(evaluate(op.upper_bound_map, interpreter.values(op.upper_bound_operands)))
    carried: Sequence[Datum] = interpreter.values(op.inits)
    for iv in iterations(lower, upper, op.step):
        carried = interpreter.run_region(op.region, [iv, *carried])
    return results_of(op, carried)


@interprets(affine.AffineIfOp)
def _if(interpreter: Interpreter, op: affine.AffineIfOp, *inputs: int) -> Results:
    try:
        region = op.then_region if op.condition.contains(inputs) else op.else_region
    except ZeroDivisionError:
        raise Fault("divides by zero") from None
    return results_of(op, interpreter.run_region(region) if region.blocks else ())


@interprets(affine.AffineParallelOp)
def _parallel(interpreter: Interpreter, op: Any, *inputs: int) -> Results:
    split = op.lower_bounds_map.num_inputs
    lower = _grouped(max, evaluate(op.lower_bounds_map, inputs[:split]), op.lower_bounds_groups.values)
    upper = _grouped(min, evaluate(op.upper_bounds_map, inputs[split:]), op.upper_bounds_groups.values)
    kinds = [AtomicRMWKind(kind.value).name for kind in op.attributes["reductions"].elements]
    types = [result.type for result in op.results]
    totals = list(map(neutral_element, kinds, types))
    for point in grid(lower, upper, [step.value for step in op.attributes["steps"].elements]):
        totals = list(map(combine, kinds, types, totals, interpreter.run_region(op.region, point)))
    return results_of(op, totals)


def _grouped(choose: Callable[[Iterable[int]], int], bounds: Sequence[int], sizes: Sequence[int]) -> list[int]:
    remaining = iter(bounds)
    return [choose(itertools.islice(remaining, size)) for size in sizes]


def _basis_strides(
    interpreter: Interpreter, op: affine.AffineLinearizeIndexOp | affine.AffineDelinearizeIndexOp, rank: int
) -> list[int]:
    """The outermost size of the basis may be left out, and is never used."""
    basis = mixed_values(interpreter, op.static_basis, op.dynamic_basis)
    return dense_strides([1, *basis][-rank:])


@interprets(affine.AffineLinearizeIndexOp)
def _linearize(interpreter: Interpreter, op: affine.AffineLinearizeIndexOp, *_: int) -> Scalar:
    indices = interpreter.values(op.multi_index)
    return scalar(index, sum(map(int.__mul__, indices, _basis_strides(interpreter, op, len(indices)))))


@interprets(affine.AffineDelinearizeIndexOp)
def _delinearize(interpreter: Interpreter, op: affine.AffineDelinearizeIndexOp, rest: int, *_: int) -> Results:
    indices = []
    for stride in _basis_strides(interpreter, op, len(op.results)):
        if stride <= 0:
            raise Fault("has a basis that is not positive")
        position, rest = divmod(rest, stride)
        indices.append(position)
    return results_of(op, indices)
