"""Splits an imperfect nest into perfect ones, where that lets a later pass reorder or tile it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from ods_dialects import affine
from odsc.dialects._utils.builders import affine_for, induction_variable, inside
from odsc.dialects.affine.maps import lower_bound, set_bounds, upper_bound
from odsc.passes import Analyses
from odsc.passes.loops.accesses import Access, accesses_in
from odsc.passes.loops.accumulators import demote_accumulators
from odsc.passes.loops.contraction import as_tiled
from odsc.passes.loops.dependence import runs_backwards
from odsc.passes.loops.interchange import best_order
from odsc.passes.loops.neighbours import ops_between
from odsc.passes.loops.nests import Nest, affine_loops, body_of, nests_in
from odsc.passes.loops.space import Space
from odsc.passes.target_pass import TargetPass
from odsgen.ir import InsertionPoint, Operation, Value, located_at
from odsgen.ir.effects import is_trivially_dead


class DistributeLoops(TargetPass):
    """Split affine nests into perfect ones, where that uncovers a contraction or a better loop order."""

    NAME = "affine-loop-distribute"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for loop in affine_loops(op):
            if any(region.contains(loop) for region in op.regions) and _is_imperfect(loop):
                self._try(loop)

    def _try(self, loop: affine.AffineForOp) -> None:
        """Splitting costs locality, so it is done on a clone, which is kept only if it gains something."""
        before, after = self._gain([loop]), loop.next_op
        clone = InsertionPoint.after(loop).insert(loop.clone())
        demote_accumulators(clone)
        for inner in reversed(affine_loops(clone)):
            with InsertionPoint(inner), located_at(inner):
                _distribute(inner, Space())
        parts = ops_between(loop, after)
        for unwanted in [loop] if self._gain(parts) > before else parts:
            unwanted.erase()

    def _gain(self, roots: Sequence[Operation]) -> tuple[int, int]:
        """The loops that are in contractions, then those that are in nests worth reordering."""
        nests = [nest for root in roots for nest in nests_in(root)]
        return (
            sum(len(nest.loops) for nest in nests if as_tiled(nest)),
            sum(len(nest.loops) for nest in nests if self._wants_new_inner_loop(nest)),
        )

    def _wants_new_inner_loop(self, nest: Nest) -> bool:
        return best_order(nest, self.machine)[-1] != len(nest.loops) - 1


def _is_imperfect(loop: affine.AffineForOp) -> bool:
    holders = [each for each in affine_loops(loop) if any(op.regions for op in body_of(each))]
    return not loop.results and any(len(body_of(holder)) > 1 for holder in holders)


def _distribute(loop: affine.AffineForOp, space: Space) -> None:
    """Gives each inner loop, and each run of other statements, a clone of `loop` to itself."""
    body, accesses = body_of(loop), accesses_in([loop], space)
    if loop.results or accesses is None or len(body) < 2 or not any(op.regions for op in body):
        return
    repeatable = _repeatable_ops(body, accesses, space)
    groups = _statement_groups([op for op in body if op not in repeatable])
    needs = [_needed_ops(group, body) for group in groups]
    if any(op not in repeatable for needed in needs for op in needed):
        return
    effects = [accesses_in(group, space) or [] for group in groups]
    if any(runs_backwards(earlier, later, [loop], [loop], space) for earlier, later in combinations(effects, 2)):
        return
    for group, needed in zip(groups, needs, strict=True):
        part = affine_for(lower_bound(loop), upper_bound(loop), loop.step)
        mapping: dict[Value, Value] = {induction_variable(loop): induction_variable(part)}
        with inside(part):
            for op in (op for op in body if op in needed or op in group):
                InsertionPoint.current().insert(op.clone(mapping))
        _sink_into_inner_loop(part)
    loop.erase()


def _repeatable_ops(body: Sequence[Operation], accesses: Sequence[Access], space: Space) -> set[Operation]:
    """The ops that give the same result wherever in an iteration they run: they read nothing that the loop writes."""
    found: set[Operation] = set()
    for op in body:
        own = accesses_in([op], space) or []
        is_stable = not any(access.conflicts_with(other) for access in own for other in accesses)
        sources = [source for operand in op.operands if (source := operand.defining_op) is not None]
        if not op.regions and is_stable and all(it in found or it.parent is not op.parent for it in sources):
            found.add(op)
    return found


def _statement_groups(statements: Sequence[Operation]) -> list[list[Operation]]:
    groups: list[list[Operation]] = []
    for op in statements:
        if not groups or op.regions or groups[-1][-1].regions:
            groups.append([])
        groups[-1].append(op)
    return groups


def _needed_ops(group: Sequence[Operation], body: Sequence[Operation]) -> set[Operation]:
    """The other ops of the body whose results `group` uses, directly or not."""
    others, needed = set(body) - set(group), set()
    pending = [inner for op in group for inner in op.walk()]
    while pending:
        for operand in pending.pop().operands:
            if (source := operand.defining_op) in others and source not in needed and source is not None:
                needed.add(source)
                pending.append(source)
    return needed


def _sink_into_inner_loop(loop: affine.AffineForOp) -> None:
    """Moves the repeatable ops around the only inner loop as far down the nest as they go."""
    movable = [op for op in body_of(loop) if not op.regions]
    while len(inner_ops := [op for op in body_of(loop) if op not in movable]) == 1:
        if not isinstance(inner := inner_ops[0], affine.AffineForOp):
            return
        set_bounds(inner, lower_bound(inner).composed(), upper_bound(inner).composed())
        for op in reversed(movable):
            if is_trivially_dead(op):
                op.erase()
            elif all(inner.region.contains(user) for result in op.results for user in result.users):
                inner.region.entry.insert(op.detach(), inner.region.entry.first_op)
        loop, movable = inner, [op for op in movable if op.parent is inner]
