"""The functions of the C library and of MLIR's runtime that lowered programs call."""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from odsc.interpreter.data import Datum, Fault, Scalar
from odsc.interpreter.machine import Interpreter, provides
from odsc.interpreter.math import FUNCTIONS

_CONVERSION = re.compile(r"%([-+ #0]*\d*(?:\.\d*)?)(hh?|ll?|[zjt])?(.?)")
_INTEGER_WIDTHS = {"hh": 8, "h": 16, None: 32}
_PRINTERS = {
    "printI64": "%ld",
    "printU64": "%lu",
    "printF32": "%g",
    "printF64": "%g",
    "printString": "%s",
    "printNewline": "\n",
    "printComma": ", ",
    "printOpen": "( ",
    "printClose": " )",
}


@provides("malloc")
def _malloc(interpreter: Interpreter, size: int) -> int:
    return interpreter.memory.allocate(size, "heap").address


@provides("aligned_alloc")
def _aligned_alloc(interpreter: Interpreter, alignment: int, size: int) -> int:
    return interpreter.memory.allocate(size, "heap", alignment).address


@provides("free")
def _free(interpreter: Interpreter, address: int) -> None:
    if address:
        allocation = interpreter.memory.find(address)
        if allocation.address != address:
            raise Fault("frees a pointer into the middle of an allocation")
        interpreter.memory.free(allocation)


@provides("memcpy", "memmove")
def copy(interpreter: Interpreter, target: int, source: int, size: int) -> int:
    if size:
        interpreter.memory.span(target, size, writing=True)[:] = interpreter.memory.span(source, size)
    return target


@provides("memset")
def fill(interpreter: Interpreter, target: int, byte: int, size: int) -> int:
    if size:
        interpreter.memory.span(target, size, writing=True)[:] = byte & 0xFF
    return target


@provides("abort")
def _abort(interpreter: Interpreter) -> None:
    raise Fault("aborts the program")


@provides("putchar")
def _putchar(interpreter: Interpreter, character: int) -> int:
    print_formatted("%c", interpreter, character)
    return character


@provides("puts")
def _puts(interpreter: Interpreter, address: int) -> int:
    return print_formatted("%s\n", interpreter, address)


@provides("printf")
def _printf(interpreter: Interpreter, address: int, *arguments: Datum) -> int:
    return print_formatted(_string(interpreter, address), interpreter, *arguments)


def _string(interpreter: Interpreter, address: int) -> str:
    return interpreter.memory.string(address).decode("utf-8", "surrogateescape")


def print_formatted(format: str, interpreter: Interpreter, *arguments: Datum) -> int:
    text = _CONVERSION.sub(functools.partial(_convert, interpreter, iter(arguments)), format)
    interpreter.write(text)
    return len(text)


def _convert(interpreter: Interpreter, arguments: Iterator[Any], conversion: re.Match[str]) -> str:
    flags, length, letter = conversion.groups()
    if letter == "%":
        return letter
    if not letter or letter not in "diuxXeEfFgGcs" or (value := next(arguments, None)) is None:
        raise Fault(f"cannot print '{conversion[0]}'")
    if letter == "s":
        value = _string(interpreter, value)
    elif letter == "c":
        value = bytes([int(value) & 0xFF]).decode("utf-8", "surrogateescape")
    elif letter in "diuxX":
        modulus = 1 << _INTEGER_WIDTHS.get(length, 64)
        least = -modulus // 2 if letter in "di" else 0
        value = (int(value) - least) % modulus + least
    elif math.isnan(value) and math.copysign(1, value) < 0:
        return (f"%{flags}{letter}" % -math.inf).replace("inf", "nan").replace("INF", "NAN")
    return str(f"%{flags}{letter}" % value)


def _call_in_double(
    function: Callable[..., Scalar], result_type: type, interpreter: Interpreter, *numbers: Scalar
) -> Scalar:
    return result_type(function(*map(np.float64, numbers)))


for _name, _format in _PRINTERS.items():
    provides(_name)(functools.partial(print_formatted, _format))

for _name, _function in FUNCTIONS.items():
    provides(_name)(functools.partial(_call_in_double, _function, np.float64))
    provides(f"{_name}f")(functools.partial(_call_in_double, _function, np.float32))
