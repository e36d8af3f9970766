"""memref's canonicalization patterns. Most move what is constant from operands into types."""

import math

from ods_dialects import memref
from odsc.dialects.builders import index_constant
from odsc.dialects.memref.layouts import (
    Window,
    collapsed_type,
    kept_dims,
    memref_type,
    reassociation,
    strided,
    strides_and_offset,
    subview_type,
    window,
)
from odsc.dialects.memref.views import can_cast, out_of_bounds
from odsc.dialects.mixed import mixed, split, with_constants
from odsc.dialects.surgery import replace_with_block
from odsgen.ir import DYNAMIC, ArrayAttr, IntegerAttr, MemRefType, Operation, Value, i64, traits
from odsgen.ir.effects import own_effects
from odsgen.ir.rewrite import Rewriter, pattern


def _replace_through_cast(op: Operation, new: Operation, rewriter: Rewriter) -> bool:
    """Users keep the type that they had. If the new one contradicts it, `new` is taken back."""
    if not can_cast(new.result.type, op.result.type):
        rewriter.erase(new)
        return False
    new.attributes = op.attributes | new.attributes
    rewriter.replace(op, new if new.result.type is op.result.type else memref.CastOp(op.result.type, new))
    return True


def _more_static(value: Value) -> Value:
    """What `value` was cast from, if that type says all that the cast's does."""
    cast = value.owner
    if not isinstance(cast, memref.CastOp) or not isinstance(cast.source.type, MemRefType):
        return value
    before, after = _description(cast.source.type), _description(memref_type(value))
    loses_nothing = before and after and all(new in (old, DYNAMIC) for old, new in zip(before, after, strict=True))
    return cast.source if loses_nothing else value


def _description(type: MemRefType) -> tuple[int, ...]:
    layout = type.strides_and_offset()
    return () if layout is None else (layout[1], *type.shape, *layout[0])


@pattern(memref.AllocOp, memref.AllocaOp)
def allocate_static_shape(op: memref.AllocOp | memref.AllocaOp, rewriter: Rewriter) -> bool:
    type = memref_type(op.memref)
    shape, sizes = split(with_constants(mixed(type.shape, op.dynamic_sizes), minimum=0))
    if len(sizes) == len(op.dynamic_sizes):
        return False
    return _replace_through_cast(op, op.__class__(type.with_shape(shape), sizes, op.symbol_operands), rewriter)


@pattern(memref.AllocOp, memref.AllocaOp, memref.ReallocOp)
def erase_unread_buffer(op: Operation, rewriter: Rewriter) -> bool:
    buffer = op.result
    users = dict.fromkeys(buffer.users)
    stores = (user for user in users if not isinstance(user, memref.DeallocOp))
    if not all(isinstance(user, memref.StoreOp) and user.value is not buffer for user in stores):
        return False
    if isinstance(op, memref.ReallocOp):
        memref.DeallocOp(op.source)
    for each in (*users, op):
        rewriter.erase(each)
    return True


@pattern(memref.AllocaScopeOp)
def inline_needless_scope(op: memref.AllocaScopeOp, rewriter: Rewriter) -> bool:
    """It is needless if it allocates nothing, or ends where the scope around it does."""
    parent, following = op.parent, op.next_op
    ends_with_parent = (
        parent is not None
        and parent.has_trait(traits.AutomaticAllocationScope)
        and following is not None
        and following.has_trait(traits.ReturnLike)
    )
    is_needless = ends_with_parent or not any(map(_may_grow_the_stack, op.walk()))
    return is_needless and replace_with_block(op, op.body_region.entry, rewriter)


def _may_grow_the_stack(op: Operation) -> bool:
    effects = own_effects(op)
    return not isinstance(op, memref.AllocOp) and (effects is None or any(kind == "allocate" for kind, _ in effects))


@pattern(memref.CopyOp)
def erase_idle_copy(op: memref.CopyOp, rewriter: Rewriter) -> bool:
    is_empty = any(isinstance(buffer.type, MemRefType) and 0 in buffer.type.shape for buffer in op.operands)
    if is_idle := is_empty or op.source is op.target:
        rewriter.erase(op)
    return is_idle


def _constant_window(op: memref.SubViewOp | memref.ReinterpretCastOp) -> Window:
    offsets, sizes, strides = window(op)
    return Window(with_constants(offsets, minimum=0), with_constants(sizes, minimum=0), with_constants(strides))


@pattern(memref.SubViewOp)
def view_static_window(op: memref.SubViewOp, rewriter: Rewriter) -> bool:
    source, lists = _more_static(op.source), _constant_window(op)
    if source is op.source and lists == window(op):
        return False
    static, dynamic = zip(*map(split, lists), strict=True)
    if out_of_bounds(memref_type(source).shape, *static):
        return False
    full, kept = subview_type(memref_type(source), *static), kept_dims(op)
    strides, offset = strides_and_offset(full)
    type = strided(full, [full.shape[axis] for axis in kept], [strides[axis] for axis in kept], offset)
    return _replace_through_cast(op, memref.SubViewOp(type, source, *dynamic, *static), rewriter)


@pattern(memref.SubViewOp)
def cast_whole_subview(op: memref.SubViewOp, rewriter: Rewriter) -> bool:
    shape = memref_type(op.source).shape
    whole = Window([0] * len(shape), list(shape), [1] * len(shape))
    if _constant_window(op) != whole or not can_cast(op.source.type, op.result.type):
        return False
    rewriter.replace(op, memref.CastOp(op.result.type, op.source))
    return True


@pattern(memref.ReinterpretCastOp)
def reinterpret_as_static(op: memref.ReinterpretCastOp, rewriter: Rewriter) -> bool:
    if (lists := _constant_window(op)) == window(op):
        return False
    static, dynamic = zip(*map(split, lists), strict=True)
    type = strided(memref_type(op.result), static[1], static[2], static[0][0])
    return _replace_through_cast(op, memref.ReinterpretCastOp(type, op.source, *dynamic, *static), rewriter)


@pattern(memref.ViewOp)
def view_static_shape(op: memref.ViewOp, rewriter: Rewriter) -> bool:
    type, source = memref_type(op.result), _more_static(op.source)
    shape, sizes = split(with_constants(mixed(type.shape, op.sizes), minimum=0))
    if not memref_type(source).has_identity_layout:
        source = op.source
    if source is op.source and len(sizes) == len(op.sizes):
        return False
    return _replace_through_cast(op, memref.ViewOp(type.with_shape(shape), source, op.byte_shift, sizes), rewriter)


@pattern(memref.CollapseShapeOp)
def collapse_before_cast(op: memref.CollapseShapeOp, rewriter: Rewriter) -> bool:
    if (source := _more_static(op.src)) is op.src:
        return False
    groups, sizes = reassociation(op), memref_type(source).shape
    parts = ([sizes[axis] for axis in group] for group in groups)
    type = collapsed_type(memref_type(source), [DYNAMIC if DYNAMIC in it else math.prod(it) for it in parts], groups)
    if type is None:
        return False
    return _replace_through_cast(op, memref.CollapseShapeOp(type, source, groups), rewriter)


@pattern(memref.CollapseShapeOp, memref.ExpandShapeOp)
def merge_reshapes(op: memref.CollapseShapeOp | memref.ExpandShapeOp, rewriter: Rewriter) -> bool:
    inner = op.src.owner
    if not isinstance(inner, type(op)) or not memref_type(inner.src).has_identity_layout:
        return False
    coarse, fine = map(reassociation, (op, inner) if isinstance(op, memref.CollapseShapeOp) else (inner, op))
    groups = ([axis for position in group for axis in fine[position]] for group in coarse)
    op.attributes["reassociation"] = ArrayAttr(ArrayAttr(IntegerAttr(i64, axis) for axis in group) for group in groups)
    op.set_operand(0, inner.src)
    return True


@pattern(memref.ExtractStridedMetadataOp)
def use_static_metadata(op: memref.ExtractStridedMetadataOp, rewriter: Rewriter) -> bool:
    source = _more_static(op.source)
    numbers = zip(op.results[1:], _description(memref_type(source)), strict=True)
    known = [(result, number) for result, number in numbers if result.use_count and number != DYNAMIC]
    for result, number in known:
        rewriter.replace_uses(result, index_constant(number))
    changed = bool(known) or source is not op.source
    op.set_operand(0, source)
    return changed


PATTERNS = [
    allocate_static_shape,
    erase_unread_buffer,
    inline_needless_scope,
    erase_idle_copy,
    view_static_window,
    cast_whole_subview,
    reinterpret_as_static,
    view_static_shape,
    collapse_before_cast,
    merge_reshapes,
    use_static_metadata,
]
