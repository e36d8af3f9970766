"""Which ops the host must run, and how it reads and writes one element on the device."""

from __future__ import annotations

from collections.abc import Iterator

from ods_dialects import cf, func, gpu, memref
from odsc.dialects.memref.layouts import memref_type
from odsc.passes.analysis.buffer_uses import users_unless_escaping
from odsc.passes.gpu.launches import bytes_of, is_in_kernel
from odsc.passes.lowering.stack import change_storage
from odsc.passes.lowering.types import unsupported_part
from odsc.passes.traversal import enclosing_function
from odsgen.ir import (
    BaseMemRefType,
    InsertionPoint,
    MemRefType,
    Operation,
    SymbolTables,
    Value,
    traits,
)
from odsgen.ir.effects import own_effects

_PRIVATE_BYTES = 4096  # of one buffer that each thread has for itself


def host_functions(module: Operation) -> Iterator[func.FuncOp]:
    return (op for op in module.regions[0].entry if isinstance(op, func.FuncOp))


def _fits_one_thread(op: memref.AllocOp | memref.AllocaOp) -> bool:
    return not op.operands and not unsupported_part(op.memref.type) and bytes_of(op.memref.type) <= _PRIVATE_BYTES


def _is_for_host(op: Operation) -> bool:
    """Without regard to the ops inside it."""
    if isinstance(op, memref.AllocaOp):
        return not _fits_one_thread(op)
    if isinstance(op, cf.AssertOp) or op.has_trait(traits.Terminator):
        return False
    effects = own_effects(op)
    if effects is None or isinstance(op, gpu.LaunchOp):
        return True
    return any(
        kind not in ("read", "write") or not on or not isinstance(on.type, BaseMemRefType) for kind, on in effects
    )


def holds_host_work(op: Operation) -> bool:
    """Whether it launches, allocates, calls or prints, or has such an op inside."""
    return any(map(_is_for_host, op.walk()))


def make_small_buffers_private(function: Operation) -> None:
    """A temporary inside a loop then does not keep that loop on the host."""
    symbols = SymbolTables()
    for alloc in [op for op in function.walk() if isinstance(op, memref.AllocOp) and op.parent is not function]:
        users = users_unless_escaping(alloc.memref, symbols) if _fits_one_thread(alloc) else None
        if users is not None and all(is_in_kernel(user) == is_in_kernel(alloc) for user in users):
            for user in [each for each in alloc.memref.users if isinstance(each, memref.DeallocOp)]:
                user.erase()
            change_storage(alloc, memref.AllocaOp)


def device_slot(like: Value) -> Value:
    return memref.AllocOp(MemRefType((), like.type), [], []).memref


def read_on_host(slot: Value) -> Value:
    """It waits for the kernels before it."""
    copy = _host_slot(slot)
    gpu.MemcpyOp(None, [], copy, slot)
    return memref.LoadOp(copy, []).result


def write_from_host(value: Value, slot: Value) -> None:
    memref.StoreOp(value, copy := _host_slot(slot), [])
    gpu.MemcpyOp(None, [], slot, copy)


def _host_slot(slot: Value) -> Value:
    assert slot.defining_op is not None
    start = InsertionPoint.at_block_begin(enclosing_function(slot.defining_op).regions[0].entry)
    return memref.AllocaOp(memref_type(slot), [], [], ip=start).memref
