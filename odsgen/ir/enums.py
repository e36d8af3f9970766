"""The syntax of generated enums. They are plain `IntEnum` and `IntFlag` classes, so that no case hides a method."""

from __future__ import annotations

import enum
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, lru_cache, reduce
from operator import or_
from typing import TYPE_CHECKING, Any, NamedTuple, TypeGuard, TypeVar

from odsgen.ir.builtin.attributes import IntegerAttr
from odsgen.ir.builtin.types import IntegerType
from odsgen.ir.syntax import strings
from odsgen.ir.uniqued import Attribute

if TYPE_CHECKING:
    from odsgen.ir import Parser, Printer

_Enum = TypeVar("_Enum", bound=enum.IntEnum | enum.IntFlag)
_Class = TypeVar("_Class", bound=type[enum.IntEnum | enum.IntFlag])


class _Syntax(NamedTuple):
    summary: str
    width: int
    cases: Mapping[str, int]
    separator: str
    groups: Sequence[str]
    quoted: bool


_SYNTAX: dict[Any, _Syntax] = {}


def syntax(
    summary: str,
    *,
    width: int = 32,
    spellings: Mapping[str, str] | None = None,
    separator: str = "",
    groups: Sequence[str] = (),
    quoted: bool = False,
) -> Callable[[_Class], _Class]:
    """States how an enum is written. A case that `spellings` does not name is spelt as its member.

    Only bit enums have a `separator`. The cases spelt as in `groups` are printed instead of those for their
    bits. With `quoted`, a combination that has no case is a string.
    """

    def register(cls: Any) -> Any:
        cases = {(spellings or {}).get(name, name): member.value for name, member in cls.__members__.items()}
        _SYNTAX[cls] = _Syntax(summary, width, cases, separator, groups, quoted)
        cls.__str__ = lambda value: spelling(value)
        cls.__format__ = lambda value, specification: format(int(value) if specification else str(value), specification)
        return cls

    return register


def spelling(value: enum.IntEnum | enum.IntFlag) -> str:
    return _spelling(type(value), int(value))


@cache
def _spelling(cls: type, value: int) -> str:
    rules = _SYNTAX[cls]
    if not rules.separator or not value:
        return next((text for text, case in rules.cases.items() if case == value), "")
    words = []
    for text in [*reversed(rules.groups), *(text for text in rules.cases if text not in rules.groups)]:
        if (bits := rules.cases[text]) and value & bits == bits:
            words.append(text)
            value &= ~bits if text in rules.groups else value
    return rules.separator.join(words)


def from_spelling(cls: type[_Enum], text: str) -> _Enum | None:
    rules = _SYNTAX[cls]
    if text in rules.cases or not rules.separator:
        return cls(rules.cases[text]) if text in rules.cases else None
    words = [word.strip() for word in text.split(rules.separator.strip())] if text else []
    return cls(reduce(or_, map(rules.cases.__getitem__, words), 0)) if set(words) <= rules.cases.keys() else None


def member(cls: type[_Enum], value: int | str) -> _Enum:
    """The member that has this value or this spelling."""
    found: _Enum = _known_member(cls, value)
    return found


def _find_member(cls: type[_Enum], value: int | str) -> _Enum:
    number = from_spelling(cls, value) if isinstance(value, str) else value
    if number is None or not _is_valid(cls, number) or _is_of_another_enum(cls, value):
        raise ValueError(f"{value!r} is not a valid {cls.__name__}; its cases are {', '.join(_SYNTAX[cls].cases)}")
    return cls(number)


# `typed`, since members of two enums may be equal.
_known_member: Callable[[Any, int | str], Any] = lru_cache(maxsize=1024, typed=True)(_find_member)


def _is_of_another_enum(cls: type[_Enum], value: int | str) -> bool:
    """Each module has its own copy of an enum that dialects share, and those agree on their names."""
    return type(value) is not cls and isinstance(value, enum.Enum) and value.name != cls(value.value).name


def _is_valid(cls: type, value: int) -> bool:
    rules = _SYNTAX[cls]
    return _is_spelt_by(value, rules.cases.values()) if rules.separator else value in rules.cases.values()


def _is_spelt_by(value: int, flags: Collection[int]) -> bool:
    return reduce(or_, (bits for bits in flags if value & bits == bits), 0) == value


# As integer attributes


def to_attribute(cls: type[_Enum], value: int | str) -> IntegerAttr:
    return _attribute(cls, _known_member(cls, value))


_attribute: Callable[[Any, int], IntegerAttr] = cache(
    lambda cls, value: IntegerAttr(IntegerType(_SYNTAX[cls].width), value)
)


def from_attribute(cls: type[_Enum], attribute: IntegerAttr) -> _Enum:
    found: _Enum = _member_for(cls, attribute)
    return found


# Calling an enum's class is slow, and accessors are called in every pass.
_member_for: Callable[[Any, IntegerAttr], Any] = cache(lambda cls, attribute: cls(attribute.unsigned_value))


def is_case(attribute: Attribute, cls: type) -> TypeGuard[IntegerAttr]:
    return _is_integer(attribute, _SYNTAX[cls].width) and _is_valid(cls, attribute.unsigned_value)


def is_one_of(attribute: Attribute, width: int, cases: Collection[int]) -> bool:
    return _is_integer(attribute, width) and attribute.unsigned_value in cases


def is_flags(attribute: Attribute, width: int, flags: Collection[int]) -> bool:
    return _is_integer(attribute, width) and _is_spelt_by(attribute.unsigned_value, flags)


def _is_integer(attribute: Attribute, width: int) -> TypeGuard[IntegerAttr]:
    return isinstance(attribute, IntegerAttr) and attribute.type is IntegerType(width)


# In the format of a type or an attribute, and as a property


def text(value: enum.IntEnum | enum.IntFlag, *, is_bare: bool = False) -> str:
    """Keywords where they read back, or else a string. `is_bare` overrides the enum's `quoted`."""
    rules, spelt = _SYNTAX[type(value)], spelling(value)
    if spelt in rules.cases or not rules.separator or (rules.quoted and not is_bare):
        return strings.keyword_or_string(spelt)
    words = spelt.split(rules.separator)
    return spelt if all(strings.keyword_or_string(word) == word for word in words) else strings.quote(spelt)


def accept(parser: Parser, cls: type[_Enum], *, is_one_word: bool = False) -> _Enum | None:
    """A case, or flags with separators between them. It leaves a separator that no flag follows."""
    separator = "" if is_one_word else _SYNTAX[cls].separator.strip()
    value = _accept_word(parser, cls)
    while value is not None and separator:
        before = parser.mark()
        flag = _accept_word(parser, cls) if parser.accept(separator) else None
        if flag is None or (separator == "," and parser.peek("=")):  # the next key of a struct
            parser.reset(before)
            break
        value = cls(value | flag)
    return value


def _accept_word(parser: Parser, cls: type[_Enum]) -> _Enum | None:
    start = parser.mark()
    word = parser.accept_keyword_or_string()
    if word is None or (value := from_spelling(cls, word)) is None:
        parser.reset(start)
        return None
    return value


def parse(parser: Parser, cls: type[_Enum], *, is_one_word: bool = False) -> _Enum:
    if (value := accept(parser, cls, is_one_word=is_one_word)) is not None:
        return value
    rules, start = _SYNTAX[cls], parser.mark()
    if (word := parser.accept_keyword_or_string()) is None:
        raise parser.error(f"expected keyword for {rules.summary}")
    raise parser.error(f"expected one of [{', '.join(rules.cases)}] for {rules.summary}, got: {word}", start)


def parse_late(parser: Parser, name: str, hook: Callable[[Parser], Any]) -> Any:
    """A value of a C++ type that its file does not define: the enum `dialect.Name` if one is loaded."""
    dialect, _, class_name = name.partition(".")
    for cls in reversed(_SYNTAX):
        if cls.__name__ == class_name and cls.__module__.rpartition(".")[2] == dialect:
            return parse(parser, cls)
    return hook(parser)


def print_late(printer: Printer, value: Any, hook: Callable[[Printer, Any], None]) -> None:
    if type(value) in _SYNTAX:
        printer.write(text(value))
    else:
        hook(printer, value)


# In the format of an op, for an enum that is stored as an integer attribute


@cache
def attribute_text(cls: type[_Enum], attribute: IntegerAttr) -> str:
    value = cls(attribute.unsigned_value)
    is_one_word = not _SYNTAX[cls].separator or value.bit_count() == 1
    return (strings.keyword_or_string if is_one_word else strings.quote)(spelling(value))


def accept_attribute(parser: Parser, cls: type[_Enum]) -> IntegerAttr | None:
    # MLIR prints `a|b` for an enum that has only single bits, though it reads only "a|b". We read both.
    value = accept(parser, cls, is_one_word="|" not in _SYNTAX[cls].separator)
    return None if value is None else to_attribute(cls, int(value))


def parse_attribute(parser: Parser, cls: type[_Enum], name: str) -> IntegerAttr:
    if attribute := accept_attribute(parser, cls):
        return attribute
    start = parser.mark()
    if (word := parser.accept_string()) is not None:
        raise parser.error(f'invalid {name} attribute specification: "{word}"', start)
    cases = ", ".join(_SYNTAX[cls].cases)
    raise parser.error(
        f"expected string or keyword containing one of the following enum values for attribute '{name}' [{cases}]"
    )
