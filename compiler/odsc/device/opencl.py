"""OpenCL, through pyopencl."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from odsc.codegen.arguments import Array
from odsc.device.driver import OutOfMemory, Pointer, missing_package
from odsc.target import Gpu
from odsgen.diagnostics import Diagnostic

try:
    import pyopencl as cl
except ModuleNotFoundError:
    raise missing_package("opencl", "pyopencl") from None

_EXTENSIONS = {"f64": {"cl_khr_fp64"}, "64-bit atomics": {"cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"}}


@contextmanager
def _reported(action: str) -> Iterator[None]:
    try:
        yield
    except cl.MemoryError as problem:
        raise OutOfMemory(f"the device is out of memory: {problem}") from None
    except cl.Error as problem:
        raise Diagnostic(f"OpenCL cannot {action}: {problem}") from None


def _devices() -> list[cl.Device]:
    try:
        platforms = cl.get_platforms()
    except cl.Error:
        problem = Diagnostic("no OpenCL driver is installed")
        raise problem.note("install your GPU's, or PoCL for a CPU; OCL_ICD_VENDORS names a folder of drivers") from None
    devices = []
    for platform in platforms:
        with suppress(cl.Error):  # a driver with no device
            devices += platform.get_devices()
    return devices


def _takes_spirv(device: cl.Device) -> bool:
    with suppress(cl.Error):  # older than OpenCL 2.1
        return "SPIR-V" in device.il_version and device.address_bits == 64
    return False


def _best_device() -> cl.Device:
    """The first GPU that can run the kernels, or else the first other device."""
    devices = _devices()
    if not (able := list(filter(_takes_spirv, devices))):
        found = f"; the drivers have {', '.join(each.name for each in devices)}" if devices else ""
        raise Diagnostic(f"there is no OpenCL device that takes 64-bit SPIR-V{found}")
    return min(able, key=lambda device: not device.type & cl.device_type.GPU)


class OpenCL:
    def __init__(self) -> None:
        device = self._device = _best_device()
        lacks = frozenset(name for name, needed in _EXTENSIONS.items() if not needed <= set(device.extensions.split()))
        threads = min(device.max_work_group_size, device.max_work_item_sizes[0])
        self.gpu = Gpu("opencl", device.name, device.max_compute_units, threads, device.local_mem_size, lacks)
        self.memory_bytes: int = device.global_mem_size
        with _reported(f"open {device.name}"):
            self._context = cl.Context([device])
            self._queue = cl.CommandQueue(self._context)

    def enter(self) -> None:
        pass

    def leave(self) -> None:
        pass

    def allocate(self, size: int) -> cl.Buffer:
        if size > (most := self._device.max_mem_alloc_size):
            raise OutOfMemory(f"the device is out of memory: a buffer needs {size} bytes, and may have {most}")
        with _reported(f"allocate {size} bytes"):
            return cl.Buffer(self._context, cl.mem_flags.READ_WRITE, size)

    def free(self, memory: cl.Buffer) -> None:
        memory.release()

    def upload(self, target: Pointer, source: Array) -> None:
        with _reported("copy to the device"):
            cl.enqueue_copy(self._queue, target.memory, source, dst_offset=target.offset)

    def download(self, target: Array, source: Pointer) -> None:
        with _reported("copy from the device"):
            cl.enqueue_copy(self._queue, target, source.memory, src_offset=source.offset)

    def load(self, binary: bytes) -> cl.Program:
        is_exact = self._device.single_fp_config & cl.device_fp_config.CORRECTLY_ROUNDED_DIVIDE_SQRT
        flags = ["-cl-fp32-correctly-rounded-divide-sqrt"] if is_exact else []
        with _reported("build the kernels"), warnings.catch_warnings(action="ignore", category=cl.CompilerWarning):
            return cl.Program(self._context, binary).build(flags)

    def unload(self, module: cl.Program) -> None:
        pass  # pyopencl releases it with its last reference

    def kernel(self, module: cl.Program, name: str) -> cl.Kernel:
        with _reported(f"find the kernel {name}"):
            return cl.Kernel(module, name)

    def launch(
        self, kernel: cl.Kernel, grid: Sequence[int], block: Sequence[int], arguments: Sequence[Pointer | bytes]
    ) -> None:
        passed: list[cl.Buffer | bytes] = []
        for each in arguments:
            if isinstance(each, Pointer):
                passed += [each.memory, each.offset.to_bytes(8, "little", signed=True)]
            else:
                passed.append(each)
        with _reported("launch a kernel"):
            for number, each in enumerate(passed):
                kernel.set_arg(number, each)
            threads = [blocks * size for blocks, size in zip(grid, block, strict=True)]
            cl.enqueue_nd_range_kernel(self._queue, kernel, threads, block)

    def synchronize(self) -> None:
        with _reported("finish its kernels"):
            self._queue.finish()
