"""The memref ops that only read or compute a descriptor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ods_dialects import func, llvm, memref, scf
from odsc.dialects.builders import inside, scf_for
from odsc.dialects.memref.layouts import kept_dims, memref_type, reassociation
from odsc.dialects.mixed import mixed
from odsc.passes.conversion import Conversion, Lowerings
from odsc.passes.lowering import emit
from odsc.passes.lowering.arith import resize
from odsc.passes.lowering.descriptors import Descriptor, erase_rank, pointers, row_major, unranked_word, word_count
from odsc.passes.lowering.emit import Index
from odsc.passes.lowering.symbols import ModuleSymbols
from odsc.passes.lowering.types import UNRANKED_DESCRIPTOR, descriptor_type, llvm_type, pointer
from odsgen.ir import MemRefType, Operation, Type, Value, i8, i64

lowers = Lowerings()

Strided = memref.SubViewOp | memref.ReinterpretCastOp


def _indices(static: Sequence[int], dynamic: Sequence[Value], conversion: Conversion) -> list[Index]:
    return [each if isinstance(each, int) else emit.as_index(conversion.value(each)) for each in mixed(static, dynamic)]


def _window(op: Strided, conversion: Conversion) -> tuple[list[Index], list[Index], list[Index]]:
    return (
        _indices(op.static_offsets, op.offsets, conversion),
        _indices(op.static_sizes, op.sizes, conversion),
        _indices(op.static_strides, op.strides, conversion),
    )


@lowers(memref.AssumeAlignmentOp, memref.DistinctObjectsOp, memref.MemorySpaceCastOp)
def _same_memory(op: Operation, operands: Sequence[Value], _: Conversion) -> Sequence[Value]:
    return operands  # the first two are only hints, and a CPU has one memory space


@lowers(memref.CastOp)
def _cast(op: memref.CastOp, operands: Sequence[Value], _: Conversion) -> Value:
    source, result = op.source.type, op.results[0].type
    if isinstance(source, MemRefType) == isinstance(result, MemRefType):
        return operands[0]
    if isinstance(source, MemRefType):
        return erase_rank(operands[0], source.rank)
    return llvm.LoadOp(llvm_type(result), emit.member(operands[0], 1)).res


@lowers(memref.RankOp)
def _rank(op: memref.RankOp, operands: Sequence[Value], _: Conversion) -> Value:
    type = op.memref.type
    return emit.as_value(type.rank) if isinstance(type, MemRefType) else emit.member(operands[0], 0)


@lowers(memref.DimOp)
def _dim(op: memref.DimOp, operands: Sequence[Value], _: Conversion) -> Value:
    packed, dim = operands
    if not isinstance(op.source.type, MemRefType):
        return llvm.LoadOp(i64, unranked_word(packed, emit.add(dim, 3))).res
    sizes, known = Descriptor.unpack(op.source.type, packed).sizes, emit.as_index(dim)
    if isinstance(known, int) and 0 <= known < len(sizes):
        return emit.as_value(sizes[known])
    chosen = emit.as_value(0)
    for number, size in enumerate(sizes):
        chosen = emit.select(emit.compare("eq", dim, number), emit.as_value(size), chosen)
    return chosen


@lowers(memref.ExtractAlignedPointerAsIndexOp)
def _pointer_as_index(op: Operation, operands: Sequence[Value], _: Conversion) -> Operation:
    return llvm.PtrToIntOp(i64, pointers(op.operands[0].type, operands[0])[1])


@lowers(memref.ExtractStridedMetadataOp)
def _metadata(op: memref.ExtractStridedMetadataOp, operands: Sequence[Value], _: Conversion) -> list[Value]:
    source = Descriptor.unpack(op.source.type, operands[0])
    return [replace(source, offset=0, sizes=(), strides=()).pack(), *source.fields()[2:]]


@lowers(memref.ReinterpretCastOp)
def _reinterpret(op: memref.ReinterpretCastOp, operands: Sequence[Value], conversion: Conversion) -> Value:
    (offset,), sizes, strides = _window(op, conversion)
    return Descriptor(*pointers(op.source.type, operands[0]), offset, sizes, strides).pack()


@lowers(memref.SubViewOp)
def _subview(op: memref.SubViewOp, operands: Sequence[Value], conversion: Conversion) -> Value:
    source = Descriptor.unpack(op.source.type, operands[0])
    offsets, sizes, steps = _window(op, conversion)
    kept = kept_dims(op)
    return replace(
        source,
        offset=emit.add(source.offset, source.distance(offsets)),
        sizes=[sizes[dim] for dim in kept],
        strides=[emit.multiply(source.strides[dim], steps[dim]) for dim in kept],
    ).pack()


@lowers(memref.TransposeOp)
def _transpose(op: memref.TransposeOp, operands: Sequence[Value], _: Conversion) -> Value:
    source = Descriptor.unpack(op.operands[0].type, operands[0])
    order = op.permutation.evaluate(range(len(source.sizes)))
    return replace(source, sizes=[source.sizes[d] for d in order], strides=[source.strides[d] for d in order]).pack()


@lowers(memref.ViewOp)
def _view(op: memref.ViewOp, operands: Sequence[Value], conversion: Conversion) -> Value:
    source = Descriptor.unpack(op.source.type, operands[0])
    sizes = _indices(memref_type(op.results[0]).shape, op.sizes, conversion)
    start = emit.offset(source.aligned, i8, [emit.as_index(operands[1])])
    return Descriptor(source.allocated, start, 0, sizes, row_major(sizes)).pack()


@lowers(memref.ExpandShapeOp)
def _expand_shape(op: memref.ExpandShapeOp, operands: Sequence[Value], conversion: Conversion) -> Value:
    source = Descriptor.unpack(op.src.type, operands[0])
    sizes = _indices(op.static_output_shape, op.output_shape, conversion)
    strides: list[Index] = [1] * len(sizes)
    for group, outer in zip(reassociation(op), source.strides, strict=True):
        for dim, inner in zip(group, row_major([sizes[dim] for dim in group]), strict=True):
            strides[dim] = emit.multiply(outer, inner)
    return replace(source, sizes=sizes, strides=strides).pack()


@lowers(memref.CollapseShapeOp)
def _collapse_shape(op: memref.CollapseShapeOp, operands: Sequence[Value], _: Conversion) -> Value:
    source, groups = Descriptor.unpack(op.src.type, operands[0]), reassociation(op)
    sizes = [emit.multiply(*(source.sizes[dim] for dim in group)) for group in groups]
    if memref_type(op.result).has_identity_layout:
        return replace(source, sizes=sizes, strides=row_major(sizes)).pack()
    return replace(source, sizes=sizes, strides=[_innermost_stride(source, group) for group in groups]).pack()


def _innermost_stride(source: Descriptor, group: Sequence[int]) -> Index:
    """That of the last dimension with more than one element: the stride of a lone element can be anything."""
    chosen = source.strides[group[0]]
    for dim in group[1:]:
        size, stride = source.sizes[dim], source.strides[dim]
        if isinstance(size, int):
            chosen = chosen if size == 1 else stride
        else:
            chosen = emit.select(emit.compare("eq", size, 1), emit.as_value(chosen), emit.as_value(stride))
    return chosen


@lowers(memref.ReshapeOp)
def _reshape(op: memref.ReshapeOp, operands: Sequence[Value], _: Conversion) -> Value:
    base, shape = pointers(op.source.type, operands[0]), Descriptor.unpack(op.shape.type, operands[1])
    result, size_type = op.result.type, llvm_type(memref_type(op.shape).element_type)
    if isinstance(result, MemRefType):
        loaded = (llvm.LoadOp(size_type, shape.address(size_type, [emit.as_value(dim)])) for dim in range(result.rank))
        sizes = [resize(size.res, i64, is_signed=True) for size in loaded]
        return Descriptor(*base, 0, sizes, row_major(sizes)).pack()
    rank = emit.as_value(shape.sizes[0])
    slot = llvm.AllocaOp(pointer, emit.as_value(word_count(rank)), i64).res
    llvm.StoreOp(emit.structure(descriptor_type(0), [*base, emit.as_value(0)]), slot)
    unranked = emit.structure(UNRANKED_DESCRIPTOR, [rank, slot])
    fill = partial(_fill_shape, size_type)
    name = ModuleSymbols.current().helper(f"reshape.{size_type}", [UNRANKED_DESCRIPTOR, pointer], [], fill)
    llvm.CallOp(None, [unranked, shape.aligned], callee=name)
    return unranked


def _fill_shape(size_type: Type, unranked: Value, sizes: Value) -> None:
    """Writes the sizes and row-major strides into a descriptor, from the last dimension to the first."""
    rank, one = emit.member(unranked, 0), emit.as_value(1)
    with inside(loop := scf_for(0, rank, 1, [one])):
        done, stride = loop.region.entry.arguments
        dim = llvm.SubOp(llvm.SubOp(rank, one), done).res
        size = resize(llvm.LoadOp(size_type, emit.offset(sizes, size_type, [dim])).res, i64, is_signed=True)
        llvm.StoreOp(size, unranked_word(unranked, emit.add(dim, 3)))
        llvm.StoreOp(stride, unranked_word(unranked, emit.add(emit.add(dim, rank), 3)))
        scf.YieldOp([llvm.MulOp(stride, size)])
    func.ReturnOp([])
