"""A loop's body frees its allocas on each trip. Branches do not, so that has to be seen to before they replace it."""

from __future__ import annotations

from itertools import takewhile

from ods_dialects import memref, scf
from odsc.passes.lowering import emit
from odsc.passes.lowering.types import pointer
from odsgen.ir import InsertionPoint, Operation, UnrankedMemRefType, located_at, traits
from odsgen.ir.operation import ancestors, block_of


def keep_stack_bounded(root: Operation) -> None:
    growing_loops: dict[Operation, None] = {}
    for alloca in [op for op in root.walk() if isinstance(op, memref.AllocaOp)]:
        if not _hoist(alloca):
            scope = next((op for op in ancestors(alloca) if op.has_trait(traits.AutomaticAllocationScope)), None)
            if isinstance(scope, scf.ForOp):
                growing_loops[scope] = None
    for loop in growing_loops:
        _free_on_each_trip(loop)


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


def _free_on_each_trip(loop: Operation) -> None:
    if any(isinstance(result.type, UnrankedMemRefType) for result in loop.results):
        return  # its descriptor is on the stack too, and outlives the trip
    body = loop.regions[0].entry
    with located_at(loop):
        with InsertionPoint.at_block_begin(body):
            top = emit.intrinsic("stacksave", pointer).results[0]
        with InsertionPoint(body.terminator):
            emit.intrinsic("stackrestore", None, top)
