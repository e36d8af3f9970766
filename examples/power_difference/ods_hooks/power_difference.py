"""What the op means: its verifier, its reference in NumPy, its name in JAX, and its kernels."""

from collections.abc import Mapping, Sequence
from math import inf, nan
from typing import Any

import numpy as np

from ods_dialects import power_difference, power_difference_patterns, stablehlo
from ods_dialects.power_difference import PowerDifferenceOp
from odsc.extend import Number, add_patterns, custom_call, kernel, uniform_value
from odsc.interpreter import Interpreter, interprets
from odsgen import ir

HALVES = (ir.bf16, ir.f16)
OTHERS = (ir.f32, ir.f64, ir.i32, ir.i64, ir.ComplexType(ir.f32), ir.ComplexType(ir.f64))

power_difference.DIALECT.allows_inlining = True
add_patterns(*power_difference_patterns.PATTERNS)


@ir.implements(PowerDifferenceOp.verify)
def verify(op: PowerDifferenceOp, /) -> None:
    shapes = [list(operand.type.shape) for operand in op.operands]
    try:
        shape = np.broadcast_shapes(*shapes)
    except ValueError:
        raise op.op_error(f"cannot broadcast the shapes {shapes} together") from None
    if shape != op.result.type.shape:
        raise op.op_error(f"must have a result of the shape {list(shape)}")


@interprets(PowerDifferenceOp)
def interpret(interpreter: Interpreter, op: PowerDifferenceOp, x: Any, y: Any, pow: Any) -> Any:
    base = x - y
    if x.dtype.kind != "i":
        return np.asarray(base**pow, x.dtype)
    # A negative power of an integer rounds to zero, unless the integer is 1 or -1.
    return base ** np.where(pow < 0, pow & 1, pow) * ((pow >= 0) | (abs(base) == 1))


@custom_call("power_difference")
def build(operands: Sequence[ir.Value], types: Sequence[ir.Type], options: Mapping[str, Any]) -> ir.Operation:
    """The exponent is a third operand, or else the option `pow`."""
    if len(operands) + ("pow" in options) != 3 or len(types) != 1:
        raise ir.Diagnostic("power_difference takes x, y and pow, and gives one result")
    if "pow" in options:
        exponent = ir.DenseElementsAttr(types[0].with_shape([]), options["pow"].value)
        operands = [*operands, stablehlo.ConstantOp(exponent).output]
    return PowerDifferenceOp(types[0], *operands)


@kernel(PowerDifferenceOp, *HALVES, *OTHERS)
def general(op: PowerDifferenceOp, x: Number, y: Number, pow: Number) -> Number:
    return (x - y) ** pow


@kernel(PowerDifferenceOp, ir.f32, target="avx2")
def through_logarithm(op: PowerDifferenceOp, x: Number, y: Number, pow: Number) -> Number:
    """`**` calls the C library for each element, but exp and log are vector code."""
    base = x - y
    size = (abs(base).to(ir.f64).log() * pow.to(ir.f64)).exp().to(ir.f32)
    size = size.unless(pow.equals(0) | abs(base).equals(1), 1)
    is_whole = pow.floor().equals(pow)
    signed = size.unless(is_whole & ((pow / 2).floor() < pow / 2), size.copysign(base))
    return signed.unless(~is_whole & (base < 0) & (base > -inf), nan)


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
