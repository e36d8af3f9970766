"""The greedy driver: folds, erases dead ops and applies patterns until nothing changes."""

from __future__ import annotations

import itertools
from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import NamedTuple

from odsgen.diagnostics import Diagnostic
from odsgen.ir import traits
from odsgen.ir.ambient import ambient
from odsgen.ir.blocks import Region
from odsgen.ir.builtin.locations import UnknownLoc
from odsgen.ir.effects import always_stays, is_trivially_dead
from odsgen.ir.loading.context import Context
from odsgen.ir.operation import Operation, block_of
from odsgen.ir.origins import located_at, location_of_op, origin_of
from odsgen.ir.rewrite.constants import ConstantPool, constant_value
from odsgen.ir.rewrite.control_flow import simplify_control_flow
from odsgen.ir.rewrite.folding import Folder, folders_of, materialize
from odsgen.ir.rewrite.patterns import CanonicalPatterns, PatternTable, RewritePattern
from odsgen.ir.rewrite.rewriter import Rewriter, WatchedInsertionPoint
from odsgen.ir.uniqued import Attribute
from odsgen.ir.values import Value

# Past these, the patterns are taken to be undoing each other.
_MOST_SWEEPS = 100
_MOST_REWRITES = 20_000
_MOST_REWRITES_PER_OP = 20
_REMEMBERED_REWRITES = 32
_UNKNOWN_LOCATION = UnknownLoc()
# A pattern that returns one of these, and leaves its op in place, expects the driver to do something with it.
_NO_ANSWER = (Operation, Value, Attribute, Diagnostic, str, list, tuple)


def apply_patterns(root: Operation, patterns: Iterable[RewritePattern], *, fold: bool = True) -> list[Operation]:
    """Rewrites the ops inside `root` until none matches. Patterns that never settle are an error.

    It also erases dead code and, with `fold`, folds ops and merges constants. It returns where something
    changed: isolated ops such as functions, and `root` for a change outside those.
    """
    return settle(root, PatternTable(patterns), Settings(fold=fold))


def canonicalize(root: Operation) -> list[Operation]:
    """Like `apply_patterns`, with each op's own canonicalization patterns."""
    return settle(root, CanonicalPatterns(), Settings())


class Settings(NamedTuple):
    """What the driver does beside applying patterns, and when it stops early."""

    fold: bool = True
    simplify_control_flow: bool = True
    top_down: bool = True
    max_sweeps: int | None = None
    max_rewrites: int | None = None  # in each sweep


def settle(root: Operation, table: PatternTable, settings: Settings) -> list[Operation]:
    return current_driver.get()(root, Plans(table, settings.fold), settings).run()


class Plan(NamedTuple):
    """What to try on the ops of one class."""

    may_be_dead: bool
    folders: Sequence[Folder]
    patterns: Sequence[RewritePattern]


class Plans(dict[type[Operation], Plan]):
    def __init__(self, table: PatternTable, fold: bool) -> None:
        self.table = table
        self.fold = fold

    def __missing__(self, op_class: type[Operation]) -> Plan:
        Context.current().load_hooks(op_class.DIALECT)
        if self.table.meet(op_class):
            self.clear()
        folders = folders_of(op_class) if self.fold else ()
        return self.setdefault(op_class, Plan(not always_stays(op_class), folders, self.table.patterns_for(op_class)))


class Driver(Rewriter):
    """Settles one op. Each isolated op inside gets a driver of its own, so only those that change are swept again."""

    def __init__(self, root: Operation, plans: Plans, settings: Settings) -> None:
        self._root = root
        self._plans = plans
        self._settings = settings
        self._stack: list[Operation] = []
        self._queued: set[Operation] = set()
        self._constants: dict[Value, Attribute] = {}
        self._branching: list[Region] = []
        self._insertion_point = WatchedInsertionPoint(self._inserted)
        self._recent: deque[str] = deque(maxlen=_REMEMBERED_REWRITES)
        self._rewrites = self._most_rewrites = 0
        self._changed = False

    def run(self) -> list[Operation]:
        changed: list[Operation] = []
        max_sweeps = self._settings.max_sweeps
        for sweep in itertools.count() if max_sweeps is None else range(max_sweeps):
            if sweep == _MOST_SWEEPS and max_sweeps is None:
                raise self._never_settles(self._root)
            ops = _ops_in(self._root, [])
            for op in [op for op in ops if op.regions and _is_isolated(op)]:
                changed += type(self)(op, self._plans, self._settings).run()
            is_pooled = self._start(ops)
            with self._insertion_point, located_at(self._root):
                is_rewritten = self._sweep()
            if is_pooled or is_rewritten:
                changed.append(self._root)
            if not is_rewritten:
                break
        return [self._root] if self._root in changed else changed

    def _start(self, ops: list[Operation]) -> bool:
        """Queues the ops. Returns whether pooling the constants changed the IR."""
        holders = [self._root, *(op for op in ops if op.regions and not _is_isolated(op))]
        self._branching = [region for op in holders for region in op.regions if len(region.blocks) > 1]
        self._queued = set(ops)
        self._constants = {}
        constants = [op for op in ops if traits.ConstantLike in op._trait_set]
        changed = self._settings.fold and self._pool(constants)
        self._stack = ops[::-1] if self._settings.top_down else ops
        self._rewrites, self._most_rewrites = 0, _MOST_REWRITES + _MOST_REWRITES_PER_OP * len(ops)
        return changed

    def _pool(self, constants: list[Operation]) -> bool:
        pool, changed = ConstantPool(self._root), False
        for op in constants:
            if (value := self._note_constant(op)) is not None:
                position = op.parent_block, op.prev_op
                if (pooled := pool.add(op, value)) is not op:
                    self.replace(op, pooled)
                changed |= position != (op.parent_block, op.prev_op)
        return changed

    def _sweep(self) -> bool:
        self._changed = False
        stack, queued, plans = self._stack, self._queued, self._plans
        while stack:
            op = stack.pop()
            if op not in queued or op.parent_block is None:
                continue
            queued.remove(op)
            may_be_dead, folders, patterns = plans[type(op)]
            first = op.results[0] if op.results else None
            if may_be_dead and not (first and first._users) and is_trivially_dead(op):
                self._erase_dead(op)
            elif first in op.operands:
                pass  # only unreachable code and graphs have such cycles, and rewrites would chase them for ever
            elif not (folders and self._fold(op, folders)) and patterns:
                self._match(op, patterns)
        return self._simplify_control_flow() or self._changed

    def _simplify_control_flow(self) -> bool:
        regions = filter(self._contains, self._branching) if self._settings.simplify_control_flow else ()
        changes = [simplify_control_flow(region) for region in regions]
        return any(changes)

    def _contains(self, region: Region) -> bool:
        op = region.parent_op
        while op is not None and op is not self._root:
            op = op.parent
        return op is not None

    def _fold(self, op: Operation, folders: Sequence[Folder]) -> bool:
        constants = list(map(self._constants.get, op.operands))
        for folder in folders:
            folded = folder(op, constants)
            if folded is not None and self._accept(op, [folded] if isinstance(folded, (Value, Attribute)) else folded):
                self._count(op, f"{op.OPERATION_NAME}.fold")
                return True
        return False

    def _accept(self, op: Operation, folded: Sequence[Attribute | Value]) -> bool:
        if not folded or tuple(folded) == op.results:
            self.modified(op)
            return True
        if len(folded) != len(op.results):
            raise op.op_error(f"has {len(op.results)} results, but its folder gave {len(folded)}")
        self._build_at(op)
        values = materialize(op, folded)
        if values is not None:
            self.replace(op, values)
        return values is not None

    def _match(self, op: Operation, patterns: Sequence[RewritePattern]) -> None:
        self._build_at(op)
        for candidate in patterns:
            try:
                is_rewritten = candidate.rewrite(op, self)
            except Diagnostic as problem:
                problem.location = problem.location or location_of_op(op)
                raise problem.note(f"in the pattern '{candidate.name}'") from None
            if is_rewritten:
                if is_rewritten is not True and op.parent_block is not None and isinstance(is_rewritten, _NO_ANSWER):
                    wrong = type(is_rewritten).__name__
                    raise op.error(f"the pattern '{candidate.name}' must return whether it rewrote, not a {wrong}")
                self.modified(op)
                self._count(op, candidate.name)
                return

    def _build_at(self, op: Operation) -> None:
        """Points the `with` blocks of `run` at `op`, which costs much less than new ones would."""
        self._insertion_point.before = op
        ambient.locations[-1] = origin_of(op) or _UNKNOWN_LOCATION

    def _count(self, op: Operation, name: str) -> None:
        self._recent.append(name)
        self._rewrites += 1
        if self._rewrites == self._settings.max_rewrites:
            self._stack.clear()
        elif self._rewrites > self._most_rewrites:
            # The patterns may be going round a cycle in blocks that have become unreachable.
            if not self._simplify_control_flow():
                raise self._never_settles(op)
            self._stack.clear()

    def _never_settles(self, op: Operation) -> Diagnostic:
        names = ", ".join(f"'{name}'" for name in sorted(set(self._recent)))
        problem = f"rewriting never settles, in up to {_MOST_SWEEPS} sweeps"
        return op.error(f"{problem}; these patterns keep applying: {names}")

    def _queue(self, op: Operation) -> None:
        if op not in self._queued and op is not self._root:
            self._queued.add(op)
            self._stack.append(op)

    def _note_constant(self, op: Operation) -> Attribute | None:
        value = constant_value(op.results[0]) if len(op.results) == 1 else None
        if value is not None:
            self._constants[op.results[0]] = value
        return value

    def _inserted(self, op: Operation) -> None:
        self._note_constant(op)
        self._queue(op)

    def modified(self, op: Operation) -> None:
        self._changed = True
        self._inserted(op)

    def replace_uses(self, old: Value, new: Value) -> None:
        self._changed = True
        for user in old._users:
            self._queue(user)
        old.replace_all_uses_with(new)

    def erase(self, op: Operation) -> None:
        self._changed = True
        if self._insertion_point.before is op and op.parent_block is not None:
            self._insertion_point.block, self._insertion_point.before = block_of(op), op.next_op
        erased = list(op.walk()) if op.regions else (op,)
        operands = [operand for inner in erased for operand in inner.operands]
        op.erase()
        for operand in operands:
            # With one user left, a value may now match a pattern that asks for a single use.
            if len(operand._users) < 2 and isinstance(owner := operand.owner, Operation) and self._owns(owner):
                self._queue(owner)
        self._queued.difference_update(erased)

    def _erase_dead(self, op: Operation) -> None:
        self.erase(op)

    def _owns(self, op: Operation) -> bool:
        """Whether an op that defines a value used inside the root is itself inside it."""
        if self._root.parent_block is None or _is_isolated(self._root):
            return True
        return any(region.contains(op) for region in self._root.regions)


current_driver: ContextVar[type[Driver]] = ContextVar("greedy driver", default=Driver)


def trace_patterns(*names: str) -> AbstractContextManager[None]:
    """A `with` block in which the driver reports each rewrite, and why each other pattern did not match.

    `names` are those of patterns, or of the ops that they start from. With none, all are traced.
    """
    from odsgen.ir.rewrite.tracing import traced

    return traced(names)


def _is_isolated(op: Operation) -> bool:
    return traits.IsolatedFromAbove in op._trait_set


def _ops_in(op: Operation, found: list[Operation]) -> list[Operation]:
    """Adds the ops inside `op`, parents first, but not what the isolated ones hold."""
    for region in op.regions:
        for block in region.blocks:
            for inner in block:
                found.append(inner)
                if inner.regions and not _is_isolated(inner):
                    _ops_in(inner, found)
    return found
