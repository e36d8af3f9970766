"""How a kernel takes its arguments: as numbers and pointers.

A memref is its aligned pointer, and then whichever of its offset, sizes and strides its type does not state.
"""

from __future__ import annotations

from ods_dialects import llvm
from odsc.dialects._utils.static_values import mixed
from odsc.dialects.memref.layouts import strides_and_offset
from odsc.passes.lowering import emit
from odsc.passes.lowering.descriptors import Descriptor
from odsc.passes.lowering.types import llvm_type, pointer_into
from odsgen.ir import DYNAMIC, Block, ComplexType, MemRefType, Type, Value, VectorType, i64


def _stated(type: MemRefType) -> list[int]:
    """The strides of the identity layout follow from the sizes."""
    strides, offset = strides_and_offset(type)
    return [offset, *type.shape, *(() if type.has_identity_layout else strides)]


def parameter_types(type: Type) -> list[Type]:
    match type:
        case MemRefType():
            return [pointer_into(type), *[i64] * _stated(type).count(DYNAMIC)]
        case ComplexType():
            return [llvm_type(type.element_type)] * 2
        case VectorType():
            return [llvm_type(type.element_type)] * type.num_elements
    return [llvm_type(type)]


def passed(type: Type, value: Value) -> list[Value]:
    """The arguments for a lowered value of `type`."""
    match type:
        case MemRefType():
            _, aligned, *fields = Descriptor.unpack(type, value).fields()
            return [aligned, *(field for field, known in zip(fields, _stated(type), strict=False) if known == DYNAMIC)]
        case ComplexType():
            return [emit.member(value, 0), emit.member(value, 1)]
        case VectorType():
            return emit.lanes_of(value)
    return [value]


def received(block: Block, type: Type) -> Value:
    """Adds the parameters for one argument, and puts them back together."""
    first, *rest = map(block.add_argument, parameter_types(type))
    match type:
        case MemRefType():
            offset, *fields = mixed(_stated(type), rest)
            sizes = fields[: type.rank]
            strides = emit.row_major(sizes) if type.has_identity_layout else fields[type.rank :]
            return Descriptor(llvm.ZeroOp(first.type).res, first, offset, sizes, strides).pack()
        case ComplexType():
            return emit.structure(llvm_type(type), [first, *rest])
        case VectorType():
            return emit.from_lanes([first, *rest])
    return first
