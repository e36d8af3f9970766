"""What a package needs to add an op of its own to the graph compiler."""

from odsc.dialects._utils.tensors import uniform_value
from odsc.passes.scalar.numbers import Number
from odsc.passes.stablehlo.types import tensor_type
from odsc.registry import add_patterns, custom_call, kernel

__all__ = ["Number", "add_patterns", "custom_call", "kernel", "tensor_type", "uniform_value"]
