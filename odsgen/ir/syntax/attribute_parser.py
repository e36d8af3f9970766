"""Reads the builtin attributes and locations."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from odsgen.ir.builtin.affine_maps import IntegerSet
from odsgen.ir.builtin.attributes import (
    DYNAMIC,
    AffineMapAttr,
    ArrayAttr,
    BoolAttr,
    DictionaryAttr,
    DistinctAttr,
    FloatAttr,
    IntegerAttr,
    IntegerSetAttr,
    StridedLayoutAttr,
    StringAttr,
    SymbolRefAttr,
    UnitAttr,
)
from odsgen.ir.builtin.locations import CallSiteLoc, FileLineColLoc, FusedLoc, Location, NameLoc, UnknownLoc
from odsgen.ir.builtin.types import FloatType, IndexType, IntegerType, f64, i64
from odsgen.ir.syntax import elements_parser
from odsgen.ir.syntax.affine_parser import AffineParser
from odsgen.ir.uniqued import Attribute, Type

if TYPE_CHECKING:
    from odsgen.ir.syntax.entity_parser import EntityParser

    _Reader = Callable[[EntityParser, Type | None], Attribute]


def accept_builtin_attribute(parser: EntityParser, type: Type | None) -> Attribute | None:
    """Any builtin attribute but a type. Where `type` is given, the text has none."""
    if read := _BY_FIRST_CHARACTER.get(parser.text[parser.pos]):
        return None if parser.peek("->") or parser.peek("{-#") else read(parser, type)
    at = parser.pos
    if keyword := parser.accept_keyword(_BY_KEYWORD):
        return parser.verified(_BY_KEYWORD[keyword](parser, type), at)
    return None


def _number(parser: EntityParser, type: Type | None) -> Attribute:
    at = parser.pos
    if not (number := parser.accept_number()):
        parser.accept("-")
        raise parser.missing("expected constant integer or floating point value")
    negative, spelling = number
    if negative:
        at += len("-")
    is_float = "." in spelling
    implied = f64 if is_float else i64
    type = type or (parser.type() if parser.accept(":") else implied)
    if isinstance(type, FloatType):
        return FloatAttr.from_bits(type, parser.float_bits(negative, spelling, type.name, at))
    if is_float:
        raise parser.syntax_error("floating point value not valid for specified type")
    if not isinstance(type, IntegerType | IndexType):
        raise parser.syntax_error("integer literal not valid for specified type", at)
    if negative and isinstance(type, IntegerType) and type.is_unsigned:
        raise parser.syntax_error("negative integer literal not valid for unsigned integer type", at)
    value = parser.integer_value(spelling, at) * (-1 if negative else 1)
    if value not in elements_parser.literal_range(type):
        raise parser.syntax_error("integer constant out of range for attribute", at)
    return IntegerAttr(type, value)


def _string(parser: EntityParser, type: Type | None) -> Attribute:
    value = parser.string()
    return StringAttr(value, type or (parser.type() if parser.accept(":") else None))


def _array(parser: EntityParser, _: Type | None) -> Attribute:
    parser.expect("[")
    return ArrayAttr(parser.nested(parser.until, "]", parser.attribute))


def _symbol(parser: EntityParser, _: Type | None) -> Attribute:
    root = parser.symbol_name()
    nested: list[str] = []
    while True:
        before = parser.pos
        if not (parser.accept(":") and parser.accept(":")):
            parser.reset(before)
            return SymbolRefAttr(root, nested)
        if (name := parser.accept_symbol_name()) is None:
            raise parser.syntax_error("expected nested symbol reference identifier")
        nested.append(name)


def _affine_map(parser: EntityParser, _: Type | None) -> Attribute:
    parser.expect("<", " in affine map")
    value = parser.affine_map()
    parser.expect(">", " in affine map")
    return AffineMapAttr(value)


def _affine_set(parser: EntityParser, _: Type | None) -> Attribute:
    parser.expect("<", " in integer set")
    at, value = parser.pos, AffineParser(parser).map_or_set()
    if not isinstance(value, IntegerSet):
        raise parser.syntax_error("expected IntegerSet, but got AffineMap", at)
    parser.expect(">", " in integer set")
    return IntegerSetAttr(value)


def _strided(parser: EntityParser, _: Type | None) -> Attribute:
    def stride() -> int:
        at = parser.pos
        if parser.accept("?"):
            return DYNAMIC
        if (value := parser.accept_integer()) is None or abs(value) >= 2**63:
            raise parser.syntax_error("expected a 64-bit signed integer or '?'", at)
        return value

    parser.expect("<", " after 'strided'")
    strides, offset = parser.separated(stride, "["), 0
    if not parser.accept(">"):
        parser.expect(",")
        parser.require("offset", "expected 'offset' after comma")
        parser.expect(":", " after 'offset'")
        offset = stride()
        parser.expect(">")
    return StridedLayoutAttr(offset, strides)


def _distinct(parser: EntityParser, type: Type | None) -> Attribute:
    parser.expect("[", " after 'distinct'")
    at = parser.pos
    if (number := parser.accept_integer()) is None or number < 0:
        raise parser.missing("expected distinct ID")
    parser.expect("]", " to close distinct ID")
    parser.expect("<", " after distinct ID")
    referenced = UnitAttr() if parser.peek(">") else parser.nested(parser.attribute, type)
    parser.expect(">", " to close distinct attribute")
    if number not in parser.distinct_attributes:
        parser.distinct_attributes[number] = DistinctAttr(referenced)
    if (earlier := parser.distinct_attributes[number].referenced) is not referenced:
        raise parser.syntax_error(f"referenced attribute does not match previous definition: {earlier}", at)
    return parser.distinct_attributes[number]


def _inline_location(parser: EntityParser, _: Type | None) -> Attribute:
    parser.expect("(", " in inline location")
    found = location(parser)
    parser.expect(")", " in inline location")
    return found


def location(parser: EntityParser) -> Location:
    """What stands inside `loc(...)`."""
    at, first = parser.pos, parser.text[parser.pos]
    if first == "#":
        if not isinstance(attribute := parser.attribute(), Location):
            raise parser.syntax_error(f"expected location attribute, but got {attribute}", at)
        return attribute
    if first == '"':
        return parser.nested(_file_or_name_location, parser)
    if keyword := parser.accept_keyword(_LOCATIONS):
        return parser.nested(_LOCATIONS[keyword], parser)
    raise parser.missing("expected location instance")


def _file_or_name_location(parser: EntityParser) -> Location:
    name = parser.string()
    if parser.accept(":"):
        return _file_location(parser, name)
    if not parser.accept("("):
        return NameLoc(name)
    child = location(parser)
    parser.expect(")", " after child location of NameLoc")
    return NameLoc(name, child)


def _file_location(parser: EntityParser, file: str) -> Location:
    def number(what: str) -> int:
        if (value := parser.accept_integer()) is None or not 0 <= value < 2**32:
            raise parser.missing(f"expected integer {what} number in FileLineColRange")
        return value

    line = number("line")
    if not parser.accept(":"):
        return FileLineColLoc(file, line)
    column = number("column")
    if not parser.accept("to"):
        return FileLineColLoc(file, line, column)
    end_line = number("line") if parser.text[parser.pos].isdigit() else line
    parser.require(":", "expected either integer or `:` post `to` in FileLineColRange")
    return FileLineColLoc(file, line, column, end_line, number("column"))


def _call_site(parser: EntityParser) -> Location:
    parser.expect("(", " in callsite location")
    callee = location(parser)
    parser.require("at", "expected 'at' in callsite location")
    caller = location(parser)
    parser.expect(")", " in callsite location")
    return CallSiteLoc(callee, caller)


def _fused(parser: EntityParser) -> Location:
    metadata = None
    if parser.accept("<"):
        metadata = parser.attribute()
        parser.expect(">", " after fused location metadata")
    return FusedLoc.of(parser.separated(lambda: location(parser), "[", context=" in fused location"), metadata)


_LOCATIONS: dict[str, Callable[[EntityParser], Location]] = {
    "callsite": _call_site,
    "fused": _fused,
    "unknown": lambda _: UnknownLoc(),
}
_BY_FIRST_CHARACTER: dict[str, _Reader] = {
    **dict.fromkeys("-0123456789", _number),
    '"': _string,
    "[": _array,
    "{": lambda parser, _: DictionaryAttr(parser.attr_dict()),
    "@": _symbol,
}
_BY_KEYWORD: dict[str, _Reader] = {
    "true": lambda *_: BoolAttr(True),
    "false": lambda *_: BoolAttr(False),
    "unit": lambda *_: UnitAttr(),
    "affine_map": _affine_map,
    "affine_set": _affine_set,
    "strided": _strided,
    "distinct": _distinct,
    "loc": _inline_location,
    "array": elements_parser.dense_array,
    "dense": elements_parser.dense,
    "sparse": elements_parser.sparse,
    "dense_resource": elements_parser.dense_resource,
}
