"""Takes a few rows at a time through successive nests, as those of a softmax, so that the rows stay in the cache."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, product

from odsc.passes import Analyses
from odsc.passes.analysis.aliasing import has_distinct_elements, underlying
from odsc.passes.loops.accesses import Access, element_bytes
from odsc.passes.loops.neighbours import neighbour, replacing
from odsc.passes.loops.nests import Loop, Nest, affine_loops, nest_at
from odsc.passes.loops.space import Space
from odsc.passes.target_pass import TargetPass
from odsgen.ir import Operation
from odsgen.ir.operation import is_defined_in

_MOST_NESTS = 16
SMALLEST_BLOCK = 2048  # bytes


class FuseRows(TargetPass):
    """Run successive affine nests a block of rows at a time, where the rows are independent and exceed the cache."""

    NAME = "affine-fuse-rows"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        first, second = self.machine.caches[:2]
        for chain in list(_chains(op)):
            if _bytes(chain) > second.size:
                sizes, block = _block(chain, first.size // 2)
                if block >= SMALLEST_BLOCK:
                    self.remark(chain[0].root, f"{len(chain)} nests take turns on blocks of {block} bytes")
                    _fuse(chain, sizes)


def _chains(root: Operation) -> Iterator[list[Nest]]:
    taken: set[Operation] = set()
    for loop in affine_loops(root):
        space = Space()
        chain: list[Nest] = []
        op: Operation | None = None if loop in taken or neighbour(loop, "next_op") is None else loop
        while (nest := nest_at(op, space)) and row_loops([*chain, nest]) and _are_apart([*chain, nest]):
            chain.append(nest)
            op = neighbour(nest.root, "next_op")
        taken.update(nest.root for nest in chain)
        while len(chain) > 1 and not shared_bytes(chain[:-1], chain[-1:]):
            taken.remove(chain.pop().root)
        if len(chain) > 1:
            yield chain


def _accesses(nests: Sequence[Nest]) -> list[Access]:
    return [access for nest in nests for access in nest.accesses]


def _bytes_of(accesses: Sequence[Access]) -> int:
    types = {access.memref: access.type for access in accesses}.values()
    return sum(type.num_elements * element_bytes(type.element_type) for type in types)


def _bytes(nests: Sequence[Nest]) -> int:
    return _bytes_of(_accesses(nests))


def shared_bytes(earlier: Sequence[Nest], later: Sequence[Nest]) -> int:
    """The size of the memrefs that both use."""
    known = {access.memref for access in _accesses(earlier)}
    return _bytes_of([access for access in _accesses(later) if access.memref in known])


def _are_apart(nests: Sequence[Nest]) -> bool:
    accesses = _accesses(nests)
    return all(
        write.memref is other.memref and has_distinct_elements(write.memref)
        for write, other in product(accesses, repeat=2)
        if write.is_write and write.conflicts_with(other)
    )


def _loops(nest: Nest) -> list[Loop]:
    return [loop for loop in nest.loops if loop.size != 1]


def row_loops(nests: Sequence[Nest]) -> int:
    """How many outer loops the nests have alike, each of which picks the same row of all that they write.

    That is taking memrefs to be apart unless they are views of one buffer.
    """
    if len(nests) > _MOST_NESTS or not all(map(_streams, nests)):
        return 0
    written = {underlying(access.memref): access.memref for access in _accesses(nests) if access.is_write}
    if any(written.get(underlying(access.memref), access.memref) is not access.memref for access in _accesses(nests)):
        return 0

    def is_row_loop(nest: Nest, level: int) -> bool:
        loops = _loops(nest)
        if level >= len(loops) or loops[level].size != _loops(nests[0])[level].size:
            return False
        return all(_picks_rows(it, loops[level], level) for it in nest.accesses if underlying(it.memref) in written)

    return next(level for level in count() if not all(is_row_loop(nest, level) for nest in nests))


def _streams(nest: Nest) -> bool:
    """Whether the nest has static sizes, goes through its memrefs in their order, and reads the largest only once."""
    if not nest.is_static:
        return False
    for access in nest.accesses:
        if access.subscripts is None or not access.type.has_static_shape or is_defined_in(access.memref, nest.root):
            return False
        strides = [stride for loop in _loops(nest) if (stride := access.stride(loop.iv))]
        if strides != sorted(strides, reverse=True):
            return False
    return nest.iterations <= max(access.type.num_elements for access in nest.accesses)


def _picks_rows(access: Access, loop: Loop, level: int) -> bool:
    subscripts = [it for it, size in zip(access.subscripts or (), access.type.shape, strict=True) if size != 1]
    return subscripts[level : level + 1] == [loop.iv]


def _block(nests: Sequence[Nest], most: int) -> tuple[list[int], int]:
    """The steps of each outer loop in a block, and its bytes. Blocks are equal, so that inner loops stay plain."""
    sizes, size = [], _bytes(nests)
    for loop in _loops(nests[0])[: row_loops(nests)]:
        if size <= most:
            break
        size //= loop.size
        sizes.append(next(it for it in range(max(most // max(size, 1), 1), 0, -1) if loop.size % it == 0))
        size *= sizes[-1]
        if sizes[-1] > 1:
            break
    return sizes, size


def _fuse(nests: Sequence[Nest], sizes: Sequence[int]) -> None:
    space, outer = nests[0].space, _loops(nests[0])
    counts = {level: outer[level].size // size for level, size in enumerate(sizes)}
    with replacing([nest.root for nest in nests]), space.loops(counts) as blocks:
        for nest in nests:
            blocked = dict(zip(_loops(nest), sizes, strict=False))
            starts = {loop: blocks[level] * size for level, (loop, size) in enumerate(blocked.items())}
            with space.loops({loop: blocked.get(loop, loop.size) for loop in nest.loops}) as steps:
                nest.move_body({loop.iv: step + starts.get(loop, 0) for loop, step in steps.items()})
