"""The meaning of the `stablehlo` dialect. A tensor is an array that nothing writes to."""

from odsc.interpreter.stablehlo import (
    computation,
    custom_calls,
    elementwise,
    movement,
    numerics,
    random_bits,
    regions,
    shorthands,
)

__all__ = ["computation", "custom_calls", "elementwise", "movement", "numerics", "random_bits", "regions", "shorthands"]
