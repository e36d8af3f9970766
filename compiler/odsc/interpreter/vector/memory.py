"""Ops that move vectors to and from memrefs and tensors. A lane that a mask turns off is not accessed."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from typing import Any, cast

import numpy as np

from ods_dialects import vector
from odsc.dialects.memref.layouts import memref_type
from odsc.dialects.vector.types import vector_type
from odsc.interpreter.data import Array, Datum, Fault, dtype_of, lanes, require_fixed_length
from odsc.interpreter.machine import Interpreter, Results, results_of
from odsc.interpreter.memory import Allocation
from odsc.interpreter.memrefs import MemRef, dense_strides, element_dtype
from odsc.interpreter.vector.support import on_vectors
from odsgen.ir import AffineDim, Operation, Type, VectorType

Point = tuple[int, ...]


def _buffer(base: MemRef | Array) -> MemRef:
    """A tensor gets memory of its own."""
    if isinstance(base, MemRef):
        return base
    if base.dtype.hasobject:
        raise Fault("accesses a tensor whose elements NumPy has no type for")
    data = base.flatten().view(np.uint8)
    return MemRef(Allocation(data, "static"), base.dtype, 0, base.shape, dense_strides(base.shape))


def _distance(memref: MemRef, lane: Sequence[int]) -> int:
    """From a vector's first lane. Its dimensions are the last ones of the memref."""
    return sum(map(operator.mul, reversed(lane), reversed(memref.strides)))


def _rows(memref: MemRef, indices: Sequence[int], shape: Point, *, writing: bool) -> Iterator[tuple[Point, Array]]:
    for row in np.ndindex(shape[:-1]):
        run = memref.run(indices, shape[-1] if shape else 1, _distance(memref, (*row, 0)), writing=writing)
        yield row, run.reshape(shape[-1:])


def read_vector(memref: MemRef, indices: Sequence[int], type: Type) -> Datum:
    if memref.dtype.shape:
        return memref.load(indices)
    require_fixed_length(type)
    result = np.empty(cast(VectorType, type).shape, memref.dtype)
    for row, run in _rows(memref, indices, result.shape, writing=False):
        result[row] = run
    return result


def write_vector(memref: MemRef, indices: Sequence[int], value: Array) -> None:
    if memref.dtype.shape:
        memref.store(indices, value)
        return
    for row, run in _rows(memref, indices, value.shape, writing=True):
        run[...] = value[row]


@on_vectors(vector.LoadOp)
def _load(interpreter: Interpreter, op: Operation, base: MemRef, *indices: int) -> Datum:
    return read_vector(base, indices, op.result.type)


@on_vectors(vector.StoreOp)
def _store(interpreter: Interpreter, op: Operation, value: Array, base: MemRef, *indices: int) -> None:
    write_vector(base, indices, value)


def _selected(op: Operation, memref: MemRef, operands: Sequence[Datum], mask: Array) -> Iterator[tuple[Point, Array]]:
    """Each lane that is on, with its one element of memory."""
    points = list(map(tuple, np.argwhere(mask).tolist()))
    steps: Sequence[Sequence[int]] = points
    if isinstance(op, vector.GatherOp | vector.ScatterOp):
        operands, steps = operands[:-1], [[step] for step in lanes(operands[-1][mask])]
    elif isinstance(op, vector.ExpandLoadOp | vector.CompressStoreOp):
        steps = [(*point[:-1], int(mask[point[:-1]][: point[-1]].sum())) for point in points]
    writing = isinstance(op, vector.MaskedStoreOp | vector.CompressStoreOp | vector.ScatterOp)
    for point, step in zip(points, steps, strict=True):
        yield point, memref.run(operands, 1, _distance(memref, step), writing=writing)


@on_vectors(vector.MaskedLoadOp, vector.ExpandLoadOp, vector.GatherOp, maskable=True)
def _gather(interpreter: Interpreter, op: Operation, base: MemRef | Array, *operands: Datum, mask: Any = True) -> Array:
    result: Array = operands[-1].copy()
    np.copyto(result, 0, "unsafe", where=np.logical_not(mask))
    for lane, cell in _selected(op, _buffer(base), operands[:-2], operands[-2] & mask):
        result[lane] = cell[0]
    return result


@on_vectors(vector.MaskedStoreOp, vector.CompressStoreOp, vector.ScatterOp)
def _scatter(interpreter: Interpreter, op: Operation, base: MemRef | Array, *operands: Datum) -> Results:
    memref = _buffer(base)
    for lane, cell in _selected(op, memref, operands[:-2], operands[-2]):
        cell[0] = operands[-1][lane]
    return memref.array if op.results else None


def _transferred(
    interpreter: Interpreter, op: Any, memref: MemRef, shape: Point, mask: Any
) -> Iterator[tuple[Point, list[int]]]:
    """Each lane that is on and is not padding, with its indices."""
    start, results = interpreter.values(op.indices), op.permutation_map.results
    lane_of = {each.position: number for number, each in enumerate(results) if isinstance(each, AffineDim)}
    may_leave = [axis for axis, number in lane_of.items() if not op.attributes["in_bounds"].elements[number].value]
    if op.mask is not None:
        mask = interpreter.values([op.mask])[0]
    for lane in np.ndindex(shape[: len(results)]):
        steps = {axis: lane[number] for axis, number in sorted(lane_of.items())}  # a mask has the source's order
        indices = [index + steps.get(axis, 0) for axis, index in enumerate(start)]
        is_on = mask is None or mask[tuple(steps.values())].all()
        if is_on and all(0 <= indices[axis] < memref.sizes[axis] for axis in may_leave):
            yield lane, indices


@on_vectors(vector.TransferReadOp, maskable=True)
def _read(
    interpreter: Interpreter, op: vector.TransferReadOp, base: MemRef | Array, *_: Datum, mask: Any = None
) -> Array:
    type, memref = vector_type(op.vector), _buffer(base)
    _require_same_elements(memref, type)
    result = np.full(type.shape, interpreter.values([op.padding])[0], memref.dtype.base)
    for lane, indices in _transferred(interpreter, op, memref, type.shape, mask):
        result[lane] = memref.load(indices)
    return result


@on_vectors(vector.TransferWriteOp, maskable=True)
def _write(
    interpreter: Interpreter, op: Any, value: Array, base: MemRef | Array, *_: Datum, mask: Any = None
) -> Results:
    memref = _buffer(base)
    _require_same_elements(memref, op.value_to_store.type)
    for lane, indices in _transferred(interpreter, op, memref, value.shape, mask):
        memref.store(indices, value[lane])
    return results_of(op, [memref.array])


def _require_same_elements(memref: MemRef, type: VectorType) -> None:
    inner = memref.dtype.shape
    if memref.dtype.base != dtype_of(type.element_type) or type.shape[type.rank - len(inner) :] != inner:
        raise Fault("can be interpreted only where the vector is made of its source's elements")


@on_vectors(vector.TypeCastOp)
def _as_vectors(interpreter: Interpreter, op: Operation, source: MemRef) -> MemRef:
    type = memref_type(op.result)
    allocation = source.allocation.part(source.offset * source.dtype.itemsize)
    return MemRef(allocation, element_dtype(type.element_type), 0, type.shape, dense_strides(type.shape))
