"""The shapes of the tensors that ops give: in their types, and among their operands."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from ods_dialects import tensor
from odsc.dialects._utils.sizes import common_shape, total
from odsc.dialects._utils.slices import match_sizes, window
from odsc.dialects._utils.static_values import Mixed, mixed
from odsc.dialects._utils.tensors import refines
from odsgen.ir import RankedTensorType, Type, Value

if TYPE_CHECKING:
    from odsc.dialects._utils.slices import TensorSliceOp


def tensor_type(value: Value) -> RankedTensorType:
    """The type of a value that its op's constraints say is a ranked tensor."""
    return cast(RankedTensorType, value.type)


def cast_to(value: Value, type: Type) -> Value:
    return value if value.type is type else tensor.CastOp(type, value).dest


def more_static(value: Value) -> Value:
    """What `value` was cast from, if that type says all that the cast's does."""
    inner = value.owner
    return inner.source if isinstance(inner, tensor.CastOp) and refines(inner.source.type, value.type) else value


def concatenated_type(dim: int, types: Sequence[RankedTensorType]) -> RankedTensorType:
    shape = common_shape(*(type.shape for type in types))
    shape[dim] = total(*(type.shape[dim] for type in types))
    return RankedTensorType(shape, types[0].element_type)


def padded_shape(shape: Sequence[int], low: Sequence[int], high: Sequence[int]) -> list[int]:
    return [total(*terms) for terms in zip(shape, low, high, strict=True)]


def gathered_type(
    source: RankedTensorType, indices: RankedTensorType, dims: Sequence[int], *, keeps_unit_dims: bool
) -> RankedTensorType:
    sizes = [
        1 if axis in dims else size for axis, size in enumerate(source.shape) if keeps_unit_dims or axis not in dims
    ]
    return source.with_shape([*indices.shape[:-1], *sizes])


def whole_and_part(op: TensorSliceOp) -> tuple[Value, Value]:
    """The tensor that is sliced, and the slice."""
    return (op.source, op.result) if isinstance(op, tensor.ExtractSliceOp) else (op.dest, op.source)


def kept_dims(op: TensorSliceOp) -> list[int]:
    """The dimension of the whole tensor behind each dimension of the slice."""
    kept = match_sizes(op.static_sizes, tensor_type(whole_and_part(op)[1]).shape)
    assert kept is not None
    return kept


def known_sizes(value: Value) -> list[Mixed] | None:
    """The size of each dimension, where the op that made `value` was given them."""
    match op := value.owner:
        case tensor.EmptyOp() | tensor.SplatOp():
            return mixed(tensor_type(value).shape, op.dynamic_sizes)
        case tensor.GenerateOp():
            return mixed(tensor_type(value).shape, op.dynamic_extents)
        case tensor.ExpandShapeOp():
            return mixed(op.static_output_shape, op.output_shape)
        case tensor.ExtractSliceOp():
            sizes = window(op).sizes
            return [sizes[axis] for axis in kept_dims(op)]
    return None
