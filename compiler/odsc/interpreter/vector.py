"""The meaning of the `vector` dialect."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ods_dialects import vector
from odsc.interpreter import kernels
from odsc.interpreter.data import Fault, from_bits, from_lanes, lanes, lanewise, to_bits, zero
from odsc.interpreter.machine import Interpreter, interprets
from odsc.interpreter.memrefs import MemRef, fill_dynamic
from odsgen.ir import FloatType, IndexType, Operation, Type, VectorType, element_type_or_self

Lanes = NDArray[Any]

_PUNCTUATION = {"NoPunctuation": "", "NewLine": "\n", "Comma": ", ", "Open": "( ", "Close": " )"}

kernels.define("vector", {"fma": kernels.fused_multiply_add})


def _vector_type(type: Type) -> VectorType:
    assert isinstance(type, VectorType)
    if type.rank != 1:
        raise Fault("can be interpreted only on vectors of one dimension")
    return type


def read_vector(memref: MemRef, indices: Sequence[int], type: Type) -> Any:
    return memref.load(indices) if memref.dtype.shape else memref.run(indices, _vector_type(type).num_elements).copy()


def write_vector(memref: MemRef, indices: Sequence[int], value: Lanes) -> None:
    if memref.dtype.shape:
        memref.store(indices, value)
    elif value.ndim != 1:
        raise Fault("can be interpreted only on vectors of one dimension")
    else:
        memref.run(indices, len(value), writing=True)[:] = value


def extract_lane(source: Lanes, position: int, type: Type) -> Any:
    """A position outside the vector gives poison."""
    return lanes(source)[position] if 0 <= position < len(source) else zero(type)


def insert_lane(target: Lanes, position: int, value: Any) -> Lanes:
    result = target.copy()
    if 0 <= position < len(target):
        result[position] = value
    return result


def reduce_lanes(kind: str, type: Type, source: Lanes, start: Sequence[Any] = ()) -> Any:
    return functools.reduce(functools.partial(kernels.combine, kind, type), [*start, *lanes(source)])


@interprets(vector.BroadcastOp)
def _broadcast(interpreter: Interpreter, op: vector.BroadcastOp, source: Any) -> Any:
    type = _vector_type(op.vector.type)
    return (
        np.broadcast_to(source, type.shape) if isinstance(source, np.ndarray) else lanewise(lambda x: x, type, source)
    )


@interprets(vector.FromElementsOp)
def _from_elements(interpreter: Interpreter, op: Operation, *elements: Any) -> Lanes:
    return from_lanes(_vector_type(op.result.type), elements)


@interprets(vector.StepOp)
def _step(interpreter: Interpreter, op: Operation) -> Lanes:
    return np.arange(_vector_type(op.result.type).num_elements)


@interprets(vector.CreateMaskOp)
def _mask(interpreter: Interpreter, op: Operation, size: int) -> Lanes:
    return _step(interpreter, op) < size


@interprets(vector.ConstantMaskOp)
def _constant_mask(interpreter: Interpreter, op: vector.ConstantMaskOp) -> Lanes:
    return _mask(interpreter, op, op.mask_dim_sizes[0])


@interprets(vector.ExtractOp)
def _extract(interpreter: Interpreter, op: vector.ExtractOp, source: Lanes, *position: int) -> Any:
    return extract_lane(source, fill_dynamic(op.static_position, position)[0], op.result.type)


@interprets(vector.InsertOp)
def _insert(interpreter: Interpreter, op: vector.InsertOp, value: Any, target: Lanes, *position: int) -> Lanes:
    return insert_lane(target, fill_dynamic(op.static_position, position)[0], value)


@interprets(vector.ShuffleOp)
def _shuffle(interpreter: Interpreter, op: vector.ShuffleOp, first: Lanes, second: Lanes) -> Lanes:
    return np.concatenate([first, second])[list(op.mask)]


@interprets(vector.BitCastOp)
def _bitcast(interpreter: Interpreter, op: Operation, source: Any) -> Any:
    return from_bits(op.results[0].type, to_bits(op.operands[0].type, source))


@interprets(vector.ReductionOp)
def _reduce(interpreter: Interpreter, op: vector.ReductionOp, source: Lanes, *start: Any) -> Any:
    kind = op.kind.name.lower()
    # As in MLIR's lowering, a sum of floats starts from +0.0.
    return reduce_lanes(kind, op.dest.type, source, start or ([zero(op.dest.type)] if kind == "add" else []))


@interprets(vector.LoadOp)
def _load(interpreter: Interpreter, op: Operation, base: MemRef, *indices: int) -> Any:
    return read_vector(base, indices, op.result.type)


@interprets(vector.StoreOp)
def _store(interpreter: Interpreter, op: Operation, value: Lanes, base: MemRef, *indices: int) -> None:
    write_vector(base, indices, value)


def _selected(op: Operation, operands: Sequence[Any], mask: Lanes) -> tuple[Sequence[int], list[tuple[int, int]]]:
    """The indices of the first element, and each lane that is on, with its distance from there."""
    is_indexed = isinstance(op, vector.GatherOp | vector.ScatterOp)
    distances = lanes(operands[-1]) if is_indexed else range(len(mask))
    return operands[:-1] if is_indexed else operands, [
        (lane, distances[lane]) for lane in np.flatnonzero(mask).tolist()
    ]


@interprets(vector.MaskedLoadOp, vector.GatherOp)
def _gather(interpreter: Interpreter, op: Operation, base: MemRef, *operands: Any) -> Lanes:
    indices, selected = _selected(op, operands[:-2], operands[-2])
    result: Lanes = operands[-1].copy()
    for lane, distance in selected:
        result[lane] = base.run(indices, 1, distance)[0]
    return result


@interprets(vector.MaskedStoreOp, vector.ScatterOp)
def _scatter(interpreter: Interpreter, op: Operation, base: MemRef, *operands: Any) -> None:
    indices, selected = _selected(op, operands[:-2], operands[-2])
    for lane, distance in selected:
        base.run(indices, 1, distance, writing=True)[0] = operands[-1][lane]


@interprets(vector.PrintOp)
def _print(interpreter: Interpreter, op: vector.PrintOp, *source: Any) -> None:
    if op.string_literal is not None:
        interpreter.write(op.string_literal)
        return
    text = _text(op.source.type, source[0]) if op.source else ""
    interpreter.write(text + _PUNCTUATION[op.punctuation.name])


def _text(type: Type, value: Any) -> str:
    """As MLIR's runtime library prints it."""
    if isinstance(type, VectorType):
        return f"( {', '.join(_text(element_type_or_self(type), lane) for lane in lanes(value))} )"
    if isinstance(type, FloatType):
        is_negative_nan = math.isnan(value) and math.copysign(1, value) < 0
        return "-nan" if is_negative_nan else f"{float(value):g}"
    return str(kernels.as_unsigned(type, value) if isinstance(type, IndexType) else int(value))
