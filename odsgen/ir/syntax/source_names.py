"""Other ways to name values: as the source did, or after the names in their locations."""

from __future__ import annotations

import itertools
from collections.abc import Iterator

from odsgen.ir.blocks import Block, Region
from odsgen.ir.builtin.locations import CallSiteLoc, FusedLoc, NameLoc
from odsgen.ir.operation import Operation
from odsgen.ir.origins import Origin, origin_of
from odsgen.ir.syntax.naming import Names, sanitize
from odsgen.ir.syntax.parser import Argument, Parser
from odsgen.ir.traits import IsolatedFromAbove
from odsgen.ir.values import BlockArgument, Value


class NameKeepingParser(Parser):
    def operation(self, block: Block) -> None:
        start = self.pos
        groups = self._result_names() if self.text[start] == "%" else []
        self.pos = start
        super().operation(block)
        assert block.last_op
        names = (name[1:] for (name, _), size in groups for _ in range(size))
        for result, name in zip(block.last_op.results, names, strict=False):
            result._name = name

    def _add_argument(self, block: Block, argument: Argument) -> None:
        super()._add_argument(block, argument)
        block.arguments[-1]._name = argument.name[0][1:]


def _name_location(origin: Origin | None) -> NameLoc | None:
    """The first within a location."""
    match origin:
        case NameLoc():
            return origin
        case CallSiteLoc():
            return _name_location(origin.callee) or _name_location(origin.caller)
        case FusedLoc():
            return next(filter(None, map(_name_location, origin.locations)), None)
    return None


def _name_location_of(value: Value) -> NameLoc | None:
    if isinstance(value, BlockArgument):
        return _name_location(value.origin)
    assert value.defining_op
    return _name_location(origin_of(value.defining_op))


class LocationNames(Names):
    """As `--mlir-use-nameloc-as-prefix` has it: the name in a location takes the place of any other."""

    def _name_ops(self, block: Block, inner: list[Region]) -> None:
        for op in block:
            self._name_results(op)
            inner += op.regions

    def _suggested_name(self, value: Value, suggestion: str) -> str:
        location = _name_location_of(value)
        return self._unique(location.name if location else suggestion)

    def _argument_name(self, argument: BlockArgument, is_entry: bool) -> str:
        location = _name_location_of(argument)
        if location is None:
            return super()._argument_name(argument, is_entry)
        if is_entry:
            self._next_argument += 1
        return self._unique(location.name)


class KeptNames(Names):
    """Gives each value its name from the source, and other values names that the source does not have.

    It goes in the order of the text, as the parser does, so a region may use a name that comes again after it.
    """

    def _name_all(self, root: Operation) -> None:
        self._reserved: set[str] = set()
        self._suffixes: dict[str, Iterator[int]] = {}
        self._visit_op(root, is_root=True)

    def _visit_op(self, op: Operation, is_root: bool = False) -> None:
        outer = self._reserved, self._suffixes, self._next_value, self._next_argument
        is_scope = is_root or op.has_trait(IsolatedFromAbove)
        if is_scope:
            self._reserved = {f"%{value._name}" for value in _values_in(op) if value._name}
            self._suffixes = {}
        for region in op.regions:
            self._visit_region(region)
        if is_scope:
            self._reserved, self._suffixes, self._next_value, self._next_argument = outer
        if op.results and op.results[0] not in self.values:
            self._name_results(op)

    def _visit_region(self, region: Region) -> None:
        taken = len(self._taken)
        self._name_suggested_arguments(region)
        self._name_values_used_early(region)
        for number, block in enumerate(region.blocks):
            self.blocks[block] = f"^bb{number}"
            for argument in block.arguments:
                if argument not in self.values:
                    self.values[argument] = self._argument_name(argument, is_entry=number == 0)
            for op in block:
                self._visit_op(op)
        while len(self._taken) > taken:
            self._taken.popitem()

    def _name_values_used_early(self, region: Region) -> None:
        """Such a name is in use from there on, so no region between the use and the definition may have it."""
        used: set[Value] = set()
        for number, block in enumerate(region.blocks):
            for argument in block.arguments:
                if argument in used and argument not in self.values:
                    self.values[argument] = self._argument_name(argument, is_entry=number == 0)
            for op in block:
                used.update(operand for inner in op.walk() for operand in inner.operands)
                if not used.isdisjoint(op.results):
                    self._name_results(op)

    def _name_results(self, op: Operation) -> None:
        names = [result._name for result in op.results]
        if not any(names):
            super()._name_results(op)
            return
        starts = [index for index, name in enumerate(names) if index == 0 or name != names[index - 1]]
        self._name_groups(op, {start: self._suggested_name(op.results[start], "") for start in starts})

    def _argument_name(self, argument: BlockArgument, is_entry: bool) -> str:
        if argument._name or not is_entry:
            return self._suggested_name(argument, "")
        self._next_argument += 1
        return self._suggested_name(argument, f"arg{self._next_argument - 1}")

    def _suggested_name(self, value: Value, suggestion: str) -> str:
        if not value._name:
            return self._unique(suggestion)
        if f"%{value._name}" not in self._taken:
            return self._take(f"%{value._name}")
        return self._unique("" if value._name.isdecimal() else value._name)

    def _number(self) -> str:
        while not self._is_free(name := f"%{self._next_value}"):
            self._next_value += 1
        self._next_value += 1
        return self._take(name)

    def _unique(self, suggestion: str) -> str:
        if not suggestion:
            return self._number()
        stem = f"%{sanitize(suggestion)}"
        suffixed = (f"{stem}_{number}" for number in self._suffixes.setdefault(stem, itertools.count()))
        return self._take(next(filter(self._is_free, itertools.chain([stem], suffixed))))

    def _is_free(self, name: str) -> bool:
        return name not in self._taken and name not in self._reserved

    def _take(self, name: str) -> str:
        self._taken[name] = None
        return name


class KeptAndLocationNames(KeptNames):
    def _suggested_name(self, value: Value, suggestion: str) -> str:
        location = _name_location_of(value)
        return super()._suggested_name(value, location.name if location else suggestion)


def _values_in(op: Operation) -> Iterator[Value]:
    for inner in op.walk():
        yield from inner.results
        yield from (argument for region in inner.regions for block in region.blocks for argument in block.arguments)
