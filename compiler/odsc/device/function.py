"""A compiled function whose arrays are on a GPU: what is copied there before a call, and back after it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.lib.array_utils import byte_bounds

from odsc.codegen.arguments import (
    Array,
    ArrayArgument,
    address,
    argument_for,
    contiguous_strides,
    hazards,
    share_memory,
)
from odsc.codegen.results import Results, ReturnedMemRef
from odsc.codegen.signatures import Signature
from odsc.device.launcher import Call, LoadedKernels, host_bytes
from odsc.device.memory import Buffer, Device, DeviceArray, buffer_of, to_device
from odsgen.diagnostics import ArgumentError, Diagnostic


class DeviceFunction:
    """Like a function for the CPU. If an argument is an array on the device, so are the arrays that it returns."""

    def __init__(
        self,
        signature: Signature,
        native: Callable[..., bytes | None],
        kernels: LoadedKernels,
        failure: Callable[[bytes], Diagnostic],
    ) -> None:
        self._signature, self._native, self._kernels, self._failure = signature, native, kernels, failure
        self._device = kernels.device
        self._parameters = list(map(argument_for, signature.parameters))
        self._inputs = [self._parameters[n] for n, each in enumerate(signature.parameters) if not each.is_result]
        arrays = {n: each for n, each in enumerate(self._inputs) if isinstance(each, ArrayArgument)}
        self._hazards = hazards([n for n, each in arrays.items() if each.is_written], list(arrays))
        self._results = Results(signature.results)

    def __repr__(self) -> str:
        return f"<compiled function @{self._signature.name} on {self._device.driver.gpu.device}>"

    def __call__(self, *arguments: Any) -> Any:
        if len(arguments) != len(self._inputs):
            raise self._signature.miscounted(len(arguments))
        given = [self._checked(number, argument) for number, argument in enumerate(arguments)]
        self._refuse_overlaps(given)
        call = Call(self._kernels)
        with self._device.in_use(), call.running():
            results = self._run(call, given, any(isinstance(each, DeviceArray) for each in given))
        return results[0] if len(results) == 1 else tuple(results) or None

    def _checked(self, number: int, argument: Any) -> Any:
        parameter = self._inputs[number]
        try:
            if not isinstance(parameter, ArrayArgument) or not isinstance(argument, DeviceArray):
                return parameter.check(argument)
            if buffer_of(argument).device is not self._device:
                raise ArgumentError(f"is on {argument.device}, not on {self._device.driver.gpu.device}")
            parameter.check_contiguous(argument.dtype, argument.shape)
            return argument
        except ArgumentError as problem:
            raise self._signature.misused(f"argument #{number} {problem.message}") from None

    def _refuse_overlaps(self, given: Sequence[Any]) -> None:
        for first, second in self._hazards:
            if _overlap(given[first], given[second]):
                raise self._signature.misused(f"cannot take overlapping arrays on a GPU, as #{first} and #{second} are")

    def _run(self, call: Call, given: Sequence[Any], stays_on_device: bool) -> list[Any]:
        remaining = iter(given)
        words, outputs, copies_back = list[Any](), list[DeviceArray](), list[Callable[[], None]]()
        for parameter in self._parameters:
            if not isinstance(parameter, ArrayArgument):
                words += parameter.words(next(remaining))
                continue
            if parameter.is_result:
                array = DeviceArray(self._device.allocate(parameter.bytes), parameter.shape or (), parameter.dtype)
                outputs.append(array)
            else:
                array = next(remaining)
            if isinstance(array, DeviceArray):
                words += parameter.words_at(call.address_of(buffer_of(array)), array.shape)
            else:
                copy = _Copy(parameter.laid_out(array if array.flags.c_contiguous else array.copy()), self._device)
                words += parameter.words_at(call.address_of(copy.buffer) + copy.offset, array.shape, copy.strides)
                if parameter.is_written:
                    copies_back.append(partial(copy.read_into, array))
        slots = self._results.slots()
        message = self._native(*words, *slots)
        if call.failure is None:
            self._device.driver.synchronize()
            for copy_back in copies_back:
                copy_back()
        if message is not None:
            raise self._explained(message, call.failure)
        results = self._results.read(slots, partial(_result, call, stays_on_device))
        return [*results, *(outputs if stays_on_device else map(np.asarray, outputs))]

    def _explained(self, message: bytes, cause: BaseException | None) -> BaseException:
        """The machine code knows where it stopped, and the launcher why."""
        failure = self._failure(message)
        if isinstance(cause, Diagnostic):
            return Diagnostic(cause.message, failure.location, cause.notes)
        return cause or failure


def _overlap(first: Array | DeviceArray, second: Array | DeviceArray) -> bool:
    if isinstance(first, DeviceArray) and isinstance(second, DeviceArray):
        return buffer_of(first) is buffer_of(second)
    return isinstance(first, np.ndarray) and isinstance(second, np.ndarray) and share_memory(first, second)


class _Copy:
    """All the bytes from the lowest element of an array to its highest, on the device."""

    def __init__(self, array: Array, device: Device) -> None:
        low, high = byte_bounds(array)
        self.buffer, self.offset = device.allocate(high - low), address(array) - low
        self.strides = [stride // array.itemsize for stride in array.strides]
        self.buffer.write(host_bytes(low, high - low))

    def read_into(self, array: Array) -> None:
        array[...] = _read(self.buffer, self.offset, array.shape, self.strides, array.dtype)


def _read(buffer: Buffer, offset: int, shape: Sequence[int], strides: Sequence[int], dtype: np.dtype[Any]) -> Array:
    if 0 in shape:
        return np.empty(shape, dtype)
    steps = [stride * dtype.itemsize for stride in strides]
    reaches = [(size - 1) * step for size, step in zip(shape, steps, strict=True)]
    before = -sum(min(reach, 0) for reach in reaches)
    span = buffer.read(np.empty(sum(map(abs, reaches)) + dtype.itemsize, np.uint8), offset - before)
    return np.ndarray(shape, dtype, span, before, steps)


def _result(call: Call, stays_on_device: bool, memref: ReturnedMemRef) -> Array | DeviceArray:
    """A view of an argument or of a global comes back as a copy."""
    allocated, start, shape, strides, dtype = memref
    buffer, offset = call.locate(start)
    if stays_on_device and allocated and offset == 0 and strides == contiguous_strides(shape):
        return DeviceArray(buffer, shape, dtype)
    array = _read(buffer, offset, shape, strides, dtype)
    return to_device(array, buffer.device.driver.gpu.device) if stays_on_device else array
