"""Folding of linalg's ops."""

from ods_dialects import linalg
from odsc.dialects._utils.hooks import implements
from odsc.dialects.linalg.structured import is_structured, structured
from odsgen.ir import (
    DenseElementsAttr,
    Diagnostic,
    IntegerAttr,
    MemRefType,
    Operation,
    RankedTensorType,
    hooks_of,
    index,
)
from odsgen.ir.rewrite.folding import Constants, Folded
from odsgen.ir.verification.verifier import Verifier


def is_valid(op: Operation) -> bool:
    """Sizes that a cast hid may contradict each other, on a path that never runs."""
    try:
        Verifier().operation(op)
    except Diagnostic:
        return False
    return True


@implements(hooks_of("linalg.*").fold)
def fold_casts_of_buffers(op: Operation, constants: Constants, /) -> Folded:
    folded = None
    for position, operand in enumerate(op.operands):
        cast = operand.defining_op
        if cast and cast.OPERATION_NAME == "memref.cast" and isinstance(cast.operands[0].type, MemRefType):
            op.set_operand(position, cast.operands[0])
            if is_valid(op):
                folded = op.results
            else:
                op.set_operand(position, operand)
    return folded


@implements(linalg.IndexOp.fold)
def fold_index_of_one_iteration(op: linalg.IndexOp, constants: Constants, /) -> Folded:
    if op.parent is None or not is_structured(op.parent):
        return None
    return IntegerAttr(index, 0) if structured(op.parent).static_loop_ranges()[op.dim] == 1 else None


@implements(linalg.TransposeOp.fold)
def fold_identity_transpose(op: linalg.TransposeOp, constants: Constants, /) -> Folded:
    is_identity = list(op.permutation) == sorted(op.permutation)
    return op.input if is_identity and op.results and op.input.type is op.init.type else None


@implements(hooks_of("linalg.pack", "linalg.unpack").fold)
def fold_relayout_of_splat(op: Operation, constants: Constants, /) -> Folded:
    source, type = constants[0], op.results[0].type
    if not (isinstance(source, DenseElementsAttr) and source.is_splat and isinstance(type, RankedTensorType)):
        return None
    if getattr(op, "padding_value", None) is not None and constants[2] is not source.splat_value:
        return None
    return source.resized(type) if type.has_static_shape and type.element_type is source.element_type else None
