"""How values of LLVM's types lie in memory on a 64-bit little-endian machine. An aggregate is a tuple."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

from ods_dialects.llvm import LLVMArrayType, LLVMStructType
from odsc.interpreter.data import Datum, Fault, from_bits, to_bits, width_of
from odsgen.ir import Type, VectorType


class Layout(NamedTuple):
    size: int  # of what a load reads
    alignment: int
    members: Sequence[tuple[int, Type]] | None = None  # an aggregate's, with their offsets

    @property
    def stride(self) -> int:
        return _round_up(self.size, self.alignment)


@functools.cache
def layout_of(type: Type) -> Layout:
    if isinstance(type, LLVMArrayType):
        element = layout_of(type.element_type)
        return Layout(element.stride * type.num_elements, element.alignment)
    if isinstance(type, LLVMStructType):
        if type.is_opaque or type.is_reference:
            raise Fault(f"needs the size of '{type}', which has none")
        end, members, largest = 0, [], 1
        for member in type.body:
            alignment = 1 if type.is_packed else layout_of(member).alignment
            members.append((_round_up(end, alignment), member))
            end, largest = members[-1][0] + layout_of(member).stride, max(largest, alignment)
        return Layout(_round_up(end, largest), largest, members)
    bits = type.num_elements * width_of(type.element_type) if isinstance(type, VectorType) else width_of(type)
    size = math.ceil(bits / 8)
    alignment = 1 << (size - 1).bit_length()
    return Layout(size, alignment if isinstance(type, VectorType) else min(alignment, 16))


def member_at(type: Type, index: int) -> tuple[int, Type]:
    """The offset and type of one member of a struct, an array or a vector."""
    if isinstance(type, LLVMArrayType | VectorType):
        return index * layout_of(type.element_type).stride, type.element_type
    return (layout_of(type).members or ())[index]


def members_of(type: Type) -> Sequence[tuple[int, Type]] | None:
    if isinstance(type, LLVMArrayType):
        return [member_at(type, index) for index in range(type.num_elements)]
    return layout_of(type).members


def encode(type: Type, value: Datum) -> bytes:
    members = members_of(type)
    if members is None:
        return to_bits(type, value).to_bytes(layout_of(type).size, "little")
    data = bytearray(layout_of(type).size)
    for (offset, member), part in zip(members, value, strict=True):
        data[offset : offset + layout_of(member).size] = encode(member, part)
    return bytes(data)


def decode(type: Type, data: bytes) -> Datum:
    members = members_of(type)
    if members is None:
        return from_bits(type, int.from_bytes(data, "little"))
    return tuple(decode(member, data[offset : offset + layout_of(member).size]) for offset, member in members)


def _round_up(size: int, alignment: int) -> int:
    return size + -size % alignment
