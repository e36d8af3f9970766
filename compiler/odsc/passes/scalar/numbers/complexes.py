"""Complex numbers, as pairs of reals."""

from __future__ import annotations

import functools
from collections.abc import Callable
from math import inf, log, pi
from typing import Any, Self, TypeVar

from odsc.passes.scalar.numbers.base import Number
from odsc.passes.scalar.numbers.integers import Integer
from odsc.passes.scalar.numbers.reals import Real, two_square, two_sum
from odsgen.ir import ComplexType, Type, f64

_TANH_IS_ONE = 20  # past this, the real part of tanh is 1 in f64
_EXP_IS_FINITE = 700
_SQUARE_IS_FINITE = 1e150


N = TypeVar("N", bound=Number)


def _in_double(function: Callable[..., N]) -> Callable[..., N]:
    """A formula rounds many times, so it runs in double precision."""

    @functools.wraps(function)
    def widened(self: Complex, *others: Number | complex) -> Any:
        result = function(*(self.like(each).to(ComplexType(f64)) for each in (self, *others)))
        return result.to(self.type if isinstance(result, Complex) else self.type.element_type)

    return widened


def _times(size: Real, factor: Real) -> Real:
    """A factor of zero gives zero, even if the size has overflowed."""
    return size.unless(factor.equals(0), size.like(1).copysign(size)) * factor


def _log_of_size(a: Real, b: Real, *, adds_one: bool) -> Real:
    """log |a + bi| or log |1 + a + bi|. Near the unit circle the squares cancel, so they are summed exactly."""
    (total, lost), (square, error) = two_square(a), two_square(b)
    lost += error
    for term in (2 * a if adds_one else a.like(-1), square):
        total, error = two_sum(total, term)
        lost += error
    x, y = abs(1 + a if adds_one else a), abs(b)
    large, small = x.maximum(y), x.minimum(y)
    ratio, is_near = (small / large).unless(small.equals(large), 1), (large > 0.5) & (large < 2)
    size = large.log().unless(is_near, 0) + ratio.square().unless(is_near, total + lost).log1p() / 2
    return size.unless(x.equals(inf) | y.equals(inf), inf)


class Complex(Number, holds=ComplexType):
    type: ComplexType

    @classmethod
    def joined(cls, real: Number, imag: Number) -> Self:
        return cls(ComplexType(real.type), real.value, imag.value)

    @classmethod
    def constant(cls, type: Type, number: Any) -> Self:
        assert isinstance(type, ComplexType)
        return cls.joined(*(Real.constant(type.element_type, part) for part in (number.real, number.imag)))

    @classmethod
    def converted(cls, type: Type, number: Number) -> Self:
        assert isinstance(type, ComplexType)
        real = number.to(type.element_type)
        return cls.joined(real, number.imag().to(real.type) if isinstance(number, Complex) else real.like(0))

    def real(self) -> Real:
        return Real(self.type.element_type, self.parts[0])

    def imag(self) -> Real:
        return Real(self.type.element_type, self.parts[1])

    def _pair(self) -> tuple[Real, Real]:
        return self.real(), self.imag()

    def compare(self, relation: str, other: Number | complex) -> Integer:
        (a, b), (c, d) = self._pair(), self.like(other)._pair()
        return b.compare(relation, d).choose(a.equals(c), a.compare(relation, c))

    def maximum(self, other: Number | complex) -> Self:
        return self.choose((self >= other) | self.compare("ne", self), other)

    def minimum(self, other: Number | complex) -> Self:
        return self.choose((self <= other) | self.compare("ne", self), other)

    def __add__(self, other: Number | complex) -> Self:
        (a, b), (c, d) = self._pair(), self.like(other)._pair()
        return self.joined(a + c, b + d)

    def __sub__(self, other: Number | complex) -> Self:
        (a, b), (c, d) = self._pair(), self.like(other)._pair()
        return self.joined(a - c, b - d)

    def plain_product(self, other: Number | complex) -> Self:
        (a, b), (c, d) = self._pair(), self.like(other)._pair()
        return self.joined(a * c - b * d, a * d + b * c)

    __mul__ = _in_double(plain_product)

    def multiply_add(self, factor: Number | complex, addend: Number | complex) -> Self:
        return self.plain_product(factor) + addend

    @_in_double
    def square(self) -> Complex:
        a, b = self._pair()
        return self.joined(((a - b) * (a + b)).unless(abs(a).equals(abs(b)) & a.is_finite(), 0), 2 * (a * b))

    def __neg__(self) -> Self:
        return self.joined(-self.real(), -self.imag())

    def conj(self) -> Self:
        return self.joined(self.real(), -self.imag())

    def _times_i(self) -> Self:
        return self.joined(-self.imag(), self.real())

    def _over_i(self) -> Self:
        return self.joined(self.imag(), -self.real())

    @_in_double
    def __truediv__(self, other: Complex) -> Complex:
        """Scales by the divisor's larger part, so that no square overflows."""
        is_tall = abs(other.real()) < abs(other.imag())
        (a, b), (c, d) = (each.unless(is_tall, each._over_i())._pair() for each in (self, other))
        ratio = (d / c).unless(c.equals(0), 0).unless(abs(d).equals(inf), c.like(1).copysign(d / c.sign()))
        scale = c + d * ratio
        return self.joined((a + b * ratio) / scale, (b - a * ratio) / scale)

    @_in_double
    def __abs__(self) -> Real:
        a, b = map(abs, self._pair())
        large, small = a.maximum(b), a.minimum(b)
        size: Real = large * (1 + (small / large).square()).sqrt()
        return size.unless(large.equals(0), 0).unless(a.equals(inf) | b.equals(inf), inf)

    def _rescaled(self) -> tuple[Complex, Real]:
        """This number times a square, so that its size is neither infinite nor subnormal; and that square's root."""
        a, b = self._pair()
        root = a.like(0.5).choose((abs(a) > 1) | (abs(b) > 1), 2.0**27)
        return self.joined(a * root.square(), b * root.square()), root

    @_in_double
    def sign(self) -> Complex:
        scaled, _ = self._rescaled()
        size = abs(scaled)
        return self.joined(scaled.real() / size, scaled.imag() / size).unless(size.equals(0), self)

    @_in_double
    def sqrt(self) -> Complex:
        (a, b), (scaled, root) = self._pair(), self._rescaled()
        large = ((abs(scaled.real()) + abs(scaled)) / 2).sqrt() / root
        small = (abs(b) / (2 * large)).unless(large.equals(0), 0).unless(abs(b).equals(inf), inf)
        large = large.unless(abs(b).equals(inf), inf)
        return self.joined(large.unless(a < 0, small), small.unless(a < 0, large).copysign(b))

    @_in_double
    def rsqrt(self) -> Complex:
        return 1 / self.sqrt()

    @_in_double
    def cbrt(self) -> Complex:
        return self ** (1 / 3)

    @_in_double
    def exp(self) -> Complex:
        """Where the size would overflow, its square root is multiplied in twice."""
        a, b = self._pair()
        is_large = a > _EXP_IS_FINITE
        size = a.unless(is_large, a / 2).exp()
        return self.joined(*(_times(size.choose(is_large, 1), _times(size, part)) for part in (b.cos(), b.sin())))

    @_in_double
    def exp2(self) -> Complex:
        a, b = self._pair()
        is_large, angle = a > _EXP_IS_FINITE, b * log(2)
        size = a.unless(is_large, a / 2).exp2()
        return self.joined(*(_times(size.choose(is_large, 1), _times(size, it)) for it in (angle.cos(), angle.sin())))

    @_in_double
    def expm1(self) -> Complex:
        (a, b), exp = self._pair(), self.exp()
        real = a.expm1() * b.cos() - 2 * (b / 2).sin().square()
        return self.joined(real.unless(a > _EXP_IS_FINITE, exp.real()), exp.imag())

    @_in_double
    def log(self) -> Complex:
        a, b = self._pair()
        return self.joined(_log_of_size(a, b, adds_one=False), b.atan2(a))

    @_in_double
    def log2(self) -> Complex:
        a, b = self.log()._pair()
        return self.joined(a / log(2), b / log(2))

    @_in_double
    def log1p(self) -> Complex:
        a, b = self._pair()
        return self.joined(_log_of_size(a, b, adds_one=True), b.atan2(1 + a))

    @_in_double
    def __pow__(self, other: Complex) -> Complex:
        """The real power keeps more digits than the exponential of a logarithm, which serves where that overflows."""
        (log_size, argument), (c, d) = self.log()._pair(), other._pair()
        size, angle = abs(self) ** c * (-d * argument).exp(), c * argument + _times(log_size, d)
        size = size.choose(size.is_finite() & (size > 0), (_times(log_size, c) - d * argument).exp())
        power = self.joined(_times(size, angle.cos()), _times(size, angle.sin()))
        return power.unless(self.equals(0) & (c > 0), 0).unless(other.equals(0), 1)

    @_in_double
    def logistic(self) -> Complex:
        is_left = self.real() < 0
        small = self.choose(is_left, -self).exp()
        return small.choose(is_left, 1) / (1 + small)

    @_in_double
    def sinh(self) -> Complex:
        a, b = self._pair()
        return self.joined(a.sinh() * b.cos(), _times(a.cosh(), b.sin()))

    @_in_double
    def cosh(self) -> Complex:
        a, b = self._pair()
        return self.joined(a.cosh() * b.cos(), _times(a.sinh(), b.sin()))

    @_in_double
    def tanh(self) -> Complex:
        a, b = self._pair()
        sinh, tan = a.sinh(), b.unless(abs(a).equals(inf) & ~b.is_finite(), 0).tan()
        secant_squared = 1 + tan.square()
        scale = 1 + secant_squared * sinh.square()
        near = self.joined(secant_squared * (1 + sinh.square()).sqrt() * sinh / scale, tan / scale)
        far = self.joined(a.sign(), 4 * tan / secant_squared * (-2 * abs(a)).exp())
        return near.unless(abs(a) > _TANH_IS_ONE, far)

    def sin(self) -> Complex:
        return self._times_i().sinh()._over_i()

    def cos(self) -> Complex:
        return self._times_i().cosh()

    def tan(self) -> Complex:
        return self._times_i().tanh()._over_i()

    @_in_double
    def atan2(self, other: Complex) -> Complex:
        return ((other + self._times_i()) / (other.square() + self.square()).sqrt()).log()._over_i()

    @_in_double
    def _asin_acos_kernel(self) -> Complex:
        """The size of the real part of sqrt(1 - z * z), and of the imaginary part of asin(z), by Kahan's products."""
        x, y = map(abs, self._pair())
        (a, b), (c, d) = self.joined(1 - x, y).sqrt()._pair(), self.joined(1 + x, y).sqrt()._pair()
        far = self.joined(y, _log_of_size(x, y, adds_one=False) + log(2))
        is_far = (x > _SQUARE_IS_FINITE) | (y > _SQUARE_IS_FINITE)
        return self.joined(a * c + b * d, (a * d + b * c).asinh()).unless(is_far, far)

    @_in_double
    def asin(self) -> Complex:
        (a, b), (cosine, size) = self._pair(), self._asin_acos_kernel()._pair()
        return self.joined(a.atan2(cosine), size.copysign(b))

    @_in_double
    def acos(self) -> Complex:
        (a, b), (sine, size) = self._pair(), self._asin_acos_kernel()._pair()
        return self.joined(sine.atan2(a), size.copysign(-b))

    def asinh(self) -> Complex:
        return self._times_i().asin()._over_i()

    def acosh(self) -> Self:
        angle, size = self.acos()._pair()
        return self.joined(abs(size), angle.copysign(self.imag()))

    @_in_double
    def atanh(self) -> Complex:
        a, b = self._pair()
        x, y = abs(a), abs(b)
        real = (4 * x / ((1 - x).square() + y.square())).log1p() / 4
        real = real.unless(x.equals(1) & (y < 1 / _SQUARE_IS_FINITE), (log(2) - y.log()) / 2)
        imag = (2 * y).atan2((1 - x) * (1 + x) - y.square()) / 2
        half = abs(self.joined(x / 2, y / 2))
        far = self.joined((x / 4 / half / half).unless(half.equals(inf), 0), y.like(pi / 2).choose(y >= 0, y))
        real, imag = self.joined(real, imag).unless(half > _SQUARE_IS_FINITE, far)._pair()
        return self.joined(real.copysign(a), imag.copysign(b))

    def atan(self) -> Complex:
        return self._times_i().atanh()._over_i()
