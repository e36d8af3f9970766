"""Which memref arguments a function may write, and which never overlap."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeGuard

from ods_dialects import arith, cf, func, memref
from odsc.dialects.builders import index_constant
from odsc.dialects.memref.layouts import memref_type
from odsc.passes import Analyses, Pass
from odsc.passes.analysis.aliasing import is_fresh, is_unshared_parameter, underlying
from odsc.passes.lowering.types import llvm_type, size_of
from odsgen.ir import (
    ArrayAttr,
    Attribute,
    BaseMemRefType,
    DictionaryAttr,
    InsertionPoint,
    MemRefType,
    Operation,
    SymbolTables,
    UnitAttr,
    Value,
    index,
    located_at,
    traits,
)
from odsgen.ir.effects import own_effects
from odsgen.ir.symbols import symbol_references, symbol_visibility
from odsgen.ir.syntax.functions import attribute_dictionaries

NOALIAS = "llvm.noalias"


def argument_attribute(function: Operation, number: int, name: str) -> Attribute | None:
    dictionaries = function.attributes.get("arg_attrs")
    found = dictionaries[number] if isinstance(dictionaries, ArrayAttr) else None
    return found.get(name) if isinstance(found, DictionaryAttr) else None


def _memrefs(values: Sequence[Value]) -> list[Value]:
    return [value for value in values if isinstance(value.type, BaseMemRefType)]


def may_be_written(buffer: Value, symbols: SymbolTables) -> bool:
    """Whether anything may write through `buffer`, or through a memref that it reaches."""
    pending, seen = [buffer], {buffer}
    while pending:
        value = pending.pop()
        for user in value.users:
            if _writes(user, value, symbols):
                return True
            found = set(_memrefs(list(_reached(user, value, symbols)))) - seen
            seen |= found
            pending += found
    return False


def callee_parameters(call: Operation, symbols: SymbolTables) -> Sequence[Value] | None:
    callee = symbols.lookup(call, call.callee) if isinstance(call, func.CallOp) else None
    return callee.body.entry.arguments if isinstance(callee, func.FuncOp) and callee.body.blocks else None


def _writes(user: Operation, value: Value, symbols: SymbolTables) -> bool:
    if user.has_trait(traits.Terminator) or callee_parameters(user, symbols) is not None:
        return False
    if (
        isinstance(user, memref.ExtractAlignedPointerAsIndexOp)
        or user.DIALECT is None
        or user.DIALECT.name == "builtin"
    ):
        return True  # its address escapes
    effects = own_effects(user)
    is_stored = isinstance(user, memref.StoreOp) and user.value is value
    return effects is None or is_stored or any(kind == "write" and on in (None, value) for kind, on in effects)


def _reached(user: Operation, value: Value, symbols: SymbolTables) -> Iterator[Value]:
    """The values that may be `value` after `user` has passed it on."""
    yield from (argument for block in user.successors for argument in block.arguments)
    if (parameters := callee_parameters(user, symbols)) is not None:
        yield from (parameter for parameter, operand in zip(parameters, user.operands, strict=True) if operand is value)
    is_yield = user.has_trait(traits.Terminator) and not user.successors and not isinstance(user, func.ReturnOp)
    holder = user.parent if is_yield and user.parent else user
    yield from holder.results
    yield from (argument for region in holder.regions for block in region.blocks[:1] for argument in block.arguments)


def are_disjoint(values: Sequence[Value]) -> bool:
    """Whether each memref among `values` is known to lie in a buffer that nothing else can reach."""
    buffers = [buffer for buffer in map(underlying, _memrefs(values)) if not _is_constant(buffer)]
    return len(set(buffers)) == len(buffers) and all(is_fresh(each) or is_unshared_parameter(each) for each in buffers)


def _is_constant(value: Value) -> bool:
    op = value.defining_op
    return isinstance(op, memref.GetGlobalOp) and getattr(SymbolTables().lookup(op, op.name), "constant", False)


def mark_disjoint(function: func.FuncOp) -> None:
    inputs = function.function_type.inputs
    function.attributes["arg_attrs"] = ArrayAttr(
        DictionaryAttr({**old, NOALIAS: UnitAttr()} if isinstance(type, MemRefType) else old)
        for type, old in zip(inputs, attribute_dictionaries(function, "arg_attrs", len(inputs)), strict=True)
    )


@dataclass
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
        # Marking a caller can prove its callees' arguments disjoint.
        while ready := [f for f in pending if all(_passes_disjoint(user) for user in users.get(f.sym_name, ()))]:
            for function in ready:
                mark_disjoint(function)
                pending.remove(function)


def _has_ranked_buffers(op: Operation) -> TypeGuard[func.FuncOp]:
    buffers = _memrefs(op.body.entry.arguments) if isinstance(op, func.FuncOp) and op.body.blocks else []
    return bool(buffers) and all(isinstance(buffer.type, MemRefType) for buffer in buffers)


def _passes_disjoint(user: Operation) -> bool:
    return isinstance(user, func.CallOp) and are_disjoint(user.operands)


@dataclass
class AssertDisjointArguments(Pass):
    """Make a public function fail at once if a `llvm.noalias` memref that it writes overlaps another"""

    NAME = "assert-disjoint-arguments"
    ANCHOR = "func.func"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        if symbol_visibility(op) != "public" or not _has_ranked_buffers(op):
            return
        entry, symbols = op.regions[0].entry, SymbolTables()
        buffers = [each for each in _memrefs(entry.arguments) if is_unshared_parameter(each)]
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
