"""The pass that gives every tensor a buffer."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from ods_dialects import func
from odsc.passes import Analyses, Pass, option
from odsc.passes.bufferization.conversion import Converter, can_convert
from odsc.passes.bufferization.donation import drop_donated_results
from odsc.passes.bufferization.placement import Placement
from odsc.passes.bufferization.roles import FUNCTION_BOUNDARY
from odsc.passes.linalg.decomposition import ConvertTensorToLinalg, DecomposeAggregates
from odsgen.ir import Operation, RankedTensorType, TensorType, Type


@dataclass
class OneShotBufferize(Pass):
    """Replace tensors with memrefs, in place wherever no value is lost. Only donated arguments are overwritten."""

    NAME = "one-shot-bufferize"

    bufferize_function_boundaries: bool = option(False, "convert arguments, results and calls too")
    function_boundary_type_conversion: Literal[
        "infer-layout-map", "identity-layout-map", "fully-dynamic-layout-map"
    ] = option("infer-layout-map", "the layout of arguments")
    allow_unknown_ops: bool = option(False, "leave other ops on tensors, between to_tensor and to_buffer")
    allow_return_allocs_from_loops: bool = option(True, "accepted for mlir-opt's sake: it is always allowed")

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        DecomposeAggregates().run(op, analyses)
        ConvertTensorToLinalg().run(op, analyses)
        ops = list(op.walk())
        for inner in ops:
            self._check(inner)
        placement = Placement(op, self._is_converted)
        for inner in ops:
            if isinstance(inner, func.FuncOp) and self._is_converted(inner):
                drop_donated_results(inner)
        any_layout = self.function_boundary_type_conversion != "identity-layout-map"
        Converter(placement, self._is_converted, any_layout).convert(op)

    def _is_converted(self, op: Operation) -> bool:
        return self.bufferize_function_boundaries if isinstance(op, FUNCTION_BOUNDARY) else can_convert(op)

    def _check(self, op: Operation) -> None:
        for type in _types_of(op):
            if isinstance(type, RankedTensorType) and type.encoding is not None:
                raise op.op_error(f"was not bufferized: '{type}' has an encoding")
            is_known = self.allow_unknown_ops or isinstance(op, FUNCTION_BOUNDARY) or can_convert(op)
            if isinstance(type, TensorType) and not is_known:
                raise op.op_error("was not bufferized: it has no form on memrefs")


def _types_of(op: Operation) -> Iterator[Type]:
    yield from (value.type for value in (*op.operands, *op.results))
    if isinstance(op, func.FuncOp):
        yield from (*op.function_type.inputs, *op.function_type.results)
