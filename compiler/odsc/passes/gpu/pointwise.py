"""The kernel in which each point of the parallel loops belongs to one thread."""

from __future__ import annotations

from collections.abc import Sequence

from odsc.passes.gpu.computation import Computation, Point
from odsc.passes.gpu.launches import block_size, is_inside, kept_inside, launch, loop, only_if
from odsc.passes.gpu.naturals import Natural
from odsc.rounding import next_power_of_two
from odsc.target import Gpu
from odsgen.ir import Value

_POINTS_IN_FLIGHT = 4  # one load for each thread is too few to keep the memory busy
_BLOCKS_TO_FILL = 8  # for each multiprocessor
_MOST_REPEATED_OPS = 64


def launch_pointwise(computation: Computation, device: Gpu) -> str:
    """Neighbouring threads take neighbouring elements of the result, so that their accesses coalesce."""
    count, estimate = computation.count(computation.parallel), computation.estimate(computation.parallel)
    threads = min(block_size(device), next_power_of_two(estimate))
    is_large = estimate >= _POINTS_IN_FLIGHT * threads * _BLOCKS_TO_FILL * device.multiprocessors
    is_light = not computation.sequential and len(computation.view.body.operations) <= _MOST_REPEATED_OPS
    each_takes = _POINTS_IN_FLIGHT if is_large and is_light else 1
    tile = threads * each_takes
    with launch(count.ceildiv(tile), threads) as thread:
        positions = [thread.block * tile + thread.id + threads * number for number in range(each_takes)]
        if computation.sequential:
            with only_if(is_inside(positions[0], count, tile)):
                point = computation.point(computation.parallel, positions[0])
                computation.finish(point, _run_loops(computation, point, computation.start(point)))
            return f"{threads} threads a block, each with the whole of one reduction"
        # Every load comes before the first store, which might else have to wait for it.
        read = [each.index for each in computation.view.body.arguments if each.use_count]
        safe = [kept_inside(position, count, tile) for position in positions]
        points = [computation.point(computation.parallel, position) for position in safe]
        loaded = [computation.read(read, point, position) for point, position in zip(points, safe, strict=True)]
        for position, point, elements in zip(positions, points, loaded, strict=True):
            with only_if(is_inside(position, count, tile)):
                computation.finish(point, computation.step(point, elements), position)
    return f"{threads} threads a block, each with {each_takes} of the elements"


def _run_loops(computation: Computation, point: Point, totals: Sequence[Value]) -> Sequence[Value]:
    """Builds the loops that `point` has no position in, in their order."""
    outermost = next((each for each in computation.sequential if each not in point), None)
    if outermost is None:
        return computation.step(point, {}, totals)

    def iterate(position: Natural, carried: Sequence[Value]) -> Sequence[Value]:
        return _run_loops(computation, {**point, outermost: position}, carried)

    return loop(computation.range(outermost), totals, iterate)
