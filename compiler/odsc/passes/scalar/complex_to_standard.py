"""`convert-complex-to-standard`: arithmetic on complex numbers becomes arith and math ops on their parts."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ods_dialects import complex
from odsc.passes import Analyses, Pass, option
from odsc.passes.conversion import Conversion, Lowerings, convert
from odsc.passes.scalar.numbers import Complex, Integer, Number
from odsgen.ir import ComplexType, IntegerType, Operation, Type, Value, f64

_lowers = Lowerings()


def _bitcast(number: Any, type: Type) -> Any:
    """The real part is in the low bits."""
    if isinstance(number, Complex):
        width = number.real().type.width
        low, high = (part.bits().unsigned().to(IntegerType(2 * width)) for part in (number.real(), number.imag()))
        return (low | (high << width)).reinterpreted(type)
    assert isinstance(type, ComplexType)
    whole = number.bits()
    half = IntegerType(whole.type.width // 2)
    return Complex.joined(*(part.to(half).reinterpreted(type.element_type) for part in (whole, whole >> half.width)))


def _integer_power(base: Complex, exponent: Integer) -> Any:
    wide = ComplexType(f64)
    return (base.to(wide) ** exponent.to(wide)).to(base.type)


_FUNCTIONS: dict[type[Operation], Callable[..., Number]] = {
    complex.AbsOp: abs,
    complex.AddOp: operator.add,
    complex.AngleOp: lambda z: z.imag().atan2(z.real()),
    complex.Atan2Op: Complex.atan2,
    complex.ConjOp: Complex.conj,
    complex.CosOp: Complex.cos,
    complex.DivOp: operator.truediv,
    complex.EqualOp: Complex.equals,
    complex.ExpOp: Complex.exp,
    complex.Expm1Op: Complex.expm1,
    complex.LogOp: Complex.log,
    complex.Log1pOp: Complex.log1p,
    complex.MulOp: Complex.plain_product,
    complex.NegOp: operator.neg,
    complex.NotEqualOp: lambda lhs, rhs: lhs.compare("ne", rhs),
    complex.PowOp: operator.pow,
    complex.PowiOp: _integer_power,
    complex.RsqrtOp: Complex.rsqrt,
    complex.SignOp: Complex.sign,
    complex.SinOp: Complex.sin,
    complex.SqrtOp: Complex.sqrt,
    complex.SubOp: operator.sub,
    complex.TanOp: Complex.tan,
    complex.TanhOp: Complex.tanh,
}


def _number(value: Value) -> Number:
    if not isinstance(value.type, ComplexType):
        return Number.kind_of(value.type)(value.type, value)
    if isinstance(create := value.defining_op, complex.CreateOp):
        return Complex(value.type, *create.operands)
    return Complex(value.type, complex.ReOp(value).results[0], complex.ImOp(value).results[0])


def _value(number: Number) -> Value:
    return complex.CreateOp(number.type, *number.parts).complex if isinstance(number, Complex) else number.value


@_lowers(*_FUNCTIONS)
def _function(op: Operation, operands: Sequence[Value], _: Conversion) -> Value:
    return _value(_FUNCTIONS[type(op)](*map(_number, operands)))


@_lowers(complex.BitcastOp)
def _reinterpret(op: complex.BitcastOp, operands: Sequence[Value], _: Conversion) -> Value:
    for type in (op.operand.type, op.result.type):
        if isinstance(type, ComplexType) and isinstance(type.element_type, IntegerType):
            raise op.op_error(f"cannot be lowered: no op takes '{type}' apart or builds it")
    return operands[0] if op.operand.type is op.result.type else _value(_bitcast(_number(operands[0]), op.result.type))


@dataclass
class ConvertComplexToStandard(Pass):
    """Lower the complex dialect to arith and math, but for create, re, im and constant"""

    NAME = "convert-complex-to-standard"

    complex_range: Literal["improved", "basic", "none"] = option("improved", "Division is always 'improved'")

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        convert(op, _lowers)
        for create in [inner for inner in op.walk() if isinstance(inner, complex.CreateOp)]:
            if not create.complex.use_count:
                create.erase()
