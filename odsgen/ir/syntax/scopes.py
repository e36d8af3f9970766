"""The names of values and blocks while a file is read. Both may be used before they are defined."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from odsgen.diagnostics import Diagnostic, Where
from odsgen.ir.blocks import Block
from odsgen.ir.origins import location_of_op, source_location_of
from odsgen.ir.syntax.opaque import missing_parser
from odsgen.ir.syntax.scanner import Scanner
from odsgen.ir.uniqued import Type
from odsgen.ir.values import BlockArgument, OpResult, Value

UnresolvedOperand = tuple[str, int]
"""The name of a value as written, and its position."""


def _name_of(written: str) -> str:
    """`%a#0` is `%a`, and `%a#01` is `%a#1`."""
    group, _, number = written.partition("#")
    return f"{group}#{number.lstrip('0')}".removesuffix("#")


class _RegionNames:
    def __init__(self, first_value: int) -> None:
        self.first_value = first_value
        self.blocks: dict[str, Block] = {}
        self.undefined_blocks: dict[str, int] = {}


class Scopes:
    """A value is visible in the region that defines it and in those inside; a block in its own region only."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self.values: dict[str, Value] = {}  # in order of definition, so an inner region's come last
        self.forward_references: dict[str, tuple[Value, int]] = {}  # a placeholder, and the position of its first use
        self._regions = [_RegionNames(0)]

    def enter(self) -> None:
        self._regions.append(_RegionNames(len(self.values)))

    def leave(self) -> None:
        region = self._regions.pop()
        if region.undefined_blocks:
            raise self._error("reference to an undefined block", min(region.undefined_blocks.values()))
        for _ in range(len(self.values) - region.first_value):
            self.values.popitem()

    @contextmanager
    def isolated(self) -> Iterator[None]:
        """Hides every name, so that a region which is isolated from above may define it again."""
        values, outer_references = self.values.copy(), self.forward_references
        self.values.clear()
        self.forward_references = {}
        yield
        self._check_all_defined()
        self.values.update(values)
        self.forward_references = outer_references

    def _check_all_defined(self) -> None:
        if self.forward_references:
            first = min(at for _, at in self.forward_references.values())
            raise self._error("use of undeclared SSA value name", first)

    def finish(self) -> None:
        """Ends the file's own scope."""
        self._check_all_defined()
        self.leave()

    def defined(self, operand: UnresolvedOperand) -> Value | None:
        return self.values.get(_name_of(operand[0]))

    def resolve(self, operand: UnresolvedOperand, type: Type) -> Value:
        written, at = operand
        group, name = written.partition("#")[0], _name_of(written)
        value = self.values.get(name)
        if value is None and group in self.values:
            raise self._error("reference to invalid result number", at)
        if value is None:
            if name not in self.forward_references:
                self.forward_references[name] = Block([type]).arguments[0], at
            value = self.forward_references[name][0]
        if value.type is not type:
            message = f"use of value '{group}' expects different type than prior uses: '{type}' vs '{value.type}'"
            error = self._error(message, at).note("prior use here", self._where(name))
            if (hook := missing_parser(type)) and hook == missing_parser(value.type):
                error.note(f"they are compared as text, because the hook `{hook}` is not implemented")
            raise error
        return value

    def define(self, operand: UnresolvedOperand, values: Sequence[Value]) -> None:
        """Names one value, or a group of results."""
        group, at = operand
        if group in self.values:
            error = self._error(f"redefinition of SSA value '{group}'", at)
            raise error.note("previously defined here", self._where(group))
        for number, value in enumerate(values):
            name = f"{group}#{number}" if number else group
            if name in self.forward_references:
                self._replace_placeholder(name, value, at)
            self.values[name] = value

    def _replace_placeholder(self, name: str, value: Value, at: int) -> None:
        placeholder = self.forward_references[name][0]
        if placeholder.type is not value.type:
            full_name = name if "#" in name else f"{name}#0"
            error = self._error(f"definition of SSA value '{full_name}' has type '{value.type}'", at)
            raise error.note(f"previously used here with type '{placeholder.type}'", self._where(name))
        placeholder.replace_all_uses_with(value)
        del self.forward_references[name]

    def check_unused(self, operand: UnresolvedOperand) -> None:
        name, at = operand
        if name in self.values or name in self.forward_references:
            error = self._error(f"region entry argument '{name}' is already in use", at)
            raise error.note("previously referenced here", self._where(name))

    def block(self, name: str, at: int) -> Block:
        region = self._regions[-1]
        if name not in region.blocks:
            region.blocks[name] = Block()
            region.undefined_blocks[name] = at
        return region.blocks[name]

    def define_block(self, name: str, at: int) -> Block:
        block = self.block(name, at)
        if self._regions[-1].undefined_blocks.pop(name, None) is None:
            raise self._error(f"redefinition of block '{name}'", at)
        return block

    def _where(self, name: str) -> Where:
        match self.values.get(name):
            case OpResult(owner=op):
                return location_of_op(op)
            case BlockArgument(origin=origin):
                return source_location_of(origin)
        return self._scanner.location_at(self.forward_references[name][1])

    def _error(self, message: str, at: int) -> Diagnostic:
        return Diagnostic(message, self._scanner.location_at(at))
