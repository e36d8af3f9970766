"""`gpu-map-serial-code`: the work that no threads share goes into kernels of one thread.

The host is left to steer: it allocates, launches, branches, and computes the integers that it needs for those.
A number that a kernel computes stays on the device, in a slot, until the host needs it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ods_dialects import cf, gpu, memref, scf
from odsc.dialects._utils.builders import index_constant
from odsc.dialects.gpu.builders import launch
from odsc.passes import Analyses
from odsc.passes.analysis.aliasing import memrefs_among
from odsc.passes.gpu.launches import load, store
from odsc.passes.gpu.placement import device_slot, holds_host_work, host_functions, read_on_host
from odsc.passes.lowering.stack import change_storage
from odsc.passes.target_pass import TargetPass
from odsgen.ir import (
    BaseMemRefType,
    Block,
    IndexType,
    InsertionPoint,
    IntegerType,
    Operation,
    Value,
    located_at,
    traits,
)
from odsgen.ir.effects import is_memory_effect_free, is_trivially_dead
from odsgen.ir.operation import ancestors

_LOOPS = (scf.ForOp, scf.WhileOp, scf.ParallelOp)


class MapSerialCode(TargetPass):
    """Launch each run of loads, stores, loops and arithmetic between the host's own ops, on one thread."""

    NAME = "gpu-map-serial-code"
    ANCHOR = "builtin.module"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        for function in host_functions(op):
            for block in function.body:
                self._map(block)

    def _map(self, block: Block) -> None:
        run: dict[Operation, None] = {}
        op = block.first_op
        while op is not None:
            if isinstance(op, memref.AllocaOp):
                op = change_storage(op, memref.AllocOp)
            needs_run = any(operand.owner in run for operand in op.operands)
            if _stays_on_host(op) and (needs_run or not isinstance(op, memref.AllocOp)):
                self._launch(list(run), op)
                run = {}
                for inner in (each for region in op.regions for each in region if not isinstance(op, gpu.LaunchOp)):
                    self._map(inner)
            elif needs_run or not (isinstance(op, memref.AllocOp) or _only_steers(op)):
                run[op] = None
            op = op.next_op

    def _launch(self, ops: Sequence[Operation], before: Operation) -> None:
        """The other ops among these use none of their results and touch no element, so they may all come first."""
        if not ops:
            return
        with InsertionPoint(before), located_at(ops[0]):
            _Run(ops).move_into_kernel()
        for loop in (op for op in ops if any(isinstance(inner, _LOOPS) for inner in op.walk())):
            self.remark(loop, "runs on one thread of the device")


def _stays_on_host(op: Operation) -> bool:
    if op.has_trait(traits.Terminator) or isinstance(op, cf.AssertOp) or holds_host_work(op):
        return True
    return bool(op.regions and memrefs_among(op.results))


def _only_steers(op: Operation) -> bool:
    """Whether it computes a constant, a view or an integer, from no element."""
    is_plain = all(isinstance(it.type, IntegerType | IndexType | BaseMemRefType) for it in (*op.operands, *op.results))
    return op.has_trait(traits.ConstantLike) or (is_plain and not op.regions and is_memory_effect_free(op))


class _Run:
    """Some ops of one block, which become one kernel."""

    def __init__(self, ops: Sequence[Operation]) -> None:
        self._ops = dict.fromkeys(ops)
        self._slots: dict[Value, Value] = {}
        one = index_constant(1)
        self._kernel = launch((one, one, one), (one, one, one))

    def move_into_kernel(self) -> None:
        end = self._kernel.body.entry.terminator
        for op in self._ops:
            op.move_before(end)
        on_host: dict[Value, Value] = {}
        users = (user for op in self._ops for result in op.results for user in result.users)
        for user in dict.fromkeys(each for each in users if self._kernel not in ancestors(each)):
            user.set_operands([self._for_user(operand, user, on_host) for operand in user.operands])
        for value, slot in self._slots.items():
            with InsertionPoint(end):
                store(value, slot)
        for op in reversed(self._ops):
            if is_trivially_dead(op):
                op.erase()
        if end.prev_op is None:
            self._kernel.erase()

    def _for_user(self, value: Value, user: Operation, on_host: dict[Value, Value]) -> Value:
        if kernel := next((op for op in ancestors(user) if isinstance(op, gpu.LaunchOp)), None):
            with InsertionPoint.at_block_begin(kernel.body.entry):
                return self._again(value, load, {})
        outermost = next(op for op in (user, *ancestors(user)) if _is_run_by_host(op.parent))
        if _stays_on_host(outermost):
            return self._again(value, read_on_host, on_host)
        with InsertionPoint(outermost):
            return self._again(value, load, {})

    def _again(self, value: Value, read: Callable[[Value], Value], known: dict[Value, Value]) -> Value:
        """A number is read from its slot, and a view is made again."""
        op = value.defining_op
        if op is None or op not in self._ops:
            return value
        if value not in known and isinstance(value.type, BaseMemRefType):
            view = op.clone({operand: self._again(operand, read, known) for operand in op.operands})
            known[value] = InsertionPoint.current().insert(view).results[value.index]
        elif value not in known:
            if value not in self._slots:
                with InsertionPoint(self._kernel):
                    self._slots[value] = device_slot(value)
            known[value] = read(self._slots[value])
        return known[value]


def _is_run_by_host(op: Operation | None) -> bool:
    return op is None or op.has_trait(traits.IsolatedFromAbove) or _stays_on_host(op)
