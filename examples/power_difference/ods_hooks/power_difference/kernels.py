"""The code for one element of the result."""

from math import inf, nan

from ods_dialects.power_difference import PowerDifferenceOp
from odsc.extend import Number, kernel, uniform_value
from odsgen import ir

HALVES = (ir.bf16, ir.f16)
OTHERS = (ir.f32, ir.f64, ir.i32, ir.i64, ir.ComplexType(ir.f32), ir.ComplexType(ir.f64))


@kernel(PowerDifferenceOp, *HALVES, *OTHERS)
def general(op: PowerDifferenceOp, x: Number, y: Number, pow: Number) -> Number:
    return (x - y) ** pow


@kernel(PowerDifferenceOp, *HALVES, target="gpu")
@kernel(PowerDifferenceOp, *HALVES, target="avx2")
def through_logarithm(op: PowerDifferenceOp, x: Number, y: Number, pow: Number) -> Number:
    """`**` carries extra digits to round an f32 well, but for these types f32 has bits to spare."""
    base, pow = (x - y).to(ir.f32), pow.to(ir.f32)
    size = (abs(base).log() * pow).exp().unless(pow.equals(0) | abs(base).equals(1), 1)
    is_whole = pow.floor().equals(pow)
    signed = size.unless(is_whole & ((pow / 2).floor() < pow / 2), size.copysign(base))
    return signed.unless(~is_whole & (base < 0) & (base > -inf), nan).to(x.type)


def exponent_is_whole(op: PowerDifferenceOp) -> bool:
    return uniform_value(op.pow) in range(1, 65)


@kernel(PowerDifferenceOp, *OTHERS, when=exponent_is_whole)
def multiply_out(op: PowerDifferenceOp, x: Number, y: Number, pow: Number) -> Number:
    return repeated_product(x - y, int(uniform_value(op.pow).real))


@kernel(PowerDifferenceOp, *HALVES, when=exponent_is_whole)
def multiply_out_in_f32(op: PowerDifferenceOp, x: Number, y: Number, pow: Number) -> Number:
    return repeated_product((x - y).to(ir.f32), int(uniform_value(op.pow))).to(x.type)


def repeated_product(base: Number, count: int) -> Number:
    if count == 1:
        return base
    square = repeated_product(base, count // 2).square()
    return square * base if count % 2 else square
