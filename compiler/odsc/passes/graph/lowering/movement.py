"""Lowers the ops that copy elements into a buffer of their own."""

from __future__ import annotations

from collections.abc import Sequence

from ods_dialects import stablehlo
from odsc.dialects.stablehlo.tensors import Padding, others, paddings_of, pick, shape_of
from odsc.passes.graph.lowering.emitter import Emitter, buffer_for, lowers
from odsc.passes.graph.lowering.nests import ZERO, Buffer, Index, Nest, new_nest
from odsc.passes.graph.numbers import Integer
from odsgen.ir import AffineConstant, DenseElementsAttr, Value


@lowers(stablehlo.ConstantOp)
def lower_constant(emitter: Emitter, op: stablehlo.ConstantOp) -> None:
    elements = op.attributes["value"]
    assert isinstance(elements, DenseElementsAttr)
    emitter.buffers[op.output] = buffer_for(op.output, emitter.global_for(elements))


@lowers(stablehlo.ReshapeOp)
def lower_reshape(emitter: Emitter, op: stablehlo.ReshapeOp) -> None:
    emitter.buffers[op.result] = buffer_for(op.result, emitter.stored(op.operand).memref)


@lowers(stablehlo.OptimizationBarrierOp)
def lower_barrier(emitter: Emitter, op: stablehlo.OptimizationBarrierOp) -> None:
    emitter.buffers.update(zip(op.outputs, map(emitter.stored, op.inputs), strict=True))


def _insert(emitter: Emitter, tensor: Value, buffer: Buffer, paddings: Sequence[Padding]) -> None:
    """Writes `tensor` to where it would be with this padding around it."""
    kept = list(map(Padding.kept, paddings, shape_of(tensor)))
    with new_nest() as nest:
        at = [counter + indices.start for counter, indices in zip(nest.counters(map(len, kept)), kept, strict=True)]
        target = [
            position * (padding.interior + 1) + padding.low for position, padding in zip(at, paddings, strict=True)
        ]
        nest.store(emitter.read(nest, tensor, at), buffer, target)


@lowers(stablehlo.PadOp)
def lower_pad(emitter: Emitter, op: stablehlo.PadOp) -> None:
    buffer, paddings = emitter.define(op.result), paddings_of(op)
    if any(amount > 0 for padding in paddings for amount in padding):
        emitter.write(op.padding_value, buffer)
    _insert(emitter, op.operand, buffer, paddings)


@lowers(stablehlo.ConcatenateOp)
def lower_concatenate(emitter: Emitter, op: stablehlo.ConcatenateOp) -> None:
    buffer, start = emitter.define(op.result), 0
    for input in op.inputs:
        _insert(emitter, input, buffer, [Padding(start * (axis == op.dimension)) for axis in range(len(buffer.shape))])
        start += shape_of(input)[op.dimension]


def _box(emitter: Emitter, buffer: Buffer, starts: Sequence[Value], sizes: tuple[int, ...]) -> Buffer:
    if 0 in sizes or sizes == buffer.shape:
        return buffer
    return buffer.from_offset(buffer.offset(map(emitter.scalar, starts), sizes), sizes)


@lowers(stablehlo.DynamicSliceOp)
def lower_dynamic_slice(emitter: Emitter, op: stablehlo.DynamicSliceOp) -> None:
    box = _box(emitter, emitter.stored(op.operand), op.start_indices, shape_of(op.result))
    buffer = emitter.define(op.result)
    with new_nest() as nest:
        at = nest.counters(buffer.shape)
        nest.store(nest.load(box, at), buffer, at)


@lowers(stablehlo.DynamicUpdateSliceOp)
def lower_dynamic_update_slice(emitter: Emitter, op: stablehlo.DynamicUpdateSliceOp) -> None:
    if _may_overwrite(op):
        emitter.buffers[op.result] = emitter.buffers[op.operand]
    else:
        emitter.write(op.operand, emitter.define(op.result))
    sizes = shape_of(op.update)
    box = _box(emitter, emitter.buffers[op.result], op.start_indices, sizes)
    _insert(emitter, op.update, box, [Padding()] * len(sizes))


def _may_overwrite(op: stablehlo.DynamicUpdateSliceOp) -> bool:
    """Whether the operand's buffer is its own, and nothing reads it later. A scan then takes linear time."""
    operand, block = op.operand, op.parent_block
    is_carried = isinstance(op.parent, stablehlo.WhileOp) and operand.owner is block is op.parent.body.entry
    is_update = isinstance(operand.owner, stablehlo.DynamicUpdateSliceOp) and operand.parent_block is block
    if not is_carried and not is_update:
        return False
    readers, earlier = list(operand.users), op.prev_op
    readers.remove(op)
    while readers and earlier is not None:
        if isinstance(earlier, stablehlo.DynamicSliceOp) and earlier.operand is operand:
            readers.remove(earlier)
        earlier = earlier.prev_op
    return not readers


@lowers(stablehlo.GatherOp)
def lower_gather(emitter: Emitter, op: stablehlo.GatherOp) -> None:
    """An outer nest finds each slice, and an inner one copies it."""
    source, buffer, numbers = emitter.stored(op.operand), emitter.define(op.result), op.dimension_numbers
    batch_axes, rank = others(len(buffer.shape), numbers.offset_dims), len(source.shape)
    sliced = others(rank, numbers.collapsed_slice_dims, numbers.operand_batching_dims)
    with new_nest() as outer:
        batch = outer.counters(pick(buffer.shape, batch_axes))
        starts = _slice_starts(emitter, outer, op, batch)
        box = source.from_offset(source.offset(map(starts.get, range(rank)), op.slice_sizes), op.slice_sizes)
        corner = buffer.address(_spread(batch, batch_axes, len(buffer.shape)))
        sizes = tuple(1 if axis in batch_axes else size for axis, size in enumerate(buffer.shape))
        target = buffer.from_offset(outer.index_value(corner), sizes)
        with new_nest() as inner:
            at = inner.counters(sizes)
            inner.store(inner.load(box, _spread(pick(at, numbers.offset_dims), sliced, rank)), target, at)


def _spread(positions: Index, axes: Sequence[int], rank: int) -> Index:
    """An index that is zero along the other dimensions."""
    return [positions[axes.index(axis)] if axis in axes else ZERO for axis in range(rank)]


def _slice_starts(emitter: Emitter, nest: Nest, op: stablehlo.GatherOp, batch: Index) -> dict[int, Integer]:
    numbers, shape = op.dimension_numbers, shape_of(op.start_indices)
    vector, starts = numbers.index_vector_dim, {}
    for component, axis in enumerate(numbers.start_index_map):
        at = [*batch[:vector], AffineConstant(component), *batch[vector:]]
        starts[axis] = emitter.read(nest, op.start_indices, at[: len(shape)])
    for axis, paired in zip(numbers.operand_batching_dims, numbers.start_indices_batching_dims, strict=True):
        starts[axis] = nest.number(batch[paired - (paired > vector)], shape[paired])
    return starts
