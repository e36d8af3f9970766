"""memref's canonicalization patterns. Most move what is constant from operands into types."""

from ods_dialects import memref
from odsc.dialects._utils.builders import index_constant
from odsc.dialects._utils.canonicalization import Patterns
from odsc.dialects._utils.region_rewrites import replace_with_block
from odsc.dialects._utils.reshapes import collapsed_shape, merge_with_producer, reassociation
from odsc.dialects._utils.sizes import with_constant_sizes
from odsc.dialects._utils.slices import out_of_bounds, window
from odsc.dialects.memref.folds import more_static
from odsc.dialects.memref.layouts import (
    collapsed_type,
    kept_dims,
    memref_type,
    strided,
    strided_metadata,
    strides_and_offset,
    subview_type,
)
from odsc.dialects.memref.views import can_cast
from odsgen.ir import DYNAMIC, MemRefType, Operation, traits
from odsgen.ir.effects import own_effects
from odsgen.ir.rewrite import Rewriter

PATTERNS = Patterns()


def _replace_through_cast(op: Operation, new: Operation, rewriter: Rewriter) -> bool:
    """Users keep the type that they had. If the new one contradicts it, `new` is taken back."""
    if not can_cast(new.result.type, op.result.type):
        rewriter.erase(new)
        return False
    new.attributes = op.attributes | new.attributes
    rewriter.replace(op, new if new.result.type is op.result.type else memref.CastOp(op.result.type, new))
    return True


@PATTERNS.on(memref.AllocOp, memref.AllocaOp)
def allocate_static_shape(op: memref.AllocOp | memref.AllocaOp, rewriter: Rewriter) -> bool:
    type, sizes = with_constant_sizes(memref_type(op.memref), op.dynamic_sizes)
    if len(sizes) == len(op.dynamic_sizes):
        return False
    return _replace_through_cast(op, op.__class__(type, sizes, op.symbol_operands), rewriter)


@PATTERNS.on(memref.AllocOp, memref.AllocaOp, memref.ReallocOp)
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


@PATTERNS.on(memref.AllocaScopeOp)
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


@PATTERNS.on(memref.CopyOp)
def erase_idle_copy(op: memref.CopyOp, rewriter: Rewriter) -> bool:
    is_empty = any(isinstance(buffer.type, MemRefType) and 0 in buffer.type.shape for buffer in op.operands)
    if is_idle := is_empty or op.source is op.target:
        rewriter.erase(op)
    return is_idle


@PATTERNS.on(memref.SubViewOp)
def view_static_window(op: memref.SubViewOp, rewriter: Rewriter) -> bool:
    source, lists = more_static(op.source), window(op).with_constants()
    if source is op.source and lists == window(op):
        return False
    static, dynamic = lists.split()
    if out_of_bounds(memref_type(source).shape, *static):
        return False
    full, kept = subview_type(memref_type(source), *static), kept_dims(op)
    strides, offset = strides_and_offset(full)
    type = strided(full, [full.shape[axis] for axis in kept], [strides[axis] for axis in kept], offset)
    return _replace_through_cast(op, memref.SubViewOp(type, source, *dynamic, *static), rewriter)


@PATTERNS.on(memref.SubViewOp)
def cast_whole_subview(op: memref.SubViewOp, rewriter: Rewriter) -> bool:
    is_whole = window(op).with_constants().covers(memref_type(op.source).shape)
    if not is_whole or not can_cast(op.source.type, op.result.type):
        return False
    rewriter.replace(op, memref.CastOp(op.result.type, op.source))
    return True


@PATTERNS.on(memref.ReinterpretCastOp)
def reinterpret_as_static(op: memref.ReinterpretCastOp, rewriter: Rewriter) -> bool:
    if (lists := window(op).with_constants()) == window(op):
        return False
    static, dynamic = lists.split()
    (offset,), sizes, strides = static
    type = strided(memref_type(op.result), sizes, strides, offset)
    return _replace_through_cast(op, memref.ReinterpretCastOp(type, op.source, *dynamic, *static), rewriter)


@PATTERNS.on(memref.ViewOp)
def view_static_shape(op: memref.ViewOp, rewriter: Rewriter) -> bool:
    type, sizes = with_constant_sizes(memref_type(op.result), op.sizes)
    source = more_static(op.source)
    if not memref_type(source).has_identity_layout:
        source = op.source
    if source is op.source and len(sizes) == len(op.sizes):
        return False
    return _replace_through_cast(op, memref.ViewOp(type, source, op.byte_shift, sizes), rewriter)


@PATTERNS.on(memref.CollapseShapeOp)
def collapse_before_cast(op: memref.CollapseShapeOp, rewriter: Rewriter) -> bool:
    if (source := more_static(op.src)) is op.src:
        return False
    groups = reassociation(op)
    type = collapsed_type(memref_type(source), collapsed_shape(memref_type(source).shape, groups), groups)
    if type is None:
        return False
    return _replace_through_cast(op, memref.CollapseShapeOp(type, source, groups), rewriter)


@PATTERNS.on(memref.CollapseShapeOp, memref.ExpandShapeOp)
def merge_reshapes(op: memref.CollapseShapeOp | memref.ExpandShapeOp, rewriter: Rewriter) -> bool:
    inner = op.src.owner
    if not isinstance(inner, type(op)) or not memref_type(inner.src).has_identity_layout:
        return False
    merge_with_producer(op, inner, collapses=isinstance(op, memref.CollapseShapeOp))
    return True


@PATTERNS.on(memref.ExtractStridedMetadataOp)
def use_static_metadata(op: memref.ExtractStridedMetadataOp, rewriter: Rewriter) -> bool:
    numbers = zip(op.results[1:], strided_metadata(memref_type(op.source)), strict=True)
    known = [(result, number) for result, number in numbers if result.use_count and number != DYNAMIC]
    for result, number in known:
        rewriter.replace_uses(result, index_constant(number))
    return bool(known)
