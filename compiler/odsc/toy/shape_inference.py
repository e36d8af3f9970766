"""Gives every tensor its shape, through the `ShapeInference` interface."""

from __future__ import annotations

from dataclasses import dataclass

from ods_dialects import toy
from ods_dialects.toy_interfaces import ShapeInference
from odsc.passes import Analyses, Pass
from odsgen.ir import Operation, UnrankedTensorType, Value, verify


@dataclass
class InferShapes(Pass):
    """Infer the shapes in `main`, once every call has been inlined."""

    NAME = "toy-shape-inference"
    ANCHOR = "toy.func"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        # A function that is still generic has no shapes to start from.
        if any(_lacks_shape(argument) for block in op.regions[0] for argument in block.arguments):
            return
        for inner in op.regions[0].walk():
            if isinstance(inner, toy.GenericCallOp):
                raise inner.error(f"cannot inline '{inner.callee}': it is recursive, or has no body")
            if any(isinstance(result.type, UnrankedTensorType) for result in inner.results):
                if not isinstance(inner, ShapeInference):
                    raise inner.error("unable to infer shape of operation without shape inference interface")
                inner.infer_shapes()
            verify(inner)  # now, while the op that is at fault has not been simplified away


def _lacks_shape(argument: Value) -> bool:
    return isinstance(argument.type, UnrankedTensorType | toy.StructType)
