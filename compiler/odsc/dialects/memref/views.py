"""Checks of the ops that view a buffer as another type, or ask about its layout."""

from collections.abc import Mapping, Sequence
from typing import cast

from ods_dialects import memref
from odsc.dialects._utils.access_syntax import parse_memref_type
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.sizes import dim_speculatability, may_equal, verify_dynamic_sizes
from odsc.dialects._utils.slices import match_dims, match_sizes, out_of_bounds
from odsc.dialects._utils.syntax import write
from odsc.dialects.memref.layouts import (
    memref_type,
    sizes_with_strides,
    strided,
    strides_and_offset,
    subview_type,
    transposed_type,
)
from odsgen.ir import (
    DYNAMIC,
    AffineDim,
    AffineMap,
    AffineMapAttr,
    Attribute,
    BaseMemRefType,
    MemRefType,
    Parser,
    Printer,
    Region,
    Type,
    Value,
    hooks_of,
    index,
    support,
)
from odsgen.ir.builtin.shaped import row_major_strides
from odsgen.ir.shapes import could_be_equal


def can_cast(source: Type, target: Type) -> bool:
    """Whether one buffer could have both types."""
    if not (isinstance(source, BaseMemRefType) and isinstance(target, BaseMemRefType)):
        return False
    if source.element_type is not target.element_type or source.memory_space is not target.memory_space:
        return False
    if not (isinstance(source, MemRefType) and isinstance(target, MemRefType)):
        return source.has_rank or target.has_rank
    if not could_be_equal(source.shape, target.shape):
        return False
    if source.layout is target.layout:
        return True
    before, after = source.strides_and_offset(), target.strides_and_offset()
    if before is None or after is None or not may_equal(before[1], after[1]):
        return False
    dimensions = zip(source.shape, target.shape, before[0], after[0], strict=True)
    return all(1 in sizes or may_equal(lhs, rhs) for *sizes, lhs, rhs in dimensions)


@implements(memref.CastOp.are_cast_compatible)
def are_cast_compatible(inputs: Sequence[Type], outputs: Sequence[Type], /) -> bool:
    return can_cast(inputs[0], outputs[0])


@implements(memref.MemorySpaceCastOp.are_cast_compatible)
def differ_only_in_memory_space(inputs: Sequence[Type], outputs: Sequence[Type], /) -> bool:
    parts = ("element_type", "shape", "layout")
    return all(getattr(inputs[0], part, None) == getattr(outputs[0], part, None) for part in parts)


@implements(hooks_of("memref.*").get_array_attr_max_ranks)
def list_lengths(op: memref.SubViewOp | memref.ReinterpretCastOp, /) -> Sequence[int]:
    if isinstance(op, memref.SubViewOp):
        return (memref_type(op.source).rank,) * 3
    rank = memref_type(op.result).rank
    return 1, rank, rank


@implements(memref.SubViewOp.verify)
def verify_subview(op: memref.SubViewOp, /) -> None:
    source, result = memref_type(op.source), memref_type(op.result)
    if source.memory_space is not result.memory_space:
        raise op.error(
            f"different memory spaces specified for base memref type '{source}' and subview memref type '{result}'"
        )
    if source.strides_and_offset() is None:
        raise op.error(f"base type '{source}' is not strided")
    expected = subview_type(source, op.static_offsets, op.static_sizes, op.static_strides)
    if expected is not result and (problem := _subview_mismatch(expected, result)):
        raise op.error(f"{problem}, but got '{result}'")
    if problem := out_of_bounds(source.shape, op.static_offsets, op.static_sizes, op.static_strides):
        raise op.error(problem)


def _subview_mismatch(expected: MemRefType, found: MemRefType) -> str | None:
    either = f"expected result type to be '{expected}' or a rank-reduced version."
    if found.rank > expected.rank:
        return "expected result rank to be smaller or equal to the source rank"
    if match_sizes(expected.shape, found.shape) is None:
        return f"{either} (mismatch of result sizes)"
    if expected.element_type is not found.element_type:
        return f"expected result element type to be '{expected.element_type}'"
    layout = found.strides_and_offset()
    has_offset = layout is not None and layout[1] == strides_and_offset(expected)[1]
    fits = has_offset and match_dims(sizes_with_strides(expected), sizes_with_strides(found)) is not None
    return None if fits else f"{either} (mismatch of result layout)"


@implements(memref.ReinterpretCastOp.verify)
def verify_reinterpret_cast(op: memref.ReinterpretCastOp, /) -> None:
    source, result = cast(BaseMemRefType, op.source.type), memref_type(op.result)
    both = f"source type '{source}' and result memref type '{result}'"
    if source.memory_space is not result.memory_space:
        raise op.error(f"different memory spaces specified for {both}")
    if source.element_type is not result.element_type:
        raise op.error(f"different element types specified for {both}")
    strides, offset = strides_and_offset(result)
    lists = {
        "size": (op.static_sizes, result.shape),
        "offset": (op.static_offsets, [offset]),
        "stride": (op.static_strides, strides),
    }
    for name, (given, typed) in lists.items():
        for axis, (expected, found) in enumerate(zip(given, typed, strict=True)):
            if found not in (DYNAMIC, expected):
                where = "" if name == "offset" else f" in dim = {axis}"
                wanted = "dynamic" if expected == DYNAMIC else expected
                raise op.error(f"expected result type with {name} = {wanted} instead of {found}{where}")


@implements(memref.ViewOp.verify)
def verify_view(op: memref.ViewOp, /) -> None:
    source, result = memref_type(op.source), memref_type(op.result)
    for name, type in (("base", source), ("result", result)):
        if not type.has_identity_layout:
            raise op.error(f"unsupported map for {name} memref type '{type}'")
    if source.memory_space is not result.memory_space:
        raise op.error(
            f"different memory spaces specified for base memref type '{source}' and view memref type '{result}'"
        )
    verify_dynamic_sizes(op, result, len(op.sizes))


@implements(memref.TransposeOp.parse)
def parse_transpose(parser: Parser, /) -> memref.TransposeOp:
    source, permutation = parser.operand(), parser.affine_map()
    attributes = parser.attr_dict() | {"permutation": AffineMapAttr(permutation)}
    operand = parser.resolve(source, parse_memref_type(parser))
    parser.expect("to")
    return memref.TransposeOp.create([operand], [parser.type()], attributes)


@implements(memref.TransposeOp.print)
def print_transpose(op: memref.TransposeOp, printer: Printer, /) -> None:
    write(printer, " ", op.in_, f" {op.permutation}")
    printer.attr_dict(op.attributes, ("permutation",))
    write(printer, " : ", op.in_.type, " to ", op.result.type)


@implements(memref.TransposeOp.verify)
def verify_transpose(op: memref.TransposeOp, /) -> None:
    source, result = memref_type(op.in_), memref_type(op.result)
    if not op.permutation.is_permutation:
        raise op.op_error("expected a permutation map")
    if op.permutation.num_dims != source.rank:
        raise op.op_error("expected a permutation map of same rank as the input")
    expected = transposed_type(source, [cast(AffineDim, axis).position for axis in op.permutation.results])
    if expected is not strided(result, result.shape, *strides_and_offset(result)):
        canonical = _with_affine_layout(expected)
        raise op.op_error(
            f"result type '{result}' is not equivalent to the canonical transposed input type '{canonical}'"
        )


def _with_affine_layout(type: MemRefType) -> MemRefType:
    """Or with no layout, if that means the same."""
    is_contiguous = type.strides_and_offset() == (row_major_strides(type.shape), 0)
    layout = None if is_contiguous else AffineMapAttr(cast(AffineMap, type.layout_map))
    return MemRefType(type.shape, type.element_type, layout, type.memory_space)


@implements(memref.AssumeAlignmentOp.verify)
def verify_alignment(op: memref.AssumeAlignmentOp, /) -> None:
    if op.alignment.bit_count() != 1:
        raise op.op_error("alignment must be power of 2")


@implements(memref.DistinctObjectsOp.infer_return_types)
def same_as_operands(
    operands: Sequence[Value], attributes: Mapping[str, Attribute], regions: Sequence[Region], /
) -> Sequence[Type]:
    return support.types(operands)


@implements(memref.DistinctObjectsOp.verify)
def verify_distinct_objects(op: memref.DistinctObjectsOp, /) -> None:
    if support.types(op.operands) != support.types(op.results):
        raise op.op_error("operand types and result types must match")
    if not op.operands:
        raise op.op_error("expected at least one operand")


@implements(memref.ExtractStridedMetadataOp.infer_return_types)
def metadata_types(
    operands: Sequence[Value], attributes: Mapping[str, Attribute], regions: Sequence[Region], /
) -> Sequence[Type]:
    source = memref_type(operands[0])
    return [MemRefType((), source.element_type, None, source.memory_space), *[index] * (1 + 2 * source.rank)]


implements(memref.DimOp.get_speculatability)(dim_speculatability)
