"""Checks of what Python code passes to the constructors of builtin types and attributes."""

import operator
from collections.abc import Iterable
from typing import TypeVar

from odsgen.diagnostics import ArgumentError

_T = TypeVar("_T")


def one(kind: type[_T], value: object) -> _T:
    if not isinstance(value, kind):
        raise ArgumentError(f"expected an instance of {kind.__name__}, but got {value!r}")
    return value


def optional(kind: type[_T], value: object) -> _T | None:
    return None if value is None else one(kind, value)


def each(kind: type[_T], values: Iterable[object]) -> tuple[_T, ...]:
    if isinstance(values, str):
        raise ArgumentError(f"expected a list of {kind.__name__}, but got {values!r}")
    return tuple([value if isinstance(value, kind) else one(kind, value) for value in values])


def integer(number: object) -> int:
    """An int, from any number that is whole."""
    if type(number) is int:
        return number
    if hasattr(number, "__index__"):
        return operator.index(number)
    if hasattr(number, "__float__") and float(number).is_integer():
        return int(float(number))
    raise ArgumentError(f"expected an integer, but got {number!r}")


def natural(number: object) -> int:
    if (whole := integer(number)) < 0:
        raise ArgumentError(f"expected an integer that is not negative, but got {whole}")
    return whole
