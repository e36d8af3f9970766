"""The program's memory: allocations that know their bounds and whether they are still alive."""

from __future__ import annotations

import bisect
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from odsc.interpreter.data import Fault

Storage = Literal["heap", "stack", "static"]

_ALIGNMENT = 64


class Allocation:
    """A run of bytes. Its address is the real one, so programs can compare and align pointers."""

    def __init__(self, data: NDArray[np.uint8], storage: Storage, whole: Allocation | None = None) -> None:
        self.data = data
        self.storage = storage
        self.address: int = data.ctypes.data
        self.is_alive = True
        self._whole = whole

    @property
    def whole(self) -> Allocation:
        return self._whole or self

    def part(self, start: int) -> Allocation:
        """The bytes from the offset `start` on, which live and die with these."""
        return Allocation(self.span(start, len(self.data) - start), self.storage, self.whole)

    def check(self, *, writing: bool = False) -> None:
        if not self.whole.is_alive:
            raise Fault(f"uses {self.storage} memory that was already freed")
        if writing and not self.data.flags.writeable:
            raise Fault("writes to read-only memory")

    def span(self, start: int, size: int, *, writing: bool = False) -> NDArray[np.uint8]:
        """`size` bytes from the offset `start`."""
        self.check(writing=writing)
        if start < 0 or start + size > len(self.data):
            raise Fault(f"accesses bytes {start} to {start + size} of an allocation of {len(self.data)}")
        return self.data[start : start + size]


class Memory:
    """Allocates, frees, and finds the allocation behind an address."""

    def __init__(self) -> None:
        self._by_address: list[Allocation] = []
        self._stack: list[Allocation] = []

    def fork(self) -> Memory:
        """The same allocations, with another stack."""
        other = Memory()
        other._by_address = self._by_address
        return other

    @property
    def heap_in_use(self) -> int:
        """How many heap allocations have not been freed."""
        return [allocation.storage for allocation in self._by_address].count("heap")

    def allocate(self, size: int, storage: Storage, alignment: int | None = None) -> Allocation:
        alignment = max(alignment or 1, _ALIGNMENT)
        try:
            padded = np.zeros(size + alignment, np.uint8)
        except (MemoryError, ValueError, OverflowError):
            raise Fault(f"cannot allocate {size} bytes") from None
        allocation = self.adopt(padded[-padded.ctypes.data % alignment :][:size], storage)
        if storage == "stack":
            self._stack.append(allocation)
        return allocation

    def adopt(self, data: NDArray[np.uint8], storage: Storage = "static") -> Allocation:
        allocation = Allocation(data, storage)
        bisect.insort(self._by_address, allocation, key=_address)
        return allocation

    def free(self, allocation: Allocation) -> None:
        allocation.check()
        if allocation.storage != "heap":
            raise Fault("frees memory that is not on the heap")
        self.release(allocation.whole)

    def release(self, allocation: Allocation) -> None:
        allocation.is_alive = False
        first = bisect.bisect_left(self._by_address, allocation.address, key=_address)
        del self._by_address[self._by_address.index(allocation, first)]

    @contextmanager
    def stack_scope(self) -> Iterator[None]:
        """Frees the stack allocations made inside it."""
        depth = self.stack_depth
        try:
            yield
        finally:
            self.unwind(depth)

    @property
    def stack_depth(self) -> int:
        return len(self._stack)

    def unwind(self, depth: int) -> None:
        while len(self._stack) > depth:
            self.release(self._stack.pop())

    def find(self, address: int, size: int = 0) -> Allocation:
        """The live allocation that holds these bytes. Those of a caller's arrays may overlap."""
        for index in reversed(range(bisect.bisect_right(self._by_address, address, key=_address))):
            allocation = self._by_address[index]
            if address + size <= allocation.address + len(allocation.data):
                return allocation
        raise Fault("accesses memory outside every live allocation" if address else "uses a null pointer")

    def span(self, address: int, size: int, *, writing: bool = False) -> NDArray[np.uint8]:
        allocation = self.find(address, size)
        return allocation.span(address - allocation.address, size, writing=writing)

    def string(self, address: int) -> bytes:
        """The C string at `address`."""
        allocation = self.find(address, 1)
        text, terminator, _ = allocation.data[address - allocation.address :].tobytes().partition(b"\0")
        if not terminator:
            raise Fault("reads a string that has no terminating zero")
        return text


def _address(allocation: Allocation) -> int:
    return allocation.address
