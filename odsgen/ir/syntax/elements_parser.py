"""Reads `dense`, `sparse`, `dense_resource` and `array` attributes."""

from __future__ import annotations

import math
import re
from typing import TYPE_CHECKING

from odsgen.diagnostics import Diagnostic
from odsgen.ir.builtin.attributes import DenseArrayAttr
from odsgen.ir.builtin.elements import (
    DenseElementsAttr,
    DenseResourceElementsAttr,
    DenseStringElementsAttr,
    Scalar,
    SparseElementsAttr,
    array_of_words,
    pack_words,
    scalar_type,
    storage_size,
)
from odsgen.ir.builtin.raw_buffers import from_raw_buffer
from odsgen.ir.builtin.shaped import RankedTensorType, ShapedType
from odsgen.ir.builtin.types import ComplexType, FloatType, IndexType, IntegerType, i1, i64
from odsgen.ir.syntax.limits import MAX_DENSE_BYTES
from odsgen.ir.syntax.scanner import NUMBER, STRING_BODY, token
from odsgen.ir.syntax.strings import hex_bytes, unescape
from odsgen.ir.uniqued import Attribute, Type

if TYPE_CHECKING:
    from odsgen.ir.syntax.entity_parser import EntityParser

_ELEMENT = f'((?:-[ \t]*+)?{NUMBER}|true|false|"{STRING_BODY}")'
_element = token(_ELEMENT)
_flat_row = token(r"\[([-+.,0-9A-Fa-fx ]++)\]")
_is_number = re.compile(f"-?{NUMBER}").fullmatch


def literal_range(type: IntegerType | IndexType) -> range:
    """The literals that an integer type takes. A signless one takes both readings of its bits."""
    half = 1 << type.width >> 1
    is_signed = isinstance(type, IndexType) or type.is_signed
    return range(-half, max(1, half if is_signed else 2 * half))


class _Literal:
    """Nested lists of elements. They stay text until their type, which follows them, is known."""

    def __init__(self, parser: EntityParser) -> None:
        self._parser = parser
        self._start = parser.pos
        self._elements: list[str] = []
        self.shape: tuple[int, ...] = ()

    def read(self) -> _Literal:
        self._start = self._parser.pos
        self.shape = self._item()
        return self

    def read_flat(self) -> _Literal:
        self._start = self._parser.pos
        self.shape = (len(self._parser.separated(self._number)),)
        return self

    def _item(self) -> tuple[int, ...]:
        parser = self._parser
        if (row := _flat_row(parser.text, parser.pos)) and all(map(_is_number, numbers := row[1].split(", "))):
            parser.pos = row.end()
            self._elements += numbers
            return (len(numbers),)
        if parser.peek("["):
            return parser.nested(self._list)
        if parser.accept("("):
            self._number()
            parser.expect(",", " between complex elements")
            self._number()
            parser.expect(")", " after complex elements")
        else:
            self._number()
        return ()

    def _list(self) -> tuple[int, ...]:
        shapes = self._parser.separated(self._item, "[")
        if len(set(shapes)) > 1:
            raise self._parser.syntax_error("tensor literal is invalid; ranks are not consistent between elements")
        return (len(shapes), *shapes[0]) if shapes else (0,)

    def _number(self) -> None:
        parser = self._parser
        if not (found := _element(parser.text, parser.pos)):
            what = "integer or floating point literal" if parser.accept("-") else "element literal of primitive type"
            raise parser.syntax_error(f"expected {what}")
        self._elements.append(found[1])
        parser.pos = found.end()

    def attribute(self, type: ShapedType, at: int) -> DenseElementsAttr | DenseStringElementsAttr:
        error = self._parser.syntax_error
        element_type = type.element_type
        has_numbers = isinstance(element_type, Scalar | ComplexType)
        if has_numbers and not self.shape and len(self._elements) == 1 and self._elements[0][0] == '"':
            return self._from_hex(type, at)
        if self.shape and self.shape != type.shape:
            found, stated = list(self.shape), list(type.shape)
            raise error(f"inferred shape of elements literal ({found}) does not match type ({stated})", at)
        if not self._elements and type.num_elements:
            raise error(f"parsed zero elements, but type ('{type}') expected at least 1", at)
        if not has_numbers:
            return self._strings(type)
        expected = math.prod(self.shape) * (2 if isinstance(element_type, ComplexType) else 1)
        if self._elements and len(self._elements) != expected:
            named = type if self.shape else element_type
            raise error(f"parsed {len(self._elements)} elements, but type ('{named}') expected {expected} elements", at)
        scalar = scalar_type(element_type)
        return DenseElementsAttr.from_bytes(type, pack_words(scalar, self.words(scalar)))

    def words(self, type: Scalar) -> list[int]:
        """Each number as an integer, or as the bits of a float."""
        if len(self._elements) * storage_size(type) > MAX_DENSE_BYTES:
            raise self._parser.syntax_error(f"a list of elements is limited to {MAX_DENSE_BYTES} bytes", self._start)
        distinct = dict.fromkeys(self._elements)
        if isinstance(type, FloatType):
            words = {element: self._float_bits(element, type) for element in distinct}
        else:
            allowed = literal_range(type)
            words = {element: self._integer(element, type, allowed) for element in distinct}
        return list(map(words.__getitem__, self._elements))

    def _float_bits(self, element: str, type: FloatType) -> int:
        if element[0] in 'tf"':
            raise self._error_at(element, "expected floating point literal")
        try:
            return self._parser.float_bits(element[0] == "-", element.lstrip("- \t"), type.name, self._start)
        except Diagnostic as problem:
            raise self._error_at(element, problem.message) from None

    def _integer(self, element: str, type: IntegerType | IndexType, allowed: range) -> int:
        if element[0] == '"' or "." in element:
            found = "a string" if element[0] == '"' else "floating-point"
            raise self._error_at(element, f"expected integer elements, but parsed {found}")
        if element[0] in "tf":
            if type.width != 1:
                raise self._error_at(element, "expected i1 type for 'true' or 'false' values")
            return 1 if element == "true" else 0
        if element[0] == "-" and isinstance(type, IntegerType) and type.is_unsigned:
            raise self._error_at(element, "expected unsigned integer elements, but parsed negative value")
        value = self._parser.integer_value(element.lstrip("- \t"), self._start) * (-1 if element[0] == "-" else 1)
        if value not in allowed:
            raise self._error_at(element, "integer constant out of range for type")
        return value

    def _strings(self, type: ShapedType) -> DenseStringElementsAttr:
        for element in self._elements:
            if element[0] != '"':
                raise self._error_at(element, f"expected string token, got {element}")
        if self._elements and len(self._elements) != math.prod(self.shape):
            raise self._parser.syntax_error("expected strings, but parsed a pair", self._start)
        return DenseStringElementsAttr(type, (unescape(element[1:-1]) for element in self._elements))

    def _from_hex(self, type: ShapedType, at: int) -> DenseElementsAttr:
        data = hex_bytes(self._elements[0][1:-1])
        if data is None:
            raise self._parser.syntax_error("expected string containing hex digits starting with `0x`", self._start)
        if (attribute := from_raw_buffer(type, data)) is None:
            raise self._parser.syntax_error(f"elements hex data size is invalid for provided type: '{type}'", at)
        return attribute

    def _error_at(self, element: str, message: str) -> Diagnostic:
        elements = re.compile(f"//.*|{_ELEMENT}").finditer(self._parser.text, self._start)
        return self._parser.syntax_error(message, next(found.start() for found in elements if found[1] == element))


def _literal_type(parser: EntityParser, type: Type | None, at: int) -> ShapedType:
    if type is None:
        parser.expect(":")
        type = parser.type()
    if not isinstance(type, ShapedType) or not hasattr(type, "element_type"):
        raise parser.syntax_error("elements literal must be a shaped type", at)
    if not type.has_static_shape:
        raise parser.syntax_error("elements literal type must have static shape", at)
    return type


def dense(parser: EntityParser, type: Type | None) -> Attribute:
    at = parser.text.rindex("dense", 0, parser.pos)
    parser.expect("<", " after 'dense'")
    literal = _Literal(parser) if parser.peek(">") else _Literal(parser).read()
    parser.expect(">")
    return literal.attribute(_literal_type(parser, type, at), at)


def sparse(parser: EntityParser, type: Type | None) -> Attribute:
    at = parser.text.rindex("sparse", 0, parser.pos)
    parser.require("<", "Expected '<' after 'sparse'")
    indices, values = _Literal(parser), _Literal(parser)
    count = 0 if parser.peek(">") else 1
    if count:
        indices.read()
        parser.expect(",")
        values.read()
    parser.expect(">")
    type = _literal_type(parser, type, at)
    index_type = RankedTensorType(indices.shape or (count, type.rank), i64)
    value_type = RankedTensorType(values.shape or index_type.shape[:1], type.element_type)
    coordinates = indices.attribute(index_type, at)
    assert isinstance(coordinates, DenseElementsAttr)
    return SparseElementsAttr(type, coordinates, values.attribute(value_type, at))


def dense_resource(parser: EntityParser, type: Type | None) -> Attribute:
    parser.expect("<", " after 'dense_resource'")
    if (name := parser.accept_keyword_or_string()) is None:
        raise parser.syntax_error("expected identifier key for 'resource' entry")
    parser.expect(">")
    if type is None:
        parser.expect(":")
    at = parser.pos
    if not isinstance(type := type or parser.type(), ShapedType):
        raise parser.syntax_error("`dense_resource` expected a shaped type", at)
    return DenseResourceElementsAttr(type, parser.resource(name))


def dense_array(parser: EntityParser, _: Type | None) -> Attribute:
    parser.expect("<", " after 'array'")
    at, type = parser.pos, parser.type()
    if not isinstance(type, IntegerType | FloatType):
        raise parser.syntax_error(f"expected integer or float type, got: '{type}'", at)
    if type.width % 8 and type is not i1:
        raise parser.syntax_error("element type bitwidth must be a multiple of 8", at)
    if parser.accept(">"):
        return DenseArrayAttr(type, ())
    parser.expect(":", " after dense array type")
    array = array_values(parser, type)
    parser.expect(">", " to close an array attribute")
    return array


def array_values(parser: EntityParser, type: Type) -> DenseArrayAttr:
    """One or more numbers, with commas between them."""
    return array_of_words(type, _Literal(parser).read_flat().words(scalar_type(type)))
