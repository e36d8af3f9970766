"""The conversion driver, which every lowering goes through."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextvars import ContextVar
from types import NotImplementedType
from typing import Any, Protocol

from odsc.passes.casts import cast_after, cast_of, casts_among, is_cast, reconcile_casts
from odsc.rules import Rules
from odsgen.ir import (
    Attribute,
    Block,
    BlockArgument,
    Diagnostic,
    InsertionPoint,
    Operation,
    Region,
    Type,
    UnknownLoc,
    Value,
)
from odsgen.ir.ambient import ambient
from odsgen.ir.operation import block_of
from odsgen.ir.origins import located_at, location_of_op, origin_of
from odsgen.ir.rewrite.rewriter import Replacement, WatchedInsertionPoint, replacement_values
from odsgen.ir.values import pass_name_on

__all__ = ["Conversion", "Lowerings", "TypeConverter", "convert"]

_MOST_STAGES = 64
_running: ContextVar[Conversion | None] = ContextVar("conversion", default=None)


class TypeConverter:
    """Maps types by the first rule that gives an answer. A type that no rule knows stays as it is."""

    def __init__(self, *rules: Callable[[Type], Type | None]) -> None:
        self._rules = rules
        self._converted: dict[Type, Type] = {}

    def __call__(self, type: Type) -> Type:
        converted = self._converted.get(type)
        if converted is None:
            answers = (rule(type) for rule in self._rules)
            converted = self._converted[type] = next((answer for answer in answers if answer is not None), type)
        return converted


class Lowering(Protocol):
    def __call__(
        self, op: Any, operands: Sequence[Value], conversion: Conversion, /
    ) -> Replacement | NotImplementedType | None:
        """Builds ops in front of `op`, and returns what replaces its results, or `NotImplemented` to leave it."""


class Lowerings(Rules[Lowering]):
    """A table of lowerings by op name. Call it to decorate one; `a | b` joins two tables, and `b` wins."""


def convert(
    root: Operation,
    lowerings: Lowerings,
    type_converter: TypeConverter | None = None,
    is_legal: Callable[[Operation], bool] | None = None,
    *,
    backwards: bool = False,
) -> None:
    """Lowers the ops inside `root`, and those that the lowerings build, and checks what is left with `is_legal`.

    Where converted and unconverted code meet, `builtin.unrealized_conversion_cast` joins them.
    Lowerings that split blocks should go `backwards`, from the last op, so that each op moves once.
    """
    conversion = Conversion(lowerings, type_converter or TypeConverter(), backwards)
    token = _running.set(conversion)
    try:
        ops = conversion._run(root)
    finally:
        _running.reset(token)
    casts = reconcile_casts(casts_among(ops))
    if is_legal is None:
        return
    # A cast is only the trace of another op that stayed, so that op is the one to name.
    for op in ops:
        if not is_cast(op) and not is_legal(op):
            raise op.error(f"failed to legalize operation '{op.OPERATION_NAME}'")
    for cast in casts:
        if not is_legal(cast):
            raise _unresolved(cast)


def _lowering_in() -> tuple[Conversion, Block] | None:
    """The running conversion and the block of the op that it lowers, if new ops go in front of that op."""
    conversion = _running.get()
    if conversion is None or (where := ambient.insertion_points[-1]) is not conversion._insertion_point:
        return None
    return conversion, block_of(where.before) if where.before else where.block


def shared_constant(build: Callable[..., Operation], *arguments: Hashable) -> Value:
    """The result of a pure op without operands. Lowerings get one for a whole region, at its start."""
    if (running := _lowering_in()) is None:
        return build(*arguments).results[0]
    conversion, block = running
    entry = block.parent_region.blocks[0] if block.parent_region else block
    op = conversion._shared.get(key := (entry, build, arguments))
    if op is None or op.parent_block is not entry:
        op = conversion._shared[key] = build(*arguments)
        entry.insert(op.detach(), before=entry.first_op)
    return op.results[0]


def shared(build: Callable[..., Operation], *operands: Hashable) -> Value:
    """The result of a pure op, which the lowering of an earlier op in the block may have built already."""
    if (running := _lowering_in()) is None or running[0]._backwards:
        return build(*operands).results[0]
    conversion, block = running
    op = conversion._shared.get(key := (block, build, operands))
    if op is None or op.parent_block is not block:
        op = conversion._shared[key] = build(*operands)
    return op.results[0]


def deferred(
    build: Callable[[Operation], Value], operands: Sequence[Value], type: Type, **attributes: Attribute
) -> Value:
    """A cast that stands for what `build` makes of it. That runs when the conversion ends, if anything uses it then."""
    cast, where = cast_of(operands, type), InsertionPoint.current()
    cast.attributes |= attributes
    cast.location = ambient.locations[-1] if ambient.locations else None
    InsertionPoint.insert(where, cast)  # no driver hears of it
    if (conversion := _running.get()) is None:
        built = build(cast)
        cast.erase()
        return built
    conversion._deferred.append((cast, build))
    return cast.results[0]


def _unresolved(cast: Operation) -> Diagnostic:
    given, wanted = (", ".join(f"'{value.type}'" for value in values) for values in (cast.operands, cast.results))
    problem = cast.error(f"failed to legalize unresolved materialization from ({given}) to ({wanted})")
    user = next(user for result in cast.results for user in result.users)
    return problem.note(f"'{user.OPERATION_NAME}' uses it here", location_of_op(user))


class Conversion:
    """One run of the driver, as a lowering sees it.

    Until the run ends, an op that is not lowered yet keeps operands of the old types, even where their
    definitions have left the IR. `value` gives what stands for them now.
    """

    def __init__(self, lowerings: Lowerings, type_converter: TypeConverter, backwards: bool = False) -> None:
        self.type = type_converter
        self._backwards = backwards
        self._table = lowerings.table
        self._replacements: dict[Value, Value] = {}
        self._legal_types: set[Type] = set()
        self._casts: dict[Value, Value] = {}
        self._retired: list[Operation] = []
        self._finished: set[Operation] = set()
        self._built: list[Operation] = []
        self._shared: dict[Hashable, Operation] = {}
        self._deferred: list[tuple[Operation, Callable[[Operation], Value]]] = []
        self._insertion_point = WatchedInsertionPoint(self._built.append)

    def types(self, types: Iterable[Type]) -> list[Type]:
        return [self.type(each) for each in types]

    def value(self, value: Value) -> Value:
        """The value of the converted type that stands for `value`."""
        if value in self._replacements:
            value = self._latest(value)
        if value.type in self._legal_types:
            return value
        if (wanted := self.type(value.type)) is value.type:
            self._legal_types.add(wanted)
            return value
        if value not in self._casts:
            self._casts[value] = cast_after(value, wanted)
        return self._casts[value]

    def values(self, values: Iterable[Value]) -> list[Value]:
        return list(map(self.value, values))

    def replace(self, old: Value, new: Value) -> None:
        """Makes `new` stand for a value that is leaving the IR. Its type may differ."""
        if new is not old:
            self._replacements[old] = new
            pass_name_on(old, new)
        if new.type is old.type:
            old.replace_all_uses_with(new)

    def retype_arguments(self, where: Region | Block) -> None:
        """Converts the argument types of a block, or of each block in a region."""
        for block in where.blocks if isinstance(where, Region) else (where,):
            for argument in block.arguments:
                if (wanted := self.type(argument.type)) is not argument.type:
                    placeholder = BlockArgument(argument.type, block, argument.index, argument.origin)
                    argument.replace_all_uses_with(placeholder)
                    argument.type = wanted
                    self._replacements[placeholder] = argument

    def _latest(self, value: Value) -> Value:
        while value in self._replacements:
            value = self._replacements[value]
        return value

    def _run(self, root: Operation) -> list[Operation]:
        """Returns the ops that are then inside `root`."""
        with self._insertion_point, located_at(root):
            for stage in itertools.count():
                ops = list(root.walk())
                pending = [op for op in ops if op.OPERATION_NAME in self._table and op not in self._finished]
                if not pending:
                    break
                for op in reversed(pending) if self._backwards else pending:
                    self._lower(op, stage)
                self._shared.clear()
        for op in self._retired:
            for inner in op.walk():
                inner.set_operands(())
        used = [old for old in self._replacements if old.use_count]
        for old in used:
            old.replace_all_uses_with(cast_after(self._latest(old), old.type))
        is_built = self._build_deferred()
        return list(root.walk())[1:] if used or is_built else [op for op in ops[1:] if op.parent_block]

    def _build_deferred(self) -> bool:
        """Returns whether any was needed."""
        is_built = False
        for cast, build in reversed(self._deferred):  # one may be all that uses an earlier one
            if cast.results[0].use_count:
                with InsertionPoint(cast), located_at(cast):
                    cast.results[0].replace_all_uses_with(build(cast))
                is_built = True
            cast.erase()
        return is_built

    def _lower(self, op: Operation, stage: int) -> None:
        if op in self._finished or op.parent_block is None:
            return
        if stage > _MOST_STAGES:
            raise op.op_error("is still being lowered after many steps; the lowerings form a cycle")
        # This points the `with` blocks of `_run` at `op`, which costs much less than new ones would.
        self._insertion_point.before = op
        ambient.locations[-1] = origin_of(op) or UnknownLoc()
        replacement = self._table[op.OPERATION_NAME](op, self.values(op.operands), self)
        built = self._built.copy()
        self._built.clear()
        if replacement is NotImplemented:
            self._finished.add(op)
        else:
            self._retire(op, replacement_values(op, () if replacement is None else replacement))
        for new in built:
            if new.OPERATION_NAME in self._table:
                self._lower(new, stage + 1)

    def _retire(self, op: Operation, values: Sequence[Value]) -> None:
        is_used = False
        for result, value in zip(op.results, values, strict=True):
            self.replace(result, value)
            is_used |= result.use_count > 0
        if op.regions:
            self._finished.update(op.walk())
        if is_used:
            self._retired.append(op.detach())
        else:
            op.erase()
