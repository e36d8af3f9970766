"""Folding of memref's ops: seeing through casts, answering questions from types, and dropping idle views."""

from typing import cast

from ods_dialects import memref
from odsc.dialects._utils.folding import folders, skip_same_op, skip_to
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.reshapes import unchanged_value
from odsc.dialects._utils.sizes import constant_axis, fold_rank
from odsc.dialects._utils.slices import window
from odsc.dialects._utils.static_values import constant_int
from odsc.dialects.memref.layouts import known_sizes, memref_type, refines
from odsc.dialects.memref.views import can_cast
from odsgen.ir import DYNAMIC, AffineMapAttr, IntegerAttr, MemRefType, Operation, Value, index
from odsgen.ir.rewrite.folding import Constants, Folded
from odsgen.ir.shapes import could_be_equal

_ANY_RANKED_BUFFER_WILL_DO = (
    *(memref.LoadOp, memref.AtomicRMWOp, memref.PrefetchOp, memref.DeallocOp, memref.CopyOp),
    *(memref.DmaStartOp, memref.DmaWaitOp, memref.CastOp),
)


def skip_casts(op: Operation, start: int = 0) -> Folded:
    """Folds `op` in place, to use what its operands from `start` on were cast from."""
    folded = None
    for position, operand in enumerate(op.operands[start:], start):
        inner = operand.owner
        if isinstance(inner, memref.CastOp) and _still_valid_with(op, position, inner.source):
            op.set_operand(position, inner.source)
            folded = op.results
    return folded


def more_static(value: Value) -> Value:
    """What `value` was cast from, if that type says all that the cast's does."""
    cast = value.owner
    return cast.source if isinstance(cast, memref.CastOp) and refines(cast.source.type, value.type) else value


def _still_valid_with(op: Operation, position: int, source: Value) -> bool:
    """Two casts in a row, or a copy between casts, may join types that contradict each other."""
    if not isinstance(source.type, MemRefType):
        return False
    if isinstance(op, memref.CastOp):
        return can_cast(source.type, op.dest.type)
    other = op.operands[1 - position].type if isinstance(op, memref.CopyOp) else None
    return not isinstance(other, MemRefType) or could_be_equal(other.shape, source.type.shape)


@implements(*folders(_ANY_RANKED_BUFFER_WILL_DO))
def fold_casts_of_operands(op: Operation, constants: Constants, /) -> Folded:
    return skip_casts(op)


@implements(memref.StoreOp.fold)
def fold_cast_of_destination(op: memref.StoreOp, constants: Constants, /) -> Folded:
    return skip_casts(op, 1)


@implements(memref.ExtractStridedMetadataOp.fold)
def fold_cast_of_described(op: memref.ExtractStridedMetadataOp, constants: Constants, /) -> Folded:
    source = more_static(op.source)
    return None if source is op.source else skip_to(op, source)


implements(memref.RankOp.fold)(fold_rank)


@implements(memref.DimOp.fold)
def fold_dim(op: memref.DimOp, constants: Constants, /) -> Folded:
    if (axis := constant_axis(op)) is None:
        return None
    type = memref_type(op.source)
    if type.shape[axis] != DYNAMIC:
        return IntegerAttr(index, type.shape[axis])
    if isinstance(op.source.owner, memref.CastOp):
        return skip_casts(op)
    if (sizes := known_sizes(op.source)) is None:
        return None
    size = sizes[axis]
    return IntegerAttr(index, size) if isinstance(size, int) else size


@implements(memref.AssumeAlignmentOp.fold)
def fold_repeated_assumption(op: memref.AssumeAlignmentOp, constants: Constants, /) -> Folded:
    inner = op.memref.owner
    return op.memref if isinstance(inner, memref.AssumeAlignmentOp) and inner.alignment == op.alignment else None


@implements(memref.MemorySpaceCastOp.fold)
def fold_repeated_space_cast(op: memref.MemorySpaceCastOp, constants: Constants, /) -> Folded:
    return skip_same_op(op)


@implements(memref.SubViewOp.fold)
def fold_whole_subview(op: memref.SubViewOp, constants: Constants, /) -> Folded:
    whole = known_sizes(op.source) or memref_type(op.source).shape
    return op.source if op.source.type is op.result.type and window(op).covers(whole) else None


@implements(memref.ReinterpretCastOp.fold)
def fold_to_same_base(op: memref.ReinterpretCastOp, constants: Constants, /) -> Folded:
    inner = op.source.owner
    starts_at_zero = isinstance(inner, memref.SubViewOp) and all(constant_int(it) == 0 for it in window(inner).offsets)
    if isinstance(inner, memref.ReinterpretCastOp | memref.CastOp | memref.ExtractStridedMetadataOp) or starts_at_zero:
        return skip_to(op, cast(Operation, inner).operands[0])
    return None


@implements(memref.ViewOp.fold)
def fold_whole_view(op: memref.ViewOp, constants: Constants, /) -> Folded:
    is_whole = op.source.type is op.result.type and not op.sizes and constant_int(op.byte_shift) == 0
    return op.source if is_whole else None


@implements(memref.TransposeOp.fold)
def fold_transpose(op: memref.TransposeOp, constants: Constants, /) -> Folded:
    if op.permutation.is_identity and op.in_.type is op.result.type:
        return op.in_
    if not isinstance(inner := op.in_.owner, memref.TransposeOp):
        return None
    op.attributes["permutation"] = AffineMapAttr(op.permutation.compose(inner.permutation))
    return skip_to(op, inner.in_)


@implements(memref.ExpandShapeOp.fold, memref.CollapseShapeOp.fold)
def fold_reshape(op: Operation, constants: Constants, /) -> Folded:
    return unchanged_value(op, memref.ExpandShapeOp, memref.CollapseShapeOp)
