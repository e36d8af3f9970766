"""The operators behind punctuation: bits, subscripts, slices and fields."""

from collections.abc import Sequence
from itertools import repeat

from odsgen.tablegen.conversion import NUMBER
from odsgen.tablegen.expressions import LIST, Apply, Environment, Expr, Operator, OwnField, any_unknown
from odsgen.tablegen.records import Record
from odsgen.tablegen.sources import Failure
from odsgen.tablegen.types import BIT, BitsType
from odsgen.tablegen.values import Bits, Unfinished, Value, brief, check_elements, spell, spell_all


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
