"""The pass that lowers each function on tensors to one on buffers."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ods_dialects import func, memref
from odsc.dialects.stablehlo.tensors import tensor_like
from odsc.passes import Analyses
from odsc.passes.graph.lowering import control_flow, movement, sums  # noqa: F401 (they fill the table of lowerings)
from odsc.passes.graph.lowering.emitter import Emitter, buffer_for
from odsc.passes.graph.lowering.nests import Buffer, storage_type
from odsc.passes.graph.support import check_support, graph_functions, is_graph_op
from odsc.passes.loops.target_pass import TargetPass
from odsgen.ir import (
    ArrayAttr,
    Attribute,
    Block,
    DenseElementsAttr,
    DictionaryAttr,
    FunctionType,
    InsertionPoint,
    Operation,
    RankedTensorType,
    Type,
    TypeAttr,
    UnitAttr,
    Value,
    located_at,
)
from odsgen.ir.symbols import SymbolTables


@dataclass
class LowerToAffine(TargetPass):
    """Lower StableHLO to affine loops, with elementwise ops and views fused into the ops that read them."""

    NAME = "stablehlo-to-affine"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        check_support(op, self.machine)
        for function in graph_functions(op):
            body = function.body.entry
            with located_at(function):
                _lower(function, Emitter(body, self.machine, _Globals(function).get))


class _Globals:
    """The constants of one function, each of which is defined before it."""

    def __init__(self, function: func.FuncOp) -> None:
        assert function.parent is not None
        self._function = function
        self._taken = set(SymbolTables().symbols(function.parent))
        self._names: dict[DenseElementsAttr, str] = {}

    def get(self, elements: DenseElementsAttr) -> Value:
        type = storage_type(elements.type)
        if elements not in self._names:
            name = f"{self._function.sym_name}_constant{len(self._names)}"
            while name in self._taken:
                name += "_"
            cells = DenseElementsAttr.from_bytes(RankedTensorType(type.shape, type.element_type), elements.data)
            where = InsertionPoint(self._function)
            memref.GlobalOp(name, type, sym_visibility="private", initial_value=cells, constant=True, ip=where)
            self._names[elements] = name
        return memref.GetGlobalOp(type, self._names[elements]).result


def _is_tensor(value: Value) -> bool:
    return isinstance(value.type, RankedTensorType)


def _describing(tensor: Type, *flags: str) -> Attribute:
    return DictionaryAttr({"odsc.type": TypeAttr(tensor), **dict.fromkeys(flags, UnitAttr())})


def _new_argument(body: Block, tensor: Value) -> Buffer:
    return buffer_for(tensor, body.add_argument(storage_type(tensor_like(tensor))))


def _lower(function: func.FuncOp, emitter: Emitter) -> None:
    """Tensor arguments become buffers, and tensor results become buffers that the caller provides."""
    body = function.body.entry
    *ops, end = body.operations
    inputs, results = list(filter(_is_tensor, body.arguments)), list(filter(_is_tensor, end.operands))
    attributes = _argument_attributes(function, results)
    emitter.buffers.update({input: _new_argument(body, input) for input in inputs})
    outputs = [_new_argument(body, result) for result in results]
    graph = list(filter(is_graph_op, ops))
    with InsertionPoint(end), emitter.scope():
        emitter.lower_into(graph, results, outputs)
    end.set_operands([operand for operand in end.operands if not _is_tensor(operand)])
    for op in reversed(graph):
        op.erase()
    for input in inputs:  # now that no op reads it as a tensor, it takes the place of its stand-in
        stand_in = emitter.buffers[input].memref
        input.type = stand_in.type
        stand_in.replace_all_uses_with(input)
        body.erase_argument(stand_in.index)
    signature = FunctionType([each.type for each in body.arguments], [each.type for each in end.operands])
    function.attributes |= {"function_type": TypeAttr(signature), "arg_attrs": ArrayAttr(attributes)}
    function.attributes.pop("res_attrs", None)


def _argument_attributes(function: func.FuncOp, results: Sequence[Value]) -> list[Attribute]:
    arguments, known = function.body.entry.arguments, function.attributes.get("arg_attrs")
    old = known.elements if isinstance(known, ArrayAttr) else [DictionaryAttr({})] * len(arguments)
    inputs = [_describing(each.type, "llvm.readonly") if _is_tensor(each) else old[each.index] for each in arguments]
    return inputs + [_describing(result.type, "bufferize.result", "llvm.noalias") for result in results]
