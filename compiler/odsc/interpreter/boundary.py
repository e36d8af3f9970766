"""Turns a caller's numbers and arrays into the interpreter's values, and its results back."""

from __future__ import annotations

import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np

from odsc.interpreter.data import Array, Datum, Fault, Scalar, dtype_of, scalar
from odsc.interpreter.memory import Allocation, Memory
from odsc.interpreter.memrefs import MemRef, allocate, conforms, dense_strides, element_dtype
from odsgen.diagnostics import counted
from odsgen.ir import (
    DYNAMIC,
    BaseMemRefType,
    ComplexType,
    FloatType,
    IndexType,
    IntegerType,
    MemRefType,
    Operation,
    ShapedType,
    Type,
)
from odsgen.ir.symbols import symbol_name


class Boundary:
    """One call from Python. An array that does not have its memref's layout is copied in, and back out."""

    def __init__(self, function: Operation, memory: Memory) -> None:
        self._function = function
        self._memory = memory
        self._borrowed: list[Allocation] = []
        self._copies: list[tuple[MemRef, Array]] = []

    def enter(self, arguments: Sequence[Any]) -> list[Any]:
        name, parameters = symbol_name(self._function), self._function.regions[0].entry.arguments
        if len(arguments) != len(parameters):
            wanted = counted(len(parameters), "argument")
            raise self._function.error(f"'{name}' takes {wanted}, but got {len(arguments)}")
        values = []
        for parameter, argument in zip(parameters, arguments, strict=True):
            try:
                values.append(self._convert(parameter.type, argument))
            except Fault as fault:
                raise self._function.error(f"argument #{parameter.index} of '{name}' {fault.message}") from None
        return values

    def leave(self, results: Sequence[Any]) -> list[Any]:
        for memref, array in self._copies:
            array[...] = memref.array
        try:
            return list(map(_for_caller, results))
        except Fault as fault:
            raise self._function.error(f"the result of '{symbol_name(self._function)}' {fault.message}") from None
        finally:
            for allocation in self._borrowed:
                self._memory.release(allocation)

    def _convert(self, type: Type, argument: Any) -> Datum:
        if isinstance(type, ShapedType):
            array = _checked(type, np.asarray(argument))
            return self._memref(type, array) if isinstance(type, BaseMemRefType) else array
        if isinstance(type, IntegerType | IndexType | FloatType | ComplexType):
            return _number(type, argument)
        # Any other type is a dialect's own. An array stands for a pointer to its data.
        is_buffer = isinstance(argument, np.ndarray) and argument.flags.c_contiguous
        return self._borrow(argument).address if is_buffer and type.NAME == "llvm.ptr" else argument

    def _memref(self, type: BaseMemRefType, array: Array) -> MemRef:
        dtype = element_dtype(type.element_type)
        sizes = array.shape[: array.ndim - dtype.ndim]
        ranked = type if isinstance(type, MemRefType) else MemRefType(sizes, type.element_type)
        if array.flags.c_contiguous:
            memref = MemRef(self._borrow(array), dtype, 0, sizes, dense_strides(sizes))
            if conforms(memref, ranked):
                return memref
        memref = allocate(self._memory, ranked, sizes, "static")
        self._borrowed.append(memref.allocation)
        memref.array[...] = array
        if array.flags.writeable:
            self._copies.append((memref, array))
        else:
            memref.allocation.data.flags.writeable = False
        return memref

    def _borrow(self, array: Array) -> Allocation:
        self._borrowed.append(self._memory.adopt(array.reshape(-1).view(np.uint8)))
        return self._borrowed[-1]


def _number(type: IntegerType | IndexType | FloatType | ComplexType, argument: Any) -> Scalar:
    """An integer may be either reading of its bits."""
    number = argument.item() if getattr(argument, "ndim", None) == 0 else argument
    kind: Any = {FloatType: numbers.Real, ComplexType: numbers.Complex}.get(type.__class__, numbers.Integral)
    if not isinstance(number, kind):
        raise Fault(f"must be a number of type '{type}'")
    if isinstance(type, IntegerType | IndexType) and not -(2**type.width // 2) <= number < 2**type.width:
        raise Fault(f"is {number}, which does not fit '{type}'")
    return scalar(type, number)


def _for_caller(result: Datum) -> Datum:
    """A tensor is copied, since it may be a view of an argument or of a constant."""
    if isinstance(result, MemRef):
        return np.asarray(result)
    return result.copy() if isinstance(result, np.ndarray) else result


def _checked(type: ShapedType, array: Array) -> Array:
    """`array` with the dtype of `type`. A signless integer type takes the unsigned dtype too."""
    is_memref = isinstance(type, BaseMemRefType)
    dtype = element_dtype(type.element_type) if is_memref else dtype_of(type.element_type)
    is_signless = isinstance(type.element_type, IntegerType) and type.element_type.is_signless
    if is_signless and array.dtype.kind == "u" and dtype.kind == "i" and array.itemsize == dtype.itemsize:
        array = array.view(dtype)
    shape = (*type.shape, *dtype.shape) if type.has_rank else array.shape
    fits = len(shape) == array.ndim and all(size in (DYNAMIC, n) for size, n in zip(shape, array.shape, strict=True))
    if array.dtype != dtype.base or not fits:
        raise Fault(f"must be a '{type}', but is an array of {array.dtype} with the shape {list(array.shape)}")
    return array
