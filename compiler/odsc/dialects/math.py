"""Hooks of the math dialect: constant folding."""

import math
from collections.abc import Callable

from ods_dialects import math as ops
from odsc.dialects._utils.folding import Compute, fold_elements, folders, scalar_of, width_of
from odsc.dialects._utils.hooks import implements
from odsc.dialects.arith.conditions import bools_like
from odsc.dialects.arith.constants import materialize_constant
from odsgen.ir import FloatType, Operation
from odsgen.ir.rewrite.folding import Constants, Folded

ops.DIALECT.allows_inlining = True
ops.DIALECT.constant_materializer(materialize_constant)
implements(ops.get_i1_same_shape)(bools_like)


def _to_whole(rounding: Callable[[float], int]) -> Compute:
    return lambda x: math.copysign(rounding(x), x) if math.isfinite(x) else x


def _round_half_away(x: float) -> int:
    fraction, whole = math.modf(abs(x))
    return int(whole) + 1 if fraction >= 0.5 else int(whole)


_CLASSES = ops.DIALECT.operations  # an op of an edited definition has another class than the tables list
_EXACT: dict[type[Operation], Compute] = {
    ops.AbsFOp: abs,
    ops.AbsIOp: abs,
    ops.CopySignOp: math.copysign,
    ops.CeilOp: _to_whole(math.ceil),
    ops.FloorOp: _to_whole(math.floor),
    ops.TruncOp: _to_whole(math.trunc),
    ops.RoundOp: _to_whole(_round_half_away),
    ops.RoundEvenOp: _to_whole(round),
    ops.IsFiniteOp: math.isfinite,
    ops.IsInfOp: math.isinf,
    ops.IsNaNOp: math.isnan,
}

_FROM_LIBM: dict[type[Operation], Compute] = {
    ops.AcosOp: math.acos,
    ops.AcoshOp: math.acosh,
    ops.AsinOp: math.asin,
    ops.AsinhOp: math.asinh,
    ops.AtanOp: math.atan,
    ops.Atan2Op: lambda y, x: math.atan2(y, x) if y or x else None,
    ops.AtanhOp: math.atanh,
    ops.CosOp: math.cos,
    ops.CoshOp: math.cosh,
    ops.ErfOp: math.erf,
    ops.ErfcOp: math.erfc,
    ops.ExpOp: math.exp,
    ops.Exp2Op: math.exp2,
    ops.ExpM1Op: math.expm1,
    ops.LogOp: math.log,
    ops.Log2Op: math.log2,
    ops.Log10Op: math.log10,
    ops.Log1pOp: math.log1p,
    ops.PowFOp: math.pow,
    ops.SinOp: math.sin,
    ops.SinhOp: math.sinh,
    ops.SqrtOp: math.sqrt,
    ops.TanOp: math.tan,
    ops.TanhOp: math.tanh,
}

_BIT_COUNTS: dict[type[Operation], Callable[[int, int], int]] = {
    ops.CountLeadingZerosOp: lambda x, width: width - x.bit_length(),
    ops.CountTrailingZerosOp: lambda x, width: (x & -x).bit_length() - 1 if x else width,
    ops.CtPopOp: lambda x, width: x.bit_count(),
}


@implements(*folders(_EXACT))
def fold_exactly(op: Operation, constants: Constants, /) -> Folded:
    return fold_elements(op.result.type, constants, _EXACT[_CLASSES[op.OPERATION_NAME]])


@implements(*folders(_FROM_LIBM))
def fold_with_libm(op: Operation, constants: Constants, /) -> Folded:
    """Only for C's float and double, since targets differ on how they compute the others."""
    if width_of(op.result) not in (32, 64):
        return None
    return fold_elements(op.result.type, constants, _FROM_LIBM[_CLASSES[op.OPERATION_NAME]])


@implements(*folders(_BIT_COUNTS))
def fold_bit_count(op: Operation, constants: Constants, /) -> Folded:
    count, width = _BIT_COUNTS[_CLASSES[op.OPERATION_NAME]], width_of(op.result)
    return fold_elements(op.result.type, constants, lambda x: count(x, width), signed=False)


@implements(ops.IsNormalOp.fold)
def fold_is_normal(op: ops.IsNormalOp, constants: Constants, /) -> Folded:
    scalar = scalar_of(op.operand.type)
    assert isinstance(scalar, FloatType)
    least = math.ldexp(1, 1 - scalar.format.bias) if scalar.format.fraction_bits else 0
    return fold_elements(op.result.type, constants, lambda x: least <= abs(x) < math.inf)


@implements(ops.IPowIOp.fold)
def fold_integer_power(op: ops.IPowIOp, constants: Constants, /) -> Folded:
    def power(base: int, exponent: int) -> int | None:
        if exponent >= 0 or abs(base) == 1:
            return pow(base, abs(exponent), 1 << width_of(op.result))
        return 0 if base else None

    return fold_elements(op.result.type, constants, power)
