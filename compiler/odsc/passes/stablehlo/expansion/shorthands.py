"""Ops that are another way to write one or two of the usual ones."""

from __future__ import annotations

from typing import Any

from ods_dialects import chlo, stablehlo
from odsc.dialects._utils.tensors import element_of, others, shape_of
from odsc.dialects.stablehlo.shorthands import BROADCASTING, einsum_labels, placed_dimensions, selected_axes
from odsc.passes.stablehlo.expansion.arrays import Array, expands
from odsgen.ir import DenseElementsAttr, InsertionPoint, Operation, i32


@expands(*BROADCASTING)
def _broadcasting(op: Operation, *operands: Array) -> Array:
    shape = shape_of(op.result)
    operands = tuple(each.broadcast(shape, placed_dimensions(op, each.rank)) for each in operands)
    if isinstance(op, chlo.BroadcastCompareOp):
        kind = None if op.compare_type is None else op.compare_type.name
        return operands[0].compare(op.comparison_direction.name, operands[1], kind)
    plain = BROADCASTING[op.OPERATION_NAME].create([each.value for each in operands], [op.result.type])
    return Array(InsertionPoint.current().insert(plain).result)


@expands(chlo.ConstantOp)
def _constant(op: chlo.ConstantOp) -> Array:
    return Array(stablehlo.ConstantOp(op.value).result)


@expands(chlo.ConstantLikeOp)
def _constant_like(op: chlo.ConstantLikeOp, x: Array) -> Array:
    number: Any = op.value
    return Array(stablehlo.ConstantOp(DenseElementsAttr(op.result.type, number.value)).result)


@expands(stablehlo.BroadcastOp)
def _broadcast(op: stablehlo.BroadcastOp, x: Array) -> Array:
    return x.broadcast(shape_of(op.result))


@expands(stablehlo.GetDimensionSizeOp)
def _dimension_size(op: stablehlo.GetDimensionSizeOp, x: Array) -> Array:
    return Array.constant(x.shape[op.dimension], i32)


# The operand that holds the shape can only repeat a result's static type.


@expands(stablehlo.DynamicIotaOp)
def _dynamic_iota(op: stablehlo.DynamicIotaOp, shape: Array) -> Array:
    return Array(stablehlo.IotaOp(op.result.type, op.iota_dimension).result)


@expands(stablehlo.DynamicReshapeOp)
def _dynamic_reshape(op: stablehlo.DynamicReshapeOp, x: Array, shape: Array) -> Array:
    return x.reshape(*shape_of(op.result))


@expands(stablehlo.DynamicBroadcastInDimOp)
def _dynamic_broadcast(op: stablehlo.DynamicBroadcastInDimOp, x: Array, shape: Array) -> Array:
    return x.broadcast(shape_of(op.result), op.broadcast_dimensions)


@expands(stablehlo.TorchIndexSelectOp)
def _index_select(op: stablehlo.TorchIndexSelectOp, x: Array, index: Array) -> Array:
    axis, batches = selected_axes(op)
    batch, picked = tuple(range(batches)), range(axis, axis + index.rank - batches)
    offsets = others(len(shape_of(op.result)), batch, picked)
    numbers = stablehlo.GatherDimensionNumbersAttr(offsets, (axis,), batch, batch, (axis,), index.rank)
    sizes = [min(size, 1) if each in (axis, *batch) else size for each, size in enumerate(x.shape)]
    return Array(stablehlo.GatherOp(op.result.type, x.value, index.value, numbers, sizes).result)


@expands(stablehlo.DotOp)
def _dot(op: stablehlo.DotOp, lhs: Array, rhs: Array) -> Array:
    return lhs.dot(rhs, ([lhs.rank - 1], [0]), element=element_of(op.result))


def _summed_down_to(x: Array, labels: str, kept: str) -> tuple[Array, str]:
    dropped = [axis for axis, label in enumerate(labels) if label not in kept]
    return x.sum(dropped), "".join(label for label in labels if label in kept)


@expands(stablehlo.UnaryEinsumOp)
def _unary_einsum(op: stablehlo.UnaryEinsumOp, x: Array) -> Array:
    labels, wanted = einsum_labels(op)
    x, labels = _summed_down_to(x.to(element_of(op.result)), labels, wanted)
    return x.transpose(*map(labels.index, wanted))


@expands(stablehlo.EinsumOp)
def _einsum(op: stablehlo.EinsumOp, lhs: Array, rhs: Array) -> Array:
    left, right, wanted = einsum_labels(op)
    element = element_of(op.result)
    lhs, left = _summed_down_to(lhs.to(element), left, right + wanted)
    rhs, right = _summed_down_to(rhs.to(element), right, left + wanted)

    def axes(labels: list[str]) -> tuple[list[int], list[int]]:
        return list(map(left.index, labels)), list(map(right.index, labels))

    shared = [label for label in left if label in right]
    batch, summed = [each for each in shared if each in wanted], [each for each in shared if each not in wanted]
    order = batch + [label for label in left + right if label not in shared]
    return lhs.dot(rhs, axes(summed), axes(batch)).transpose(*map(order.index, wanted))
