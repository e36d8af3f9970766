"""Turns what an entry point returns into NumPy's scalars and arrays."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.array_utils import byte_bounds

from odsc.codegen.arguments import Array
from odsc.codegen.jit import process
from odsc.passes.lowering.types import llvm_type, size_of
from odsc.rounding import ceil_div
from odsgen.ir import BaseMemRefType, MemRefType, Type
from odsgen.ir.builtin.elements import numpy_dtype


class ReturnedMemRef(NamedTuple):
    allocated: int  # null for a view of an argument or of a global
    start: int  # the address of the first element
    shape: tuple[int, ...]
    strides: list[int]  # in elements
    dtype: np.dtype[Any]


class _Allocation:
    """Memory from `malloc`, which is freed with the last array that uses it."""

    def __init__(self, address: int) -> None:
        self._address, self._free = address, process.free

    def __del__(self) -> None:
        self._free(self._address)


class _View:
    """Native memory as NumPy reads it. The array keeps this object, and so the memory's owner."""

    def __init__(self, memref: ReturnedMemRef) -> None:
        item_size = memref.dtype.itemsize
        self.owner: object = None
        self.__array_interface__: dict[str, Any] = {
            "version": 3,
            "typestr": f"|V{item_size}",
            "data": (memref.start, False),
            "shape": memref.shape,
            "strides": tuple(stride * item_size for stride in memref.strides),
        }


class Results:
    """Reads the results of one function."""

    def __init__(self, types: Sequence[Type]) -> None:
        self._types = types
        self._dtypes = [numpy_dtype(type.element_type if isinstance(type, BaseMemRefType) else type) for type in types]
        self._slot_types = [ctypes.c_int64 * ceil_div(size_of(llvm_type(type)), 8) for type in types]

    def slots(self) -> list[Any]:
        """Somewhere for the entry point to put each result."""
        return [slot_type() for slot_type in self._slot_types]

    def read(self, slots: Sequence[Any], array_of: Callable[[ReturnedMemRef], object]) -> list[Any]:
        return [
            array_of(_memref(_descriptor(type, slot), dtype))
            if isinstance(type, BaseMemRefType)
            else np.frombuffer(slot, dtype, 1)[0]
            for type, dtype, slot in zip(self._types, self._dtypes, slots, strict=True)
        ]


def _descriptor(type: BaseMemRefType, slot: Any) -> list[int]:
    if isinstance(type, MemRefType):
        return list(slot)
    rank, address = slot
    fields = list((ctypes.c_int64 * (3 + 2 * rank)).from_address(address))
    process.free(address)
    return fields


def _memref(descriptor: list[int], dtype: np.dtype[Any]) -> ReturnedMemRef:
    allocated, aligned, offset, *rest = descriptor
    rank = len(rest) // 2
    return ReturnedMemRef(allocated, aligned + offset * dtype.itemsize, tuple(rest[:rank]), rest[rank:], dtype)


def host_array(allocations: dict[int, _Allocation], arguments: Sequence[Any], memref: ReturnedMemRef) -> Array:
    """`allocations` is shared by the results of one call, which may be views of one."""
    view, allocated, start = _View(memref), memref.allocated, memref.start
    if allocated:
        if allocated not in allocations:
            allocations[allocated] = _Allocation(allocated)
        view.owner = allocations[allocated]
    elif (argument := next((each for each in arguments if _holds(each, start)), None)) is not None:
        view.owner, view.__array_interface__["data"] = argument, (start, not argument.flags.writeable)
    array: Array = np.asarray(view).view(memref.dtype)
    return array.copy() if view.owner is None else array  # a global may change, or be unloaded


def _holds(argument: object, address: int) -> bool:
    return isinstance(argument, np.ndarray) and address in range(*byte_bounds(argument))


def as_list(returned: Any) -> list[Any]:
    """The results of a function, which returns None, one result or a tuple of several."""
    if isinstance(returned, tuple):
        return list(returned)
    return [] if returned is None else [returned]
