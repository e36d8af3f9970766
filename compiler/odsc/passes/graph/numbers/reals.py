"""Floating-point numbers. Each operation rounds to the number's own type."""

from __future__ import annotations

from math import inf
from typing import Any, Self

from ods_dialects import arith, math
from odsc.dialects import builders
from odsc.passes.graph.numbers.base import Number, method
from odsc.passes.graph.numbers.integers import Integer
from odsgen.ir import FloatType, IntegerType, Type, f32, i1

_CONTRACT = arith.FastMathFlags.contract
_APPROXIMATE = arith.FastMathFlags.afn  # lets math-approximate put vector code in place of the C library's


class Real(Number, holds=FloatType):
    type: FloatType

    @classmethod
    def constant(cls, type: Type, number: Any) -> Self:
        return cls(type, builders.constant(type, float(number)))

    @classmethod
    def converted(cls, type: Type, number: Number) -> Any:
        assert isinstance(type, FloatType)
        if isinstance(number, Integer):
            return cls(type, (arith.SIToFPOp if number.is_signed else arith.UIToFPOp)(type, number.value).result)
        if not isinstance(number, Real):
            return number.real().to(type)  # type: ignore[attr-defined]
        if type.width == number.type.width:
            return number.to(f32).to(type)
        return cls(
            type, (arith.ExtFOp if type.width > number.type.width else arith.TruncFOp)(type, number.value).result
        )

    def compare(self, relation: str, other: Number | complex) -> Integer:
        predicate = arith.CmpFPredicate["UNE" if relation == "ne" else f"O{relation.upper()}"]
        return Integer(i1, arith.CmpFOp(predicate, self.value, self.like(other).value).result)

    __add__ = method(arith.AddFOp)
    __sub__ = method(arith.SubFOp)
    __mul__ = method(arith.MulFOp)
    __truediv__ = method(arith.DivFOp)
    __mod__ = method(arith.RemFOp)
    __pow__ = method(math.PowFOp)
    __neg__ = method(arith.NegFOp)
    __abs__ = method(math.AbsFOp)
    maximum = method(arith.MaximumFOp)
    minimum = method(arith.MinimumFOp)
    copysign = method(math.CopySignOp)
    ceil = method(math.CeilOp)
    floor = method(math.FloorOp)
    round = method(math.RoundOp)
    round_even = method(math.RoundEvenOp)
    sqrt = method(math.SqrtOp)
    rsqrt = method(math.RsqrtOp)
    cbrt = method(math.CbrtOp)
    exp = method(math.ExpOp, fastmath=_APPROXIMATE)
    expm1 = method(math.ExpM1Op, fastmath=_APPROXIMATE)
    log = method(math.LogOp, fastmath=_APPROXIMATE)
    log1p = method(math.Log1pOp, fastmath=_APPROXIMATE)
    tanh = method(math.TanhOp, fastmath=_APPROXIMATE)
    erf = method(math.ErfOp, fastmath=_APPROXIMATE)
    erfc = method(math.ErfcOp, fastmath=_APPROXIMATE)
    sin = method(math.SinOp)
    cos = method(math.CosOp)
    tan = method(math.TanOp)
    sinh = method(math.SinhOp)
    cosh = method(math.CoshOp)
    asin = method(math.AsinOp)
    acos = method(math.AcosOp)
    atan = method(math.AtanOp)
    atan2 = method(math.Atan2Op)
    asinh = method(math.AsinhOp)
    acosh = method(math.AcoshOp)
    atanh = method(math.AtanhOp)

    def multiply_add(self, factor: Number | complex, addend: Number | complex) -> Any:
        product = method(arith.MulFOp, fastmath=_CONTRACT)(self, factor)
        return method(arith.AddFOp, fastmath=_CONTRACT)(product, addend)

    def real(self) -> Self:
        return self

    def imag(self) -> Self:
        return self.like(0)

    def is_finite(self) -> Any:
        return abs(self) < inf

    def sign(self) -> Any:
        return self.unless(abs(self) > 0, self.like(1).copysign(self))

    def logistic(self) -> Any:
        """With an exponential that cannot overflow, so that the small side stays accurate."""
        if self.type.width < f32.width:
            return self.to(f32).logistic().to(self.type)
        small = (-abs(self)).exp()
        return small.choose(self < 0, 1) / (1 + small)

    def bits(self) -> Integer:
        signless = IntegerType(self.type.width)
        return Integer(signless, arith.BitcastOp(signless, self.value).result)

    def total_order(self) -> Any:
        """An integer that orders all floats, from -NaN to NaN."""
        bits = self.bits()
        return bits.unless(bits < 0, bits ^ (2 ** (self.type.width - 1) - 1))

    def reduce_precision(self, exponent_bits: int, mantissa_bits: int) -> Any:
        """Ties go to even. What is subnormal in the narrower format becomes zero."""
        own, rounded = self.type.format, self
        if (dropped := own.fraction_bits - mantissa_bits) > 0:
            bits = self.bits()
            half = ((bits >> dropped) & 1) + (2 ** (dropped - 1) - 1)
            rounded = ((bits + half) & -(2**dropped)).reinterpreted(self.type).choose(self.equals(self), self)
        if exponent_bits < own.exponent_bits:
            bias, size = 2 ** (exponent_bits - 1) - 1, abs(rounded)
            rounded = size.unless(size >= 2.0 ** (bias + 1), inf).unless(size < 2.0 ** (1 - bias), 0).copysign(self)
        return rounded
