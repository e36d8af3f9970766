"""Reads an assemblyFormat into nodes that mean nothing yet; ops, types and attributes each bind them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from odsgen import lalr
from odsgen.diagnostics import Diagnostic, Place, suggest
from odsgen.tablegen import Record

FIELD = "assemblyFormat"
KEYWORD = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)
_PUNCTUATION = {*":,=<>()[]{}?+*-", "->", "..."}
_WHITESPACE = {"": "", " ": " ", "\\n": "\n", "\n": "\n"}
_DIRECTIVES = (
    *("attr-dict", "attr-dict-with-keyword", "prop-dict", "operands", "results", "regions", "successors", "params"),
    *("functional-type", "type", "qualified", "ref", "struct", "custom", "oilist"),
)
_MAX_DEPTH = 16  # Python refuses code that is nested much deeper


@dataclass(eq=False)
class Node:
    """Something written `offset` characters into the format of `record`."""

    record: Record
    offset: int

    @property
    def place(self) -> Place:
        return self.record.text_place(FIELD, self.offset)

    def error(self, message: str) -> Diagnostic:
        return Diagnostic(message, self.place).note(f"in the assemblyFormat of '{self.record.name}'", self.record.place)


@dataclass(eq=False)
class Literal(Node):
    text: str

    @property
    def is_keyword(self) -> bool:
        return self.text not in _PUNCTUATION


@dataclass(eq=False)
class Whitespace(Node):
    """A space, a newline, or the empty literal, which removes a space."""

    text: str


@dataclass(eq=False)
class String(Node):
    """A C++ expression that is passed to a custom directive."""

    text: str


@dataclass(eq=False)
class Variable(Node):
    name: str


@dataclass(eq=False)
class Directive(Node):
    name: str
    arguments: Sequence[Node]


@dataclass(eq=False)
class Custom(Node):
    name: str
    arguments: Sequence[Node]


@dataclass(eq=False)
class OIList(Node):
    clauses: Sequence[Sequence[Node]]


@dataclass(eq=False)
class Group(Node):
    """An optional group. The anchor is one of the nodes of either branch."""

    then: Sequence[Node]
    otherwise: Sequence[Node]
    anchor: Node


def parse_format(record: Record) -> list[Node]:
    """The elements of the record's assemblyFormat."""
    try:
        tree = _parser().parse(record[FIELD])
    except (UnexpectedCharacters, UnexpectedToken) as problem:
        raise _syntax_error(record, problem) from None
    return _Builder(record).nodes(tree.children)


@cache
def _parser() -> Lark:
    return lalr.build((Path(__file__).parent / "grammar.lark").read_text(), lexer="basic")


def _syntax_error(record: Record, problem: UnexpectedCharacters | UnexpectedToken) -> Diagnostic:
    if isinstance(problem, UnexpectedCharacters):
        messages = {"`": "unexpected end of file in literal", '"': "unexpected end of file in string"}
        messages["$"] = "expected variable name"
        message = messages.get(problem.char, f"unexpected character {problem.char!r}")
        return Node(record, problem.pos_in_stream or 0).error(message)
    token = problem.token
    at = Node(record, len(record[FIELD].rstrip()) if token.type == "$END" else token.start_pos or 0)
    if "QMARK" in problem.expected:
        return at.error("expected '?' after optional group")
    if "LITERAL" in problem.expected:
        if token.type == "$END":
            return at.error("expected ')'")
        hint = suggest(token, _DIRECTIVES) if token.type == "NAME" else ""
        return at.error(f"expected directive, literal, variable, or optional group{hint}")
    spellings = {"OPEN": "'('", "RPAR": "')'", "LESSTHAN": "'<'", "MORETHAN": "'>'", "COMMA": "','", "NAME": "a name"}
    return at.error("expected " + " or ".join(text for name, text in spellings.items() if name in problem.expected))


class _Builder:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.depth = 0

    def nodes(self, trees: Sequence[Tree[Token] | Token], anchors: list[Node] | None = None) -> list[Node]:
        nodes = []
        for tree in trees:
            assert isinstance(tree, Tree)
            nodes.append(self._anchor(tree, anchors) if tree.data == "anchor" else self._node(tree))
        return nodes

    def _anchor(self, tree: Tree[Token], anchors: list[Node] | None) -> Node:
        [node] = self.nodes(tree.children[:1])
        if anchors is None:
            raise node.error("'^' marks the anchor of an optional group, and this element is not in one")
        if anchors:
            raise node.error("only one element can be marked as the anchor of an optional group")
        anchors.append(node)
        return node

    def _node(self, tree: Tree[Token]) -> Node:
        token, *rest = tree.children
        assert isinstance(token, Token)
        at = (self.record, token.start_pos or 0)
        match tree.data:
            case "literal":
                return _literal(Node(*at), token[1:-1])
            case "string":
                return String(*at, re.sub(r'\\(["\\])', r"\1", token[1:-1]))
            case "variable":
                return Variable(*at, token[1:])
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise Node(*at).error(f"format is nested more than {_MAX_DEPTH} levels deep")
        node = self._compound(tree.data, Node(*at), str(token), rest)
        self.depth -= 1
        return node

    def _compound(self, kind: str, start: Node, name: str, rest: Sequence[Tree[Token] | Token]) -> Node:
        at = (start.record, start.offset)
        if kind == "directive":
            return Directive(*at, name, self.nodes(rest))
        if kind == "custom":
            return Custom(*at, str(rest[0]), self.nodes(rest[1:]))
        anchors: list[Node] | None = [] if kind == "group" else None
        branches = [self.nodes(branch.children, anchors) for branch in rest if isinstance(branch, Tree)]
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
