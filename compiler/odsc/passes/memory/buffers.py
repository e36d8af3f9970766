"""Packs the temporary buffers of a function into one allocation, in which those that never live at once overlap."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ods_dialects import affine, func, memref, scf
from odsc.dialects._utils import builders
from odsc.passes import Analyses, Pass
from odsc.passes.analysis.buffer_uses import users_unless_escaping
from odsc.passes.loops.accesses import element_bytes, is_lane_type
from odsc.rounding import round_up
from odsgen.ir import Block, InsertionPoint, MemRefType, Operation, Value, i8, located_at
from odsgen.ir.operation import block_of
from odsgen.ir.rewrite import Rewriter
from odsgen.ir.symbols import SymbolTables

_ALIGNMENT = 64
# A buffer in the body of one of these is used by one iteration at a time.
_SEQUENTIAL = (scf.WhileOp, scf.IfOp, scf.IndexSwitchOp, scf.ForOp, affine.AffineForOp)


class _Temporary(NamedTuple):
    alloc: memref.AllocOp
    size: int
    life: range


class PlanBuffers(Pass):
    """Replace a function's static, short-lived buffers with views of one arena, and reuse its space."""

    NAME = "plan-buffers"
    ANCHOR = "func.func"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        assert isinstance(op, func.FuncOp)
        temporaries = _temporaries_of(op) if len(op.body.blocks) == 1 else []
        if not temporaries or not isinstance(op.body.entry.terminator, func.ReturnOp):
            analyses.preserve_all()
            return
        offsets = _offsets(temporaries)
        size = max(offset + each.size for each, offset in offsets.items())
        with located_at(op):
            start = InsertionPoint.at_block_begin(op.body.entry)
            arena = memref.AllocOp(MemRefType([size], i8), [], [], alignment=_ALIGNMENT, ip=start).result
            memref.DeallocOp(arena, ip=InsertionPoint.at_block_terminator(op.body.entry))
        for each, offset in offsets.items():
            _replace_with_view(each.alloc, arena, offset)


def _allocations(block: Block) -> Iterator[memref.AllocOp]:
    for op in block:
        if isinstance(op, memref.AllocOp):
            yield op
        for region in op.regions if isinstance(op, _SEQUENTIAL) else ():
            for inner in region:
                yield from _allocations(inner)


def _temporaries_of(function: func.FuncOp) -> list[_Temporary]:
    """A buffer lives from the first op of its own block that uses it to the end of the last."""
    clock: dict[Operation | None, int] = {op: time for time, op in enumerate(function.walk())}
    symbols, found, harmless = SymbolTables(), [], set[Value]()
    for alloc in _allocations(function.body.entry):
        users, size = users_unless_escaping(alloc.result, symbols, harmless), _size_of(alloc)
        region = block_of(alloc).parent_region
        if size is not None and users is not None and region is not None:
            spans = [op for op in map(region.ancestor_of, users) if op is not None] or [alloc]
            life = range(min(clock[op] for op in spans), max(clock[op.next_op] for op in spans))
            found.append(_Temporary(alloc, size, life))
    return found


def _size_of(alloc: memref.AllocOp) -> int | None:
    """In whole cache lines. None if a view of bytes cannot stand for the buffer."""
    type = alloc.result.type
    assert isinstance(type, MemRefType)
    is_plain = type.has_static_shape and type.layout is None and type.memory_space is None
    if not is_plain or not is_lane_type(type.element_type) or (alloc.alignment or 1) > _ALIGNMENT:
        return None
    return round_up(type.num_elements * element_bytes(type.element_type), _ALIGNMENT)


def _offsets(temporaries: Sequence[_Temporary]) -> dict[_Temporary, int]:
    """Largest first, each goes into the lowest gap among those that live while it does."""
    offsets: dict[_Temporary, int] = {}
    for new in sorted(temporaries, key=lambda each: -each.size):
        start, stop = new.life.start, new.life.stop
        taken = [(at, at + old.size) for old, at in offsets.items() if old.life.start < stop and start < old.life.stop]
        offset = 0
        for low, high in sorted(taken):
            if offset + new.size <= low:
                break
            offset = max(offset, high)
        offsets[new] = offset
    return offsets


def _replace_with_view(alloc: memref.AllocOp, arena: Value, offset: int) -> None:
    for user in list(alloc.result.users):
        if isinstance(user, memref.DeallocOp):
            user.erase()
    with InsertionPoint(alloc), located_at(alloc):
        Rewriter().replace(alloc, memref.ViewOp(alloc.result.type, arena, builders.index_constant(offset), []))
