"""Arithmetic on the sum of two floats, and the elementary functions to a few more bits than one float holds."""

from __future__ import annotations

import decimal
import itertools
import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from ods_dialects import scf
from ods_dialects.math import FmaOp
from odsc.dialects._utils.builders import inside, scf_if
from odsc.passes.scalar.approximations import nearest_whole, split_log
from odsc.passes.scalar.numbers import Integer, Real
from odsc.passes.scalar.numbers.reals import method, two_sum
from odsc.passes.scalar.numbers.special import polynomial
from odsgen.ir import i32, i64

fma = method(FmaOp)  # unlike `multiply_add`, it never rounds the product


def _pi(bits: int) -> Fraction:
    """Euler's series, 2 + 1/3 * (2 + 2/5 * (2 + ...)), gains a bit with each term."""
    total = 0
    for k in range(bits, 0, -1):
        total = (2 << bits) + total * k // (2 * k + 1)
    return Fraction(total, 1 << bits)


PRECISE = decimal.Context(prec=50)
PI = _pi(1400)  # enough to reduce the largest f64
LN2 = Fraction(PRECISE.ln(2))


def _split(number: Fraction | float, like: Real, count: int) -> list[float]:
    """Up to `count` floats of a type, each the nearest to what those before it leave of `number`."""
    rest, parts = Fraction(number), list[float]()
    while rest and len(parts) < count:
        unit = Fraction(2) ** (math.frexp(rest)[1] - like.type.format.fraction_bits - 1)
        parts.append(float(round(rest / unit) * unit))
        rest -= Fraction(parts[-1])
    return parts or [0]


class Pair:
    """A finite number as its nearest float, `high`, and a correction. A plain float has none, which saves ops."""

    def __init__(self, high: Real, *low: Real) -> None:
        self.high, self.low = high, low

    @staticmethod
    def of_sum(large: Real, *corrections: Real) -> Pair:
        small = sum(corrections[1:], corrections[0])
        high = large + small
        return Pair(high, small - (high - large))

    def like(self, other: Operand) -> Pair:
        if isinstance(other, Pair):
            return other
        return Pair(other) if isinstance(other, Real) else Pair(*map(self.high.like, _split(other, self.high, 2)))

    def unless(self, condition: Integer, other: Operand) -> Pair:
        other = self.like(other)
        parts = itertools.zip_longest((self.high, *self.low), (other.high, *other.low), fillvalue=0)
        return Pair(*(self.high.like(own).unless(condition, new) for own, new in parts))

    def __neg__(self) -> Pair:
        return Pair(-self.high, *(-low for low in self.low))

    def __add__(self, other: Operand) -> Pair:
        other = self.like(other)
        return Pair.of_sum(*two_sum(self.high, other.high), *self.low, *other.low)

    def __sub__(self, other: Operand) -> Pair:
        return self + -self.like(other)

    def __mul__(self, other: Operand) -> Pair:
        other = self.like(other)
        product = self.high * other.high
        crossed = [*(low * other.high for low in self.low), *(low * self.high for low in other.low)]
        return Pair.of_sum(product, fma(self.high, other.high, -product), *crossed)

    def __truediv__(self, other: Operand) -> Pair:
        other = self.like(other)
        quotient = self.high / other.high
        rest = sum([*self.low, *(-quotient * low for low in other.low)], fma(-quotient, other.high, self.high))
        return Pair.of_sum(quotient, rest / other.high)

    def sqrt(self) -> Pair:
        root = self.high.sqrt()
        rest = sum(self.low, fma(-root, root, self.high))
        return Pair.of_sum(root, (rest / (2 * root)).unless(root.equals(0), 0))

    def polynomial(self, coefficients: Sequence[Fraction], in_pairs: int) -> Pair:
        """All but the first `in_pairs` terms are small enough for plain floats."""
        rest = polynomial(self.high, [float(each) for each in coefficients[in_pairs:]])
        total = Pair(rest * self.high) + coefficients[in_pairs - 1]
        for coefficient in reversed(coefficients[: in_pairs - 1]):
            total = total * self + coefficient
        return total


Operand = Pair | Real | Fraction | float


def series(term: Callable[[int], Any], largest: float, like: Real, spare_bits: int = 5) -> list[Any]:
    """The coefficients of a power series that count, beside 1, for an argument up to `largest`."""
    least = 2.0 ** -(like.type.format.fraction_bits + spare_bits)
    return [term(k) for k in itertools.takewhile(lambda k: abs(term(k)) * largest**k > least, itertools.count())]


def exp(x: Pair) -> tuple[Pair, Integer]:
    """`m` and `n` such that exp(x) is m * 2**n."""
    whole, n = nearest_whole(x.high * float(1 / LN2))
    rest = x - Pair(whole) * LN2
    return rest.polynomial(series(lambda k: Fraction(1, math.factorial(k + 1)), 0.35, x.high), 1) * rest + 1, n


def log(x: Pair, in_pairs: int = 1) -> Pair:
    """For a positive `x`, by the series of atanh. Each term `in_pairs` gives about six more bits."""
    n, f = split_log(x.high)
    s = Pair(f) / (Pair(f) + 2)
    terms = series(lambda k: Fraction(2, 2 * k + 1), 0.03, f, spare_bits=5 * in_pairs)
    total = Pair(n) * LN2 + (s * s).polynomial(terms, in_pairs) * s
    return total + x.low[0] / x.high if x.low else total


def angle(y: Pair, x: Pair) -> Pair:
    """atan2 in the first quadrant, away from the origin."""
    is_steep = y.high > x.high
    slope = y.unless(is_steep, x) / x.unless(is_steep, y)
    is_diagonal = slope.high > math.tan(math.pi / 8)
    t = slope.unless(is_diagonal, (slope - 1) / (slope + 1))
    small = Pair(t.high.square()).polynomial(series(lambda k: Fraction((-1) ** k, 2 * k + 1), 0.172, t.high), 1) * t
    flat = small.unless(is_diagonal, small + PI / 4)
    return flat.unless(is_steep, -flat + PI / 2)


_DIGIT_BITS = 24  # a digit fits an f32, and a sum of products fits an i64
_DIGIT_MASK = 2**_DIGIT_BITS - 1


def _two_over_pi(exponent: Integer, like: Real, count: int) -> list[Integer]:
    """The lowest `count` digits of 2/pi * 2**exponent, lowest first. Selects stand in for a table in memory."""
    top = like.type.format.bias + count * _DIGIT_BITS
    stages = (top // _DIGIT_BITS).bit_length()
    bits, shift = int(2 / PI * 2**top), top - exponent
    digits = [shift.like(bits >> (k * _DIGIT_BITS) & _DIGIT_MASK) for k in range(2**stages + count)]
    for step in (2**stage for stage in reversed(range(stages))):
        moves = shift >= step * _DIGIT_BITS
        digits = [own.unless(moves, higher) for own, higher in zip(digits, digits[step:], strict=False)]
        shift = shift.unless(moves, shift - step * _DIGIT_BITS)
    return [((high << _DIGIT_BITS | low) >> shift) & _DIGIT_MASK for low, high in itertools.pairwise(digits)]


def _reduce_huge(x: Real) -> tuple[Pair, Integer]:
    """Multiplies by 2/pi in fixed point, with two bits before the point, so that whole turns overflow and are lost."""
    format, bits = x.type.format, x.bits().to(i64)
    count, point = 3 * x.type.width // _DIGIT_BITS, _DIGIT_BITS - 2
    exponent = (bits >> format.fraction_bits) - (format.bias + format.fraction_bits)
    window = _two_over_pi(exponent + (count * _DIGIT_BITS - 2), x, count)
    significand = (bits & (2**format.fraction_bits - 1)) | 2**format.fraction_bits
    factors = [(significand >> k) & _DIGIT_MASK for k in range(0, format.fraction_bits + 1, _DIGIT_BITS)]
    digits, carry = [], bits.like(0)
    for k in range(count):
        column = sum((a * b for a, b in zip(factors, window[k::-1], strict=False)), carry)
        digits.append((column & _DIGIT_MASK).to(i32))
        carry = column >> _DIGIT_BITS
    quarters = (digits[-1] + 2 ** (point - 1)) >> point
    digits[-1] -= quarters << point
    first, *others = (digit.to(x.type) * 2.0 ** (-point - k * _DIGIT_BITS) for k, digit in enumerate(digits[::-1]))
    return sum(others, Pair(first)) * (PI / 2), quarters


def _reduce(x: Real) -> tuple[Pair, Integer]:
    whole, quarters = nearest_whole(x * float(2 / PI))
    first, second, third = _split(-PI / 2, x, 3)
    return Pair(whole) * second + fma(whole, first, x) + whole * third, quarters.to(i32)


def sine_and_cosine(x: Real) -> tuple[Pair, Pair, Integer]:
    """Those of what is left of an `x` that is not negative after a number of quarter turns, and that number."""
    is_huge = (x > 2 ** (x.type.format.fraction_bits * 3 // 4)) & x.is_finite()
    branch = scf_if(is_huge.value, [x.type, x.type, i32])
    for region, reduce in zip(branch.regions, (_reduce_huge, _reduce), strict=True):
        with inside(region):
            rest, quarters = reduce(x)
            scf.YieldOp([part.value for part in (rest.high, *rest.low, quarters)])
    high, low = (Real(x.type, part) for part in branch.results[:2])
    square = high * high
    odd = polynomial(square, series(lambda k: (-1) ** k / math.factorial(2 * k + 1), 0.64, x)[1:])
    even = polynomial(square, series(lambda k: (-1) ** k / math.factorial(2 * k), 0.64, x)[2:])
    leading = fma(high * -0.5, high, 1)
    cosine = Pair.of_sum(leading, fma(high * -0.5, high, 1 - leading), fma(square * square, even, -high * low))
    return Pair.of_sum(high, fma(high * square, odd, low * leading)), cosine, Integer(i32, branch.results[2])
