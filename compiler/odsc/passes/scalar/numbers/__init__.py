"""Scalars that compute by building `arith` and `math` ops, with StableHLO's meaning for each operation."""

from odsc.passes.scalar.numbers.base import Number
from odsc.passes.scalar.numbers.complexes import Complex
from odsc.passes.scalar.numbers.integers import Integer
from odsc.passes.scalar.numbers.reals import Real

__all__ = ["Complex", "Integer", "Number", "Real"]
