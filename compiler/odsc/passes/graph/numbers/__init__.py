"""Scalars that compute by building `arith` and `math` ops, with StableHLO's meaning for each operation."""

from odsc.passes.graph.numbers.base import Number
from odsc.passes.graph.numbers.complexes import Complex
from odsc.passes.graph.numbers.integers import Integer
from odsc.passes.graph.numbers.reals import Real

__all__ = ["Complex", "Integer", "Number", "Real"]
