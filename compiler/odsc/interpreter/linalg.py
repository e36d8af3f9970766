"""The meaning of the `linalg` dialect. A structured op runs its body at each point, in the order of its loops."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ods_dialects import linalg
from odsc.dialects.linalg.structured import StructuredOp, is_structured, shape_of, structured
from odsc.interpreter.data import Array, Datum, Fault, element, evaluate, in_bounds
from odsc.interpreter.machine import Interpreter, Results, interprets, mixed_values, results_of
from odsc.interpreter.memrefs import MemRef
from odsc.interpreter.tensor import expect_shape
from odsgen.ir import AffineDim, BaseMemRefType, Operation, TensorType


def _writable(init: MemRef | Array) -> Array:
    """The array in which an op builds its result."""
    return init.writable() if isinstance(init, MemRef) else init.copy()


def _trip_counts(view: StructuredOp, operands: list[Datum]) -> list[int]:
    counts: dict[int, int] = {}
    for number, (map, operand) in enumerate(zip(view.indexing_maps, operands, strict=True)):
        for axis, subscript in enumerate(map.results):
            size = operand.shape[axis]
            if isinstance(subscript, AffineDim) and (count := counts.setdefault(subscript.position, size)) != size:
                raise Fault(f"has sizes that disagree: dimension {axis} of operand #{number} is {size}, not {count}")
    return [counts[loop] for loop in range(len(counts))]


@interprets(*(each for each in vars(linalg).values() if hasattr(each, "OPERATION_NAME") and is_structured(each)))
def _run_structured(interpreter: Interpreter, op: Operation, *operands: Datum) -> Results:
    view = structured(op)
    count = len(view.inputs)
    inits = list(map(_writable, operands[count:]))
    arrays = [*(np.asarray(each) if isinstance(each, MemRef) else each for each in operands[:count]), *inits]
    is_indexed = [isinstance(operand.type, TensorType | BaseMemRefType) for operand in op.operands]
    shapes = [np.shape(array)[: len(shape_of(operand))] for array, operand in zip(arrays, op.operands, strict=True)]
    outer = interpreter.iteration
    for point in np.ndindex(*_trip_counts(view, arrays)):
        at = [in_bounds(evaluate(map, point), shape) for map, shape in zip(view.indexing_maps, shapes, strict=True)]
        elements = [element(each, at[n]) if is_indexed[n] else each for n, each in enumerate(arrays)]
        interpreter.iteration = point
        yielded = interpreter.run_region(op.regions[0], elements)
        for init, subscripts, value in zip(inits, at[count:], yielded, strict=True):
            init[subscripts] = value
    interpreter.iteration = outer
    return results_of(op, inits)


@interprets(linalg.IndexOp)
def _index(interpreter: Interpreter, op: linalg.IndexOp) -> int:
    return interpreter.iteration[op.dim]


def _write_result(op: Operation, dest: MemRef | Array, result: Array) -> Results:
    array = _writable(dest)
    expect_shape("destination", array, result.shape)
    array[...] = result
    return results_of(op, [array])


@interprets(linalg.SoftmaxOp)
def _softmax(interpreter: Interpreter, op: linalg.SoftmaxOp, source: MemRef | Array, dest: MemRef | Array) -> Results:
    numbers = np.asarray(source).astype(np.float64)
    powers = np.exp(numbers - numbers.max(op.dimension, keepdims=True, initial=-np.inf))
    return _write_result(op, dest, powers / powers.sum(op.dimension, keepdims=True))


def _packing(
    interpreter: Interpreter, op: linalg.PackOp | linalg.UnPackOp, shape: Sequence[int]
) -> tuple[list[int], Any]:
    """The packed shape, and the packed subscripts of each element of the plain one."""
    sizes = mixed_values(interpreter, op.static_inner_tiles, op.inner_tiles)
    if min(sizes, default=1) < 1:
        raise Fault(f"has the tile sizes {sizes}, which are not positive")
    tiles, order = dict(zip(op.inner_dims_pos, sizes, strict=True)), op.outer_dims_perm or range(len(shape))
    points = np.indices(shape, sparse=True)
    outer = [points[axis] // tiles.get(axis, 1) for axis in order]
    inner = [points[axis] % size for axis, size in tiles.items()]
    return [*(-(-shape[axis] // tiles.get(axis, 1)) for axis in order), *sizes], (*outer, *inner, ...)


@interprets(linalg.PackOp)
def _pack(
    interpreter: Interpreter, op: linalg.PackOp, source: MemRef | Array, dest: MemRef | Array, *_: Datum
) -> Results:
    plain = np.asarray(source)
    shape, subscripts = _packing(interpreter, op, plain.shape)
    expect_shape("destination", np.asarray(dest), shape)
    packed = np.zeros(shape, plain.dtype)
    if op.padding_value is not None:
        packed[...] = interpreter.values([op.padding_value])[0]
    elif packed.size != plain.size:
        raise Fault(f"has no padding value, but its tiles do not divide the shape {list(plain.shape)}")
    packed[subscripts] = plain
    return _write_result(op, dest, packed)


@interprets(linalg.UnPackOp)
def _unpack(
    interpreter: Interpreter, op: linalg.UnPackOp, source: MemRef | Array, dest: MemRef | Array, *_: Datum
) -> Results:
    shape, subscripts = _packing(interpreter, op, np.shape(dest))
    expect_shape("source", packed := np.asarray(source), shape)
    return _write_result(op, dest, packed[subscripts])
