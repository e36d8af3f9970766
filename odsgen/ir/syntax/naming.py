"""The names that printed text gives to values and blocks."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Sequence
from typing import Any

from odsgen.ir.blocks import Block, Region
from odsgen.ir.loading.hooks import is_implemented
from odsgen.ir.operation import Operation
from odsgen.ir.syntax.strings import to_bytes
from odsgen.ir.values import BlockArgument, Value

_NOT_IN_NAME = re.compile(r"[^A-Za-z0-9$._-]")


def default_dialect(cls: type[Operation]) -> str:
    """The dialect whose ops go without their prefix in the regions of `cls`."""
    method = _method(cls, "get_default_dialect")
    return method() if method else ""


def sanitize(name: str) -> str:
    """A suggested name, in the characters that may follow `%` or `#`."""
    if not (name.isascii() and name.isidentifier()):
        name = _NOT_IN_NAME.sub(lambda found: "_" if found[0] == " " else to_bytes(found[0]).hex().upper(), name)
    return f"_{name}" if name[0].isdigit() else name


def _method(cls: type[Operation], name: str) -> Callable[..., Any] | None:
    method = getattr(cls, name, None)
    return method if is_implemented(method) else None


class _Namers(dict[type[Operation], Callable[..., Sequence[str | None]] | None]):
    """Each class's method that suggests names, if it has one."""

    def __init__(self, method_name: str | None) -> None:
        self._method_name = method_name

    def __missing__(self, cls: type[Operation]) -> Callable[..., Sequence[str | None]] | None:
        return self.setdefault(cls, _method(cls, self._method_name) if self._method_name else None)


class _ValueNames(dict[Value, str]):
    def __missing__(self, value: Value) -> str:
        return "<<UNKNOWN SSA VALUE>>"


class Names:
    """Numbers everything inside an op, in MLIR's order.

    Sibling regions reuse each other's numbers. In generic form they do not, and ops suggest no names.
    """

    def __init__(self, root: Operation | None, generic: bool) -> None:
        self.values = _ValueNames()
        self.blocks: dict[Block, str] = {}
        self.result_lists: dict[Operation, str] = {}  # for ops with several results: `%0:2, %name`
        self._generic = generic
        self._next_value = self._next_argument = self._next_conflict = 0
        self._numbers: list[str] = []  # `%0`, `%1`, ...: one string each, for all the regions that use it
        self._taken: dict[str, None] = {}
        self._result_namers = _Namers(None if generic else "get_asm_result_names")
        self._argument_namers = _Namers(None if generic else "get_asm_block_argument_names")
        if root is not None:
            self._name_all(root)

    def _name_all(self, root: Operation) -> None:
        self._name_results(root)
        self._name_regions(root.regions)

    def _name_regions(self, regions: Sequence[Region]) -> None:
        next_numbers, taken = (self._next_value, self._next_argument, self._next_conflict), len(self._taken)
        for region in reversed(regions):
            self._name_regions(self._name_region(region))
            while len(self._taken) > taken:
                self._taken.popitem()
            if not self._generic:
                self._next_value, self._next_argument, self._next_conflict = next_numbers

    def _name_region(self, region: Region) -> list[Region]:
        """Names what is directly in the region, and returns the regions inside it."""
        inner: list[Region] = []
        self._name_suggested_arguments(region)
        for number, block in enumerate(region.blocks):
            self.blocks[block] = f"^bb{number}"
            for argument in block.arguments:
                if argument not in self.values:
                    self.values[argument] = self._argument_name(argument, is_entry=number == 0)
            self._name_ops(block, inner)
        return inner

    def _name_ops(self, block: Block, inner: list[Region]) -> None:
        values, namers = self.values, self._result_namers
        op = block.first_op
        while op is not None:
            if len(results := op.results) == 1:
                suggested = namer(op) if (namer := namers[op.__class__]) else None
                values[results[0]] = self._unique(suggested[0]) if suggested and suggested[0] else self._number()
            elif results:
                self._name_results(op)
            if op.regions:
                inner += op.regions
            op = op.next_op

    def _name_suggested_arguments(self, region: Region) -> None:
        op = region.parent_op
        if op and region.blocks and (namer := self._argument_namers[type(op)]):
            arguments = (argument for block in region.blocks for argument in block.arguments)
            for argument, name in zip(arguments, namer(op, region), strict=False):
                if name is not None:
                    self.values[argument] = self._suggested_name(argument, name)

    def _suggested_name(self, value: Value, suggestion: str) -> str:
        return self._unique(suggestion)

    def _name_results(self, op: Operation) -> None:
        cls, results = type(op), op.results
        if not results:
            return
        namer = self._result_namers[cls]
        suggestions = enumerate(namer(op)[: len(results)] if namer else ())
        groups = {start: self._suggested_name(results[start], name) for start, name in suggestions if name is not None}
        if 0 not in groups:
            groups = {0: self._suggested_name(results[0], ""), **groups}
        if len(results) == 1:
            self.values[results[0]] = groups[0]
        else:
            self._name_groups(op, groups)

    def _name_groups(self, op: Operation, groups: dict[int, str]) -> None:
        listed = []
        for start, end in itertools.pairwise([*groups, len(op.results)]):
            name, is_single = groups[start], end - start == 1
            listed.append(name if is_single else f"{name}:{end - start}")
            for number, result in enumerate(op.results[start:end]):
                self.values[result] = name if is_single else f"{name}#{number}"
        self.result_lists[op] = ", ".join(listed)

    def _number(self) -> str:
        number, self._next_value = self._next_value, self._next_value + 1
        if number == len(self._numbers):
            self._numbers.append(f"%{number}")
        return self._numbers[number]

    def _argument_name(self, argument: BlockArgument, is_entry: bool) -> str:
        if not is_entry:
            return self._number()
        self._next_argument += 1
        return self._unique(f"arg{self._next_argument - 1}")

    def _unique(self, suggestion: str) -> str:
        if not suggestion:
            return self._number()
        name = stem = "%" + sanitize(suggestion)
        while name in self._taken:
            name = f"{stem}_{self._next_conflict}"
            self._next_conflict += 1
        self._taken[name] = None
        return name
