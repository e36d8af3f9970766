"""The C++ functions that the constraints of LLVM's ops call, here and in the dialects of LLVM's targets."""

from math import prod
from typing import cast

from ods_dialects import llvm
from odsc.dialects._utils.hooks import implements
from odsgen.ir import Attribute, FloatType, IntegerType, OpaqueAttr, Operation, Type, VectorType, hooks_of

_MODULES = hooks_of("llvm", "amdgpu", "nvgpu", "nvvm", "rocdl", "vcix", "xevm")
_FLOATS = ("bf16", "f16", "f32", "f64", "f80", "f128")
_UNSIZED = ("llvm.func", "llvm.label", "llvm.metadata", "llvm.token", "llvm.void")
_IN_MEMORY = "spirv."  # the only target types that may be loaded and stored


@implements(_MODULES.has_mnemonic)
def has_mnemonic(attribute: Attribute, mnemonic: str, /) -> bool:
    """True also for an attribute that is kept as text, because its definition is not loaded."""
    if isinstance(attribute, OpaqueAttr):
        return attribute.dialect == "llvm" and attribute.data.partition("<")[0] == mnemonic
    return f"llvm.{mnemonic}" == attribute.NAME


def _is_signless(type: Type) -> bool:
    return isinstance(type, IntegerType) and type.is_signless


@implements(_MODULES.is_compatible_floating_point_type)
def is_float(type: Type, /) -> bool:
    return type.name in _FLOATS if isinstance(type, FloatType) else type.NAME == "llvm.ppc_fp128"


def _is_pointer(type: Type) -> bool:
    """A pointer of the ptr dialect is one if its memory space has a number in LLVM."""
    if type.NAME == "ptr.ptr":
        return "mlir::LLVM::LLVMAddrSpaceAttrInterface" in getattr(type, type.PARAMETERS[0]).INTERFACES
    return type.NAME == "llvm.ptr"


@implements(_MODULES.is_compatible_vector_type)
def is_vector(type: Type, /) -> bool:
    if not isinstance(type, VectorType) or type.rank != 1:
        return False
    return _is_signless(type.element_type) or is_float(type.element_type) or _is_pointer(type.element_type)


@implements(_MODULES.is_scalable_vector_type)
def is_scalable_vector(type: Type, /) -> bool:
    return isinstance(type, VectorType) and type.is_scalable


@implements(_MODULES.is_compatible_outer_type)
def is_llvm_type(type: Type, /) -> bool:
    """Looks at the outermost type only."""
    if isinstance(type, VectorType):
        return type.rank == 1
    return type.NAME.startswith("llvm.") or _is_signless(type) or is_float(type) or _is_pointer(type)


@implements(_MODULES.is_loadable_type)
def is_loadable(type: Type, /) -> bool:
    if isinstance(type, llvm.LLVMStructType):
        return not type.is_opaque
    if type.NAME == "llvm.target":
        return cast("llvm.LLVMTargetExtType", type).ext_type_name.startswith(_IN_MEMORY)
    return is_llvm_type(type) and type.NAME not in _UNSIZED


@implements(_MODULES.llvm_struct_type_get_literal)
def literal_struct(body: list[Type], /) -> Type:
    return llvm.LLVMStructType(body=body)


@implements(_MODULES.get_vector_num_elements)
def lane_count(type: Type, /) -> int:
    """For a scalable vector, the least."""
    return prod(type.shape) if isinstance(type, VectorType) else 1


def _bit_width(type: Type) -> int:
    element = type.element_type if isinstance(type, VectorType) else type
    return lane_count(type) * (element.width if isinstance(element, IntegerType | FloatType) else 64)


@implements(_MODULES.get_src_vector_bit_width)
def source_bit_width(op: Operation, /) -> int:
    """The source is the last operand of both `vector.insert` and `vector.extract`."""
    return _bit_width(op.operands[-1].type)


@implements(_MODULES.get_dst_vector_bit_width, _MODULES.get_res_vector_bit_width)
def result_bit_width(op: Operation, /) -> int:
    return _bit_width(op.results[0].type)
