"""The meaning of the `memref` dialect."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ods_dialects import memref
from ods_dialects.arith import AtomicRMWKind
from odsc.dialects._utils.reshapes import reassociation
from odsc.dialects.memref.layouts import kept_dims, memref_type
from odsc.interpreter.data import Datum, Fault, from_attribute, lanes
from odsc.interpreter.machine import (
    Interpreter,
    Results,
    interprets,
    mixed_values,
    offsets_sizes_and_strides,
    results_of,
)
from odsc.interpreter.memory import Storage
from odsc.interpreter.memrefs import MemRef, allocate, conforms, dense_strides, element_dtype, fill_dynamic
from odsc.interpreter.scalars import combine
from odsgen.ir import MemRefType, Operation, UnitAttr


@interprets(memref.AllocOp, memref.AllocaOp)
def _allocate(interpreter: Interpreter, op: memref.AllocOp | memref.AllocaOp, *_: int) -> MemRef:
    type, symbols = memref_type(op.results[0]), interpreter.values(op.symbol_operands)
    sizes = mixed_values(interpreter, type.shape, op.dynamic_sizes)
    storage: Storage = "heap" if isinstance(op, memref.AllocOp) else "stack"
    return allocate(interpreter.memory, type, sizes, storage, symbols, op.alignment)


@interprets(memref.DeallocOp)
def _free(interpreter: Interpreter, op: Operation, buffer: MemRef) -> None:
    interpreter.memory.free(buffer.allocation)


@interprets(memref.ReallocOp)
def _reallocate(interpreter: Interpreter, op: memref.ReallocOp, old: MemRef, *size: int) -> MemRef:
    type = memref_type(op.results[0])
    new = allocate(interpreter.memory, type, fill_dynamic(type.shape, size), "heap", alignment=op.alignment)
    kept = min(old.sizes[0], new.sizes[0])
    new.array[:kept] = np.asarray(old)[:kept]
    interpreter.memory.free(old.allocation)
    return new


@interprets(memref.AllocaScopeOp)
def _stack_scope(interpreter: Interpreter, op: memref.AllocaScopeOp) -> Results:
    with interpreter.memory.stack_scope():
        return results_of(op, interpreter.run_region(op.body_region))


@interprets(memref.GetGlobalOp)
def _global(interpreter: Interpreter, op: memref.GetGlobalOp) -> Datum:
    definition, type = interpreter.symbols.lookup(op, op.name), memref_type(op.results[0])
    if not isinstance(definition, memref.GlobalOp) or definition.initial_value is None:
        raise Fault(f"refers to '{op.name}', which is defined outside the module")
    if definition not in interpreter.globals:
        buffer = allocate(interpreter.memory, type, type.shape, "static", alignment=definition.alignment)
        if not isinstance(definition.initial_value, UnitAttr):
            buffer.array[...] = from_attribute(definition.initial_value, type)
        buffer.allocation.data.flags.writeable = not definition.constant
        interpreter.globals[definition] = replace(buffer)  # without its cached array, which is writable
    return interpreter.globals[definition]


@interprets(memref.LoadOp)
def _load(interpreter: Interpreter, op: Operation, buffer: MemRef, *indices: int) -> Datum:
    return buffer.load(indices)


@interprets(memref.StoreOp)
def _store(interpreter: Interpreter, op: Operation, value: Datum, buffer: MemRef, *indices: int) -> None:
    buffer.store(indices, value)


@interprets(memref.CopyOp)
def _copy(interpreter: Interpreter, op: Operation, source: MemRef, target: MemRef) -> None:
    if list(source.sizes) != list(target.sizes):
        raise Fault(f"copies the shape {list(source.sizes)} to the shape {list(target.sizes)}")
    target.writable()[...] = np.asarray(source)


@interprets(memref.AtomicRMWOp)
def _update(interpreter: Interpreter, op: memref.AtomicRMWOp, value: Datum, buffer: MemRef, *indices: int) -> Datum:
    old = buffer.load(indices)
    buffer.store(indices, combine(AtomicRMWKind(op.kind).name, op.result.type, old, value))
    return old


@interprets(memref.GenericAtomicRMWOp)
def _update_by_region(interpreter: Interpreter, op: memref.GenericAtomicRMWOp, buffer: MemRef, *indices: int) -> Datum:
    old = buffer.load(indices)
    buffer.store(indices, interpreter.run_region(op.atomic_body, [old])[0])
    return old


@interprets(memref.PrefetchOp)
def _prefetch(interpreter: Interpreter, op: Operation, *_: Datum) -> None:
    pass


@interprets(memref.RankOp)
def _rank(interpreter: Interpreter, op: Operation, buffer: MemRef) -> int:
    return len(buffer.sizes)


@interprets(memref.DimOp)
def _dim(interpreter: Interpreter, op: Operation, buffer: MemRef, axis: int) -> int:
    if not 0 <= axis < len(buffer.sizes):
        raise Fault(f"asks for dimension {axis} of a memref of rank {len(buffer.sizes)}")
    return buffer.sizes[axis]


@interprets(memref.ExtractAlignedPointerAsIndexOp)
def _address(interpreter: Interpreter, op: Operation, buffer: MemRef) -> int:
    return buffer.allocation.address


@interprets(memref.ExtractStridedMetadataOp)
def _metadata(interpreter: Interpreter, op: Operation, buffer: MemRef) -> Sequence[Datum]:
    return [replace(buffer, offset=0, sizes=(), strides=()), buffer.offset, *buffer.sizes, *buffer.strides]


@interprets(memref.AssumeAlignmentOp, memref.MemorySpaceCastOp, memref.DistinctObjectsOp)
def _same_buffers(interpreter: Interpreter, op: Operation, *buffers: MemRef) -> Results:
    return results_of(op, buffers)


@interprets(memref.CastOp)
def _cast(interpreter: Interpreter, op: memref.CastOp, buffer: MemRef) -> MemRef:
    if isinstance(op.dest.type, MemRefType) and not conforms(buffer, op.dest.type):
        layout = f"the shape {list(buffer.sizes)}, strides {list(buffer.strides)} and offset {buffer.offset}"
        raise Fault(f"casts a memref with {layout} to '{op.dest.type}'")
    return buffer


@interprets(memref.SubViewOp)
def _subview(interpreter: Interpreter, op: memref.SubViewOp, source: MemRef, *_: int) -> MemRef:
    offsets, sizes, steps = offsets_sizes_and_strides(interpreter, op)
    kept = kept_dims(op)
    return replace(
        source,
        offset=source.offset + sum(map(operator.mul, offsets, source.strides)),
        sizes=[sizes[axis] for axis in kept],
        strides=[steps[axis] * source.strides[axis] for axis in kept],
    )


@interprets(memref.ReinterpretCastOp)
def _reinterpret(interpreter: Interpreter, op: memref.ReinterpretCastOp, source: MemRef, *_: int) -> MemRef:
    (offset,), sizes, strides = offsets_sizes_and_strides(interpreter, op)
    return replace(source, offset=offset, sizes=sizes, strides=strides)


@interprets(memref.ViewOp)
def _view(interpreter: Interpreter, op: Operation, source: MemRef, shift: int, *dynamic_sizes: int) -> MemRef:
    type = memref_type(op.results[0])
    sizes, dtype = fill_dynamic(type.shape, dynamic_sizes), element_dtype(type.element_type)
    return MemRef(source.allocation.part(shift), dtype, 0, sizes, dense_strides(sizes))


@interprets(memref.TransposeOp)
def _transpose(interpreter: Interpreter, op: memref.TransposeOp, source: MemRef) -> MemRef:
    return replace(source, sizes=op.permutation.evaluate(source.sizes), strides=op.permutation.evaluate(source.strides))


@interprets(memref.ReshapeOp)
def _reshape(interpreter: Interpreter, op: Operation, source: MemRef, shape: MemRef) -> MemRef:
    sizes = lanes(np.asarray(shape))
    return replace(source, sizes=sizes, strides=dense_strides(sizes))


@interprets(memref.ExpandShapeOp)
def _expand(interpreter: Interpreter, op: memref.ExpandShapeOp, source: MemRef, *dynamic_sizes: int) -> MemRef:
    sizes = fill_dynamic(op.static_output_shape, dynamic_sizes)
    strides = [1] * len(sizes)
    for group, size, stride in zip(reassociation(op), source.sizes, source.strides, strict=True):
        parts = [sizes[axis] for axis in group]
        if math.prod(parts) != size:
            raise Fault(f"splits a dimension of size {size} into {parts}")
        strides[group[0] : group[-1] + 1] = [stride * inner for inner in dense_strides(parts)]
    return replace(source, sizes=sizes, strides=strides)


@interprets(memref.CollapseShapeOp)
def _collapse(interpreter: Interpreter, op: Operation, source: MemRef) -> MemRef:
    sizes, strides = [], []
    for group in reassociation(op):
        moving = [axis for axis in group if source.sizes[axis] != 1] or group[-1:]
        parts, stride = [source.sizes[axis] for axis in moving], source.strides[moving[-1]]
        if 0 not in parts and [source.strides[axis] for axis in moving] != [stride * n for n in dense_strides(parts)]:
            raise Fault(f"merges the dimensions {group}, which are not contiguous")
        sizes.append(math.prod(parts))
        strides.append(stride)
    return replace(source, sizes=sizes, strides=strides)
