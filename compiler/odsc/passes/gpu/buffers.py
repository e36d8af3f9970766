"""`gpu-place-buffers`: what the host allocates is on the device."""

from __future__ import annotations

from collections.abc import Sequence

from ods_dialects import func, gpu, llvm, memref
from odsc.passes import Analyses, Pass
from odsc.passes.analysis.aliasing import memrefs_among, uncast
from odsc.passes.bufferization.buffers import allocate
from odsc.passes.casts import is_cast
from odsc.passes.conversion import Conversion, Lowerings, convert
from odsc.passes.gpu.placement import host_functions
from odsc.passes.linalg.sizes import sizes_of
from odsgen.ir import BaseMemRefType, InsertionPoint, MemRefType, Operation, SymbolTables, Value, located_at

_lowers = Lowerings()


class PlaceBuffers(Pass):
    """Turn memref.alloc into gpu.alloc, and give each function from outside the module a copy on the host."""

    NAME = "gpu-place-buffers"
    ANCHOR = "builtin.module"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        symbols = SymbolTables()
        for function in host_functions(op):
            convert(function, _lowers)
            for inner in list(function.walk()):
                _refuse_addresses(inner)
                if isinstance(inner, func.CallOp) and not _is_defined(symbols.lookup(inner, inner.callee)):
                    _copy_for(inner)


def _is_defined(function: Operation | None) -> bool:
    return function is not None and bool(function.regions[0].blocks)


def _refuse_addresses(op: Operation) -> None:
    if (is_cast(op) and memrefs_among(op.operands)) or isinstance(op, memref.ExtractAlignedPointerAsIndexOp):
        raise op.op_error("cannot give the host the address of a buffer on a GPU")
    if isinstance(op, func.CallIndirectOp | llvm.CallOp) and memrefs_among([*op.operands, *op.results]):
        raise op.op_error("cannot pass a buffer on a GPU to a function that is not known")


@_lowers(memref.AllocOp)
def _allocate(op: memref.AllocOp, operands: Sequence[Value], _: Conversion) -> Operation:
    return gpu.AllocOp(op.memref.type, None, [], op.dynamic_sizes, op.symbol_operands)


@_lowers(memref.DeallocOp)
def _free(op: memref.DeallocOp, operands: Sequence[Value], _: Conversion) -> Operation:
    return gpu.DeallocOp(None, [], op.memref)


def _copy_for(call: func.CallOp) -> None:
    if memrefs_among(call.results):
        raise call.op_error("cannot take a buffer to a GPU from a function outside the module")
    copies: dict[Value, Value] = {}
    with InsertionPoint(call), located_at(call):
        for position, operand in enumerate(call.operands):
            if isinstance(operand.type, BaseMemRefType):
                buffer, element_type = _contiguous_source(call, operand), operand.type.element_type
                if buffer not in copies:
                    copies[buffer] = allocate(sizes_of(buffer), element_type, operand.type.memory_space)
                    gpu.MemcpyOp(None, [], copies[buffer], buffer)
                copy = copies[buffer]
                call.set_operand(
                    position, copy if copy.type is operand.type else memref.CastOp(operand.type, copy).dest
                )
    with InsertionPoint.after(call), located_at(call):
        for buffer, copy in copies.items():
            gpu.MemcpyOp(None, [], buffer, copy)
            memref.DeallocOp(copy)


def _contiguous_source(call: func.CallOp, buffer: Value) -> Value:
    buffer = uncast(buffer)
    if not isinstance(buffer.type, MemRefType) or buffer.type.layout is not None:
        raise call.op_error(f"can copy only a contiguous buffer of known rank from a GPU, not a '{buffer.type}'")
    return buffer
