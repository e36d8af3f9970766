"""StableHLO's ops that are another way to write one or two of the usual ones."""

from __future__ import annotations

import numpy as np

from ods_dialects import stablehlo
from odsc.dialects._utils.tensors import shape_of
from odsc.dialects.stablehlo.shorthands import Einsum, selected_axes
from odsc.interpreter import machine
from odsc.interpreter.data import Array, Datum
from odsc.interpreter.machine import Interpreter, Results, results_of
from odsc.interpreter.stablehlo.computation import factor
from odsc.interpreter.stablehlo.elementwise import convert, dtype_for
from odsc.interpreter.stablehlo.support import interprets


@interprets(stablehlo.DotOp)
def _dot(interpreter: Interpreter, op: stablehlo.DotOp, lhs: Array, rhs: Array) -> Array:
    return convert(factor(lhs, op) @ factor(rhs, op), dtype_for(op.result))


@interprets(stablehlo.EinsumOp, stablehlo.UnaryEinsumOp)
def _einsum(interpreter: Interpreter, op: Einsum, *operands: Array) -> Array:
    return convert(np.einsum(op.einsum_config, *(factor(x, op) for x in operands)), dtype_for(op.result))


@interprets(stablehlo.TorchIndexSelectOp)
def _index_select(interpreter: Interpreter, op: stablehlo.TorchIndexSelectOp, x: Array, index: Array) -> Array:
    (axis, batches), result = selected_axes(op), np.empty(shape_of(op.result), x.dtype)
    inside = np.asarray(np.clip(index.astype(float), 0, x.shape[axis] - 1), int)
    for at in np.ndindex(x.shape[:batches]):
        result[at] = np.take(x[at], inside[at], axis - batches)
    return result


@interprets(stablehlo.BroadcastOp)
def _broadcast(interpreter: Interpreter, op: stablehlo.BroadcastOp, x: Array) -> Array:
    return np.broadcast_to(x, shape_of(op.result))


@interprets(stablehlo.GetDimensionSizeOp)
def _dimension_size(interpreter: Interpreter, op: stablehlo.GetDimensionSizeOp, x: Array) -> Array:
    return np.array(x.shape[op.dimension], np.int32)


@machine.interprets(stablehlo.TupleOp)
def _tuple(interpreter: Interpreter, op: stablehlo.TupleOp, *elements: Datum) -> Datum:
    return elements


@machine.interprets(stablehlo.GetTupleElementOp)
def _tuple_element(interpreter: Interpreter, op: stablehlo.GetTupleElementOp, elements: Datum) -> Datum:
    return elements[op.index]


@machine.interprets(stablehlo.CompositeOp)
def _composite(interpreter: Interpreter, op: stablehlo.CompositeOp, *operands: Datum) -> Results:
    return results_of(op, interpreter.invoke(interpreter.symbols.lookup(op, op.decomposition), operands))
