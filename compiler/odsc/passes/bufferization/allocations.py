"""The passes that change how a tensor or a buffer is made or freed, one op at a time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ods_dialects import bufferization, memref, tensor
from odsc.dialects._utils.builders import inside, scf_if
from odsc.passes import Analyses, Pass
from odsc.passes.bufferization.buffers import conformed, copy_of
from odsc.passes.conversion import Conversion, Lowerings, convert
from odsgen.ir import MemRefType, Operation, Value

clone_lowers, _dealloc_lowers, _empty_lowers = Lowerings(), Lowerings(), Lowerings()


class EmptyTensorToAllocTensor(Pass):
    """Turn each tensor.empty into a bufferization.alloc_tensor."""

    NAME = "empty-tensor-to-alloc-tensor"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        convert(op, _empty_lowers)


class ConvertBufferizationToMemRef(Pass):
    """Lower bufferization.clone, and a bufferization.dealloc of one buffer that retains none."""

    NAME = "convert-bufferization-to-memref"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        lowered = (bufferization.CloneOp, bufferization.DeallocOp)
        convert(op, clone_lowers | _dealloc_lowers, is_legal=lambda inner: not isinstance(inner, lowered))


@_empty_lowers(tensor.EmptyOp)
def _empty(op: tensor.EmptyOp, sizes: Sequence[Value], _: Conversion) -> Operation:
    return bufferization.AllocTensorOp(op.result.type, sizes)


@clone_lowers(bufferization.CloneOp)
def _clone(op: bufferization.CloneOp, operands: Sequence[Value], _: Conversion) -> Any:
    return conformed(copy_of(op.input), op.output.type) if isinstance(op.input.type, MemRefType) else NotImplemented


@_dealloc_lowers(bufferization.DeallocOp)
def _dealloc(op: bufferization.DeallocOp, operands: Sequence[Value], _: Conversion) -> Any:
    if len(op.memrefs) != 1 or op.retained:
        return NotImplemented
    with inside(scf_if(op.conditions[0])):
        memref.DeallocOp(op.memrefs[0])
    return None
