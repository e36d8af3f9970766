"""f16 and bf16 for a device that has neither: an i16 holds the bits, and the arithmetic is done in f32."""

from __future__ import annotations

from ods_dialects import llvm
from odsc.dialects._utils.region_rewrites import recreate
from odsc.passes.lowering.types import width_of
from odsc.passes.scalar.numbers import Integer, Real
from odsc.passes.traversal import defined_values
from odsgen.ir import (
    FloatAttr,
    InsertionPoint,
    IntegerAttr,
    Operation,
    Type,
    TypeAttr,
    Value,
    bf16,
    f16,
    f32,
    f64,
    i16,
    i32,
    located_at,
)
from odsgen.ir.rewrite import Rewriter

_NARROW = (f16, bf16)
_SIGN = 0x8000
_REBIAS = (127 - 15) << 23  # from the exponent of an f16 to that of an f32
_INFINITY = 0x7F800000
# These do not look at the number.
_MOVES = (
    *(llvm.LoadOp, llvm.StoreOp, llvm.SelectOp, llvm.BitcastOp, llvm.BrOp, llvm.CondBrOp, llvm.CallOp, llvm.ReturnOp),
    *(llvm.PoisonOp, llvm.UndefOp, llvm.ZeroOp, llvm.InsertValueOp, llvm.ExtractValueOp),
)


def emulate_narrow_floats(module: Operation) -> None:
    """It builds ops of arith, which are yet to be lowered."""
    for op in list(module.walk()):
        if not isinstance(op, _MOVES) and any(value.type in _NARROW for value in (*op.operands, *op.results)):
            with InsertionPoint(op), located_at(op):
                Rewriter().replace(op, _emulated(op))
    for op in module.walk():
        for value in defined_values(op):
            value.type = _as_bits(value.type)
        op.attributes |= {
            name: TypeAttr(_as_bits(it.value)) for name, it in op.attributes.items() if type(it) is TypeAttr
        }
    for cast in [op for op in module.walk() if isinstance(op, llvm.BitcastOp) and op.arg.type is op.res.type]:
        Rewriter().replace(cast, cast.arg)


def _as_bits(type: Type) -> Type:
    match type:
        case llvm.LLVMArrayType():
            return llvm.LLVMArrayType(_as_bits(type.element_type), type.num_elements)
        case llvm.LLVMStructType():
            return llvm.LLVMStructType(tuple(map(_as_bits, type.body)))
        case llvm.LLVMFunctionType():
            return llvm.LLVMFunctionType(_as_bits(type.return_type), tuple(map(_as_bits, type.params)), type.var_arg)
    return i16 if type in _NARROW else type


def _bits(narrow: Value) -> Integer:
    return Integer(i16, llvm.BitcastOp(i16, narrow).res).unsigned().to(i32)


def _from_bits(bits: Integer, type: Type) -> Value:
    return llvm.BitcastOp(type, bits.to(i16).value).res


def _emulated(op: Operation) -> Value:
    type = op.result.type
    match op:
        case llvm.ConstantOp(value=FloatAttr() as number):
            return llvm.BitcastOp(type, llvm.ConstantOp(i16, IntegerAttr(i16, number.bits))).res
        case llvm.FNegOp():
            return _from_bits(_bits(op.operands[0]) ^ _SIGN, type)
        case llvm.FAbsOp():
            return _from_bits(_bits(op.operands[0]) & ~_SIGN, type)
        case llvm.CopySignOp():
            return _from_bits(_bits(op.operands[0]) & ~_SIGN | _bits(op.operands[1]) & _SIGN, type)
        case llvm.FPTruncOp():
            return _narrowed(op.arg, type)
    # An f32 would round these once before the narrow type does.
    is_long_integer = isinstance(op, llvm.SIToFPOp | llvm.UIToFPOp) and type is bf16 and width_of(op.arg.type) > 16
    wide = f64 if is_long_integer or isinstance(op, llvm.FMAOp) else f32
    operands = [_widened(each).to(wide).value if each.type in _NARROW else each for each in op.operands]
    if isinstance(op, llvm.FPExtOp) and type is f32:
        return operands[0]
    result = recreate(op, operands, [wide if type in _NARROW else type]).result
    return _narrowed(result, type) if type in _NARROW else result


def _widened(narrow: Value) -> Real:
    bits = _bits(narrow)
    if narrow.type is bf16:
        return (bits << 16).reinterpreted(f32)
    size = bits & 0x7FFF
    subnormal = (size.to(f32) * 2.0**-24).bits()
    magnitude = ((size << 13) + _REBIAS).unless(size < 0x400, subnormal).unless(size >= 0x7C00, size << 13 | _INFINITY)
    return (magnitude | (bits & _SIGN) << 16).reinterpreted(f32)


def _narrowed(wide: Value, type: Type) -> Value:
    """Rounds to the nearest, and a tie to the even one."""
    number = _rounded_to_odd(Real(f64, wide)) if wide.type is f64 else Real(f32, wide)
    size, sign = number.bits() & 0x7FFFFFFF, number.bits() >> 16 & _SIGN
    if type is bf16:
        return _from_bits(sign | _shifted_to_even(size, 16).unless(size > _INFINITY, size >> 16 | 0x40), type)
    subnormal = (abs(number) + 0.5).bits() - number.like(0.5).bits()  # the sum has an f16's least unit
    magnitude = _shifted_to_even(size - _REBIAS, 13).minimum(0x7C00).unless(abs(number) < 2.0**-14, subnormal)
    return _from_bits(sign | magnitude.unless(size > _INFINITY, size >> 13 & 0x3FF | 0x7E00), type)


def _shifted_to_even(bits: Integer, count: int) -> Integer:
    return bits + ((1 << count - 1) - 1) + (bits >> count & 1) >> count


def _rounded_to_odd(number: Real) -> Real:
    """An inexact f32 gets an odd last bit, so that rounding it again cannot mistake it for a tie."""
    nearest = number.to(f32)
    back = nearest.to(f64)
    toward_zero = nearest.bits().unless(abs(back) > abs(number), nearest.bits() - 1)
    return (toward_zero | 1).reinterpreted(f32).choose((back < number) | (back > number), nearest)
