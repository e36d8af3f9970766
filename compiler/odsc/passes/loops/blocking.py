"""The model that sizes a contraction's tiles from the target's registers and caches. See docs/loops.md."""

from __future__ import annotations

from collections.abc import Iterable
from math import prod
from typing import NamedTuple

from odsc.passes.loops.accesses import Access, element_bytes
from odsc.passes.loops.contraction import FEWEST_ROWS, Contraction, Window, size_of, slides
from odsc.passes.loops.footprint import footprint
from odsc.passes.loops.nests import Loop
from odsc.passes.loops.space import as_number
from odsc.passes.loops.widening import fused_product
from odsc.rounding import ceil_div
from odsc.target import Cache, Target
from odsgen.ir import index

# What current x86 and ARM cores have in common.
_FMAS_PER_CYCLE = 2
_LOADS_PER_CYCLE = 2
_FMA_LATENCY = 4
_USES_OF_A_PANEL = 4  # of the left operands, to pay for fetching it from beyond L2
_USES_OF_A_PACKED_PANEL = 32  # and for copying it
_MOST_STREAMED_TILES = 48  # of rows; more hide the wait for a block of the right operands
_MOST_TILES_IN_PLACE = 8  # more pay for packing what lies in panels already
_SHALLOWEST = 32  # steps, to pay for loading and storing a tile of several rows
_STREAMS = 8  # that the core follows at once by itself
_MOST_BLOCKS = 256  # of a sum that is cut for speed; the rounding error grows with their number
_MOST_ROWS = 8  # each row that is read in place takes an address register
_MEMORY_BOUND_VECTORS = 8  # across a tile whose rows are too few to keep the core busy
_MEMORY_BOUND_WINDOW = 9  # steps
STRIP = 256  # bytes; a whole number of vectors on any target


class Blocking(NamedTuple):
    lanes: int
    rows: int  # of the register tile
    vectors: int  # across the register tile
    depth: int  # steps of the sum between loading and storing a register tile
    panels: int  # register tiles across one packed block of the right operands
    looks_ahead: bool = False  # the next block is prefetched

    @property
    def columns(self) -> int:
        return self.vectors * self.lanes


class WindowBlocking(NamedTuple):
    lanes: int
    rows: int  # of the register tile
    strip: int  # if not zero, so many columns go down the whole image before the next do


def _bytes(operands: list[Access]) -> int:
    return sum(element_bytes(operand.type.element_type) for operand in operands)


def balanced(total: int, most: int) -> int:
    """The size of the fewest equal parts of `total` that are no larger than `most`."""
    return ceil_div(total, ceil_div(total, max(most, 1)))


def count_vectors(contraction: Contraction, lanes: int) -> int:
    *outer, last = contraction.columns
    return size_of(outer) * ceil_div(last.size, lanes)


def _count_lanes(contraction: Contraction, target: Target) -> int:
    values = [result for op in contraction.nest.body for result in op.results if result.type is not index]
    return target.vector_bits // 8 // max((element_bytes(value.type) for value in values), default=8)


def choose_window_blocking(window: Window, target: Target) -> WindowBlocking:
    contraction, (first, second) = window.contraction, target.caches[:2]
    nest, (row,), depth = contraction.nest, contraction.rows, contraction.depth
    # The sums take the registers that are left by a vector of each operand for each unrolled step.
    spare = target.vector_registers - len(contraction.lefts + contraction.rights) * size_of(window.unrolled) - 1
    rows, strip = min(max(spare, _FMA_LATENCY), _FMA_LATENCY * _FMAS_PER_CYCLE), 0

    def exceeds(loops: Iterable[Loop], cache: Cache) -> bool:
        return footprint(nest, {loop: loop.size for loop in loops}, cache) > cache.size

    if exceeds(nest.loops, second):  # the prefetcher follows only accesses that stay nearly in order
        rows = _FMA_LATENCY if size_of(depth) <= _MEMORY_BOUND_WINDOW else rows
    elif contraction.batch and any(slides(loop, contraction.batch[-1], contraction.rights) for loop in depth):
        is_reuse_lost = exceeds([row, *contraction.columns, *depth], first)
        strip = STRIP // element_bytes(contraction.store.type.element_type) if is_reuse_lost else 0
    return WindowBlocking(_count_lanes(contraction, target), balanced(row.size, rows), strip)


def choose_blocking(contraction: Contraction, target: Target, given: Blocking) -> Blocking:
    """Each size is the model's, unless `given` has one above zero."""
    lanes = _count_lanes(contraction, target)
    rows, vectors = _register_tile(contraction, target, lanes)
    rows, vectors = given.rows or rows, given.vectors or vectors
    first, second = target.caches[:2]
    right_step = vectors * lanes * _bytes(contraction.rights)
    # A deep block makes fewer trips to the output. Its left panel must stay in L1, and a few right panels in L2.
    left_step = rows * _bytes(contraction.lefts) or 1
    is_packed = any(must_pack(left, contraction, rows, first) for left in contraction.lefts)
    all_panels = ceil_div(count_vectors(contraction, lanes), vectors)
    fewest_panels = max(min(_USES_OF_A_PACKED_PANEL, all_panels) if is_packed else 0, _USES_OF_A_PANEL)
    most_depth = min(first.size * 3 // 4 // left_step, second.size // 2 // (fewest_panels * right_step))
    tile, room = Blocking(lanes, rows, vectors, max(most_depth, 1), 0), second.size // 2
    if (is_streamed := _is_streamed(contraction, tile, second)) and not is_packed:
        tile, room = tile._replace(depth=min(tile.depth, _streamed_depth(contraction, tile))), room // 2
    depth = given.depth or tile.depth
    steps = prod(depth_tiles(contraction, depth))
    # The packed block takes half of L2, or shares that with the next, and leaves the rest to the rows that pass by.
    panels = given.panels or balanced(all_panels, room // (steps * right_step))
    return Blocking(lanes, rows, vectors, depth, panels, is_streamed and size_of(contraction.rows) >= FEWEST_ROWS)


def count_row_tiles(contraction: Contraction, rows: int) -> int:
    return ceil_div(size_of(contraction.rows), rows)


def _is_streamed(contraction: Contraction, tile: Blocking, cache: Cache) -> bool:
    """Whether the right operands come from beyond `cache`, and have too few uses to hide the wait."""
    loops = contraction.columns + contraction.depth
    return (
        all(as_number(loop.extent) is not None for loop in contraction.nest.loops)
        and all(right.padding is None for right in contraction.rights)
        and size_of(loops) * _bytes(contraction.rights) > cache.size // 2
        and all(
            right.type.has_static_shape and right.type.num_elements >= size_of(loops) for right in contraction.rights
        )
        and count_row_tiles(contraction, tile.rows) <= _MOST_STREAMED_TILES
    )


def _streamed_depth(contraction: Contraction, tile: Blocking) -> int:
    """Where the right operands lie along the columns, a shallow block reads them in long runs."""
    lane_loop, along = contraction.columns[-1], contraction.depth[-1]
    if not all(it.is_contiguous(lane_loop.iv) and it.stride(along.iv) > tile.columns for it in contraction.rights):
        return tile.depth
    rows = size_of(contraction.rows)
    return max(rows * 2, _STREAMS if rows < FEWEST_ROWS else _SHALLOWEST, size_of(contraction.depth) // _MOST_BLOCKS)


def is_read_in_place(right: Access, contraction: Contraction, tile: Blocking) -> bool:
    """A right operand is not packed if it would be used once, or a few times and lies in panels already."""
    if right.padding is not None or not right.is_contiguous(contraction.columns[-1].iv):
        return False
    in_panels = right.stride(contraction.depth[-1].iv) <= tile.columns
    return count_row_tiles(contraction, tile.rows) <= (_MOST_TILES_IN_PLACE if in_panels else 1)


def _register_tile(contraction: Contraction, target: Target, lanes: int) -> tuple[int, int]:
    """The tile that fits the registers and takes the fewest cycles, padding included."""
    lefts, rights = len(contraction.lefts), len(contraction.rights)
    all_rows, all_vectors = size_of(contraction.rows), count_vectors(contraction, lanes)
    is_fused = target.has_fma and any(map(fused_product, contraction.arithmetic))
    scratch = lefts if is_fused else lefts + 1  # a product of its own takes a register
    l2_bytes_per_cycle = max(16, target.vector_bits // 16)

    def cycles(tile: tuple[int, int]) -> tuple[float, float]:
        rows, vectors = tile
        loads = rows * lefts + vectors * rights
        streaming = vectors * lanes * _bytes(contraction.rights) / l2_bytes_per_cycle
        step = max(rows * vectors / _FMAS_PER_CYCLE, loads / _LOADS_PER_CYCLE, streaming, _FMA_LATENCY)
        # Loads that fit beside the arithmetic still cost a little, the more so when they come from L2.
        return ceil_div(all_rows, rows) * ceil_div(all_vectors, vectors) * (step + (loads + streaming) / 16), loads

    widest = target.vector_registers if all_rows >= FEWEST_ROWS else _MEMORY_BOUND_VECTORS
    tiles = [(rows, vectors) for rows in range(1, _MOST_ROWS + 1) for vectors in range(1, widest + 1)]
    fitting = [
        (rows, vectors) for rows, vectors in tiles if (rows + rights) * vectors + scratch <= target.vector_registers
    ]
    return min(fitting, key=cycles, default=(1, 1))


def must_pack(left: Access, contraction: Contraction, rows: int, cache: Cache) -> bool:
    """A left operand is read in place if its rows run along the sum, and do not crowd into one set of L1."""
    if not contraction.rows:
        return False
    along = min(left.stride(loop.iv) for loop in contraction.depth)
    across = left.stride(contraction.rows[-1].iv) * element_bytes(left.type.element_type)
    return along > 1 or (across % (cache.size // cache.ways) == 0 and rows > cache.ways - 2)


def depth_tiles(contraction: Contraction, depth: int) -> list[int]:
    """A tile size for each loop of the sum. Inner loops stay whole and only one is split, which keeps its order."""
    sizes: list[int] = []
    for loop in reversed(contraction.depth):
        is_known = as_number(loop.extent) is not None
        sizes.insert(0, balanced(loop.size, depth) if is_known else depth)
        depth = depth // loop.size if is_known and sizes[0] == loop.size else 1
    return sizes
