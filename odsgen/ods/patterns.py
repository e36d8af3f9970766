"""Declarative rewrite rules: the trees of a `Pattern` record, read and checked."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from odsgen.diagnostics import Diagnostic, SourceLocation
from odsgen.ods.ops import Op
from odsgen.ods.parts import Operand
from odsgen.tablegen import Dag, Record, Records

_DIRECTIVES = ("either", "variadic", "replaceWithValue", "location", "returnType")
_INDEXED_NAME = re.compile(r"(.+)__(\d+)")


class Symbol(NamedTuple):
    """`$name`, or `$name__1` for one result of an op. `$_` and a missing name are both empty."""

    name: str = ""
    result: int | None = None

    @staticmethod
    def read(text: str | None) -> Symbol:
        indexed = _INDEXED_NAME.fullmatch(text or "")
        return Symbol(indexed[1], int(indexed[2])) if indexed else Symbol("" if text in (None, "_") else str(text))

    def __str__(self) -> str:
        return f"${self.name}" + ("" if self.result is None else f"__{self.result}")


class Leaf(NamedTuple):
    """`$x`, `F32:$x`, a constant, or a string."""

    symbol: Symbol
    value: Record | str | None


class OpNode(NamedTuple):
    """An op to match or to build. `arguments` has an entry for each of the op's; `swappable` ones lead an `either`."""

    symbol: Symbol
    op: Op
    arguments: Sequence[Node]
    swappable: frozenset[int] = frozenset()
    location: Call | None = None
    return_type: Call | None = None


class Call(NamedTuple):
    """A `NativeCodeCall`, a constraint or a directive, with its arguments."""

    symbol: Symbol
    record: Record
    arguments: Sequence[Node]

    @property
    def is_native(self) -> bool:
        return self.record.is_a("NativeCodeCall")


Node: TypeAlias = Leaf | OpNode | Call


def is_directive(node: Node, name: str) -> bool:
    return isinstance(node, Call) and node.record.name == name


def op_nodes(node: Node) -> Iterator[OpNode]:
    """The ops in a tree, outermost first."""
    if isinstance(node, OpNode):
        yield node
    for argument in () if isinstance(node, Leaf) else node.arguments:
        yield from op_nodes(argument)


def _spell_leaf(leaf: Leaf) -> str:
    if leaf.symbol.name:
        return str(leaf.symbol)
    return leaf.value.name if isinstance(leaf.value, Record) and not leaf.value.is_anonymous else "_"


def _spell(node: Node) -> str:
    if isinstance(node, Leaf):
        return _spell_leaf(node)
    arguments = ", ".join(map(_spell, node.arguments))
    if isinstance(node, OpNode):
        return f"{node.op.name}{f':${node.symbol.name}' if node.symbol.name else ''}({arguments})"
    if is_directive(node, "replaceWithValue"):
        return arguments
    return f"{'native' if node.record.is_anonymous else node.record.name}({arguments})"


class Pattern:
    """`source` is replaced with the last values of `results`, if all `constraints` hold."""

    def __init__(self, record: Record, ops: dict[str, Op]) -> None:
        self.record = record
        self._ops = ops
        source = self._read_dag(record.required("sourcePattern"))
        if not isinstance(source, OpNode):
            raise self.error("the root of a source pattern must be an op")
        self.source = source
        self.results = [self._read_dag(dag) for dag in record.required("resultPatterns")]
        self.supplements = [self._read_dag(dag) for dag in record.get("supplementalPatterns", ())]
        self.constraints = [self._read_constraint(dag) for dag in record.required("constraints")]
        self.benefit = len(list(op_nodes(source))) + self._added_benefit()

    @property
    def name(self) -> str:
        return f"rewrite_{self.source.op.record['opName']}" if self.record.is_anonymous else self.record.name

    @property
    def summary(self) -> str:
        """Such as `toy.reshape(toy.reshape($input)) -> toy.reshape($input)`."""
        return f"{_spell(self.source)} -> {', '.join(map(_spell, self.results)) or 'nothing'}"

    @property
    def ops(self) -> list[Op]:
        return [node.op for tree in (self.source, *self.results, *self.supplements) for node in op_nodes(tree)]

    def error(self, message: str, near: str = "") -> Diagnostic:
        """An error at the last occurrence of the text `near` in the definition, or else at its start."""
        source, start = self.record.location
        end = re.compile(r";\s*$|\Z", re.MULTILINE).search(source.text, start)
        found = list(re.compile(rf"{re.escape(near)}\b").finditer(source.text, start, end.start() if end else start))
        return Diagnostic(message, SourceLocation(source, found[-1].start() if near and found else start))

    def _added_benefit(self) -> int:
        delta = self.record.required("benefitDelta")
        if len(delta.args) != 1 or not isinstance(delta.args[0], int):
            raise self.error("The 'addBenefit' takes and only takes one integer value", "addBenefit")
        return delta.args[0]

    def _read_constraint(self, dag: Dag) -> Call:
        if not isinstance(dag.operator, Record) or not dag.operator.is_a("Constraint"):
            raise self.error("each entry in a pattern's list of constraints must apply a Constraint")
        if not all(dag.names):
            raise self.error("operands to additional constraints can only be symbol references", dag.operator.name)
        return Call(Symbol.read(dag.name), dag.operator, self._read_arguments(dag))

    def _read_dag(self, dag: Dag, name: str | None = None) -> OpNode | Call:
        record, symbol = dag.operator, Symbol.read(dag.name or name)
        if isinstance(record, Record) and record.is_a("Op"):
            if record.name not in self._ops:
                self._ops[record.name] = Op(record)
            return self._read_op(symbol, self._ops[record.name], self._read_arguments(dag))
        if isinstance(record, Record) and (record.is_a("NativeCodeCall") or record.name in _DIRECTIVES):
            return Call(symbol, record, self._read_arguments(dag))
        name = getattr(record, "name", str(record))
        raise self.error(f"'{name}' is not an op, a NativeCodeCall or one of {', '.join(_DIRECTIVES)}", name)

    def _read_arguments(self, dag: Dag) -> list[Node]:
        return [self._read_argument(value, name) for value, name in zip(dag.args, dag.names, strict=True)]

    def _read_argument(self, value: object, name: str | None) -> Node:
        if isinstance(value, Dag):
            return self._read_dag(value, name)
        if not isinstance(value, Record | str | None):
            raise self.error(f"'{value}' cannot stand in a pattern; for a constant, use ConstantAttr", str(value))
        return Leaf(Symbol.read(name), value)

    def _read_op(self, symbol: Symbol, op: Op, nodes: list[Node]) -> OpNode:
        trailing: dict[str, Call] = {}
        while nodes and isinstance(last := nodes[-1], Call) and last.record.name in ("location", "returnType"):
            if trailing.setdefault(last.record.name, last) is not nodes.pop():
                raise self.error(f"`{last.record.name}` directive can only be specified once", last.record.name)
        arguments, swappable = self._flatten_either(nodes)
        if len(arguments) != len(op.arguments):
            counts = f"{len(arguments)} in pattern vs. {len(op.arguments)} in definition"
            error = self.error(f"op '{op.name}' argument number mismatch: {counts}", op.record.name)
            names = ", ".join(f"${argument.name or '_'}" for argument in op.arguments)
            raise error.note(f"its arguments are ({names})", op.record.location)
        if not all(isinstance(part, Operand) for first in swappable for part in op.arguments[first : first + 2]):
            raise self.error("either can only be applied on operand", "either")
        return OpNode(symbol, op, arguments, swappable, trailing.get("location"), trailing.get("returnType"))

    def _flatten_either(self, nodes: list[Node]) -> tuple[list[Node], frozenset[int]]:
        arguments: list[Node] = []
        swappable = set()
        for node in nodes:
            if isinstance(node, Call) and is_directive(node, "either"):
                if len(node.arguments) != 2:
                    raise self.error("`either` only supports grouping two operands", "either")
                swappable.add(len(arguments))
                arguments += node.arguments
            else:
                arguments.append(node)
        return arguments, frozenset(swappable)


def read_patterns(records: Records) -> list[Pattern]:
    """Every pattern, in the order of their definitions."""
    ops: dict[str, Op] = {}
    return [Pattern(record, ops) for record in records.derived_from("Pattern")]
