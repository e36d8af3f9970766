"""Loops and accesses become affine ones wherever their bounds and subscripts allow."""

from __future__ import annotations

from collections.abc import Iterator

from ods_dialects import affine, arith, func, memref, scf
from odsc.dialects._utils import builders
from odsc.dialects._utils.static_values import Mixed, constant_int
from odsc.dialects.affine.simplify import simplify
from odsc.passes.analysis.speculation import can_speculate
from odsc.passes.loops.nests import body_of
from odsc.passes.loops.parallel import AffineRange, affine_parallel, is_worth_sharing
from odsc.passes.loops.space import as_number
from odsc.passes.raising.indices import Indices, width_of
from odsc.passes.raising.ranges import ACCESSES, SCF_LOOPS, Range, estimated_trips, ranges_of
from odsc.passes.raising.tiles import outline_tile, tile_inputs
from odsc.passes.traversal import child_ops
from odsgen.ir import (
    AffineConstant,
    AffineExpr,
    InsertionPoint,
    Operation,
    Value,
    located_at,
)
from odsgen.ir.effects import is_trivially_dead
from odsgen.ir.operation import is_defined_in
from odsgen.ir.rewrite import Rewriter

_LOOPS = (*SCF_LOOPS, affine.AffineForOp, affine.AffineParallelOp)
_LEAST = (affine.AffineMinOp, arith.MinSIOp)
_GREATEST = (affine.AffineMaxOp, arith.MaxSIOp)


def raise_function(function: func.FuncOp, threads: int) -> None:
    for loop in list(_outermost_loops(function)):
        _hoist_invariants(loop)
        _raise(loop, Indices(), threads)
    for loop in list(_outermost_loops(function)):
        _hoist_invariants(loop)  # again, for the bounds that were just computed
    for op in list(function.walk())[:0:-1]:
        if not op.regions and is_trivially_dead(op):
            op.erase()


def _raise(op: Operation, indices: Indices, threads: int) -> None:
    if (inputs := tile_inputs(op)) and indices.exprs(inputs) is None:
        raise_function(outline_tile(op), threads)
        return
    with InsertionPoint(op), located_at(op):
        if isinstance(op, ACCESSES):
            _raise_access(op, indices)
        elif isinstance(op, SCF_LOOPS) and not _would_lose_threads(op, threads):
            op = _raise_loop(op, indices)
    for inner in list(_ops_directly_in(op)):
        _raise(inner, indices, threads)


def _would_lose_threads(loop: Operation, threads: int) -> bool:
    """The loop passes share only a nest that seems long, so one that asks for threads stays if it does not."""
    return threads > 1 and not isinstance(loop, scf.ForOp) and not is_worth_sharing(_accesses_run(loop))


def _ops_directly_in(op: Operation) -> Iterator[Operation]:
    """What another dialect's op holds, such as a kernel, need not run on the CPU and is left alone."""
    if op.OPERATION_NAME.startswith(("func.", "scf.", "affine.", "memref.alloca_scope")):
        yield from child_ops(op)


def _outermost_loops(op: Operation) -> Iterator[Operation]:
    for inner in _ops_directly_in(op):
        yield from [inner] if isinstance(inner, _LOOPS) else _outermost_loops(inner)


def _hoist_invariants(root: Operation) -> None:
    """Constants, sizes and views that stand between the loops would make the nest imperfect."""
    pending = body_of(root)[::-1]
    while pending:
        op = pending.pop()
        if isinstance(op, _LOOPS):
            pending += body_of(op)[::-1]
        elif not op.regions and not any(is_defined_in(it, root) for it in op.operands) and can_speculate(op):
            op.move_before(root)


def _accesses_run(op: Operation) -> int:
    """With the loop passes' guess at each dynamic size."""
    if not isinstance(op, SCF_LOOPS):
        return 1 if isinstance(op, ACCESSES) else 0
    return estimated_trips(ranges_of(op)) * sum(map(_accesses_run, body_of(op)))


def _raise_access(op: memref.LoadOp | memref.StoreOp, indices: Indices) -> None:
    subscripts = indices.exprs(op.indices)
    if subscripts is None or op.nontemporal or op.alignment is not None:
        return
    element = indices.space.applied(subscripts)
    if isinstance(op, memref.LoadOp):
        op.result.replace_all_uses_with(builders.affine_load(op.memref, element))
    else:
        builders.affine_store(op.value, op.memref, element)
    op.erase()


def _raise_loop(loop: Operation, indices: Indices) -> Operation:
    """Gives the affine loop that takes the place of `loop`, or else `loop`."""
    if _has_no_affine_form(loop):
        return loop
    ranges = [_affine_range(each, indices) for each in ranges_of(loop)]
    known = [each for each in ranges if each is not None]
    if not ranges or len(known) < len(ranges):
        return loop
    raised = builders.affine_for(*known[0], loop.init_args) if isinstance(loop, scf.ForOp) else affine_parallel(known)
    old, new = loop.regions[0].entry, raised.regions[0].entry
    with builders.inside(raised) as where:
        for before, after in zip(old.arguments, new.arguments, strict=True):
            before.replace_all_uses_with(after if before.type is after.type else _narrowed(after, before, indices))
        for op in body_of(loop):
            where.insert(op.detach())
        if loop.results:
            affine.AffineYieldOp(old.terminator.operands)
    Rewriter().replace(loop, raised)
    return raised


def _has_no_affine_form(loop: Operation) -> bool:
    if isinstance(loop, scf.ForOp):
        return bool(loop.unsigned_cmp) or not width_of(loop.step.type)
    return bool(loop.results) or "mapping" in loop.attributes


def _narrowed(iv: Value, original: Value, indices: Indices) -> Value:
    """The induction variable lies between bounds of its original type, so the cast loses nothing."""
    cast: Value = arith.IndexCastOp(original.type, iv).result
    indices.define(cast, indices.space.expr(iv))
    return cast


def _affine_range(original: Range, indices: Indices) -> AffineRange | None:
    step = constant_int(original.step) or 0
    lower, upper = _bound(original.lower, _GREATEST, indices), _bound(original.upper, _LEAST, indices)
    if step <= 0 or lower is None or upper is None:
        return None
    if len(lower) == len(upper) == 1:
        upper = [_at_least(upper[0], lower[0], indices)]
    return AffineRange(indices.space.applied(lower), indices.space.applied(upper), step)


def _bound(bound: Mixed, extremum: tuple[type[Operation], ...], indices: Indices) -> list[AffineExpr] | None:
    return [AffineConstant(bound)] if isinstance(bound, int) else indices.bound(bound, extremum)


def _at_least(upper: AffineExpr, lower: AffineExpr, indices: Indices) -> AffineExpr:
    """The loop passes subtract the bounds, which must not wrap for an empty loop from a huge start to a tiny end."""
    is_safe = as_number(lower) == 0 or as_number(simplify(upper - lower)) is not None
    if is_safe or not (lower.is_symbolic and upper.is_symbolic):
        return upper
    space = indices.space
    return space.expr(affine.AffineMaxOp(*space.applied([lower, upper])).result)
