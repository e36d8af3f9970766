"""The value of a memref: a strided view of an allocation."""

from __future__ import annotations

import functools
import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from odsc.interpreter.data import Array, Datum, Fault, dtype_of, element, in_bounds
from odsc.interpreter.memory import Allocation, Memory, Storage
from odsgen.ir import DYNAMIC, MemRefType, Type, VectorType


@dataclass(frozen=True)
class MemRef:
    """A buffer. `numpy.asarray` gives a view of its elements. The offset and strides count elements."""

    allocation: Allocation
    dtype: np.dtype[Any]
    offset: int
    sizes: Sequence[int]
    strides: Sequence[int]

    @functools.cached_property
    def array(self) -> Array:
        if min(self.sizes, default=0) < 0:
            raise Fault(f"uses a memref with the negative sizes {list(self.sizes)}")
        if 0 in self.sizes:
            return np.empty(self.sizes, self.dtype)
        item = self.dtype.itemsize
        strides = [stride * item for stride in self.strides]
        try:
            return np.ndarray(self.sizes, self.dtype, self.allocation.data, self.offset * item, strides)
        except (ValueError, TypeError):
            raise Fault("uses a memref that reaches outside its allocation") from None

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        self.allocation.check()
        return np.array(self.array, dtype, copy=copy)

    def writable(self) -> Array:
        self.allocation.check(writing=True)
        return self.array

    def load(self, indices: Sequence[int]) -> Datum:
        self.allocation.check()
        return element(self.array, in_bounds(indices, self.sizes))

    def store(self, indices: Sequence[int], value: Datum) -> None:
        self.writable()[in_bounds(indices, self.sizes)] = value

    def run(self, indices: Sequence[int], length: int, skip: int = 0, *, writing: bool = False) -> Array:
        """Adjacent elements, from `skip` past `indices`. They may cross the end of a row, but not the allocation's."""
        start = self.offset + sum(map(operator.mul, indices, self.strides)) + skip
        item = self.dtype.itemsize
        return self.allocation.span(start * item, length * item, writing=writing).view(self.dtype.base)


def element_dtype(element_type: Type) -> np.dtype[Any]:
    if isinstance(element_type, VectorType):
        return np.dtype((element_dtype(element_type.element_type), element_type.shape))
    if dtype_of(element_type).hasobject:
        raise Fault(f"keeps '{element_type}' in memory, which the interpreter cannot")
    return dtype_of(element_type)


def dense_strides(sizes: Sequence[int]) -> list[int]:
    strides = [1] * len(sizes)
    for axis in reversed(range(1, len(sizes))):
        strides[axis - 1] = strides[axis] * sizes[axis]
    return strides


def fill_dynamic(static: Sequence[int], dynamic: Sequence[int]) -> list[int]:
    """`static`, with the next of `dynamic` for each entry that is unknown."""
    remaining = iter(dynamic)
    return [next(remaining) if entry == DYNAMIC else entry for entry in static]


def static_layout(type: MemRefType) -> list[int]:
    """The offset, then the strides."""
    layout = type.strides_and_offset()
    if layout is None:
        raise Fault(f"uses '{type}', whose layout is not strided")
    return [layout[1], *layout[0]]


def allocate(
    memory: Memory,
    type: MemRefType,
    sizes: Sequence[int],
    storage: Storage,
    symbols: Sequence[int] = (),
    alignment: int | None = None,
) -> MemRef:
    """A new buffer of zeros. `symbols` gives the dynamic parts of its layout; without them, those are dense."""
    if min(sizes, default=0) < 0:
        raise Fault(f"allocates the negative sizes {list(sizes)}")
    layout = static_layout(type)
    if symbols and len(symbols) == layout.count(DYNAMIC):
        layout = fill_dynamic(layout, symbols)
    offset, *strides = _with_dense_defaults(layout, sizes)
    dtype = element_dtype(type.element_type)
    reach = [(size - 1) * stride for size, stride in zip(sizes, strides, strict=True)]
    count = 0 if 0 in sizes else offset + sum(max(each, 0) for each in reach) + 1
    return MemRef(memory.allocate(count * dtype.itemsize, storage, alignment), dtype, offset, sizes, strides)


def _with_dense_defaults(layout: list[int], sizes: Sequence[int]) -> list[int]:
    """Gives each dynamic stride, innermost first, the least value that clears all that is already laid out."""
    offset, *strides = layout
    for axis in reversed(range(len(sizes))):
        if strides[axis] == DYNAMIC:
            known = zip(sizes, strides, strict=True)
            strides[axis] = max((size * stride for size, stride in known if stride != DYNAMIC), default=1)
    return [0 if offset == DYNAMIC else offset, *strides]


def conforms(memref: MemRef, type: MemRefType) -> bool:
    """Whether `memref` has the rank, the static sizes and the static layout of `type`."""
    if len(memref.sizes) != type.rank or not shapes_agree(type.shape, memref.sizes):
        return False
    offset, *strides = [0, *dense_strides(memref.sizes)] if type.has_identity_layout else static_layout(type)
    moving = [stride if size > 1 else DYNAMIC for size, stride in zip(memref.sizes, strides, strict=True)]
    return 0 in memref.sizes or shapes_agree([offset, *moving], [memref.offset, *memref.strides])


def shapes_agree(static: Sequence[int], actual: Sequence[int]) -> bool:
    return all(expected in (DYNAMIC, found) for expected, found in zip(static, actual, strict=True))
