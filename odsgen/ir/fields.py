"""What generated formats call to read and write one field: a parameter, a property or an attribute."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from odsgen.diagnostics import Diagnostic
from odsgen.ir.builtin.attributes import BoolAttr, IntegerAttr, OpaqueAttr, StringAttr, UnitAttr
from odsgen.ir.builtin.types import IntegerType, NoneType
from odsgen.ir.loading.hooks import MissingHook
from odsgen.ir.predicates import attribute_class, class_named
from odsgen.ir.support import accept_list, end_token, first, listed, looking_at
from odsgen.ir.uniqued import Attribute, Type

if TYPE_CHECKING:
    from odsgen.ir import Parser, Printer

_T = TypeVar("_T")
_Type = TypeVar("_Type", bound=Type)
_Attribute = TypeVar("_Attribute", bound=Attribute)


def attempt(parser: Parser, parse: Callable[[], _T]) -> _T | None:
    """What `parse` reads, or None, with nothing consumed, if the text is something else."""
    start = parser.mark()
    try:
        found = None if parser.at_next_statement() else parse()
    except MissingHook:
        raise
    except Diagnostic as problem:
        parser.give_up(start, problem)
        return None
    return None if parser.mark() == start else found


def after(parser: Parser, literals: Sequence[str], accept: Callable[[], _T | None]) -> _T | None:
    """What `accept` reads after some literals, or None, with nothing consumed."""
    start = parser.mark()
    if all(map(parser.accept, literals)) and (found := accept()) is not None:
        return found
    parser.reset(start)
    return None


def either(value: _T | None, default: _T) -> _T:
    return default if value is None else value


# Numbers


def accept_integer(parser: Parser, width: int, *, is_unsigned: bool = False) -> int | None:
    """An integer of `width` bits. As in C++, it wraps to the signedness of its type."""
    start = parser.mark()
    if parser.peek_keyword() or (value := parser.accept_integer()) is None:
        return None
    half = 1 << (width - 1)
    if not -half <= value < 2 * half:
        raise parser.error("integer value too large", start)
    return value % (2 * half) if is_unsigned else (value + half) % (2 * half) - half


def integer(parser: Parser, width: int, *, is_unsigned: bool = False) -> int:
    value = accept_integer(parser, width, is_unsigned=is_unsigned)
    return parser.integer() if value is None else value


def accept_boolean(parser: Parser) -> bool | None:
    value = parser.accept_integer()
    return None if value is None else bool(value)


# Types and attributes of a given class


def type_of_class(parser: Parser, cls: type[_Type]) -> _Type:
    return parser.of_class(cls, parser.mark(), parser.type())


def attribute(parser: Parser, cls: type[_Attribute], value_type: Type | None = None) -> _Attribute:
    return parser.of_class(cls, parser.mark(), parser.attribute(value_type))


def late_type(parser: Parser, name: str) -> Type:
    """A type whose class the format's own file does not define, so that only now can we tell if it is stripped."""
    cls = _stripped_class(name)
    return parser.stripped_type(cls) if cls else parser.type()


def late_attribute(parser: Parser, name: str) -> Attribute:
    cls = _stripped_class(name)
    return parser.stripped_attribute(cls) if cls else parser.attribute()


def print_late(printer: Printer, name: str, entity: Type | Attribute) -> None:
    if _stripped_class(name):
        printer.stripped(entity)
    else:
        printer.write(printer.text(entity))


def _stripped_class(name: str) -> Any:
    cls = class_named(name)
    return cls if cls and "print" in vars(cls) else None


def self_type(parser: Parser, cls: type[_Type], default: _Type | None) -> _Type:
    """The type that follows the attribute being read."""
    if not isinstance(found := parser.self_type or default, cls):
        raise parser.error("invalid kind of type specified")
    return found


def takes_type(value: Attribute | tuple[Attribute, ...] | None) -> bool:
    """Whether a colon after an attribute, or a list of them, would be read as the start of a type."""
    attribute = value[-1] if value and isinstance(value, tuple) else value
    return isinstance(attribute, StringAttr | OpaqueAttr) and attribute.type is NoneType()


def end_word(printer: Printer) -> None:
    """For modules of runtime version 1."""
    end_token(printer, "a")


# Lists and structs


def items(parser: Parser, accept: Callable[[], _T | None], leave: int = 0) -> tuple[_T, ...]:
    """Any number of items between commas, but for the last `leave`."""
    return tuple(accept_list(parser, accept, leave))


def struct_items(parser: Parser, accept: Callable[[], _T | None]) -> tuple[_T, ...]:
    """Any number of items between commas, up to the next key."""
    return items(parser, lambda: None if looking_at(parser, parser.accept_keyword, "=") else accept())


def keys(
    parser: Parser, required: Sequence[str] = (), optional: Sequence[str] = (), *, is_last: bool = True
) -> Iterator[str]:
    """Reads each `key =` of a struct, and leaves its value to the caller.

    Unless the struct `is_last`, a comma and an unknown key may be the start of what follows it.
    """
    unseen = [*required, *optional]
    while unseen or is_last:
        before = parser.mark()
        is_first = len(unseen) == len(required) + len(optional)
        if not is_first and not parser.accept(","):
            break
        start, key = parser.mark(), parser.accept_keyword()
        if key not in unseen or not parser.accept("="):
            if key and is_last and parser.peek("="):
                raise parser.error(f"duplicate or unknown struct parameter name: {key}", start)
            parser.reset(before)
            break
        unseen.remove(key)
        yield key
    if missing := [key for key in required if key in unseen]:
        raise parser.error(f"struct is missing required parameter: {missing[0]}")


def key_writer(printer: Printer, prefix: str = "") -> Callable[[str], None]:
    """A function that writes `key = `: after `prefix` the first time, and then after a comma."""

    def write(key: str) -> None:
        nonlocal prefix
        if not prefix:
            end_token(printer, "a")
        printer.write(f"{prefix}{key} = ")
        prefix = ", "

    return write


def bracketed(printer: Printer, values: Iterable[_T], print_one: Callable[[_T], object]) -> None:
    printer.write("[")
    printer.separated(values, print_one)
    printer.write("]")


# Properties


class UnitProperty:
    """How a `UnitProp` is written in the generic form. On the op it is a unit attribute, or absent."""

    def read(self, written: Attribute) -> Attribute | None:
        if not isinstance(written, BoolAttr):
            return written
        return UnitAttr() if written.value else None

    def write(self, stored: Attribute | None) -> Attribute | None:
        return stored or BoolAttr(False)


class EnumProperty(NamedTuple):
    """A property that the generic form may give either as an integer or as the enum attribute called `name`."""

    name: str
    width: int
    is_stored_as_integer: bool = True

    def read(self, written: Attribute) -> Attribute | None:
        if self.is_stored_as_integer and self.name == written.NAME:
            return IntegerAttr(IntegerType(self.width), getattr(written, written.PARAMETERS[0]))
        if not self.is_stored_as_integer and isinstance(written, IntegerAttr):
            with suppress(ValueError):
                return cast(Attribute, attribute_class(self.name)(written.unsigned_value))
        return written

    def write(self, stored: Attribute | None) -> Attribute | None:
        return stored


def unit(parser: Parser) -> bool:
    """A `UnitProp` inside another property."""
    if parser.accept("unit_absent"):
        return False
    parser.expect("unit")
    return True


def wrapped(parser: Parser, keyword: str, parse: Callable[[], _T]) -> _T:
    """`keyword<value>`"""
    parser.expect(keyword)
    parser.expect("<")
    value = parse()
    parser.expect(">")
    return value


def print_wrapped(printer: Printer, keyword: str, value: _T, print_value: Callable[[_T], object]) -> None:
    printer.write(f"{keyword}<")
    print_value(value)
    printer.write(">")


def print_at_most_one(printer: Printer, values: Sequence[_T], print_value: Callable[[_T], object]) -> None:
    """An optional whose value may itself be None."""
    if values:
        print_value(values[0])
    else:
        printer.write("none")


def print_optional(printer: Printer, value: _T | None, print_value: Callable[[_T], object]) -> None:
    if value is None:
        printer.write("none")
    else:
        print_value(value)


# The generic form, `<generic a = [], b = [1, 2]>`, for values that a format cannot express. Each parameter is a list.


def at_generic(parser: Parser) -> bool:
    return looking_at(parser, "<", "generic", parser.accept_keyword, "=", "[")


def parse_generic(parser: Parser, *parameters: tuple[str, str, Callable[[], Any]]) -> list[Any]:
    """Each parameter is its name, how many values it has (`1`, `?` or `*`), and what reads one."""
    parser.expect("<")
    values: list[Any] = []
    for name, count, parse in parameters:
        for token in ("," if values else "generic", name, "="):
            parser.expect(token)
        start, found = parser.mark(), parser.separated(parse, "[")
        if count != "*" and len(found) not in ((1,) if count == "1" else (0, 1)):
            raise parser.error(f"expected one value for '{name}'", start)
        values.append(found if count == "*" else first(found))
    parser.expect(">")
    return values


def print_generic(printer: Printer, *parameters: tuple[str, object, Callable[[Any], object]]) -> None:
    """Each parameter is its name, its value, and what writes one."""
    write_key = key_writer(printer, "<generic ")
    for name, value, print_one in parameters:
        write_key(name)
        bracketed(printer, value if type(value) is tuple else listed(value), print_one)
    printer.write(">")
