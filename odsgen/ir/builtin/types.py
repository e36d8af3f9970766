"""The builtin types that have no shape."""

from __future__ import annotations

import enum
from collections.abc import Iterable
from typing import Self

from odsgen.diagnostics import Diagnostic
from odsgen.ir.builtin import arguments
from odsgen.ir.builtin.floats import FORMATS, FloatFormat
from odsgen.ir.uniqued import Type

MAX_INTEGER_WIDTH = 2**24 - 1
_VECTOR_ELEMENT = frozenset({"mlir::VectorElementTypeInterface"})


class Signedness(enum.Enum):
    """How an integer type reads its top bit. The value is the prefix of the type's name."""

    SIGNLESS = "i"
    SIGNED = "si"
    UNSIGNED = "ui"

    __hash__ = object.__hash__  # faster than an Enum's own


class IntegerType(Type):
    """`i32`, `si8`, `ui64`"""

    __slots__ = ("width", "signedness")
    NAME = "builtin.integer"
    INTERFACES = _VECTOR_ELEMENT
    width: int
    signedness: Signedness

    def __new__(cls, width: int, signedness: Signedness = Signedness.SIGNLESS) -> Self:
        return cls.intern(arguments.natural(width), arguments.one(Signedness, signedness))

    @property
    def is_signless(self) -> bool:
        return self.signedness is Signedness.SIGNLESS

    @property
    def is_signed(self) -> bool:
        return self.signedness is Signedness.SIGNED

    @property
    def is_unsigned(self) -> bool:
        return self.signedness is Signedness.UNSIGNED

    def verify(self) -> None:
        if self.width > MAX_INTEGER_WIDTH:
            raise Diagnostic(f"integer bitwidth is limited to {MAX_INTEGER_WIDTH} bits")


class IndexType(Type):
    """`index`. Its constants are kept in 64 bits."""

    __slots__ = ()
    NAME = "builtin.index"
    INTERFACES = _VECTOR_ELEMENT
    width = 64

    def __new__(cls) -> Self:
        return cls.intern()


class FloatType(Type):
    """`f32`, `bf16`, `f8E4M3FN` and the others, by that name."""

    __slots__ = ("name",)
    NAME = "builtin.float"
    INTERFACES = _VECTOR_ELEMENT | {"mlir::FloatType"}
    name: str

    def __new__(cls, name: str) -> Self:
        if name not in FORMATS:
            raise ValueError(f"no float type is called {name!r}; there are {', '.join(FORMATS)}")
        return cls.intern(name)

    @property
    def format(self) -> FloatFormat:
        return FORMATS[self.name]

    @property
    def width(self) -> int:
        return self.format.width


class TokenType(Type):
    """`token`, which MLIR has added since 22."""

    __slots__ = ()
    NAME = "builtin.token"

    def __new__(cls) -> Self:
        return cls.intern()


class NoneType(Type):
    """`none`"""

    __slots__ = ()
    NAME = "builtin.none"

    def __new__(cls) -> Self:
        return cls.intern()


class ComplexType(Type):
    """`complex<f32>`"""

    __slots__ = ("element_type",)
    NAME = "builtin.complex"
    element_type: Type

    def __new__(cls, element_type: Type) -> Self:
        return cls.intern(arguments.one(Type, element_type))

    def verify(self) -> None:
        if not isinstance(self.element_type, IntegerType | FloatType):
            raise Diagnostic("invalid element type for complex")


class TupleType(Type):
    """`tuple<i32, f32>`"""

    __slots__ = ("types",)
    NAME = "builtin.tuple"
    types: tuple[Type, ...]

    def __new__(cls, types: Iterable[Type]) -> Self:
        return cls.intern(arguments.each(Type, types))

    def flattened(self) -> list[Type]:
        """Its types, with each nested tuple replaced by that tuple's."""
        return [leaf for type in self.types for leaf in (type.flattened() if isinstance(type, TupleType) else [type])]


class FunctionType(Type):
    """`(i32, i32) -> f32`"""

    __slots__ = ("inputs", "results")
    NAME = "builtin.function"
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]

    def __new__(cls, inputs: Iterable[Type], results: Iterable[Type]) -> Self:
        return cls.intern(arguments.each(Type, inputs), arguments.each(Type, results))


class GraphType(Type):
    """The signature of a graph. Like MLIR, we print it as a function type and have no syntax that reads it."""

    __slots__ = ("inputs", "results")
    NAME = "builtin.graph"
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]

    def __new__(cls, inputs: Iterable[Type], results: Iterable[Type]) -> Self:
        return cls.intern(arguments.each(Type, inputs), arguments.each(Type, results))


class OpaqueType(Type):
    """A type whose syntax nothing loaded knows, kept as text: `!ext.thing<1>` has the data `thing<1>`."""

    __slots__ = ("dialect", "data")
    NAME = "builtin.opaque"
    dialect: str
    data: str

    def __new__(cls, dialect: str, data: str) -> Self:
        return cls.intern(*arguments.each(str, (dialect, data)))


i1, i8, i16, i32, i64 = map(IntegerType, (1, 8, 16, 32, 64))
f16, bf16, f32, f64 = map(FloatType, ("f16", "bf16", "f32", "f64"))
index = IndexType()
