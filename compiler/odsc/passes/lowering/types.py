"""The LLVM type of each builtin type, and how much memory it takes."""

from __future__ import annotations

from ods_dialects import llvm
from odsc.passes.conversion import TypeConverter
from odsc.rounding import ceil_div, next_power_of_two, round_up
from odsgen.diagnostics import Diagnostic
from odsgen.ir import (
    BaseMemRefType,
    ComplexType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerAttr,
    IntegerType,
    MemRefType,
    Type,
    UnrankedMemRefType,
    VectorType,
    bf16,
    element_type_or_self,
    f16,
    f32,
    f64,
    i64,
)

pointer = llvm.LLVMPointerType(0)
void = llvm.LLVMVoidType()

FLOATS = (f16, bf16, f32, f64)

# Bits of an integer, or lanes of a vector. Far past this, LLVM takes minutes or ends the process.
MAX_WIDTH = 4096
_ADDRESS_SPACES = range(1 << 24)


def pointer_into(memref: Type) -> llvm.LLVMPointerType:
    """A memory space that is a number is the pointer's address space. Any other is the default one."""
    space = getattr(memref, "memory_space", None)
    return llvm.LLVMPointerType(space.value) if isinstance(space, IntegerAttr) else pointer


def descriptor_type(rank: int, pointer: Type) -> llvm.LLVMStructType:
    """MLIR's layout: the pointer to free, the pointer to index, then the offset, sizes and strides in elements."""
    return llvm.LLVMStructType((pointer, pointer, i64, *[llvm.LLVMArrayType(i64, rank)] * (2 if rank else 0)))


# The rank, and the address of a descriptor of that rank.
UNRANKED_DESCRIPTOR = llvm.LLVMStructType((i64, pointer))


def _convert(type: Type) -> Type | None:
    match type:
        case IndexType():
            return i64
        case IntegerType():
            return IntegerType(type.width)
        case VectorType() if not type.is_scalable:  # in row-major order
            return VectorType((type.num_elements,), llvm_type(type.element_type))
        case ComplexType():
            return llvm.LLVMStructType((llvm_type(type.element_type),) * 2)
        case MemRefType():
            return descriptor_type(type.rank, pointer_into(type))
        case UnrankedMemRefType():
            return UNRANKED_DESCRIPTOR
        case FunctionType():
            return pointer
    return None


llvm_type = TypeConverter(_convert)


def width_of(type: Type) -> int:
    """The bits in each lane."""
    element = element_type_or_self(type)
    assert isinstance(element, IntegerType | FloatType)
    return element.width


def is_too_wide(type: Type) -> bool:
    if isinstance(type, VectorType):
        return type.num_elements > MAX_WIDTH
    return isinstance(type, IntegerType) and type.width > MAX_WIDTH


def unsupported_part(type: Type) -> Type | None:
    """The type in `type`, or itself, that no machine code can hold."""
    match type:
        case _ if is_too_wide(type):
            return type
        case IntegerType():
            return None if type.width else type
        case FloatType():
            return None if type in FLOATS else type
        case VectorType() if type.is_scalable:
            return type
        case MemRefType() if type.strides_and_offset() is None:
            return type
        case BaseMemRefType(memory_space=IntegerAttr() as space) if space.value not in _ADDRESS_SPACES:
            return type
        case VectorType() | ComplexType() | MemRefType() | UnrankedMemRefType() | llvm.LLVMArrayType():
            return unsupported_part(type.element_type)
        case llvm.LLVMStructType() if type.is_opaque or type.is_reference:
            return type
        case llvm.LLVMStructType():
            return next(filter(None, map(unsupported_part, type.body)), None)
        case IndexType() | FunctionType() | llvm.LLVMPointerType():
            return None
    return type


def alignment_of(type: Type) -> int:
    """In bytes, for an LLVM type on the 64-bit targets."""
    match type:
        case llvm.LLVMArrayType():
            return alignment_of(type.element_type)
        case llvm.LLVMStructType():
            return 1 if type.is_packed else max(map(alignment_of, type.body), default=1)
        case IntegerType():
            return min(next_power_of_two(ceil_div(type.width, 8)), 16)
    return size_of(type)


def size_of(type: Type) -> int:
    """The bytes from one element of an LLVM type to the next, on the 64-bit targets."""
    match type:
        case FloatType():
            return type.width // 8
        case IntegerType():
            return round_up(ceil_div(type.width, 8), alignment_of(type))
        case VectorType():
            element = type.element_type
            bits = element.width if isinstance(element, IntegerType) else 8 * size_of(element)
            return next_power_of_two(ceil_div(bits * type.num_elements, 8))
        case llvm.LLVMPointerType():
            return 8
        case llvm.LLVMArrayType():
            return type.num_elements * size_of(type.element_type)
        case llvm.LLVMStructType() if type.is_packed:
            return sum(map(size_of, type.body))
        case llvm.LLVMStructType():
            end = 0
            for member in type.body:
                end = round_up(end, alignment_of(member)) + size_of(member)
            return round_up(end, alignment_of(type))
    raise Diagnostic(f"the size of '{type}' is not known")
