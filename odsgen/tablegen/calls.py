"""Checks the use of a bang operator against its declaration, and builds the expression for it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from odsgen.diagnostics import counted, suggest, warn
from odsgen.lalr import Node
from odsgen.tablegen import control
from odsgen.tablegen.conversion import NUMBER
from odsgen.tablegen.expressions import Apply, Environment, Expr, Variable, shared_type, type_of
from odsgen.tablegen.operators import BANGS
from odsgen.tablegen.records import Record
from odsgen.tablegen.scopes import Scope
from odsgen.tablegen.sources import Failure
from odsgen.tablegen.types import DAG, INT, STRING, ListType, RecordType, Type, element_type
from odsgen.tablegen.values import Dag, Value

if TYPE_CHECKING:
    from odsgen.tablegen.analyzer import Analyzer

_OLD_SPELLINGS = {"getop": "getdagop", "setop": "setdagop"}


class Calls:
    def __init__(self, analyzer: Analyzer) -> None:
        self.analyzer = analyzer
        self._special_forms: dict[str, tuple[int, Callable[..., Value]]] = {
            "if": (3, self._if),
            "foreach": (3, self._foreach),
            "filter": (3, self._filter),
            "sort": (3, self._sort),
            "foldl": (5, self._foldl),
        }

    def operator_names(self) -> list[str]:
        return [f"!{name}" for name in (*BANGS, *self._special_forms, "cond", "switch")]

    def bang(self, position: int, name: str, type_node: Node | None, nodes: Sequence[Node]) -> Value:
        name = _OLD_SPELLINGS.get(name, name)
        if name not in BANGS and name not in self._special_forms:
            nearest = suggest(f"!{name}", self.operator_names())
            raise Failure(f"unknown operator '!{name}'{nearest}", position)
        operands = self._type_operand(name, type_node, position)
        if name in self._special_forms:
            count, analyze = self._special_forms[name]
            _check_count(name, len(nodes), count, count, position)
            return analyze(position, *nodes)
        operator, least, most, _ = BANGS[name]
        _check_count(name, len(nodes), least - len(operands), most and most - len(operands), position)
        for node, accepts in zip(nodes, islice(operator.accepts, len(operands), None), strict=False):
            operands.append(self.analyzer.operand(node, accepts, f"this operand of !{name}"))
        return self.call(name, operands, position)

    def _type_operand(self, name: str, type_node: Node | None, position: int) -> list[Value]:
        takes_type = name in BANGS and BANGS[name].takes_type
        if takes_type and type_node:
            return [self.analyzer.value(type_node)]
        if name == "getdagop":
            return [RecordType({})]
        if takes_type or type_node:
            raise Failure(f"!{name} takes {'no type' if type_node else f'a type, as in !{name}<Type>(...)'}", position)
        return []

    def call(self, name: str, operands: list[Value], position: int) -> Value:
        operator, _, _, result = BANGS[name]
        type_ = result if isinstance(result, Type) else result(*operands)
        if type_ is None:
            types = " and ".join(f"'{type_of(operand)}'" for operand in operands)
            raise Failure(f"the operands of !{name} have incompatible types: {types}", position)
        environment = self.analyzer.nothing_known
        if name in ("and", "or"):
            return control.ShortCircuit(operator, operands, type_, position).resolve(environment)
        if name == "subst" and all(isinstance(operand, Variable) for operand in operands):
            return self._subst_of_variables(position, *operands)
        if name == "isa":
            operands.append(type_of(operands[1]))  # which decides, should the value be `?`
        if name == "instances" and self.analyzer.scope.enclosing_definition() is None:
            environment = Environment(environment.world, {}, is_final=True)
        return Apply(operator, operands, type_, position).folded(environment, operands)

    def _subst_of_variables(self, position: int, target: Variable, replacement: Variable, value: Variable) -> Value:
        if value.name == target.name:
            return replacement
        message = "as in llvm-tblgen, !subst of three variables compares their names, so this replaces nothing"
        warn(message, self.analyzer.world.sources.location_at(position))
        return value

    def _if(self, position: int, condition: Node, *branches: Node) -> Value:
        holds = self.analyzer.operand(condition, NUMBER, "the condition of !if")
        values = [self.analyzer.value(branch) for branch in branches]
        type_ = agreed_type(values, branches, "branches of !if")
        if (known := control.truth(holds)) is not None:
            return values[0] if known else values[1]
        return control.If(control.IF, (holds, *values), type_, position)

    def cond(self, position: int, cases: Sequence[Node]) -> Value:
        conditions = [self.analyzer.operand(case[2], NUMBER, "a condition of !cond") for case in cases]
        return self._choice(position, conditions, [case[3] for case in cases], "cases of !cond")

    def switch(self, position: int, key_node: Node, cases: Sequence[Node], default: Node) -> Value:
        comparable = (*NUMBER, str, Record)
        key = self.analyzer.operand(key_node, comparable, "the key of !switch")
        labels = [self.analyzer.operand(case[2], comparable, "a case of !switch") for case in cases]
        agreed_type([key, *labels], [key_node, *cases], "key and the cases of !switch")
        conditions = [self.call("eq", [key, label], position) for label in labels]
        return self._choice(position, [*conditions, 1], [*(case[3] for case in cases), default], "values of !switch")

    def _choice(self, position: int, conditions: Sequence[Value], nodes: Sequence[Node], what: str) -> Value:
        values = [self.analyzer.value(node) for node in nodes]
        type_ = agreed_type(values, nodes, what)
        operands = [each for case in zip(conditions, values, strict=True) for each in case]
        return control.Cond(control.COND, operands, type_, position).resolve(self.analyzer.nothing_known)

    def _foreach(self, position: int, name: Node, sequence: Node, body: Node) -> Value:
        items = self.analyzer.operand(sequence, (tuple, Dag), "the sequence of !foreach")
        variable, result = self._body(body, (name, element_type(type_of(items))))
        type_ = DAG if type_of(items) is DAG else ListType(type_of(result))
        return self._iterate(control.Foreach(control.FOREACH, (variable, items, result), type_, position))

    def _filter(self, position: int, name: Node, sequence: Node, body: Node) -> Value:
        items = self.analyzer.operand(sequence, tuple, "the sequence of !filter")
        variable, keep = self._body(body, (name, element_type(type_of(items))))
        return self._iterate(control.Filter(control.FILTER, (variable, items, keep), type_of(items), position))

    def _sort(self, position: int, name: Node, sequence: Node, body: Node) -> Value:
        items = self.analyzer.operand(sequence, tuple, "the sequence of !sort")
        variable, key = self._body(body, (name, element_type(type_of(items))))
        if not any(map(type_of(key).converts_to, (INT, STRING))):
            raise Failure(f"the key of !sort must be a string or a number, but is of type '{type_of(key)}'", body[1])
        return self._iterate(control.Sort(control.SORT, (variable, items, key), type_of(items), position))

    def _foldl(self, position: int, first: Node, sequence: Node, total: Node, name: Node, body: Node) -> Value:
        start, items = self.analyzer.value(first), self.analyzer.operand(sequence, tuple, "the sequence of !foldl")
        *variables, step = self._body(body, (total, type_of(start)), (name, element_type(type_of(items))))
        type_ = agreed_type((start, step), (first, body), "start and the step of !foldl")
        return self._iterate(control.Foldl(control.FOLDL, (*variables, start, items, step), type_, position))

    def _iterate(self, iteration: control.Iteration) -> Value:
        sequence = iteration.operands[-2]
        return iteration if isinstance(sequence, Expr) else iteration.resolve(self.analyzer.nothing_known)

    def _body(self, body: Node, *declared: tuple[Node, Type]) -> list[Value]:
        """The variables, then the body that is written in terms of them."""
        outer = self.analyzer.scope
        scope, definition = Scope(outer), outer.enclosing_definition()
        for (kind, position, *text), type_ in declared:
            if kind != "ID":
                raise Failure("expected the name of a new variable", position)
            if text[0] in scope.variables or (definition and text[0] in definition.fields):
                raise Failure(f"iteration variable '{text[0]}' is already defined", position)
            scope.variables[text[0]] = Variable(text[0], type_)
        self.analyzer.scope = scope
        result = self.analyzer.value(body)
        self.analyzer.scope = outer
        return [*scope.variables.values(), result]


def agreed_type(values: Sequence[Value], nodes: Sequence[Node], what: str) -> Type:
    """The type that all the values have. Fails at the first that differs."""
    if shared := shared_type(values):
        return shared
    odd = bisect_left(range(len(values)), True, key=lambda index: shared_type(values[: index + 1]) is None)
    message = f"the {what} have incompatible types: '{shared_type(values[:odd])}' and '{type_of(values[odd])}'"
    raise Failure(message, nodes[odd][1])


def _check_count(name: str, count: int, least: int, most: int | None, position: int) -> None:
    if count < least or (most is not None and count > most):
        if most is None:
            wanted = f"{least} or more operands"
        else:
            wanted = counted(most, "operand") if least == most else f"{least} to {counted(most, 'operand')}"
        raise Failure(f"!{name} takes {wanted}, but has {count}", position)
