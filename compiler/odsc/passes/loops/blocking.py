"""The model that sizes a contraction's tiles from the target's registers and caches. See docs/loops.md."""

from __future__ import annotations

from math import prod
from typing import NamedTuple

from odsc.codegen.targets import Cache, Target
from odsc.passes.loops.accesses import Access, element_bytes
from odsc.passes.loops.contraction import Contraction, size_of
from odsc.passes.loops.space import as_number
from odsc.passes.loops.widening import fused_product
from odsgen.ir import index

# What current x86 and ARM cores have in common.
_FMAS_PER_CYCLE = 2
_LOADS_PER_CYCLE = 2
_FMA_LATENCY = 4
_USES_OF_A_PANEL = 4  # of the left operands, to pay for fetching it from beyond L2
_USES_OF_A_PACKED_PANEL = 32  # and for copying it
_MOST_ROWS = 8  # each row that is read in place takes an address register


class Blocking(NamedTuple):
    lanes: int
    rows: int  # of the register tile
    vectors: int  # across the register tile
    depth: int  # steps of the sum between loading and storing a register tile
    panels: int  # register tiles across one packed block of the right operands

    @property
    def columns(self) -> int:
        return self.vectors * self.lanes


def _bytes(operands: list[Access]) -> int:
    return sum(element_bytes(operand.type.element_type) for operand in operands)


def _ceil_div(total: int, part: int) -> int:
    return -(-total // part)


def balanced(total: int, most: int) -> int:
    """The size of the fewest equal parts of `total` that are no larger than `most`."""
    return _ceil_div(total, _ceil_div(total, max(most, 1)))


def count_vectors(contraction: Contraction, lanes: int) -> int:
    *outer, last = contraction.columns
    return size_of(outer) * _ceil_div(last.size, lanes)


def choose_blocking(contraction: Contraction, target: Target, given: Blocking) -> Blocking:
    """Each size is the model's, unless `given` has one above zero."""
    values = [result for op in contraction.nest.body for result in op.results if result.type is not index]
    lanes = target.vector_bits // 8 // max((element_bytes(value.type) for value in values), default=8)
    rows, vectors = _register_tile(contraction, target, lanes)
    rows, vectors = given.rows or rows, given.vectors or vectors
    first, second = target.caches[:2]
    right_step = vectors * lanes * _bytes(contraction.rights)
    # A deep block makes fewer trips to the output. Its left panel must stay in L1, and a few right panels in L2.
    left_step = rows * _bytes(contraction.lefts) or 1
    is_packed = any(must_pack(left, contraction, rows, first) for left in contraction.lefts)
    fewest_panels = _USES_OF_A_PACKED_PANEL if is_packed else _USES_OF_A_PANEL
    most_depth = min(first.size * 3 // 4 // left_step, second.size // 2 // (fewest_panels * right_step))
    depth = given.depth or max(most_depth, 1)
    steps = prod(depth_tiles(contraction, depth))
    # The packed block takes half of L2, and leaves the rest to the rows that pass by.
    all_panels = _ceil_div(count_vectors(contraction, lanes), vectors)
    panels = given.panels or balanced(all_panels, second.size // 2 // (steps * right_step))
    return Blocking(lanes, rows, vectors, depth, panels)


def _register_tile(contraction: Contraction, target: Target, lanes: int) -> tuple[int, int]:
    """The tile that fits the registers and takes the fewest cycles, padding included."""
    lefts, rights = len(contraction.lefts), len(contraction.rights)
    all_rows, all_vectors = size_of(contraction.rows), count_vectors(contraction, lanes)
    scratch = lefts + (not target.has_fma or not any(map(fused_product, contraction.arithmetic)))
    l2_bytes_per_cycle = max(16, target.vector_bits // 16)

    def cycles(tile: tuple[int, int]) -> tuple[float, float]:
        rows, vectors = tile
        loads = rows * lefts + vectors * rights
        streaming = vectors * lanes * _bytes(contraction.rights) / l2_bytes_per_cycle
        step = max(rows * vectors / _FMAS_PER_CYCLE, loads / _LOADS_PER_CYCLE, streaming, _FMA_LATENCY)
        # Loads that fit beside the arithmetic still cost a little, the more so when they come from L2.
        return _ceil_div(all_rows, rows) * _ceil_div(all_vectors, vectors) * (step + (loads + streaming) / 16), loads

    tiles = [(rows, vectors) for rows in range(1, _MOST_ROWS + 1) for vectors in range(1, target.vector_registers)]
    fitting = [
        (rows, vectors) for rows, vectors in tiles if (rows + rights) * vectors + scratch <= target.vector_registers
    ]
    return min(fitting, key=cycles, default=(1, 1))


def must_pack(left: Access, contraction: Contraction, rows: int, cache: Cache) -> bool:
    """A left operand is read in place if its rows run along the sum, and do not crowd into one set of L1."""
    along = min(left.stride(loop.counter) for loop in contraction.depth)
    across = left.stride(contraction.rows[-1].counter) * element_bytes(left.type.element_type)
    return along > 1 or (across % (cache.size // cache.ways) == 0 and rows > cache.ways - 2)


def depth_tiles(contraction: Contraction, depth: int) -> list[int]:
    """A tile size for each loop of the sum. Inner loops stay whole and only one is split, which keeps its order."""
    sizes: list[int] = []
    for loop in reversed(contraction.depth):
        is_known = as_number(loop.extent) is not None
        sizes.insert(0, balanced(loop.size, depth) if is_known else depth)
        depth = depth // loop.size if is_known and sizes[0] == loop.size else 1
    return sizes
