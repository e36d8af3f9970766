"""Builds tensor's ops from lists that mix numbers and values, and works out their result types."""

from collections.abc import Sequence

from ods_dialects import arith, tensor
from odsc.dialects._utils.reshapes import Groups, collapsed_shape
from odsc.dialects._utils.slices import Window
from odsc.dialects._utils.static_values import Mixed, split
from odsc.dialects.tensor.shapes import concatenated_type, gathered_type, padded_shape, tensor_type
from odsgen.ir import DYNAMIC, Block, InsertionPoint, IntegerAttr, RankedTensorType, Type, Value, index

__all__ = [
    "collapse_shape",
    "concat",
    "empty",
    "expand_shape",
    "extract_slice",
    "gather",
    "insert_slice",
    "pad",
    "sizes_of",
    "splat",
]


def sizes_of(source: Value) -> list[Mixed]:
    """The static sizes of a ranked tensor, and a tensor.dim for each of the others."""
    return [
        tensor.DimOp(source, arith.ConstantOp(IntegerAttr(index, axis))).result if size == DYNAMIC else size
        for axis, size in enumerate(tensor_type(source).shape)
    ]


def empty(sizes: Sequence[Mixed], element_type: Type) -> Value:
    shape, dynamic = split(sizes)
    return tensor.EmptyOp(RankedTensorType(shape, element_type), dynamic).result


def splat(element: Value, sizes: Sequence[Mixed]) -> Value:
    shape, dynamic = split(sizes)
    return tensor.SplatOp(RankedTensorType(shape, element.type), element, dynamic).aggregate


def _window(offsets: Sequence[Mixed], sizes: Sequence[Mixed], strides: Sequence[Mixed] | None) -> Window:
    return Window(list(offsets), list(sizes), [1] * len(sizes) if strides is None else list(strides))


def extract_slice(
    source: Value,
    offsets: Sequence[Mixed],
    sizes: Sequence[Mixed],
    strides: Sequence[Mixed] | None = None,
    *,
    dropped_dims: Sequence[int] = (),
) -> Value:
    """The result lacks `dropped_dims`, each of which must have the size 1."""
    static, dynamic = _window(offsets, sizes, strides).split()
    type = tensor_type(source).with_shape(size for axis, size in enumerate(static[1]) if axis not in dropped_dims)
    return tensor.ExtractSliceOp(type, source, *dynamic, *static).result


def insert_slice(
    source: Value, dest: Value, offsets: Sequence[Mixed], sizes: Sequence[Mixed], strides: Sequence[Mixed] | None = None
) -> Value:
    static, dynamic = _window(offsets, sizes, strides).split()
    return tensor.InsertSliceOp(source, dest, *dynamic, *static).result


def collapse_shape(source: Value, groups: Groups) -> Value:
    type = tensor_type(source)
    return tensor.CollapseShapeOp(type.with_shape(collapsed_shape(type.shape, groups)), source, groups).result


def expand_shape(source: Value, groups: Groups, sizes: Sequence[Mixed]) -> Value:
    shape, dynamic = split(sizes)
    return tensor.ExpandShapeOp(tensor_type(source).with_shape(shape), source, groups, dynamic, shape).result


def concat(dim: int, inputs: Sequence[Value]) -> Value:
    return tensor.ConcatOp(concatenated_type(dim, list(map(tensor_type, inputs))), dim, inputs).result


def gather(source: Value, indices: Value, dims: Sequence[int]) -> Value:
    """The result keeps `dims`, with the size 1."""
    type = gathered_type(tensor_type(source), tensor_type(indices), dims, keeps_unit_dims=True)
    return tensor.GatherOp(type, source, indices, dims).result


def pad(source: Value, low: Sequence[Mixed], high: Sequence[Mixed], element: Value) -> Value:
    type, (static_low, dynamic_low), (static_high, dynamic_high) = tensor_type(source), split(low), split(high)
    padded = type.with_shape(padded_shape(type.shape, static_low, static_high))
    op = tensor.PadOp(padded, source, dynamic_low, dynamic_high, static_low, static_high)
    tensor.YieldOp(element, ip=InsertionPoint(op.region.append(Block([index] * type.rank))))
    return op.result
