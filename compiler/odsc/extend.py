"""What a package needs to add an op of its own to the graph compiler."""

from odsc.dialects.stablehlo.tensors import uniform_value
from odsc.passes.graph.extensions import add_patterns, custom_call, kernel
from odsc.passes.graph.numbers import Number
from odsc.passes.graph.types import tensor_type

__all__ = ["Number", "add_patterns", "custom_call", "kernel", "tensor_type", "uniform_value"]
