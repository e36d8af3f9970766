"""The passes that take a function's memref arguments not to overlap, and that check it at run time."""

from __future__ import annotations

from collections.abc import Collection
from itertools import combinations
from typing import TypeGuard

from ods_dialects import arith, cf, func, memref
from odsc.dialects._utils.builders import index_constant
from odsc.dialects.memref.layouts import memref_type
from odsc.passes import Analyses, Pass
from odsc.passes.analysis.aliasing import (
    are_disjoint,
    is_unshared_parameter,
    mark_disjoint,
    memrefs_among,
    underlying,
)
from odsc.passes.analysis.buffer_uses import may_be_written
from odsc.passes.lowering.types import llvm_type, size_of
from odsgen.ir import (
    BaseMemRefType,
    InsertionPoint,
    MemRefType,
    Operation,
    SymbolTables,
    Value,
    index,
    located_at,
    traits,
)
from odsgen.ir.symbols import symbol_references, symbol_visibility


class AssumeDisjointArguments(Pass):
    """Mark memref arguments `llvm.noalias`, trusting callers outside the module not to overlap them"""

    NAME = "assume-disjoint-arguments"
    ANCHOR = "builtin.module"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        users: dict[str, list[Operation]] = {}
        for inner in op.walk():
            if isinstance(inner, memref.StoreOp) and isinstance(inner.value.type, BaseMemRefType):
                return  # any buffer may then be reached through memory
            if not inner.has_trait(traits.ConstantLike) or isinstance(inner, func.ConstantOp):
                for reference in symbol_references(inner):
                    users.setdefault(reference.root, []).append(inner)
        pending = [function for function in op.regions[0].entry if _has_ranked_buffers(function)]
        symbols = SymbolTables()
        read_only = {
            function: [
                it.index for it in memrefs_among(function.body.entry.arguments) if not may_be_written(it, symbols)
            ]
            for function in pending
            if function.sym_name in users
        }

        def is_ready(function: func.FuncOp) -> bool:
            return all(_passes_disjoint(user, read_only[function]) for user in users.get(function.sym_name, ()))

        # Marking a caller can prove its callees' arguments disjoint.
        while ready := list(filter(is_ready, pending)):
            for function in ready:
                mark_disjoint(function)
                pending.remove(function)


def _has_ranked_buffers(op: Operation) -> TypeGuard[func.FuncOp]:
    buffers = memrefs_among(op.body.entry.arguments) if isinstance(op, func.FuncOp) and op.body.blocks else []
    return bool(buffers) and all(isinstance(buffer.type, MemRefType) for buffer in buffers)


def _passes_disjoint(user: Operation, read_only: Collection[int]) -> bool:
    """Views of one buffer count as one if the callee only reads them, which is all that `llvm.noalias` asks."""
    if not isinstance(user, func.CallOp):
        return False
    read = {underlying(user.operands[number]) for number in read_only}
    return are_disjoint([*read, *(each for number, each in enumerate(user.operands) if number not in read_only)])


class AssertDisjointArguments(Pass):
    """Make a public function fail at once if a `llvm.noalias` memref that it writes overlaps another"""

    NAME = "assert-disjoint-arguments"
    ANCHOR = "func.func"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        if symbol_visibility(op) != "public" or not _has_ranked_buffers(op):
            return
        entry, symbols = op.regions[0].entry, SymbolTables()
        buffers = [each for each in memrefs_among(entry.arguments) if is_unshared_parameter(each)]
        written = {buffer for buffer in buffers if may_be_written(buffer, symbols)}
        with InsertionPoint.at_block_begin(entry), located_at(op):
            spans = {buffer: _span(buffer) for buffer in buffers if written}
            for first, second in combinations(spans, 2):
                if first in written or second in written:
                    start, end = (
                        arith.MaxUIOp(spans[first][0], spans[second][0]),
                        arith.MinUIOp(spans[first][1], spans[second][1]),
                    )
                    is_apart = arith.CmpIOp(arith.CmpIPredicate.uge, start, end)
                    cf.AssertOp(is_apart, f"arguments #{first.index} and #{second.index} overlap")


def _span(buffer: Value) -> tuple[Value, Value]:
    """The address of its first byte and the one past its last, which are equal if it is empty."""
    type, zero, one = memref_type(buffer), index_constant(0), index_constant(1)
    whole = MemRefType((), type.element_type, memory_space=type.memory_space)
    metadata = memref.ExtractStridedMetadataOp(whole, [index] * type.rank, [index] * type.rank, buffer)
    low: Value = metadata.offset
    high, smallest = arith.AddIOp(low, one).result, one
    for size, stride in zip(metadata.sizes, metadata.strides, strict=True):
        reach = arith.MulIOp(arith.SubIOp(size, one), stride)
        low = arith.AddIOp(low, arith.MinSIOp(reach, zero)).result
        high = arith.AddIOp(high, arith.MaxSIOp(reach, zero)).result
        smallest = arith.MinSIOp(smallest, size).result
    base = memref.ExtractAlignedPointerAsIndexOp(buffer)
    scale = arith.MulIOp(smallest, index_constant(size_of(llvm_type(type.element_type))))
    return arith.AddIOp(base, arith.MulIOp(low, scale)).result, arith.AddIOp(base, arith.MulIOp(high, scale)).result
