"""The meaning of the `stablehlo` dialect. A tensor is an array that nothing writes to."""

from odsc.interpreter.stablehlo import computation, elementwise, movement

__all__ = ["computation", "elementwise", "movement"]
