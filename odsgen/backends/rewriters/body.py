"""The body of one pattern's function, and what each `$name` stands for in it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, count
from typing import NamedTuple

from odsgen.backends.rewriters.scope import PatternScope
from odsgen.cpp import kinds
from odsgen.cpp.python import Expression
from odsgen.diagnostics import suggest
from odsgen.ods.ops import Op
from odsgen.ods.parts import Arity, ValuePart
from odsgen.ods.patterns import Pattern, Symbol
from odsgen.pycode import literals, names
from odsgen.pycode.functions import Writer


class Bound(NamedTuple):
    """What a name stands for. An op has its `owner`, and a value for each result; an attribute its C++ `storage`."""

    values: Sequence[Expression]
    owner: str = ""
    storage: str = ""

    @property
    def whole(self) -> Expression:
        """One expression for all of it. An op with no results stands for itself."""
        if len(self.values) == 1:
            return self.values[0]
        if self.owner and not self.values:
            return Expression(self.owner, kinds.OPERATION)
        code = f"{self.owner}.results" if self.owner else literals.tuple_of(value.code for value in self.values)
        return Expression(code, kinds.list_of(kinds.VALUE))


def values_of(owner: str, part: ValuePart) -> Expression:
    """The accessor of an operand or result."""
    kind = {Arity.SINGLE: kinds.VALUE, Arity.OPTIONAL: kinds.VALUE.nullable}.get(part.arity, kinds.list_of(kinds.VALUE))
    return Expression(f"{owner}.{part.accessor}", kind)


def bound_op(owner: str, op: Op) -> Bound:
    return Bound([values_of(owner, result) for result in op.results], owner)


class Body:
    def __init__(self, pattern: Pattern, scope: PatternScope) -> None:
        self.pattern = pattern
        self.scope = scope
        self.out = Writer()
        self.symbols: dict[str, Bound] = {}
        self.matched_ops = ["op"]
        self.owner = "op"  # the op whose argument is being matched: a constraint's `$_op`
        self.needs = scope.called = {}
        self._locals = names.Namer(["op", "rewriter", "loc"])

    def variable(self, wanted: str) -> str:
        self._locals.taken |= self.scope.taken_names
        name = names.local_name(wanted)
        numbered = (f"{name.rstrip('_')}{number}" for number in count(2))
        return self._locals.claim(next(each for each in chain([name], numbered) if each not in self._locals.taken))

    def bind(self, symbol: Symbol, bound: Bound) -> None:
        if symbol.name and self.symbols.setdefault(symbol.name, bound) is not bound:
            raise self.pattern.error(f"symbol '{symbol.name}' bound more than once", f"${symbol.name}")

    def look_up(self, symbol: Symbol) -> Bound:
        if symbol.name not in self.symbols:
            message = f"referencing unbound symbol '{symbol.name or '_'}'{suggest(symbol.name, self.symbols)}"
            raise self.pattern.error(message, f"${symbol.name or '_'}")
        return self.select(self.symbols[symbol.name], symbol)

    def select(self, bound: Bound, symbol: Symbol) -> Bound:
        """The one result that `$name__N` picks, or else all."""
        if symbol.result is None:
            return bound
        if symbol.result >= len(bound.values):
            message = f"'{symbol.name}' has {len(bound.values)} results, so there is no result #{symbol.result}"
            raise self.pattern.error(message, f"${symbol.name}__{symbol.result}")
        return Bound([bound.values[symbol.result]])
