"""How a value of each kind is read and written: what C++ gets from `FieldParser` and `operator<<`."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from odsgen.backends.enums import enum_class
from odsgen.cpp import kinds
from odsgen.cpp.kinds import Kind
from odsgen.cpp.scope import DialectScope
from odsgen.formats import tokens
from odsgen.formats.tokens import Tokens
from odsgen.ods.enums import Enum
from odsgen.ods.typedefs import Definition


class FieldCode(NamedTuple):
    """Expressions over `parser`, and one over `printer`. `accept` gives None and consumes nothing on no match."""

    parse: str
    accept: str
    print: Callable[[str], str]
    first_tokens: Tokens = frozenset()

    @property
    def print_function(self) -> str:
        call = self.print("item")
        return found[1] if (found := re.fullmatch(r"([\w.]+)\(item\)", call)) else f"lambda item: {call}"


def function_for(expression: str) -> str:
    """A function of no arguments that evaluates `expression`."""
    return found[1] if (found := re.fullmatch(r"([\w.]+)\(\)", expression)) else f"lambda: {expression}"


def attempted(parse: str, print: Callable[[str], str], first_tokens: Tokens = frozenset()) -> FieldCode:
    return FieldCode(parse, f"fields.attempt(parser, {function_for(parse)})", print, first_tokens)


def printer_method(name: str) -> Callable[[str], str]:
    return lambda value: f"printer.{name}({value})"


def field_code(kind: Kind, scope: DialectScope, *, qualified: bool = False) -> FieldCode | None:
    """The code for one value, or None if only C++ knows it."""
    if kind.enum:
        return enum_field_code(kind.enum, scope)
    if kind.definition:
        return _definition_code(kind.definition, scope, qualified)
    if kind.is_interned and not qualified and (deferred := scope.deferred_name(kind)):
        is_type = kind.root == "Type"
        first = tokens.TYPE if is_type else tokens.attribute_class_tokens("", qualified)
        parse = f"fields.late_{kind.root.lower()}(parser, {deferred})"
        return attempted(parse, lambda value: f"fields.print_late(printer, {deferred}, {value})", first | {"<"})
    if kind.root == "Type":
        return _type_code(kind, scope)
    if kind.root == "Attribute":
        return attribute_field_code(kind, scope, qualified=qualified)
    if kind.name == "AffineMap":
        return attempted("parser.affine_map()", lambda value: f"printer.write(str({value}))", frozenset("("))
    return _integer_code(kind) if kind.name == "int" else _PLAIN.get(kind.name)


def enum_field_code(enum: Enum, scope: DialectScope, *, is_bare: bool = False, is_item: bool = False) -> FieldCode:
    """`is_bare` leaves the quotes off a set of flags. An item of a list needs them if commas separate its flags."""
    name, first = enum_class(enum, scope), tokens.enum_tokens(enum)
    if is_item and "," in (enum.separator or ""):
        arguments, text = f"parser, {name}, is_one_word=True", "printer.keyword_or_string(str({}))"
    else:
        arguments, text = f"parser, {name}", "printer.write(enums.text({}))"
        if is_bare and enum.is_bit_enum:
            text = "printer.write(enums.text({}, is_bare=True))"
    return FieldCode(f"enums.parse({arguments})", f"enums.accept({arguments})", text.format, first)


_PLAIN = {
    "bool": FieldCode(
        "bool(parser.integer())",
        "fields.accept_boolean(parser)",
        lambda value: f'printer.write("true" if {value} else "false")',
        tokens.BOOLEAN | tokens.NUMBER,
    ),
    "float": attempted("parser.float()", printer_method("float"), tokens.NUMBER),
    "str": FieldCode("parser.string()", "parser.accept_string()", printer_method("string"), frozenset('"')),
}


def _integer_code(kind: Kind) -> FieldCode:
    def write(value: str) -> str:
        return f"printer.write(str({value}))"

    if not kind.width:
        return FieldCode("parser.integer()", "parser.accept_integer()", write, tokens.NUMBER | tokens.BOOLEAN)
    arguments = f"parser, {kind.width}, is_unsigned=True" if kind.is_unsigned else f"parser, {kind.width}"
    return FieldCode(f"fields.integer({arguments})", f"fields.accept_integer({arguments})", write, tokens.NUMBER)


def _type_code(kind: Kind, scope: DialectScope) -> FieldCode:
    cls = scope.annotation(kind.present)
    if cls == "Type":
        return FieldCode("parser.type()", "parser.accept_type()", printer_method("type"), tokens.TYPE)
    return attempted(f"fields.type_of_class(parser, {cls})", printer_method("type"), tokens.TYPE)


def attribute_field_code(kind: Kind, scope: DialectScope, *, qualified: bool, value_type: str = "") -> FieldCode:
    """For a builtin attribute. Given its `value_type`, the text leaves that out."""
    first = tokens.attribute_class_tokens(kind.name, qualified)
    if kind.name in kinds.DENSE_ARRAYS and not qualified:
        element = scope.runtime(kinds.DENSE_ARRAYS[kind.name])
        return attempted(f"parser.dense_array({element})", printer_method("stripped"), first)
    write = printer_method("attribute_without_type" if value_type else "attribute")
    cls = scope.annotation(kind.present)
    if cls == "Attribute":
        return attempted(f"parser.attribute({value_type})", write, first)
    return attempted(f"fields.attribute({', '.join(filter(None, ('parser', cls, value_type)))})", write, first)


def _definition_code(definition: Definition, scope: DialectScope, qualified: bool) -> FieldCode:
    cls, category = scope.class_reference(definition), "type" if definition.is_type else "attribute"
    prefix = frozenset("!" if definition.is_type else "#")
    if definition.has_syntax and definition.mnemonic is not None:
        parse, first = f"parser.stripped_{category}({cls})", prefix | tokens.stripped_tokens(definition.record)
        return attempted(parse, printer_method(category if qualified else "stripped"), first)
    reader = "type_of_class" if definition.is_type else "attribute"
    return attempted(f"fields.{reader}(parser, {cls})", printer_method(category), prefix)
