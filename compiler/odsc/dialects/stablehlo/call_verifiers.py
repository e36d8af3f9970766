"""The rules of custom_call and composite."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from odsc.dialects._utils.hooks import implements_for
from odsc.dialects.stablehlo.rules import Invalid, checks, require
from odsgen.ir import FunctionType, ShapedType, TupleType, Type, TypeAttr, support
from odsgen.ir.symbols import SymbolTables

if TYPE_CHECKING:
    from ods_dialects import stablehlo


def _check_layouts(kind: str, layouts: Sequence[Any], types: Sequence[Type]) -> None:
    require(len(layouts) == len(types), f"expects a layout for each of {len(types)} {kind}s, but got {len(layouts)}")
    for position, (layout, type) in enumerate(zip(layouts, types, strict=True)):
        require(not isinstance(type, TupleType), f"cannot have a layout for {kind} #{position}, which is a tuple")
        if not isinstance(type, ShapedType) or type.has_rank:
            axes = list(range(len(type.shape))) if isinstance(type, ShapedType) else []
            require(sorted(layout.values) == axes, f"expects the layout of {kind} #{position} to be an order of {axes}")


def _part(type: Type, path: Sequence[int]) -> Type:
    for index in path:
        if not isinstance(type, TupleType) or not 0 <= index < len(type.types):
            raise Invalid(f"has an alias to element {index} of '{type}', which does not exist")
        type = type.types[index]
    return type


@checks("stablehlo.custom_call")
def check_custom_call(op: stablehlo.CustomCallOp) -> None:
    attributes: dict[str, Any] = op.attributes
    inputs, results = support.types(op.operands), support.types(op.results)
    output = results[0] if len(results) == 1 else TupleType(results)
    has_layouts = "operand_layouts" in attributes
    require(
        has_layouts == ("result_layouts" in attributes), "expects layouts for both operands and results, or neither"
    )
    if has_layouts:
        _check_layouts("operand", attributes["operand_layouts"], inputs)
        _check_layouts(
            "result", attributes["result_layouts"], output.types if isinstance(output, TupleType) else results
        )
    for alias in attributes.get("output_operand_aliases", ()):
        operand = _part(TupleType(inputs), (alias.operand_index, *alias.operand_tuple_indices))
        result = _part(output, alias.output_tuple_indices)
        require(operand is result, f"cannot let a result of type '{result}' share the memory of '{operand}'")


@implements_for("verify_symbol_uses", "stablehlo.composite")
def verify_decomposition(op: stablehlo.CompositeOp, symbols: SymbolTables, /) -> None:
    if not re.fullmatch(r"[A-Za-z]\w*(\.[\w$]+)+", op.name):
        raise op.op_error(f"expects a name with a namespace, as in 'my.op', but got {op.attributes['name']}")
    function = symbols.lookup(op, op.decomposition)
    wanted = FunctionType(support.types(op.operands), support.types(op.results))
    if function is None or function.attributes.get("function_type") is not TypeAttr(wanted):
        raise op.op_error(f"expects {op.attributes['decomposition']} to be a function of type '{wanted}'")
