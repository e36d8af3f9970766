"""Moves the work of a block into a function of its own."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ods_dialects import func, memref
from odsc.passes import Analyses, Pass, option
from odsgen.diagnostics import warn
from odsgen.ir import BaseMemRefType, Block, FunctionType, InsertionPoint, Operation, Value, traits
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
        taken = {symbol_name(inner) for inner in op.walk()}
        names = (name for number in itertools.count() if (name := f"{self.prefix}_{number}") not in taken)
        blocks = [block for inner in chosen for region in inner.regions for block in region]
        named = [(block, next(names)) for block in blocks if block.first_op is not block.last_op]
        for block, name in reversed(named):  # inner blocks first, since extracting copies
            _extract(block, name)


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
    ops = block.operations[:-1]
    inputs, outputs = inputs_and_outputs(ops)
    constants = [op for value in inputs if (op := value.defining_op) and op.has_trait(traits.ConstantLike)]
    inputs = [value for value in inputs if value.defining_op not in constants]
    signature = FunctionType([value.type for value in inputs], [value.type for value in outputs])
    with located_at(block.parent_op or caller):
        function = func.FuncOp(name, signature, sym_visibility="private", ip=InsertionPoint.after(caller))
        body = function.body.append(Block(signature.inputs))
        mapping: dict[Any, Any] = dict(zip(inputs, body.arguments, strict=True))
        for op in (*constants, *ops):
            body.append(op.clone(mapping))
        func.ReturnOp([mapping[value] for value in outputs], ip=InsertionPoint(body))
        call = func.CallOp(signature.results, name, inputs, ip=InsertionPoint(terminator))
    for value, result in zip(outputs, call.results, strict=True):
        value.replace_all_uses_with(result)
    for op in reversed(ops):
        op.erase()
    return function


def inputs_and_outputs(ops: Sequence[Operation]) -> tuple[list[Value], list[Value]]:
    inside = dict.fromkeys(inner for op in ops for inner in op.walk())
    owners = {*inside, *(block for op in inside for region in op.regions for block in region)}
    inputs = dict.fromkeys(value for op in inside for value in op.operands if value.owner not in owners)
    outputs: list[Value] = [value for op in ops for value in op.results if not inside.keys() >= set(value.users)]
    stack_buffer = next((op for op in inside if isinstance(op, memref.AllocaOp)), None)
    if stack_buffer and any(isinstance(value.type, BaseMemRefType) for value in outputs):
        raise stack_buffer.op_error("cannot be extracted: its buffer might outlive the new function")
    return list(inputs), outputs
