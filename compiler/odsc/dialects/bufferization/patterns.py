"""bufferization's canonicalization patterns."""

from ods_dialects import arith, bufferization, memref, tensor
from odsc.dialects._utils.canonicalization import Patterns
from odsc.dialects._utils.sizes import with_constant_sizes
from odsc.dialects._utils.static_values import constant_int, mixed
from odsc.dialects.memref.layouts import refines
from odsc.dialects.tensor.patterns import replace_through_cast
from odsc.dialects.tensor.shapes import tensor_type
from odsgen.ir import BoolAttr, MemRefType, RankedTensorType, Value, i1
from odsgen.ir.rewrite import Rewriter

PATTERNS = Patterns()


@PATTERNS.on(bufferization.AllocTensorOp)
def allocate_static_shape(op: bufferization.AllocTensorOp, rewriter: Rewriter) -> bool:
    if not op.dynamic_sizes:
        return False
    type, sizes = with_constant_sizes(tensor_type(op.result), op.dynamic_sizes)
    if type is op.result.type:
        return False
    return replace_through_cast(op, bufferization.AllocTensorOp(type, sizes, size_hint=op.size_hint), rewriter)


@PATTERNS.on(tensor.DimOp)
def measure_allocation(op: tensor.DimOp, rewriter: Rewriter) -> bool:
    inner, axis = op.source.owner, constant_int(op.index)
    if not isinstance(inner, bufferization.AllocTensorOp):
        return False
    if inner.copy:
        op.set_operand(0, inner.copy)
        return True
    sizes = mixed(tensor_type(op.source).shape, inner.dynamic_sizes) if inner.dynamic_sizes else []
    if axis is None or not 0 <= axis < len(sizes) or not isinstance(size := sizes[axis], Value):
        return False
    rewriter.replace(op, size)
    return True


@PATTERNS.on(tensor.DimOp)
def measure_buffer(op: tensor.DimOp, rewriter: Rewriter) -> bool:
    if not isinstance(inner := op.source.owner, bufferization.ToTensorOp):
        return False
    rewriter.replace(op, memref.DimOp(inner.buffer, op.index))
    return True


@PATTERNS.on(memref.DimOp)
def measure_tensor(op: memref.DimOp, rewriter: Rewriter) -> bool:
    if not isinstance(inner := op.source.owner, bufferization.ToBufferOp):
        return False
    rewriter.replace(op, tensor.DimOp(inner.tensor, op.index))
    return True


@PATTERNS.on(bufferization.ToBufferOp)
def cast_original_buffer(op: bufferization.ToBufferOp, rewriter: Rewriter) -> bool:
    """Only where the cast cannot fail: it forgets some of the layout, and asserts nothing."""
    inner = op.tensor.owner
    if not isinstance(inner, bufferization.ToTensorOp) or not refines(inner.buffer.type, op.buffer.type):
        return False
    rewriter.replace(op, memref.CastOp(op.buffer.type, inner.buffer))
    return True


@PATTERNS.on(bufferization.ToBufferOp)
def cast_buffer_instead(op: bufferization.ToBufferOp, rewriter: Rewriter) -> bool:
    inner, type = op.tensor.owner, op.buffer.type
    if not isinstance(inner, tensor.CastOp) or not isinstance(inner.source.type, RankedTensorType):
        return False
    if not isinstance(type, MemRefType):
        return False
    buffer = bufferization.ToBufferOp(type.with_shape(inner.source.type.shape), inner.source, read_only=op.read_only)
    rewriter.replace(op, memref.CastOp(type, buffer))
    return True


@PATTERNS.on(bufferization.DeallocOp)
def drop_buffers_never_freed(op: bufferization.DeallocOp, rewriter: Rewriter) -> bool:
    """Those whose condition is false. One that is listed twice is freed if either condition holds."""
    pairs = [pair for pair in zip(op.memrefs, op.conditions, strict=True) if constant_int(pair[1]) != 0]
    if not pairs:
        rewriter.replace(op, [arith.ConstantOp(BoolAttr(False)) for _ in op.results])
        return True
    if len(dict(pairs)) == len(op.memrefs):
        return False
    merged: dict[Value, Value] = {}
    for buffer, condition in pairs:
        earlier = merged.setdefault(buffer, condition)
        if earlier is not condition:
            merged[buffer] = arith.OrIOp(earlier, condition).result
    new = bufferization.DeallocOp([i1] * len(op.retained), list(merged), list(merged.values()), op.retained)
    new.attributes = op.attributes | new.attributes
    rewriter.replace(op, new)
    return True
