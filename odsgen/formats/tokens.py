"""The tokens with which each element of a format may begin.

A token is a literal's text, or the first character of a whole class: `%`, `^`, `@`, `#`, `!`, `"`, and `0` for
numbers. All keywords that begin a builtin type count as one.
"""

from __future__ import annotations

import re
from collections.abc import Hashable

from odsgen.formats.elements import (
    AttrDict,
    Element,
    Field,
    FunctionalType,
    Literal,
    PropDict,
    Struct,
    Types,
    Values,
    attribute_of,
    parts_in,
)
from odsgen.formats.syntax import FIELD, KEYWORD
from odsgen.ods.constraints import AttributeConstraint, PropertyConstraint
from odsgen.ods.cpp_names import qualify
from odsgen.ods.enums import Enum
from odsgen.ods.parts import Arity
from odsgen.tablegen import Record

Tokens = frozenset[str]

_TYPE_WORD = re.compile(r"[su]?i\d+|[bt]?f\d+(E\w+)?|index|none|token|complex|memref|tensor|tuple|vector")
TYPE = frozenset({"i1", "!", "("})
NUMBER = frozenset({"0", "-"})
BOOLEAN = frozenset({"true", "false"})
_ELEMENTS = frozenset({"dense", "dense_resource", "sparse"})
# The builtin attributes, by their classes in odsgen.ir.
_BY_CLASS = {
    "AffineMapAttr": frozenset({"affine_map", "#"}),
    "ArrayAttr": frozenset("["),
    "BoolAttr": BOOLEAN,
    "DenseArrayAttr": frozenset({"array"}),
    "DictionaryAttr": frozenset("{"),
    "DistinctAttr": frozenset({"distinct"}),
    "ElementsAttr": _ELEMENTS,
    "FloatAttr": NUMBER,
    "IntegerAttr": NUMBER | BOOLEAN,
    "IntegerSetAttr": frozenset({"affine_set", "#"}),
    "Location": frozenset({"loc", "#"}),
    "StridedLayoutAttr": frozenset({"strided"}),
    "StringAttr": frozenset('"'),
    "SymbolRefAttr": frozenset("@"),
    "TypeAttr": TYPE,
    "UnitAttr": frozenset({"unit"}),
}
_ANY_ATTRIBUTE = frozenset("#").union(*_BY_CLASS.values())
_ANY_PARAMETER = _ANY_ATTRIBUTE - {"{"}
_BY_STORAGE = _BY_CLASS | {
    "FlatSymbolRefAttr": _BY_CLASS["SymbolRefAttr"],
    "LocationAttr": _BY_CLASS["Location"],
    "TypedAttr": NUMBER | BOOLEAN | _ELEMENTS | frozenset('"#'),
    "bool": BOOLEAN,
    "std::string": _BY_CLASS["StringAttr"],
}
_BY_KIND = {"operand": frozenset("%"), "region": frozenset("{"), "successor": frozenset("^")}


def first_tokens(element: Element) -> Tokens:
    """What the element begins with, where it prints anything. Empty where only a hook knows."""
    match element:
        case Literal():
            return word(element.text)
        case Values(arity=Arity.NESTED) | Types(of=Values(arity=Arity.NESTED)) | FunctionalType():
            return frozenset("(")
        case Values() if element.attribute:
            constraint = element.attribute.constraint
            if element.is_bare_enum and constraint.enum:
                return enum_tokens(constraint.enum)
            if is_stripped(element):
                return stripped_tokens(constraint.base) | {"#"}
            return _attribute_tokens(constraint, element.qualified)
        case Values():
            return _BY_KIND[element.kind.KIND]
        case Types():
            return stripped_tokens(element.constraint.record) if is_stripped(element) else TYPE
        case Field():
            return element.spelling.first_tokens
        case Struct():
            return frozenset().union(*(word(parameter.name) for parameter in parts_in([element])))
        case AttrDict():
            return frozenset({"attributes" if element.with_keyword else "{"})
        case PropDict():
            return frozenset("<")
    return frozenset()


def is_stripped(element: Element) -> bool:
    """Whether the element is a TypeDef or an AttrDef that is written without its name."""
    match element:
        case Field():
            return element.spelling.is_stripped
        case Types(arity=Arity.SINGLE, qualified=False):
            record = element.constraint.record
        case Values(qualified=False, is_bare_enum=False) if element.attribute:
            record = element.attribute.constraint.base
        case _:
            return False
    has_name = record.is_a("AttrOrTypeDef") and record["dialect"]["name"] != "builtin" and record["mnemonic"]
    return bool(has_name and (record[FIELD] or record["hasCustomAssemblyFormat"]))


def reader(element: Element) -> Hashable:
    """Equal for elements whose items the same code reads. None if an item cannot be read twice."""
    match element:
        case Field():
            return element.spelling.reader
        case Values() | Types() if first_tokens(element) in (TYPE, _BY_KIND["operand"], _BY_KIND["successor"]):
            return first_tokens(element)
        case Values() if element.attribute:
            return element.attribute.constraint.base, element.qualified, element.is_bare_enum
    return None


def is_one_number(element: Element) -> bool:
    """Whether an item of the element is a number or a boolean, with no type after it."""
    constraint = attribute.constraint if (attribute := attribute_of(element)) else None
    has_type = isinstance(constraint, AttributeConstraint) and constraint.value_type is None
    return NUMBER <= first_tokens(element) <= NUMBER | BOOLEAN and not has_type


def classes_beginning(element: Element, tokens: Tokens) -> tuple[str, ...]:
    """For an attribute that may be of any class, those that begin with one of `tokens`; else nothing."""
    if first_tokens(element) is not _ANY_ATTRIBUTE or "#" in tokens:
        return ()
    return tuple(name for name, first in _BY_CLASS.items() if first & tokens)


def word(text: str) -> Tokens:
    return frozenset({"i1" if _TYPE_WORD.fullmatch(text) else text})


def _attribute_tokens(constraint: AttributeConstraint | PropertyConstraint, qualified: bool) -> Tokens:
    storage = qualify(constraint.storage_type).removeprefix("mlir::")
    if isinstance(constraint, PropertyConstraint):
        return _property_tokens(constraint, storage)
    if constraint.base.is_a("AttrDef"):
        return _BY_STORAGE.get(storage, frozenset("#"))
    if constraint.enum is not None:
        return enum_tokens(constraint.enum)
    if constraint.is_symbol_name:
        return frozenset("@")
    return attribute_class_tokens(storage, qualified)


def _property_tokens(constraint: PropertyConstraint, storage: str) -> Tokens:
    keyword, element = constraint.keyword, constraint.element
    if constraint.is_optional_value and element:
        return word("none") | (word(keyword) if keyword else _attribute_tokens(element, qualified=False))
    if constraint.is_unit:
        return frozenset({"unit", "unit_absent"})
    if constraint.enum:
        return word(keyword) if keyword else enum_tokens(constraint.enum)
    return _BY_STORAGE.get(storage, frozenset("[") if "Vector" in storage else NUMBER)


def attribute_class_tokens(storage: str, qualified: bool) -> Tokens:
    """For a builtin attribute, by its C++ class."""
    if storage.endswith("ElementsAttr"):
        return _ELEMENTS
    if re.fullmatch(r"Dense\w+ArrayAttr", storage):
        return frozenset({"array" if qualified else "["})
    return _BY_STORAGE.get(storage, _ANY_ATTRIBUTE)


def enum_tokens(enum: Enum) -> Tokens:
    return frozenset('"').union(*(word(case.spelling) for case in enum.cases if KEYWORD.fullmatch(case.spelling)))


def stripped_tokens(definition: Record) -> Tokens:
    """For a TypeDef or an AttrDef that is written without its name."""
    if literal := re.match(r"\s*\(?\s*`([^`\s]+)`", definition[FIELD] or "`<`"):
        return word(literal[1])
    return enum_tokens(Enum(definition["enum"])) if definition.is_a("EnumAttr") else _ANY_PARAMETER
