"""Builds a gpu.launch, and the loops, guards and trees of sums inside one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import NamedTuple

from ods_dialects import arith, gpu, memref, scf
from odsc.dialects._utils.builders import index_constant, inside, scf_for, scf_if
from odsc.dialects.gpu import builders
from odsc.passes.gpu.naturals import Natural
from odsc.passes.lowering.types import llvm_type, size_of
from odsc.rounding import next_power_of_two
from odsc.target import GPU_ADDRESS_SPACES, Gpu
from odsgen.ir import IntegerAttr, MemRefType, Operation, Type, Value, i64
from odsgen.ir.operation import ancestors

Combine = Callable[[Sequence[Value], Sequence[Value]], Sequence[Value]]

_USUAL_THREADS = 256


class Thread(NamedTuple):
    """Where a thread is in a grid of one dimension and in its block, and the block's buffers."""

    block: Natural
    id: Natural
    position: tuple[Natural, Natural]  # its row and its column
    workgroup: Sequence[Value]


def block_size(device: Gpu) -> int:
    """A power of two."""
    return min(_USUAL_THREADS, 1 << device.block_threads.bit_length() - 1)


def bytes_of(type: Type) -> int:
    """Of one element, or of all those of a static memref."""
    if isinstance(type, MemRefType):
        return type.num_elements * bytes_of(type.element_type)
    return size_of(llvm_type(type))


def workgroup_buffer(shape: Sequence[int], element_type: Type) -> MemRefType:
    return MemRefType(shape, element_type, None, gpu.AddressSpaceAttr("workgroup"))


def is_workgroup_memory(type: Type) -> bool:
    """By the gpu dialect's name for it, or by its number in PTX and SPIR-V."""
    space = getattr(type, "memory_space", None)
    return space is gpu.AddressSpaceAttr("workgroup") or space is IntegerAttr(i64, GPU_ADDRESS_SPACES["workgroup"])


def is_in_kernel(op: Operation) -> bool:
    return any(isinstance(outer, gpu.LaunchOp | gpu.GPUModuleOp) for outer in ancestors(op))


@contextmanager
def launch(blocks: Natural, threads: int, workgroup: Sequence[Type] = (), rows: int = 1) -> Iterator[Thread]:
    """A block has `threads` in each of its `rows`."""
    one = index_constant(1)
    size = index_constant(threads), index_constant(rows) if rows > 1 else one, one
    op = builders.launch((blocks.value, one, one), size, workgroup=workgroup)
    (block, _, _), (column, row, _) = (map(Natural, level.ids) for level in builders.launch_levels(op).values())
    block, row = Natural(0) if blocks.mixed == 1 else block, Natural(0) if rows == 1 else row
    with inside(op):
        yield Thread(block, row * threads + column, (row, column), builders.launch_attributions(op).workgroup)


@contextmanager
def only_if(*conditions: Value | None) -> Iterator[None]:
    """None stands for a condition that is known to hold."""
    if open_conditions := [each for each in conditions if each is not None]:
        with inside(scf_if(reduce(lambda lhs, rhs: arith.AndIOp(lhs, rhs).result, open_conditions))):
            yield
    else:
        yield


def is_inside(position: Natural, end: Natural, tile: int) -> Value | None:
    """Whether a position in whole tiles is before `end`, unless they all are."""
    return None if end.is_multiple_of(tile) else position < end


def kept_inside(position: Natural, end: Natural, tile: int) -> Natural:
    """A thread past the end reads the last element again, which needs no branch."""
    return position if end.is_multiple_of(tile) else position.clamped_below(end)


def loop(
    end: Natural,
    inits: Sequence[Value],
    body: Callable[[Natural, Sequence[Value]], Sequence[Value]],
    start: Natural | None = None,
    step: int = 1,
) -> Sequence[Value]:
    """What `body` gives in the last iteration, from the induction variable and what it gave before."""
    op = scf_for(start.mixed if start else 0, end.mixed, step, inits)
    position, *carried = op.region.entry.arguments
    with inside(op):
        following = body(Natural(position), carried)
        if inits:
            scf.YieldOp(following)
    return op.results


def load(buffer: Value, *subscripts: Natural) -> Value:
    return memref.LoadOp(buffer, [each.value for each in subscripts]).result


def store(value: Value, buffer: Value, *subscripts: Natural) -> None:
    memref.StoreOp(value, buffer, [each.value for each in subscripts])


class Group(NamedTuple):
    """Some threads of a block, `stride` apart, that combine their values. This thread is number `lane` of them."""

    lane: Natural
    size: Natural
    most: int  # a bound on the size
    stride: int = 1


def combine_in_group(
    values: Sequence[Value], combine: Combine, buffers: Sequence[Value], thread: Natural, group: Group
) -> None:
    """Halves the values in workgroup memory until the slot of the group's first thread has the total."""
    for value, buffer in zip(values, buffers, strict=True):
        store(value, buffer, thread)
    gpu.BarrierOp()
    widest = next_power_of_two(group.most) // 2

    def halve(level: Natural, _: Sequence[Value]) -> Sequence[Value]:
        half = Natural(arith.ShRUIOp(index_constant(widest), level.value).result)
        with only_if(group.lane < half, None if group.size.mixed == 2 * widest else group.lane + half < group.size):
            own, other = ([load(each, slot) for each in buffers] for slot in (thread, thread + half * group.stride))
            for total, buffer in zip(combine(own, other), buffers, strict=True):
                store(total, buffer, thread)
        gpu.BarrierOp()
        return ()

    loop(Natural(widest.bit_length()), (), halve)
