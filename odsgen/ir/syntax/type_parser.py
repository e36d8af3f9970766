"""Reads the builtin types."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from odsgen.ir.builtin.attributes import MEMREF_LAYOUT
from odsgen.ir.builtin.floats import FORMATS
from odsgen.ir.builtin.shaped import (
    BaseMemRefType,
    MemRefType,
    RankedTensorType,
    TensorType,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
)
from odsgen.ir.builtin.types import (
    ComplexType,
    FloatType,
    IndexType,
    IntegerType,
    NoneType,
    Signedness,
    TokenType,
    TupleType,
)
from odsgen.ir.uniqued import Attribute, Type

if TYPE_CHECKING:
    from odsgen.ir.syntax.entity_parser import EntityParser

_integer_type = re.compile("([su]?i)([0-9]+)").fullmatch
_WITHOUT_PARAMETERS: dict[str, type[Type]] = {"index": IndexType, "none": NoneType, "token": TokenType}


def accept_builtin_type(parser: EntityParser) -> Type | None:
    """Any builtin type that starts with a keyword."""
    at, keyword = parser.pos, parser.accept_keyword() or ""
    if keyword in _WITH_PARAMETERS:
        return parser.verified(parser.nested(_WITH_PARAMETERS[keyword], parser), at)
    if found := _integer_type(keyword):
        return parser.verified(IntegerType(parser.integer_value(found[2], at), Signedness(found[1])), at)
    if keyword in FORMATS:
        return FloatType(keyword)
    if keyword in _WITHOUT_PARAMETERS:
        return _WITHOUT_PARAMETERS[keyword]()
    parser.reset(at)
    return None


def _complex(parser: EntityParser) -> Type:
    parser.expect("<", " in complex type")
    at = parser.pos
    type = ComplexType(parser.type())
    parser.expect(">", " in complex type")
    return parser.verified(type, at)


def _tuple(parser: EntityParser) -> Type:
    return TupleType(parser.separated(parser.type, "<", context=" in tuple type"))


def _vector(parser: EntityParser) -> Type:
    parser.expect("<", " in vector type")
    shape, scalable_dims = [], []
    while (is_scalable := parser.accept("[")) or "0" <= parser.text[parser.pos] <= "9":
        if parser.peek("?") or (size := parser.accept_dimension()) is None:
            raise parser.syntax_error("invalid dimension")
        if is_scalable:
            parser.require("]", "missing ']' closing scalable dimension")
        parser.dimension_separator()
        shape.append(size)
        scalable_dims.append(is_scalable)
    element_type = parser.type()
    parser.expect(">", " in vector type")
    return VectorType(shape, element_type, scalable_dims)


def _shape(parser: EntityParser) -> list[int] | None:
    """The sizes, or None for `*x`."""
    if parser.accept("*"):
        parser.dimension_separator()
        return None
    return parser.dimension_list()


def _tensor(parser: EntityParser) -> Type:
    parser.expect("<", " in tensor type")
    shape = _shape(parser)
    at, element_type = parser.pos, parser.type()
    encoding = parser.accept_attribute() if parser.accept(",") else None
    parser.expect(">", " in tensor type")
    if not TensorType.can_hold(element_type):
        raise parser.syntax_error("invalid tensor element type", at)
    if shape is None and encoding:
        raise parser.syntax_error("cannot apply encoding to unranked tensor")
    return UnrankedTensorType(element_type) if shape is None else RankedTensorType(shape, element_type, encoding)


def _memref(parser: EntityParser) -> Type:
    parser.expect("<", " in memref type")
    shape = _shape(parser)
    at, element_type = parser.pos, parser.type()
    if not BaseMemRefType.can_hold(element_type):
        raise parser.syntax_error("invalid memref element type", at)
    layout, memory_space = _layout_and_memory_space(parser, is_ranked=shape is not None)
    if shape is None:
        return UnrankedMemRefType(element_type, memory_space)
    return MemRefType(shape, element_type, layout, memory_space)


def _layout_and_memory_space(parser: EntityParser, is_ranked: bool) -> tuple[Attribute | None, Attribute | None]:
    layout = memory_space = None
    while parser.accept(","):
        attribute = parser.attribute()
        if MEMREF_LAYOUT not in attribute.INTERFACES:
            if memory_space:
                raise parser.syntax_error("multiple memory spaces specified in memref type")
            memory_space = attribute
        elif not is_ranked:
            raise parser.syntax_error("cannot have affine map for unranked memref type")
        elif memory_space:
            raise parser.syntax_error("expected memory space to be last in memref type")
        elif layout:
            raise parser.syntax_error("multiple layouts specified in memref type")
        else:
            layout = attribute
    parser.require(">", "expected ',' or '>'" if layout or memory_space else "expected ',' or '>' in memref type")
    return layout, memory_space


_WITH_PARAMETERS: dict[str, Callable[[EntityParser], Type]] = {
    "complex": _complex,
    "tuple": _tuple,
    "vector": _vector,
    "tensor": _tensor,
    "memref": _memref,
}
