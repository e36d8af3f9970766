"""Chooses which loop of a nest runs in vector lanes, and how wide."""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd
from typing import NamedTuple

from ods_dialects import affine, arith, vector
from odsc.dialects._utils import builders
from odsc.dialects._utils.reductions import BY_OP, ReductionKind
from odsc.dialects.affine.maps import set_bounds
from odsc.dialects.vector.types import vector_type
from odsc.passes import Analyses
from odsc.passes.loops.accesses import access_of, accesses_in, element_bytes
from odsc.passes.loops.dependence import dependences
from odsc.passes.loops.nests import affine_loops, body_of, is_scalar_leaf
from odsc.passes.loops.reductions import INEXACT, reassociable_update
from odsc.passes.loops.space import ExprLike, Space, as_number, variables
from odsc.passes.loops.widening import Widener, reads_a_run, varying_values
from odsc.passes.target_pass import TargetPass
from odsc.rounding import ceil_div
from odsc.target import Target
from odsgen.ir import FloatType, IndexType, InsertionPoint, IntegerType, Operation, Value, index, located_at, traits
from odsgen.ir.rewrite import Rewriter

# Costs, in units of one scalar or whole-vector op.
_PER_LANE = 1.5  # an op done lane by lane, with the move into or out of the vector
_LATENCY = 8  # a step that must wait for the step before it
_HORIZONTAL = 16  # combining the lanes after a loop

_ACCUMULATORS = 4
_SHORT_BODY = 16
_REDUCED_LANE_BY_LANE = (arith.MaxNumFOp, arith.MinNumFOp)  # by LLVM on x86, unless they are halved first
_FEWEST_LANES = 4  # LLVM does better with a shorter loop, by unrolling it


class _Plan(NamedTuple):
    loop: affine.AffineForOp
    varying: set[Value]
    width: int
    speedup: float


class VectorizeLoops(TargetPass):
    """Turn affine loops into vector code, without changing the order of any sum that may not be reassociated."""

    NAME = "affine-vectorize"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        done: set[Operation] = set()
        for leaf in [loop for loop in affine_loops(op) if is_scalar_leaf(loop)]:
            if leaf in done:
                continue
            space = Space()
            plans = [plan for loop in _candidates(leaf) if (plan := _plan(loop, space, self.machine))]
            best = max(plans, key=lambda plan: plan.speedup, default=None)
            if best is not None and best.speedup > 1:
                self.remark(
                    best.loop, f"vectorised in {best.width} lanes, which should be {best.speedup:.1f} times as fast"
                )
                done.update(affine_loops(best.loop))
                with InsertionPoint(best.loop), located_at(best.loop):
                    _vectorize(best, space, self.machine)
            elif self.explain:
                self.remark(leaf, f"not vectorised: {_obstacle(leaf, space) or 'it would not pay'}")


def _candidates(leaf: affine.AffineForOp) -> list[affine.AffineForOp]:
    """The innermost loop; and if that is a reduction, the loop over the sums."""
    outer: Operation | None = leaf
    while isinstance(outer, affine.AffineForOp) and outer.results:
        outer = outer.parent
    return [leaf, outer] if isinstance(outer, affine.AffineForOp) and outer is not leaf else [leaf]


def _updates(loop: affine.AffineForOp) -> list[Operation | None]:
    body = loop.region.entry
    return list(map(reassociable_update, body.arguments[1:], body.terminator.operands))


def _plan(loop: affine.AffineForOp, space: Space, target: Target) -> _Plan | None:
    varying = varying_values(body_of(loop), loop.region.entry.arguments)
    lowers, uppers = space.bounds(loop)
    if loop.step != 1 or [as_number(lower) for lower in lowers] != [0] or _obstacle(loop, space):
        return None
    sizes = [element_bytes(value.type) for value in varying if value.type is not index]
    lanes = target.vector_bits // 8 // max(sizes, default=8)
    ops = [op for op in loop.region.walk() if not isinstance(op, affine.AffineApplyOp | affine.AffineYieldOp)]
    if any(_is_lane_by_lane(op, loop, varying, space) for op in ops):
        width = min(lanes, 16)
    elif any(op.results for op in affine_loops(loop)):
        width = lanes * _ACCUMULATORS
    else:
        width = 2 * lanes if len(ops) <= _SHORT_BODY else lanes
    trips = space.trip_count(loop)
    if len(uppers) > 1:  # a tile: only the last may end inside a vector
        width = gcd(width, trips) if [as_number(upper) for upper in uppers].count(None) == 1 else 1
    if (width := min(width, trips)) < _FEWEST_LANES:
        return None
    scalar = trips * _cost(loop, loop, set(), 1, space)
    wide = ceil_div(trips, min(lanes, width)) * _cost(loop, loop, varying, min(lanes, width), space)
    return _Plan(loop, varying, width, scalar / max(1, wide + _HORIZONTAL * len(loop.results)))


def _obstacle(loop: affine.AffineForOp, space: Space) -> str | None:
    """Why the iterations of `loop` cannot run side by side, if they cannot."""
    varying = varying_values(body_of(loop), loop.region.entry.arguments)
    for op in (op for op in loop.region.walk() if op.regions):
        if not isinstance(op, affine.AffineForOp) or varying & {*op.lower_bound_operands, *op.upper_bound_operands}:
            return "its iterations take different paths"
    stored = [op.operands[0] for op in loop.region.walk() if isinstance(op, affine.AffineStoreOp)]
    if not all(isinstance(value.type, IntegerType | FloatType | IndexType) for value in (*varying, *stored)):
        return "it computes what is not a number"
    if None in _updates(loop):
        return "it carries a value that may not be reassociated"
    if (accesses := accesses_in([loop], space)) is None:
        return "it has effects other than reading and writing memrefs"
    used = variables(subscript for access in accesses for subscript in access.subscripts or ())
    if any(space.value_of(each) in varying for each in used if each is not space.iv(loop)):
        return "a subscript is computed by other means than an affine map"
    return next((dependence.reason for dependence in dependences(accesses, [loop], space)), None)


def _is_lane_by_lane(op: Operation, loop: affine.AffineForOp, varying: set[Value], space: Space) -> bool:
    if varying.isdisjoint(op.operands) or isinstance(op, affine.AffineForOp):
        return False
    if isinstance(op, affine.AffineLoadOp | affine.AffineStoreOp):
        return not access_of(op, space).is_contiguous(space.iv(loop))
    return not op.has_trait(traits.Vectorizable) and not reads_a_run(op, builders.induction_variable(loop), varying)


def _cost(outer: affine.AffineForOp, loop: affine.AffineForOp, varying: set[Value], lanes: int, space: Space) -> float:
    """What one iteration of `outer` costs when `loop` runs in `lanes`."""
    total = 0.0
    for op in body_of(outer):
        if isinstance(op, affine.AffineForOp):
            total += space.trip_count(op) * _cost(op, loop, varying, lanes, space)
        elif not isinstance(op, affine.AffineApplyOp) and not op.has_trait(traits.ConstantLike):
            total += _PER_LANE * lanes if _is_lane_by_lane(op, loop, varying, space) else 1
    return max(total, _LATENCY) if outer.results and lanes == 1 else total


def _vectorize(plan: _Plan, space: Space, target: Target) -> None:
    """Whole vectors, then one narrower vector for the rest; or the old loop, where the rest is not known."""
    loop, width = plan.loop, plan.width
    uppers = space.bounds(loop)[1]
    unknown = next((upper for upper in uppers if as_number(upper) is None), None)
    if unknown is not None:
        whole = [upper // width * width for upper in uppers]
        totals = _piece(plan, 0, whole, loop.inits, space, target)
        loop.set_operands((*loop.lower_bound_operands, *loop.upper_bound_operands, *totals))
        set_bounds(loop, space.applied([0, unknown // width * width]), space.applied(uppers))
        return
    count = space.trip_count(loop)
    totals = _piece(plan, 0, [count - count % width], loop.inits, space, target)
    if rest := count % width:
        totals = _piece(plan._replace(width=rest), count - rest, [count], totals, space, target)
    Rewriter().replace(loop, totals)


def _piece(
    plan: _Plan, start: int, limits: Sequence[ExprLike], inits: Sequence[Value], space: Space, target: Target
) -> Sequence[Value]:
    """Runs the iterations from `start` in vectors, and gives the loop's results so far."""
    body = plan.loop.region.entry
    widener = Widener(space, plan.width, plan.varying, has_fma=target.has_fma)
    kinds = [BY_OP[type(update)] for update in _updates(plan.loop) if update is not None]
    neutrals = [_initial_lanes(kind, init, widener) for kind, init in zip(kinds, inits, strict=True)]
    loop = space.new_loop(limits, lower=start, step=plan.width, inits=neutrals)
    widener.count_from(space.iv(plan.loop), space.iv(loop))
    widener.vectors.update(zip(body.arguments[1:], loop.region.entry.arguments[1:], strict=True))
    with builders.inside(loop):
        widener.copy(body_of(plan.loop))
        if inits:
            affine.AffineYieldOp([widener.vector(value) for value in body.terminator.operands])
    return [_combine(*each) for each in zip(kinds, loop.results, inits, strict=True)]


def _initial_lanes(kind: ReductionKind, init: Value, widener: Widener) -> Value:
    if kind.combining_kind not in (vector.CombiningKind.ADD, vector.CombiningKind.MUL, vector.CombiningKind.XOR):
        return widener.broadcast(init)  # combining it with itself changes nothing
    return builders.constant(widener.type_of(init), kind.neutral_for(init.type))


def _combine(kind: ReductionKind, lanes: Value, init: Value) -> Value:
    flags = arith.FastMathFlags.reassoc if kind.op in INEXACT else arith.FastMathFlags.none
    while kind.op in _REDUCED_LANE_BY_LANE and (count := vector_type(lanes).num_elements) % 2 == 0:
        low, high = (vector.ShuffleOp(lanes, lanes, range(at, at + count // 2)) for at in (0, count // 2))
        lanes = kind.op(low, high).result
    return vector.ReductionOp(kind.combining_kind, lanes, acc=init, fastmath=flags).dest
