"""Ops that make vectors, move their lanes, and print them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ods_dialects import vector
from odsc.dialects._utils.tensors import shape_of
from odsc.dialects.vector.types import vector_type
from odsc.interpreter import scalars
from odsc.interpreter.data import Array, Datum, dtype_of, element, from_bits, from_lanes, lanes, to_bits, zero
from odsc.interpreter.machine import Interpreter, Results, results_of
from odsc.interpreter.memrefs import fill_dynamic
from odsc.interpreter.vector.support import on_vectors
from odsgen.ir import FloatType, IndexType, Operation, Type, VectorType

_PUNCTUATION = {"NoPunctuation": "", "NewLine": "\n", "Comma": ", ", "Open": "( ", "Close": " )"}

scalars.define("vector", {"fma": scalars.fused_multiply_add})


def _is_inside(position: Sequence[int], array: Array) -> bool:
    return all(0 <= index < size for index, size in zip(position, array.shape, strict=False))


def extract_lane(source: Array, position: Sequence[int], type: Type) -> Datum:
    """A position outside the vector gives poison."""
    if not _is_inside(position, source):
        return zero(type)
    found = element(source, position)
    return np.array(found, source.dtype).reshape(type.shape) if isinstance(type, VectorType) else found


def insert_lane(target: Array, position: Sequence[int], value: Datum) -> Array:
    result = target.copy()
    if _is_inside(position, target):
        result[tuple(position)] = value
    return result


@on_vectors(vector.BroadcastOp)
def _broadcast(interpreter: Interpreter, op: Operation, source: Datum) -> Array:
    return np.full(shape_of(op.result), source, dtype_of(vector_type(op.result).element_type))


@on_vectors(vector.FromElementsOp)
def _from_elements(interpreter: Interpreter, op: Operation, *elements: Datum) -> Array:
    return from_lanes(vector_type(op.result), elements)


@on_vectors(vector.ToElementsOp)
def _to_elements(interpreter: Interpreter, op: Operation, source: Array) -> Results:
    return results_of(op, lanes(source))


@on_vectors(vector.StepOp)
def _step(interpreter: Interpreter, op: Operation) -> Array:
    return np.arange(shape_of(op.result)[0])


@on_vectors(vector.CreateMaskOp, vector.ConstantMaskOp)
def _create_mask(interpreter: Interpreter, op: Any, *operands: int) -> Array:
    mask = np.zeros(shape_of(op.result) or 1, bool)
    mask[tuple(slice(max(size, 0)) for size in operands or op.mask_dim_sizes)] = True
    return mask.reshape(shape_of(op.result))


@on_vectors(vector.ExtractOp)
def _extract(interpreter: Interpreter, op: vector.ExtractOp, source: Array, *position: int) -> Datum:
    return extract_lane(source, fill_dynamic(op.static_position, position), op.result.type)


@on_vectors(vector.InsertOp)
def _insert(interpreter: Interpreter, op: vector.InsertOp, value: Datum, target: Array, *position: int) -> Array:
    return insert_lane(target, fill_dynamic(op.static_position, position), value)


def _window(op: Operation, sizes: Sequence[int]) -> tuple[slice, ...]:
    offsets: Any = op.attributes["offsets"]
    return tuple(slice(at.value, at.value + size) for at, size in zip(offsets.elements, sizes, strict=False))


@on_vectors(vector.ExtractStridedSliceOp)
def _extract_slice(interpreter: Interpreter, op: Operation, source: Array) -> Array:
    return source[_window(op, shape_of(op.result))]


@on_vectors(vector.InsertStridedSliceOp)
def _insert_slice(interpreter: Interpreter, op: Operation, value: Array, target: Array) -> Array:
    result = target.copy()
    result[_window(op, [1] * (target.ndim - value.ndim) + list(value.shape))] = value
    return result


@on_vectors(vector.ShuffleOp)
def _shuffle(interpreter: Interpreter, op: vector.ShuffleOp, first: Array, second: Array) -> Array:
    return np.concatenate(np.atleast_1d(first, second))[list(op.mask)]


@on_vectors(vector.TransposeOp)
def _transpose(interpreter: Interpreter, op: vector.TransposeOp, source: Array) -> Array:
    return source.transpose(op.permutation)


@on_vectors(vector.ShapeCastOp)
def _reshape(interpreter: Interpreter, op: Operation, source: Array) -> Array:
    return source.reshape(shape_of(op.result))


@on_vectors(vector.BitCastOp)
def _bitcast(interpreter: Interpreter, op: Operation, source: Datum) -> Datum:
    return from_bits(op.results[0].type, to_bits(op.operands[0].type, source))


@on_vectors(vector.InterleaveOp)
def _interleave(interpreter: Interpreter, op: Operation, even: Array, odd: Array) -> Array:
    return np.stack([even, odd], -1).reshape(shape_of(op.result))


@on_vectors(vector.DeinterleaveOp)
def _deinterleave(interpreter: Interpreter, op: Operation, source: Array) -> list[Array]:
    return [source[..., 0::2], source[..., 1::2]]


@on_vectors(vector.PrintOp)
def _print(interpreter: Interpreter, op: vector.PrintOp, *source: Datum) -> None:
    if op.string_literal is not None:
        interpreter.write(op.string_literal)
        return
    text = _text(op.source.type, source[0]) if op.source else ""
    interpreter.write(text + _PUNCTUATION[op.punctuation.name])


def _text(type: Type, value: Datum) -> str:
    """As MLIR's runtime library prints it."""
    if isinstance(type, VectorType):
        rows = (_text(type, row) for row in value) if value.ndim > 1 else None
        return f"( {', '.join(rows or (_text(type.element_type, lane) for lane in lanes(value)))} )"
    if isinstance(type, FloatType):
        is_negative_nan = math.isnan(value) and math.copysign(1, value) < 0
        return "-nan" if is_negative_nan else f"{float(value):g}"
    return str(scalars.as_unsigned(type, value) if isinstance(type, IndexType) else int(value))
