"""Gives each memref in a gpu.module the address space of the buffer that it is a view of."""

from __future__ import annotations

from collections.abc import Sequence

from ods_dialects import func, gpu, memref
from odsc.dialects.gpu.attributions import count_attribute
from odsc.dialects.gpu.functions import function_attributions
from odsc.dialects.memref.layouts import memref_type
from odsc.passes.analysis.aliasing import memrefs_among
from odsc.passes.gpu.launches import is_workgroup_memory
from odsc.passes.lowering.symbols import ModuleSymbols
from odsc.passes.traversal import defined_values
from odsc.target import GPU_ADDRESS_SPACES
from odsgen.ir import (
    BaseMemRefType,
    FunctionType,
    InsertionPoint,
    IntegerAttr,
    MemRefType,
    Operation,
    Type,
    TypeAttr,
    UnitAttr,
    Value,
    i64,
    located_at,
    traits,
)

_WIDEST_ACCESS = 16  # bytes


def _in_space(type: Type, space: str) -> Type:
    if not isinstance(type, MemRefType):
        return type
    return MemRefType(type.shape, type.element_type, type.layout, IntegerAttr(i64, GPU_ADDRESS_SPACES[space]))


def workgroup_global(type: Type, module: Operation) -> Value:
    """A new buffer that the threads of a block share."""
    name, shared = ModuleSymbols(module).fresh_name("workgroup"), _in_space(type, "workgroup")
    assert isinstance(shared, MemRefType)
    start = InsertionPoint.at_block_begin(module.regions[0].entry)
    memref.GlobalOp(
        name, shared, sym_visibility="private", initial_value=UnitAttr(), alignment=_WIDEST_ACCESS, ip=start
    )
    return memref.GetGlobalOp(shared, name).result


def materialize_attributions(kernel: gpu.GPUFuncOp) -> None:
    """The buffers after its arguments become globals and allocas."""
    (workgroup, private), entry = function_attributions(kernel), kernel.body.entry
    assert kernel.parent is not None
    with InsertionPoint.at_block_begin(entry), located_at(kernel):
        for buffer in (*workgroup, *private):
            if not memref_type(buffer).has_static_shape or not memref_type(buffer).has_identity_layout:
                raise kernel.op_error(f"needs a static shape and the identity layout for its buffer '{buffer.type}'")
            if buffer in workgroup:
                buffer.replace_all_uses_with(workgroup_global(buffer.type, kernel.parent))
            else:
                buffer.replace_all_uses_with(memref.AllocaOp(buffer.type, [], []).memref)
            entry.erase_argument(buffer.index)
    kernel.attributes |= count_attribute(())


def assign_address_spaces(module: Operation) -> None:
    """Whatever a type says, an argument is in global memory and an alloca in private memory."""
    spaces: dict[Value, str] = {}
    for op in module.walk():
        if isinstance(op, memref.AllocaOp):
            _spread(op.memref, "private", spaces)
        elif isinstance(op, memref.GetGlobalOp) and is_workgroup_memory(op.result.type):
            _spread(op.result, "workgroup", spaces)
    for op in module.walk():
        for value in memrefs_among(defined_values(op)):
            if not isinstance(value.type, MemRefType) or isinstance(value.type.element_type, BaseMemRefType):
                raise op.op_error(f"cannot have a '{value.type}' in a kernel")
            value.type = _in_space(value.type, spaces.get(value, "global"))
        if memrefs_among(op.results) and len({spaces.get(each) for each in memrefs_among(op.operands)}) > 1:
            raise op.op_error("cannot choose between buffers in different address spaces")
        if isinstance(op, memref.GlobalOp):
            op.attributes["type"] = TypeAttr(
                _in_space(op.type, "workgroup" if is_workgroup_memory(op.type) else "global")
            )
        elif isinstance(op, func.FuncOp | gpu.GPUFuncOp):
            signature = (_in_global_memory(each) for each in (op.function_type.inputs, op.function_type.results))
            op.attributes["function_type"] = TypeAttr(FunctionType(*signature))


def _in_global_memory(types: Sequence[Type]) -> list[Type]:
    return [_in_space(each, "global") for each in types]


def _spread(buffer: Value, space: str, spaces: dict[Value, str]) -> None:
    spaces[buffer] = space
    for user in buffer.users:
        is_passed_on = user.has_trait(traits.Terminator) or isinstance(user, func.CallOp)
        if is_passed_on or (user.regions and memrefs_among(user.results)):
            raise user.op_error(f"cannot pass on a buffer in {space} memory")
        for view in memrefs_among(user.results):
            _spread(view, space, spaces)
