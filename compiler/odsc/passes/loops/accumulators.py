"""Moves a running sum between memory, where loops can be reordered, and `iter_args`, where it stays in a register."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile

from ods_dialects import affine
from odsc.dialects._utils import builders
from odsc.dialects.affine.maps import AppliedMap, lower_bound, upper_bound
from odsc.passes import Analyses, Pass
from odsc.passes.analysis.aliasing import may_alias
from odsc.passes.loops.accesses import Access, access_of, accesses_in
from odsc.passes.loops.neighbours import ops_between
from odsc.passes.loops.nests import Nest, affine_loops, body_of, nests_in, stored_value
from odsc.passes.loops.reductions import reassociable_update
from odsc.passes.loops.space import ExprLike, Space, as_expr, as_number
from odsgen.ir import AffineExpr, InsertionPoint, Operation, Value, located_at
from odsgen.ir.operation import is_defined_in
from odsgen.ir.rewrite import Rewriter

Step = Callable[[Mapping[AffineExpr, AffineExpr], Sequence[Value]], Sequence[Value]]


def fold_over(
    space: Space, ranges: Mapping[AffineExpr, Sequence[ExprLike]], inits: Sequence[Value], step: Step
) -> Sequence[Value]:
    """Nested loops, each from zero to the least of its limits, that pass values from one `step` to the next."""

    def nest(
        remaining: list[AffineExpr], ivs: dict[AffineExpr, AffineExpr], values: Sequence[Value]
    ) -> Sequence[Value]:
        if not remaining:
            return step(ivs, values)
        name, *inner = remaining
        if [as_number(limit) for limit in ranges[name]] == [1]:
            return nest(inner, ivs | {name: as_expr(0)}, values)
        loop = space.new_loop(ranges[name], inits=values)
        with builders.inside(loop):
            affine.AffineYieldOp(nest(inner, ivs | {name: space.iv(loop)}, loop.region.entry.arguments[1:]))
        return loop.results

    return nest(list(ranges), {}, inits)


class PromoteAccumulators(Pass):
    """Keep an element that the inner loops of a nest update in `iter_args`, and store it once."""

    NAME = "affine-promote-accumulators"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for nest in nests_in(op):
            loops = list(takewhile(nest.is_reduction, reversed(nest.loops)))[::-1]
            if loops and len(nest.writes) == len(nest.updates) and _are_known_outside(nest, loops[0].op):
                # An empty sum touches nothing, not even its own element.
                with InsertionPoint(nest.root), located_at(nest.root), nest.guarded():
                    if (guard := InsertionPoint.current()).before is not nest.root:
                        guard.insert(nest.root.detach())
                _promote(Nest(loops, nest.accesses, nest.space))


def _are_known_outside(nest: Nest, loop: Operation) -> bool:
    return not any(is_defined_in(value, loop) for write in nest.writes for value in write.inputs(nest.space))


def _promote(nest: Nest) -> None:
    elements = [(store.memref, nest.space.applied(store.subscripts or ())) for _, store in nest.updates]

    def step(ivs: Mapping[AffineExpr, AffineExpr], sums: Sequence[Value]) -> list[Value]:
        nest.move_body(ivs)
        for (load, _), partial in zip(nest.updates, sums, strict=True):
            Rewriter().replace(load.op, partial)
        updated = [stored_value(store) for _, store in nest.updates]
        for _, store in nest.updates:
            store.op.erase()
        return updated

    with nest.replaced():
        inits = [builders.affine_load(*element) for element in elements]
        totals = fold_over(nest.space, {loop.iv: [loop.extent] for loop in nest.loops}, inits, step)
        for total, element in zip(totals, elements, strict=True):
            builders.affine_store(total, *element)


def demote_accumulators(root: Operation) -> None:
    """Keeps the one `iter_arg` of each loop in the element that a later store overwrites anyway."""
    for loop in affine_loops(root):
        space = Space()
        if len(loop.results) != 1 or loop.parent_block is None:
            continue
        _start_from_addend(loop, space)
        if destination := _store_of_result(loop, space):
            element = destination.memref, space.applied(destination.subscripts or ())
            with InsertionPoint(loop), located_at(loop):
                builders.affine_store(loop.inits[0], *element)
                _demote(loop, element)


def _start_from_addend(loop: affine.AffineForOp, space: Space) -> None:
    """Turns `element + sum(start, ...)` into `sum(element + start, ...)`, which frees the element for the sum."""
    total = loop.results[0]
    last = next(iter(total.users), None)
    if last is None or last.parent is not loop.parent or not last.results:
        return
    if not reassociable_update(total, last.results[0]):
        return
    load = next(operand for operand in last.operands if operand is not total).defining_op
    if not isinstance(load, affine.AffineLoadOp) or type(_innermost_update(loop)) is not type(last):
        return
    between = [loop, *ops_between(loop, last)]
    if load in between:
        accesses = accesses_in(between, space)
        if accesses is None or any(access.is_write for access in accesses):
            return
        if any(operand.defining_op in between for operand in load.operands):
            return
        load.move_before(loop)
    last.results[0].replace_all_uses_with(total)
    last.set_operands([loop.inits[0], load.result])
    last.move_before(loop)
    loop.set_operand(len(loop.operands) - 1, last.results[0])


def _innermost_update(loop: affine.AffineForOp) -> Operation | None:
    partial, updated = loop.region.entry.arguments[1], loop.region.entry.terminator.operands[0]
    if isinstance(inner := updated.defining_op, affine.AffineForOp) and _only_passes_on(partial, inner, loop):
        return _innermost_update(inner)
    return reassociable_update(partial, updated)


def _store_of_result(loop: affine.AffineForOp, space: Space) -> Access | None:
    """The next store, if its element is free from the start of `loop` and has the type of its result."""
    between: list[Operation] = [loop]
    while (op := between[-1].next_op) is not None and not isinstance(op, affine.AffineStoreOp):
        between.append(op)
    if op is None or op.operands[0].type is not loop.results[0].type:
        return None
    destination, others = access_of(op, space), accesses_in(between, space)
    if others is None or any(value.defining_op in between for value in destination.inputs(space)):
        return None
    return None if any(may_alias(other.memref, destination.memref) for other in others) else destination


def _demote(loop: affine.AffineForOp, element: tuple[Value, AppliedMap]) -> None:
    """Replaces `loop`, whose initial value is in `element` already, with one that updates `element`."""
    plain = builders.affine_for(lower_bound(loop), upper_bound(loop), loop.step)
    iv, partial = loop.region.entry.arguments
    updated = loop.region.entry.terminator.operands[0]
    iv.replace_all_uses_with(builders.induction_variable(plain))
    with builders.inside(plain):
        for op in body_of(loop):
            InsertionPoint.current().insert(op.detach())
        inner = updated.defining_op
        if isinstance(inner, affine.AffineForOp) and _only_passes_on(partial, inner, plain):
            loop.region.entry.terminator.set_operands([partial])
            with InsertionPoint(inner):
                _demote(inner, element)
        else:
            with InsertionPoint.at_block_begin(plain.region.entry):
                current = builders.affine_load(*element)
            builders.affine_store(updated, *element)
            partial.replace_all_uses_with(current)
    if loop.results[0].use_count:
        loop.results[0].replace_all_uses_with(builders.affine_load(*element))
    loop.erase()


def _only_passes_on(partial: Value, inner: affine.AffineForOp, outer: Operation) -> bool:
    return inner.parent is outer and inner.inits == (partial,) and partial.use_count == inner.results[0].use_count == 1
