"""The builtin types and attributes that are tried against a constraint, the plainest first."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import TypeVar

from odsgen.cpp.kinds import FLOAT_TYPES
from odsgen.diagnostics import Diagnostic
from odsgen.ir import Attribute, Type, parse_attribute, parse_type

_Entity = TypeVar("_Entity")

_COMMON = ("i32", "f32", "index", "i1", "i64", "f64", "f16", "bf16", "i8", "i16")
_RARE = (*(f"{sign}i{width}" for sign in "su" for width in (32, 64, 16, 8)), "i4", *FLOAT_TYPES.values())
_CONTAINERS = ("tensor<4x{}>", "memref<4x{}>", "vector<4x{}>")
_OTHER_CONTAINERS = (
    *("tensor<4x4x{}>", "memref<4x4x{}>", "vector<4x4x{}>", "vector<[4]x{}>", "vector<[4]x[4]x{}>", "complex<{}>"),
    *("tensor<{}>", "memref<{}>", "vector<{}>", "tensor<?x{}>", "memref<?x{}>", "tensor<*x{}>", "memref<*x{}>"),
    *("tensor<1x{}>", "tensor<4x4x4x{}>", "tensor<4x4x4x4x{}>", "tuple<{}>", "({0}) -> {0}"),
)
_ATTRIBUTES = (
    *("1 : i32", '"text"', "true", "1.5 : f32", "@name", "[]", "[1]", "{key = 1}"),
    *("unit", "i32", "-1", "@outer::@name"),
    *("array<i32: 1, 2>", "dense<[1, 2]> : tensor<2xi32>", "affine_map<(d0) -> (d0)>", "affine_set<(d0) : (d0 >= 0)>"),
    *("strided<[1]>", "loc(unknown)", "sparse<0, 1> : tensor<2xi32>", 'dense<"text"> : tensor<2x!ext.string>'),
)
_LARGEST_SIZE = 1 << 12


@cache
def types() -> list[Type]:
    texts = [
        *_COMMON[:3],
        *(container.format(element) for element in _COMMON[1::-1] for container in _CONTAINERS),
        *(*_COMMON, *_RARE, "none"),
        *(container.format(element) for element in _COMMON for container in _CONTAINERS + _OTHER_CONTAINERS),
        *(container.format(element) for element in _RARE for container in _CONTAINERS),
    ]
    return list(_parsed(parse_type, texts))


def types_around(element: Type) -> Iterator[Type]:
    return _parsed(parse_type, (container.format(element) for container in (*_CONTAINERS, "complex<{}>")))


def types_hinted_by(summary: str) -> Iterator[Type]:
    """Takes each number in a constraint's summary as a width, a length and a rank."""
    sizes = [number for number in numbers_in(summary) if 0 < number <= _LARGEST_SIZE]
    integers = [f"{sign}i{size}" for size in sizes for sign in ("", "s", "u")]
    shapes = [
        shape
        for size in sizes
        for shape in (f"{size}x", f"[{size}]x", f"[{size}]x[{size}]x", f"{size}x{size}x", "4x" * min(size, 8))
    ]
    elements = (*_COMMON, *_RARE, *integers)
    kinds = [kind for kind in ("vector", "tensor", "memref") if kind in summary.lower()]
    shaped = (f"{kind}<{shape}{element}>" for kind in kinds for shape in shapes for element in elements)
    return _parsed(parse_type, [*integers, *shaped])


def attributes(summary: str) -> Iterator[Attribute]:
    yield from _parsed(parse_attribute, _ATTRIBUTES)
    shapes = ["2x", "2x2x", "", "x".join(map(str, numbers_in(summary.partition("shape")[2]))) + "x"]
    for element in (*_COMMON, *_RARE[:8]):
        one = "1.5" if "f" in element else {"i1": "true"}.get(element, "1")
        dense = (f"dense<{one}> : tensor<{shape}{element}>" for shape in shapes)
        yield from _parsed(parse_attribute, [f"{one} : {element}", *dense])


def numbers_in(summary: str) -> list[int]:
    return list(dict.fromkeys(map(int, re.findall(r"-?\d{1,20}", summary))))


def _parsed(parse: Callable[[str], _Entity], texts: Iterable[str]) -> Iterator[_Entity]:
    """Leaves out what makes no sense, such as `complex<index>`."""
    for text in dict.fromkeys(texts):
        with suppress(Diagnostic):
            yield parse(text)
