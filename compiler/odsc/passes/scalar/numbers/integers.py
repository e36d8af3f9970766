"""Integers and booleans. No operation is undefined: each gives what XLA gives."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self, overload

from ods_dialects import arith, math
from odsc.dialects._utils import builders
from odsc.passes.scalar.numbers.base import Number
from odsgen.ir import FloatType, IntegerType, Signedness, Type, f32, f64, i1

if TYPE_CHECKING:
    from odsc.passes.scalar.numbers.reals import Real


def _method(signed: Any, unsigned: Any = None, *, boolean: Any = None) -> Callable[..., Integer]:
    """The method that builds the op for its number's kind of integer."""

    def build(self: Integer, other: Number | complex) -> Integer:
        op = boolean if boolean and self.type is i1 else signed if self.is_signed or not unsigned else unsigned
        return Integer(self.type, op(self.value, self.like(other).value).result)

    return build


class Integer(Number, holds=IntegerType):
    """`type` may be unsigned, but the value's own type is signless, as `arith` wants."""

    type: IntegerType

    @classmethod
    def constant(cls, type: Type, number: Any) -> Self:
        assert isinstance(type, IntegerType)
        return cls(type, builders.constant(IntegerType(type.width), int(number)))

    @classmethod
    def converted(cls, type: Type, number: Number) -> Self:
        assert isinstance(type, IntegerType)
        if not isinstance(number, Integer | Number.KINDS[FloatType]):
            return cls.converted(type, number.real())  # type: ignore[attr-defined]
        if type is i1:
            return cls(type, number.compare("ne", 0).value)
        return cls._resized(type, number) if isinstance(number, Integer) else cls._saturated(type, number)

    @classmethod
    def _resized(cls, type: IntegerType, number: Integer) -> Self:
        if type.width == number.type.width:
            return cls(type, number.value)
        widen = arith.ExtSIOp if number.is_signed else arith.ExtUIOp
        resize = arith.TruncIOp if type.width < number.type.width else widen
        return cls(type, resize(IntegerType(type.width), number.value).result)

    @classmethod
    def _saturated(cls, type: IntegerType, real: Number) -> Self:
        """NaN gives zero."""
        x, is_signed = real if real.type is f64 else real.to(f32), not type.is_unsigned
        end = 2 ** (type.width - 1) if is_signed else 2**type.width
        least = -end if is_signed else 0
        inside = x.choose(x > least, least).choose(x < end, 0)
        truncate = arith.FPToSIOp if is_signed else arith.FPToUIOp
        return cls(type, truncate(IntegerType(type.width), inside.value).result).unless(x >= end, end - 1)

    @property
    def is_signed(self) -> bool:
        return self.type is not i1 and not self.type.is_unsigned

    def unsigned(self) -> Integer:
        return Integer(IntegerType(self.type.width, Signedness.UNSIGNED), self.value)

    def compare(self, relation: str, other: Number | complex) -> Integer:
        prefix = "" if relation in ("eq", "ne") else "s" if self.is_signed else "u"
        predicate = arith.CmpIPredicate[prefix + relation]
        return Integer(i1, arith.CmpIOp(predicate, self.value, self.like(other).value).result)

    __add__ = _method(arith.AddIOp, boolean=arith.OrIOp)
    __sub__ = _method(arith.SubIOp)
    __mul__ = _method(arith.MulIOp, boolean=arith.AndIOp)
    __and__ = _method(arith.AndIOp)
    __or__ = _method(arith.OrIOp)
    __xor__ = _method(arith.XOrIOp)
    maximum = _method(arith.MaxSIOp, arith.MaxUIOp)
    minimum = _method(arith.MinSIOp, arith.MinUIOp)

    # These two are for amounts that are known to be less than the width.
    __lshift__ = _method(arith.ShLIOp)
    __rshift__ = _method(arith.ShRSIOp, arith.ShRUIOp)

    def leading_zeros(self) -> Integer:
        return Integer(self.type, math.CountLeadingZerosOp(self.value).result)

    def population(self) -> Integer:
        return Integer(self.type, math.CtPopOp(self.value).result)

    def __neg__(self) -> Integer:
        return 0 - self

    def __invert__(self) -> Integer:
        return self ^ -1

    def __abs__(self) -> Integer:
        return self.maximum(-self) if self.is_signed else self

    def sign(self) -> Integer:
        return self.minimum(1).maximum(-1) if self.is_signed else self.minimum(1)

    def mulhi(self, other: Integer) -> Integer:
        multiply = arith.MulSIExtendedOp if self.is_signed else arith.MulUIExtendedOp
        return Integer(self.type, multiply(self.value, self.like(other).value).high)

    def _safe_divisor(self, divisor: Integer) -> Integer:
        """One in place of a divisor that would trap."""
        traps = divisor.equals(0)
        if self.is_signed:
            traps |= self.equals(1 << (self.type.width - 1)) & divisor.equals(-1)
        return divisor.unless(traps, 1)

    def __truediv__(self, other: Number | complex) -> Integer:
        divisor, divide = self.like(other), _method(arith.DivSIOp, arith.DivUIOp)
        return divide(self, self._safe_divisor(divisor)).unless(divisor.equals(0), -1)

    def __mod__(self, other: Number | complex) -> Integer:
        divisor, remainder = self.like(other), _method(arith.RemSIOp, arith.RemUIOp)
        return remainder(self, self._safe_divisor(divisor)).unless(divisor.equals(0), self)

    def __pow__(self, other: Number | complex) -> Integer:
        exponent, signed_power = self.like(other), _method(math.IPowIOp)
        if self.is_signed:
            return signed_power(self, exponent)
        return signed_power(self, exponent >> 1).square() * self.unless((exponent & 1).equals(0), 1)

    def _shifted(self, op: Any, amount: Integer) -> tuple[Integer, Integer]:
        """The shift by at most one less than the width, and whether the amount is more than that."""
        last = self.type.width - 1
        return _method(op)(self, amount.unsigned().minimum(last).to(self.type)), amount.unsigned() > last

    def shift_left(self, amount: Integer) -> Integer:
        shifted, is_too_far = self._shifted(arith.ShLIOp, amount)
        return shifted.unless(is_too_far, 0)

    def shift_right_logical(self, amount: Integer) -> Integer:
        shifted, is_too_far = self._shifted(arith.ShRUIOp, amount)
        return shifted.unless(is_too_far, 0)

    def shift_right_arithmetic(self, amount: Integer) -> Integer:
        return self._shifted(arith.ShRSIOp, amount)[0]

    def bits(self) -> Integer:
        return Integer(IntegerType(self.type.width), self.value)

    @overload
    def reinterpreted(self, type: FloatType) -> Real: ...
    @overload
    def reinterpreted(self, type: Type) -> Any: ...
    def reinterpreted(self, type: Type) -> Any:
        """The number of another type that has these bits."""
        value = self.value if isinstance(type, IntegerType) else arith.BitcastOp(type, self.value).result
        return Number.kind_of(type)(type, value)
