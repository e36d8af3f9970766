"""The model for nests that are no contraction: what a tile keeps in the cache, and what reuse that saves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import gcd
from typing import NamedTuple

from odsc.dialects.affine.simplify import linear_form, simplify
from odsc.passes.loops.accesses import Access, element_bytes
from odsc.passes.loops.nests import Loop, Nest
from odsc.passes.loops.space import as_number
from odsc.rounding import next_power_of_two, round_up
from odsc.target import Cache, Target

_LONG_RUN = 2048  # bytes in a row that let the hardware prefetcher get going


class Tiles(NamedTuple):
    sizes: dict[Loop, int]
    reason: str


def footprint(nest: Nest, sizes: Mapping[Loop, int], cache: Cache) -> int:
    """The bytes of `cache` that the accesses take up while each loop makes `sizes` steps."""
    streams = {_stream(access): access for access in nest.accesses}
    return sum(_occupied(access, sizes, cache) for access in streams.values())


def _stream(access: Access) -> object:
    """Accesses that differ only by a constant along a row share their lines."""
    *outer, last = access.subscripts or (None,)
    return access.memref, *outer, last and tuple(linear_form(last).terms.items())


def _occupied(access: Access, sizes: Mapping[Loop, int], cache: Cache) -> int:
    size = run = element_bytes(access.type.element_type)
    rows, spacing = 1, cache.size // cache.ways
    for stride, steps in sorted((access.stride(loop.iv) * size, steps) for loop, steps in sizes.items()):
        if stride <= max(run, cache.line):
            run += stride * (steps - 1)
        elif steps > 1:
            rows, spacing = rows * steps, gcd(spacing, stride)
    # Rows a large power of two apart fall into few sets, so each in effect fills the gap to the next.
    return rows * max(round_up(run, cache.line), spacing if rows > 1 else 0)


def _shares_lines(access: Access, loop: Loop, inner: Loop, line: int) -> bool:
    """Whether `loop` walks along the lines that `inner` walks across."""
    size = element_bytes(access.type.element_type)
    return 0 < access.stride(loop.iv) * size < line <= access.stride(inner.iv) * size


def _revisits(nest: Nest, loop: Loop) -> bool:
    """Whether a later step of `loop` touches the elements of an earlier one: a fixed operand, or a stencil's rows."""
    if not all(access.depends_on(loop.iv) for access in nest.accesses):
        return True
    for first, second in combinations(nest.accesses, 2):
        if first.memref is second.memref and first.subscripts and second.subscripts:
            pairs = zip(first.subscripts, second.subscripts, strict=True)
            gaps, steps = [as_number(simplify(one - other)) for one, other in pairs], first.steps(loop.iv) or ()
            if None not in gaps and any(gap and step for gap, step in zip(gaps, steps, strict=False)):
                return True
    return False


def choose_tiles(nest: Nest, target: Target) -> Tiles | None:
    """Tiles for the innermost reuse that the untiled nest loses, if there is one."""
    first, second = target.caches[:2]
    per_line = first.line // min(element_bytes(access.type.element_type) for access in nest.accesses)
    for level in reversed(range(len(nest.loops) - 1)):
        loop, inner = nest.loops[level], nest.loops[level + 1 :]
        if any(_shares_lines(access, loop, inner[-1], first.line) for access in nest.accesses):
            if not nest.is_short_reduction(inner) and (tiles := _shrunk(nest, inner, first, "lines", per_line)):
                return Tiles({loop: min(loop.size, 4 * per_line), **tiles.sizes}, tiles.reason)
        elif _revisits(nest, loop) and (
            tiles := _shrunk(nest, inner, second, "elements", per_line * _LONG_RUN // first.line)
        ):
            return Tiles({loop: loop.size, **tiles.sizes}, tiles.reason)
    return None


def _shrunk(nest: Nest, loops: Sequence[Loop], cache: Cache, reused: str, shortest_row: int) -> Tiles | None:
    """Halves the loops, the outermost first, until what they touch fits in half of `cache`."""
    sizes = {loop: loop.size for loop in loops}
    whole = footprint(nest, sizes, cache)
    for loop in loops:
        floor = shortest_row if loop is loops[-1] else 1
        while footprint(nest, sizes, cache) > cache.size // 2 and sizes[loop] > floor:
            sizes[loop] = next_power_of_two(sizes[loop]) // 2
    if whole <= cache.size or footprint(nest, sizes, cache) == whole:
        return None
    return Tiles(
        sizes,
        f"{whole} bytes lay between two uses of the same {reused}, and now {footprint(nest, sizes, cache)} do, "
        f"for a cache of {cache.size}",
    )
