"""The kernel for products and convolutions: a block keeps tiles of the operands in workgroup memory, and each thread a
tile of the result in registers.

The loops of each kind count as one, so a convolution is a product whose left operand is never stored.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from math import isqrt, prod
from typing import NamedTuple

from ods_dialects import gpu, linalg, scf, ub
from odsc.dialects._utils.builders import inside, scf_if
from odsc.passes.gpu.computation import Computation, Elements, Point, loops_of
from odsc.passes.gpu.launches import (
    Thread,
    block_size,
    bytes_of,
    is_inside,
    kept_inside,
    launch,
    load,
    loop,
    only_if,
    store,
    workgroup_buffer,
)
from odsc.passes.gpu.naturals import Natural, delinearize
from odsc.rounding import ceil_div, next_power_of_two
from odsc.target import Gpu
from odsgen.ir import MemRefType, Value

_FEWEST_REUSES = 8  # with fewer rows or columns, a tile is mostly empty
_REGISTER_TILES = (8, 4, 2, 1)
_TOTAL_BYTES = 256  # of one thread; more would leave room for too few threads
_LOAD_COST = 2  # of an element from workgroup memory, in multiply-adds
_RUN = 4  # neighbouring elements, which one instruction can load


class _Side(NamedTuple):
    """The rows or the columns."""

    loops: Sequence[int]
    inputs: Sequence[int]  # those that move along them


class _Tiles(NamedTuple):
    threads: int  # along each side of a block
    registers: tuple[int, ...]  # the rows and the columns of one thread
    depth: int  # the terms that workgroup memory holds

    @property
    def block(self) -> list[int]:
        return [self.threads * each for each in self.registers]


def launch_contraction(computation: Computation, device: Gpu) -> str | None:
    """None unless the inputs are of two kinds, each of which is reused along the loops of the other."""
    if (sides := _sides(computation)) is None or (tiles := _best_tiles(computation, sides, device)) is None:
        return None
    batch = [each for each in computation.parallel if each not in (*sides[0].loops, *sides[1].loops)]
    counts = [computation.count(side.loops).ceildiv(size) for side, size in zip(sides, tiles.block, strict=True)]
    grid = [computation.count(batch), *counts]
    types = _buffer_types(computation, sides, tiles)
    with launch(grid[0] * grid[1] * grid[2], tiles.threads, types, rows=tiles.threads) as thread:
        in_batch, *in_grid = delinearize(thread.block, grid)
        point, buffers = computation.point(batch, in_batch), iter(thread.workgroup)
        panels = [
            _Panel(computation, side, tiles, axis, thread, in_grid[axis], [next(buffers) for _ in side.inputs])
            for axis, side in enumerate(sides)
        ]
        _Block(computation, point, panels, tiles.depth).build()
    shapes = ("x".join(map(str, each)) for each in ((*tiles.block, tiles.depth), tiles.registers))
    return "tiles of {} in workgroup memory, and of {} in registers".format(*shapes)


def _sides(computation: Computation) -> Sequence[_Side] | None:
    view = computation.view
    reads_indices = any(isinstance(op, linalg.IndexOp) for op in view.op.walk())
    if reads_indices or len(computation.totals) != len(computation.inits):
        return None
    by_loops: dict[frozenset[int], list[int]] = {}
    for input in computation.inputs:
        if loops := loops_of(view.indexing_maps[input]):
            by_loops.setdefault(frozenset(loops).intersection(computation.parallel), []).append(input)
    if len(by_loops) != 2 or computation.estimate(computation.sequential) < _FEWEST_REUSES:
        return None
    shared = frozenset.intersection(*by_loops)
    sides = [_Side([it for it in computation.parallel if it in own - shared], by_loops[own]) for own in by_loops]
    if any(computation.estimate(side.loops) < _FEWEST_REUSES for side in sides):
        return None
    return sorted(sides, key=lambda side: computation.parallel.index(side.loops[-1]))  # the columns are contiguous


def _buffer_types(computation: Computation, sides: Sequence[_Side], tiles: _Tiles) -> list[MemRefType]:
    """Each row is padded by a run, so that threads that store down a column meet different banks."""
    return [
        workgroup_buffer([tiles.depth, size + _RUN], computation.view.body.arguments[input].type)
        for side, size in zip(sides, tiles.block, strict=True)
        for input in side.inputs
    ]


def _best_tiles(computation: Computation, sides: Sequence[_Side], device: Gpu) -> _Tiles | None:
    """The model: each multiprocessor runs its share of the blocks, and a thread pays for each step and each load."""
    threads = next_power_of_two(isqrt(block_size(device)) + 1) // 2
    total_bytes = sum(bytes_of(computation.view.body.arguments[init].type) for init in computation.inits)
    sizes = [computation.estimate(side.loops) for side in sides]
    batch = computation.estimate(computation.parallel) // (sizes[0] * sizes[1])

    def fits(tiles: _Tiles) -> bool:
        in_workgroup = sum(map(bytes_of, _buffer_types(computation, sides, tiles)))
        rows, columns = tiles.registers
        return rows * columns * total_bytes <= _TOTAL_BYTES and in_workgroup <= device.workgroup_bytes

    def cost(tiles: _Tiles) -> int:
        rows, columns = tiles.registers
        blocks = batch * prod(map(ceil_div, sizes, tiles.block))
        return ceil_div(blocks, device.multiprocessors) * (rows * columns + _LOAD_COST * (rows + columns))

    # The largest tile leaves registers to fetch only half as many terms ahead.
    candidates = [
        _Tiles(threads, registers, max(threads // 2, 1) if min(registers) == max(_REGISTER_TILES) else threads)
        for registers in itertools.product(_REGISTER_TILES, repeat=2)
    ]
    return min(filter(fits, candidates), key=cost, default=None)


class _Panel:
    """One side of a block's tile: how its operands get into workgroup memory, and which part of it a thread takes."""

    def __init__(
        self,
        computation: Computation,
        side: _Side,
        tiles: _Tiles,
        axis: int,
        thread: Thread,
        tile: Natural,
        buffers: Sequence[Value],
    ) -> None:
        self._computation, self._side, self._depth = computation, side, tiles.depth
        self._size, self._end = tiles.block[axis], computation.count(side.loops)
        self._start = tile * self._size
        self._buffers = dict(zip(side.inputs, buffers, strict=True))
        self._copies = [
            (input, *at) for input in side.inputs for at in self._copied(input, thread.id, tiles.threads**2)
        ]
        run = min(tiles.registers[axis], _RUN)
        first = thread.position[axis] * run
        self.offsets = [first + (n // run * run * tiles.threads + n % run) for n in range(tiles.registers[axis])]

    def _copied(self, input: int, thread: Natural, threads: int) -> list[tuple[Natural, Natural]]:
        """The terms and offsets that a thread copies. Neighbouring threads read neighbouring elements."""
        numbers = range(self._size * self._depth // threads)
        if self._computation.fastest_loop(input) in self._computation.sequential:
            offset, term = divmod(thread, self._depth)
            return [(term, offset + number * (threads // self._depth)) for number in numbers]
        term, offset = divmod(thread, min(self._size, threads))
        steps = (divmod(number * threads, self._size) for number in numbers)
        return [(term + down, offset + across) for down, across in steps]

    def point(self, offset: Natural) -> dict[int, Natural]:
        return self._computation.point(self._side.loops, kept_inside(self._start + offset, self._end, self._size))

    def has(self, offset: Natural) -> Value | None:
        return is_inside(self._start + offset, self._end, self._size)

    def fetch(self, batch: Point, first_term: Natural) -> list[Value]:
        computation, sequential = self._computation, self._computation.sequential
        terms, fetched = computation.count(sequential), list[Value]()
        for input, term, offset in self._copies:
            in_sum = computation.point(sequential, kept_inside(first_term + term, terms, self._depth))
            fetched += computation.read([input], {**batch, **self.point(offset), **in_sum}).values()
        return fetched

    def publish(self, fetched: Sequence[Value]) -> None:
        for value, (input, term, offset) in zip(fetched, self._copies, strict=True):
            store(value, self._buffers[input], term, offset)

    def elements(self, term: Natural) -> list[Elements]:
        arguments = self._computation.view.body.arguments
        return [
            {arguments[input]: load(buffer, term, offset) for input, buffer in self._buffers.items()}
            for offset in self.offsets
        ]

    def __len__(self) -> int:
        """How many values `fetch` gives."""
        return len(self._copies)

    def nothing(self) -> list[Value]:
        return [ub.PoisonOp(self._computation.view.body.arguments[input].type).result for input, *_ in self._copies]


class _Block(NamedTuple):
    """The terms come in their order, so the body may be any."""

    computation: Computation
    batch: Point
    panels: Sequence[_Panel]
    depth: int

    def build(self) -> None:
        computation, (rows, columns) = self.computation, self.panels
        offsets = list(itertools.product(rows.offsets, columns.offsets))
        row_points, column_points = ([panel.point(offset) for offset in panel.offsets] for panel in self.panels)
        points = [{**self.batch, **row, **column} for row, column in itertools.product(row_points, column_points)]
        totals = self._sum([total for point in points for total in computation.start(point)])
        for (row, column), point, own in zip(offsets, points, self._by_point(totals), strict=True):
            with only_if(rows.has(row), columns.has(column)):
                computation.finish(point, own)

    def _by_point(self, totals: Sequence[Value]) -> list[Sequence[Value]]:
        count = len(self.computation.totals)
        return [totals[start : start + count] for start in range(0, len(totals), count)]

    def _fetch(self, first_term: Natural) -> list[Value]:
        return [value for panel in self.panels for value in panel.fetch(self.batch, first_term)]

    def _first_fetch(self, terms: Natural) -> Sequence[Value]:
        if isinstance(terms.mixed, int):
            return self._fetch(Natural(0))
        nothing = [value for panel in self.panels for value in panel.nothing()]
        choice = scf_if(Natural(0) < terms, [value.type for value in nothing])
        with inside(choice.then_region):
            scf.YieldOp(self._fetch(Natural(0)))
        with inside(choice.else_region):
            scf.YieldOp(nothing)
        return choice.results

    def _publish(self, fetched: Sequence[Value]) -> None:
        rows, columns = self.panels
        rows.publish(fetched[: len(rows)])
        columns.publish(fetched[len(rows) :])
        gpu.BarrierOp()

    def _sum(self, totals: Sequence[Value]) -> Sequence[Value]:
        """The next tiles are on their way from global memory while the threads work on these."""
        terms, count = self.computation.count(self.computation.sequential), len(totals)
        whole_tiles, rest = divmod(terms, self.depth)

        def add_tile(tile: Natural, carried: Sequence[Value]) -> Sequence[Value]:
            self._publish(carried[count:])
            next_tile = (tile + 1).clamped_below(whole_tiles) if rest.mixed == 0 else tile + 1
            following = self._fetch(next_tile * self.depth)
            totals = loop(Natural(self.depth), carried[:count], self._add_term)
            gpu.BarrierOp()
            return [*totals, *following]

        carried = loop(whole_tiles, [*totals, *self._first_fetch(terms)], add_tile)
        if rest.mixed == 0:
            return carried[:count]
        self._publish(carried[count:])
        return loop(rest, carried[:count], self._add_term)

    def _add_term(self, term: Natural, totals: Sequence[Value]) -> Sequence[Value]:
        pairs = itertools.product(*(panel.elements(term) for panel in self.panels))
        steps = zip(pairs, self._by_point(totals), strict=True)
        return [total for (row, column), own in steps for total in self.computation.step({}, row | column, own)]
