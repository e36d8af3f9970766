"""The kernels in which threads share a reduction, and combine their parts in workgroup memory."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from odsc.dialects._utils.builders import constant
from odsc.dialects._utils.reductions import BY_OP
from odsc.dialects._utils.region_rewrites import recreate
from odsc.passes.bufferization.buffers import allocate
from odsc.passes.gpu.computation import Computation, loops_of
from odsc.passes.gpu.launches import (
    Group,
    block_size,
    combine_in_group,
    is_inside,
    kept_inside,
    launch,
    load,
    loop,
    only_if,
    store,
    workgroup_buffer,
)
from odsc.passes.gpu.naturals import Natural
from odsc.passes.loops.reductions import reassociable_update
from odsc.rounding import ceil_div, next_power_of_two
from odsc.target import Gpu
from odsgen.ir import Operation, Value

_COALESCED = 32  # neighbouring elements that neighbouring threads should read
_FEWEST_TERMS = 4  # for each thread; fewer would not pay for the tree
_FEWEST_TERMS_TO_SPLIT = 32  # nor for a second kernel
_BLOCKS_TO_FILL = 8  # for each multiprocessor

# Each of these gets the number of a result first.
_Step = Callable[[Natural, Natural, Sequence[Value]], Sequence[Value]]  # then a term's, and the totals so far
_Finish = Callable[[Natural, Natural, Sequence[Value]], None]  # then a part's, and its totals


class _Layout(NamedTuple):
    lanes: int  # the threads of a block that share one result
    results: int  # of one block
    parts: int  # the blocks that share one result
    is_along_rows: bool  # whether the terms of one result are neighbours in memory


def _layout(results: int, terms: int, is_along_rows: bool, device: Gpu) -> _Layout:
    threads, enough_blocks = block_size(device), _BLOCKS_TO_FILL * device.multiprocessors
    lanes = min(threads, next_power_of_two(terms // _FEWEST_TERMS))
    if not is_along_rows:
        lanes = min(lanes, max(threads // min(_COALESCED, next_power_of_two(results)), 1))
    # Many results fill the device with fewer lanes each, which makes the tree shorter.
    fewest = _COALESCED if is_along_rows else 1
    lanes = min(lanes, max(fewest, next_power_of_two(enough_blocks * threads // results)))
    in_block = min(threads // lanes, next_power_of_two(results))
    parts = min(enough_blocks // ceil_div(results, in_block), terms // (lanes * _FEWEST_TERMS_TO_SPLIT))
    return _Layout(lanes, in_block, max(parts, 1), is_along_rows)


def launch_reduction(computation: Computation, device: Gpu) -> str | None:
    """None if the terms must come in order, or are too few to share."""
    view, parallel, sequential = computation.view, computation.parallel, computation.sequential
    pairs = zip(view.body.arguments[len(view.inputs) :], view.body.terminator.operands, strict=True)
    updates = [update for old, new in pairs if (update := reassociable_update(old, new))]
    if not sequential or not updates or not len(updates) == len(computation.totals) == len(computation.inits):
        return None
    largest = max(computation.inputs, key=lambda n: computation.estimate(loops_of(view.indexing_maps[n])), default=None)
    is_along_rows = largest is not None and computation.fastest_loop(largest) in sequential
    layout = _layout(computation.estimate(parallel), computation.estimate(sequential), is_along_rows, device)
    if layout.lanes == 1:
        return None
    reduction = _Reduction(updates, computation.count(parallel))

    def step(result: Natural, term: Natural, totals: Sequence[Value]) -> Sequence[Value]:
        return computation.step(computation.point(parallel, result) | computation.point(sequential, term), {}, totals)

    def finish(result: Natural, _: Natural, totals: Sequence[Value]) -> None:
        point = computation.point(parallel, result)
        computation.finish(point, reduction.combine(computation.start(point), totals))

    if layout.parts == 1:
        reduction.launch(layout, computation.count(sequential), step, finish)
        return f"{layout.lanes} threads share each reduction"
    partial = [allocate([reduction.results.mixed, layout.parts], each.result.type) for each in updates]

    def save_part(result: Natural, part: Natural, totals: Sequence[Value]) -> None:
        for total, buffer in zip(totals, partial, strict=True):
            store(total, buffer, result, part)

    def add_part(result: Natural, part: Natural, totals: Sequence[Value]) -> Sequence[Value]:
        return reduction.combine(totals, [load(buffer, result, part) for buffer in partial])

    reduction.launch(layout, computation.count(sequential), step, save_part)
    second = _layout(computation.estimate(parallel), layout.parts, True, device)._replace(parts=1)
    reduction.launch(second, Natural(layout.parts), add_part, finish)
    return f"{layout.parts} blocks of {layout.lanes} threads share each reduction, and a second kernel adds their parts"


class _Reduction(NamedTuple):
    updates: Sequence[Operation]  # the op that takes a term into each total
    results: Natural

    def combine(self, first: Sequence[Value], second: Sequence[Value]) -> Sequence[Value]:
        pairs = zip(self.updates, first, second, strict=True)
        return [recreate(op, pair, [op.result.type]).result for op, *pair in pairs]

    def launch(self, layout: _Layout, terms: Natural, step: _Step, finish: _Finish) -> None:
        threads = layout.lanes * layout.results
        buffers = [workgroup_buffer([threads], update.result.type) for update in self.updates]
        with launch(self.results.ceildiv(layout.results) * layout.parts, threads, buffers) as thread:
            tile, part = divmod(thread.block, layout.parts)
            if layout.is_along_rows:
                in_tile, lane = divmod(thread.id, layout.lanes)
            else:
                lane, in_tile = divmod(thread.id, layout.results)
            result = tile * layout.results + in_tile
            safe, first = kept_inside(result, self.results, layout.results), part * layout.lanes + lane
            # Every thread takes the same number of turns, so LLVM can unroll them and have several loads in flight.
            turns, rest = divmod(terms, stride := layout.parts * layout.lanes)
            identities = list(map(_identity, self.updates))
            totals = loop(turns, identities, lambda turn, carried: step(safe, turn * stride + first, carried))
            if rest.mixed != 0:
                totals = loop(terms, totals, lambda *it: step(safe, *it), turns * stride + first, stride)
            group = Group(lane, Natural(layout.lanes), layout.lanes, 1 if layout.is_along_rows else layout.results)
            combine_in_group(totals, self.combine, thread.workgroup, thread.id, group)
            with only_if(lane < 1, is_inside(result, self.results, layout.results)):
                finish(result, part, [load(buffer, thread.id) for buffer in thread.workgroup])


def _identity(update: Operation) -> Value:
    return constant(update.result.type, BY_OP[type(update)].neutral_for(update.result.type))
