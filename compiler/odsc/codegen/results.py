"""Turns what an entry point returns into NumPy's scalars and arrays."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.lib.array_utils import byte_bounds

from odsc.codegen.arguments import Array
from odsc.codegen.jit import process
from odsc.passes.lowering.types import llvm_type, size_of
from odsgen.ir import BaseMemRefType, MemRefType, Type
from odsgen.ir.builtin.elements import numpy_dtype


class _Allocation:
    """Memory from `malloc`, which is freed with the last array that uses it."""

    def __init__(self, address: int) -> None:
        self._address, self._free = address, process.free

    def __del__(self) -> None:
        self._free(self._address)


class _View:
    """Native memory as NumPy reads it. The array keeps this object, and so the memory's owner."""

    def __init__(self, start: int, shape: Sequence[int], strides: Sequence[int], item_size: int) -> None:
        self.owner: object = None
        self.__array_interface__: dict[str, Any] = {
            "version": 3,
            "typestr": f"|V{item_size}",
            "data": (start, False),
            "shape": tuple(shape),
            "strides": tuple(stride * item_size for stride in strides),
        }


class Results:
    """Reads the results of one function."""

    def __init__(self, types: Sequence[Type]) -> None:
        self._types = types
        self._dtypes = [numpy_dtype(type.element_type if isinstance(type, BaseMemRefType) else type) for type in types]
        self._slot_types = [ctypes.c_int64 * -(-size_of(llvm_type(type)) // 8) for type in types]

    def slots(self) -> list[Any]:
        """Somewhere for the entry point to put each result."""
        return [slot_type() for slot_type in self._slot_types]

    def read(self, slots: Sequence[Any], array_of: Callable[[list[int], Any], Any]) -> list[Any]:
        """`array_of` gets the fields of a memref's descriptor, and the dtype."""
        return [
            array_of(_descriptor(type, slot), dtype)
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


def host_array(allocations: dict[int, _Allocation], arguments: Sequence[Any], fields: list[int], dtype: Any) -> Array:
    """`allocations` is shared by the results of one call, which may be views of one."""
    allocated, aligned, offset, *rest = fields
    start, shape, strides = aligned + offset * dtype.itemsize, rest[: len(rest) // 2], rest[len(rest) // 2 :]
    view = _View(start, shape, strides, dtype.itemsize)
    if allocated:
        if allocated not in allocations:
            allocations[allocated] = _Allocation(allocated)
        view.owner = allocations[allocated]
    elif (argument := next((each for each in arguments if _holds(each, start)), None)) is not None:
        view.owner, view.__array_interface__["data"] = argument, (start, not argument.flags.writeable)
    array: Array = np.asarray(view).view(dtype)
    return array.copy() if view.owner is None else array  # a global may change, or be unloaded


def _holds(argument: Any, address: int) -> bool:
    return isinstance(argument, np.ndarray) and address in range(*byte_bounds(argument))
