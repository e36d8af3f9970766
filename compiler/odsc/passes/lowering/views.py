"""The memref ops that only read or compute a descriptor."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ods_dialects import func, llvm, memref, scf
from odsc.dialects._utils.builders import inside, scf_for
from odsc.dialects._utils.static_values import Mixed, mixed
from odsc.dialects.llvm.builders import build_call
from odsc.dialects.memref.layouts import memref_type
from odsc.passes.conversion import Conversion, Lowerings
from odsc.passes.lowering import emit
from odsc.passes.lowering.arith import resize
from odsc.passes.lowering.descriptors import Descriptor, erase_rank, pointers, unranked_word, word_count
from odsc.passes.lowering.emit import row_major
from odsc.passes.lowering.indices import VIEWS, Layout
from odsc.passes.lowering.memory import copy_bytes
from odsc.passes.lowering.symbols import ModuleSymbols
from odsc.passes.lowering.types import UNRANKED_DESCRIPTOR, descriptor_type, llvm_type, pointer, pointer_into
from odsgen.ir import MemRefType, Operation, Type, Value, i8, i64

lowers = Lowerings()


def _indices(static: Sequence[int], dynamic: Sequence[Value], conversion: Conversion) -> list[Mixed]:
    return [each if isinstance(each, int) else emit.as_index(conversion.value(each)) for each in mixed(static, dynamic)]


@lowers(memref.AssumeAlignmentOp, memref.DistinctObjectsOp)
def _hint(op: Operation, operands: Sequence[Value], _: Conversion) -> Sequence[Value]:
    return operands


@lowers(memref.MemorySpaceCastOp)
def _memory_space_cast(op: memref.MemorySpaceCastOp, operands: Sequence[Value], _: Conversion) -> Value:
    (packed,), type = operands, pointer_into(op.dest.type)
    if type is pointer_into(op.source.type):
        return packed
    allocated, aligned = (emit.in_space(each, type) for each in pointers(op.source.type, packed))
    if isinstance(op.source.type, MemRefType):
        return replace(Descriptor.unpack(op.source.type, packed), allocated=allocated, aligned=aligned).pack()
    rank = emit.member(packed, 0)
    slot = llvm.AllocaOp(pointer, emit.as_value(word_count(rank)), i64).res
    copy_bytes(slot, emit.member(packed, 1), emit.multiply(word_count(rank), 8))
    llvm.StoreOp(emit.structure(llvm.LLVMStructType((type, type)), [allocated, aligned]), slot)
    return emit.structure(UNRANKED_DESCRIPTOR, [rank, slot])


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
    (offset,), sizes = (
        _indices(op.static_offsets, op.offsets, conversion),
        _indices(op.static_sizes, op.sizes, conversion),
    )
    strides = _indices(op.static_strides, op.strides, conversion)
    return Descriptor(*pointers(op.source.type, operands[0]), offset, sizes, strides).pack()


@lowers(*VIEWS)
def _strided_view(op: Operation, operands: Sequence[Value], conversion: Conversion) -> Value:
    source, read = Descriptor.unpack(op.operands[0].type, operands[0]), partial(_indices, conversion=conversion)
    layout = VIEWS[type(op)](op, Layout(source.offset, source.sizes, source.strides), emit.INDICES, read)
    return Descriptor(source.allocated, source.aligned, *layout).pack()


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
    llvm.StoreOp(emit.structure(descriptor_type(0, base[0].type), [*base, emit.as_value(0)]), slot)
    unranked = emit.structure(UNRANKED_DESCRIPTOR, [rank, slot])
    fill = partial(_fill_shape, size_type)
    name = ModuleSymbols.current().helper(f"reshape.{size_type}", [UNRANKED_DESCRIPTOR, pointer], [], fill)
    build_call(None, [unranked, emit.in_space(shape.aligned, pointer)], callee=name)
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
