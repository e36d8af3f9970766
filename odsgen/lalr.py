"""Parsers from lark grammars, with their LALR tables cached.

`Grammar` runs those tables itself: faster than lark does, and without importing it. docs/tablegen.md has the figures.
"""

from __future__ import annotations

import marshal
from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from odsgen import cache

if TYPE_CHECKING:
    from lark import Lark
    from lark.grammar import Rule

Node = tuple[Any, ...]
"""`(kind, position, *children)`, shaped as lark shapes a tree. A token is `(terminal, position, text)`."""

END = "$END"
MAX_STACK = 2000
_TABLE_FORMAT = "1"

_Reducer = Callable[[list[Any]], Any]


class UnexpectedToken(Exception):
    def __init__(self, token: Node, expected: list[str]) -> None:
        self.token = token
        self.expected = expected


class TooDeep(Exception):
    def __init__(self, token: Node) -> None:
        self.token = token


def build(text: str, transformer: Any = None, **options: Any) -> Lark:
    """lark's own LALR parser for a grammar, where a `Tree` or a transformer is worth the start-up time."""
    from io import BytesIO
    from pickle import loads

    import lark

    name = cache.key("lark", lark.__version__, repr(options), text)
    stored = cache.fetch(name)
    if stored is None:
        lark.Lark(text, parser="lalr", **options).save(saved := BytesIO())
        cache.store(name, stored := saved.getvalue())
    tables = loads(stored)
    parser: Lark = lark.Lark._load_from_dict(tables["data"], tables["memo"], transformer=transformer)  # type: ignore[no-untyped-call]
    return parser


class Grammar:
    """A lark grammar whose first rule is `start`. The caller supplies the tokens, and ends them with `END`."""

    def __init__(self, text: str) -> None:
        name = cache.key("lalr", _TABLE_FORMAT, str(marshal.version), text)
        tables = cache.fetch_value(name)
        if tables is None:
            cache.store_value(name, tables := _compile(text))
        literals, self._states, self._start, self._accept, rules = tables
        self.literals: dict[str, str] = literals
        """The terminal of each keyword and punctuation mark."""
        self._rules = [(origin, size, _reducer(size, *shape)) for origin, size, *shape in rules]

    def parse(self, tokens: Iterable[Node]) -> Node:
        table, rules = self._states, self._rules
        states = [self._start]
        nodes: list[Any] = []
        for token in tokens:
            terminal = token[0]
            while (action := table[states[-1]].get(terminal)) is not None and action < 0:
                origin, size, reduce = rules[~action]
                if size == 0:
                    nodes.append(reduce([token]))
                elif reduce:
                    nodes[-size:] = (reduce(nodes[-size:]),)
                states[len(states) - size :] = (table[states[-size - 1]][origin],)
                if terminal is END and states[-1] == self._accept:
                    return tuple(nodes[0])
            if action is None:
                raise UnexpectedToken(token, self._expected(states))
            states.append(action)
            nodes.append(token)
            if len(states) > MAX_STACK:
                raise TooDeep(token)
        raise ValueError("the tokens do not end in END")

    def _expected(self, states: list[int]) -> list[str]:
        return [symbol for symbol in self._states[states[-1]] if symbol.isupper() and self._shifts(states, symbol)]

    def _shifts(self, states: list[int], terminal: str) -> bool:
        """LALR merges states, so a terminal that one lists may still be refused a few reductions later."""
        while (action := self._states[states[-1]].get(terminal)) is not None and action < 0:
            origin, size, _ = self._rules[~action]
            states = [*states[: len(states) - size], self._states[states[-size - 1]][origin]]
            if terminal == END and states[-1] == self._accept:
                return True
        return action is not None


def _reducer(size: int, kind: str, kept: list[int], spliced: list[int], inlines: bool) -> Any:
    """The function that makes a rule's node from its symbols' nodes, or None where the node is its one symbol's."""
    if inlines and not spliced and len(kept) == 1:
        return itemgetter(kept[0]) if size > 1 else None
    if not spliced and not kind.startswith("_"):
        return _fixed_reducer(kind, kept)
    extends_first = kind.startswith("_") and spliced[:1] == [0]
    added = kept[1:] if extends_first else kept

    def reduce(nodes: list[Any]) -> Any:
        # A repetition grows in place, or a long one would take quadratic time.
        node = nodes[0] if extends_first else [kind, nodes[0][1]]
        for index in added:
            if index in spliced:
                node += nodes[index][2:]
            else:
                node.append(nodes[index] if index >= 0 else None)
        if kind[0] == "_":
            return node
        return node[2] if inlines and len(node) == 3 else tuple(node)

    return reduce


def _fixed_reducer(kind: str, kept: list[int]) -> _Reducer:
    pick = itemgetter(-3, -2, *kept)

    def reduce(nodes: list[Any]) -> Any:
        nodes += (kind, nodes[0][1], None)
        return pick(nodes)

    return reduce


def _compile(text: str) -> tuple[Any, ...]:
    """Tables of plain data. An action is the state to shift to, or the complement of the rule to reduce by."""
    from lark import Lark
    from lark.parsers.lalr_analysis import Shift

    parser = Lark(text, parser="lalr", lexer="basic")
    table = parser.parse_interactive("").parser_state.parse_conf.parse_table
    numbers = {rule: number for number, rule in enumerate(parser.rules)}
    states = [
        {str(symbol): to if action is Shift else ~numbers[to] for symbol, (action, to) in table.states[state].items()}
        for state in range(len(table.states))
    ]
    literals = {each.pattern.value: str(each.name) for each in parser.terminals if each.pattern.type == "str"}
    return literals, states, table.start_states["start"], table.end_states["start"], list(map(_describe, parser.rules))


def _describe(rule: Rule) -> tuple[Any, ...]:
    """A rule's origin and size, then the arguments of `_reducer`. The index -1 stands for an absent `[option]`."""
    symbols = rule.expansion
    indices = iter(range(len(symbols)))
    layout = [-1 if absent else next(indices) for absent in rule.options.empty_indices or [False] * len(symbols)]
    kept = [index for index in layout if index < 0 or not getattr(symbols[index], "filter_out", False)]
    spliced = [index for index, symbol in enumerate(symbols) if not symbol.is_term and symbol.name.startswith("_")]
    origin = str(rule.origin.name)
    inlines = rule.options.expand1 and not rule.alias
    return origin, len(symbols), str(rule.alias or origin), kept, spliced, inlines
