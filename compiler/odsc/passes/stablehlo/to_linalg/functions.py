"""The pass that takes each function of StableHLO to the structured level."""

from __future__ import annotations

from collections.abc import Mapping

from ods_dialects import func, stablehlo
from odsc.dialects._utils.tensors import tensor_like
from odsc.passes import Analyses
from odsc.passes.bufferization.donation import DONATED_TO, donations
from odsc.passes.stablehlo.support import check_support, graph_functions, is_graph_op
from odsc.passes.stablehlo.to_linalg.boundary import array_type, from_array, to_array
from odsc.passes.stablehlo.to_linalg.legalizer import Legalizer
from odsc.passes.target_pass import TargetPass
from odsgen.ir import (
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    FunctionType,
    InsertionPoint,
    Operation,
    RankedTensorType,
    TypeAttr,
    UnitAttr,
    Value,
    located_at,
)
from odsgen.ir.syntax.functions import attribute_dictionaries


class LegalizeToLinalg(TargetPass):
    """Write StableHLO with linalg, tensor and scf. `odsc.type` keeps the type that each argument and result had."""

    NAME = "stablehlo-legalize-to-linalg"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        check_support(op, self.machine)
        for function in graph_functions(op):
            with located_at(function):
                _legalize(function, Legalizer(self.machine))


def _is_tensor(value: Value) -> bool:
    return isinstance(value.type, RankedTensorType)


def _described(tensor: Value) -> dict[str, Attribute]:
    return {"odsc.type": TypeAttr(tensor.type)}


def _described_argument(tensor: Value, old: Mapping[str, Attribute]) -> dict[str, Attribute]:
    return _described(tensor) | ({DONATED_TO: old[DONATED_TO]} if DONATED_TO in old else {"llvm.readonly": UnitAttr()})


def _before_reshapes(result: Value) -> Value:
    """The caller knows the shape, so any tensor with these bytes will do."""
    while isinstance(op := result.defining_op, stablehlo.ReshapeOp):
        result = op.operand
    return result


def _legalize(function: func.FuncOp, legalizer: Legalizer) -> None:
    body = function.body.entry
    end, graph = body.terminator, list(filter(is_graph_op, body))
    donated = donations(function)
    _describe_signature(function)
    arrays = {it: body.add_argument(array_type(tensor_like(it))) for it in list(filter(_is_tensor, body.arguments))}
    with InsertionPoint(end):
        legalizer.tensors.update({input: from_array(array, tensor_like(input)) for input, array in arrays.items()})
        legalizer.legalize(graph)
        returned = (it if position in donated else _before_reshapes(it) for position, it in enumerate(end.operands))
        end.set_operands([to_array(legalizer.tensors[it]) if _is_tensor(it) else it for it in returned])
    for op in reversed(graph):
        op.erase()
    for input, array in arrays.items():  # now that no old op reads it, it replaces its placeholder
        input.type = array.type
        array.replace_all_uses_with(input)
        body.erase_argument(array.index)
    results = [each.type for each in end.operands] if isinstance(end, func.ReturnOp) else function.function_type.results
    function.attributes["function_type"] = TypeAttr(FunctionType([each.type for each in body.arguments], results))


def _describe_signature(function: func.FuncOp) -> None:
    arguments, results = function.body.entry.arguments, function.body.entry.terminator.operands
    old = attribute_dictionaries(function, "arg_attrs", len(arguments))
    inputs = [_described_argument(it, old[it.index]) if _is_tensor(it) else old[it.index] for it in arguments]
    function.attributes["arg_attrs"] = ArrayAttr(map(DictionaryAttr, inputs))
    if any(map(_is_tensor, results)):
        function.attributes["res_attrs"] = ArrayAttr(DictionaryAttr(_described(result)) for result in results)
