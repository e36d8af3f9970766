"""Refuses the address spaces and intrinsics that the target lacks, before LLVM can end the process on one."""

from __future__ import annotations

from functools import cache

from ods_dialects import llvm
from odsc.target import Architecture
from odsgen.ir import Operation, Type, TypeAttr, VectorType


def unsupported_use(op: Operation, architecture: Architecture) -> str | None:
    """What `op` itself uses that the target lacks, as a message."""
    name = op.intrin if isinstance(op, llvm.CallIntrinsicOp) else None
    if isinstance(op, llvm.LLVMFuncOp) and not op.body.blocks and op.sym_name.startswith("llvm."):
        name = op.sym_name
    if name is not None and not any(f"{name}.".startswith(f"llvm.{known}.") for known in architecture.intrinsics):
        return f"'{name}' is not one of the intrinsics that every target has"
    pointers: tuple[llvm.LLVMPointerType, ...] = ()
    for result in op.results:
        pointers += _pointers_in(result.type)
    for attribute in op.attributes.values():
        if type(attribute) is TypeAttr:
            pointers += _pointers_in(attribute.value)
    for pointer in pointers:
        if pointer.address_space not in architecture.address_spaces.values():
            return f"the type '{pointer}' is not supported"
    return None


@cache
def _pointers_in(type: Type) -> tuple[llvm.LLVMPointerType, ...]:
    match type:
        case llvm.LLVMPointerType():
            return (type,)
        case llvm.LLVMArrayType() | VectorType():
            return _pointers_in(type.element_type)
        case llvm.LLVMStructType():
            return sum(map(_pointers_in, type.body), ())
        case llvm.LLVMFunctionType():
            return sum(map(_pointers_in, (type.return_type, *type.params)), ())
    return ()
