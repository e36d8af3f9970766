"""An open device, its buffers, and the arrays that a user keeps there."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NoReturn

import numpy as np
from numpy.typing import DTypeLike

from odsc.codegen.arguments import Array
from odsc.device.driver import Driver, OutOfMemory, Pointer
from odsc.rounding import round_up
from odsc.target import check_device
from odsgen.diagnostics import ArgumentError

_SMALLEST_BUFFER = 256
_IDLE_SHARE = 8  # at most this part of the device's memory waits to be used again


class Device:
    """Allocating is slow and freeing waits for the device, so the memory of a buffer serves the next of its size."""

    def __init__(self, driver: Driver) -> None:
        self.driver = driver
        self.pending: deque[Callable[[], None]] = deque()  # left by finalizers, which may run at any time
        self._lock = threading.RLock()
        self._idle: dict[int, list[Any]] = {}
        self._idle_bytes = 0

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """One thread at a time."""
        with self._lock:
            self.driver.enter()
            try:
                yield
                self._run_pending()
            finally:
                self.driver.leave()

    def allocate(self, size: int) -> Buffer:
        self._run_pending()
        unit = max(_SMALLEST_BUFFER, 1 << max(size.bit_length() - 4, 0))  # sizes that are near share their memory
        size = max(round_up(size, unit), unit)
        if self._idle.get(size):
            self._idle_bytes -= size
            return Buffer(self, self._idle[size].pop(), size)
        try:
            return Buffer(self, self.driver.allocate(size), size)
        except OutOfMemory:
            self._shrink_to(0)
            return Buffer(self, self.driver.allocate(size), size)

    def keep(self, memory: Any, size: int) -> None:
        self._idle[size] = [*self._idle.pop(size, ()), memory]  # which makes this size the last to be freed
        self._idle_bytes += size
        self._shrink_to(self.driver.memory_bytes // _IDLE_SHARE)

    def _run_pending(self) -> None:
        while self.pending:
            self.pending.popleft()()

    def _shrink_to(self, limit: int) -> None:
        while self._idle_bytes > limit:
            size = next(iter(self._idle))
            for memory in self._idle.pop(size):
                self._idle_bytes -= size
                self.driver.free(memory)


class Buffer:
    """Memory on a device, for as long as this object lives."""

    def __init__(self, device: Device, memory: Any, size: int) -> None:
        self.device, self.memory, self._size = device, memory, size

    def __del__(self) -> None:
        self.device.pending.append(partial(self.device.keep, self.memory, self._size))

    def write(self, source: Array, offset: int = 0) -> None:
        if source.size:
            self.device.driver.upload(Pointer(self.memory, offset), source.reshape(-1).view(np.uint8))

    def read(self, target: Array, offset: int = 0) -> Array:
        if target.size:
            self.device.driver.download(target.reshape(-1).view(np.uint8), Pointer(self.memory, offset))
        return target


_open: dict[str, Device] = {}
_opening = threading.Lock()


def open_device(name: str) -> Device:
    check_device(name)
    with _opening:
        if name not in _open:
            _open[name] = Device(_driver(name))
        return _open[name]


def _driver(name: str) -> Driver:
    if name == "cuda":
        from odsc.device.cuda import Cuda

        return Cuda()
    from odsc.device.opencl import OpenCL

    return OpenCL()


class DeviceArray:
    """A contiguous array in the memory of a GPU. `numpy.asarray` copies it back."""

    def __init__(self, buffer: Buffer, shape: tuple[int, ...], dtype: np.dtype[Any]) -> None:
        self._buffer, self._shape, self._dtype = buffer, shape, dtype

    @property
    def shape(self) -> tuple[int, ...]:
        return self._shape

    @property
    def dtype(self) -> np.dtype[Any]:
        return self._dtype

    @property
    def device(self) -> str:
        return self._buffer.device.driver.gpu.device

    def __repr__(self) -> str:
        return f"<array of {self.dtype} with the shape {self.shape} on {self.device}>"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("an array on a GPU cannot be read without a copy")
        with self._buffer.device.in_use():
            return np.asarray(self._buffer.read(np.empty(self.shape, self.dtype)), dtype)

    def __reduce__(self) -> NoReturn:
        raise TypeError("an array on a GPU cannot be pickled or copied; call numpy.asarray on it first")


def buffer_of(array: DeviceArray) -> Buffer:
    return array._buffer


def to_device(array: Any, device: str) -> DeviceArray:
    """A copy of an array on a GPU. A function that is given one there leaves its results there too."""
    host = np.asarray(array, order="C")
    if host.dtype.hasobject or host.dtype.kind in "SU":
        raise ArgumentError(f"an array of {host.dtype} cannot be on a GPU")
    with (opened := open_device(device)).in_use():
        buffer = opened.allocate(host.nbytes)
        buffer.write(host)
    return DeviceArray(buffer, host.shape, host.dtype)
