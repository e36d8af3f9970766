"""Constants of shaped types: dense, sparse, and held in a resource."""

from __future__ import annotations

import functools
import math
import struct
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self, cast
from weakref import WeakValueDictionary

from odsgen.diagnostics import ArgumentError, Diagnostic
from odsgen.ir.builtin import arguments
from odsgen.ir.builtin.attributes import TYPED_ATTRIBUTE, DenseArrayAttr, FloatAttr, IntegerAttr, wrap
from odsgen.ir.builtin.shaped import ShapedType
from odsgen.ir.builtin.types import ComplexType, FloatType, IndexType, IntegerType, i1
from odsgen.ir.uniqued import Attribute, Type

if TYPE_CHECKING:
    from numpy import dtype
    from numpy.typing import NDArray

Buffer = bytes | memoryview
Scalar = IntegerType | IndexType | FloatType
_UNSIGNED_CODES = {1: "B", 2: "H", 4: "I", 8: "Q"}


class ElementsAttr(Attribute):
    """A constant of a shaped type."""

    __slots__ = ()
    INTERFACES = frozenset({"mlir::ElementsAttr", TYPED_ATTRIBUTE})
    type: ShapedType

    @property
    def element_type(self) -> Type:
        return self.type.element_type

    @property
    def num_elements(self) -> int:
        return self.type.num_elements


class DenseElementsAttr(ElementsAttr):
    """`dense<[1, 2]> : tensor<2xi32>`, from an array, nested or flat lists, or one number or attribute for all.

    `data` holds whole little-endian bytes for each element, and only one element where all are equal.
    `buffer` is the same without a copy: for a large constant from bytecode, it is a view of the file.
    """

    __slots__ = ("type", "buffer", "_data", "__weakref__")
    NAME = "builtin.dense_int_or_fp_elements"
    buffer: Buffer
    _data: bytes

    def __new__(cls, type: Type, values: Any) -> Self:
        if not isinstance(type, ShapedType) or not type.has_static_shape:
            raise TypeError(f"a DenseElementsAttr needs a type with a static shape, not '{type}'")
        return cls.from_bytes(type, _encode(type, values))

    @classmethod
    def from_bytes(cls, type: ShapedType, data: Buffer) -> Self:
        """From the bytes of every element, or of one for all."""
        size = storage_size(type.element_type)
        if len(data) not in (size, size * type.num_elements):
            raise ValueError(f"'{type}' has {type.num_elements} elements, not {len(data) // size}")
        if _is_repeated(data, size):
            data = bytes(data[:size])
        if (attribute := _dense_constants.get((type, data))) is None:
            attribute = _dense_constants[type, data] = cls._allocate(type, data)
        return cast("Self", attribute)

    @property
    def data(self) -> bytes:
        if not hasattr(self, "_data"):
            self._data = bytes(self.buffer)
        return self._data

    @property
    def is_splat(self) -> bool:
        return len(self.buffer) == storage_size(self.element_type)

    @property
    def splat_value(self) -> IntegerAttr | FloatAttr | None:
        """The integer or float that every element equals, if there is one."""
        if not self.is_splat or isinstance(self.element_type, ComplexType):
            return None
        bits = int.from_bytes(self.data, "little")
        if isinstance(self.element_type, FloatType):
            return FloatAttr.from_bits(self.element_type, bits)
        return IntegerAttr(self.element_type, bits)

    @property
    def values(self) -> list[Any]:
        """Every element as a Python number, in row-major order."""
        scalar = scalar_type(self.element_type)
        decode = scalar.format.decode if isinstance(scalar, FloatType) else functools.partial(wrap, scalar)
        numbers: list[Any] = list(map(bool if scalar is i1 else decode, unpack_words(scalar, self.buffer)))
        if isinstance(self.element_type, ComplexType):
            numbers = list(map(complex, numbers[::2], numbers[1::2]))
        return numbers * self.num_elements if self.is_splat else numbers

    def to_numpy(self) -> NDArray[Any]:
        """A read-only array of the type's shape. It shares `buffer` where NumPy has the element type."""
        import numpy as np

        element_dtype = numpy_dtype(self.element_type)
        if _has_native_layout(self.element_type):
            flat = np.frombuffer(self.buffer, element_dtype)
        else:
            flat = np.array((self.resized(self.type.with_shape([])) if self.is_splat else self).values, element_dtype)
            flat.flags.writeable = False
        return np.broadcast_to(flat.reshape(()), self.type.shape) if self.is_splat else flat.reshape(self.type.shape)

    def resized(self, type: ShapedType) -> Self:
        """The same elements in another shape. A splat fills any."""
        return self.from_bytes(type, self.buffer)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_bytes, (self.type, self.data)


_dense_constants: WeakValueDictionary[tuple[Type, Buffer], DenseElementsAttr] = WeakValueDictionary()


def _is_repeated(data: Buffer, size: int) -> bool:
    """Whether all of the elements are equal."""
    if isinstance(data, bytes):  # which compare much faster than views do
        return data.endswith(data[:size]) and data.startswith(memoryview(data)[size:])
    return data[-size:] == data[:size] and data[size:] == data[:-size]


class DenseStringElementsAttr(ElementsAttr):
    """`dense<["a", "b"]> : tensor<2x!ext.string>`. `strings` has one entry where all are equal."""

    __slots__ = ("type", "strings")
    NAME = "builtin.dense_string_elements"
    strings: tuple[str, ...]

    def __new__(cls, type: ShapedType, strings: Iterable[str]) -> Self:
        strings = arguments.each(str, [strings] if isinstance(strings, str) else strings)
        if len(strings) not in (1, type.num_elements):
            raise ArgumentError(f"'{type}' has {type.num_elements} elements, not {len(strings)}")
        return cls.intern(type, strings[:1] if len(set(strings)) == 1 else strings)

    @property
    def is_splat(self) -> bool:
        return len(self.strings) == 1


class SparseElementsAttr(ElementsAttr):
    """`sparse<[[0, 1]], [5]> : tensor<2x2xi32>`: values at some indices, and zero elsewhere."""

    __slots__ = ("type", "indices", "values")
    NAME = "builtin.sparse_elements"
    indices: DenseElementsAttr
    values: DenseElementsAttr | DenseStringElementsAttr

    def __new__(
        cls, type: ShapedType, indices: DenseElementsAttr, values: DenseElementsAttr | DenseStringElementsAttr
    ) -> Self:
        return cls.intern(type, indices, values)

    def verify(self) -> None:
        shape, index_shape, value_shape = self.type.shape, self.indices.type.shape, self.values.type.shape
        if len(value_shape) != 1:
            raise Diagnostic("expected 1-d tensor for sparse element values")
        if index_shape != (*value_shape, len(shape)) and (index_shape != value_shape or len(shape) != 1):
            raise Diagnostic(
                f"expected shape ({list(shape)}); inferred shape of indices literal ({list(index_shape)}); "
                f"inferred shape of values literal ({list(value_shape)})"
            )
        coordinates = self.indices.values
        for number in range(value_shape[0]):
            point = coordinates[number * len(shape) : (number + 1) * len(shape)]
            if not all(0 <= coordinate < size for coordinate, size in zip(point, shape, strict=True)):
                raise Diagnostic(
                    f"sparse index #{number} is not contained within the value shape, "
                    f"with index={point}, and type='{self.type}'"
                )


class Resource:
    """A named blob of a file's `dialect_resources`. `data` is None until a file, or you, provide it."""

    __slots__ = ("alignment", "buffer", "name")

    def __init__(self, name: str, data: Buffer | None = None, alignment: int = 1) -> None:
        self.name = name
        self.buffer = data  # from bytecode, a view of the file
        self.alignment = alignment

    @property
    def data(self) -> bytes | None:
        if isinstance(self.buffer, memoryview):
            self.buffer = bytes(self.buffer)
        return self.buffer

    @data.setter
    def data(self, data: bytes | None) -> None:
        self.buffer = data

    def __reduce__(self) -> tuple[Any, ...]:
        return Resource, (self.name, self.data, self.alignment)


class DenseResourceElementsAttr(ElementsAttr):
    """`dense_resource<weights> : tensor<2xf32>`"""

    __slots__ = ("type", "resource")
    NAME = "builtin.dense_resource_elements"
    INTERFACES = ElementsAttr.INTERFACES | {"mlir::BlobAttr"}
    resource: Resource

    def __new__(cls, type: ShapedType, resource: Resource) -> Self:
        return cls.intern(type, resource)

    def to_dense(self) -> DenseElementsAttr:
        """The same elements, held in the attribute."""
        data = self.resource.buffer
        if data is None:
            raise Diagnostic(f"the file has no data for the resource '{self.resource.name}'")
        if not self.type.has_static_shape or len(data) != self.num_elements * storage_size(self.element_type):
            raise Diagnostic(f"the {len(data)} bytes of the resource '{self.resource.name}' do not fill '{self.type}'")
        return DenseElementsAttr.from_bytes(self.type, data)


def scalar_type(element_type: Type) -> Scalar:
    """The type of each number in an element: a complex one has two."""
    scalar = element_type.element_type if isinstance(element_type, ComplexType) else element_type
    if not isinstance(scalar, Scalar):
        raise Diagnostic(f"dense elements must be integers, floats or complex numbers, not '{element_type}'")
    return scalar


@functools.cache
def storage_size(element_type: Type) -> int:
    """The bytes that one dense element takes."""
    return max(1, math.ceil(scalar_type(element_type).width / 8)) * (2 if isinstance(element_type, ComplexType) else 1)


def pack_words(type: Scalar, words: Sequence[int]) -> bytes:
    """Dense data from the bits of each number."""
    size, mask = storage_size(type), (1 << type.width) - 1
    if code := _UNSIGNED_CODES.get(size):
        return struct.pack(f"<{len(words)}{code}", *[word & mask for word in words])
    return b"".join([(word & mask).to_bytes(size, "little") for word in words])


def unpack_words(type: Scalar, data: Buffer) -> Sequence[int]:
    """The bits of each number in dense data."""
    size = storage_size(type)
    if code := _UNSIGNED_CODES.get(size):
        return struct.unpack(f"<{len(data) // size}{code}", data)
    return [int.from_bytes(data[start : start + size], "little") for start in range(0, len(data), size)]


def array_of_words(type: Type, words: Sequence[int]) -> DenseArrayAttr:
    """A dense array from the bits of each number."""
    return DenseArrayAttr.intern(type, tuple(words)) if isinstance(type, FloatType) else DenseArrayAttr(type, words)


@functools.cache
def numpy_dtype(element_type: Type) -> dtype[Any]:
    """The narrowest NumPy type that holds every value of an element type. Signless integers are signed."""
    import numpy as np

    scalar = scalar_type(element_type)
    if isinstance(element_type, ComplexType) and isinstance(scalar, FloatType) and scalar.width <= 64:
        return np.dtype(np.complex128 if scalar.width == 64 else np.complex64)
    if scalar is not element_type or scalar.width > 64:
        raise Diagnostic(f"NumPy has no type for '{element_type}'")
    if isinstance(scalar, FloatType):
        if scalar.format.dtype and not scalar.format.struct_code:
            import ml_dtypes  # noqa: F401  (teaches NumPy these names)
        return np.dtype(scalar.format.dtype or np.float32)
    kind = "u" if isinstance(scalar, IntegerType) and scalar.is_unsigned else "i"
    return np.dtype(bool if scalar is i1 else f"{kind}{next(n for n in _UNSIGNED_CODES if n * 8 >= scalar.width)}")


def _has_native_layout(element_type: Type) -> bool:
    scalar = scalar_type(element_type)
    if isinstance(element_type, ComplexType):
        return isinstance(scalar, FloatType) and scalar.width in (32, 64)
    if isinstance(scalar, FloatType):
        return bool(scalar.format.dtype)
    return scalar is i1 or scalar.width in (8, 16, 32, 64)


def _encode(type: ShapedType, values: Any) -> bytes:
    element_type = type.element_type
    scalar = scalar_type(element_type)
    if hasattr(values, "dtype"):
        _check_shape(type, values.shape)
        if _has_native_layout(element_type) and _converts_as_meant(values.dtype, element_type):
            import numpy as np

            with np.errstate(over="ignore"):
                return np.asarray(values).astype(numpy_dtype(element_type), copy=False).tobytes()
        numbers = values.reshape(-1).tolist()
    else:
        numbers, shape = _flatten(values)
        _check_shape(type, shape)
    if isinstance(element_type, ComplexType):
        numbers = [part for number in numbers for part in (number.real, number.imag)]
    return pack_words(scalar, [_bits(scalar, number) for number in numbers])


def _check_shape(type: ShapedType, shape: tuple[int, ...]) -> None:
    """Dimensions of size 1 do not change the order of elements, so they may be missing or extra."""
    given, wanted = ([size for size in sizes if size != 1] for sizes in (shape, type.shape))
    if len(given) > 1 and given != wanted and type.num_elements:  # `from_bytes` counts a flat list
        raise ArgumentError(f"values of the shape {tuple(shape)} do not fit '{type}'")


def _converts_as_meant(source: dtype[Any], element_type: Type) -> bool:
    """Whether NumPy's cast does no more than round or wrap."""
    if source == numpy_dtype(element_type) or source.kind == "b":
        return True
    if isinstance(element_type, ComplexType | FloatType):
        return source.kind in "iuf" or (source.kind == "c" and isinstance(element_type, ComplexType))
    return source.kind in "iu" and element_type is not i1


def _flatten(values: Any) -> tuple[list[Any], tuple[int, ...]]:
    """The numbers in nested lists, and the shape of the nesting."""
    if getattr(values, "ndim", None) == 0 or isinstance(values, str) or not isinstance(values, Iterable):
        return [values], ()
    parts = [_flatten(part) for part in values]
    shapes = {shape for _, shape in parts}
    if len(shapes) > 1:
        raise ArgumentError("nested lists of values must be equally long")
    return [number for numbers, _ in parts for number in numbers], (len(parts), *next(iter(shapes), ()))


def _bits(type: Scalar, number: Any) -> int:
    if isinstance(number, FloatAttr) and number.type is type:
        return number.bits
    if isinstance(number, FloatAttr | IntegerAttr):
        number = number.value
    if isinstance(number, complex) and number.imag == 0:
        number = number.real
    if isinstance(number, complex | str):
        raise ArgumentError(f"{number!r} is no value of '{type}'")
    return type.format.encode(float(number)) if isinstance(type, FloatType) else arguments.integer(number)
