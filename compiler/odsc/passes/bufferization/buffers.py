"""Builds memrefs: new ones, copies, and views whose types follow from their source."""

from __future__ import annotations

from collections.abc import Sequence

from ods_dialects import memref
from odsc.dialects._utils.slices import Window
from odsc.dialects._utils.static_values import Mixed, split
from odsc.dialects._utils.tensors import pick
from odsc.dialects.memref.layouts import memref_type, refines, strided, strides_and_offset, subview_type
from odsc.dialects.memref.views import can_cast
from odsc.passes.linalg.sizes import sizes_of
from odsgen.ir import (
    DYNAMIC,
    Attribute,
    BaseMemRefType,
    MemRefType,
    RankedTensorType,
    TensorType,
    Type,
    UnrankedMemRefType,
    Value,
)

_ALIGNMENT = 64


def buffer_type(type: Type, *, any_layout: bool = False) -> Type:
    """The memref that stands for a tensor. Any other type stays."""
    if not isinstance(type, RankedTensorType):
        return UnrankedMemRefType(type.element_type) if isinstance(type, TensorType) else type
    plain = MemRefType(type.shape, type.element_type)
    return strided(plain, type.shape, [DYNAMIC] * type.rank, DYNAMIC) if any_layout else plain


def allocate(sizes: Sequence[Mixed], element_type: Type, memory_space: Attribute | None = None) -> Value:
    shape, dynamic = split(sizes)
    type = MemRefType(shape, element_type, None, memory_space)
    return memref.AllocOp(type, dynamic, [], alignment=_ALIGNMENT).memref


def copy_of(buffer: Value, memory_space: Attribute | None = None) -> Value:
    copy = allocate(sizes_of(buffer), memref_type(buffer).element_type, memory_space)
    memref.CopyOp(buffer, copy)
    return copy


def contiguous(buffer: Value) -> Value:
    is_plain = not isinstance(buffer.type, MemRefType) or buffer.type.has_identity_layout
    return buffer if is_plain else copy_of(buffer)


def conformed(buffer: Value, type: Type) -> Value:
    """The same elements with this type: a cast where the layout is sure to fit, or else a copy."""
    assert isinstance(type, BaseMemRefType)
    if isinstance(have := buffer.type, MemRefType):
        want = (
            type.with_shape(have.shape)
            if isinstance(type, MemRefType)
            else buffer_type(RankedTensorType(have.shape, have.element_type))
        )
        assert isinstance(want, MemRefType)
        fits = have.has_identity_layout if want.has_identity_layout else refines(have, want)
        if not (fits and can_cast(have, type)):
            buffer = copy_of(buffer, type.memory_space)
    return buffer if buffer.type is type else memref.CastOp(type, buffer).dest


def subview(buffer: Value, window: Window, kept_dims: Sequence[int]) -> Value:
    static, dynamic = window.split()
    whole = subview_type(memref_type(buffer), *static)
    strides, offset = strides_and_offset(whole)
    type = strided(whole, pick(whole.shape, kept_dims), pick(strides, kept_dims), offset)
    return memref.SubViewOp(type, buffer, *dynamic, *static).result
