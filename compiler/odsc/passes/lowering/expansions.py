"""Ops in terms of simpler ones. Each is written once, and builds either arith or llvm ops."""

from collections.abc import Callable
from typing import NamedTuple

from ods_dialects import arith, scf
from odsc.dialects._utils import builders
from odsc.passes.lowering.types import llvm_type, width_of
from odsgen.ir import Operation, ShapedType, Type, Value, bf16, i16, i32

Builder = Callable[..., Operation]


class Instructions(NamedTuple):
    """One dialect's builders. A predicate goes by its name in LLVM."""

    constant: Callable[[Type, float], Value]
    compare: Callable[[str, Value, Value], Value]
    compare_floats: Callable[[str, Value, Value], Value]
    select: Builder
    add: Builder
    and_: Builder
    or_: Builder
    xor: Builder
    shift_right: Builder
    signed_divide: Builder
    signed_remainder: Builder
    unsigned_divide: Builder
    unsigned_remainder: Builder
    bitcast: Builder
    truncate: Builder


ARITH = Instructions(
    builders.constant,
    lambda predicate, lhs, rhs: arith.CmpIOp(arith.CmpIPredicate[predicate], lhs, rhs).result,
    lambda predicate, lhs, rhs: arith.CmpFOp(arith.CmpFPredicate[predicate.upper()], lhs, rhs).result,
    *(arith.SelectOp, arith.AddIOp, arith.AndIOp, arith.OrIOp, arith.XOrIOp, arith.ShRUIOp),
    *(arith.DivSIOp, arith.RemSIOp, arith.DivUIOp, arith.RemUIOp, arith.BitcastOp, arith.TruncIOp),
)


def like(shape: Type, element_type: Type) -> Type:
    """`element_type`, in as many lanes as `shape` has."""
    return shape.with_element_type(element_type) if isinstance(shape, ShapedType) else element_type


def _stepped(ops: Instructions, quotient: Operation, is_off: Value | Operation, step: int) -> Value:
    type = quotient.results[0].type
    return ops.add(quotient, ops.select(is_off, ops.constant(type, step), ops.constant(type, 0))).results[0]


def _signed_division(ops: Instructions, lhs: Value, rhs: Value, step: int, is_positive: bool) -> Value:
    """Rounding towards zero is off by one where there is a remainder on the wrong side of it."""
    quotient, remainder = ops.signed_divide(lhs, rhs), ops.signed_remainder(lhs, rhs).results[0]
    zero = ops.constant(lhs.type, 0)
    if is_positive:
        return _stepped(ops, quotient, ops.compare("slt" if step < 0 else "sgt", remainder, zero), step)
    is_wrong_side = ops.compare("slt" if step < 0 else "sge", ops.xor(lhs, rhs).results[0], zero)
    return _stepped(ops, quotient, ops.and_(ops.compare("ne", remainder, zero), is_wrong_side), step)


def floor_divide(ops: Instructions, lhs: Value, rhs: Value, is_positive: bool = False) -> Value:
    """`is_positive` is what is known of the divisor."""
    return _signed_division(ops, lhs, rhs, -1, is_positive)


def ceil_divide(ops: Instructions, lhs: Value, rhs: Value, is_positive: bool = False) -> Value:
    return _signed_division(ops, lhs, rhs, 1, is_positive)


def ceil_divide_unsigned(ops: Instructions, lhs: Value, rhs: Value, is_positive: bool = False) -> Value:
    has_remainder = ops.compare("ne", ops.unsigned_remainder(lhs, rhs).results[0], ops.constant(lhs.type, 0))
    return _stepped(ops, ops.unsigned_divide(lhs, rhs), has_remainder, 1)


ROUNDED_DIVISIONS: dict[type[Operation], Callable[..., Value]] = {
    arith.FloorDivSIOp: floor_divide,
    arith.CeilDivSIOp: ceil_divide,
    arith.CeilDivUIOp: ceil_divide_unsigned,
}


def round_to_bf16(ops: Instructions, value: Value) -> Value:
    """From f32 to the nearest, with ties to even."""
    words = like(value.type, i32)
    bits, sixteen = ops.bitcast(words, value), ops.constant(words, 16)
    is_odd = ops.and_(ops.shift_right(bits, sixteen), ops.constant(words, 1))
    rounded = ops.add(bits, ops.add(is_odd, ops.constant(words, 0x7FFF)))
    quiet_nan = ops.or_(bits, ops.constant(words, 0x400000))
    chosen = ops.select(ops.compare_floats("uno", value, value), quiet_nan, rounded)
    return ops.bitcast(like(words, bf16), ops.truncate(like(words, i16), ops.shift_right(chosen, sixteen))).results[0]


# These have loops, so they go in functions of their own, and those can always be in arith.


def _is_odd(number: Value) -> Value:
    one = builders.constant(number.type, 1)
    return ARITH.compare("eq", arith.AndIOp(number, one).result, one)


def square_and_multiply(multiply: Builder, base: Value, unsigned_exponent: Value) -> Value:
    inits = [builders.constant(base.type, 1), base, unsigned_exponent]
    with builders.inside(loop := builders.scf_for(0, width_of(llvm_type(unsigned_exponent.type)), inits=inits)):
        power, square, bits = loop.region.entry.arguments[1:]
        product = arith.SelectOp(_is_odd(bits), multiply(power, square), power)
        scf.YieldOp([product, multiply(square, square), arith.ShRUIOp(bits, builders.constant(bits.type, 1))])
    return loop.results[0]


def integer_power(base: Value, exponent: Value) -> Value:
    """A negative exponent truncates to zero, except for the bases 1 and -1, where only its last bit counts."""
    zero, one, minus_one = (builders.constant(base.type, number) for number in (0, 1, -1))
    is_unit = arith.OrIOp(ARITH.compare("eq", base, one), ARITH.compare("eq", base, minus_one))
    is_whole = arith.OrIOp(ARITH.compare("sge", exponent, zero), is_unit)
    return arith.SelectOp(is_whole, square_and_multiply(arith.MulIOp, base, exponent), zero).result
