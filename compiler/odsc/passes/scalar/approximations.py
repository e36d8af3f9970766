"""Puts straight-line arithmetic, which vectorises, in place of calls to the C library."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from ods_dialects import arith
from odsc.dialects._utils.folding import uniform
from odsc.passes import Analyses, Pass
from odsc.passes.scalar.numbers import Integer, Real
from odsc.passes.scalar.numbers.special import fitted, polynomial
from odsgen.ir import InsertionPoint, Operation, Type, bf16, f16, f32, f64, i32, located_at
from odsgen.ir.rewrite import Rewriter
from odsgen.ir.rewrite.constants import constant_value


class _Precision(NamedTuple):
    exp_terms: int
    log_terms: int
    ln2_high: float  # has so few bits that its product with any exponent is exact
    ln2_low: float


_PRECISIONS: dict[Type, _Precision] = {
    f32: _Precision(7, 4, 22713 / 2**15, 1.4286068203094173e-06),
    f64: _Precision(13, 10, 2977044471 / 2**32, 1.9082149292705877e-10),
}


def _limited(x: Real, low: float, high: float) -> Real:
    """NaN stays. Unlike `maximum` and `minimum`, each side is one instruction on x86."""
    x = x.unless(x < low, low)
    return x.unless(x > high, high)


def _power_of_two(exponent: Integer, like: Real) -> Real:
    format = like.type.format
    return ((exponent + format.bias) << format.fraction_bits).reinterpreted(like.type)


def nearest_whole(x: Real) -> tuple[Real, Integer]:
    """As a float and as an integer. A huge `x` gives garbage, where a conversion would give poison."""
    shift = x.like(1.5 * 2**x.type.format.fraction_bits)  # adding this leaves a whole number in the low bits
    shifted = x + shift
    return shifted - shift, shifted.bits() - shift.bits()


def _split_exp(x: Real) -> tuple[Integer, Real]:
    """`n` and `p` such that exp(x) is 2**n * (1 + p)."""
    precision = _PRECISIONS[x.type]
    shift = x.like(1.5 * 2**x.type.format.fraction_bits)  # as in `nearest_whole`
    shifted = x.multiply_add(1 / math.log(2), shift)
    n = shifted - shift
    rest = n.multiply_add(-precision.ln2_low, n.multiply_add(-precision.ln2_high, x))
    series = polynomial(rest, [1 / math.factorial(k) for k in range(2, precision.exp_terms + 1)])
    return shifted.bits() - shift.bits(), series.multiply_add(rest * rest, rest)


def ldexp(x: Real, exponent: Integer) -> Real:
    """`x * 2**exponent`, in two steps so that the result may be subnormal or infinite."""
    half = exponent >> 1
    return x * _power_of_two(half, x) * _power_of_two(exponent - half, x)


def exp_limit(x: Real) -> float:
    """Past this, exp(x) is infinite and exp(-x) is zero."""
    return (x.type.format.bias + x.type.format.fraction_bits + 2) * math.log(2)


def exp(x: Real) -> Real:
    limit = exp_limit(x)
    is_zero = x < -limit  # a product that underflows is slow, and masked scores are common
    n, p = _split_exp(x.unless(x > limit, limit).unless(is_zero, 0))
    return ldexp(p + 1, n).unless(is_zero, 0)


def _split_exp2(x: Real, terms: int) -> tuple[Real, Integer]:
    """`m` and `n` such that 2**x is m * 2**n."""
    whole, n = nearest_whole(x)
    return polynomial(x - whole, [math.log(2) ** k / math.factorial(k) for k in range(terms + 1)]), n


def exp2(x: Real) -> Real:
    limit = x.type.format.bias + x.type.format.fraction_bits + 2
    return ldexp(*_split_exp2(_limited(x, -limit, limit), _PRECISIONS[x.type].exp_terms))


def _flat_point(x: Real) -> float:
    """Past this, exp(-x) is lost beside 1."""
    return (x.type.format.fraction_bits + 3) * math.log(2)


def _small_expm1(x: Real) -> Real:
    n, p = _split_exp(x)
    scale = _power_of_two(n, x)
    return p.multiply_add(scale, scale - 1)


def expm1(x: Real) -> Real:
    flat = _flat_point(x)
    return _small_expm1(_limited(x, -flat, flat)).copysign(x).unless(x > flat, exp(x))


def tanh(x: Real) -> Real:
    """Away from zero it is 1 less a small quotient, which rounds to exactly 1 where it should."""
    twice, limit = 2 * abs(x), _flat_point(x) + 1
    grown, is_large = _small_expm1(twice.unless(twice > limit, limit)), twice > 2
    quotient = grown.unless(is_large, 2) / (grown + 2)
    return quotient.unless(is_large, 1 - quotient).copysign(x)


def split_log(x: Real) -> tuple[Real, Real]:
    """`n` and a small `f` such that x is 2**n * (1 + f)."""
    format = x.type.format
    is_subnormal = x < 2.0 ** (1 - format.bias)
    bits = x.unless(is_subnormal, x * 2**format.fraction_bits).bits()
    exponent = (bits - x.like(math.sqrt(0.5)).bits()) >> format.fraction_bits
    f = (bits - (exponent << format.fraction_bits)).reinterpreted(x.type) - 1
    return exponent.to(i32).to(x.type) - x.like(format.fraction_bits).choose(is_subnormal, 0), f


def _logarithm(x: Real, join: Callable[[Real, Real, Real, Real], Real]) -> Real:
    """log(1 + f) is 2 * atanh(s), or f + s * rest, for s = f / (2 + f)."""
    precision, (n, f) = _PRECISIONS[x.type], split_log(x)
    s = f / (2 + f)
    square = s * s
    series = square * polynomial(square, [2 / (2 * k + 3) for k in range(precision.log_terms)])
    return with_limits_of_log(join(n, f, s, series - f), x)


def with_limits_of_log(logarithm: Real, x: Real) -> Real:
    return logarithm.choose(x < math.inf, x).unless(x < 0, math.nan).unless(x.equals(0), -math.inf)


def log(x: Real) -> Real:
    high, low = _PRECISIONS[x.type].ln2_high, _PRECISIONS[x.type].ln2_low
    return _logarithm(x, lambda n, f, s, rest: n.multiply_add(high, f + s.multiply_add(rest, n * low)))


def log2(x: Real) -> Real:
    return _logarithm(x, lambda n, f, s, rest: s.multiply_add(rest, f).multiply_add(1 / math.log(2), n))


def log1p(x: Real) -> Real:
    rounded = 1 + x
    lost = (x - (rounded - 1)) / rounded
    return (log(rounded) + lost.choose(lost.is_finite(), 0)).copysign(x)


_SIMPLE_POWERS: dict[float, Callable[[Real], Real]] = {
    -1: lambda x: 1 / x,
    0.5: lambda x: abs(x.sqrt()).unless(x.equals(-math.inf), math.inf),
    1: lambda x: x,
    2: lambda x: x * x,
}
_PAST_F32_EXPONENTS = 200


def _positive_power(x: Real, y: Real) -> Real:
    """2**(y * log2(x)) for f32. It is found to 32 bits in f64, so that a power which f32 holds is exact."""
    n, f = split_log(x)
    n, f = n.choose(x < math.inf, x).unless(x.equals(0), -math.inf).to(f64), f.to(f64)
    s = f / (2 + f)
    logarithm = s.multiply_add(polynomial(s * s, [2 / (2 * k + 1) / math.log(2) for k in range(7)]), n)
    power, exponent = _split_exp2(_limited(logarithm * y.to(f64), -_PAST_F32_EXPONENTS, _PAST_F32_EXPONENTS), 8)
    return (power * _power_of_two(exponent, power)).to(x.type)


def signed_power(size: Real, x: Real, y: Real, is_odd: Integer) -> Real:
    """x**y, given the `size` of |x|**y as its logarithm gives it."""
    size = size.unless(y.equals(0) | abs(x).equals(1), 1)
    return size.unless(is_odd, size.copysign(x))


def powf(x: Real, y: Real, positive_power: Callable[[Real, Real], Real] = _positive_power) -> Real:
    known = uniform(constant_value(y.value))
    if known is not None and known.value in _SIMPLE_POWERS:
        return _SIMPLE_POWERS[known.value](x)
    is_whole = y.floor().equals(y)
    power = signed_power(positive_power(abs(x), y), x, y, is_whole & ((y * 0.5).floor() < y * 0.5))
    return power.unless(~is_whole & (x < 0) & (x > -math.inf), math.nan)


_ERFC_IS_ZERO = 10.5


def _erfc_tail(u: float) -> float:
    """erfc(x) * exp(x * x) * (x + 2) is smooth in u = (x - 2) / (x + 2)."""
    x = 2 * (1 + u) / (1 - u)
    return math.erfc(x) * math.exp(x * x) * (x + 2)


def _erf_over_x(square: float) -> float:
    return math.erf(math.sqrt(square)) / math.sqrt(square)


def erfc(x: Real) -> Real:
    size = abs(x).unless(abs(x) > _ERFC_IS_ZERO, _ERFC_IS_ZERO)
    reciprocal = 1 / (size + 2)
    tail = polynomial((size - 2) * reciprocal, fitted(_erfc_tail, 9, -1, 0.7)) * reciprocal
    head = (size.bits() & -4096).reinterpreted(x.type)  # its square is exact
    n, p = _split_exp(-(head * head))
    small = ldexp(p.multiply_add(tail, tail) * polynomial((head - size) * (head + size), _EXP_NEAR_ZERO), n)
    return small.unless(x < 0, 2 - small).unless(size < 2.0**-25, 1)


def erf(x: Real) -> Real:
    near_zero = x * polynomial(x * x, fitted(_erf_over_x, 6, 0, 1))
    return near_zero.choose(abs(x) < 1, (1 - erfc(abs(x))).copysign(x))


_EXP_NEAR_ZERO = [1 / math.factorial(k) for k in range(5)]
_IN_DOUBLE = {f"math.{function.__name__}": function for function in (exp, exp2, expm1, tanh, log, log2, log1p)}
_IN_SINGLE: dict[str, Callable[..., Real]] = {**_IN_DOUBLE, "math.erf": erf, "math.erfc": erfc, "math.powf": powf}


class ApproximateMath(Pass):
    """Expand scalar exp, log, powf, tanh, erf and their kin into arithmetic, where they are marked fastmath<afn>."""

    NAME = "math-approximate"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        found = [inner for inner in op.walk() if _can_expand(inner)]
        for call in found:
            type = call.result.type
            with InsertionPoint(call), located_at(call):
                operands = [Real(type, each).to(f64 if type is f64 else f32) for each in call.operands]
                Rewriter().replace(call, _IN_SINGLE[call.OPERATION_NAME](*operands).to(type).value)
        if not found:
            analyses.preserve_all()


def _can_expand(op: Any) -> bool:
    return has_approximation(op) and arith.FastMathFlags.afn in op.fastmath


def has_approximation(op: Any) -> bool:
    if op.OPERATION_NAME not in _IN_SINGLE:
        return False
    return op.result.type in (f16, bf16, f32) or (op.result.type is f64 and op.OPERATION_NAME in _IN_DOUBLE)
