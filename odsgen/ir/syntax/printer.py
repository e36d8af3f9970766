"""Writes ops, with their values, blocks and regions."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from odsgen.ir.blocks import Block, Region
from odsgen.ir.builtin.affine import AffineExpr
from odsgen.ir.builtin.affine_maps import AffineMap
from odsgen.ir.loading.context import Context
from odsgen.ir.loading.hooks import MissingHook
from odsgen.ir.loading.unregistered import UnregisteredOp
from odsgen.ir.operation import Operation
from odsgen.ir.origins import as_location
from odsgen.ir.syntax import builtin_text
from odsgen.ir.syntax.entity_printer import EntityPrinter
from odsgen.ir.syntax.naming import Names, default_dialect
from odsgen.ir.syntax.strings import is_bare_name, quote
from odsgen.ir.traits import Terminator
from odsgen.ir.uniqued import Attribute
from odsgen.ir.values import BlockArgument, Value

_INDENT = "  "
_MAX_LOOSE_PARTS = 2000


class NeedsGenericForm(Exception):
    """Raised by an op's `print` when its syntax cannot express this op, which is then printed in generic form."""


class _CustomNames(dict[type[Operation], str]):
    """The name that starts each op's custom form under one default dialect, or "" for the generic form."""

    def __init__(self, default_dialect: str, generic: bool) -> None:
        self._default_dialect = default_dialect
        self._generic = generic

    def __missing__(self, cls: type[Operation]) -> str:
        Context.current().load_hooks(cls.DIALECT)
        dialect, _, rest = cls.OPERATION_NAME.partition(".")
        name = rest if dialect == self._default_dialect and "." not in rest else cls.OPERATION_NAME
        has_custom_form = cls.print is not Operation.print and is_bare_name(name)
        return self.setdefault(cls, name if has_custom_form and not self._generic else "")


class Printer(EntityPrinter):
    """Writes MLIR's text. The `print` of an op, type or attribute receives one.

    Values are named as they are within `scope`.
    """

    def __init__(
        self,
        scope: Operation | None = None,
        *,
        generic: bool = False,
        aliases: bool = False,
        debuginfo: bool = False,
        naming: type[Names] = Names,
    ) -> None:
        super().__init__(aliases)
        self._names = naming(scope, generic)
        self._value_names = self._names.values
        self._debuginfo = debuginfo
        self._line_start = "\n"
        self._names_within = functools.cache(lambda dialect: _CustomNames(dialect, generic))
        self._custom_names = self._names_within("builtin")
        self._default_dialect: Callable[..., str] = functools.cache(default_dialect)
        self._fell_back: set[Operation] = set()

    def finish(self) -> str:
        """The whole text, with its aliases. It frees what it can first, as memory peaks here."""
        self._value_names.clear()
        text = "".join(self.parts)
        self.parts.clear()
        return self.aliases.complete(text)

    def newline(self, extra_indent: int = 0) -> None:
        """Starts a line at the op's own indentation, or some levels further in."""
        self.write(self._line_start + _INDENT * extra_indent)

    @contextmanager
    def indented(self) -> Iterator[None]:
        """The lines and regions written inside `with` stand one level further in."""
        outer = self._line_start
        self._line_start += _INDENT
        try:
            yield
        finally:
            self._line_start = outer

    # Values

    def operand(self, value: Value) -> None:
        self.write(self._value_names[value])

    def operands(self, values: Iterable[Value]) -> None:
        self.write(", ".join(map(self._value_names.__getitem__, values)))

    def successor(self, block: Block) -> None:
        self.write(self._names.blocks.get(block, "^INVALIDBLOCK"))

    def argument(
        self, value: BlockArgument, attributes: Mapping[str, Attribute] | None = None, *, with_type: bool = True
    ) -> None:
        """`%name: type {attributes}`, and its location if those are shown."""
        self.operand(value)
        if with_type:
            self.write(f": {self.text(value.type)}")
        if attributes:
            self.without_new_aliases(lambda: self.attr_dict(attributes))
        if self._debuginfo:
            location = as_location(value.origin)
            if self._use_aliases:
                self.text(location)
                self.aliases.needed_early.add(location)
            self.write(f" loc({builtin_text.location_body(self, location)})")

    def assignments(self, arguments: Iterable[Value], operands: Iterable[Value]) -> None:
        """`(%argument = %operand, ...)`"""
        names = self._value_names
        pairs = (f"{names[argument]} = {names[operand]}" for argument, operand in zip(arguments, operands, strict=True))
        self.write(f"({', '.join(pairs)})")

    def affine_map_of_operands(self, map: AffineMap, operands: Sequence[Value]) -> None:
        """`%i + 1, symbol(%n)`, with no brackets. The operands are the dimensions, then the symbols."""
        dims, symbols = operands[: map.num_dims], operands[map.num_dims :]
        self.separated(map.results, lambda result: self.affine_expr_of_operands(result, dims, symbols))

    def affine_expr_of_operands(self, expr: AffineExpr, dims: Sequence[Value], symbols: Sequence[Value]) -> None:
        names = self._value_names
        self.write(expr.text([names[dim] for dim in dims], [f"symbol({names[symbol]})" for symbol in symbols]))

    # Regions

    def region(
        self, region: Region, entry_arguments: bool = True, terminators: bool = True, empty_block: bool = False
    ) -> None:
        """`{ ... }`. The flags say whether the first block shows its arguments, its terminator, and itself if empty."""
        op, outer = region.parent_op, self._custom_names
        # The parser learns the default dialect from a custom form only.
        has_custom_form = op is not None and outer[op.__class__] and op not in self._fell_back
        self._custom_names = self._names_within(self._default_dialect(op.__class__) if op and has_custom_form else "")
        self.write("{")
        try:
            self._blocks(region, entry_arguments, terminators, empty_block)
        finally:
            self._custom_names = outer
        self.write(self._line_start + "}")

    def _blocks(self, region: Region, entry_arguments: bool, terminators: bool, empty_block: bool) -> None:
        if not region.blocks:
            return
        entry, *others = region.blocks
        predecessors = region.predecessors() if others else {}
        if (entry_arguments and entry.arguments) or (empty_block and entry.first_op is None):
            self._label(entry, predecessors.get(entry) or None)
        last = entry.last_op
        self._operations(entry, stop=last if not terminators and last and last.has_trait(Terminator) else None)
        for block in others:
            self._label(block, predecessors[block])
            self._operations(block, stop=None)

    def _label(self, block: Block, predecessors: list[Block] | None) -> None:
        self.newline()
        self.successor(block)
        if block.arguments:
            self.write("(")
            self.separated(block.arguments, self.argument)
            self.write(")")
        self.write(":")
        if predecessors is not None:
            names = ", ".join(self._names.blocks[predecessor] for predecessor in predecessors)
            count = len(predecessors)
            self.write("  // " + {0: "no predecessors", 1: f"pred: {names}"}.get(count, f"{count} preds: {names}"))

    def _operations(self, block: Block, stop: Operation | None) -> None:
        outer = self._line_start
        self._line_start = line_start = outer + _INDENT
        parts, start = self.parts, len(self.parts)
        try:
            op = block.first_op
            while op is not stop:
                assert op is not None
                self.write(line_start)
                self.operation(op)
                op = op.next_op
                if len(parts) - start > _MAX_LOOSE_PARTS:  # small strings take five times the room of their text
                    parts[start:] = ["".join(parts[start:])]
                    start += 1
        finally:
            self._line_start = outer

    # Ops

    def operation(self, op: Operation) -> None:
        """A whole op, with its result names and its location if those are shown."""
        location = self._trailing_location(op) if self._debuginfo else ""
        if results := op.results:
            self.write(f"{self._value_names[results[0]] if len(results) == 1 else self._names.result_lists[op]} = ")
        name = self._custom_names[op.__class__]
        if name and op not in self._fell_back:
            start = len(self.parts)
            try:
                self.write(name)
                op.print(self)
            except (MissingHook, NeedsGenericForm) as problem:
                self._fall_back(op, start, problem)
        else:
            self.generic_form(op)
        if location:
            self.write(location)

    def _fall_back(self, op: Operation, start: int, problem: Exception) -> None:
        if isinstance(problem, MissingHook) and Context.current().strict:
            raise op.error(problem.message) from None
        del self.parts[start:]
        self._fell_back.add(op)
        self.generic_form(op)

    def _trailing_location(self, op: Operation) -> str:
        location = op.location
        text = self.location_text(location)
        return f" loc({self.aliases.deferred_reference(location) if self._use_aliases else text})"

    def generic_form(self, op: Operation) -> None:
        """`"dialect.name"(operands) <{properties}> (regions) {attributes} : type`"""
        self.write(f"{quote(op.OPERATION_NAME)}({', '.join(map(self._value_names.__getitem__, op.operands))})")
        if op.successors:
            self.write("[")
            self.separated(op.successors, self.successor)
            self.write("]")
        # Aliases are numbered in the order of regions, types and attributes, so the properties wait.
        properties_at = len(self.parts)
        self.write("")
        if op.regions:
            self.write(" (")
            self.separated(op.regions, lambda region: self.region(region, empty_block=True))
            self.write(")")
        inputs, results = [value.type for value in op.operands], [value.type for value in op.results]
        signature = builtin_text.signature(self, inputs, results)
        properties = op.INHERENT if op.PROPERTIES is None else op.PROPERTIES
        self.parts[properties_at] = self._properties(op, properties)
        self.attr_dict(op.attributes, properties)
        self.write(f" : {signature}")

    def _properties(self, op: Operation, names: Sequence[str]) -> str:
        if isinstance(op, UnregisteredOp) and (properties := op.properties):
            return f" <{self.captured(lambda: self.without_new_aliases(lambda: self.attribute(properties)))}>"
        respelt = {name: text for name, form in op.GENERIC_FORMS if (text := form.write(op.attributes.get(name)))}
        entries = sorted((op.attributes | respelt).items())
        for _, value in entries:
            self.text(value)
        inherent = [entry for entry in entries if entry[0] in names]
        return f" <{builtin_text.dictionary(self, inherent)}>" if inherent else ""
