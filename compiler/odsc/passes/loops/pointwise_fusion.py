"""Moves the fill before a contraction, and the elementwise nest after it, into the loops of its result."""

from __future__ import annotations

from collections.abc import Mapping

from odsc.dialects.affine.simplify import simplify
from odsc.passes import Analyses, Pass
from odsc.passes.loops.contraction import Contraction, as_tiled
from odsc.passes.loops.lane_wise import as_statement
from odsc.passes.loops.neighbours import neighbour, replacing
from odsc.passes.loops.nests import Nest, nest_at, nests_in
from odsc.passes.loops.space import as_number, substitute
from odsgen.ir import AffineExpr, Operation

_MOST_OPS = 12  # a register tile has a clone for each vector, and longer code gains little by staying in registers

_End = tuple[Nest, dict[AffineExpr, AffineExpr]]  # with the contraction's induction variable for each of its own


class FusePointwise(Pass):
    """Fuse the nests that update each element of a contraction's result just before and after it."""

    NAME = "affine-fuse-pointwise"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for nest in [nest for nest in nests_in(op) if len(nest.loops) >= 2 and nest.updates]:
            if nest.root.parent_block is None or (contraction := as_tiled(nest)) is None:
                continue
            first = _end(neighbour(nest.root, "prev_op"), contraction)
            last = _end(neighbour(nest.root, "next_op"), contraction)
            if (first or last) and contraction.has_static_depth:
                _fuse(first, contraction, last)


def _end(op: Operation | None, contraction: Contraction) -> _End | None:
    """The nest at `op`, if it visits the same elements once each, and a register tile can take its body."""
    out, space = contraction.store, contraction.nest.space
    nest = nest_at(op, space)
    statement = as_statement(nest.body, nest.loops, space) if nest else None
    if not nest or not statement or statement.store.memref is not out.memref or len(statement.arithmetic) > _MOST_OPS:
        return None
    outer = [loop for loop in contraction.nest.loops if loop not in contraction.depth]
    own = {
        loop.iv: other
        for loop in outer
        for other in nest.loops
        if other.extent == loop.extent and statement.store.steps(other.iv) == out.steps(loop.iv)
    }
    ivs = {other.iv: iv for iv, other in own.items()}
    if not len(ivs) == len(outer) == len(nest.loops) or not statement.is_pointwise(own[contraction.columns[-1].iv]):
        return None
    pairs = zip(statement.store.subscripts or (), out.subscripts or (), strict=True)
    return (nest, ivs) if all(as_number(simplify(substitute(one, ivs) - other)) == 0 for one, other in pairs) else None


def _fuse(first: _End | None, contraction: Contraction, last: _End | None) -> None:
    nest = contraction.nest
    depth = [loop for loop in nest.loops if loop in contraction.depth]

    roots = [each.root for each in (first and first[0], nest, last and last[0]) if each]
    with replacing(roots, nest.root), nest.inside(loop for loop in nest.loops if loop not in depth) as indices:
        _move(first, indices)
        with nest.inside(depth) as steps:
            nest.move_body(indices | steps)
        _move(last, indices)


def _move(end: _End | None, indices: Mapping[AffineExpr, AffineExpr]) -> None:
    if end is not None:
        nest, ivs = end
        nest.move_body({own: indices[iv] for own, iv in ivs.items()})
