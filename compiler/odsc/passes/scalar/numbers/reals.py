"""Floating-point numbers. Each operation rounds to the number's own type."""

from __future__ import annotations

from collections.abc import Callable
from math import inf, nan
from typing import Any, Self

from ods_dialects import arith, math
from odsc.dialects._utils import builders
from odsc.passes.scalar.numbers import special
from odsc.passes.scalar.numbers.base import Number
from odsc.passes.scalar.numbers.integers import Integer
from odsgen.ir import FloatType, IntegerType, Operation, Type, f32, i1

_CONTRACT = arith.FastMathFlags.contract
_APPROXIMATE = arith.FastMathFlags.afn  # lets math-approximate put vector code in place of the C library's


def method(op: Callable[..., Operation], **attributes: Any) -> Callable[..., Real]:
    """The method that builds `op` on a number and any others of its type."""

    def build(self: Real, *others: Number | complex) -> Real:
        return Real(self.type, op(self.value, *(self.like(it).value for it in others), **attributes).result)

    return build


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
        resize = arith.ExtFOp if type.width > number.type.width else arith.TruncFOp
        return cls(type, resize(type, number.value).result)

    def compare(self, relation: str, other: Number | complex) -> Integer:
        predicate = arith.CmpFPredicate["UNE" if relation == "ne" else f"O{relation.upper()}"]
        return Integer(i1, arith.CmpFOp(predicate, self.value, self.like(other).value).result)

    __add__ = method(arith.AddFOp)
    __sub__ = method(arith.SubFOp)
    __mul__ = method(arith.MulFOp)
    __truediv__ = method(arith.DivFOp)
    __mod__ = method(arith.RemFOp)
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
    exp2 = method(math.Exp2Op, fastmath=_APPROXIMATE)
    expm1 = method(math.ExpM1Op, fastmath=_APPROXIMATE)
    log = method(math.LogOp, fastmath=_APPROXIMATE)
    log2 = method(math.Log2Op, fastmath=_APPROXIMATE)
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
    erf_inv = special.erf_inv
    lgamma = special.lgamma
    digamma = special.digamma
    polygamma = special.polygamma
    zeta = special.zeta
    bessel_i1e = special.bessel_i1e

    def __pow__(self, other: Number | complex) -> Real:
        """f64 has no approximation, and on the flag LLVM would multiply a whole power out, which loses digits."""
        flags = _APPROXIMATE if self.type.width <= f32.width else arith.FastMathFlags.none
        return method(math.PowFOp, fastmath=flags)(self, other)

    def multiply_add(self, factor: Number | complex, addend: Number | complex) -> Real:
        product = method(arith.MulFOp, fastmath=_CONTRACT)(self, factor)
        return method(arith.AddFOp, fastmath=_CONTRACT)(product, addend)

    def real(self) -> Self:
        return self

    def imag(self) -> Self:
        return self.like(0)

    def is_finite(self) -> Integer:
        return abs(self) < inf

    def conj(self) -> Self:
        return self

    def is_inf(self) -> Integer:
        return abs(self).equals(inf)

    def is_pos_inf(self) -> Integer:
        return self.equals(inf)

    def is_neg_inf(self) -> Integer:
        return self.equals(-inf)

    def next_after(self, target: Real) -> Real:
        bits, is_away = self.bits(), (self < target) ^ (self < 0)
        stepped = (bits + 1).choose(is_away, bits - 1).reinterpreted(self.type)
        stepped = stepped.unless(self.equals(0), bits.like(1).reinterpreted(self.type).copysign(target))
        return stepped.choose((self < target) | (self > target), nan).unless(self.equals(target), target)

    def sign(self) -> Real:
        return self.unless(abs(self) > 0, self.like(1).copysign(self))

    def logistic(self) -> Real:
        """With an exponential that cannot overflow, so that the small side stays accurate."""
        if self.type.width < f32.width:
            return self.to(f32).logistic().to(self.type)
        small = (-abs(self)).exp()
        return small.choose(self < 0, 1) / (1 + small)

    def bits(self) -> Integer:
        signless = IntegerType(self.type.width)
        return Integer(signless, arith.BitcastOp(signless, self.value).result)

    def total_order(self) -> Integer:
        """An integer that orders all floats, from -NaN to NaN."""
        bits = self.bits()
        return bits.unless(bits < 0, bits ^ (2 ** (self.type.width - 1) - 1))

    def reduce_precision(self, exponent_bits: int, mantissa_bits: int) -> Real:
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


def two_sum(x: Real, y: Real) -> tuple[Real, Real]:
    """The rounded sum, and exactly what the rounding lost."""
    total = x + y
    taken = total - x
    return total, (x - (total - taken)) + (y - taken)


def two_square(x: Real) -> tuple[Real, Real]:
    """The rounded square, and exactly what the rounding lost."""
    square = x * x
    return square, method(math.FmaOp)(x, x, -square)
