"""Which values are still needed at the edges of each block."""

from __future__ import annotations

from collections.abc import Set

from odsgen.ir import Block, Operation, Region, Value


class Liveness:
    """Live values for the blocks inside `root`. A use in a nested region counts as a use by the op around it."""

    def __init__(self, root: Operation) -> None:
        self._live_in: dict[Block, set[Value]] = {}
        self._live_out: dict[Block, set[Value]] = {}
        for region in root.regions:
            self._solve(region)

    def live_in(self, block: Block) -> Set[Value]:
        """The values from outside `block` that it, or a later block of its region, uses."""
        return self._live_in[block]

    def live_out(self, block: Block) -> Set[Value]:
        """The values that a later block of the same region uses."""
        return self._live_out[block]

    def _solve(self, region: Region) -> None:
        defined = {block: {*block.arguments, *(value for op in block for value in op.results)} for block in region}
        for block in region:
            self._live_in[block] = self._used_in(block) - defined[block]
            self._live_out[block] = set()
        predecessors, pending = region.predecessors(), list(region.blocks)
        while pending:
            block = pending.pop()
            for source in predecessors[block]:
                if fresh := self._live_in[block] - self._live_out[source]:
                    self._live_out[source] |= fresh
                    self._live_in[source] |= fresh - defined[source]
                    pending.append(source)

    def _used_in(self, block: Block) -> set[Value]:
        used: set[Value] = set()
        for op in block:
            used.update(op.operands)
            for region in op.regions:
                self._solve(region)
                used.update(*(self._live_in[entry] for entry in region.blocks[:1]))
        return used
