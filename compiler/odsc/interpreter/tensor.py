"""The meaning of the `tensor` dialect. What was never set is zero."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, cast

import numpy as np

from ods_dialects import tensor
from odsc.dialects._utils.reshapes import reassociation
from odsc.interpreter import scalars
from odsc.interpreter.data import Array, Datum, Fault, Scalar, dtype_of, element, from_lanes, in_bounds, lanes
from odsc.interpreter.machine import Hook, Interpreter, Results, interprets, mixed_values, offsets_sizes_and_strides
from odsc.interpreter.memrefs import fill_dynamic, shapes_agree
from odsgen.ir import Operation, ShapedType


def _type(op: Operation) -> ShapedType:
    return cast(ShapedType, op.results[0].type)


def gives_tensor(*ops: type[Operation]) -> Callable[[Hook], Hook]:
    """`interprets`, for a hook whose result must be checked against its type."""

    def register(hook: Hook) -> Hook:
        def checked(interpreter: Interpreter, op: Operation, *operands: Datum) -> Results:
            result, type = hook(interpreter, op, *operands), _type(op)
            if type.has_rank and not (result.ndim == type.rank and shapes_agree(type.shape, result.shape)):
                raise Fault(f"gives the shape {list(result.shape)}, which is not that of '{type}'")
            return result

        return interprets(*ops)(checked)

    return register


def zeros(op: Operation, sizes: Sequence[int]) -> Array:
    """A new array for the result of `op`."""
    if min(sizes, default=0) < 0:
        raise Fault(f"has the negative sizes {list(sizes)}")
    try:
        return np.zeros(sizes, dtype_of(_type(op).element_type))
    except (MemoryError, ValueError):
        raise Fault(f"cannot allocate the shape {list(sizes)}") from None


def expect_shape(noun: str, array: Array, shape: Sequence[int]) -> None:
    if array.shape != tuple(shape):
        raise Fault(f"has sizes that disagree: its {noun} has the shape {list(array.shape)}, not {list(shape)}")


@interprets(tensor.EmptyOp)
def _empty(interpreter: Interpreter, op: Operation, *sizes: int) -> Array:
    return zeros(op, fill_dynamic(_type(op).shape, sizes))


@interprets(tensor.SplatOp)
def _splat(interpreter: Interpreter, op: Operation, value: Datum, *sizes: int) -> Array:
    result = zeros(op, fill_dynamic(_type(op).shape, sizes))
    result[...] = value
    return result


@interprets(tensor.FromElementsOp)
def _from_elements(interpreter: Interpreter, op: Operation, *elements: Datum) -> Array:
    return from_lanes(_type(op), elements)


@interprets(tensor.GenerateOp)
def _generate(interpreter: Interpreter, op: tensor.GenerateOp, *sizes: int) -> Array:
    result = zeros(op, fill_dynamic(_type(op).shape, sizes))
    for point in np.ndindex(result.shape):
        result[point] = interpreter.run_region(op.body, point)[0]
    return result


@gives_tensor(tensor.PadOp)
def _pad(interpreter: Interpreter, op: tensor.PadOp, source: Array, *_: int) -> Array:
    low = mixed_values(interpreter, op.static_low, op.low)
    high = mixed_values(interpreter, op.static_high, op.high)
    if min([*low, *high], default=0) < 0:
        raise Fault(f"has a negative padding in {low} or {high}")
    result = zeros(op, list(map(sum, zip(low, source.shape, high, strict=True))))
    inner = tuple(slice(start, start + size) for start, size in zip(low, source.shape, strict=True))
    is_padding = np.ones(result.shape, bool)
    result[inner], is_padding[inner] = source, False
    for point in np.argwhere(is_padding).tolist():
        result[tuple(point)] = interpreter.run_region(op.region, point)[0]
    return result


@gives_tensor(tensor.ConcatOp)
def _concatenate(interpreter: Interpreter, op: tensor.ConcatOp, *parts: Array) -> Array:
    for number, part in enumerate(parts):
        shape = [*parts[0].shape[: op.dim], part.shape[op.dim], *parts[0].shape[op.dim + 1 :]]
        expect_shape(f"operand #{number}", part, shape)
    return np.concatenate(parts, op.dim)


@interprets(tensor.RankOp)
def _rank(interpreter: Interpreter, op: Operation, source: Array) -> int:
    return source.ndim


@interprets(tensor.DimOp)
def _dim(interpreter: Interpreter, op: Operation, source: Array, axis: int) -> Scalar:
    if not 0 <= axis < source.ndim:
        raise Fault(f"asks for dimension {axis} of a tensor of rank {source.ndim}")
    return source.shape[axis]


@interprets(tensor.ExtractOp)
def _extract(interpreter: Interpreter, op: Operation, source: Array, *indices: int) -> Datum:
    return element(source, in_bounds(indices, source.shape))


@interprets(tensor.InsertOp)
def _insert(interpreter: Interpreter, op: Operation, value: Datum, dest: Array, *indices: int) -> Array:
    result = dest.copy()
    result[in_bounds(indices, dest.shape)] = value
    return result


def _window(interpreter: Interpreter, op: Any, whole: Array, part: ShapedType) -> tuple[Any, list[int], list[int]]:
    """The subscripts of a slice, its sizes, and its shape without the dimensions that it drops."""
    offsets, sizes, strides = offsets_sizes_and_strides(interpreter, op)
    if min(sizes, default=0) < 0:
        raise Fault(f"has the negative sizes {sizes}")
    if 0 not in sizes:
        in_bounds(offsets, whole.shape)
        in_bounds([at + (size - 1) * step for at, size, step in zip(offsets, sizes, strides, strict=True)], whole.shape)
    axes = (at + np.arange(size) * step for at, size, step in zip(offsets, sizes, strides, strict=True))
    return (*np.ix_(*axes), ...), sizes, mixed_values(interpreter, part.shape, op.sizes)


@interprets(tensor.ExtractSliceOp)
def _extract_slice(interpreter: Interpreter, op: Operation, source: Array, *_: int) -> Datum:
    subscripts, _sizes, shape = _window(interpreter, op, source, _type(op))
    return zeros(op, shape) if 0 in shape else source[subscripts].reshape(shape)


@interprets(tensor.InsertSliceOp)
def insert_slice(interpreter: Interpreter, op: Any, source: Array, dest: Array, *_: int) -> Array:
    subscripts, sizes, shape = _window(interpreter, op, dest, op.source.type)
    expect_shape("source", source, shape)
    result = dest.copy()
    if source.size:
        result[subscripts] = source.reshape(sizes)
    return result


def _slices(whole: Array, indices: Array, axes: Sequence[int]) -> Iterator[tuple[Any, Any]]:
    """For a gather or a scatter: the subscripts of each slice among all of them, and in the whole tensor."""
    expect_shape("list of indices", indices, [*indices.shape[:-1], len(axes)])
    for point in np.ndindex(indices.shape[:-1]):
        at = dict(zip(axes, in_bounds(lanes(indices[point]), [whole.shape[axis] for axis in axes]), strict=True))
        yield point, tuple(at.get(axis, slice(None)) for axis in range(whole.ndim))


def _shapes_of_slices(whole: Array, indices: Array, axes: Sequence[int]) -> tuple[list[int], list[int]]:
    """Without the indexed dimensions, and with them."""
    dropped = [size for axis, size in enumerate(whole.shape) if axis not in axes]
    kept = [1 if axis in axes else size for axis, size in enumerate(whole.shape)]
    return [*indices.shape[:-1], *dropped], [*indices.shape[:-1], *kept]


@gives_tensor(tensor.GatherOp)
def _gather(interpreter: Interpreter, op: tensor.GatherOp, source: Array, indices: Array) -> Array:
    dropped, kept = _shapes_of_slices(source, indices, op.gather_dims)
    result = zeros(op, dropped)
    for point, subscripts in _slices(source, indices, op.gather_dims):
        result[point] = source[subscripts]
    return result.reshape(kept) if _type(op).rank == len(kept) else result


@gives_tensor(tensor.ScatterOp)
def _scatter(interpreter: Interpreter, op: tensor.ScatterOp, source: Array, dest: Array, indices: Array) -> Array:
    dropped, kept = _shapes_of_slices(dest, indices, op.scatter_dims)
    expect_shape("source", source, kept if source.ndim == len(kept) else dropped)
    result, source = dest.copy(), source.reshape(dropped)
    for point, subscripts in _slices(dest, indices, op.scatter_dims):
        result[subscripts] = source[point]
    return result


@gives_tensor(tensor.CastOp)
def _cast(interpreter: Interpreter, op: Operation, source: Array) -> Array:
    return source


@gives_tensor(tensor.BitcastOp)
def _bitcast(interpreter: Interpreter, op: Operation, source: Array) -> Datum:
    return scalars.bitcast(op, source)


@gives_tensor(tensor.ReshapeOp)
def _reshape(interpreter: Interpreter, op: Operation, source: Array, shape: Array) -> Array:
    sizes = lanes(shape)
    if min(sizes, default=0) < 0 or math.prod(sizes) != source.size:
        raise Fault(f"gives the shape {sizes} to {source.size} elements")
    return source.reshape(sizes)


@gives_tensor(tensor.ExpandShapeOp)
def _expand(interpreter: Interpreter, op: tensor.ExpandShapeOp, source: Array, *dynamic_sizes: int) -> Array:
    sizes = fill_dynamic(op.static_output_shape, dynamic_sizes)
    for group, size in zip(reassociation(op), source.shape, strict=True):
        parts = [sizes[axis] for axis in group]
        if min(parts) < 0 or math.prod(parts) != size:
            raise Fault(f"splits a dimension of size {size} into {parts}")
    return source.reshape(sizes)


@gives_tensor(tensor.CollapseShapeOp)
def _collapse(interpreter: Interpreter, op: Operation, source: Array) -> Array:
    return source.reshape([math.prod(source.shape[axis] for axis in group) for group in reassociation(op)])
