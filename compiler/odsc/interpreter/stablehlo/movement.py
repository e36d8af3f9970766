"""StableHLO's ops that make or move elements."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ods_dialects import stablehlo
from odsc.dialects._utils.stablehlo_geometry import Padding, paddings_of
from odsc.dialects._utils.tensors import others, pick, shape_of
from odsc.interpreter.data import Array
from odsc.interpreter.machine import Interpreter, Results, results_of
from odsc.interpreter.stablehlo.elementwise import dtype_for
from odsc.interpreter.stablehlo.support import interprets


def broadcast(x: Array, dimensions: Sequence[int], shape: Sequence[int]) -> Array:
    ordered = x.transpose(np.argsort(dimensions).tolist())
    return np.broadcast_to(np.expand_dims(ordered, others(len(shape), dimensions)), shape)


def iota(dimension: int, shape: Sequence[int]) -> Array:
    return broadcast(np.arange(shape[dimension]), [dimension], shape)


def pad(x: Array, value: Array | int, paddings: Sequence[Padding]) -> Array:
    result = np.full([max(each.padded(size), 0) for each, size in zip(paddings, x.shape, strict=True)], value, x.dtype)
    kept = list(map(Padding.kept, paddings, x.shape))
    positions = [list(map(padding.position, indices)) for padding, indices in zip(paddings, kept, strict=True)]
    result[np.ix_(*positions)] = x[np.ix_(*kept)]
    return result


def _box(starts: Sequence[Array], sizes: Sequence[int], shape: Sequence[int]) -> tuple[slice, ...]:
    lows = [min(max(int(start), 0), limit - size) for start, size, limit in zip(starts, sizes, shape, strict=True)]
    return tuple(slice(low, low + size) for low, size in zip(lows, sizes, strict=True))


# The dynamic forms of these three have a static result, so the operand that gives its shape is not needed.


@interprets(stablehlo.IotaOp, stablehlo.DynamicIotaOp)
def _iota(interpreter: Interpreter, op: stablehlo.IotaOp, *_: Array) -> Array:
    return iota(op.iota_dimension, shape_of(op.result)).astype(dtype_for(op.result))


@interprets(stablehlo.BroadcastInDimOp, stablehlo.DynamicBroadcastInDimOp)
def _broadcast(interpreter: Interpreter, op: stablehlo.BroadcastInDimOp, x: Array, *_: Array) -> Array:
    return broadcast(x, op.broadcast_dimensions, shape_of(op.result))


@interprets(stablehlo.ReshapeOp, stablehlo.DynamicReshapeOp)
def _reshape(interpreter: Interpreter, op: stablehlo.ReshapeOp, x: Array, *_: Array) -> Array:
    return x.reshape(shape_of(op.result))


@interprets(stablehlo.TransposeOp)
def _transpose(interpreter: Interpreter, op: stablehlo.TransposeOp, x: Array) -> Array:
    return x.transpose(op.permutation)


@interprets(stablehlo.ReverseOp)
def _reverse(interpreter: Interpreter, op: stablehlo.ReverseOp, x: Array) -> Array:
    return np.asarray(np.flip(x, op.dimensions))


@interprets(stablehlo.SliceOp)
def _slice(interpreter: Interpreter, op: stablehlo.SliceOp, x: Array) -> Array:
    return np.asarray(x[tuple(map(slice, op.start_indices, op.limit_indices, op.strides))])


@interprets(stablehlo.DynamicSliceOp)
def _dynamic_slice(interpreter: Interpreter, op: stablehlo.DynamicSliceOp, x: Array, *starts: Array) -> Array:
    return np.asarray(x[_box(starts, op.slice_sizes, x.shape)])


@interprets(stablehlo.DynamicUpdateSliceOp)
def _update(
    interpreter: Interpreter, op: stablehlo.DynamicUpdateSliceOp, x: Array, update: Array, *starts: Array
) -> Array:
    result = x.copy()
    result[_box(starts, update.shape, x.shape)] = update
    return result


@interprets(stablehlo.ConcatenateOp)
def _concatenate(interpreter: Interpreter, op: stablehlo.ConcatenateOp, *inputs: Array) -> Array:
    return np.concatenate(inputs, op.dimension)


@interprets(stablehlo.PadOp)
def _pad(interpreter: Interpreter, op: stablehlo.PadOp, x: Array, value: Array) -> Array:
    return pad(x, value, paddings_of(op))


@interprets(stablehlo.GatherOp)
def _gather(interpreter: Interpreter, op: stablehlo.GatherOp, x: Array, indices: Array) -> Array:
    numbers, shape = op.dimension_numbers, shape_of(op.result)
    vector, batch = numbers.index_vector_dim, others(len(shape), numbers.offset_dims)
    starts = np.moveaxis(indices if vector < indices.ndim else indices[..., None], vector, 0)
    where = [np.zeros(shape, int) for _ in x.shape]
    for axis, start in zip(numbers.start_index_map, starts, strict=True):
        inside = np.clip(np.asarray(start, float), 0, x.shape[axis] - op.slice_sizes[axis])
        where[axis] += broadcast(np.asarray(inside, int), batch, shape)
    paired = pick(batch, (axis - 1 if axis > vector else axis for axis in numbers.start_indices_batching_dims))
    sliced = others(x.ndim, numbers.collapsed_slice_dims, numbers.operand_batching_dims)
    for axis, dimension in zip(numbers.operand_batching_dims + sliced, paired + numbers.offset_dims, strict=True):
        where[axis] += iota(dimension, shape)
    return np.broadcast_to(x[tuple(where)], shape)


@interprets(stablehlo.OptimizationBarrierOp)
def _barrier(interpreter: Interpreter, op: stablehlo.OptimizationBarrierOp, *inputs: Array) -> Results:
    return results_of(op, inputs)
