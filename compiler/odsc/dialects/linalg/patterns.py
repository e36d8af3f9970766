"""linalg's canonicalization patterns."""

from ods_dialects import linalg, tensor
from odsc.dialects._utils.canonicalization import Patterns
from odsc.dialects._utils.tensors import others
from odsc.dialects.linalg import builders
from odsc.dialects.linalg.bodies import element_type
from odsc.dialects.linalg.interfaces import has_buffers
from odsc.dialects.linalg.static_sizes import STRUCTURED_OPS, absorb_cast_of_result, use_static_sizes
from odsc.dialects.linalg.structured import shape_of, structured
from odsc.dialects.tensor.shapes import cast_to
from odsgen.ir import InsertionPoint, MemRefType, Operation, RankedTensorType, Type, Value
from odsgen.ir.rewrite import Rewriter, constant_value
from odsgen.ir.shapes import could_be_equal

PATTERNS = Patterns()


@PATTERNS.on(*STRUCTURED_OPS)
def erase_without_iterations(op: Operation, rewriter: Rewriter) -> bool:
    if not any(isinstance(operand.type, MemRefType) and 0 in operand.type.shape for operand in op.operands):
        return False
    rewriter.erase(op)
    return True


@PATTERNS.on(linalg.GenericOp, linalg.BroadcastOp)
def erase_identity(op: Operation, rewriter: Rewriter) -> bool:
    view = structured(op)
    yielded = view.body.terminator.operands
    if len(set(view.indexing_maps)) != 1 or not view.indexing_maps[0].is_permutation:
        return False
    if view.body.first_op is not view.body.terminator or any(value.owner is not view.body for value in yielded):
        return False
    sources = [op.operands[value.index] for value in yielded]
    if has_buffers(op):
        if tuple(sources) != view.inits:
            return False
        rewriter.erase(op)
        return True
    pairs = list(zip(sources, op.results, strict=True))
    if not all(_can_cast(source.type, result.type) for source, result in pairs):
        return False
    rewriter.replace(op, [cast_to(source, result.type) for source, result in pairs])
    return True


def _can_cast(source: Type, target: Type) -> bool:
    if not (isinstance(source, RankedTensorType) and isinstance(target, RankedTensorType)):
        return False
    return source.encoding is target.encoding and could_be_equal(source.shape, target.shape)


@PATTERNS.on(linalg.CopyOp)
def erase_self_copy(op: linalg.CopyOp, rewriter: Rewriter) -> bool:
    if op.inputs != op.outputs:
        return False
    rewriter.replace(op, op.inputs[: len(op.results)])
    return True


@PATTERNS.on(linalg.TransposeOp)
def merge_transposes(op: linalg.TransposeOp, rewriter: Rewriter) -> bool:
    if not isinstance(inner := op.input.owner, linalg.TransposeOp):
        return False
    rewriter.replace(op, builders.transpose(inner.input, op.init, [inner.permutation[at] for at in op.permutation]))
    return True


@PATTERNS.on(linalg.BroadcastOp)
def merge_broadcasts(op: linalg.BroadcastOp, rewriter: Rewriter) -> bool:
    if not isinstance(inner := op.input.owner, linalg.BroadcastOp):
        return False
    kept = others(len(shape_of(op.init)), op.dimensions)
    added = sorted([*op.dimensions, *(kept[dimension] for dimension in inner.dimensions)])
    rewriter.replace(op, builders.broadcast(inner.input, op.init, added))
    return True


def _filling(value: Value) -> Value | None:
    """The scalar that a linalg.fill put in each element."""
    return value.owner.inputs[0] if isinstance(value.owner, linalg.FillOp) else None


@PATTERNS.on(tensor.ExtractOp)
def extract_filling(op: tensor.ExtractOp, rewriter: Rewriter) -> bool:
    if (scalar := _filling(op.tensor)) is None:
        return False
    rewriter.replace(op, scalar)
    return True


@PATTERNS.on(tensor.CollapseShapeOp, tensor.ExpandShapeOp)
def fill_after_reshape(op: Operation, rewriter: Rewriter) -> bool:
    if not isinstance(fill := op.operands[0].owner, linalg.FillOp):
        return False
    reshaped = InsertionPoint.current().insert(op.clone({op.operands[0]: fill.outputs[0]}))
    rewriter.replace(op, builders.named(linalg.FillOp, fill.inputs, reshaped.results))
    return True


@PATTERNS.on(linalg.CopyOp, linalg.TransposeOp, linalg.PackOp)
def fill_destination(op: Operation, rewriter: Rewriter) -> bool:
    """Moving equal elements about is filling."""
    scalar, padding = _filling(op.operands[0]), getattr(op, "padding_value", None)
    if scalar is None or scalar.type is not element_type(op.operands[1].type):
        return False
    if padding is not None and (constant_value(padding) or padding) is not (constant_value(scalar) or scalar):
        return False
    rewriter.replace(op, builders.named(linalg.FillOp, [scalar], [op.operands[1]]))
    return True


@PATTERNS.on(linalg.CopyOp)
def skip_overwritten_fill(op: linalg.CopyOp, rewriter: Rewriter) -> bool:
    if not isinstance(fill := op.operands[-1].owner, linalg.FillOp):
        return False
    op.set_operand(len(op.operands) - 1, fill.outputs[0])
    return True


PATTERNS += [use_static_sizes, absorb_cast_of_result]
