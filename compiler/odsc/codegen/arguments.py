"""Checks the numbers and arrays that Python passes, and turns them into an entry point's arguments."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from odsc.codegen.entry_points import passed_type
from odsc.codegen.large_arrays import LARGE, large_array
from odsc.codegen.signatures import Parameter
from odsc.dialects.memref.layouts import strides_and_offset
from odsc.passes.lowering.types import llvm_type, width_of
from odsgen.diagnostics import ArgumentError
from odsgen.ir import DYNAMIC, BaseMemRefType, ComplexType, FloatType, IntegerType, MemRefType, Type
from odsgen.ir.builtin.elements import numpy_dtype

Array = NDArray[Any]

_HEADER_BYTES = object.__basicsize__
_word_at = ctypes.c_size_t.from_address
_CONTIGUOUS, _ALIGNED, _WRITEABLE = 0x1, 0x100, 0x400  # in `flags.num`


def address(array: Array) -> int:
    """What C's `PyArray_DATA` reads: the field after the object's header. `array.ctypes` takes ten times as long."""
    return _word_at(id(array) + _HEADER_BYTES).value


def contiguous_strides(shape: Sequence[int]) -> list[int]:
    return [math.prod(shape[dim + 1 :]) for dim in range(len(shape))]


def hazards(written: Sequence[int], arrays: Sequence[int]) -> list[tuple[int, int]]:
    """The pairs of arguments that must not overlap, since one of the two is written."""
    return sorted({(min(a, b), max(a, b)) for a in written for b in arrays if a != b})


def share_memory(first: Array, second: Array) -> bool:
    try:
        return bool(np.shares_memory(first, second, max_work=10_000))  # type: ignore[arg-type]
    except np.exceptions.TooHardError:
        return True


class ScalarArgument:
    def __init__(self, type: Type) -> None:
        self._type = type
        self._is_float, self._is_bits = isinstance(type, FloatType), passed_type(type) is not type
        self._width = width_of(llvm_type(type))
        self._lowest = 0 if getattr(type, "is_unsigned", False) else -(1 << self._width - 1)
        self._limit = 1 << (self._width - 1 if getattr(type, "is_signed", False) else self._width)

    def is_ready(self, given: object) -> bool:
        return False

    def check(self, given: Any) -> float:
        if not isinstance(given, int | float) and np.ndim(given) == 0:
            given = np.asarray(given).item()
        if not isinstance(given, int | float if self._is_float else int):
            raise ArgumentError(f"must be a number of type '{self._type}', not a {type(given).__name__}")
        if isinstance(self._type, FloatType):
            return self._type.format.encode(self._as_float(given)) if self._is_bits else self._as_float(given)
        if not self._lowest <= given < self._limit:
            raise ArgumentError(f"is {given}, which does not fit '{self._type}'")
        return int(given)

    def _as_float(self, number: float) -> float:
        try:
            return float(number)
        except OverflowError:
            raise ArgumentError(f"is an integer too large for '{self._type}'") from None

    def laid_out(self, number: float) -> float:
        return number

    def words(self, number: float) -> list[Any]:
        return [number]


class ComplexArgument(ScalarArgument):
    def __init__(self, type: ComplexType) -> None:
        self._type = type

    def check(self, given: Any) -> Any:
        number = np.asarray(given).item() if np.ndim(given) == 0 else given
        if not isinstance(number, int | float | complex):
            raise ArgumentError(f"must be a number of type '{self._type}', not a {type(given).__name__}")
        return complex(self._as_float(number.real), number.imag)

    def words(self, number: complex) -> list[Any]:
        return [number.real, number.imag]


class ArrayArgument:
    def __init__(self, parameter: Parameter) -> None:
        type = parameter.type
        assert isinstance(type, BaseMemRefType)
        self.is_written, self.is_result = parameter.is_written, parameter.is_result
        self._type = outer = parameter.outer_type or type
        self.dtype = numpy_dtype(outer.element_type)
        takes_unsigned = outer is type and isinstance(type.element_type, IntegerType) and type.element_type.is_signless
        self._other_dtype = np.dtype(self.dtype.str.replace("i", "u")) if takes_unsigned else self.dtype
        self.shape = outer.shape if outer.has_rank else None
        self._static_sizes = [(dim, size) for dim, size in enumerate(self.shape or ()) if size != DYNAMIC]
        self.bytes = math.prod(self.shape or ()) * self.dtype.itemsize
        self._strides = None
        if isinstance(type, MemRefType) and not type.has_identity_layout:
            self._strides = strides_and_offset(type)[0]
        self._dynamic_sizes, self._dynamic_strides = parameter.dynamic_sizes, parameter.dynamic_strides
        self._needed_flags = _CONTIGUOUS | _ALIGNED | (_WRITEABLE if self.is_written else 0)

    def is_ready(self, given: object) -> bool:
        """The quick test for the usual case: a right array that needs no copy."""
        return (
            type(given) is np.ndarray
            and given.dtype is self.dtype
            and (given.shape == self.shape or self._fits(given.shape))
            and given.flags.num & self._needed_flags == self._needed_flags
            and self._strides is None
        )

    def allocate(self) -> Array:
        if self.bytes < LARGE:
            return np.empty(self.shape or (), self.dtype)
        return large_array(self.bytes, self.shape or (), self.dtype)

    def check(self, given: Any) -> Array:
        array = given if type(given) is np.ndarray else self._as_array(given)
        self._check_type(array.dtype, array.shape)
        if self.is_written and not array.flags.writeable:
            raise ArgumentError("is read-only, but the function writes to it")
        return array

    def check_contiguous(self, dtype: np.dtype[Any], shape: tuple[int, ...]) -> None:
        """For an array that cannot be copied into another layout."""
        self._check_type(dtype, shape)
        strides = [stride * dtype.itemsize for stride in contiguous_strides(shape)]
        if not all(map(self._steps_by, shape, strides, self._strides or ())):
            raise ArgumentError(f"is contiguous, but '{self._type}' is not")

    def _check_type(self, dtype: np.dtype[Any], shape: tuple[int, ...]) -> None:
        if dtype != self.dtype and dtype != self._other_dtype:
            raise ArgumentError(f"must have the dtype {self.dtype}, for '{self._type}', not {dtype}")
        if self.shape is not None and len(shape) != len(self.shape):
            raise ArgumentError(f"must have the rank {len(self.shape)}, for '{self._type}', not {len(shape)}")
        if not self._fits(shape):
            raise ArgumentError(f"must have the shape of '{self._type}', not {shape}")

    def _fits(self, shape: tuple[int, ...]) -> bool:
        if self.shape is not None and len(shape) != len(self.shape):
            return False
        return not self._static_sizes or all(shape[dim] == size for dim, size in self._static_sizes)

    def _as_array(self, given: Any) -> Array:
        try:
            return np.asarray(given, copy=False if self.is_written else None)
        except ValueError:
            raise ArgumentError(f"must be an array for '{self._type}', not a {type(given).__name__}") from None

    def laid_out(self, array: Array) -> Array:
        """`array` itself if native code can use it as it is, and otherwise a copy that it can."""
        flags = array.flags
        if self._strides is None:
            return array if flags.c_contiguous and flags.aligned else array.copy()
        if flags.aligned and all(map(self._steps_by, array.shape, array.strides, self._strides)):
            return array
        copy = self._empty_with_strides(array)
        copy[...] = array
        return copy

    def _steps_by(self, size: int, stride: int, wanted: int) -> bool:
        if wanted == DYNAMIC:
            return size <= 1 or (stride % self.dtype.itemsize == 0 and (stride != 0 or not self.is_written))
        return size <= 1 or stride == wanted * self.dtype.itemsize

    def _empty_with_strides(self, array: Array) -> Array:
        assert self._strides is not None
        reaches = [
            (size - 1) * stride
            for size, stride in zip(array.shape, self._strides, strict=True)
            if stride != DYNAMIC and size
        ]
        start = -sum(min(reach, 0) for reach in reaches)  # negative strides reach back from the first element
        span, strides = sum(map(abs, reaches)) + 1, list(self._strides)
        for dim in reversed(self._dynamic_strides):
            strides[dim], span = span, span * max(array.shape[dim], 1)
        buffer = np.zeros(span, array.dtype)[start:]
        return np.lib.stride_tricks.as_strided(buffer, array.shape, [stride * array.itemsize for stride in strides])

    def words(self, array: Array) -> list[Any]:
        """What the entry point takes for an array that `laid_out` gave."""
        if self.shape is not None and not self._dynamic_strides:
            return [address(array), *map(array.shape.__getitem__, self._dynamic_sizes)]
        return self.words_at(address(array), array.shape, [stride // array.itemsize for stride in array.strides])

    def words_at(self, start: int, shape: Sequence[int], strides: Sequence[int] | None = None) -> list[Any]:
        """The same for elements at an address. The strides count elements, and by default are contiguous."""
        strides = strides or contiguous_strides(shape)
        if self.shape is None:
            fields = [0, start, 0, *shape, *strides]
            return [len(shape), (ctypes.c_int64 * len(fields))(*fields)]
        return [start, *(shape[dim] for dim in self._dynamic_sizes), *(strides[dim] for dim in self._dynamic_strides)]


def argument_for(parameter: Parameter) -> ScalarArgument | ArrayArgument:
    if isinstance(parameter.type, ComplexType):
        return ComplexArgument(parameter.type)
    return ArrayArgument(parameter) if isinstance(parameter.type, BaseMemRefType) else ScalarArgument(parameter.type)
