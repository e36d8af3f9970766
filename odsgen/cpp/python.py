"""Python expressions, put together with no more brackets and repetition than a person would write."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from odsgen.cpp.kinds import BOOL, Kind, list_of
from odsgen.cpp.syntax import Untranslatable
from odsgen.pycode import literals

CHOICE, OR, AND, NOT, COMPARISON, BIT_OR, BIT_XOR, BIT_AND, SHIFT, SUM, PRODUCT, PREFIX, ATOM = range(13)
PRECEDENCE = {
    "if": CHOICE,
    "or": OR,
    "and": AND,
    "not": NOT,
    "|": BIT_OR,
    "^": BIT_XOR,
    "&": BIT_AND,
    **dict.fromkeys(("is", "in", "==", "!=", "<", "<=", ">", ">="), COMPARISON),
    "<<": SHIFT,
    ">>": SHIFT,
    "+": SUM,
    "-": SUM,
    **dict.fromkeys(("*", "/", "//", "%"), PRODUCT),
}
_OPPOSITES = {"is": "is not", "in": "not in", "==": "!=", "<": ">=", ">": "<="}
_OPPOSITES |= {opposite: operator for operator, opposite in _OPPOSITES.items()}
MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
_LITERAL = re.compile(r"""-?\d[\w.+-]*|["'].*|\(.*\)|[\w.]*\.?[A-Z_]{2,}|True|False""")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# What mypy can narrow.
_REFERENCE = re.compile(r"\w+(\.\w+|\[\d+\])*")
_MAX_LENGTH = 50_000  # Variables are replaced by their values, so hostile code could double at each declaration.

Bounds = tuple[int, int]
# The kinds that some code is known to have, and under `bounds_key` the bounds.
Facts = tuple[tuple[str, Kind | Bounds], ...]


class Test(NamedTuple):
    """`subject operator other`, or `isinstance(subject, other)`; several `others` are alternatives."""

    subject: str
    operator: str
    others: tuple[str, ...]


class Expression(NamedTuple):
    """Python code. A condition tells which kinds other expressions have `if_true` and `if_false`."""

    code: str
    kind: Kind
    precedence: int = ATOM
    test: Test | None = None
    opposite: Expression | None = None
    if_true: Facts = ()
    if_false: Facts = ()
    call: tuple[str, ...] = ()  # the function and the arguments, if the code is one call that may be unknown
    bounds: Bounds | None = None  # the least and greatest value of an integer, if narrower than its type's
    unwrapped: Expression | None = None  # an integer, before it was wrapped to its type's width
    items: tuple[Expression, ...] = ()  # of a list in braces
    members: tuple[tuple[str, str], ...] = ()  # shorter code for some members of the value, such as `type`

    def at(self, precedence: int) -> str:
        """The code, in brackets if it binds more loosely than `precedence`."""
        if len(self.code) > _MAX_LENGTH:
            raise Untranslatable
        return self.code if self.precedence >= precedence else f"({self.code})"

    def as_kind(self, kind: Kind) -> Expression:
        return self._replace(kind=kind)

    def fact(self, kind: Kind) -> Facts:
        return ((self.code, kind),) if _REFERENCE.fullmatch(self.code) else ()

    @property
    def bounds_key(self) -> str:
        return f"bounds of {self.code}"

    @property
    def integer(self) -> int | None:
        """The value of an integer literal."""
        return int(self.code) if self.code.removeprefix("-").isdigit() else None


class Translation(NamedTuple):
    """Python for some C++. It `may_fail` if it calls a hook or makes a cast, say, that nothing has checked."""

    expression: Expression
    may_fail: bool


TRUE, FALSE = Expression("True", BOOL), Expression("False", BOOL)


def outer_operators(code: str) -> list[str]:
    while _BRACKETS.search(code):
        code = _BRACKETS.sub("", code)
    return [word for word in code.split() if word in PRECEDENCE]


def precedence_of(code: str) -> int:
    return min(map(PRECEDENCE.__getitem__, outer_operators(code)), default=ATOM)


def infix(left: Expression, operator: str, right: Expression, kind: Kind) -> Expression:
    precedence = PRECEDENCE[operator]
    return Expression(f"{left.at(precedence)} {operator} {right.at(precedence + 1)}", kind, precedence)


def prefix(operator: str, operand: Expression, kind: Kind) -> Expression:
    return Expression(operator + operand.at(ATOM), kind, PREFIX)


def tuple_of(items: Sequence[Expression], element: Kind) -> Expression:
    return Expression(literals.tuple_of(item.code for item in items), list_of(element), items=tuple(items))


def from_test(test: Test) -> Expression:
    subject, operator, others = test
    if operator == "isinstance":
        return Expression(f"isinstance({subject}, {' | '.join(others)})", BOOL, ATOM, test)
    if len(others) > 1:
        return compare(Expression(subject, BOOL), "in", Expression(f"({', '.join(others)})", BOOL))._replace(test=test)
    opposite = Expression(f"{subject} {_OPPOSITES[operator]} {others[0]}", BOOL, COMPARISON)
    return Expression(f"{subject} {operator} {others[0]}", BOOL, COMPARISON, test, opposite)


def compare(left: Expression, operator: str, right: Expression) -> Expression:
    if "in" not in operator and _LITERAL.fullmatch(left.code) and not _LITERAL.fullmatch(right.code):
        left, operator, right = right, MIRRORED.get(operator, operator), left
    return from_test(Test(left.at(COMPARISON + 1), operator, (right.at(COMPARISON + 1),)))


def negate(condition: Expression) -> Expression:
    if condition in (TRUE, FALSE):
        return FALSE if condition == TRUE else TRUE
    opposite = condition.opposite or Expression(f"not {condition.at(NOT + 1)}", BOOL, NOT)
    return opposite._replace(opposite=condition, if_true=condition.if_false, if_false=condition.if_true)


def join(operands: Iterable[Expression], *, needs_all: bool) -> Expression:
    """`and` or `or` of some conditions."""
    neutral, decisive = (TRUE, FALSE) if needs_all else (FALSE, TRUE)
    kept = list({operand.code: operand for operand in operands if operand != neutral}.values())
    if decisive in kept:
        return decisive
    if needs_all:
        facts = tuple(fact for operand in kept for fact in operand.if_true)
        return _spell("and", _chain_equalities(kept) or [neutral])._replace(if_true=facts)
    facts = tuple(fact for operand in kept for fact in operand.if_false)
    joined = _spell("or", _merge_alternatives(kept) or [neutral])
    return joined._replace(if_false=facts)


def _spell(word: str, operands: Sequence[Expression]) -> Expression:
    if len(operands) == 1:
        return operands[0]
    precedence = PRECEDENCE[word]
    parts = [operand.code if operand.precedence == precedence else operand.at(NOT) for operand in operands]
    return Expression(f" {word} ".join(parts), BOOL, precedence)


def _merge_alternatives(operands: Sequence[Expression]) -> list[Expression]:
    """`a == 1 or a == 2` becomes `a in (1, 2)`, and likewise for `isinstance`."""
    merged: dict[object, Expression] = {}
    for operand in operands:
        test = operand.test
        can_merge = test and test.operator in ("isinstance", "is", "==") and "None" not in test.others
        key = (test.subject, test.operator) if test and can_merge else operand.code
        earlier = merged[key].test if key in merged else None
        if test and earlier:
            operand = from_test(test._replace(others=tuple(dict.fromkeys(earlier.others + test.others))))
        merged[key] = operand
    return list(merged.values())


def _chain_equalities(operands: Sequence[Expression]) -> Sequence[Expression]:
    """`a is b and b is c and c is a`, as `AllTypesMatch` puts it, becomes `a is b is c`."""
    tests = [operand.test for operand in operands if operand.test and len(operand.test.others) == 1]
    if len(tests) < max(len(operands), 2) or {test.operator for test in tests} not in ({"is"}, {"=="}):
        return operands
    terms = [test.subject for test in tests]
    if [test.others[0] for test in tests] != [*terms[1:], terms[0]]:
        return operands
    chain = f" {tests[0].operator} ".join(terms)
    opposite = Expression(f"not ({chain})", BOOL, NOT)
    return operands[:1] if len(terms) == 2 else [Expression(chain, BOOL, COMPARISON, opposite=opposite)]


def choose(test: Expression, then: Expression, otherwise: Expression) -> Expression:
    if test in (TRUE, FALSE):
        return then if test == TRUE else otherwise
    if then.kind == otherwise.kind == BOOL and {then.code, otherwise.code} & {"True", "False"}:
        if then in (TRUE, FALSE):
            test, then, otherwise = negate(test), otherwise, then
        return join([test if otherwise == FALSE else negate(test), then], needs_all=otherwise == FALSE)
    known = [arm.kind for arm in (then, otherwise) if arm.kind.name != "none"] or [then.kind]
    kind = known[0] if known[0].name == known[-1].name else Kind(known[0].root)
    kind = kind.nullable if then.kind.is_nullable or otherwise.kind.is_nullable else kind
    return Expression(f"{then.at(OR)} if {test.at(OR)} else {otherwise.code}", kind, CHOICE)
