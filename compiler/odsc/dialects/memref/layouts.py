"""The types of views: how each op moves a buffer's sizes, strides and offset."""

from collections.abc import Iterable, Sequence
from typing import cast

from ods_dialects import memref
from odsc.dialects._utils.reshapes import Groups
from odsc.dialects._utils.sizes import may_equal, product, total
from odsc.dialects._utils.slices import match_dims, window
from odsc.dialects._utils.static_values import Mixed, mixed
from odsgen.ir import DYNAMIC, MemRefType, StridedLayoutAttr, Type, Value


def memref_type(value: Value) -> MemRefType:
    """The type of a value that its op's constraints say is a ranked memref."""
    return cast(MemRefType, value.type)


def strides_and_offset(type: MemRefType) -> tuple[tuple[int, ...], int]:
    """For a type that is known to be strided."""
    layout = type.strides_and_offset()
    assert layout is not None
    return layout


def strided_metadata(type: MemRefType) -> tuple[int, ...]:
    """The offset, the sizes and the strides, or nothing if the type is not strided."""
    layout = type.strides_and_offset()
    return () if layout is None else (layout[1], *type.shape, *layout[0])


def refines(precise: Type, vague: Type) -> bool:
    """Whether two ranked memref types differ at most in numbers that only `precise` knows."""
    if not (isinstance(precise, MemRefType) and isinstance(vague, MemRefType)):
        return False
    if precise.memory_space is not vague.memory_space:
        return False
    before, after = strided_metadata(precise), strided_metadata(vague)
    return len(before) == len(after) > 0 and all(new in (old, DYNAMIC) for old, new in zip(before, after, strict=True))


def strided(like: MemRefType, shape: Iterable[int], strides: Iterable[int], offset: int) -> MemRefType:
    return MemRefType(shape, like.element_type, StridedLayoutAttr(offset, strides), like.memory_space)


def subview_type(
    source: MemRefType, offsets: Sequence[int], sizes: Sequence[int], strides: Sequence[int]
) -> MemRefType:
    """The type of a subview that drops no dimension, from its static lists."""
    source_strides, source_offset = strides_and_offset(source)
    offset = total(source_offset, *map(product, offsets, source_strides))
    return strided(source, sizes, map(product, strides, source_strides), offset)


def sizes_with_strides(type: MemRefType) -> list[tuple[int, ...]]:
    return list(zip(type.shape, strides_and_offset(type)[0], strict=True))


def kept_dims(op: memref.SubViewOp) -> list[int]:
    """The dimension of the source behind each dimension of the result."""
    full = subview_type(memref_type(op.source), op.static_offsets, op.static_sizes, op.static_strides)
    kept = match_dims(sizes_with_strides(full), sizes_with_strides(memref_type(op.result)))
    assert kept is not None
    return kept


def transposed_type(source: MemRefType, order: Sequence[int]) -> MemRefType:
    strides, offset = strides_and_offset(source)
    return strided(source, [source.shape[axis] for axis in order], [strides[axis] for axis in order], offset)


def expanded_type(source: MemRefType, shape: Sequence[int], groups: Groups) -> MemRefType:
    if source.has_identity_layout:
        return MemRefType(shape, source.element_type, None, source.memory_space)
    source_strides, offset = strides_and_offset(source)
    strides = [
        product(stride, *(shape[inner] for inner in group if inner > axis))
        for group, stride in zip(groups, source_strides, strict=True)
        for axis in group
    ]
    return strided(source, shape, strides or [1] * len(shape), offset)


def collapsed_type(source: MemRefType, shape: Sequence[int], groups: Groups) -> MemRefType | None:
    """None if the elements of some group are known not to be evenly spaced."""
    if source.has_identity_layout:
        return MemRefType(shape, source.element_type, None, source.memory_space)
    dimensions = sizes_with_strides(source)
    strides = [_collapsed_stride([dimensions[axis] for axis in group]) for group in groups]
    if None in strides:
        return None
    return strided(source, shape, cast(list[int], strides), strides_and_offset(source)[1])


def _collapsed_stride(group: list[tuple[int, ...]]) -> int | None:
    while len(group) > 1 and group[-1][0] == 1:
        group.pop()
    size, stride = group.pop()
    if group and size == DYNAMIC:
        return DYNAMIC  # the size may turn out to be 1, and then its stride means nothing
    span = product(stride, size)
    for outer_size, outer_stride in reversed(group):
        if outer_size != 1 and not may_equal(span, outer_stride):
            return None
        span = product(span, outer_size)
    return stride


def known_sizes(buffer: Value) -> list[Mixed] | None:
    """The size of each dimension, where the op that made `buffer` was given them."""
    op = buffer.owner
    while isinstance(op, memref.CastOp):
        op = op.source.owner
    match op:
        case memref.AllocOp() | memref.AllocaOp():
            return mixed(memref_type(op.memref).shape, op.dynamic_sizes)
        case memref.ViewOp():
            return mixed(memref_type(op.result).shape, op.sizes)
        case memref.SubViewOp():
            sizes = window(op).sizes
            return [sizes[axis] for axis in kept_dims(op)]
    return None
