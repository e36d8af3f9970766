"""Folding of tensor's ops: on constants, from types, and where one op undoes another."""

from collections.abc import Sequence
from typing import cast

from ods_dialects import tensor
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.reshapes import unchanged_value
from odsc.dialects._utils.sizes import constant_axis, fold_rank
from odsc.dialects._utils.slices import window
from odsc.dialects._utils.static_values import Mixed, constant_int, with_constants
from odsc.dialects.tensor.shapes import known_sizes, tensor_type
from odsgen.ir import (
    DYNAMIC,
    ArrayAttr,
    Attribute,
    ComplexType,
    DenseElementsAttr,
    FloatAttr,
    IntegerAttr,
    Operation,
    RankedTensorType,
    TensorType,
    Type,
    Value,
    index,
)
from odsgen.ir.builtin.elements import Scalar, pack_words, scalar_type, storage_size
from odsgen.ir.rewrite.folding import Constants, Folded


def _dense(type: Type, elements: Constants) -> Folded:
    """A constant tensor of these elements, or of one for all. A complex number is an array of its parts."""
    type = cast(TensorType, type)
    parts = [part for each in elements for part in (each if isinstance(each, ArrayAttr) else [each])]
    numbers = [part for part in parts if isinstance(part, IntegerAttr | FloatAttr)]
    if not type.has_static_shape or not isinstance(type.element_type, Scalar | ComplexType):
        return None
    if not numbers or len(numbers) != len(parts):
        return None
    words = [number.bits if isinstance(number, FloatAttr) else number.unsigned_value for number in numbers]
    return DenseElementsAttr.from_bytes(type, pack_words(scalar_type(type.element_type), words))


def _resized(constant: Attribute | None, type: Type) -> Folded:
    type = cast(TensorType, type)
    if not isinstance(constant, DenseElementsAttr) or not type.has_static_shape:
        return None
    return constant.resized(type) if constant.is_splat or constant.num_elements == type.num_elements else None


def _resized_splat(constant: Attribute | None, type: Type) -> Folded:
    return _resized(constant, type) if isinstance(constant, DenseElementsAttr) and constant.is_splat else None


def _element(constant: DenseElementsAttr, position: int) -> Attribute:
    """As the dialect that materializes it wants it: a complex number is an array of its parts."""
    scalar, size = scalar_type(constant.element_type), storage_size(constant.element_type)
    data, step = constant.data[position * size : (position + 1) * size], storage_size(scalar)
    part_type = RankedTensorType((), scalar)
    parts = [
        cast(Attribute, DenseElementsAttr.from_bytes(part_type, data[start : start + step]).splat_value)
        for start in range(0, size, step)
    ]
    return ArrayAttr(parts) if isinstance(constant.element_type, ComplexType) else parts[0]


def _flat_position(shape: Sequence[int], indices: Sequence[Value]) -> int | None:
    """None unless the indices are constants within the shape."""
    position = 0
    for size, subscript in zip(shape, map(constant_int, indices), strict=True):
        if subscript is None or not 0 <= subscript < size:
            return None
        position = position * size + subscript
    return position


@implements(tensor.SplatOp.fold)
def fold_splat(op: tensor.SplatOp, constants: Constants, /) -> Folded:
    return _dense(op.aggregate.type, constants[:1])


@implements(tensor.FromElementsOp.fold)
def fold_from_elements(op: tensor.FromElementsOp, constants: Constants, /) -> Folded:
    return _dense(op.result.type, constants)


@implements(tensor.ConcatOp.fold)
def fold_single_input(op: tensor.ConcatOp, constants: Constants, /) -> Folded:
    return op.inputs[0] if len(op.inputs) == 1 and op.inputs[0].type is op.result.type else None


@implements(tensor.PadOp.fold)
def fold_no_padding(op: tensor.PadOp, constants: Constants, /) -> Folded:
    adds_nothing = not any((*op.static_low, *op.static_high))
    return op.source if adds_nothing and not op.nofold and op.source.type is op.result.type else None


implements(tensor.RankOp.fold)(fold_rank)


@implements(tensor.DimOp.fold)
def fold_dim(op: tensor.DimOp, constants: Constants, /) -> Folded:
    if (axis := constant_axis(op)) is None:
        return None
    size: Mixed = tensor_type(op.source).shape[axis]
    if size == DYNAMIC:
        if (sizes := known_sizes(op.source)) is None:
            return None
        size = sizes[axis]
    return IntegerAttr(index, size) if isinstance(size, int) else size


@implements(tensor.ExtractOp.fold)
def fold_extract(op: tensor.ExtractOp, constants: Constants, /) -> Folded:
    source, inner = constants[0], op.tensor.owner
    if isinstance(source, DenseElementsAttr) and source.is_splat:
        return _element(source, 0)
    if isinstance(inner, tensor.SplatOp):
        return inner.input
    if isinstance(inner, tensor.InsertOp) and with_constants(inner.indices) == with_constants(op.indices):
        return inner.scalar
    if (position := _flat_position(tensor_type(op.tensor).shape, op.indices)) is None:
        return None
    if isinstance(inner, tensor.FromElementsOp):
        return inner.elements[position]
    return _element(source, position) if isinstance(source, DenseElementsAttr) else None


@implements(tensor.InsertOp.fold)
def fold_insert_into_splat(op: tensor.InsertOp, constants: Constants, /) -> Folded:
    scalar, dest = constants[:2]
    is_there = isinstance(dest, DenseElementsAttr) and dest.is_splat and _element(dest, 0) is scalar
    return op.dest if is_there else None


@implements(tensor.GatherOp.fold)
def fold_gather(op: tensor.GatherOp, constants: Constants, /) -> Folded:
    return _resized_splat(constants[0], op.result.type)


def _have_one_window(
    first: tensor.ExtractSliceOp | tensor.InsertSliceOp, second: tensor.ExtractSliceOp | tensor.InsertSliceOp
) -> bool:
    return window(first).with_constants() == window(second).with_constants()


@implements(tensor.ExtractSliceOp.fold)
def fold_extract_slice(op: tensor.ExtractSliceOp, constants: Constants, /) -> Folded:
    inner, type = op.source.owner, tensor_type(op.result)
    if op.source.type is type and window(op).covers(known_sizes(op.source) or type.shape):
        return op.source
    if isinstance(inner, tensor.InsertSliceOp) and inner.source.type is type and _have_one_window(inner, op):
        return inner.source
    return _resized_splat(constants[0], type)


@implements(tensor.InsertSliceOp.fold)
def fold_insert_slice(op: tensor.InsertSliceOp, constants: Constants, /) -> Folded:
    earlier, extraction, type = op.dest.owner, op.source.owner, tensor_type(op.dest)
    if op.source.type is type and window(op).covers(known_sizes(op.dest) or type.shape):
        return op.source
    if isinstance(earlier, tensor.InsertSliceOp) and _have_one_window(earlier, op):
        op.set_operand(1, earlier.dest)
        return op.result
    if (
        isinstance(extraction, tensor.ExtractSliceOp)
        and extraction.source is op.dest
        and _have_one_window(extraction, op)
    ):
        return op.dest
    return op.dest if 0 in with_constants(window(op).sizes) else None


@implements(tensor.ExpandShapeOp.fold, tensor.CollapseShapeOp.fold)
def fold_reassociation(op: Operation, constants: Constants, /) -> Folded:
    return unchanged_value(op, tensor.ExpandShapeOp, tensor.CollapseShapeOp) or _resized(constants[0], op.result.type)


def _is_size_of(size: Value, source: Value, axis: int) -> bool:
    if isinstance(question := size.owner, tensor.DimOp):
        return question.source is source and constant_int(question.index) == axis
    return constant_int(size) == tensor_type(source).shape[axis]


@implements(tensor.ReshapeOp.fold)
def fold_reshape(op: tensor.ReshapeOp, constants: Constants, /) -> Folded:
    if (constant := _resized(constants[0], op.result.type)) is not None:
        return constant
    if isinstance(inner := op.source.owner, tensor.ReshapeOp):
        before, after = cast(TensorType, inner.source.type), cast(TensorType, op.result.type)
        if not (before.has_static_shape and after.has_static_shape) or before.num_elements == after.num_elements:
            op.set_operand(0, inner.source)
            return op.result
    type, sizes = op.source.type, op.shape.owner
    if type is not op.result.type or not isinstance(type, RankedTensorType):
        return None
    if type.rank <= 1 or type.has_static_shape:
        return op.source
    is_own_shape = isinstance(sizes, tensor.FromElementsOp) and all(
        _is_size_of(size, op.source, axis) for axis, size in enumerate(sizes.elements)
    )
    return op.source if is_own_shape else None
