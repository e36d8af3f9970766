"""Joins elementwise ops whose results must be stored into one op with several results, to go through memory once."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ods_dialects import linalg, tensor
from odsc.dialects.linalg.interfaces import has_buffers
from odsc.dialects.linalg.structured import StructuredOp, reads_init, shape_of, structured
from odsc.passes.linalg.generics import GenericBuilder, fold_widened_booleans
from odsc.passes.linalg.rewriting import clone_body
from odsgen.ir import (
    DYNAMIC,
    AffineDim,
    AffineMap,
    Block,
    InsertionPoint,
    Operation,
    RankedTensorType,
    Value,
    located_at,
)
from odsgen.ir.effects import is_memory_effect_free, is_trivially_dead

_MOST_STREAMS = 12  # tensors that one nest goes through; the prefetchers and the ways of L1 take no more
_MOST_OPS = 1000


def fuse_siblings(block: Block) -> None:
    """Goes from the last op to the first. An op sinks into a later one that reads its result, or what it reads."""
    ops = block.operations
    times = {inner: time for time, op in enumerate(ops) for inner in op.walk()}
    groups: dict[Operation, _Group] = {}
    for op in reversed(ops):
        if not _is_elementwise(op):
            continue
        view = structured(op)
        neighbours = (user for value in (*op.results, *_streams(view)) for user in value.users)
        candidates = sorted({groups[user] for user in neighbours if user in groups}, key=lambda group: group.time)
        group = next((each for each in candidates[:1] if each.can_take(view, times)), None) or _Group(view, times[op])
        groups[op] = group
        group.add(view)
        times[op] = group.time
    for group in dict.fromkeys(groups.values()):
        if len(group.members) > 1:
            group.join()


def _is_elementwise(op: Operation) -> bool:
    """Whether it writes each element in order and apart from the others, and reads in that order too."""
    if not isinstance(op, linalg.GenericOp) or not op.results or has_buffers(op):
        return False
    view = structured(op)
    written = range(len(view.inputs), len(op.operands))
    return (
        not view.reduction_loops
        and DYNAMIC not in view.static_loop_ranges()
        and all(view.indexing_maps[it].is_identity and not reads_init(view, it) for it in written)
        and all(map(_keeps_order, view.indexing_maps))
        and all(
            is_memory_effect_free(it) and not it.regions and not isinstance(it, tensor.ExtractOp) for it in view.body
        )
    )


def _keeps_order(map: AffineMap) -> bool:
    """Whether the innermost loop moves no subscript but the last."""
    return all(AffineDim(map.num_dims - 1) not in result.walk() for result in map.results[:-1])


def _streams(view: StructuredOp) -> Iterator[Value]:
    """The inputs that are not broadcast."""
    return (input for input in view.inputs if shape_of(input) and len(shape_of(input)) >= len(view.iterator_types))


class _Group:
    """Ops that are to run as one, where the last of them stands."""

    def __init__(self, last: StructuredOp, time: int) -> None:
        self.time = time
        self.members: dict[Operation, StructuredOp] = {}  # the last first
        self._ranges = last.static_loop_ranges()
        self._streams: set[Value] = set()
        self._size = 0

    def add(self, view: StructuredOp) -> None:
        self._streams = self._streams_with(view)
        self._size += len(view.body.operations)
        self.members[view.op] = view

    def can_take(self, view: StructuredOp, times: dict[Operation, int]) -> bool:
        is_new = all(isinstance(it.owner, tensor.EmptyOp) for it in view.inits)
        if not is_new or view.static_loop_ranges() != self._ranges:
            return False
        if len(self._streams_with(view)) > _MOST_STREAMS or self._size + len(view.body.operations) > _MOST_OPS:
            return False
        if not all(self._is_in_time(user, result, times) for result in view.op.results for user in result.users):
            return False
        return not any(times.get(it, -1) > times[view.op] for each in view.inputs for it in _updates(each))

    def _is_in_time(self, user: Operation, value: Value, times: dict[Operation, int]) -> bool:
        """Whether it comes after the group, or is in it and reads each element as that is made."""
        if (view := self.members.get(user)) is None:
            return times.get(user, 0) > self.time
        maps = (map for input, map in zip(view.inputs, view.indexing_maps, strict=False) if input is value)
        return value not in view.inits and all(map.is_identity for map in maps)

    def _is_stored(self, result: Value) -> bool:
        return any(user not in self.members for user in result.users)

    def _streams_with(self, view: StructuredOp) -> set[Value]:
        results = view.op.results
        return {*self._streams.difference(results), *_streams(view), *filter(self._is_stored, results)}

    def join(self) -> None:
        last, members = next(iter(self.members)), list(reversed(self.members.values()))
        inits = {
            result: init
            for view in members
            for result, init in zip(view.op.results, view.inits, strict=True)
            if self._is_stored(result)
        }
        rank = len(self._ranges)
        builder = GenericBuilder(self._ranges, list(inits.values()), [AffineMap.identity(rank)] * len(inits))
        elements: dict[Value, Value] = {}
        with InsertionPoint(builder.body):
            for view in members:
                arguments: dict[Any, Any] = {}
                for input, map, argument in zip(view.inputs, view.indexing_maps, view.body.arguments, strict=False):
                    if input in elements or not isinstance(input.type, RankedTensorType):
                        arguments[argument] = elements.get(input, input)
                    elif argument.use_count:
                        arguments[argument] = builder.element(input, tuple(map.results))
                with located_at(view.op):
                    elements.update(zip(view.op.results, clone_body(view.body, arguments), strict=True))
        with InsertionPoint(last), located_at(last):
            results = builder.finish([elements[it] for it in inits], members[0].iterator_types, may_take_less=False)
        fold_widened_booleans(builder.body)
        for old, new in zip(inits, results, strict=True):
            old.replace_all_uses_with(new)
        for member in self.members:
            sources = {operand.defining_op for operand in member.operands}
            member.erase()
            for source in sources:
                if isinstance(source, tensor.EmptyOp) and is_trivially_dead(source):
                    source.erase()


def _updates(value: Value) -> Iterator[Operation]:
    """The ops that would have to copy the tensor, or one that it is a view of, if it were still to be read."""
    while True:
        for user in value.users:
            if isinstance(user, linalg.GenericOp):
                is_update = value in user.outputs
            else:
                is_update = bool(user.regions) or getattr(user, "dest", None) is value
            if is_update:
                yield user
        if not isinstance(view := value.owner, tensor.ExtractSliceOp | tensor.ExpandShapeOp | tensor.CollapseShapeOp):
            return
        value = view.operands[0]
