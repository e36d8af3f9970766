"""The conversion driver, which every lowering goes through."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from types import NotImplementedType
from typing import Any, Protocol

from odsc.passes.casts import cast_after, is_cast, reconcile_casts
from odsc.rules import Rules
from odsgen.ir import Block, BlockArgument, Diagnostic, Operation, Region, Type, Value
from odsgen.ir.origins import located_at, origin_of, source_location_of
from odsgen.ir.rewrite.rewriter import Replacement, WatchedInsertionPoint, replacement_values
from odsgen.ir.values import pass_name_on

__all__ = ["Conversion", "Lowerings", "TypeConverter", "convert"]

_MOST_STAGES = 64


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
    Conversion(lowerings, type_converter or TypeConverter())._run(root, backwards)
    ops = list(root.walk())[1:]
    casts = reconcile_casts([op for op in ops if is_cast(op)])
    if is_legal is None:
        return
    # A cast is only the trace of another op that stayed, so that op is the one to name.
    for op in ops:
        if not is_cast(op) and not is_legal(op):
            raise op.error(f"failed to legalize operation '{op.OPERATION_NAME}'")
    for cast in casts:
        if not is_legal(cast):
            raise _unresolved(cast)


def _unresolved(cast: Operation) -> Diagnostic:
    given, wanted = (", ".join(f"'{value.type}'" for value in values) for values in (cast.operands, cast.results))
    problem = cast.error(f"failed to legalize unresolved materialization from ({given}) to ({wanted})")
    user = next(user for result in cast.results for user in result.users)
    return problem.note(f"'{user.OPERATION_NAME}' uses it here", source_location_of(origin_of(user)))


class Conversion:
    """One run of the driver, as a lowering sees it.

    Until the run ends, an op that is not lowered yet keeps operands of the old types, even where their
    definitions have left the IR. `value` gives what stands for them now.
    """

    def __init__(self, lowerings: Lowerings, type_converter: TypeConverter) -> None:
        self.type = type_converter
        self._table = lowerings.table
        self._replacements: dict[Value, Value] = {}
        self._casts: dict[Value, Value] = {}
        self._retired: list[Operation] = []
        self._finished: set[Operation] = set()
        self._built: list[Operation] = []
        self._insertion_point = WatchedInsertionPoint(self._built.append)

    def types(self, types: Iterable[Type]) -> list[Type]:
        return [self.type(each) for each in types]

    def value(self, value: Value) -> Value:
        """The value of the converted type that stands for `value`."""
        value = self._latest(value)
        wanted = self.type(value.type)
        if wanted is value.type:
            return value
        if value not in self._casts:
            self._casts[value] = cast_after(value, wanted)
        return self._casts[value]

    def values(self, values: Iterable[Value]) -> list[Value]:
        return [self.value(value) for value in values]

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

    def _run(self, root: Operation, backwards: bool) -> None:
        with self._insertion_point:
            stage = 0
            while ops := [op for op in root.walk() if op.OPERATION_NAME in self._table and op not in self._finished]:
                for op in reversed(ops) if backwards else ops:
                    self._lower(op, stage)
                stage += 1
        for op in self._retired:
            for inner in op.walk():
                inner.set_operands(())
        for old in self._replacements:
            if old.use_count:
                old.replace_all_uses_with(cast_after(self._latest(old), old.type))

    def _lower(self, op: Operation, stage: int) -> None:
        if op in self._finished or op.parent_block is None:
            return
        if stage > _MOST_STAGES:
            raise op.op_error("is still being lowered after many steps; the lowerings form a cycle")
        self._insertion_point.before = op
        with located_at(op):
            replacement = self._table[op.OPERATION_NAME](op, self.values(op.operands), self)
        built = [new for new in self._built if new.OPERATION_NAME in self._table]
        self._built.clear()
        if replacement is NotImplemented:
            self._finished.add(op)
        else:
            self._retire(op, replacement_values(op, () if replacement is None else replacement))
        for new in built:
            self._lower(new, stage + 1)

    def _retire(self, op: Operation, values: Sequence[Value]) -> None:
        for result, value in zip(op.results, values, strict=True):
            self.replace(result, value)
        if op.regions:
            self._finished.update(op.walk())
        if any(result.use_count for result in op.results):
            self._retired.append(op.detach())
        else:
            op.erase()
