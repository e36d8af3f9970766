"""Complex numbers, as pairs of reals."""

from __future__ import annotations

import functools
from collections.abc import Callable
from math import inf
from typing import Any, Self

from odsc.passes.graph.numbers.base import Number
from odsc.passes.graph.numbers.integers import Integer
from odsc.passes.graph.numbers.reals import Real
from odsgen.ir import ComplexType, Type, f64

_TANH_IS_ONE = 170  # tanh's real part is 1 long before this, and the square of sinh is still finite


def _in_double(function: Callable[..., Any]) -> Callable[..., Any]:
    """A formula rounds many times, so it runs in double precision."""

    @functools.wraps(function)
    def widened(self: Complex, *others: Number | complex) -> Any:
        result = function(*(self.like(each).to(ComplexType(f64)) for each in (self, *others)))
        return result.to(self.type if isinstance(result, Complex) else self.type.element_type)

    return widened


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

    def __mul__(self, other: Number | complex) -> Self:
        (a, b), (c, d) = self._pair(), self.like(other)._pair()
        return self.joined(a * c - b * d, a * d + b * c)

    def __neg__(self) -> Self:
        return self.joined(-self.real(), -self.imag())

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

    @_in_double
    def sign(self) -> Complex:
        size = abs(self)
        return self.joined(self.real() / size, self.imag() / size).unless(size.equals(0), self)

    @_in_double
    def sqrt(self) -> Complex:
        a, b = self._pair()
        large = (abs(a) / 2 + abs(self) / 2).sqrt()
        small = (abs(b) / (2 * large)).unless(large.equals(0), 0).unless(abs(b).equals(inf), inf)
        large = large.unless(abs(b).equals(inf), inf)
        return self.joined(large.unless(a < 0, small), small.unless(a < 0, large).copysign(b))

    @_in_double
    def rsqrt(self) -> Any:
        return 1 / self.sqrt()

    @_in_double
    def cbrt(self) -> Any:
        return self ** (1 / 3)

    @_in_double
    def exp(self) -> Complex:
        size, angle = self.real().exp(), self.imag()
        return self.joined(size * angle.cos(), (size * angle.sin()).unless(angle.equals(0), angle))

    @_in_double
    def expm1(self) -> Complex:
        a, b = self._pair()
        return self.joined(a.expm1() * b.cos() - 2 * (b / 2).sin().square(), self.exp().imag())

    @_in_double
    def log(self) -> Complex:
        return self.joined(abs(self).log(), self.imag().atan2(self.real()))

    @_in_double
    def log1p(self) -> Complex:
        a, b = self._pair()
        plain = self.joined(1 + a, b).log()
        return self.joined(plain.real().unless(abs(self) < 0.5, (a * (2 + a) + b * b).log1p() / 2), plain.imag())

    @_in_double
    def __pow__(self, other: Complex) -> Any:
        power = (other * self.log()).exp()
        return power.unless(self.equals(0) & (other.real() > 0), 0).unless(other.equals(0), 1)

    @_in_double
    def logistic(self) -> Any:
        is_left = self.real() < 0
        small = self.choose(is_left, -self).exp()
        return small.choose(is_left, 1) / (1 + small)

    @_in_double
    def sinh(self) -> Complex:
        a, b = self._pair()
        return self.joined(a.sinh() * b.cos(), a.cosh() * b.sin())

    @_in_double
    def cosh(self) -> Complex:
        a, b = self._pair()
        return self.joined(a.cosh() * b.cos(), a.sinh() * b.sin())

    @_in_double
    def tanh(self) -> Complex:
        sinh, tan = self.real().minimum(_TANH_IS_ONE).maximum(-_TANH_IS_ONE).sinh(), self.imag().tan()
        secant_squared = 1 + tan.square()
        scale = 1 + secant_squared * sinh.square()
        return self.joined(secant_squared * (1 + sinh.square()).sqrt() * sinh / scale, tan / scale)

    def sin(self) -> Any:
        return self._times_i().sinh()._over_i()

    def cos(self) -> Any:
        return self._times_i().cosh()

    def tan(self) -> Any:
        return self._times_i().tanh()._over_i()

    @_in_double
    def atan2(self, other: Complex) -> Any:
        return ((other + self._times_i()) / (other.square() + self.square()).sqrt()).log()._over_i()
