"""Reads an assemblyFormat into nodes that mean nothing yet; ops, types and attributes each bind them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from odsgen import lalr
from odsgen.diagnostics import Diagnostic, Place, suggest
from odsgen.tablegen import Record

FIELD = "assemblyFormat"
KEYWORD = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)
_PUNCTUATION = {*":,=<>()[]{}?+*-", "->", "..."}
_WHITESPACE = {"": "", " ": " ", "\\n": "\n", "\n": "\n"}
_DIRECTIVES = {
    **dict.fromkeys(("attr-dict", "attr-dict-with-keyword", "prop-dict", "params"), "BARE_DIRECTIVE"),
    **dict.fromkeys(("operands", "results", "regions", "successors"), "BARE_DIRECTIVE"),
    **dict.fromkeys(("functional-type", "type", "qualified", "ref", "struct"), "DIRECTIVE"),
}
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


@dataclass(eq=False, repr=False)
class Node:
    """Something written `offset` characters into the format of `record`."""

    record: Record
    offset: int

    @property
    def place(self) -> Place:
        return self.record.text_place(FIELD, self.offset)

    def error(self, message: str) -> Diagnostic:
        return Diagnostic(message, self.place).note(f"in the assemblyFormat of '{self.record.name}'", self.record.place)


@dataclass(eq=False, repr=False)
class Literal(Node):
    text: str

    @property
    def is_keyword(self) -> bool:
        return self.text not in _PUNCTUATION


@dataclass(eq=False, repr=False)
class Whitespace(Node):
    """A space, a newline, or the empty literal, which removes a space."""

    text: str


@dataclass(eq=False, repr=False)
class String(Node):
    """A C++ expression that is passed to a custom directive."""

    text: str


@dataclass(eq=False, repr=False)
class Variable(Node):
    name: str


@dataclass(eq=False, repr=False)
class Directive(Node):
    name: str
    arguments: Sequence[Node]


@dataclass(eq=False, repr=False)
class Custom(Node):
    name: str
    arguments: Sequence[Node]


@dataclass(eq=False, repr=False)
class OIList(Node):
    clauses: Sequence[Sequence[Node]]


@dataclass(eq=False, repr=False)
class Group(Node):
    """An optional group. The anchor is one of the nodes of either branch."""

    then: Sequence[Node]
    otherwise: Sequence[Node]
    anchor: Node


def parse_format(record: Record) -> list[Node]:
    """The elements of the record's assemblyFormat."""
    try:
        _, _, *elements = _grammar().parse(_tokens(record))
    except lalr.UnexpectedToken as problem:
        raise Node(record, problem.token[1]).error(_complaint(problem)) from None
    except lalr.TooDeep as problem:
        raise Node(record, problem.token[1]).error(_TOO_DEEP) from None
    return _Builder(record).nodes(elements)


@cache
def _grammar() -> lalr.Grammar:
    return lalr.Grammar(Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"))


def _tokens(record: Record) -> Iterator[lalr.Node]:
    terminals = _grammar().literals | _DIRECTIVES
    for found in _TOKEN.finditer(record[FIELD]):
        text = found[0]
        if (terminal := terminals.get(text, found.lastgroup)) is None:
            raise Node(record, found.start()).error(_UNFINISHED.get(text, f"unexpected character {text!r}"))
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
    hint = suggest(text, [*_DIRECTIVES, "custom", "oilist"]) if terminal == "NAME" else ""
    return f"expected directive, literal, variable, or optional group{hint}"


class _Builder:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.depth = 0

    def nodes(self, trees: Sequence[lalr.Node], anchors: list[Node] | None = None) -> list[Node]:
        """`anchors` collects the anchor, where there may be one."""
        return [self._anchor(tree[2], anchors) if tree[0] == "anchor" else self._node(tree) for tree in trees]

    def _anchor(self, tree: lalr.Node, anchors: list[Node] | None) -> Node:
        node = self._node(tree)
        if anchors is None:
            raise node.error("'^' marks the anchor of an optional group, and this element is not in one")
        if anchors:
            raise node.error("only one element can be marked as the anchor of an optional group")
        anchors.append(node)
        return node

    def _node(self, tree: lalr.Node) -> Node:
        kind, offset, *children = tree
        start = Node(self.record, offset)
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
        node = self._compound(kind, start, children)
        self.depth -= 1
        return node

    def _compound(self, kind: str, start: Node, children: Sequence[lalr.Node]) -> Node:
        at = (start.record, start.offset)
        if kind in ("directive", "custom"):
            (_, _, name), *arguments = children
            return (Directive if kind == "directive" else Custom)(*at, name, self.nodes(arguments))
        anchors: list[Node] | None = [] if kind == "group" else None
        branches = [self.nodes(branch[2:], anchors) for branch in children]
        if kind == "oilist":
            return OIList(*at, branches)
        if not anchors:
            raise start.error("optional group has no anchor element")
        return Group(*at, branches[0], branches[1] if len(branches) > 1 else (), anchors[0])


def _literal(at: Node, text: str) -> Node:
    if text in _WHITESPACE:
        return Whitespace(at.record, at.offset, _WHITESPACE[text])
    if text in _PUNCTUATION or KEYWORD.fullmatch(text):
        return Literal(at.record, at.offset, text)
    if len(text) == 1:
        problem = "single character literal must be a letter or one of '_:,=<>()[]{}?+*-'"
    elif KEYWORD.match(text):
        problem = "keywords should contain only alphanum, '_', '$', or '.' characters"
    else:
        problem = "valid keyword starts with a letter or '_'"
    raise at.error(f"expected valid literal but got '{text}': {problem}")
