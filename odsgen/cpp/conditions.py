"""Conditions, in a logic of three values: what needs a missing hook is unknown, and unknown never rejects.

The third value needs no place at run time. A part that may be unknown counts as true (`possibly`), or under an odd
number of negations as false (`certainly`), so the whole is false only if it is false whatever the hooks would say.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from odsgen.cpp import python
from odsgen.cpp.kinds import BOOL, Kind
from odsgen.cpp.python import Expression
from odsgen.cpp.syntax import Binary, Call, Converted, Lambda, Name, Node, Unary
from odsgen.cpp.translator import Bindings, Translator
from odsgen.ods.cpp_names import unqualified
from odsgen.ods.predicates import Code, Junction, Negation, Predicate, Wrapper

_Part = TypeVar("_Part")
_QUANTIFIERS = ("all_of", "any_of", "none_of")
_CHILD = "$_child"


class Conditions(Translator):
    """`assumed` is what an unknown counts as. It is None inside a value, which an unknown makes unknown."""

    def predicate(self, predicate: Predicate, known: Bindings, assumed: bool | None = True) -> Expression:
        match predicate:
            case Junction(needs_all, children):
                return _join(children, known, needs_all, lambda child, known: self.predicate(child, known, assumed))
            case Negation(child):
                return python.negate(self.predicate(child, known, _flip(assumed)))
            case Wrapper(code, child):
                return self.predicate(code, known._replace(child=child), assumed)
        self.code = predicate
        translated = self.parse_and(lambda node: self.condition(node, known, assumed), predicate.text)
        return translated or self._assume(self.as_hook(predicate, known, "check_predicate", BOOL), assumed)

    def as_hook(self, code: Code, known: Bindings, name: str, result: Kind) -> Expression:
        """Leaves a whole piece of C++ to a hook, which takes the op or else the variables that the C++ names."""
        words = set(re.findall(r"\$?\w+", code.text)) | ({"$_self"} if _CHILD in code.text else set())
        op = known.variables.get("this")
        arguments = [op] if op else [value for word, value in known.variables.items() if word in words]
        return self.hook(name, arguments, result, f"the C++ `{code.one_line}`")

    def is_logical(self, node: Node) -> bool:
        match node:
            case Unary("!", _) | Binary(_, "&&" | "||", _):
                return True
            case Call(Name(name), (_, _)):
                return unqualified(name) in _QUANTIFIERS
        return isinstance(node, Name) and node.text == _CHILD

    def condition(self, node: Node, known: Bindings, assumed: bool | None = None) -> Expression:
        match node:
            case Unary("!", operand):
                return python.negate(self.condition(operand, known, _flip(assumed)))
            case Binary(_, "&&" | "||" as operator, _):
                parts = reversed([*_operands_backwards(node, operator)])
                return _join(parts, known, operator == "&&", lambda part, known: self.condition(part, known, assumed))
            case Converted(returned, "bool"):
                return self.condition(returned, known, assumed)
            case Name(text) if text == _CHILD:
                return self.predicate(known.child or Code("$", self.code.location), known._replace(child=None), assumed)
            case Call(Name(name), (items, function)) if unqualified(name) in _QUANTIFIERS:
                return self._quantified(unqualified(name), items, function, known, assumed)
            case Call(Lambda(_, body) as function, arguments):
                unknowns = self.unknowns
                inside = self.applying(function, arguments, known)
                if self.unknowns == unknowns:
                    return self.condition(body, inside, assumed)
                return self._assume(self.condition(body, inside), assumed)
        unknowns = self.unknowns
        holds = self.truth(self.value(node, known, BOOL))
        if self.unknowns == unknowns:
            return holds
        # Inside the lambda, mypy forgets what a test has shown about a member of the op.
        lasting = {code: kind for code, kind in known.facts.items() if not code.startswith("self.")}
        if assumed is not None and lasting != known.facts:
            holds = self.truth(self.value(node, known._replace(facts=lasting), BOOL))
        return self._assume(holds, assumed)

    def _quantified(self, name: str, items: Node, function: Node, known: Bindings, assumed: bool | None) -> Expression:
        body, inside, clause = self.iterating(items, function, known)
        holds = self.condition(body, inside, _flip(assumed) if name == "none_of" else assumed)
        if "lambda: " in holds.code and _is_captured(clause.split()[1], holds.code):
            self.scope.waived_lints.add("B023")  # each such lambda is called before the loop goes on
        if name == "all_of":
            return holds if holds == python.TRUE else Expression(f"all({holds.code} {clause})", BOOL)
        some = Expression(f"any({holds.code} {clause})", BOOL)
        return some if name == "any_of" else python.negate(some)

    def _assume(self, holds: Expression, assumed: bool | None) -> Expression:
        if assumed is None:
            return holds
        question = ", ".join(holds.call) or f"lambda: {holds.code}"
        return Expression(f"predicates.{'possibly' if assumed else 'certainly'}({question})", BOOL)


def _is_captured(variable: str, code: str) -> bool:
    lambdas = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Lambda))
    return any(isinstance(node, ast.Name) and node.id == variable for each in lambdas for node in ast.walk(each))


def _flip(assumed: bool | None) -> bool | None:
    return None if assumed is None else not assumed


def _operands_backwards(node: Node, operator: str) -> Iterator[Node]:
    while isinstance(node, Binary) and node.operator == operator:
        yield node.right
        node = node.left
    yield node


def _join(
    parts: Iterable[_Part], known: Bindings, needs_all: bool, translate: Callable[[_Part, Bindings], Expression]
) -> Expression:
    """Each part is translated knowing that those before it did not settle the answer."""
    operands = []
    for part in parts:
        operands.append(operand := translate(part, known))
        known = known.assuming(operand.if_true if needs_all else operand.if_false)
    return python.join(operands, needs_all=needs_all)
