"""CUDA's driver API, through NVIDIA's cuda-bindings. The driver compiles the PTX, so no toolkit is needed."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Sequence
from typing import Any

from odsc.codegen.arguments import Array, address
from odsc.device.driver import OutOfMemory, Pointer, missing_package
from odsc.target import CUDA_CHIPS, Gpu
from odsgen.diagnostics import Diagnostic

try:
    from cuda.bindings import driver as cu
except ModuleNotFoundError:
    raise missing_package("cuda", "cuda-bindings") from None

_STREAM = 0  # the default one, with which each copy is in order
_WORD = 8


def _call(function: Callable[..., Any], *arguments: Any) -> Any:
    """The bindings return a status, and then what C would write through a pointer."""
    status, *results = function(*arguments)
    if status == cu.CUresult.CUDA_ERROR_OUT_OF_MEMORY:
        raise OutOfMemory(f"the device is out of memory in {function.__name__}")
    if status == cu.CUresult.CUDA_ERROR_NO_DEVICE:
        raise Diagnostic("NVIDIA's driver finds no CUDA device")
    if status != cu.CUresult.CUDA_SUCCESS:
        raise Diagnostic(f"CUDA fails in {function.__name__} with {status.name}")
    return results[0] if results else None


def _at(pointer: Pointer) -> int:
    return int(pointer.memory) + pointer.offset


class Cuda:
    """The first device that CUDA_VISIBLE_DEVICES leaves, in the context that other libraries share."""

    def __init__(self) -> None:
        try:
            _call(cu.cuInit, 0)
        except (RuntimeError, OSError) as problem:
            raise Diagnostic("NVIDIA's driver is not installed").note(str(problem).partition("\n")[0]) from None
        device = _call(cu.cuDeviceGet, 0)

        def attribute(name: str) -> int:
            asked = getattr(cu.CUdevice_attribute, f"CU_DEVICE_ATTRIBUTE_{name}")
            return int(_call(cu.cuDeviceGetAttribute, asked, device))

        version = 10 * attribute("COMPUTE_CAPABILITY_MAJOR") + attribute("COMPUTE_CAPABILITY_MINOR")
        if not (chips := [chip for chip in CUDA_CHIPS if int(chip.removeprefix("sm_")) <= version]):
            raise Diagnostic(
                f"the CUDA device is an sm_{version}, but the oldest supported is {next(iter(CUDA_CHIPS))}"
            )
        threads, shared = attribute("MAX_THREADS_PER_BLOCK"), attribute("MAX_SHARED_MEMORY_PER_BLOCK")
        self.gpu = Gpu("cuda", chips[-1], attribute("MULTIPROCESSOR_COUNT"), threads, shared)
        self.memory_bytes: int = _call(cu.cuDeviceTotalMem, device)
        self._context = _call(cu.cuDevicePrimaryCtxRetain, device)

    def enter(self) -> None:
        _call(cu.cuCtxPushCurrent, self._context)

    def leave(self) -> None:
        _call(cu.cuCtxPopCurrent)

    def allocate(self, size: int) -> cu.CUdeviceptr:
        return _call(cu.cuMemAlloc, size)

    def free(self, memory: cu.CUdeviceptr) -> None:
        self.synchronize()  # a kernel may still use it
        _call(cu.cuMemFree, memory)

    def upload(self, target: Pointer, source: Array) -> None:
        _call(cu.cuMemcpyHtoD, _at(target), address(source), source.nbytes)

    def download(self, target: Array, source: Pointer) -> None:
        _call(cu.cuMemcpyDtoH, address(target), _at(source), target.nbytes)

    def load(self, binary: bytes) -> cu.CUmodule:
        text = ctypes.create_string_buffer(binary)  # PTX must end in a null character
        return _call(cu.cuModuleLoadData, ctypes.addressof(text))

    def unload(self, module: cu.CUmodule) -> None:
        _call(cu.cuModuleUnload, module)

    def kernel(self, module: cu.CUmodule, name: str) -> cu.CUfunction:
        return _call(cu.cuModuleGetFunction, module, name.encode())

    def launch(
        self, kernel: cu.CUfunction, grid: Sequence[int], block: Sequence[int], arguments: Sequence[Pointer | bytes]
    ) -> None:
        """The driver takes the address of each argument, and has copied them all when it returns."""
        words = (
            it.ljust(_WORD, b"\0") if isinstance(it, bytes) else _at(it).to_bytes(_WORD, "little") for it in arguments
        )
        values = ctypes.create_string_buffer(b"".join(words))
        start = ctypes.addressof(values)
        addresses = (ctypes.c_void_p * len(arguments))(*range(start, start + _WORD * len(arguments), _WORD))
        _call(cu.cuLaunchKernel, kernel, *grid, *block, 0, _STREAM, ctypes.addressof(addresses) if arguments else 0, 0)

    def synchronize(self) -> None:
        _call(cu.cuStreamSynchronize, _STREAM)
