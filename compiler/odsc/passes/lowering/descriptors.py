"""A memref at run time: its pointers, offset, sizes and strides."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from operator import mul

from ods_dialects import llvm
from odsc.dialects._utils.static_values import Mixed
from odsc.dialects.memref.layouts import strides_and_offset
from odsc.passes.lowering import emit
from odsc.passes.lowering.types import UNRANKED_DESCRIPTOR, descriptor_type, llvm_type, pointer, pointer_into
from odsgen.ir import DYNAMIC, BaseMemRefType, MemRefType, Type, UnrankedMemRefType, Value, i64


def field_positions(type: BaseMemRefType) -> Sequence[tuple[int, ...]]:
    """Where each field is in the structure. A function takes a memref as these fields, in this order."""
    return _ranked_positions(type.rank) if isinstance(type, MemRefType) else [(0,), (1,)]


@cache
def _ranked_positions(rank: int) -> Sequence[tuple[int, ...]]:
    return (0,), (1,), (2,), *((array, dim) for array in (3, 4) for dim in range(rank))


@cache
def _static_fields(type: MemRefType) -> Sequence[int]:
    """The offset, sizes and strides, each of which may be DYNAMIC."""
    strides, offset = strides_and_offset(type)
    return offset, *type.shape, *strides


def field_types(type: BaseMemRefType) -> list[Type]:
    if not isinstance(type, MemRefType):
        return [i64, pointer]
    return [*[pointer_into(type)] * 2, *[i64] * (1 + 2 * type.rank)]


@dataclass(frozen=True)
class Descriptor:
    """The fields of a ranked memref. Each index is a plain number where it is known now."""

    allocated: Value  # what to free, or null if the program does not own the memory
    aligned: Value
    offset: Mixed
    sizes: Sequence[Mixed]
    strides: Sequence[Mixed]

    @staticmethod
    def unpack(type: Type, packed: Value) -> Descriptor:
        """Reads the structure that stands for a memref. Fields that go unused are erased when the pass ends."""
        assert isinstance(type, MemRefType)
        pointers = emit.member(packed, 0), emit.member(packed, 1)
        known: Sequence[Mixed] = _static_fields(type)
        if DYNAMIC in known:
            pairs = zip(known, field_positions(type)[2:], strict=True)
            known = [emit.as_index(emit.member(packed, *at)) if each == DYNAMIC else each for each, at in pairs]
        rank = len(type.shape)
        return Descriptor(*pointers, known[0], list(known[1 : 1 + rank]), list(known[1 + rank :]))

    def fields(self) -> list[Value]:
        return [self.allocated, self.aligned, *map(emit.as_value, (self.offset, *self.sizes, *self.strides))]

    def pack(self) -> Value:
        rank = len(self.sizes)
        return emit.structure(descriptor_type(rank, self.aligned.type), self.fields(), _ranked_positions(rank))

    def address(self, element_type: Type, indices: Sequence[Value] = (), in_bounds: bool = True) -> Value:
        """The address of an element, or with no indices of the first."""
        element_type = llvm_type(element_type)
        start = emit.offset(self.aligned, element_type, [self.offset], in_bounds)
        if not indices:
            return start
        positions = [emit.as_index(index) for index in indices]
        is_static = all(isinstance(stride, int) for stride in self.strides)
        if is_static and (row_type := _row_type(element_type, *self.strides)) is not None:
            return emit.offset(start, row_type, positions, in_bounds)
        return emit.offset(start, element_type, [emit.INDICES.distance(positions, self.strides)], in_bounds)


@cache
def _row_type(element_type: Type, *strides: int) -> Type | None:
    """Nested arrays with these strides, if there are any: through them, an address takes one instruction."""
    if min(strides) <= 0 or strides[-1] != 1:
        return None
    for inner, outer in pairwise(reversed(strides)):
        if outer % inner:
            return None
        element_type = llvm.LLVMArrayType(element_type, outer // inner)
    return element_type


def address_of(memref: Value, packed: Value, indices: Sequence[Value], in_bounds: bool = True) -> Value:
    assert isinstance(memref.type, MemRefType)
    return Descriptor.unpack(memref.type, packed).address(memref.type.element_type, indices, in_bounds)


def address_in_tile(memref: Value, packed: Value, indices: Sequence[Value], in_bounds: bool = True) -> Value:
    """The same, for accesses that lie at fixed distances from each other: they share all but the last addition."""
    assert isinstance(memref.type, MemRefType)
    element_type, strides = llvm_type(memref.type.element_type), _static_fields(memref.type)[1 + len(indices) :]
    if not indices or (row_type := _row_type(element_type, *strides)) is None:
        return address_of(memref, packed, indices, in_bounds)
    descriptor = Descriptor.unpack(memref.type, packed)
    bases, steps = zip(*map(emit.without_addend, indices), strict=True)
    if abs(distance := sum(map(mul, steps, strides))) >= 2**63:
        return address_of(memref, packed, indices, in_bounds)
    start = emit.shared_offset(descriptor.aligned, element_type, descriptor.offset)
    return emit.offset(emit.shared_offset(start, row_type, *bases), element_type, [distance], in_bounds=False)


def pointers(type: Type, packed: Value) -> tuple[Value, Value]:
    """The allocated and aligned pointers of a memref, with a rank or without."""
    if isinstance(type, UnrankedMemRefType):
        packed = llvm.LoadOp(descriptor_type(0, pointer_into(type)), emit.member(packed, 1)).res
    return emit.member(packed, 0), emit.member(packed, 1)


def erase_rank(packed: Value, rank: int) -> Value:
    """The unranked form of a descriptor, which lives on the stack."""
    slot = emit.spill(packed)
    return emit.structure(UNRANKED_DESCRIPTOR, [emit.as_value(rank), slot])


def unranked_word(unranked: Value, number: Mixed) -> Value:
    """The address of a field, by its number, in the descriptor that an unranked memref points to."""
    return emit.offset(emit.member(unranked, 1), i64, [number])


def word_count(rank: Mixed) -> Mixed:
    return emit.add(emit.multiply(rank, 2), 3)
