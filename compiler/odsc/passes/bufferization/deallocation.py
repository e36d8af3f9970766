"""Frees each buffer after its last use. One that is yielded, passed to a block or returned goes to a new owner."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ods_dialects import cf, func, memref
from odsc.passes import Analyses, Pass, option
from odsc.passes.analysis.aliasing import memrefs_among, uncast
from odsc.passes.analysis.channels import Channel, Use, channels_into, channels_of, operands_by_edge, uses_of
from odsc.passes.bufferization.allocations import clone_lowers
from odsc.passes.conversion import convert
from odsgen.diagnostics import warn
from odsgen.ir import Block, InsertionPoint, Operation, SymbolTables, Value, located_at, traits
from odsgen.ir.effects import own_effects
from odsgen.ir.operation import ancestors, block_of
from odsgen.ir.origins import location_of_op


@dataclass
class DeallocateBuffers(Pass):
    """Free each allocation after its last use. The caller owns a new buffer that a function returns."""

    NAME = "buffer-deallocation-pipeline"

    report_leaks: bool = option(True, "warn of each buffer whose last use is not known")

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        convert(op, clone_lowers)
        ownership = _Ownership(op)
        plan = {buffer: ownership.ends_to_free(buffer) for buffer in ownership.owned}
        leaked = {buffer for buffer, ends in plan.items() if ends is None and not ownership.is_freed(buffer)}
        edges = _split_edges(end for ends in plan.values() for end in ends or ())
        for buffer, ends in plan.items():
            owner = buffer.defining_op or (buffer.parent_block and buffer.parent_block.parent_op) or op
            with located_at(owner):
                for end in ends or ():
                    memref.DeallocOp(buffer, ip=_insertion_point(buffer, end, edges))
            if self.report_leaks and buffer in leaked:
                warn("this buffer is not freed, since its last use is not known", location_of_op(owner))


class _End(NamedTuple):
    """Where a buffer is no longer needed: after an op, on one edge of a branch, or with no op, from the start."""

    op: Operation | None
    edge: int | None = None


def _end_at(use: Use) -> _End:
    edges = enumerate(operands_by_edge(use.op) if use.op.successors else ())
    return _End(use.op, next((edge for edge, positions in edges if use.position in positions), None))


def _split_edges(ends: Iterable[_End]) -> dict[_End, Block]:
    """For each end on an edge, a block that only that edge leads to."""
    blocks: dict[_End, Block] = {}
    for end in ends:
        if end.op is None or end.edge is None or end in blocks:
            continue
        blocks[end] = successor = end.op.successors[end.edge]
        if len(list(successor.users)) > 1 and successor.parent_region:
            blocks[end] = successor.parent_region.append(Block(argument.type for argument in successor.arguments))
            cf.BranchOp(blocks[end].arguments, successor, ip=InsertionPoint(blocks[end]), loc=end.op.location)
    for branch in filter(None, dict.fromkeys(end.op for end in blocks)):
        successors = [blocks.get(_End(branch, edge), old) for edge, old in enumerate(branch.successors)]
        with InsertionPoint(branch) as where, located_at(branch):
            where.insert(type(branch).create(branch.operands, [], dict(branch.attributes), successors=successors))
        branch.erase()
    return blocks


def _insertion_point(buffer: Value, end: _End, edges: dict[_End, Block]) -> InsertionPoint:
    if end in edges:
        return InsertionPoint.at_block_begin(edges[end])
    assert buffer.parent_block is not None
    return InsertionPoint.after(end.op) if end.op else InsertionPoint.at_block_terminator(buffer.parent_block)


class _Ownership:
    """A channel owns what it carries if each of its sources gives up a buffer of its own."""

    def __init__(self, top: Operation) -> None:
        self._symbols = SymbolTables()
        self._clock = {op: time for time, op in enumerate(top.walk())}
        channels = [each for each in self._channels() if memrefs_among(use.value for use in each.sources)]
        self._channel_of = {use: channel for channel in channels for use in channel.sources}
        allocations = [op.memref for op in self._clock if isinstance(op, memref.AllocOp)]
        while True:
            self._giving = {use for channel in channels for use in channel.sources}
            self.owned = dict.fromkeys([*allocations, *(target for each in channels for target in each.targets)])
            kept = [channel for channel in channels if all(map(self._gives, channel.sources))]
            if len(kept) == len(channels):
                break
            channels = kept
        self._given = {(uncast(use.value), _end_at(use)) for use in self._giving}

    def _channels(self) -> Iterator[Channel]:
        calls: dict[Operation | None, list[Operation]] = {}
        for op in self._clock:
            yield from channels_of(op)
            yield from (channel for region in op.regions for block in region for channel in channels_into(block))
            if isinstance(op, func.CallOp):
                calls.setdefault(self._symbols.lookup(op, op.callee), []).append(op)
        for function in (op for op in self._clock if isinstance(op, func.FuncOp)):
            returns = [block.terminator for block in function.body if isinstance(block.terminator, func.ReturnOp)]
            for number in range(len(function.function_type.results)):
                results: list[Value] = [call.results[number] for call in calls.get(function, ())]
                yield Channel([Use(each, number) for each in returns], results)

    def ends_to_free(self, buffer: Value) -> list[_End] | None:
        """Those where it gets no new owner. None if they are not known."""
        if (ends := self._ends(buffer)) is None:
            return None
        kept = [end for end in ends if (buffer, end) not in self._given]
        return None if any(op and edge is None and op.has_trait(traits.Terminator) for op, edge in kept) else kept

    def is_freed(self, buffer: Value) -> bool:
        return any(isinstance(use.op, memref.DeallocOp) for use in self._uses(buffer))

    def _gives(self, use: Use) -> bool:
        """Whether nothing needs an owned buffer after this use, nor at the same time."""
        buffer, end = uncast(use.value), _end_at(use)
        if buffer not in self.owned or end not in (self._ends(buffer) or ()):
            return False
        together = [each for each in self._uses(buffer) if use.op in (each.op, *ancestors(each.op))]
        return [each for each in together if each.op is not use.op or _end_at(each) == end] == [use]

    def _ends(self, buffer: Value) -> list[_End] | None:
        """Each path from the buffer's definition meets one. None if it may be needed outside its region."""
        home, users = buffer.parent_block, []
        assert home is not None and home.parent_region is not None
        for use in self._uses(buffer):
            user = home.parent_region.ancestor_of(use.op)
            # A block's argument that does not own the buffer could hold it while the next one is allocated.
            if user is None or self._may_keep(use, set()) or (user.successors and use not in self._giving):
                return None
            users.append(user)
        last = {block_of(user): user for user in sorted(users, key=self._clock.__getitem__)}
        live, pending = {home: None}, list(last)
        while pending:
            if (block := pending.pop()) not in live:
                live[block] = None
                pending += map(block_of, block.users)
        ends = []
        for block in live:
            dead = [edge for edge, to in enumerate(block.successors) if to is home or to not in live]
            if len(dead) == len(block.successors) and not (block in last and last[block].successors):
                ends.append(_End(last.get(block, buffer.defining_op)))
            else:
                ends += [_End(block.terminator, edge) for edge in dead]
        return ends

    def _uses(self, buffer: Value) -> Iterator[Use]:
        """Those of the buffer, and of each memref that may be a view of it."""
        pending, seen = [buffer], {buffer}
        while pending:
            for use in uses_of(pending.pop()):
                yield use
                found = set(self._aliases(use)) - seen
                seen |= found
                pending += found

    def _aliases(self, use: Use) -> list[Value]:
        if use in self._giving or isinstance(use.op, func.ReturnOp):
            return []
        if channel := self._channel_of.get(use):
            return channel.targets
        return [result for result in memrefs_among(use.op.results) if result not in self.owned]

    def _may_keep(self, use: Use, asked: set[Value]) -> bool:
        """Whether the use may free the buffer, or hold on to it. `asked` has the callees' arguments seen so far."""
        op = use.op
        if isinstance(op, func.CallOp):
            callee = self._symbols.lookup(op, op.callee)
            if not isinstance(callee, func.FuncOp) or not callee.body.blocks:
                return False
            if (argument := callee.body.entry.arguments[use.position]) in asked:
                return False
            asked.add(argument)
            return any(self._may_keep(inner, asked) for inner in self._uses(argument))
        if use in self._channel_of:
            return False
        if isinstance(op, memref.DeallocOp | memref.ReallocOp | memref.ExtractAlignedPointerAsIndexOp):
            return True
        if op.has_trait(traits.Terminator) or (isinstance(op, memref.StoreOp) and use.position == 0):
            return True
        return op.OPERATION_NAME.startswith(("builtin.", "bufferization.")) or own_effects(op) is None
