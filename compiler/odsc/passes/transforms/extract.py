"""Moves the work of a block into a function of its own."""

from __future__ import annotations

import itertools
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ods_dialects import func, memref
from odsc.passes import Analyses, Pass, option
from odsgen.diagnostics import warn
from odsgen.ir import BaseMemRefType, Block, FunctionType, InsertionPoint, Operation, Value, support, traits
from odsgen.ir.operation import ancestors
from odsgen.ir.origins import located_at
from odsgen.ir.symbols import SymbolTables, nearest_symbol_table, symbol_name

__all__ = ["extract_function"]


@dataclass
class ExtractBlocks(Pass):
    """Move each block of the ops with a given name into a private function, and call that."""

    NAME = "extract-blocks"
    ANCHOR = "builtin.module"

    op_name: str = option("scf.execute_region", "the ops whose blocks to extract", flag="op")
    prefix: str = option("extracted", "what the new functions' names start with")

    def run(self, op: Operation, analyses: Analyses) -> None:
        chosen = [inner for inner in op.walk() if self.op_name == inner.OPERATION_NAME and inner is not op]
        if not chosen:
            warn(f"there is no '{self.op_name}' to extract blocks from")
        names = numbered_names(self.prefix, {symbol_name(inner) for inner in op.walk()})
        blocks = [block for inner in chosen for region in inner.regions for block in region]
        named = [(block, next(names)) for block in blocks if block.first_op is not block.last_op]
        for block, name in reversed(named):  # inner blocks first
            _extract(block, name)


def numbered_names(stem: str, taken: Container[str | None], start: int = 0) -> Iterator[str]:
    return (name for number in itertools.count(start) if (name := f"{stem}_{number}") not in taken)


def extract_function(block: Block, name: str) -> func.FuncOp:
    """Moves all of `block` but its terminator into a new private function, and calls that in its place.

    Values from outside become arguments, except constants, which are copied. Values used later become results.
    """
    table = nearest_symbol_table(block.terminator)
    if table is not None and name in SymbolTables().symbols(table):
        raise table.error(f"redefinition of symbol named '{name}'")
    return _extract(block, name)


def _extract(block: Block, name: str) -> func.FuncOp:
    terminator = block.terminator
    around = (op for op in ancestors(terminator) if op.parent and op.parent.has_trait(traits.SymbolTable))
    caller = next(around, None)
    if caller is None or not terminator.has_trait(traits.Terminator):
        raise terminator.error("only a block with a terminator, inside a function, can be extracted")
    with located_at(block.parent_op or caller), InsertionPoint(terminator):
        return outline(block.operations[:-1], name, InsertionPoint.after(caller)).function


class Outlined(NamedTuple):
    function: func.FuncOp
    call: func.CallOp


def outline(
    ops: Sequence[Operation], name: str, where: InsertionPoint, first: Sequence[Value] = (), *, no_inline: bool = False
) -> Outlined:
    """Moves `ops` into a private function at `where`, and builds a call of it.

    Its arguments are `first`, and then what else the ops use, except for constants, which it clones.
    """
    used, outputs = inputs_and_outputs(ops)
    inputs = list(dict.fromkeys([*first, *without_constants(used)]))
    signature = FunctionType(support.types(inputs), support.types(outputs))
    function = func.FuncOp(name, signature, sym_visibility="private", no_inline=no_inline, ip=where)
    call, body = func.CallOp(signature.results, name, inputs), function.body.append(Block(signature.inputs))
    for value, result in zip(outputs, call.results, strict=True):
        value.replace_all_uses_with(result)
    inside: dict[Value, Value] = dict(zip([*inputs, *call.results], [*body.arguments, *outputs], strict=True))
    with InsertionPoint(body) as end:
        for value in used:
            if value not in inside and value.defining_op:
                inside[value] = end.insert(value.defining_op.clone()).results[0]
        for op in ops:
            for inner in end.insert(op.detach()).walk():
                inner.set_operands([inside.get(operand, operand) for operand in inner.operands])
        func.ReturnOp(outputs)
    return Outlined(function, call)


def without_constants(values: Iterable[Value]) -> list[Value]:
    return [value for value in values if not (value.defining_op and value.defining_op.has_trait(traits.ConstantLike))]


def inputs_and_outputs(ops: Sequence[Operation]) -> tuple[list[Value], list[Value]]:
    inside = dict.fromkeys(inner for op in ops for inner in op.walk())
    owners = {*inside, *(block for op in inside for region in op.regions for block in region)}
    inputs = dict.fromkeys(value for op in inside for value in op.operands if value.owner not in owners)
    outputs: list[Value] = [value for op in ops for value in op.results if not inside.keys() >= set(value.users)]
    stack_buffer = next((op for op in inside if isinstance(op, memref.AllocaOp)), None)
    if stack_buffer and any(isinstance(value.type, BaseMemRefType) for value in outputs):
        raise stack_buffer.op_error("cannot be extracted: its buffer might outlive the new function")
    return list(inputs), outputs
