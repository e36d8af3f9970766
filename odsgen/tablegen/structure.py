"""The operators behind punctuation: lists, bits, dags, slices and fields; and conversion between types."""

from collections.abc import Sequence
from itertools import repeat

from odsgen.tablegen.expressions import (
    FINISHED,
    LIST,
    Apply,
    Environment,
    Expr,
    Operator,
    OwnField,
    any_unknown,
    type_of,
)
from odsgen.tablegen.records import Record
from odsgen.tablegen.sources import Failure
from odsgen.tablegen.types import ANY, BIT, INT, BitsType, ListType, RecordType, Type
from odsgen.tablegen.values import Bits, Unfinished, Value, brief, check_elements, spell, spell_all

NUMBER = (int, Bits)


class Mismatch(Exception):
    """A value does not fit a type."""


def _element(items: tuple[Value, ...], index: int) -> Value:
    if not 0 <= int(index) < len(items):
        raise Unfinished  # a mistake only if a def needs the value
    return items[index]


def _span(first: int, last: int) -> tuple[int, ...]:
    first, last = int(first), int(last)
    check_elements(abs(last - first))
    return tuple(range(first, last + 1) if first <= last else range(first, last - 1, -1))


def _field(environment: Environment, record: Record, name: str) -> Value:
    if record is environment.record:
        raise Failure(f"attempting to access field '{name}' of '{record.name}' is a forbidden self-reference")
    if name not in record.values:
        raise Failure(f"cannot access field '{name}' of value '{record.name}'")
    value = record.values[name]
    if isinstance(value, Expr):
        raise Unfinished
    return value


def _bit(value: int | Bits | None, index: int) -> Value:
    if isinstance(value, Bits) and index >= len(value.bits):
        raise Failure(f"bit {index} is out of range for {brief(value)}")
    return value.bits[index] if isinstance(value, Bits) else value and value >> index & 1


class BitOf(Apply):
    """One bit of a number. Where that is an unset bit of a field, the reference to it stays."""

    __slots__ = ()

    def resolve(self, environment: Environment) -> Value:
        whole, index = self.operands
        whole = environment.resolve(whole)
        bit = whole.operands[index] if is_bits(whole) else self.folded(environment, [whole, index])
        return self if bit is None and isinstance(self.operands[0], OwnField) else bit


def _convert_once_resolved(type_: Type, value: Value) -> Value:
    try:
        return convert(value, type_, 0)
    except Mismatch:
        raise Failure(f"{described(value)} does not fit the type '{type_}'") from None


BITS = Operator("bits", lambda *bits: Bits(bits), repeat((int, type(None))), spelling=lambda *bits: repr(Bits(bits)))
ELEMENT = Operator("element", _element, (tuple, NUMBER), spelling=lambda items, at: f"{spell(items)}[{spell(at)}]")
SLICE = Operator(
    "slice",
    lambda items, indices: LIST.fold(*(_element(items, index) for index in indices)),
    (tuple, tuple),
    spelling=lambda items, indices: f"{spell(items)}[{spell(indices)}]",
)
SPAN = Operator("span", _span, (NUMBER, NUMBER), spelling=lambda *ends: spell_all(ends).replace(", ", "..."))
FIELD = Operator("field", _field, (Record, str), True, lambda record, name: f"{spell(record)}.{name}")
BIT_OF = Operator("bit", _bit, ((*NUMBER, type(None)), int), spelling=lambda whole, at: f"{spell(whole)}{{{at}}}")
CONVERT = Operator("cast", _convert_once_resolved, (Type, FINISHED))


def is_bits(value: Value) -> bool:
    """Whether this is `{a, b, ...}` with some bit still unknown."""
    return isinstance(value, Apply) and value.operator is BITS


def bits_of(value: Value, width: int, position: int) -> Sequence[Value]:
    if is_bits(value):
        return list(value.operands)
    if isinstance(value, Expr):
        return [value] if value.type is BIT else [BitOf(BIT_OF, (value, at), BIT, position) for at in range(width)]
    return [_bit(value, at) for at in range(width)]


def from_bits(bits: Sequence[Value], position: int) -> Value:
    if any_unknown(bits):
        return Apply(BITS, bits, BitsType(len(bits)), position)
    return Bits(bits)


def convert(value: Value, type_: Type, position: int) -> Value:
    """The value as one of the type. What only its finished value can tell is checked then."""
    if isinstance(value, Expr):
        return _convert_expression(value, type_, position)
    if value is None or type_ is ANY:
        return value
    if isinstance(value, NUMBER):
        return _convert_number(value, type_)
    if not isinstance(value, type_.representation):
        raise Mismatch
    if isinstance(type_, RecordType) and not value.ancestors.keys() >= type_.classes.keys():  # type: ignore[attr-defined]
        raise Mismatch
    if isinstance(type_, ListType):
        return tuple([convert(item, type_.element, position) for item in value])  # type: ignore[attr-defined]
    return value


def _convert_expression(value: Expr, type_: Type, position: int) -> Value:
    if isinstance(value, Apply) and value.operator is LIST and isinstance(type_, ListType):
        return Apply(LIST, [convert(item, type_.element, position) for item in value.operands], type_, value.position)
    # The branches of a choice may mix bits and integers, so its type does not tell which will come.
    is_choice = isinstance(value, Apply) and value.operator.name in ("if", "cond")
    if value.type.is_a(type_) and not (is_choice and type_.representation in NUMBER):
        return value
    if not value.type.converts_to(type_):
        raise Mismatch
    return Apply(CONVERT, (type_, value), type_, position)


def _convert_number(value: int | Bits, type_: Type) -> Value:
    if isinstance(value, Bits):
        if isinstance(type_, BitsType) and type_.width == len(value.bits):
            return value
        if type_ is BIT and len(value.bits) == 1:
            return value.bits[0]
        if type_ is INT and None not in value.bits and len(value.bits) <= 64:
            return int(value)
    elif type_ is INT or (type_ is BIT and value in (0, 1)):
        return value
    elif isinstance(type_, BitsType) and (value >> type_.width == 0 or value >> max(type_.width - 1, 0) == -1):
        return Bits(value >> index & 1 if index < 64 else 0 for index in range(type_.width))
    raise Mismatch


def described(value: Value) -> str:
    return f"value '{brief(value)}' of type '{type_of(value)}'"
