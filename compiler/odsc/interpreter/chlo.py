"""The meaning of the `chlo` dialect."""

import math
from typing import Any

import numpy as np

from ods_dialects import chlo
from odsc.dialects._utils.tensors import shape_of
from odsc.dialects.stablehlo.shorthands import BROADCASTING, placed_dimensions
from odsc.interpreter.data import Array, Datum
from odsc.interpreter.machine import Interpreter, Results, hook_for, results_of
from odsc.interpreter.stablehlo import special
from odsc.interpreter.stablehlo.elementwise import dtype_for, interpret_as
from odsc.interpreter.stablehlo.movement import broadcast
from odsc.interpreter.stablehlo.regions import top_k
from odsc.interpreter.stablehlo.support import interprets
from odsgen.ir import Operation


def _square(x: Array) -> Array:
    if x.dtype.kind != "c":
        return x * x
    a, b, square = x.real, x.imag, np.empty_like(x)
    square.real, square.imag = np.where(np.isfinite(a) & (abs(a) == abs(b)), 0, (a - b) * (a + b)), 2 * (a * b)
    return square


def _asin_acos_kernel(z: Array) -> Array:
    wide, kernel = z.astype(np.clongdouble), np.empty_like(z)
    kernel.real = np.where(np.isinf(z), abs(z.imag), abs(np.sqrt((1 - wide) * (1 + wide)).real))
    kernel.imag = abs(np.arcsin(z).imag)
    return kernel


def _mulhi(x: Array, y: Array) -> Any:
    return (x.astype(object) * y.astype(object)) >> (8 * x.itemsize)


interpret_as(
    {
        chlo.SquareOp: _square,
        chlo.ErfOp: np.vectorize(math.erf, [float]),
        chlo.ErfcOp: np.vectorize(math.erfc, [float]),
        chlo.ErfInvOp: np.vectorize(special.erf_inv, [float]),
        chlo.LgammaOp: np.vectorize(special.lgamma, [float]),
        chlo.DigammaOp: np.vectorize(special.digamma, [float]),
        chlo.PolygammaOp: np.vectorize(special.polygamma, [float]),
        chlo.ZetaOp: np.vectorize(special.zeta, [float]),
        chlo.BesselI1eOp: np.vectorize(special.bessel_i1e, [float]),
        chlo.ConjOp: np.conj,
        chlo.IsInfOp: np.isinf,
        chlo.IsPosInfOp: np.isposinf,
        chlo.IsNegInfOp: np.isneginf,
        chlo.MulhiOp: _mulhi,
        chlo.AsinAcosKernelOp: _asin_acos_kernel,
        chlo.TanOp: np.tan,
        chlo.SinhOp: np.sinh,
        chlo.CoshOp: np.cosh,
        chlo.AsinOp: np.arcsin,
        chlo.AcosOp: np.arccos,
        chlo.AtanOp: np.arctan,
        chlo.AsinhOp: np.arcsinh,
        chlo.AcoshOp: np.arccosh,
        chlo.AtanhOp: np.arctanh,
    }
)


@interprets(chlo.NextAfterOp)
def _next_after(interpreter: Interpreter, op: Operation, x: Array, y: Array) -> Array:
    return np.asarray(np.where(x == y, y, np.nextafter(x, y)))


@interprets(*BROADCASTING)
def _broadcasting(interpreter: Interpreter, op: Operation, *operands: Array) -> Datum:
    """The plain op's hook reads no more of this op than its result's type and its attributes."""
    shape, plain = shape_of(op.result), BROADCASTING[op.OPERATION_NAME]
    apply = hook_for(plain.OPERATION_NAME)
    assert apply is not None
    return apply(interpreter, op, *(broadcast(x, placed_dimensions(op, x.ndim), shape) for x in operands))


@interprets(chlo.ConstantLikeOp)
def _constant_like(interpreter: Interpreter, op: Any, x: Array) -> Array:
    return np.full(x.shape, op.value.value).astype(dtype_for(op.result))


@interprets(chlo.TopKOp)
def _top_k(interpreter: Interpreter, op: chlo.TopKOp, x: Array) -> list[Array]:
    return top_k(x, op.k)


@interprets(chlo.ScanOp)
def _scan(interpreter: Interpreter, op: chlo.ScanOp, *operands: Array) -> Results:
    inputs, carries = operands[: len(op.inputs)], operands[len(op.inputs) :]
    outputs = [np.empty(shape_of(each), dtype_for(each)) for each in op.outputs]
    for step in range([*inputs, *outputs][0].shape[op.dimension])[:: -1 if op.is_reverse else 1]:
        at: Any = (*[slice(None)] * op.dimension, step, ...)
        results = interpreter.run_region(op.body, [*(x[at] for x in inputs), *carries])
        for output, part in zip(outputs, results, strict=False):
            output[at] = part
        carries = tuple(results[len(outputs) :])
    return results_of(op, [*outputs, *carries])
