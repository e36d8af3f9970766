"""How the interpreter holds values.

An integer is a Python `int`, signed unless its type is unsigned or `i1`. A float or a complex number is a NumPy scalar.
A vector or tensor is an array that nothing writes to.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from odsgen.diagnostics import Diagnostic
from odsgen.ir import (
    AffineMap,
    ArrayAttr,
    Attribute,
    BaseMemRefType,
    ComplexType,
    DenseElementsAttr,
    FloatAttr,
    FloatType,
    IndexType,
    IntegerAttr,
    IntegerType,
    ShapedType,
    Type,
    VectorType,
)
from odsgen.ir.builtin.attributes import wrap
from odsgen.ir.builtin.elements import DenseResourceElementsAttr, SparseElementsAttr, numpy_dtype

POINTER_WIDTH = 64

Array = NDArray[Any]
# Only the IR's types say which kind each of these is.
Scalar = Any  # an integer, a float or a complex number
Datum = Any  # what an SSA value holds: a scalar, an array, a memref, or a dialect's own


class Fault(Diagnostic):
    """The running op cannot go on. The interpreter puts the op's name and location in front of the message."""


def width_of(type: Type) -> int:
    """The bits of a scalar. A type with no width of its own is a pointer."""
    return getattr(type, "width", POINTER_WIDTH)


@functools.cache
def dtype_of(element_type: Type) -> np.dtype[Any]:
    """The dtype of an array of these elements, which are Python objects where NumPy has no such type."""
    if isinstance(element_type, FloatType) and not element_type.format.dtype:
        raise Fault(f"computes with '{element_type}', which NumPy has no type for")
    if isinstance(element_type, ShapedType):
        raise Fault(f"has elements of type '{element_type}', which the interpreter cannot hold")
    try:
        return numpy_dtype(element_type)
    except Diagnostic:
        return np.dtype(object)


def scalar(type: Type, number: Scalar) -> Scalar:
    """`number` wrapped or rounded to `type`."""
    if isinstance(type, IntegerType | IndexType):
        return wrap(type, int(number))
    if isinstance(type, ComplexType) and isinstance(part := type.element_type, FloatType):
        return dtype_of(type).type(complex(float(scalar(part, number.real)), float(scalar(part, number.imag))))
    if not isinstance(type, FloatType):
        return number
    # Going through f64 or f32, as NumPy and ml_dtypes do, would round twice.
    if isinstance(number, int) and number:
        return from_bits(type, type.format.encode_ratio(number < 0, abs(number), 1))
    if type.format.struct_code:
        return dtype_of(type).type(number)
    return from_bits(type, type.format.encode(float(number)))


def holds_integers(array: Array) -> bool:
    return array.dtype.kind in "biu"


def lanes(array: Array) -> list[Scalar]:
    """The elements of an array as the interpreter's scalars."""
    return array.ravel().tolist() if holds_integers(array) else list(array.flat)


def in_bounds(indices: Sequence[int], shape: Sequence[int]) -> tuple[int, ...]:
    for index, size in zip(indices, shape, strict=True):
        if not 0 <= index < size:
            raise Fault(f"accesses {list(indices)}, which is out of bounds for the shape {list(shape)}")
    return tuple(indices)


def element(array: Array, indices: Sequence[int]) -> Datum:
    """One of the interpreter's scalars, or a vector if dimensions are left."""
    found = array[tuple(indices)]
    if len(indices) < array.ndim:
        return found.copy()
    return found.item() if holds_integers(array) else found


def evaluate(map: AffineMap, inputs: Sequence[int]) -> tuple[int, ...]:
    try:
        return map.evaluate(inputs)
    except ZeroDivisionError:
        raise Fault("divides by zero") from None


def require_fixed_length(type: Type) -> None:
    if isinstance(type, VectorType) and type.is_scalable:
        raise Fault("uses a scalable vector, which the interpreter has no length for")


def from_lanes(type: ShapedType, values: Iterable[Scalar], shape: tuple[int, ...] | None = None) -> Array:
    require_fixed_length(type)
    return np.array(list(values), dtype_of(type.element_type)).reshape(type.shape if shape is None else shape)


def common_shape(operands: Sequence[Datum]) -> tuple[int, ...] | None:
    """That of the arrays among the operands of an elementwise op."""
    shapes = {operand.shape for operand in operands if isinstance(operand, np.ndarray)}
    if len(shapes) > 1:
        raise Fault(f"has operands of different shapes: {' and '.join(map(str, sorted(shapes)))}")
    return shapes.pop() if shapes else None


def lanewise(function: Callable[..., Scalar], type: Type, *operands: Datum) -> Datum:
    """Applies a function of scalars to scalars, or to each lane of arrays, for a result of `type`."""
    if not isinstance(type, ShapedType):
        return scalar(type, function(*operands))
    shape = common_shape(operands)
    if shape is None:
        shape = type.shape
    columns = [lanes(each) if isinstance(each, np.ndarray) else [each] * math.prod(shape) for each in operands]
    return from_lanes(type, (scalar(type.element_type, function(*row)) for row in zip(*columns, strict=True)), shape)


class _PoisonMemRef:
    def __getattr__(self, name: str) -> Any:
        raise Fault("uses a memref that is poison")


def zero(type: Type) -> Datum:
    """The value that stands for poison and for what was never set."""
    if isinstance(type, BaseMemRefType):
        return _PoisonMemRef()
    if isinstance(type, ShapedType) and not type.has_static_shape:
        raise Fault(f"gives no shape for its '{type}'")
    return lanewise(int, type, 0)


def to_bits(type: Type, value: Datum) -> int:
    """The bits of a scalar, or of a vector with its first lane lowest."""
    if isinstance(type, ShapedType):
        width = width_of(type.element_type)
        return sum(to_bits(type.element_type, lane) << (width * index) for index, lane in enumerate(lanes(value)))
    if isinstance(type, ComplexType):
        real, imaginary = (to_bits(type.element_type, scalar(type.element_type, it)) for it in (value.real, value.imag))
        return real | imaginary << width_of(type.element_type)
    number = int.from_bytes(value.tobytes(), "little") if isinstance(type, FloatType) else int(value)
    return number & ((1 << width_of(type)) - 1)


def from_bits(type: Type, bits: int) -> Datum:
    if isinstance(type, ShapedType):
        width = width_of(type.element_type)
        return from_lanes(type, (from_bits(type.element_type, bits >> (width * i)) for i in range(type.num_elements)))
    if isinstance(type, ComplexType):
        part = type.element_type
        return scalar(type, complex(float(from_bits(part, bits)), float(from_bits(part, bits >> width_of(part)))))
    bits &= (1 << width_of(type)) - 1
    if isinstance(type, FloatType):
        dtype = dtype_of(type)
        return np.frombuffer(bits.to_bytes(dtype.itemsize, "little"), dtype)[0]
    return scalar(type, bits)


def from_attribute(attribute: Attribute, type: Type) -> Datum:
    """The value of a constant of `type`. An attribute that is not made of numbers stands for itself."""
    match attribute:
        case IntegerAttr():
            return scalar(type, attribute.value)
        case FloatAttr():
            return from_bits(attribute.type, attribute.bits)
        case DenseElementsAttr():
            is_wide = dtype_of(attribute.element_type).hasobject
            return from_lanes(attribute.type, attribute.values) if is_wide else attribute.to_numpy()
        case DenseResourceElementsAttr():
            return from_attribute(attribute.to_dense(), type)
        case SparseElementsAttr():
            dense = np.array(zero(attribute.type))
            values = from_attribute(attribute.values, attribute.values.type)
            points = attribute.indices.to_numpy().reshape(len(values), dense.ndim)
            for point, value in zip(points[::-1], values[::-1], strict=True):  # as in MLIR, an index's first value wins
                dense[tuple(point)] = value
            return dense
        case ArrayAttr():
            return tuple(from_attribute(each, getattr(each, "type", type)) for each in attribute.elements)
    return attribute
