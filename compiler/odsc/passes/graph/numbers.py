from odsc.passes.scalar.numbers import Complex, Integer, Number, Real

__all__ = ["Complex", "Integer", "Number", "Real"]
