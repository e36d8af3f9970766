"""`gpu-unify-memory`: a program's own allocations, copies and streams, in the terms that the other passes know."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ods_dialects import arith, gpu, memref
from odsc.dialects._utils.builders import as_index
from odsc.dialects._utils.region_rewrites import recreate
from odsc.dialects._utils.slices import Window
from odsc.passes import Analyses, Pass
from odsc.passes.bufferization.buffers import subview
from odsc.passes.conversion import Conversion, Lowerings, convert
from odsc.passes.linalg.rewriting import pointwise
from odsc.passes.linalg.sizes import size_of
from odsgen.ir import DenseArrayAttr, InsertionPoint, Operation, Value, i32

_lowers = Lowerings()


class UnifyMemory(Pass):
    """Write gpu.alloc, gpu.memcpy and their kin with memref and linalg, since every buffer is to be on the device."""

    NAME = "gpu-unify-memory"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for inner in reversed(list(op.walk())):
            if getattr(inner, "async_dependencies", None) or getattr(inner, "async_token", None):
                _make_synchronous(inner)
        convert(op, _lowers)


def _make_synchronous(op: Any) -> None:
    """There is one queue, which keeps the order of the program."""
    if op.async_token is not None and op.async_token.use_count:
        raise op.op_error(f"cannot pass its token to '{op.async_token.users[0].OPERATION_NAME}'")
    attributes, kept = dict(op.attributes), [result for result in op.results if result is not op.async_token]
    if "operandSegmentSizes" in attributes:
        attributes["operandSegmentSizes"] = DenseArrayAttr(i32, [0, *list(attributes["operandSegmentSizes"])[1:]])
    with InsertionPoint(op):
        plain = recreate(op, op.operands[len(op.async_dependencies) :], [each.type for each in kept], attributes)
    for old, new in zip(kept, plain.results, strict=True):
        old.replace_all_uses_with(new)
    op.erase()


@_lowers(gpu.WaitOp, gpu.HostRegisterOp, gpu.HostUnregisterOp)
def _nothing(op: Operation, operands: Sequence[Value], _: Conversion) -> None:
    return None


@_lowers(gpu.AllocOp)
def _allocate(op: gpu.AllocOp, operands: Sequence[Value], _: Conversion) -> Operation:
    return memref.AllocOp(op.memref.type, op.dynamic_sizes, op.symbol_operands)


@_lowers(gpu.DeallocOp)
def _free(op: gpu.DeallocOp, operands: Sequence[Value], _: Conversion) -> Operation:
    return memref.DeallocOp(op.memref)


@_lowers(gpu.MemcpyOp)
def _copy(op: gpu.MemcpyOp, operands: Sequence[Value], _: Conversion) -> Operation:
    return memref.CopyOp(op.src, op.dst)


@_lowers(gpu.MemsetOp)
def _fill(op: gpu.MemsetOp, operands: Sequence[Value], _: Conversion) -> None:
    pointwise([op.value], [op.dst], lambda value: [value])


@_lowers(memref.ReallocOp)
def _reallocate(op: memref.ReallocOp, operands: Sequence[Value], _: Conversion) -> Value:
    old, new = op.source, memref.AllocOp(op.result.type, operands[1:], []).memref
    kept = Window([0], [arith.MinUIOp(as_index(size_of(old, 0)), as_index(size_of(new, 0))).result], [1])
    memref.CopyOp(subview(old, kept, [0]), subview(new, kept, [0]))
    memref.DeallocOp(old)
    return new
