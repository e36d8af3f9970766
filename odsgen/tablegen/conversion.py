"""Converts a value, or an expression for one, to a type."""

from odsgen.tablegen.expressions import FINISHED, LIST, Apply, Expr, Operator, type_of
from odsgen.tablegen.sources import Failure
from odsgen.tablegen.types import ANY, BIT, INT, BitsType, ListType, RecordType, Type
from odsgen.tablegen.values import Bits, Value, brief

NUMBER = (int, Bits)


class Mismatch(Exception):
    """A value does not fit a type."""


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


def _convert_once_resolved(type_: Type, value: Value) -> Value:
    try:
        return convert(value, type_, 0)
    except Mismatch:
        raise Failure(f"{described(value)} does not fit the type '{type_}'") from None


CONVERT = Operator("cast", _convert_once_resolved, (Type, FINISHED))
