"""Reads an assemblyFormat into elements whose variables and directives are not bound yet."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from odsgen import lalr
from odsgen.diagnostics import suggest
from odsgen.formats.elements import (
    Clause,
    Custom,
    Directive,
    Element,
    Group,
    Literal,
    OIList,
    String,
    Variable,
    Whitespace,
)
from odsgen.tablegen import Record

FIELD = "assemblyFormat"
KEYWORD = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)
_PUNCTUATION = {*":,=<>()[]{}?+*-", "->", "..."}
_WHITESPACE = {"": "", " ": " ", "\\n": "\n", "\n": "\n"}
_DIRECTIVES = {
    **dict.fromkeys(("attr-dict", "attr-dict-with-keyword", "prop-dict", "params"), "BARE_DIRECTIVE"),
    **dict.fromkeys(("operands", "results", "regions", "successors"), "BARE_DIRECTIVE"),
    **dict.fromkeys(("functional-type", "type", "qualified", "enum", "ref", "struct"), "DIRECTIVE"),
}
DIRECTIVE_NAMES = (*_DIRECTIVES, "custom", "oilist")
_TOKEN = re.compile(
    r"""
      (?P<LITERAL> `[^`]*` )
    | (?P<STRING> "(?> (?: [^"\\] | \\. )* )" )
    | (?P<VARIABLE> \$[A-Za-z_]\w* )
    | (?P<NAME> [A-Za-z_][\w-]* )
    | \S
    """,
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_UNFINISHED = {
    "`": "unexpected end of file in literal",
    '"': "unexpected end of file in string",
    "$": "expected variable name",
}
_MAX_DEPTH = 16  # Python refuses code that is nested much deeper
_TOO_DEEP = f"format is nested more than {_MAX_DEPTH} levels deep"


def parse_format(record: Record) -> list[Element]:
    """The elements of the record's assemblyFormat."""
    try:
        _, _, *elements = _grammar().parse(_tokens(record))
    except lalr.UnexpectedToken as problem:
        raise Element(record, problem.token[1]).error(_complaint(problem)) from None
    except lalr.TooDeep as problem:
        raise Element(record, problem.token[1]).error(_TOO_DEEP) from None
    return _Builder(record).elements(elements)


@cache
def _grammar() -> lalr.Grammar:
    return lalr.Grammar(Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"))


def _tokens(record: Record) -> Iterator[lalr.Node]:
    terminals = _grammar().literals | _DIRECTIVES
    for found in _TOKEN.finditer(record[FIELD]):
        text = found[0]
        if (terminal := terminals.get(text, found.lastgroup)) is None:
            raise Element(record, found.start()).error(_UNFINISHED.get(text, f"unexpected character {text!r}"))
        yield terminal, found.start(), text
    yield lalr.END, len(record[FIELD].rstrip()), ""


def _complaint(problem: lalr.UnexpectedToken) -> str:
    terminal, _, text = problem.token
    expected = [repr(text) for text, terminal in _grammar().literals.items() if terminal in problem.expected]
    if "'?'" in expected:
        return "expected '?' after optional group"
    if "LITERAL" not in problem.expected:
        return f"expected {' or '.join(expected) or 'custom directive name identifier'}"
    if terminal == lalr.END:
        return "expected ')'"
    hint = suggest(text, DIRECTIVE_NAMES) if terminal == "NAME" else ""
    return f"expected directive, literal, variable, or optional group{hint}"


class _Builder:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.depth = 0

    def elements(self, trees: Sequence[lalr.Node], anchors: list[Element] | None = None) -> list[Element]:
        """`anchors` collects the anchor, where there may be one."""
        return [self._anchor(tree[2], anchors) if tree[0] == "anchor" else self._element(tree) for tree in trees]

    def _anchor(self, tree: lalr.Node, anchors: list[Element] | None) -> Element:
        element = self._element(tree)
        if anchors is None:
            raise element.error("'^' marks the anchor of an optional group, and this element is not in one")
        if anchors:
            raise element.error("only one element can be marked as the anchor of an optional group")
        anchors.append(element)
        return element

    def _element(self, tree: lalr.Node) -> Element:
        kind, offset, *children = tree
        start = Element(self.record, offset)
        match kind:
            case "literal":
                return _literal(start, children[0][2][1:-1])
            case "string":
                return String(self.record, offset, re.sub(r'\\(["\\])', r"\1", children[0][2][1:-1]))
            case "variable":
                return Variable(self.record, offset, children[0][2][1:])
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise start.error(_TOO_DEEP)
        element = self._compound(kind, start, children)
        self.depth -= 1
        return element

    def _compound(self, kind: str, start: Element, children: Sequence[lalr.Node]) -> Element:
        if kind in ("directive", "custom"):
            (_, _, name), *arguments = children
            return (Directive if kind == "directive" else Custom)(*start.at, name, self.elements(arguments))
        if kind == "oilist":
            return self._oilist(start, *children)
        anchors: list[Element] = []
        branches = [self.elements(branch[2:], anchors) for branch in children]
        if not anchors:
            raise start.error("optional group has no anchor element")
        return Group(*start.at, branches[0], branches[1] if len(branches) > 1 else (), anchors[0])

    def _oilist(self, start: Element, separator_tree: lalr.Node | None, *trees: lalr.Node) -> OIList:
        separator = self._element(separator_tree) if separator_tree else None
        if separator is not None and not isinstance(separator, Literal):
            raise separator.error("the separator of an oilist must be a keyword or punctuation")
        branches = [self.elements(tree[2:]) for tree in trees]
        return OIList(*start.at, [Clause(*branch[0].at, branch) for branch in branches], separator)


def _literal(start: Element, text: str) -> Element:
    if text in _WHITESPACE:
        return Whitespace(*start.at, _WHITESPACE[text])
    if text in _PUNCTUATION or KEYWORD.fullmatch(text):
        return Literal(*start.at, text)
    if len(text) == 1:
        problem = "single character literal must be a letter or one of '_:,=<>()[]{}?+*-'"
    elif KEYWORD.match(text):
        problem = "keywords should contain only alphanum, '_', '$', or '.' characters"
    else:
        problem = "valid keyword starts with a letter or '_'"
    raise start.error(f"expected valid literal but got '{text}': {problem}")
