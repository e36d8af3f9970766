"""Lets the caller of a function provide the memory of its results."""

from __future__ import annotations

from ods_dialects import func, memref
from odsc.passes import Analyses, Pass
from odsc.passes.bufferization.buffers import copy_of
from odsgen.ir import (
    ArrayAttr,
    DictionaryAttr,
    FunctionType,
    InsertionPoint,
    MemRefType,
    Operation,
    TypeAttr,
    UnitAttr,
    Value,
    located_at,
)
from odsgen.ir.symbols import nearest_symbol_table, symbol_references
from odsgen.ir.syntax.functions import attribute_dictionaries

_RESULT = {"bufferize.result": UnitAttr(), "llvm.noalias": UnitAttr()}


class ResultsToArguments(Pass):
    """In a function that nothing calls, make the last results arguments if they are new buffers of static size."""

    NAME = "static-results-to-arguments"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        users = (nearest_symbol_table(op) or op).regions[0].walk()
        called = {reference.root for inner in users if inner.attributes for reference in symbol_references(inner)}
        for function in [op] if isinstance(op, func.FuncOp) else op.regions[0].entry:
            if isinstance(function, func.FuncOp) and len(function.body.blocks) == 1 and function.sym_name not in called:
                _convert(function)


def _is_new(value: Value, function: func.FuncOp) -> bool:
    type, alloc = value.type, value.owner
    is_plain = isinstance(type, MemRefType) and type.has_static_shape and type.layout is None and not type.memory_space
    return is_plain and isinstance(alloc, memref.AllocOp) and alloc.parent is function


def _convert(function: func.FuncOp) -> None:
    """Callers get such results after the others, so only the last ones can move."""
    body = function.body.entry
    kept, moved = list(body.terminator.operands), list[Value]()
    described = attribute_dictionaries(function, "res_attrs", len(kept))
    for position, buffer in enumerate(kept):
        if "odsc.type" in described[position] and not _is_new(buffer, function):  # only an argument can have that
            with InsertionPoint(body.terminator), located_at(function):
                kept[position] = copy_of(buffer)
    while kept and _is_new(kept[-1], function) and kept.count(kept[-1]) == 1:
        moved.insert(0, kept.pop())
    if not moved or not isinstance(body.terminator, func.ReturnOp):
        return
    attributes = attribute_dictionaries(function, "arg_attrs", len(body.arguments))
    attributes += [{**each, **_RESULT} for each in described[len(kept) :]]
    body.terminator.set_operands(kept)
    for buffer in moved:
        assert buffer.defining_op is not None
        buffer.replace_all_uses_with(body.add_argument(buffer.type))
        buffer.defining_op.erase()
    signature = FunctionType([each.type for each in body.arguments], [each.type for each in kept])
    function.attributes |= {
        "function_type": TypeAttr(signature),
        "arg_attrs": ArrayAttr(map(DictionaryAttr, attributes)),
    }
    function.attributes.pop("res_attrs", None)
    if any(described[: len(kept)]):
        function.attributes["res_attrs"] = ArrayAttr(map(DictionaryAttr, described[: len(kept)]))
