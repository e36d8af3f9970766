"""Types and attributes that are kept as text, because only C++ knows their syntax."""

from __future__ import annotations

import re
from collections.abc import Callable

from odsgen.ir.builtin.attributes import OpaqueAttr
from odsgen.ir.builtin.types import OpaqueType
from odsgen.ir.loading.context import Context
from odsgen.ir.loading.dialect import Dialect
from odsgen.ir.loading.hooks import hook_name, is_implemented
from odsgen.ir.loading.sites import Function
from odsgen.ir.syntax.scanner import STRING_BODY, SUFFIX_NAME
from odsgen.ir.syntax.strings import BARE_NAME
from odsgen.ir.uniqued import Type, Uniqued

_STRING, _COMMENT = f'"{STRING_BODY}"', r"//[^\n]*"
# These stay patterns until first use: most runs keep nothing as text.
_PREFIXED_NAME = rf"{_STRING}|{_COMMENT}|([#!]{SUFFIX_NAME})(?!<)"
_TOKEN = rf"{_COMMENT}|({_STRING}|(?:[0-9]++|[?*\]])\s*+x|[\w$.]++|\S)"
_FILE_WIDE = rf"{_STRING}|{_COMMENT}|(?<![\w$.#!@])(distinct(?=\s*\[)|dense_resource(?=\s*<))"

_mnemonic = re.compile(rf"\s*({BARE_NAME})").match


def opaque(is_type: bool, dialect: str, data: str, type: Type | None) -> Uniqued:
    return OpaqueType(dialect, data) if is_type else OpaqueAttr(dialect, data, type)


def mnemonic_of(data: str) -> str:
    return found[1] if (found := _mnemonic(data)) else ""


def class_named(is_type: bool, dialect: str, data: str) -> type[Uniqued] | None:
    context, mnemonic = Context.current(), mnemonic_of(data)
    return (context.type_class if is_type else context.attribute_class)(f"{dialect}.{mnemonic}") if mnemonic else None


def class_of_opaque(entity: Uniqued) -> type[Uniqued] | None:
    """The class of a type or attribute that is kept as text only because its syntax hook is missing."""
    if not isinstance(entity, OpaqueType | OpaqueAttr):
        return None
    return class_named(isinstance(entity, Type), entity.dialect, entity.data)


def dialect_parser(is_type: bool, dialect: str) -> Function | None:
    """The hook for the `parseType` or `parseAttribute` of a dialect that has its own."""
    context = Context.current()
    parts = context.loaded_parts(dialect) if context.load_dialect(dialect) else []
    return _hook_in(parts, "parse_dialect_type" if is_type else "parse_dialect_attribute")


def dialect_printer(entity: Uniqued) -> Function | None:
    """The same for its `printType` or `printAttribute`."""
    name = "print_dialect_type" if isinstance(entity, Type) else "print_dialect_attribute"
    return _hook_in([entity.DIALECT], name) if entity.DIALECT else None


def _hook_in(parts: list[Dialect], name: str) -> Function | None:
    return next((found for part in parts[::-1] for found in part.functions_named(name, with_overloads=False)), None)


def missing_parser(entity: Uniqued) -> str | None:
    """The name of the hook for want of which `entity` is text."""
    if not isinstance(entity, OpaqueType | OpaqueAttr):
        return None
    if cls := class_of_opaque(entity):
        return f"{entity.dialect}.{cls.__name__}.parse"
    parse = dialect_parser(isinstance(entity, Type), entity.dialect)
    return hook_name(parse) if parse and not is_implemented(parse) else None


def may_be_a(entity: Uniqued, name: str) -> bool:
    """Whether `entity` is text of no known class, which its dialect's own parser might read as the class `name`."""
    if not isinstance(entity, OpaqueType | OpaqueAttr) or entity.dialect != name.partition(".")[0]:
        return False
    return class_of_opaque(entity) is None and missing_parser(entity) is not None


def without_aliases(text: str, definition: Callable[[str, int], str]) -> str:
    """`definition` gives the text that an alias stands for, from its name and its position."""

    def replace(found: re.Match[str]) -> str:
        return definition(found[1], found.start()) if found[1] and "." not in found[1] else found[0]

    return re.sub(_PREFIXED_NAME, replace, text) if "#" in text or "!" in text else text


def file_wide_keyword(text: str) -> str | None:
    """The keyword of an attribute whose meaning depends on the rest of its file, so that text cannot carry it."""
    return next(filter(None, re.findall(_FILE_WIDE, text)), None)


def tokens(text: str) -> tuple[str, ...]:
    """What two spellings of one body have in common. The `x` of a shape goes with the size before it."""
    return tuple(each if each[0] == '"' else "".join(each.split()) for each in re.findall(_TOKEN, text) if each)
