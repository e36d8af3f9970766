"""Reads ops, with their values, blocks and regions."""

from __future__ import annotations

import builtins
from collections.abc import Sequence
from typing import NamedTuple

from odsgen.diagnostics import Diagnostic, Source, suggest
from odsgen.ir.blocks import Block, Region
from odsgen.ir.builtin.affine import AffineExpr
from odsgen.ir.builtin.affine_maps import AffineMap
from odsgen.ir.builtin.attributes import DictionaryAttr
from odsgen.ir.builtin.locations import Location
from odsgen.ir.operation import Operation
from odsgen.ir.syntax.affine_parser import AffineParser
from odsgen.ir.syntax.attribute_parser import location
from odsgen.ir.syntax.entity_parser import EntityParser
from odsgen.ir.syntax.generic_parser import generic_op
from odsgen.ir.syntax.naming import default_dialect
from odsgen.ir.syntax.scanner import SUFFIX_NAME, token
from odsgen.ir.syntax.scopes import Scopes, UnresolvedOperand
from odsgen.ir.syntax.strings import BARE_NAME
from odsgen.ir.uniqued import Type
from odsgen.ir.values import BlockArgument, Value

_operand = token(f"(%{SUFFIX_NAME}(?:#[0-9]++)?)")
_label = token(rf"(\^{SUFFIX_NAME})")
_result_and_name = token(f"(?:(%{SUFFIX_NAME}) = )?({BARE_NAME})")
_location_alias = token(r"(#[A-Za-z0-9_$-]++)(?![.<])")


class _LocationAlias(NamedTuple):
    """The name of a location, which may be defined further down the file."""

    name: str
    at: int


class Argument(NamedTuple):
    """An argument of a region's first block, which the op's syntax names ahead of the region."""

    name: UnresolvedOperand
    type: Type
    attributes: DictionaryAttr | None = None
    location: Location | _LocationAlias | None = None


class _Results(NamedTuple):
    """`%name`, or `%name:count`."""

    name: UnresolvedOperand
    size: int


class Parser(EntityParser):
    """Reads MLIR's text. The `parse` of an op, type or attribute receives one."""

    def __init__(self, source: Source, start: int = 0, end: int | None = None) -> None:
        super().__init__(source, start, end)
        self.scopes = Scopes(self)
        self._values = self.scopes.values
        self.op_start = 0  # the position of the name of the op being read, for `error`
        self._statement_start = 0
        self._default_dialect = "builtin"
        self._region_dialect = "builtin"  # the default around the op being read, not inside it
        self._custom_ops: dict[tuple[str, str], tuple[builtins.type[Operation], str]] = {}
        self.generic_classes: dict[str, builtins.type[Operation]] = {}
        self._deferred_locations: list[tuple[Operation | BlockArgument, _LocationAlias]] = []

    # Operands

    def operand(self) -> UnresolvedOperand:
        """`%name` or `%name#1`. `resolve` turns it into a value."""
        at = self.pos
        if (found := _operand(self.text, at)) is None:
            if self.text[at] == "%":
                raise self.syntax_error("invalid SSA name")
            raise self.missing("expected SSA operand")
        self.pos = found.end()
        return found[1], at

    def peek_operand(self) -> bool:
        return self.text[self.pos] == "%" and not self.at_next_statement()

    def accept_operand(self) -> UnresolvedOperand | None:
        return self.operand() if self.peek_operand() else None

    def operands(self, open: str | None = None, close: str | None = None) -> list[UnresolvedOperand]:
        """Any number of operands with commas between them. Outside brackets, a comma that none follows is left."""
        if open:
            return self.separated(self.operand, open, close, " in operand list")
        if (first := self.accept_operand()) is None:
            return []
        operands, text = [first], self.text
        while text[self.pos] == ",":
            comma = self.pos
            self.accept(",")
            if not self.peek_operand():
                self.leave_comma(comma, "expected SSA operand")
                break
            operands.append(self.operand())
        return operands

    def resolve(self, operand: UnresolvedOperand, type: Type) -> Value:
        value = self._values.get(operand[0])
        return value if value is not None and value.type is type else self.scopes.resolve(operand, type)

    def resolve_all(self, operands: Sequence[UnresolvedOperand], types: Type | Sequence[Type]) -> list[Value]:
        """Resolves operands that have a type each, or all the same one."""
        if isinstance(types, Type):
            return [self.resolve(operand, types) for operand in operands]
        if len(operands) != len(types):
            if self.pos == self.no_type_at:
                raise self.missing("expected non-function type")
            message = f"number of operands and types do not match: got {len(operands)} operands and {len(types)} types"
            raise self.error(message, operands[0] if operands else None)
        return list(map(self.resolve, operands, types))

    def affine_map_of_operands(self, open: str = "[") -> tuple[AffineMap, list[UnresolvedOperand]]:
        """`[%i + 1, symbol(%n)]`: a map, and its dimensions followed by its symbols."""
        reader = AffineParser(self, self.operand)
        results = self.separated(reader.expression, open, context=" in affine map")
        return reader.map_of(results), reader.dims + reader.symbols

    def affine_expr_of_operands(self) -> tuple[AffineExpr, list[UnresolvedOperand], list[UnresolvedOperand]]:
        """`%i + symbol(%n)`: an expression, its dimensions and its symbols."""
        reader = AffineParser(self, self.operand)
        return reader.expression(), reader.dims, reader.symbols

    # Arguments, blocks and regions

    def argument_name(self) -> UnresolvedOperand:
        name = self.operand()
        if "#" in name[0]:
            raise self.syntax_error("result number not allowed in argument list", name[1] + name[0].index("#"))
        return name

    def argument(self, type: Type | None = None, *, with_attributes: bool = False) -> Argument:
        """`%name: type`, or `%name` alone if `type` is given; then perhaps attributes and a location."""
        name = self.argument_name()
        if type is None:
            self.expect(":")
            type = self.type()
        attributes = DictionaryAttr(self.attr_dict()) if with_attributes and self.peek("{") else None
        return Argument(name, type, attributes, self.accept_location())

    def assignments(self) -> list[tuple[UnresolvedOperand, UnresolvedOperand]]:
        """`(%argument = %operand, ...)`, as pairs."""

        def assignment() -> tuple[UnresolvedOperand, UnresolvedOperand]:
            name = self.argument_name()
            self.accept_location()
            self.expect("=")
            return name, self.operand()

        return self.separated(assignment, "(")

    def successor(self) -> Block:
        """`^name`"""
        return self.scopes.block(*self._block_name())

    def accept_successor(self) -> Block | None:
        return None if self.text[self.pos] != "^" or self.at_next_statement() else self.successor()

    def _block_name(self) -> tuple[str, int]:
        at = self.pos
        if not (found := _label(self.text, at)):
            raise self.missing("expected block name")
        self.pos = found.end()
        return found[1], at

    def accept_region(self, arguments: Sequence[Argument] = ()) -> Region | None:
        return self.region(arguments) if self.peek("{") else None

    def region(self, arguments: Sequence[Argument] = ()) -> Region:
        """`{ ... }`. Without `arguments`, empty braces give a region with no block."""
        self.expect("{", " to begin a region")
        region = Region()
        if arguments or self.text[self.pos] != "}":
            outer = self.custom_op, self.op_start, self._region_dialect
            self.custom_op, self._region_dialect = "", self._default_dialect
            self.scopes.enter()
            self.nested(self._blocks, region, arguments)
            self.scopes.leave()
            self.custom_op, self.op_start, self._region_dialect = outer
        self.expect("}")
        return region

    def _blocks(self, region: Region, arguments: Sequence[Argument]) -> None:
        if self.text[self.pos] != "^":
            entry = region.append(Block())
            for argument in arguments:
                self.scopes.check_unused(argument.name)
                self._add_argument(entry, argument)
            self._operations(entry)
        elif arguments:
            raise self.syntax_error("invalid block name in region with named arguments")
        while self.text[self.pos] != "}":
            block = region.append(self.scopes.define_block(*self._block_name()))
            if self.peek("("):
                self.separated(lambda: self._add_argument(block, self._block_argument()), "(")  # noqa: B023
            self.expect(":", " after block name")
            self._operations(block)

    def _block_argument(self) -> Argument:
        name = self.argument_name()
        self.require(":", "expected ':' and type for SSA operand")
        return Argument(name, self.type(), None, self.accept_location())

    def _add_argument(self, block: Block, argument: Argument) -> None:
        value = block.add_argument(argument.type, self.location_at(argument.name[1]))
        self._locate(value, argument.location)
        self.scopes.define(argument.name, [value])

    # Ops

    def _operations(self, block: Block) -> None:
        text = self.text
        while text[self.pos] not in "}^":
            self.operation(block)

    def operation(self, block: Block) -> None:
        """Reads one op, with its result names and location, onto the end of `block`."""
        start = self._statement_start = self.pos
        if found := _result_and_name(self.text, start):  # the common case, in one step
            result, name = found.groups()
            at, self.pos = found.start(2), found.end()
            op = self._custom_op(name, at)
            if result and len(op.results) == 1 and result not in self._values and not self.scopes.forward_references:
                self._values[result] = op.results[0]
            elif result:
                self._name_results(op, [_Results((result, start), 1)], start)
        else:
            names = self._result_names() if self.text[start] == "%" else []
            at = self.pos
            op = self._op_after_names()
            if names:
                self._name_results(op, names, start)
        op._source, op._origin = self.source, self.base + at
        if self.text[self.pos] == "l":
            self._locate(op, self.accept_location())
        block.insert(op, None)

    @property
    def names_results(self) -> bool:
        """Whether `%name =` stands before the op being read. Ask before reading its regions."""
        return self.text[self._statement_start] == "%"

    def _result_names(self) -> list[_Results]:
        def group() -> _Results:
            if self.text[self.pos] != "%":
                raise self.missing("expected valid ssa identifier")
            name = self.argument_name()
            if not self.accept(":"):
                return _Results(name, 1)
            if not self.text[self.pos].isdigit() or (size := self.accept_integer()) is None:
                raise self.missing("expected integer number of results")
            if size < 1:
                raise self.syntax_error("expected named operation to have at least 1 result", name[1])
            return _Results(name, size)

        names = self.separated(group)
        self.expect("=", " after SSA name")
        return names

    def _name_results(self, op: Operation, names: list[_Results], at: int) -> None:
        results, wanted = op.results, sum([group.size for group in names])
        if not results:
            raise self.syntax_error("cannot name an operation with no results", at)
        if len(results) != wanted:
            raise self.syntax_error(f"operation defines {len(results)} results but was provided {wanted} to bind", at)
        first = 0
        for name, size in names:
            self.scopes.define(name, results[first : first + size])
            first += size

    def _op_after_names(self) -> Operation:
        at = self.pos
        if self.text[at] == '"':
            return generic_op(self)
        if name := self.accept_keyword():
            return self._custom_op(name, at)
        raise self.missing("expected operation name in quotes")

    def _custom_op(self, name: str, at: int) -> Operation:
        outer_dialect = self._default_dialect
        cls, self._default_dialect = self._custom_ops.get((name, outer_dialect)) or self._find_custom_op(name, at)
        self.custom_op, self.op_start = cls.OPERATION_NAME, at
        try:
            return cls.parse(self)
        except Diagnostic as problem:
            problem.location = problem.location or self.location_at(at)
            raise
        finally:
            self.custom_op, self._default_dialect = "", outer_dialect

    def accept_trailing(self, keyword: str) -> bool:
        """Like `accept`, for a keyword that may end an op: at the start of a line, the name of an op is left."""
        at = self.pos
        if not self.accept(keyword):
            return False
        op_name = keyword if "." in keyword else f"{self._region_dialect}.{keyword}"
        if self.starts_line(at) and self.context.op_class(op_name):
            self.pos = at
        return self.pos != at

    def _find_custom_op(self, name: str, at: int) -> tuple[builtins.type[Operation], str]:
        """The class, and the dialect whose ops go without a prefix in its regions."""
        full_name = name if "." in name else f"{self._default_dialect}.{name}"
        if (cls := self.context.op_class(full_name)) is None:
            raise self._unknown_custom_op(name, full_name, at)
        entry = self._custom_ops[name, self._default_dialect] = cls, default_dialect(cls)
        return entry

    def _unknown_custom_op(self, name: str, full_name: str, at: int) -> Diagnostic:
        dialect_name = full_name.partition(".")[0]
        tried = f" (tried '{full_name}' as well)" if full_name != name else ""
        if dialect := self.context.load_dialect(dialect_name):
            hint = suggest(full_name, dialect.operations)
            return self.syntax_error(f"custom op '{name}' is unknown{tried}{hint}", at)
        error = self.syntax_error(f"Dialect `{dialect_name}' not found for custom op '{name}'{tried}", at)
        return error.note(self.context.advice_for(dialect_name)) if dialect_name else error

    # Locations

    def accept_location(self) -> Location | _LocationAlias | None:
        """`loc(...)` after an op or an argument."""
        if not self.accept("loc"):
            return None
        self.expect("(", " in location")
        found: Location | _LocationAlias
        if alias := _location_alias(self.text, self.pos):
            found, self.pos = _LocationAlias(alias[1], self.pos), alias.end()
        else:
            found = location(self)
        self.expect(")", " in location")
        return found

    def _locate(self, target: Operation | BlockArgument, where: Location | _LocationAlias | None) -> None:
        if isinstance(where, _LocationAlias):
            self._deferred_locations.append((target, where))
        elif where is None:
            return
        elif isinstance(target, Operation):
            target.location = where
        else:
            target.origin = where

    def resolve_locations(self) -> None:
        """Gives ops and arguments the locations that they name by alias."""
        for target, (name, at) in self._deferred_locations:
            if name not in self.aliases:
                raise Diagnostic("operation location alias was never defined", self.location_at(at))
            if not isinstance(where := self.aliases[name].value, Location):
                raise Diagnostic(f"expected location, but found '{where}'", self.location_at(at))
            self._locate(target, where)
