"""`convert-math-to-libm` and `convert-math-to-funcs`: math ops become `func.call`s."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ods_dialects import arith, func, math, scf, vector
from odsc.dialects._utils.builders import constant, inside, scf_for
from odsc.passes import Analyses, Pass, option
from odsc.passes.conversion import Conversion, Lowering, Lowerings, convert
from odsc.passes.lowering.expansions import ARITH, integer_power, square_and_multiply
from odsc.passes.lowering.math import IN_C_LIBRARY, c_name
from odsc.passes.lowering.symbols import ModuleSymbols
from odsc.passes.lowering.types import llvm_type, width_of
from odsgen.ir import (
    FunctionType,
    Operation,
    TensorType,
    Value,
    VectorType,
    bf16,
    element_type_or_self,
    f16,
    f32,
    f64,
    support,
    traits,
)

_libm = Lowerings()


def _convert_modules(module: Operation, lowerings: Lowerings) -> None:
    """A call finds its callee in the nearest module."""
    for inner in module.regions[0].entry:
        if inner.has_trait(traits.SymbolTable):
            _convert_modules(inner, lowerings)
    symbols = ModuleSymbols(module)
    with symbols.active():
        convert(module, lowerings)
    for helper in symbols.helpers:
        module.regions[0].entry.append(helper)


def _call_on_scalars(op: Operation, operands: Sequence[Value]) -> Value:
    type = operands[0].type
    if type in (f16, bf16):
        return arith.TruncFOp(type, _call_on_scalars(op, [arith.ExtFOp(f32, each).out for each in operands])).out
    is_reciprocal = isinstance(op, math.RsqrtOp)  # few C libraries have `rsqrt`
    name = c_name(math.SqrtOp if is_reciprocal else op.__class__, type)
    ModuleSymbols.current().declare(name, FunctionType(support.types(operands), [type]))
    result = func.CallOp([type], name, operands).results[0]
    return arith.DivFOp(constant(type, 1), result).result if is_reciprocal else result


@_libm(*IN_C_LIBRARY, math.RsqrtOp)
def _library_call(op: Operation, operands: Sequence[Value], _: Conversion) -> Any:
    type = op.results[0].type
    element = type.element_type if isinstance(type, VectorType) and not type.is_scalable else type
    if element not in (f16, bf16, f32, f64):
        raise op.op_error(f"cannot be lowered: the C library has no function on '{type}'")
    if not isinstance(type, VectorType):
        return _call_on_scalars(op, operands)
    columns = [vector.ToElementsOp([element] * type.num_elements, operand).results for operand in operands]
    return vector.FromElementsOp(type, [_call_on_scalars(op, lane) for lane in zip(*columns, strict=True)])


class ConvertMathToLibm(Pass):
    """Lower math ops to calls of the C library, one for each lane"""

    NAME = "convert-math-to-libm"
    ANCHOR = "builtin.module"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        _convert_modules(op, _libm)


def _float_power(base: Value, exponent: Value) -> Value:
    zero = constant(exponent.type, 0)
    is_negative = ARITH.compare("slt", exponent, zero)
    size = arith.SelectOp(is_negative, arith.SubIOp(zero, exponent), exponent).result
    power = square_and_multiply(arith.MulFOp, base, size)
    return arith.SelectOp(is_negative, arith.DivFOp(constant(base.type, 1), power), power).result


def _leading_zeros(number: Value) -> Value:
    """Counts the shifts that leave nothing."""
    zero, one = constant(number.type, 0), constant(number.type, 1)
    with inside(loop := scf_for(0, width_of(llvm_type(number.type)), inits=[zero, number])):
        count, bits = loop.region.entry.arguments[1:]
        is_zero = ARITH.compare("eq", bits, zero)
        scf.YieldOp([arith.SelectOp(is_zero, arith.AddIOp(count, one), count), arith.ShRUIOp(bits, one)])
    return loop.results[0]


def _outlined(compute: Callable[..., Value], is_wanted: Callable[[Any], bool] = bool) -> Lowering:
    def body(*arguments: Value) -> None:
        func.ReturnOp([compute(*arguments)])

    def lower(op: Operation, operands: Sequence[Value], _: Conversion) -> Any:
        type = op.results[0].type
        if not is_wanted(op):
            return NotImplemented
        if isinstance(type, TensorType):
            raise op.op_error("cannot be lowered on tensors; run --convert-elementwise-to-linalg first")
        stem = op.OPERATION_NAME.removeprefix("math.")
        name = ModuleSymbols.current().helper(stem, support.types(operands), [type], body)
        return func.CallOp([type], name, operands)

    return lower


@dataclass
class ConvertMathToFuncs(Pass):
    """Lower math.ipowi and math.fpowi to calls of functions in arith and scf"""

    NAME = "convert-math-to-funcs"
    ANCHOR = "builtin.module"

    convert_ctlz: bool = option(False, "Lower math.ctlz too")
    min_width_of_fpowi_exponent: int = option(1, "Leave a math.fpowi whose exponent has fewer bits")

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        def is_wide(power: math.FPowIOp) -> bool:
            return width_of(llvm_type(element_type_or_self(power.rhs.type))) >= self.min_width_of_fpowi_exponent

        lowerings = {"math.ipowi": _outlined(integer_power), "math.fpowi": _outlined(_float_power, is_wide)}
        if self.convert_ctlz:
            lowerings["math.ctlz"] = _outlined(_leading_zeros)
        _convert_modules(op, Lowerings(lowerings))
