"""The math dialect in LLVM's intrinsics and calls to the C library."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from ods_dialects import func, llvm, math
from odsc.dialects.llvm.builders import build_call
from odsc.passes.conversion import Conversion, Lowerings
from odsc.passes.lowering import emit
from odsc.passes.lowering.arith import at_least_f32
from odsc.passes.lowering.expansions import Builder, integer_power
from odsc.passes.lowering.symbols import ModuleSymbols
from odsgen.ir import FloatType, Operation, Type, Value, VectorType, bf16, element_type_or_self, f32, f64, i1, i64

lowers = Lowerings()

_INTRINSICS: dict[type[Operation], Builder] = {
    math.AcosOp: llvm.ACosOp,
    math.AsinOp: llvm.ASinOp,
    math.AtanOp: llvm.ATanOp,
    math.Atan2Op: llvm.ATan2Op,
    math.CeilOp: llvm.FCeilOp,
    math.CosOp: llvm.CosOp,
    math.CoshOp: llvm.CoshOp,
    math.ExpOp: llvm.ExpOp,
    math.Exp2Op: llvm.Exp2Op,
    math.FloorOp: llvm.FFloorOp,
    math.LogOp: llvm.LogOp,
    math.Log2Op: llvm.Log2Op,
    math.Log10Op: llvm.Log10Op,
    math.PowFOp: llvm.PowOp,
    math.RoundOp: llvm.RoundOp,
    math.RoundEvenOp: llvm.RoundEvenOp,
    math.SinOp: llvm.SinOp,
    math.SinhOp: llvm.SinhOp,
    math.SqrtOp: llvm.SqrtOp,
    math.TanOp: llvm.TanOp,
    math.TanhOp: llvm.TanhOp,
    math.TruncOp: llvm.FTruncOp,
}
# These only change the sign bit, and widening would quieten a NaN.
_IN_OWN_WIDTH: dict[type[Operation], Builder] = {math.AbsFOp: llvm.FAbsOp, math.CopySignOp: llvm.CopySignOp}
_LIBRARY = (
    *(math.AcoshOp, math.AsinhOp, math.AtanhOp, math.CbrtOp),
    *(math.ErfOp, math.ErfcOp, math.ExpM1Op, math.Log1pOp),
)
IN_C_LIBRARY: tuple[type[Operation], ...] = (*_INTRINSICS, *_IN_OWN_WIDTH, *_LIBRARY, math.FmaOp)
_C_NAMES = {"math.absf": "fabs", "math.powf": "pow"}  # the others have the op's own
# The second argument of these says that no input gives poison.
_BIT_COUNTS: dict[type[Operation], str] = {
    math.AbsIOp: "abs",
    math.CountLeadingZerosOp: "ctlz",
    math.CountTrailingZerosOp: "cttz",
}


def c_name(op: type[Operation], scalar: Type) -> str:
    name = _C_NAMES.get(op.OPERATION_NAME, op.OPERATION_NAME.removeprefix("math."))
    return name + ("f" if scalar is f32 else "")


@lowers(*_INTRINSICS)
def _intrinsic(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    return at_least_f32(lambda *wide: _INTRINSICS[type(op)](*wide, fastmath_flags=emit.fastmath(op)).result, operands)


@lowers(*_IN_OWN_WIDTH)
def _in_own_width(op: Operation, operands: Sequence[Value], _: Conversion) -> Operation:
    return _IN_OWN_WIDTH[type(op)](*operands, fastmath_flags=emit.fastmath(op))


@lowers(math.FmaOp)
def fused_multiply_add(op: Operation, operands: Sequence[Value], _: Conversion) -> Operation:
    type = operands[0].type
    if element_type_or_self(type) is not bf16:
        return llvm.FMAOp(*operands, fastmath_flags=emit.fastmath(op))
    # LLVM would round to f32 and then again. In f64 the product is exact.
    x, y, z = (llvm.FPExtOp(emit.like(type, f64), operand).res for operand in operands)
    return llvm.FPTruncOp(type, _add_rounding_to_odd(llvm.FMulOp(x, y).res, z))


def _add_rounding_to_odd(lhs: Value, rhs: Value) -> Value:
    """An inexact f64 sum gets an odd last bit, so that rounding it again cannot mistake it for a tie."""
    total, words = llvm.FAddOp(lhs, rhs).res, emit.like(lhs.type, i64)
    from_rhs = llvm.FSubOp(total, lhs)
    error = llvm.FAddOp(llvm.FSubOp(lhs, llvm.FSubOp(total, from_rhs)), llvm.FSubOp(rhs, from_rhs))
    outward, zero = llvm.FMulOp(error, total).res, emit.constant(lhs.type, 0)
    truncated = llvm.AddOp(llvm.BitcastOp(words, total), llvm.SExtOp(words, emit.compare_floats("olt", outward, zero)))
    odd = llvm.OrOp(truncated, llvm.ZExtOp(words, emit.compare_floats("one", outward, zero)))
    return llvm.BitcastOp(lhs.type, odd).res


@lowers(*_LIBRARY)
def _library_call(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    def call(x: Value) -> Value:
        if isinstance(x.type, VectorType):
            return emit.from_lanes([call(lane) for lane in emit.lanes_of(x)])
        name = c_name(type(op), x.type)
        return ModuleSymbols.current().call(name, x, type=llvm.LLVMFunctionType(x.type, (x.type,), False)).results[0]

    return at_least_f32(call, operands)


@lowers(*_BIT_COUNTS)
def _bit_count(op: Operation, operands: Sequence[Value], _: Conversion) -> Operation:
    return emit.intrinsic(_BIT_COUNTS[type(op)], operands[0].type, operands[0], emit.constant(i1, 0))


@lowers(math.CtPopOp)
def _population(op: Operation, operands: Sequence[Value], _: Conversion) -> Operation:
    return emit.intrinsic("ctpop", operands[0].type, operands[0])


@lowers(math.RsqrtOp)
def _reciprocal_root(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    def compute(x: Value) -> Value:
        root = llvm.SqrtOp(x, fastmath_flags=emit.fastmath(op))
        return llvm.FDivOp(emit.constant(x.type, 1), root, fastmath_flags=emit.fastmath(op)).res

    return at_least_f32(compute, operands)


@lowers(math.SincosOp)
def _sine_and_cosine(op: math.SincosOp, operands: Sequence[Value], _: Conversion) -> list[Value]:
    return [part(op.operand, fastmath=op.fastmath).result for part in (math.SinOp, math.CosOp)]


@lowers(math.ClampFOp)
def _clamp(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    return at_least_f32(lambda x, low, high: llvm.MaximumOp(llvm.MinimumOp(x, high), low).res, operands)


@lowers(math.IsNaNOp)
def _is_nan(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    return emit.compare_floats("uno", operands[0], operands[0])


@lowers(math.IsInfOp, math.IsFiniteOp, math.IsNormalOp)
def _classify(op: Operation, operands: Sequence[Value], _: Conversion) -> Value | Operation:
    size = llvm.FAbsOp(operands[0]).res
    answer = emit.compare_floats("oeq" if isinstance(op, math.IsInfOp) else "one", size, emit.constant(size.type, inf))
    if not isinstance(op, math.IsNormalOp):
        return answer
    element = element_type_or_self(size.type)
    assert isinstance(element, FloatType)
    smallest = emit.constant(size.type, 2.0 ** (1 - element.format.bias))
    return llvm.AndOp(answer, emit.compare_floats("oge", size, smallest))


@lowers(math.FPowIOp)
def _float_power(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    """In f64, with the sign taken from the integer, since a large odd exponent would round to an even one."""
    base, exponent = operands
    wide = emit.like(base.type, f64)
    x = base if base.type is wide else llvm.FPExtOp(wide, base).res
    size = llvm.PowOp(llvm.FAbsOp(x), llvm.SIToFPOp(wide, exponent), fastmath_flags=emit.fastmath(op))
    power = emit.select(emit.is_odd(exponent), llvm.CopySignOp(size, x), size)
    return power if base.type is wide else llvm.FPTruncOp(base.type, power).res


@lowers(math.IPowIOp)
def _integer_power(op: Operation, operands: Sequence[Value], _: Conversion) -> Operation:
    type = operands[0].type
    name = ModuleSymbols.current().helper("ipowi", [type, type], [type], _return_power)
    return build_call(type, operands, callee=name)


def _return_power(base: Value, exponent: Value) -> None:
    func.ReturnOp([integer_power(base, exponent)])
