"""The builtin attributes that hold one value, or a plain collection."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self, cast

from odsgen.diagnostics import ArgumentError
from odsgen.ir.builtin import arguments
from odsgen.ir.builtin.affine import AffineConstant, AffineDim, AffineExpr, AffineSymbol
from odsgen.ir.builtin.affine_maps import AffineMap, IntegerSet
from odsgen.ir.builtin.types import FloatType, IndexType, IntegerType, NoneType, i1
from odsgen.ir.uniqued import Attribute, Type

DYNAMIC = -(2**63)
"""A size, stride or offset that is known only at run time: `?`."""

MEMREF_LAYOUT = "mlir::MemRefLayoutAttrInterface"
TYPED_ATTRIBUTE = "mlir::TypedAttr"
_TYPED = frozenset({TYPED_ATTRIBUTE})


def wrap(type: IntegerType | IndexType, value: int) -> int:
    """The value that these low bits have in this type: two's complement, unless it is unsigned or `i1`."""
    width = type.width
    if type is i1 or (isinstance(type, IntegerType) and type.is_unsigned):
        return value if value >= 0 and value.bit_length() <= width else value & ((1 << width) - 1)
    return _as_signed(value, width)


def _as_signed(value: int, width: int) -> int:
    if value.bit_length() < width:
        return value
    half = 1 << width >> 1
    return ((value + half) & ((1 << width) - 1)) - half


class IntegerAttr(Attribute):
    """`42 : i32`. The value wraps to the type's width, and is signed unless the type is unsigned or `i1`."""

    __slots__ = ("type", "value")
    NAME = "builtin.integer"
    INTERFACES = _TYPED
    type: IntegerType | IndexType
    value: int

    def __new__(cls, type: Type, value: int) -> Self:
        if not isinstance(type, (IntegerType, IndexType)):
            raise TypeError(f"an IntegerAttr needs an integer or index type, not '{type}'")
        known: Self | None = cls._instances.get((type, value := operator.index(value)))  # it needs no wrapping
        if known is not None:
            return known
        value = wrap(type, value)
        return cast("Self", BoolAttr(bool(value))) if type is i1 else cls.intern(type, value)

    @property
    def signed_value(self) -> int:
        return _as_signed(int(self.value), self.type.width)

    @property
    def unsigned_value(self) -> int:
        return self.value & ((1 << self.type.width) - 1)


class BoolAttr(IntegerAttr):
    """`true`, `false`: the integer attributes of type `i1`."""

    __slots__ = ()
    value: bool

    def __new__(cls, value: bool) -> Self:
        if value is None or isinstance(value, str | Attribute):
            raise ArgumentError(f"expected True or False, but got {value!r}")
        return cls.intern(i1, bool(value))


class FloatAttr(Attribute):
    """`1.5 : f32`. It is kept as its bits, so `-0.0` and each NaN are attributes of their own."""

    __slots__ = ("type", "bits")
    NAME = "builtin.float"
    INTERFACES = _TYPED
    type: FloatType
    bits: int

    def __new__(cls, type: Type, value: float) -> Self:
        if not isinstance(type, FloatType):
            raise TypeError(f"a FloatAttr needs a float type, not '{type}'")
        return cls.intern(type, type.format.encode(float(value)))

    @classmethod
    def from_bits(cls, type: FloatType, bits: int) -> Self:
        return cls.intern(type, bits)

    @property
    def value(self) -> float:
        return self.type.format.decode(self.bits)


class StringAttr(Attribute):
    """`"text"`. Bytes that are not UTF-8 are held as `surrogateescape` holds them."""

    __slots__ = ("value", "type")
    NAME = "builtin.string"
    INTERFACES = _TYPED
    value: str
    type: Type

    def __new__(cls, value: str, type: Type | None = None) -> Self:
        return cls.intern(arguments.one(str, value), arguments.optional(Type, type) or NoneType())


class UnitAttr(Attribute):
    """`unit`: it means something by being present."""

    __slots__ = ()
    NAME = "builtin.unit"

    def __new__(cls) -> Self:
        return cls.intern()


class TypeAttr(Attribute):
    """A type, used as an attribute."""

    __slots__ = ("value",)
    NAME = "builtin.type"
    value: Type

    def __new__(cls, value: Type) -> Self:
        return cls.intern(arguments.one(Type, value))


class _Collection(Attribute):
    __slots__ = ()

    def __bool__(self) -> bool:
        return True  # `if attribute:` asks whether there is one, not whether it is empty


class ArrayAttr(_Collection):
    """`[1, "two"]`: a sequence of attributes."""

    __slots__ = ("elements",)
    NAME = "builtin.array"
    elements: tuple[Attribute, ...]

    def __new__(cls, elements: Iterable[Attribute]) -> Self:
        return cls.intern(arguments.each(Attribute, elements))

    def __iter__(self) -> Iterator[Attribute]:
        return iter(self.elements)

    def __len__(self) -> int:
        return len(self.elements)

    def __getitem__(self, position: int) -> Attribute:
        return self.elements[position]


class DictionaryAttr(_Collection):
    """`{a = 1, b}`: a read-only mapping, sorted by name."""

    __slots__ = ("entries",)
    NAME = "builtin.dictionary"
    entries: tuple[tuple[str, Attribute], ...]

    def __new__(cls, mapping: Mapping[str, Attribute] | DictionaryAttr) -> Self:
        entries = [(arguments.one(str, name), arguments.one(Attribute, value)) for name, value in mapping.items()]
        return cls.intern(tuple(sorted(entries)))

    def items(self) -> tuple[tuple[str, Attribute], ...]:
        return self.entries

    def keys(self) -> list[str]:
        return [name for name, _ in self.entries]

    def values(self) -> list[Attribute]:
        return [value for _, value in self.entries]

    def get(self, name: str) -> Attribute | None:
        return next((value for key, value in self.entries if key == name), None)

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, name: str) -> Attribute:
        if (value := self.get(name)) is None:
            raise KeyError(name)
        return value


class DenseArrayAttr(_Collection):
    """`array<i32: 1, 2>`: a sequence of Python ints, bools or floats."""

    __slots__ = ("element_type", "raw")
    NAME = "builtin.dense_array"
    INTERFACES = frozenset({"mlir::BlobAttr"})
    element_type: IntegerType | FloatType
    raw: tuple[int, ...]  # integers as they are, floats as their bits

    def __new__(cls, element_type: Type, values: Iterable[Any]) -> Self:
        if isinstance(element_type, FloatType):
            return cls.intern(element_type, tuple(element_type.format.encode(float(value)) for value in values))
        if not isinstance(element_type, IntegerType):
            raise TypeError(f"a DenseArrayAttr needs an integer or float type, not '{element_type}'")
        return cls._of_integers(element_type, tuple(map(operator.index, values)))

    @classmethod
    def _of_integers(cls, element_type: IntegerType, integers: tuple[int, ...]) -> Self:
        known: Self | None = cls._instances.get((element_type, integers))  # these need no wrapping
        if known is not None:
            return known
        wrapped = (wrap(element_type, each) for each in integers)
        return cls.intern(element_type, tuple(map(bool, wrapped) if element_type is i1 else wrapped))

    @property
    def values(self) -> tuple[Any, ...]:
        if isinstance(self.element_type, FloatType):
            return tuple(map(self.element_type.format.decode, self.raw))
        return self.raw

    def __iter__(self) -> Iterator[Any]:
        return iter(self.values)

    def __len__(self) -> int:
        return len(self.raw)

    def __getitem__(self, position: int) -> Any:
        return self.values[position]


class SymbolRefAttr(Attribute):
    """`@root`, or `@root::@nested`."""

    __slots__ = ("root", "nested")
    NAME = "builtin.symbol_ref"
    root: str
    nested: tuple[str, ...]

    def __new__(cls, root: str, nested: Iterable[str] = ()) -> Self:
        return cls.intern(arguments.one(str, root), arguments.each(str, nested))


class AffineMapAttr(Attribute):
    """`affine_map<(d0) -> (d0 + 1)>`"""

    __slots__ = ("value",)
    NAME = "builtin.affine_map"
    INTERFACES = frozenset({MEMREF_LAYOUT, "mlir::OpAsmAttrInterface"})
    value: AffineMap

    def __new__(cls, value: AffineMap) -> Self:
        return cls.intern(arguments.one(AffineMap, value))

    @property
    def affine_map(self) -> AffineMap:
        return self.value


class IntegerSetAttr(Attribute):
    """`affine_set<(d0) : (d0 >= 0)>`"""

    __slots__ = ("value",)
    NAME = "builtin.integer_set"
    INTERFACES = frozenset({"mlir::OpAsmAttrInterface"})
    value: IntegerSet

    def __new__(cls, value: IntegerSet) -> Self:
        return cls.intern(arguments.one(IntegerSet, value))


class StridedLayoutAttr(Attribute):
    """`strided<[?, 1], offset: 4>`"""

    __slots__ = ("offset", "strides")
    NAME = "builtin.strided_layout"
    INTERFACES = frozenset({MEMREF_LAYOUT})
    offset: int
    strides: tuple[int, ...]

    def __new__(cls, offset: int, strides: Iterable[int]) -> Self:
        return cls.intern(arguments.integer(offset), tuple(map(arguments.integer, strides)))

    @property
    def affine_map(self) -> AffineMap:
        """The same layout as a map, with a symbol for each `?`."""
        symbols: list[AffineExpr] = []

        def term(value: int) -> AffineExpr:
            if value != DYNAMIC:
                return AffineConstant(value)
            symbols.append(AffineSymbol(len(symbols)))
            return symbols[-1]

        address = sum((AffineDim(axis) * term(stride) for axis, stride in enumerate(self.strides)), term(self.offset))
        return AffineMap(len(self.strides), len(symbols), [address])


class DistinctAttr(Attribute):
    """`distinct[0]<attribute>`: each call makes one that equals no other."""

    __slots__ = ("referenced", "identity")
    NAME = "builtin.distinct"
    referenced: Attribute
    identity: object

    def __new__(cls, referenced: Attribute | None = None) -> Self:
        return cls.intern(arguments.optional(Attribute, referenced) or UnitAttr(), object())


class OpaqueAttr(Attribute):
    """An attribute whose syntax nothing loaded knows, kept as text: `#ext.thing<1>` has the data `thing<1>`."""

    __slots__ = ("dialect", "data", "type")
    NAME = "builtin.opaque"
    INTERFACES = _TYPED
    dialect: str
    data: str
    type: Type

    def __new__(cls, dialect: str, data: str, type: Type | None = None) -> Self:
        return cls.intern(*arguments.each(str, (dialect, data)), arguments.optional(Type, type) or NoneType())
