"""The rules for ops that copy slices of tensors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ods_dialects import stablehlo
from odsc.dialects._utils.stablehlo_geometry import Padding, paddings_of
from odsc.dialects._utils.static_values import Mixed
from odsc.dialects._utils.tensors import Shape, others, pick, shape_of
from odsc.passes.linalg.sizes import add
from odsc.passes.stablehlo.to_linalg.generic import Generic, Subscripts, generate, view
from odsc.passes.stablehlo.to_linalg.legalizer import RULES, Legalizer
from odsc.passes.stablehlo.to_linalg.reordering import put_back
from odsc.passes.stablehlo.to_linalg.tensors import Tensor, clamped
from odsgen.ir import AffineConstant, Operation


@RULES(stablehlo.OptimizationBarrierOp)
def _barrier(_: Legalizer, op: stablehlo.OptimizationBarrierOp, *operands: Tensor) -> Sequence[Tensor]:
    return operands


@RULES(stablehlo.PadOp)
def _pad(_: Legalizer, op: stablehlo.PadOp, operand: Tensor, value: Tensor) -> Tensor:
    whole, paddings = Tensor.splat(shape_of(op.result), value.number), paddings_of(op)
    kept = list(map(Padding.kept, paddings, operand.shape))
    if not all(kept):
        return whole
    inner = view(operand, tuple(map(len, kept)), lambda at: map(lambda i, indices: i + indices.start, at, kept))
    offsets = [padding.position(indices.start) for padding, indices in zip(paddings, kept, strict=True)]
    is_plain = inner.shape == operand.shape and not any(padding.interior for padding in paddings)
    if is_plain and all(map(_is_grouped_convolution, op.result.users)):
        return put_back(operand, whole, offsets)  # the loop passes read through such a copy
    return whole.insert_slice(inner, offsets, [padding.interior + 1 for padding in paddings])


def _is_grouped_convolution(op: Operation) -> bool:
    """Beside the arithmetic of any other, a padded copy costs nothing, and it compiles faster."""
    return isinstance(op, stablehlo.ConvolutionOp) and op.feature_group_count > 1


@RULES(stablehlo.ConcatenateOp)
def _concatenate(_: Legalizer, op: stablehlo.ConcatenateOp, *inputs: Tensor) -> Tensor:
    whole = Tensor.empty(shape_of(op.result), inputs[0].element)
    offsets = [0] * len(whole.shape)
    for input in inputs:
        whole = whole.insert_slice(input, offsets)
        offsets[op.dimension] += input.shape[op.dimension]
    return whole


def _offsets(operand: Tensor, starts: Sequence[Tensor], sizes: Shape) -> list[Mixed]:
    """Where a slice begins, once it is moved to lie inside the operand."""
    return [clamped(start.number, end - size) for start, end, size in zip(starts, operand.shape, sizes, strict=True)]


@RULES(stablehlo.DynamicSliceOp)
def _dynamic_slice(_: Legalizer, op: stablehlo.DynamicSliceOp, operand: Tensor, *starts: Tensor) -> Tensor:
    sizes = shape_of(op.result)
    # Fusion keeps the copy only if the operand is updated. The update can then be in place.
    return operand.extract_slice(_offsets(operand, starts, sizes), sizes).copy()


@RULES(stablehlo.DynamicUpdateSliceOp)
def _dynamic_update_slice(
    _: Legalizer, op: stablehlo.DynamicUpdateSliceOp, operand: Tensor, update: Tensor, *starts: Tensor
) -> Tensor:
    return operand.insert_slice(update, _offsets(operand, starts, update.shape))


@RULES(stablehlo.GatherOp)
def _gather(_: Legalizer, op: stablehlo.GatherOp, operand: Tensor, starts: Tensor) -> Tensor:
    numbers, shape, rank = op.dimension_numbers, shape_of(op.result), len(operand.shape)
    vector = numbers.index_vector_dim
    sliced = others(rank, numbers.collapsed_slice_dims, numbers.operand_batching_dims)

    def number_at(generic: Generic, at: Subscripts) -> Any:
        batch, indices = pick(at, others(len(shape), numbers.offset_dims)), list[Mixed]([0] * rank)
        for axis, position in zip(sliced, pick(at, numbers.offset_dims), strict=True):
            indices[axis] = generic.index(position)
        for axis, paired in zip(numbers.operand_batching_dims, numbers.start_indices_batching_dims, strict=True):
            indices[axis] = generic.index(batch[paired - 1 if paired > vector else paired])
        for component, axis in enumerate(numbers.start_index_map):
            start = generic.read(
                starts, [*batch[:vector], AffineConstant(component), *batch[vector:]][: len(starts.shape)]
            )
            indices[axis] = add(clamped(start, operand.shape[axis] - op.slice_sizes[axis]), indices[axis])
        return operand.extract(indices)

    return generate(shape, operand.element, number_at)
