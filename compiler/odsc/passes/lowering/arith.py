"""The arith and ub dialects in LLVM instructions."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ods_dialects import arith, llvm, ub
from odsc.passes.conversion import Conversion, Lowerings, shared_constant
from odsc.passes.lowering import emit, expansions
from odsc.passes.lowering.branches import require
from odsc.passes.lowering.expansions import Builder
from odsc.passes.lowering.symbols import ModuleSymbols
from odsc.passes.lowering.types import llvm_type, width_of
from odsgen.ir import (
    Attribute,
    DenseElementsAttr,
    DenseResourceElementsAttr,
    IntegerAttr,
    IntegerType,
    Operation,
    ShapedType,
    Type,
    Value,
    VectorType,
    bf16,
    element_type_or_self,
    f16,
    f32,
    i1,
)

lowers = Lowerings()
ub_lowers = Lowerings()

_WRAPPING: dict[type[Operation], Builder] = {
    arith.AddIOp: llvm.AddOp,
    arith.SubIOp: llvm.SubOp,
    arith.MulIOp: llvm.MulOp,
    arith.ShLIOp: llvm.ShlOp,
}
_INEXACT: dict[type[Operation], Builder] = {
    arith.DivSIOp: llvm.SDivOp,
    arith.DivUIOp: llvm.UDivOp,
    arith.ShRSIOp: llvm.AShrOp,
    arith.ShRUIOp: llvm.LShrOp,
}
_PLAIN: dict[type[Operation], Builder] = {
    arith.RemSIOp: llvm.SRemOp,
    arith.RemUIOp: llvm.URemOp,
    arith.AndIOp: llvm.AndOp,
    arith.OrIOp: llvm.OrOp,
    arith.XOrIOp: llvm.XOrOp,
    arith.MaxSIOp: llvm.SMaxOp,
    arith.MinSIOp: llvm.SMinOp,
    arith.MaxUIOp: llvm.UMaxOp,
    arith.MinUIOp: llvm.UMinOp,
    arith.SelectOp: llvm.SelectOp,
}
_FLOATING: dict[type[Operation], Builder] = {
    arith.AddFOp: llvm.FAddOp,
    arith.SubFOp: llvm.FSubOp,
    arith.MulFOp: llvm.FMulOp,
    arith.DivFOp: llvm.FDivOp,
    arith.RemFOp: llvm.FRemOp,
    arith.MaximumFOp: llvm.MaximumOp,
    arith.MinimumFOp: llvm.MinimumOp,
    arith.MaxNumFOp: llvm.MaxNumOp,
    arith.MinNumFOp: llvm.MinNumOp,
}
_IS_SIGNED_DIVISION: dict[type[Operation], bool] = {
    **dict.fromkeys((arith.DivSIOp, arith.RemSIOp, arith.FloorDivSIOp, arith.CeilDivSIOp), True),
    **dict.fromkeys((arith.DivUIOp, arith.RemUIOp, arith.CeilDivUIOp), False),
}
_CASTS: dict[type[Operation], Builder] = {
    arith.ExtSIOp: llvm.SExtOp,
    arith.ExtUIOp: llvm.ZExtOp,
    arith.TruncIOp: llvm.TruncOp,
    arith.ExtFOp: llvm.FPExtOp,
    arith.SIToFPOp: llvm.SIToFPOp,
    arith.UIToFPOp: llvm.UIToFPOp,
    arith.FPToSIOp: llvm.FPToSIOp,
    arith.FPToUIOp: llvm.FPToUIOp,
    arith.BitcastOp: llvm.BitcastOp,
}


def resize(value: Value, type: Type, is_signed: bool) -> Value:
    """The same integer in another width."""
    if value.type is type:
        return value
    extend = llvm.SExtOp if is_signed else llvm.ZExtOp
    return (llvm.TruncOp if width_of(type) < width_of(value.type) else extend)(type, value).res


def at_least_f32(compute: Callable[..., Value], operands: Sequence[Value]) -> Value:
    """Runs `compute` in f32 where the operands are narrower: libm and most CPUs have nothing for those."""
    type = operands[0].type
    if element_type_or_self(type) not in (f16, bf16):
        return compute(*operands)
    wide = [llvm.FPExtOp(emit.like(operand.type, f32), operand).res for operand in operands]
    result = compute(*wide)
    return narrow(result, emit.like(result.type, element_type_or_self(type)))


def narrow(value: Value, type: Type) -> Value:
    """Rounds a float to the nearest of a narrower type. From f32 to bf16, LLVM would make a call for each lane."""
    if element_type_or_self(type) is not bf16 or element_type_or_self(value.type) is not f32:
        return llvm.FPTruncOp(type, value).res
    return expansions.round_to_bf16(emit.INSTRUCTIONS, value)


def signless(value: Attribute) -> Attribute:
    """A constant with the same bits, of its LLVM type."""
    if isinstance(value, DenseResourceElementsAttr):
        value = value.to_dense()
    if isinstance(value, IntegerAttr):
        return IntegerAttr(llvm_type(value.type), value.value)
    if isinstance(value, DenseElementsAttr) and isinstance(llvm_type(value.element_type), IntegerType):
        assert isinstance(value.type, ShapedType)
        return DenseElementsAttr.from_bytes(value.type.with_element_type(llvm_type(value.element_type)), value.data)
    return value


def _refuse_to_trap(op: Operation, operands: Sequence[Value]) -> None:
    if type(op) in _IS_SIGNED_DIVISION:
        refuse_to_trap(op, operands, _IS_SIGNED_DIVISION[type(op)])


def refuse_to_trap(op: Operation, operands: Sequence[Value], is_signed: bool) -> None:
    """A division that MLIR leaves undefined would end the process. With the runtime, it only ends the call."""
    if not ModuleSymbols.current().use_runtime:
        return
    lhs, rhs = operands
    known = rhs.defining_op.value if isinstance(rhs.defining_op, llvm.ConstantOp) else None
    if isinstance(known := getattr(known, "splat_value", known), IntegerAttr) and known.signed_value not in (0, -1):
        return
    is_safe = emit.compare("ne", rhs, 0)
    if is_signed:
        fits = llvm.OrOp(emit.compare("ne", lhs, -(1 << width_of(lhs.type) - 1)), emit.compare("ne", rhs, -1))
        is_safe = llvm.AndOp(is_safe, fits).res
    if isinstance(is_safe.type, VectorType):
        is_safe = emit.intrinsic("vector.reduce.and", i1, is_safe).results[0]
    require(op, is_safe, f"'{op.OPERATION_NAME}' op divides by zero, or its quotient overflows")


@lowers(arith.ConstantOp)
def _constant(op: arith.ConstantOp, operands: Sequence[Value], _: Conversion) -> Value:
    type, value = llvm_type(op.result.type), signless(op.attributes["value"])
    if isinstance(type, VectorType) and isinstance(value, DenseElementsAttr):
        value = value.resized(type)
    return shared_constant(llvm.ConstantOp, type, value)


@lowers(*_WRAPPING)
def _wrapping(op: arith.AddIOp, operands: Sequence[Value], _: Conversion) -> Operation:
    return _WRAPPING[type(op)](*operands, overflow_flags=op.overflow_flags.value)


@lowers(*_INEXACT)
def _inexact(op: arith.DivSIOp, operands: Sequence[Value], _: Conversion) -> Operation:
    _refuse_to_trap(op, operands)
    return _INEXACT[type(op)](*operands, is_exact=op.is_exact)


@lowers(*_PLAIN)
def _plain(op: Operation, operands: Sequence[Value], _: Conversion) -> Operation:
    _refuse_to_trap(op, operands)
    return _PLAIN[type(op)](*operands)


@lowers(*_FLOATING)
def _floating(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    """An f32 has over twice the digits of a 16-bit float, so rounding twice gives what rounding once would."""
    return at_least_f32(lambda *wide: _FLOATING[type(op)](*wide, fastmath_flags=emit.fastmath(op)).result, operands)


@lowers(arith.NegFOp)
def _negate(op: Operation, operands: Sequence[Value], _: Conversion) -> Operation:
    return llvm.FNegOp(operands[0], fastmath_flags=emit.fastmath(op))


@lowers(*_CASTS)
def _cast(op: Operation, operands: Sequence[Value], _: Conversion) -> Value | Operation:
    result_type = llvm_type(op.result.type)
    return operands[0] if operands[0].type is result_type else _CASTS[type(op)](result_type, operands[0])


@lowers(arith.IndexCastOp, arith.IndexCastUIOp)
def _index_cast(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    if isinstance(operands[0].type, llvm.LLVMStructType):
        raise op.op_error("cannot be lowered on memrefs")
    return resize(operands[0], llvm_type(op.result.type), is_signed=isinstance(op, arith.IndexCastOp))


@lowers(arith.CmpIOp)
def _compare_integers(op: arith.CmpIOp, operands: Sequence[Value], _: Conversion) -> Operation:
    return llvm.ICmpOp(llvm.ICmpPredicate(op.predicate.value), *operands)


@lowers(arith.CmpFOp)
def _compare_floats(op: arith.CmpFOp, operands: Sequence[Value], _: Conversion) -> Operation:
    return llvm.FCmpOp(llvm.FCmpPredicate(op.predicate.value), *operands, fastmath_flags=emit.fastmath(op))


@lowers(*expansions.ROUNDED_DIVISIONS)
def _rounded_division(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    _refuse_to_trap(op, operands)
    is_positive = isinstance(divisor := emit.as_index(operands[1]), int) and divisor > 0
    return expansions.ROUNDED_DIVISIONS[type(op)](emit.INSTRUCTIONS, *operands, is_positive)


@lowers(arith.AddUIExtendedOp)
def _add_with_carry(op: Operation, operands: Sequence[Value], _: Conversion) -> list[Value]:
    total = llvm.AddOp(*operands).res
    return [total, emit.compare("ult", total, operands[0])]


@lowers(arith.MulSIExtendedOp, arith.MulUIExtendedOp)
def _multiply_in_full(op: Operation, operands: Sequence[Value], _: Conversion) -> list[Value]:
    type, width = operands[0].type, width_of(operands[0].type)
    wide = emit.like(type, IntegerType(2 * width))
    product = llvm.MulOp(*(resize(operand, wide, isinstance(op, arith.MulSIExtendedOp)) for operand in operands))
    return [llvm.TruncOp(type, half).res for half in (product, llvm.LShrOp(product, emit.constant(wide, width)))]


@lowers(arith.TruncFOp)
def _truncate_float(op: arith.TruncFOp, operands: Sequence[Value], _: Conversion) -> Value:
    nearest = narrow(operands[0], llvm_type(op.result.type))
    if op.roundingmode is None or op.roundingmode is arith.RoundingMode.to_nearest_even:
        return nearest
    return _round(operands[0], nearest, op.roundingmode)


def _round(exact: Value, nearest: Value, mode: arith.RoundingMode) -> Value:
    """Chooses between the two narrow neighbours of `exact`. Adjacent floats of one sign have adjacent bits."""
    bits_type = emit.like(nearest.type, IntegerType(width_of(nearest.type)))
    magnitude = llvm.FAbsOp(exact).res

    def size(bits: Value) -> Value:
        return llvm.FAbsOp(llvm.FPExtOp(exact.type, llvm.BitcastOp(nearest.type, bits))).res

    def step(bits: Value, predicate: str, is_down: bool) -> Value:
        is_past = emit.compare_floats(predicate, size(bits), magnitude)
        return llvm.AddOp(bits, resize(is_past, bits_type, is_signed=is_down)).res

    even = llvm.BitcastOp(bits_type, nearest).res
    inner, outer = step(even, "ogt", is_down=True), step(even, "olt", is_down=False)
    if mode is arith.RoundingMode.toward_zero:
        chosen = inner
    elif mode is arith.RoundingMode.to_nearest_away:
        gaps = llvm.FSubOp(magnitude, size(inner)).res, llvm.FSubOp(size(outer), magnitude).res
        chosen = emit.select(emit.compare_floats("oeq", *gaps), outer, even)
    else:
        goes_outward = emit.compare("slt" if mode is arith.RoundingMode.downward else "sge", even, 0)
        chosen = emit.select(goes_outward, outer, inner)
    return llvm.BitcastOp(nearest.type, chosen).res


@ub_lowers(ub.PoisonOp)
def _poison(op: ub.PoisonOp, operands: Sequence[Value], _: Conversion) -> Operation:
    return llvm.PoisonOp(llvm_type(op.result.type))


@ub_lowers(ub.UnreachableOp)
def _unreachable(op: ub.UnreachableOp, operands: Sequence[Value], _: Conversion) -> Operation:
    return llvm.UnreachableOp()
