"""Folding of bufferization's ops, where one undoes another."""

from ods_dialects import bufferization
from odsc.dialects._utils.hooks import implements
from odsc.dialects.memref.folds import skip_casts
from odsgen.ir.rewrite.folding import Constants, Folded


@implements(bufferization.ToTensorOp.fold)
def fold_to_same_tensor(op: bufferization.ToTensorOp, constants: Constants, /) -> Folded:
    """Only straight after the `to_buffer`, since any op between the two might write the buffer."""
    inner = op.buffer.owner
    if isinstance(inner, bufferization.ToBufferOp) and inner.next_op is op and inner.tensor.type is op.result.type:
        return inner.tensor
    return None


@implements(bufferization.ToBufferOp.fold)
def fold_to_same_buffer(op: bufferization.ToBufferOp, constants: Constants, /) -> Folded:
    inner = op.tensor.owner
    return inner.buffer if isinstance(inner, bufferization.ToTensorOp) and inner.buffer.type is op.buffer.type else None


@implements(bufferization.CloneOp.fold)
def fold_cast_of_input(op: bufferization.CloneOp, constants: Constants, /) -> Folded:
    return skip_casts(op)
