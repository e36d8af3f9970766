"""Our driver against lark's own, on random sentences of each grammar and on damaged ones."""

import random
from collections import defaultdict
from pathlib import Path

import lark
import pytest

from odsgen import lalr

ROOT = Path(__file__).parents[1]
GRAMMARS = sorted([*(ROOT / "odsgen").rglob("*.lark"), *(ROOT / "compiler").rglob("*.lark")])


def sentences(rules, chance):
    """For each rule, some lists of terminals that are derived through it."""
    by_origin, shortest = defaultdict(list), {}
    for rule in rules:
        by_origin[rule.origin].append(rule)
    while len(shortest) < len(by_origin):
        ready = [rule for rule in rules if all(symbol.is_term or symbol in shortest for symbol in rule.expansion)]
        shortest = {rule.origin: rule for rule in ready} | shortest

    def derive(symbols, depth):
        for symbol in symbols:
            if symbol.is_term:
                yield str(symbol.name)
            else:
                rule = chance.choice(by_origin[symbol]) if depth > 0 else shortest[symbol]
                yield from derive(rule.expansion, depth - 1)

    reached = [lark.grammar.NonTerminal("start")]
    surroundings = {reached[0]: ([], [])}
    for origin in reached:
        before, after = surroundings[origin]
        for symbols in (rule.expansion for rule in by_origin[origin]):
            yield from (list(derive([*before, *symbols, *after], depth)) for depth in range(4))
            for position, symbol in enumerate(symbols):
                if not symbol.is_term and symbol not in surroundings:
                    surroundings[symbol] = [*before, *symbols[:position]], [*symbols[position + 1 :], *after]
                    reached.append(symbol)
    assert len(reached) == len(by_origin)


def plain(tree):
    if isinstance(tree, lark.Token):
        return tree.type, tree.start_pos
    return tree and (tree.data, *map(plain, tree.children))


def larks_outcome(parser, terminals):
    state = parser.parse_interactive("")
    try:
        for position, terminal in enumerate([*terminals, lalr.END]):
            tree = state.feed_token(lark.Token(terminal, "", position))
    except lark.UnexpectedToken as problem:
        return problem.token.start_pos
    return plain(tree)


def our_outcome(grammar, terminals):
    def plain(node):
        return node and (node[:2] if node[0].isupper() else (node[0], *map(plain, node[2:])))

    try:
        return plain(grammar.parse((name, position, "") for position, name in enumerate([*terminals, lalr.END])))
    except lalr.UnexpectedToken as problem:
        return problem.token[1]


@pytest.mark.parametrize("path", GRAMMARS, ids=lambda path: path.parent.name)
def test_the_same_tree_or_the_same_token_refused(path):
    text = path.read_text(encoding="utf-8")
    text += "" if "\nstart:" in text else "\nstart: module\n"  # Toy's
    theirs, ours = lark.Lark(text, parser="lalr", lexer="basic"), lalr.Grammar(text)
    for _ in range(2):  # the second is loaded from the cache
        stored = lalr.build(text, lexer="basic")
    chance, outcomes = random.Random(1), set()
    for sentence in sentences(theirs.rules, chance):
        cut = chance.randint(0, len(sentence))
        for terminals in (sentence, sentence[:cut] + sentence[cut + 1 :]):
            expected = larks_outcome(theirs, terminals)
            assert our_outcome(ours, terminals) == larks_outcome(stored, terminals) == expected, terminals
            outcomes.add(type(expected))
    assert outcomes == {tuple, int}
