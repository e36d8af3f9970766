"""What integers, reals and complex numbers share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Self, overload

from ods_dialects import arith
from odsgen.ir import ComplexType, FloatType, IntegerType, Type, Value

if TYPE_CHECKING:
    from odsc.passes.scalar.numbers.complexes import Complex
    from odsc.passes.scalar.numbers.integers import Integer
    from odsc.passes.scalar.numbers.reals import Real


class Number:
    """One element of a tensor. Each operation builds ops at the current insertion point.

    Both sides of an operator have one type; a Python number takes the type of the other side.
    """

    KINDS: ClassVar[dict[type[Type], type[Number]]] = {}

    def __init__(self, type: Type, *parts: Value) -> None:
        self.type = type
        self.parts = parts

    def __init_subclass__(cls, holds: type[Type]) -> None:
        Number.KINDS[holds] = cls

    @staticmethod
    def kind_of(element: Type) -> type[Number]:
        return Number.KINDS[type(element)]

    @classmethod
    def constant(cls, type: Type, number: Any) -> Self:
        raise NotImplementedError

    @classmethod
    def converted(cls, type: Type, number: Number) -> Self:
        raise NotImplementedError

    @property
    def value(self) -> Value:
        return self.parts[0]

    def like(self, other: Number | complex) -> Self:
        """`other` as a number of this type."""
        if not isinstance(other, Number):
            return self.constant(self.type, other)
        if not isinstance(other, type(self)) or other.type is not self.type:
            raise TypeError(f"cannot mix '{self.type}' and '{other.type}'; convert one of them with .to(type)")
        return other

    @overload
    def to(self, type: FloatType) -> Real: ...
    @overload
    def to(self, type: IntegerType) -> Integer: ...
    @overload
    def to(self, type: ComplexType) -> Complex: ...
    @overload
    def to(self, type: Type) -> Any: ...
    def to(self, type: Type) -> Any:
        """The nearest number of another type."""
        return self if type is self.type else Number.kind_of(type).converted(type, self)

    def choose(self, condition: Integer, other: Number | complex) -> Self:
        """This number where `condition` holds, and `other` elsewhere."""
        pairs = zip(self.parts, self.like(other).parts, strict=True)
        return type(self)(self.type, *(arith.SelectOp(condition.value, *pair).result for pair in pairs))

    def unless(self, condition: Integer, other: Number | complex) -> Self:
        """This number, but `other` where `condition` holds."""
        return self.like(other).choose(condition, self)

    def compare(self, relation: str, other: Number | complex) -> Integer:
        """The relations are eq, ne, lt, le, gt and ge."""
        raise NotImplementedError

    def equals(self, other: Number | complex) -> Integer:
        return self.compare("eq", other)

    def __lt__(self, other: Number | complex) -> Integer:
        return self.compare("lt", other)

    def __le__(self, other: Number | complex) -> Integer:
        return self.compare("le", other)

    def __gt__(self, other: Number | complex) -> Integer:
        return self.compare("gt", other)

    def __ge__(self, other: Number | complex) -> Integer:
        return self.compare("ge", other)

    def __bool__(self) -> bool:
        raise TypeError("this number is known only when the program runs; use .choose() or .unless(), not `if`")

    def __add__(self, other: Number | complex) -> Self:
        raise NotImplementedError

    def __sub__(self, other: Number | complex) -> Self:
        raise NotImplementedError

    def __mul__(self, other: Number | complex) -> Self:
        raise NotImplementedError

    def __truediv__(self, other: Number | complex) -> Self:
        raise NotImplementedError

    def __pow__(self, other: Number | complex) -> Self:
        raise NotImplementedError

    def __radd__(self, other: complex) -> Self:
        return self + other

    def __rsub__(self, other: complex) -> Self:
        return self.like(other) - self

    def __rmul__(self, other: complex) -> Self:
        return self * other

    def __rtruediv__(self, other: complex) -> Self:
        return self.like(other) / self

    def square(self) -> Self:
        return self * self

    def multiply_add(self, factor: Number | complex, addend: Number | complex) -> Self:
        """`self * factor + addend`, with one rounding where the machine can."""
        return self * factor + addend

    def maximum(self, other: Number | complex) -> Self:
        other = self.like(other)
        return self.unless(self < other, other)

    def minimum(self, other: Number | complex) -> Self:
        other = self.like(other)
        return self.unless(self > other, other)
