"""Forwards stored values to loads, and drops the buffers that this leaves unread."""

from __future__ import annotations

from ods_dialects import affine, memref
from odsc.passes import Analyses, Pass
from odsc.passes.analysis.aliasing import may_alias
from odsc.passes.loops.accesses import Access, access_of, accesses_in
from odsc.passes.loops.space import Space
from odsgen.ir import AffineExpr, Block, Operation, Value
from odsgen.ir.rewrite import Rewriter

_Known = dict[Value, dict[tuple[AffineExpr, ...] | None, Value]]  # by memref, then by subscripts


class ScalarReplacement(Pass):
    """Replace affine loads with the value last stored or loaded there, and erase buffers that nothing reads."""

    NAME = "affine-scalrep"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        space = Space()
        for block in [block for inner in op.walk() for region in inner.regions for block in region]:
            _forward(block, space)
        for allocation in [inner for inner in op.walk() if isinstance(inner, memref.AllocOp | memref.AllocaOp)]:
            _erase_if_unread(allocation)


def _forward(block: Block, space: Space) -> None:
    known: _Known = {}
    for op in block:
        if isinstance(op, affine.AffineLoadOp):
            load = access_of(op, space)
            value = known.setdefault(load.memref, {}).setdefault(load.subscripts, op.result)
            if value is not op.result:
                Rewriter().replace(op, value)
        elif isinstance(op, affine.AffineStoreOp):
            store = access_of(op, space)
            _forget_overwritten(known, store)
            known.setdefault(store.memref, {})[store.subscripts] = op.operands[0]
        elif known and (accesses := accesses_in([op], space)) is not None:
            for write in (access for access in accesses if access.is_write):
                _forget_overwritten(known, write)
        else:
            known.clear()


def _forget_overwritten(known: _Known, write: Access) -> None:
    for buffer in [buffer for buffer in known if may_alias(buffer, write.memref)]:
        del known[buffer]


def _stores_other_value(op: Operation, buffer: Value) -> bool:
    return isinstance(op, affine.AffineStoreOp) and op.operands[0] is not buffer


def _erase_if_unread(allocation: Operation) -> None:
    buffer = allocation.result
    users = buffer.users
    if all(isinstance(user, memref.DeallocOp) or _stores_other_value(user, buffer) for user in users):
        for op in (*users, allocation):
            op.erase()
