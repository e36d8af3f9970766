"""The functions that the host's machine code calls to use the device.

That code sees a buffer of the device as an address that no memory of the host has, so it can take views as usual.
"""

from __future__ import annotations

import ctypes
import itertools
import struct
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np

from odsc.codegen.arguments import Array
from odsc.codegen.kernels import POINTER, Kernel, Kernels
from odsc.device.driver import Pointer
from odsc.device.memory import Buffer, Device
from odsgen.diagnostics import Diagnostic

_SPAN = 1 << 40  # the addresses of one buffer. It starts in their middle, since an empty view may point before it
_FIRST = (1 << 60) // _SPAN
_DONE = 1  # a callback gives 0 if it fails
_SIZES = struct.Struct("6q")  # of the grid and of a block; a word for each argument follows


class LoadedKernels:
    """The kernels and the globals of one program, on a device."""

    def __init__(self, device: Device, kernels: Kernels) -> None:
        self.device, self.globals = device, dict[int, Buffer]()
        self.by_reference: dict[bytes, tuple[Any, Kernel]] = {}
        with device.in_use():
            self._module = device.driver.load(kernels.binary) if kernels.by_reference else None
            for reference, kernel in kernels.by_reference.items():
                self.by_reference[reference.encode()] = device.driver.kernel(self._module, kernel.name), kernel

    def __del__(self) -> None:
        if getattr(self, "_module", None) is not None:
            self.device.pending.append(partial(self.device.driver.unload, self._module))


class Call:
    """One call of a compiled function. It holds the buffers that the host's code has addresses for."""

    def __init__(self, kernels: LoadedKernels) -> None:
        self.failure: BaseException | None = None
        self._kernels, self._device = kernels, kernels.device
        self._buffers: dict[int, Buffer] = {}
        self._numbers: dict[Buffer, int] = {}
        self._unused = itertools.count(_FIRST)
        self._freed: list[int] = []

    @contextmanager
    def running(self) -> Iterator[None]:
        _current.call = self
        try:
            yield
        finally:
            _current.call = None

    def address_of(self, buffer: Buffer) -> int:
        if buffer not in self._numbers:
            self._numbers[buffer] = self._freed.pop() if self._freed else next(self._unused)
            self._buffers[self._numbers[buffer]] = buffer
        return self._numbers[buffer] * _SPAN + _SPAN // 2

    def locate(self, address: int) -> tuple[Buffer, int]:
        """A buffer, and an offset in bytes."""
        number, offset = divmod(address, _SPAN)
        if number not in self._buffers:
            raise Diagnostic("this uses a buffer that is not on the device, or was freed")
        return self._buffers[number], offset - _SPAN // 2

    def allocate(self, size: int) -> int:
        if size < 0:
            raise Diagnostic("this allocates a negative size, or one that no machine can address")
        return self.address_of(self._device.allocate(size))

    def free(self, address: int) -> int:
        if address:  # the program owns no argument and no global
            self._freed.append(number := self._numbers.pop(self.locate(address)[0]))
            del self._buffers[number]
        return _DONE

    def copy(self, target: int, source: int, size: int) -> int:
        if target // _SPAN < _FIRST:
            buffer, offset = self.locate(source)
            buffer.read(host_bytes(target, size), offset)
        else:
            buffer, offset = self.locate(target)
            buffer.write(host_bytes(source, size), offset)
        return _DONE

    def load_global(self, address: int, size: int) -> int:
        """It is copied once, and then lives on the device."""
        if address not in self._kernels.globals:
            buffer = self._device.allocate(size)
            buffer.write(host_bytes(address, size))
            self._kernels.globals[address] = buffer
        return self.address_of(self._kernels.globals[address])

    def launch(self, reference: bytes, words: int) -> int:
        handle, kernel = self._kernels.by_reference[reference]
        data = ctypes.string_at(words, _SIZES.size + 8 * len(kernel.parameters))
        sizes, driver = _SIZES.unpack_from(data), self._device.driver
        if not all(0 <= size < 2**31 for size in sizes) or sizes[3] * sizes[4] * sizes[5] > driver.gpu.block_threads:
            grid, block = ("x".join(map(str, each)) for each in (sizes[:3], sizes[3:]))
            limit = f"{driver.gpu.chip} has at most {driver.gpu.block_threads} threads in a block"
            raise Diagnostic(f"cannot launch {grid} blocks of {block} threads").note(limit)
        if all(sizes):
            offsets = range(_SIZES.size, len(data), 8)
            arguments = [self._argument(data[at : at + 8], n) for at, n in zip(offsets, kernel.parameters, strict=True)]
            driver.launch(handle, sizes[:3], sizes[3:], arguments)
        return _DONE

    def _argument(self, word: bytes, size: int) -> Pointer | bytes:
        if size != POINTER:
            return word[:size]
        buffer, offset = self.locate(int.from_bytes(word, "little"))
        return Pointer(buffer.memory, offset)


def host_bytes(address: int, size: int) -> Array:
    return np.ctypeslib.as_array(ctypes.cast(address, ctypes.POINTER(ctypes.c_uint8)), [size])


_current = threading.local()


def _callback(method: Callable[..., int], *parameters: Any) -> Any:
    def answer(*arguments: Any) -> int:
        try:
            return method(_current.call, *arguments)
        except BaseException as problem:  # it cannot pass through machine code, so the call raises it again
            _current.call.failure = problem
            return 0

    return ctypes.CFUNCTYPE(ctypes.c_uint64, *parameters)(answer)


_ADDRESS, _SIZE = ctypes.c_uint64, ctypes.c_int64
_CALLBACKS = {
    "odsc_gpu_allocate": _callback(Call.allocate, _SIZE),
    "odsc_gpu_free": _callback(Call.free, _ADDRESS),
    "odsc_gpu_copy": _callback(Call.copy, _ADDRESS, _ADDRESS, _SIZE),
    "odsc_gpu_global": _callback(Call.load_global, _ADDRESS, _SIZE),
    "odsc_gpu_launch": _callback(Call.launch, ctypes.c_char_p, _ADDRESS),
}
SYMBOLS = {name: ctypes.c_size_t.from_buffer(callback).value for name, callback in _CALLBACKS.items()}
