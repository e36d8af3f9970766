"""Recognises a contraction by its accesses alone: matrix products, batched or transposed, and convolutions."""

from __future__ import annotations

from math import prod
from typing import NamedTuple

from odsc.passes.loops.accesses import Access
from odsc.passes.loops.lane_wise import Ends, as_statement
from odsc.passes.loops.nests import Loop, Nest
from odsc.passes.loops.space import as_number
from odsgen.ir import Operation

FEWEST_ROWS = 3
LARGE_MATRIX = 2**18  # elements
_LONG_ROW = 256
_LONGEST_VECTOR = 2**14  # a longer sum needs more than one level of blocks
_SHORTEST_SUM = 4
_LARGEST_WINDOW = 128  # a longer sum is added up in blocks
_MOST_UNROLLED = 9
_NO_ENDS = Ends()


class Contraction(NamedTuple):
    """`out[batch, row, column] = f(out[...], left[batch, row, depth], right[batch, depth, column])`.

    Each role may take several loops and each side several operands. `out` is contiguous in the last column loop.
    """

    nest: Nest
    batch: list[Loop]
    rows: list[Loop]
    columns: list[Loop]
    depth: list[Loop]
    load: Access
    store: Access
    lefts: list[Access]
    rights: list[Access]
    arithmetic: list[Operation]
    ends: Ends

    @property
    def has_static_depth(self) -> bool:
        return all(loop.is_static for loop in self.depth)


class Window(NamedTuple):
    """A short sum in which successive rows read the same vectors a few steps apart, as in a depthwise convolution.

    It has one loop of rows and one of columns, and any operand may move with either.
    """

    contraction: Contraction
    unrolled: list[Loop]  # the innermost loops of the sum, the first of which slides along the rows


def size_of(loops: list[Loop]) -> int:
    return prod(loop.size for loop in loops)


def as_contraction(nest: Nest, ends: Ends = _NO_ENDS) -> Contraction | None:
    if (found := _as_update(nest, ends)) is None:
        return None
    rows = [loop for loop in found.batch if not _moves(loop, found.rights)]
    columns = [loop for loop in found.batch if loop not in rows and not _moves(loop, found.lefts)]
    batch = [loop for loop in found.batch if loop not in rows and loop not in columns]
    if size_of(found.depth) < _SHORTEST_SUM or (size_of(rows) < FEWEST_ROWS and not _is_by_large_matrix(found)):
        return None
    if not _has_distinct_results(found):
        return None
    if not nest.dependences:  # the sum may run in any order
        found.depth.sort(key=lambda loop: -sum(left.stride(loop.iv) for left in found.lefts))
    return found._replace(batch=batch, rows=rows, columns=[*columns, *found.columns])


def _is_by_large_matrix(found: Contraction) -> bool:
    """Whether even one row gains by a tile, which reads several long rows of the matrix side by side."""
    (columns,), steps = found.columns, size_of(found.depth)
    width = as_number(columns.extent) or 0
    return (
        bool(found.lefts)
        and all(right.is_contiguous(columns.iv) for right in found.rights)
        and found.has_static_depth
        and width >= _LONG_ROW
        and steps <= _LONGEST_VECTOR
        and width * steps >= LARGE_MATRIX
    )


def as_window(nest: Nest, ends: Ends = _NO_ENDS) -> Window | None:
    found = _as_update(nest, ends)
    if found is None or not found.has_static_depth or size_of(found.depth) > _LARGEST_WINDOW:
        return None
    if not all(right.is_contiguous(found.columns[0].iv) for right in found.rights):
        return None
    for level in reversed(range(len(found.depth))):
        unrolled = found.depth[level:]
        row = next((loop for loop in reversed(found.batch) if slides(unrolled[0], loop, found.rights)), None)
        if row is not None and size_of(unrolled) <= _MOST_UNROLLED and _has_distinct_results(found):
            batch = [loop for loop in found.batch if loop is not row]
            return Window(found._replace(batch=batch, rows=[row]), unrolled)
    return None


def as_tiled(nest: Nest, ends: Ends = _NO_ENDS) -> Contraction | None:
    """The roles of the loops, if either kind of register tile takes the nest."""
    if contraction := as_contraction(nest, ends):
        return contraction
    window = as_window(nest, ends)
    return window.contraction if window else None


def _as_update(nest: Nest, ends: Ends) -> Contraction | None:
    """With the loop that runs in lanes as the only column, and each other loop of the result in the batch."""
    if len(nest.loops) < 2 or len(nest.updates) != 1 or not all(loop.extent.is_symbolic for loop in nest.loops):
        return None
    load, store = nest.updates[0]
    depth = [loop for loop in nest.loops if not store.depends_on(loop.iv)]
    outer = [loop for loop in nest.loops if loop not in depth]
    lane_loop = next((loop for loop in outer if store.is_contiguous(loop.iv)), None)
    if lane_loop is None or size_of(outer) <= 0 or (step := as_statement(nest.body, nest.loops, nest.space)) is None:
        return None
    rights = [operand for operand in step.loads if operand != load and operand.depends_on(lane_loop.iv)]
    lefts = [operand for operand in step.loads if operand != load and operand not in rights]
    batch = sorted((loop for loop in outer if loop is not lane_loop), key=lambda loop: -store.stride(loop.iv))
    found = Contraction(nest, batch, [], [lane_loop], depth, load, store, lefts, rights, step.arithmetic, ends)
    fits = (end.store.element == store.element and end.is_pointwise(lane_loop) for end in ends if end)
    # The ends run in the first and last step of the sum, so it must have one.
    return found if rights and all(fits) and (not any(ends) or found.has_static_depth) else None


def _has_distinct_results(contraction: Contraction) -> bool:
    nest = contraction.nest
    return all(nest.is_independent(level) for level, loop in enumerate(nest.loops) if loop not in contraction.depth)


def _moves(loop: Loop, accesses: list[Access]) -> bool:
    return any(access.depends_on(loop.iv) for access in accesses)


def slides(window: Loop, row: Loop, accesses: list[Access]) -> bool:
    """Whether the two loops move some access along one and the same axis."""
    for access in accesses:
        axes = [[axis for axis, step in enumerate(access.steps(it.iv) or ()) if step] for it in (window, row)]
        if len(axes[0]) == 1 and axes[0] == axes[1]:
            return True
    return False
