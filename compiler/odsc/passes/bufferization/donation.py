"""An argument with `odsc.donated_to = N` may be overwritten, and is left holding result N, which is not returned."""

from __future__ import annotations

from ods_dialects import func
from odsc.dialects._utils.region_rewrites import without
from odsc.passes.analysis.aliasing import argument_attribute
from odsgen.ir import ArrayAttr, DictionaryAttr, FunctionType, IntegerAttr, Operation, RankedTensorType, TypeAttr, Value
from odsgen.ir.symbols import nearest_symbol_table, symbol_references
from odsgen.ir.syntax.functions import attribute_dictionaries

DONATED_TO = "odsc.donated_to"


def donations(function: Operation | None) -> dict[int, Value]:
    """The argument for each result that has one."""
    if not isinstance(function, func.FuncOp) or not function.body.blocks:
        return {}
    found: dict[int, Value] = {}
    results = dict(enumerate(function.function_type.results))
    for argument in function.body.entry.arguments:
        if (attribute := argument_attribute(function, argument.index, DONATED_TO)) is None:
            continue
        type = argument.type
        is_static = isinstance(type, RankedTensorType) and type.has_static_shape
        if not is_static or not isinstance(attribute, IntegerAttr) or results.pop(attribute.value, None) is not type:
            raise function.op_error(
                f"argument #{argument.index} must be donated to a result of its own, of the same static tensor type"
            )
        found[attribute.value] = argument
    return found


def drop_donated_results(function: func.FuncOp) -> None:
    """For a function whose results lie in their arguments by now."""
    if not (dropped := donations(function)):
        return
    users = (nearest_symbol_table(function) or function).regions[0].walk()
    if any(reference.root == function.sym_name for user in users for reference in symbol_references(user)):
        raise function.op_error("has a donated argument, so nothing in its module may call it")
    inputs, results = function.function_type.inputs, function.function_type.results
    for end in (block.terminator for block in function.body if isinstance(block.terminator, func.ReturnOp)):
        end.set_operands(without(end.operands, dropped))
    arguments = attribute_dictionaries(function, "arg_attrs", len(inputs))
    described = without(attribute_dictionaries(function, "res_attrs", len(results)), dropped)
    function.attributes |= {
        "function_type": TypeAttr(FunctionType(inputs, without(results, dropped))),
        "arg_attrs": ArrayAttr(DictionaryAttr({k: v for k, v in it.items() if k != DONATED_TO}) for it in arguments),
        "res_attrs": ArrayAttr(map(DictionaryAttr, described)),
    }
    if not any(described):
        del function.attributes["res_attrs"]
