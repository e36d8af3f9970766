"""Keeps allocas from overflowing the stack."""

from __future__ import annotations

from itertools import takewhile

from ods_dialects import memref, scf
from odsc.passes.lowering import emit
from odsc.passes.lowering.types import llvm_type, pointer, size_of, unsupported_part
from odsgen.ir import InsertionPoint, MemRefType, Operation, UnrankedMemRefType, located_at, traits
from odsgen.ir.operation import ancestors, block_of
from odsgen.ir.rewrite import Rewriter

_FRAME_BYTES = 1 << 20


def move_large_allocas_to_heap(module: Operation) -> None:
    """Those of unknown size, and those past a function's share of the stack. Each is freed where its scope ends."""
    for function in module.regions[0].entry:
        room = _FRAME_BYTES
        for alloca in [op for op in function.walk() if isinstance(op, memref.AllocaOp)]:
            type = alloca.result.type
            assert isinstance(type, MemRefType)
            if unsupported_part(type):
                continue
            if not alloca.operands and (size := type.num_elements * size_of(llvm_type(type.element_type))) <= room:
                room -= size
            else:
                _hoist(alloca)
                _move_to_heap(alloca)


def _move_to_heap(alloca: memref.AllocaOp) -> None:
    scope = alloca.parent
    if scope is None or not scope.has_trait(traits.AutomaticAllocationScope):
        return
    region = scope.regions[0]
    exits = [block.terminator for block in region.blocks if not block.successors]
    if alloca.parent_block is not region.entry or any(exit.regions for exit in exits):
        return
    alloc = change_storage(alloca, memref.AllocOp)
    for exit in exits:
        memref.DeallocOp(alloc, ip=InsertionPoint(exit), loc=alloc.location)


def change_storage(old: memref.AllocOp | memref.AllocaOp, kind: type[memref.AllocOp | memref.AllocaOp]) -> Operation:
    with InsertionPoint(old), located_at(old):
        new = kind(old.memref.type, old.dynamic_sizes, old.symbol_operands, alignment=old.alignment)
    Rewriter().replace(old, new)
    return new


def keep_stack_bounded(root: Operation) -> None:
    """A loop's body frees its allocas in each iteration. Branches do not, so this runs before they replace it."""
    growing_loops: dict[Operation, None] = {}
    for alloca in [op for op in root.walk() if isinstance(op, memref.AllocaOp)]:
        if not _hoist(alloca):
            scope = next((op for op in ancestors(alloca) if op.has_trait(traits.AutomaticAllocationScope)), None)
            if isinstance(scope, scf.ForOp):
                growing_loops[scope] = None
    for loop in growing_loops:
        _free_in_each_iteration(loop)


def _hoist(alloca: memref.AllocaOp) -> bool:
    """Moves it to the start of its function, if its size is fixed and one buffer can serve every time that it runs."""
    function = next((op for op in ancestors(alloca) if op.has_trait(traits.IsolatedFromAbove)), None)
    if alloca.operands or function is None:
        return False
    entry = function.regions[0].entry
    branches = takewhile(lambda op: isinstance(op, scf.IfOp | scf.IndexSwitchOp), ancestors(alloca))
    block = block_of([alloca, *branches][-1])
    if block is not entry and not isinstance(block.parent_op, scf.ForOp):
        return False
    if alloca.parent_block is not entry:
        entry.insert(alloca.detach(), before=entry.first_op)
    return True


def _free_in_each_iteration(loop: Operation) -> None:
    if any(isinstance(result.type, UnrankedMemRefType) for result in loop.results):
        return  # its descriptor is on the stack too, and outlives the iteration
    body = loop.regions[0].entry
    with located_at(loop):
        with InsertionPoint.at_block_begin(body):
            top = emit.intrinsic("stacksave", pointer).results[0]
        with InsertionPoint(body.terminator):
            emit.intrinsic("stackrestore", None, top)
