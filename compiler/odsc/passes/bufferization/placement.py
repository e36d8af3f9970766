"""Decides which tensors share a buffer, and inserts a copy wherever sharing would lose a value.

It visits the ops in order. An op may write in place if no tensor that already lies in that buffer is read later.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ods_dialects import bufferization, func, scf, tensor
from odsc.dialects._utils.slices import window
from odsc.dialects._utils.static_values import constant_int
from odsc.dialects.linalg.structured import is_structured, structured
from odsc.passes.analysis.channels import (
    CHOICES,
    LOOPS,
    Channel,
    Use,
    blocks_in_order,
    channels_into,
    channels_of,
    uses_of,
)
from odsc.passes.bufferization.donation import donations
from odsc.passes.bufferization.roles import (
    ALLOCATIONS,
    SLICE_INSERTIONS,
    VIEWS,
    destinations,
    go_in_step,
    is_read,
    is_tensor,
)
from odsc.passes.linalg.sizes import sizes_of
from odsgen.ir import Block, InsertionPoint, Operation, RankedTensorType, ShapedType, Value, located_at
from odsgen.ir.operation import ancestors, block_of, is_defined_in

Insertion = tensor.InsertSliceOp | tensor.ParallelInsertSliceOp


class Storage(NamedTuple):
    """Where a tensor lies. Tensors with one `view` get the same memref."""

    root: Value  # the tensor that brought the buffer
    view: Value  # the root, or the result of a slice, reshape or cast
    writers: Block | None  # only ops that run one after another inside this block may write it


class Placement:
    """`is_converted` tells the ops that will work on memrefs from those that keep their tensors."""

    def __init__(self, top: Operation, is_converted: Callable[[Operation], bool]) -> None:
        self.storage: dict[Value, Storage] = {}
        self._is_converted = is_converted
        self._tenants: dict[Value, list[Value]] = {}  # for each root, the tensors that may still be live in it
        self._frozen: set[Value] = set()
        self._donated: dict[int, Value] = {}  # by result, in the function that is being visited
        self._homes: dict[Use, Value] = {}  # for an empty init, the argument that its result must end up in
        self._reserved: set[Value] = set()  # the roots of those arguments
        self._clock: dict[Operation, float] = {}
        self._number(top)
        self._visit(top)

    def _number(self, op: Operation) -> None:
        self._clock[op] = len(self._clock)
        for inner in (inner for region in op.regions for block in blocks_in_order(region) for inner in block):
            self._number(inner)

    # Recording

    def _add_root(self, value: Value, *, is_writable: bool = True) -> None:
        assert value.parent_block is not None
        self._add(value, Storage(value, value, _sequence_of(value.parent_block) if is_writable else None))

    def _add(self, value: Value, storage: Storage) -> None:
        self.storage[value] = storage
        self._tenants.setdefault(storage.root, []).append(value)

    def _add_view(self, op: Operation) -> None:
        storage = self.storage[op.operands[0]]._replace(view=op.results[0])
        # With a stride of zero, several elements share one place.
        may_overlap = isinstance(op, tensor.ExtractSliceOp) and not all(map(constant_int, window(op).strides))
        self._add(op.results[0], storage._replace(writers=None) if may_overlap else storage)

    def _move_out(self, use: Use) -> None:
        """Gives the use a buffer of its own."""
        value, type, before = use.value, use.value.type, statement_of(use.op)
        if not isinstance(type, RankedTensorType):
            if not isinstance(value.owner, tensor.CastOp):
                raise use.op.op_error("needs a copy of a tensor of unknown rank")
            cast = InsertionPoint(before).insert(value.owner.clone())
            self._clock[cast] = self._clock[before] - 0.25
            self._move_out(Use(cast, 0))
            self._add_view(cast)
            use.op.set_operand(use.position, cast.results[0])
            return
        with InsertionPoint(before), located_at(use.op):
            if is_read(use) and not isinstance(value.owner, tensor.EmptyOp):
                new = bufferization.AllocTensorOp(type, [], copy=value)
            else:
                new = bufferization.AllocTensorOp(type, [size for size in sizes_of(value) if isinstance(size, Value)])
        for each in (new, *filter(None, (size.defining_op for size in new.dynamic_sizes))):
            self._clock[each] = self._clock[before] - 0.5
        self._add_root(new.result)
        use.op.set_operand(use.position, new.result)

    # Ops

    def _visit(self, op: Operation) -> None:
        channels = [channel for channel in channels_of(op) if is_tensor(channel.targets[0])]
        if channels:
            self._visit_control_flow(op, channels)
            return
        results = list(filter(is_tensor, op.results))
        if not self._is_converted(op):
            self._frozen.update(self.storage[operand].root for operand in filter(is_tensor, op.operands))
        elif updates := destinations(op):
            for use, result in zip(updates, results, strict=True):
                self._update(use)
                self._add(result, self.storage[use.value])
        elif isinstance(op, VIEWS):
            self._add_view(op)
        else:
            self._visit_boundary(op)
        for result in results:
            if result not in self.storage:
                self._add_root(result, is_writable=self._is_converted(op) and _gives_own_memory(op))
        self._visit_regions(op)

    def _visit_boundary(self, op: Operation) -> None:
        if isinstance(op, func.ReturnOp):
            for position, result in enumerate(op.operands):
                if is_tensor(result) and position not in self._donated:
                    self._hand_over(Use(op, position))
            self._carry_over([(Use(op, position), argument) for position, argument in self._donated.items()])
        elif isinstance(op, func.FuncOp):
            self._donated = donations(op)
            for position, argument in self._donated.items():
                self._add_root(argument)
                if isinstance(end := op.body.entry.terminator, func.ReturnOp):
                    self._aim(Use(end, position), argument)
        elif isinstance(op, tensor.ParallelInsertSliceOp):
            self._separate_source(op, block_of(op).operations)
        elif isinstance(op, bufferization.ToBufferOp):
            if not op.read_only and not self._may_write(Use(op, 0)):
                self._move_out(Use(op, 0))
            self._frozen.add(self.storage[op.tensor].root)

    def _visit_regions(self, op: Operation) -> None:
        for region in op.regions:
            self._visit_blocks(blocks_in_order(region))

    def _visit_blocks(self, blocks: Sequence[Block]) -> None:
        for block in blocks:
            for argument in filter(is_tensor, block.arguments):
                if argument not in self.storage:
                    self._add_root(argument, is_writable=block is not blocks[0])
            for op in block.operations:
                self._visit(op)
        for channel in (channel for block in blocks for channel in channels_into(block)):
            for use in channel.sources if is_tensor(channel.targets[0]) else ():
                self._hand_over(use)

    def _update(self, use: Use) -> None:
        op = use.op
        if isinstance(op, tensor.InsertSliceOp):
            if self.is_already_inserted(op):
                return
            self._separate_source(op, [op])
        if not self._write_at_home(use) and not self._reuse_input(use) and not self._may_write(use):
            self._move_out(use)

    def _separate_source(self, op: Insertion, together: Sequence[Operation]) -> None:
        """Keeps the source of `op` apart from the destinations of the insertions that happen as if at once."""
        written = {self.storage[each.dest].root for each in together if isinstance(each, SLICE_INSERTIONS)}
        if self.storage[op.source].root in written and not self.is_already_inserted(op):
            self._move_out(Use(op, 0))

    def _aim(self, end: Use, home: Value) -> None:
        """What `end` yields would be copied to `home`, so the op that starts it had better write it there."""
        use = end
        while (op := use.value.defining_op) and op.parent is end.op.parent and (updates := destinations(op)):
            use = updates[use.value.index]
        if isinstance(use.value.owner, tensor.EmptyOp) and is_structured(use.op) and use not in self._homes:
            self._homes[use] = home
            self._reserved.add(self.storage[home].root)

    def _write_at_home(self, use: Use) -> bool:
        if (home := self._homes.pop(use, None)) is None:
            return False
        self._reserved.discard(self.storage[home].root)
        return not is_read(use) and self._try_init(use, home)

    def _try_init(self, use: Use, init: Value) -> bool:
        old = use.value
        use.op.set_operand(use.position, init)
        if not (may_write := self._may_write(use)):
            use.op.set_operand(use.position, old)
        return may_write

    def _reuse_input(self, use: Use) -> bool:
        """An elementwise op with an empty init may instead overwrite an input that it is the last to read."""
        op, init = use.op, use.value
        if not isinstance(init.owner, tensor.EmptyOp) or not is_structured(op) or is_read(use):
            return False
        before = op.prev_op  # its result goes first, since the loop passes can then fuse the two
        while before is not None and not is_structured(before):
            before = before.prev_op
        for position, input in sorted(enumerate(structured(op).inputs), key=lambda each: each[1].owner is not before):
            fits = input.type is init.type and self._is_whole(input) and go_in_step(Use(op, position), use)
            if fits and self.storage[input].root not in self._reserved and self._try_init(use, input):
                return True
        return False

    def _hand_over(self, use: Use) -> None:
        """Makes the use the owner of a whole buffer. It may free it, so not even its sizes may be needed later."""
        owner = self.storage[use.value].root
        is_local = owner.parent_block is use.op.parent_block and not isinstance(owner.owner, bufferization.ToTensorOp)
        is_local &= owner not in self._donated.values()
        if not (is_local and self._is_whole(use.value) and self._may_write(use, lambda later: True)):
            self._move_out(use)

    def _is_whole(self, value: Value) -> bool:
        storage = self.storage[value]
        while storage.view is not storage.root and isinstance(cast := storage.view.owner, tensor.CastOp):
            storage = self.storage[cast.source]
        return storage.view is storage.root

    # Control flow

    def _visit_control_flow(self, op: Operation, channels: Sequence[Channel]) -> None:
        carried = [channel for channel in channels if channel.init]
        in_place = [channel for channel in carried if _keeps_shape(channel)]
        for channel in carried:
            self._enter_loop(channel, channel in in_place)
        for region in op.regions:
            for channel in in_place if region is op.regions[-1] else ():
                self._aim_at_carried(channel)
            self._visit_blocks(blocks_in_order(region))
            if region is op.regions[0 if isinstance(op, scf.WhileOp) else -1]:
                for channel in channels:
                    if not channel.init:
                        self._leave(op, channel)
        for channel in carried:
            for use in channel.sources[1:] if channel not in in_place else ():
                self._hand_over(use)
        self._carry_over([(channel.sources[1], channel.targets[0]) for channel in in_place if channel.sources[1:]])
        for channel in carried:
            for result in channel.targets[1:]:
                if channel.init and channel in in_place:
                    self._add(result, self.storage[channel.init.value])
                else:
                    self._add_root(result)

    def _aim_at_carried(self, channel: Channel) -> None:
        carried = self.storage[channel.targets[0]]
        for end in channel.sources[1:]:
            if home := next((it for it in block_of(end.op).arguments if self.storage.get(it) == carried), None):
                self._aim(end, home)

    def _enter_loop(self, channel: Channel, is_in_place: bool) -> None:
        init, argument = channel.init, channel.targets[0]
        assert init is not None and argument.parent_block is not None
        if not is_in_place:
            self._hand_over(init)
            self._add_root(argument)
            return
        if isinstance(init.op, scf.ForallOp):
            is_updated = any(
                isinstance(use.op, tensor.ParallelInsertSliceOp) and use.position for use in uses_of(argument)
            )
        else:
            is_updated = channel.sources[-1].value is not argument
        if is_updated and not self._may_write(init):
            self._move_out(init)
        writers = _sequence_of(argument.parent_block) if is_updated else None
        self._add(argument, self.storage[init.value]._replace(writers=writers))

    def _leave(self, op: Operation, channel: Channel) -> None:
        """The targets lie where all the sources do, if that is outside `op`."""
        found = [self.storage[use.value] for use in channel.sources]
        is_shared = len({each.view for each in found}) == 1 and not is_defined_in(found[0].view, op)
        for use in () if is_shared else channel.sources:
            self._hand_over(use)
        for target in channel.targets:
            if is_shared:
                self._add(target, found[0]._replace(writers=found[0].writers if len(set(found)) == 1 else None))
            else:
                self._add_root(target)

    def _carry_over(self, yields: Sequence[tuple[Use, Value]]) -> None:
        """Copies what is yielded into the buffers of the loop, as if all at once."""
        moves = [(use, to) for use, to in yields if self.storage[use.value].view is not self.storage[to].view]
        overwritten = {self.storage[to].root for _, to in moves}
        for use, _ in moves:
            if self.storage[use.value].root in overwritten:
                self._move_out(use)
        for use, to in moves:
            with InsertionPoint(use.op), located_at(use.op):
                moved = bufferization.MaterializeInDestinationOp(to.type, use.value, to)
            self._clock[moved] = self._clock[use.op] - 0.5
            self.storage[moved.results[0]] = self.storage[to]
            use.op.set_operand(use.position, moved.results[0])

    # Conflicts

    def _may_write(self, use: Use, needs_buffer: Callable[[Use], bool] = is_read) -> bool:
        storage, block = self.storage[use.value], block_of(use.op)
        if storage.writers is not _sequence_of(block) or storage.root in self._frozen:
            return False
        now = self._clock[use.op]
        tenants = self._tenants[storage.root] = [
            tenant
            for tenant in self._tenants[storage.root]
            if tenant.owner is use.op
            or tenant.parent_block is not block
            or any(self._clock.get(user, 0) >= now for user in tenant.users)
        ]
        return not any(
            tenant.owner is use.op or any(map(needs_buffer, self._later_uses(tenant, use))) for tenant in tenants
        )

    def _later_uses(self, tenant: Value, write: Use) -> Iterator[Use]:
        """The uses of `tenant` that would see the write, if they read."""
        home = tenant.parent_block and tenant.parent_block.parent_region
        if not home or not home.contains(write.op):
            return
        around = [op for op in ancestors(write.op) if home.contains(op)]
        if tenant.owner in around:
            return  # the result of a while loop, which is what its last iteration leaves
        loop = next((op for op in reversed(around) if op.OPERATION_NAME not in CHOICES), None)
        since = self._clock[loop or write.op]
        for use in uses_of(tenant):
            if use.op is write.op and loop is None:
                is_same = self.storage[tenant].view is self.storage[write.value].view
                is_lost = use != write and not (is_same and go_in_step(use, write))
            else:
                is_later = self._clock.get(use.op, 0) > since
                is_lost = is_later and (loop is not None or not _exclude_each_other(use.op, write.op))
            if is_lost and not self._replaces_window(use, write.value):
                yield use

    def _replaces_window(self, use: Use, written: Value) -> bool:
        """Whether `use` is the destination of an insertion that covers all of `written`."""
        if not isinstance(use.op, SLICE_INSERTIONS) or use.position != 1:
            return False
        storage = self.storage[written]
        while storage.view is not storage.root:
            if self._is_window_of(storage.view, use.op):
                return True
            assert storage.view.defining_op is not None
            storage = self.storage[storage.view.defining_op.operands[0]]
        return False

    def _is_window_of(self, view: Value, insertion: Insertion) -> bool:
        op = view.owner
        return (
            isinstance(op, tensor.ExtractSliceOp)
            and self.storage[op.source].view is self.storage[insertion.dest].view
            and window(op).with_constants() == window(insertion).with_constants()
        )

    def is_already_inserted(self, op: Insertion) -> bool:
        """Whether the source lies in the very window that it is to be copied to."""
        view = self.storage[op.source].view
        while isinstance(view.owner, tensor.CastOp):
            view = self.storage[view.owner.source].view
        return self._is_window_of(view, op)


def _gives_own_memory(op: Operation) -> bool:
    if isinstance(op, bufferization.ToTensorOp):
        return op.writable or not op.restrict
    return isinstance(op, (*ALLOCATIONS, func.CallOp))


def statement_of(op: Operation) -> Operation:
    """The op before which code for `op` goes: some regions may hold nothing else."""
    parent = op.parent
    return parent if parent and parent.OPERATION_NAME in ("scf.forall.in_parallel", "vector.mask") else op


def _sequence_of(block: Block) -> Block:
    """The outermost block whose ops reach `block` through ordinary loops and conditions alone."""
    while (op := block.parent_op) and (op.OPERATION_NAME in CHOICES or op.OPERATION_NAME in LOOPS):
        if block.parent_region and len(block.parent_region.blocks) > 1:
            break
        block = block_of(op)
    return block


def _exclude_each_other(first: Operation, second: Operation) -> bool:
    """Whether they are in different branches of one op."""
    branches = {op.parent: block_of(op).parent_region for op in (first, *ancestors(first)) if op.parent_block}
    common = next(op for op in (second, *ancestors(second)) if op.parent in branches)
    parent = common.parent
    return bool(parent and parent.OPERATION_NAME in CHOICES) and branches[parent] is not block_of(common).parent_region


def _keeps_shape(channel: Channel) -> bool:
    """Whether what a loop carries has the same sizes in every iteration."""
    argument = channel.targets[0]
    if not channel.sources[1:] or (isinstance(argument.type, ShapedType) and argument.type.has_static_shape):
        return True
    return _has_shape_of(channel.sources[1].value, argument)


def _has_shape_of(value: Value, argument: Value) -> bool:
    while value is not argument and (op := value.defining_op) and (updates := destinations(op)):
        value = updates[value.index].value
    owner = value.defining_op or (value.parent_block and value.parent_block.parent_op)
    if value is argument or not owner:
        return value is argument
    channel = next((channel for channel in channels_of(owner) if value in channel.targets), None)
    if channel is None:
        return False
    if channel.init:
        assert argument.parent_block is not None
        is_inner = any(argument.parent_block.parent_op is outer for outer in ancestors(owner))
        return is_inner and _keeps_shape(channel) and _has_shape_of(channel.init.value, argument)
    return all(_has_shape_of(use.value, argument) for use in channel.sources)
