"""Loops and multiclasses: bodies that are analysed once and expanded for each use."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from odsgen.tablegen.control import truth
from odsgen.tablegen.definitions import Check, Definition, Template
from odsgen.tablegen.expressions import Environment, Expr, Variable
from odsgen.tablegen.sources import Failure
from odsgen.tablegen.values import Value, brief


class Loop(NamedTuple):
    position: int
    items: Value
    variable: Variable
    body: list[Entry]


class Branch(NamedTuple):
    position: int
    condition: Value
    then: list[Entry]
    otherwise: list[Entry]


Entry = Definition | Check | Loop | Branch


class Multiclass(Template):
    def __init__(self, name: str) -> None:
        super().__init__(name, "::")
        self.body: list[Entry] = []


class Expansion:
    """Copies entries with what is known put in. A complete expansion leaves no loop or branch."""

    def __init__(self, environment: Environment, is_complete: bool, used_at: int | None = None) -> None:
        self.environment = environment
        self.is_complete = is_complete
        self.used_at = used_at

    def of(self, entries: list[Entry]) -> Iterator[Entry]:
        """Lazy, so that a turn of a loop can refer to the defs of the turns before it."""
        for entry in entries:
            if isinstance(entry, Definition):
                try:
                    yield entry.resolved(self.environment, self.used_at)
                except Failure as failure:
                    raise failure.within("while expanding this def", entry.positions[-1]) from None
            elif isinstance(entry, Check):
                yield entry.resolved(self.environment)
            elif isinstance(entry, Loop):
                yield from self._loop(entry)
            else:
                yield from self._branch(entry)

    def _loop(self, loop: Loop) -> Iterator[Entry]:
        items = self._decided(loop.items)
        if isinstance(items, tuple):
            environment, outer_values = self.environment, self.environment.loop_values
            for item in items:
                environment.world.spend(1)
                environment.bindings[loop.variable] = item
                environment.loop_values = outer_values | {loop.variable.name: item}
                yield from self.of(loop.body)
            environment.bindings.pop(loop.variable, None)
            environment.loop_values = outer_values
        elif self.is_complete:
            raise Failure(f"attempting to loop over '{brief(items)}', expected a list", loop.position)
        else:
            yield Loop(loop.position, items, loop.variable, list(self.of(loop.body)))

    def _branch(self, branch: Branch) -> Iterator[Entry]:
        condition = self._decided(branch.condition)
        if (holds := truth(condition)) is not None:
            yield from self.of(branch.then if holds else branch.otherwise)
        elif self.is_complete:
            raise Failure(f"unable to resolve if condition '{brief(condition)}'", branch.position)
        else:
            yield Branch(branch.position, condition, list(self.of(branch.then)), list(self.of(branch.otherwise)))

    def _decided(self, value: Value) -> Value:
        value = self.environment.resolve(value)
        if self.is_complete and isinstance(value, Expr):
            return value.resolve(Environment(self.environment.world, {}, is_final=True))
        return value


def definitions_in(entries: list[Entry]) -> Iterator[Definition]:
    for entry in entries:
        if isinstance(entry, Definition):
            yield entry
        elif isinstance(entry, Loop):
            yield from definitions_in(entry.body)
        elif isinstance(entry, Branch):
            yield from definitions_in(entry.then + entry.otherwise)
