"""Verifiers of the ops that slice, reshape or transpose a vector, and of `vector.type_cast`."""

from collections.abc import Sequence
from typing import cast

from ods_dialects import vector
from odsc.dialects._utils.hooks import implements
from odsc.dialects.vector.types import dimensions, vector_of, vector_type
from odsgen.ir import MemRefType, Operation, Value, VectorType, element_type_or_self
from odsgen.ir.builtin.shaped import row_major_strides


def _verify_confined(op: Operation, name: str, values: Sequence[int], least: int, ends: Sequence[int]) -> None:
    for position, (value, end) in enumerate(zip(values, ends, strict=False)):
        if not least <= value < end:
            raise op.op_error(f"expected {name} dimension {position} to be confined to [{least}, {end})")


def _verify_strides(op: vector.ExtractStridedSliceOp | vector.InsertStridedSliceOp) -> None:
    if any(stride != 1 for stride in op.strides):
        raise op.op_error("expected strides to be confined to [1, 2)")


def _verify_ends(op: Operation, name: str, offsets: Sequence[int], sizes: Sequence[int], shape: Sequence[int]) -> None:
    for position, (offset, size, limit) in enumerate(zip(offsets, sizes, shape, strict=False)):
        if offset + size > limit:
            raise op.op_error(f"expected sum(offsets, {name}) dimension {position} to be confined to [1, {limit + 1})")


def _verify_whole(op: Operation, position: int, size: int, whole: int) -> None:
    """A slice takes all of a scalable dimension."""
    if size != whole:
        raise op.op_error(
            f"expected size at idx={position} to match the corresponding base size from the input vector "
            f"({size} vs {whole})"
        )


def slice_type(source: VectorType, sizes: Sequence[int]) -> VectorType:
    return VectorType((*sizes, *source.shape[len(sizes) :]), source.element_type, source.scalable_dims)


@implements(vector.ExtractStridedSliceOp.verify)
def verify_extract_slice(op: vector.ExtractStridedSliceOp, /) -> None:
    source, offsets, sizes = vector_type(op.source), op.offsets, op.sizes
    if not len(offsets) == len(sizes) == len(op.strides):
        raise op.op_error("expected offsets, sizes and strides attributes of same size")
    if len(offsets) > source.rank:
        raise op.op_error("expected offsets attribute of rank no greater than vector rank")
    _verify_confined(op, "offsets", offsets, 0, source.shape)
    _verify_confined(op, "sizes", sizes, 1, [size + 1 for size in source.shape])
    _verify_strides(op)
    _verify_ends(op, "sizes", offsets, sizes, source.shape)
    if op.result.type is not (expected := slice_type(source, sizes)):
        raise op.op_error(f"expected result type to be '{expected}'")
    for position, (size, whole) in enumerate(zip(sizes, dimensions(source), strict=False)):
        if whole.is_scalable:
            _verify_whole(op, position, size, whole.size)


@implements(vector.InsertStridedSliceOp.verify)
def verify_insert_slice(op: vector.InsertStridedSliceOp, /) -> None:
    source, dest = vector_type(op.value_to_store), vector_type(op.dest)
    if len(op.offsets) != dest.rank:
        raise op.op_error("expected offsets of same size as destination vector rank")
    if len(op.strides) != source.rank:
        raise op.op_error("expected strides of same size as source vector rank")
    if (leading := dest.rank - source.rank) < 0:
        raise op.op_error("expected source rank to be no greater than destination rank")
    _verify_confined(op, "offsets", op.offsets, 0, dest.shape)
    _verify_strides(op)
    _verify_ends(op, "source vector shape", op.offsets, (0,) * leading + source.shape, dest.shape)
    for position, (part, whole) in enumerate(zip(dimensions(source), dimensions(dest)[leading:], strict=True)):
        if part.is_scalable != whole.is_scalable:
            raise op.op_error(f"mismatching scalable flags (at source vector idx={position})")
        if whole.is_scalable:
            _verify_whole(op, position, part.size, whole.size)


@implements(vector.ShapeCastOp.verify)
def verify_shape_cast(op: vector.ShapeCastOp, /) -> None:
    source, result = vector_type(op.source), vector_type(op.result)
    if source.element_type is not result.element_type:
        raise op.op_error("has different source and result element types")
    for what, before, after in (
        ("elements", source.num_elements, result.num_elements),
        ("scalable dims", source.scalable_dims.count(True), result.scalable_dims.count(True)),
    ):
        if before != after:
            raise op.op_error(f"has different number of {what} at source ({before}) and result ({after})")


def transposed_type(source: VectorType, permutation: Sequence[int]) -> VectorType:
    shape = dimensions(source)
    return vector_of([shape[position] for position in permutation], source.element_type)


@implements(vector.TransposeOp.verify)
def verify_transpose(op: vector.TransposeOp, /) -> None:
    source, result, permutation = vector_type(op.vector), vector_type(op.result), op.permutation
    if source.rank != result.rank:
        raise op.op_error(f"vector result rank mismatch: {result.rank}")
    if len(permutation) != result.rank:
        raise op.op_error(f"transposition length mismatch: {len(permutation)}")
    for position, origin in enumerate(permutation):
        if not 0 <= origin < source.rank:
            raise op.op_error(f"transposition index out of range: {origin}")
        if origin in permutation[:position]:
            raise op.op_error(f"duplicate position index: {origin}")
        if result.shape[position] != source.shape[origin]:
            raise op.op_error(f"dimension size mismatch at: {origin}")


def _is_row_major(type: MemRefType) -> bool:
    return type.has_identity_layout or type.strides_and_offset() == (row_major_strides(type.shape), 0)


def _whole_shape(type: MemRefType) -> tuple[int, ...]:
    return (*type.shape, *(each.size for each in dimensions(type.element_type)))


@implements(vector.TypeCastOp.verify)
def verify_type_cast(op: vector.TypeCastOp, /) -> None:
    source, result = cast(MemRefType, op.memref.type), cast(MemRefType, op.result.type)
    if not _is_row_major(source):
        raise op.op_error("expects operand to be a memref with identity layout")
    if not result.has_identity_layout:
        raise op.op_error("expects result to be a memref with identity layout")
    if source.memory_space is not result.memory_space:
        raise op.op_error("expects result in same memory space")
    if element_type_or_self(source.element_type) is not element_type_or_self(result.element_type):
        raise op.op_error(f"expects result and operand with same underlying scalar type: '{result}'")
    if _whole_shape(source) != _whole_shape(result):
        raise op.op_error(f"expects concatenated result and operand shapes to be equal: '{result}'")


@implements(vector.TypeCastOp.get_view_source)
def viewed_buffer(op: vector.TypeCastOp, /) -> Value:
    return op.memref
