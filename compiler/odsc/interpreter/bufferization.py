"""The meaning of the `bufferization` dialect. A tensor never shares memory with a buffer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

import numpy as np

from ods_dialects import bufferization
from odsc.dialects._utils.tensors import shape_of
from odsc.interpreter.data import Array, Datum
from odsc.interpreter.machine import Interpreter, Results, interprets, results_of
from odsc.interpreter.memory import Storage
from odsc.interpreter.memrefs import MemRef, allocate, fill_dynamic
from odsc.interpreter.tensor import expect_shape, gives_tensor, zeros
from odsgen.ir import BaseMemRefType, MemRefType, Operation


def _new_buffer(
    interpreter: Interpreter, op: Operation, elements: Array, sizes: Sequence[int], storage: Storage
) -> MemRef:
    type = cast(BaseMemRefType, op.results[0].type)
    ranked = type if isinstance(type, MemRefType) else MemRefType(sizes, type.element_type)
    buffer = allocate(interpreter.memory, ranked, sizes, storage)
    buffer.array[...] = elements
    return buffer


@interprets(bufferization.AllocTensorOp)
def _allocate(interpreter: Interpreter, op: bufferization.AllocTensorOp, *operands: Datum) -> Datum:
    if op.copy is not None:
        return operands[0]
    return zeros(op, fill_dynamic(shape_of(op.result), operands))


@interprets(bufferization.DeallocTensorOp)
def _free_tensor(interpreter: Interpreter, op: Operation, tensor: Array) -> None:
    pass


@interprets(bufferization.MaterializeInDestinationOp)
def _materialize(interpreter: Interpreter, op: Operation, source: Array, dest: MemRef | Array) -> Results:
    expect_shape("destination", np.asarray(dest), source.shape)
    if isinstance(dest, MemRef):
        dest.writable()[...] = source
    return results_of(op, [source])


@gives_tensor(bufferization.ToTensorOp)
def _to_tensor(interpreter: Interpreter, op: Operation, buffer: MemRef) -> Array:
    return np.asarray(buffer).copy()


@interprets(bufferization.ToBufferOp)
def _to_buffer(interpreter: Interpreter, op: bufferization.ToBufferOp, tensor: Array) -> MemRef:
    buffer = _new_buffer(interpreter, op, tensor, tensor.shape, "static")
    buffer.allocation.data.flags.writeable = not op.read_only
    return buffer


@interprets(bufferization.CloneOp)
def _clone(interpreter: Interpreter, op: Operation, source: MemRef) -> MemRef:
    return _new_buffer(interpreter, op, np.asarray(source), source.sizes, "heap")


@interprets(bufferization.DeallocOp)
def _free(interpreter: Interpreter, op: bufferization.DeallocOp, *_: Datum) -> Results:
    pairs = zip(interpreter.values(op.memrefs), interpreter.values(op.conditions), strict=True)
    owned = {buffer.allocation.whole for buffer, condition in pairs if condition}
    retained = [buffer.allocation.whole for buffer in interpreter.values(op.retained)]
    for allocation in owned.difference(retained):
        interpreter.memory.free(allocation)
    return results_of(op, [int(allocation in owned) for allocation in retained])
