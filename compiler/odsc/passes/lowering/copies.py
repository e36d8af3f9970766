"""`memref.copy`: one block move where both sides are contiguous, and loops where they are not."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ods_dialects import func, llvm, memref, scf
from odsc.dialects._utils.builders import index_constant, induction_variable, inside, inside_nested, scf_for
from odsc.dialects._utils.static_values import Mixed
from odsc.dialects.llvm.builders import build_call
from odsc.dialects.memref.layouts import strides_and_offset
from odsc.passes.conversion import Conversion, Lowerings
from odsc.passes.lowering import emit
from odsc.passes.lowering.descriptors import Descriptor, erase_rank, unranked_word
from odsc.passes.lowering.functions import expand_arguments
from odsc.passes.lowering.memory import copy_bytes
from odsc.passes.lowering.symbols import ModuleSymbols
from odsc.passes.lowering.types import UNRANKED_DESCRIPTOR, llvm_type, pointer_into, size_of
from odsgen.ir import DYNAMIC, MemRefType, Type, Value, element_type_or_self, i8, i64

lowers = Lowerings()


@lowers(memref.CopyOp)
def _copy(op: memref.CopyOp, operands: Sequence[Value], _: Conversion) -> None:
    types, element = [operand.type for operand in op.operands], element_type_or_self(op.source.type)
    size, symbols = size_of(llvm_type(element)), ModuleSymbols.current()
    if all(map(_is_contiguous, types)):
        source, target = map(Descriptor.unpack, types, operands)
        copy_bytes(target.address(element), source.address(element), emit.multiply(*source.sizes, size))
    elif all(isinstance(type, MemRefType) for type in types):
        build_call(None, expand_arguments(types, operands), callee=symbols.helper("copy", types, [], _copy_ranked))
    else:
        unranked = [
            erase_rank(packed, type.rank) if isinstance(type, MemRefType) else packed
            for type, packed in zip(types, operands, strict=True)
        ]
        pointers = [pointer_into(type) for type in types]
        stem = "copy" + "".join(f".{each.address_space}" for each in pointers)
        inputs = [UNRANKED_DESCRIPTOR, UNRANKED_DESCRIPTOR, i64]
        name = symbols.helper(stem, inputs, [], partial(_copy_unranked, pointers))
        build_call(None, [*unranked, emit.as_value(size)], callee=name)


def _is_contiguous(type: Type) -> bool:
    if not isinstance(type, MemRefType):
        return False
    if type.has_identity_layout:
        return True
    expected = 1
    for size, stride in reversed(list(zip(type.shape, strides_and_offset(type)[0], strict=True))):
        if size != 1 and (stride != expected or expected == DYNAMIC):
            return False
        expected = DYNAMIC if DYNAMIC in (size, expected) else expected * size
    return True


def _copy_ranked(source: Value, target: Value) -> None:
    assert isinstance(source.type, MemRefType)
    sizes = (memref.DimOp(source, index_constant(dim)).result for dim in range(source.type.rank))
    with inside_nested(scf_for(0, size) for size in sizes) as positions:
        memref.StoreOp(memref.LoadOp(source, positions), target, positions)
    func.ReturnOp([])


def _copy_unranked(pointers: Sequence[Type], source: Value, target: Value, size: Value) -> None:
    """Counts through the elements, and divides each number by the sizes to find its offset on both sides."""
    rank, sides = emit.member(source, 0), (source, target)

    def word(side: Value, number: Mixed, type: Type = i64) -> Value:
        return llvm.LoadOp(type, unranked_word(side, number)).res

    with inside(counting := scf_for(0, rank, 1, [emit.as_value(1)])):
        dim, total = counting.region.entry.arguments
        scf.YieldOp([llvm.MulOp(total, word(source, emit.add(dim, 3)))])
    with inside(each := scf_for(0, counting.results[0])):
        with inside(
            delinearizing := scf_for(0, rank, 1, [induction_variable(each), *(word(side, 2) for side in sides)])
        ):
            dim, rest, *offsets = delinearizing.region.entry.arguments
            extent, stride_at = word(source, emit.add(dim, 3)), emit.add(emit.add(dim, rank), 3)
            steps = [llvm.MulOp(llvm.URemOp(rest, extent), word(side, stride_at)) for side in sides]
            scf.YieldOp([llvm.UDivOp(rest, extent), *map(llvm.AddOp, offsets, steps)])
        start, end = (
            emit.offset(word(side, 1, pointer), i8, [emit.multiply(offset, size)])
            for side, pointer, offset in zip(sides, pointers, delinearizing.results[1:], strict=True)
        )
        copy_bytes(end, start, size)
    func.ReturnOp([])
