"""The tree of a C++ expression."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from odsgen import lalr

_TEMPLATE = r"<(?>(?:[\w\s:,*]|<(?>(?:[\w\s:,*]|<[\w\s:,*]*+>)*)>)*)>"
_NAME_PART = rf"[A-Za-z_]\w*+(?:{_TEMPLATE})?"
_TOKEN = re.compile(
    rf"""
      (?P<IGNORED> \s+ | //[^\n]* | /\*.*?\*/ | (?:const|constexpr|static|template|typename)\b )
    | (?P<KEYWORD> (?:if|else|return)\b )
    | (?P<NAME> \$\w+ | (?:::)? {_NAME_PART} (?: :: {_NAME_PART} )* )
    | (?P<CAST> \( \s* [A-Za-z_:][\w:]* \s* \) (?= \s*(?:[\w$]|::) ) (?! \s*(?:return|if)\b ) )
    | (?P<CAPTURES> \[ [\w\s&=,]* \] (?= \s*[({{] ) )
    | (?P<NUMBER> (?: 0[xX][\da-fA-F]+ | 0[bB][01]+ | (?:\d+\.?\d*|\.\d+) (?:[eE][-+]?\d+)? ) [uUlLfF]* )
    | (?P<STRING> " (?: [^"\\\n] | \\. )* " )
    | (?P<PUNCTUATION> \|\| | && | [=!<>]= | << | >> | -> | \+\+ | -- | . )
    """,
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_ESCAPE = re.compile(rb"\\(x[0-9a-fA-F]{1,2}|[0-7]{1,3}|.)")
_ESCAPED = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))


class Untranslatable(Exception):
    """C++ for which we can write no Python."""


class Name(NamedTuple):
    """A variable, a `$placeholder`, or a qualified name with its template arguments."""

    text: str


class Constant(NamedTuple):
    value: int | float | str


class Braces(NamedTuple):
    items: tuple[Node, ...]


class Call(NamedTuple):
    """A call, a construction or a cast."""

    callee: Node
    arguments: tuple[Node, ...]


class Member(NamedTuple):
    owner: Node
    name: str


class Unary(NamedTuple):
    operator: str
    operand: Node


class Binary(NamedTuple):
    left: Node
    operator: str
    right: Node


class Choice(NamedTuple):
    test: Node
    then: Node
    otherwise: Node


class Lambda(NamedTuple):
    """A lambda, whose statements have been rewritten as one expression. A parameter is a type and a name."""

    parameters: tuple[tuple[str, str], ...]
    body: Node


Node: TypeAlias = Name | Constant | Braces | Call | Member | Unary | Binary | Choice | Lambda


class _Branch(NamedTuple):
    test: Node
    then: list[Any]
    otherwise: list[Any]


class _Declaration(NamedTuple):
    variable: tuple[str, str]
    value: Node


def parse(text: str) -> Node:
    node = _parse(text)
    if node is None:
        raise Untranslatable
    return node


@cache
def _parse(text: str) -> Node | None:
    try:
        node: Node = _build(_grammar().parse(_tokens(text)))
    except (lalr.UnexpectedToken, lalr.TooDeep, Untranslatable, RecursionError, ValueError):
        return None
    return node


@cache
def _grammar() -> lalr.Grammar:
    return lalr.Grammar(Path(__file__).with_name("grammar.lark").read_text())


def _tokens(text: str) -> Iterator[lalr.Node]:
    for token in _TOKEN.finditer(text):
        terminal = token.lastgroup
        if terminal in ("KEYWORD", "PUNCTUATION"):
            terminal = _grammar().literals.get(token[0])
        if terminal != "IGNORED":
            yield terminal, token.start(), token[0]
    yield lalr.END, len(text), ""


def _build(node: lalr.Node) -> Any:
    kind, _, *children = node
    return children[0] if kind.isupper() else _BUILDERS[kind](*map(_build, children))


def _number(text: str) -> Constant:
    digits = text.rstrip("uUlL")
    if digits[:2].lower() in ("0x", "0b"):
        return Constant(int(digits, 0))
    if digits.isdigit():
        return Constant(int(digits, 8 if digits.startswith("0") else 10))
    return Constant(float(digits.rstrip("fF")))


def _text(*literals: str) -> Constant:
    def unescape(escape: re.Match[bytes]) -> bytes:
        code = escape[1]
        if code[1:] or code in b"01234567":
            return bytes([int(code.lstrip(b"x"), 16 if code.startswith(b"x") else 8)])
        return bytes([_ESCAPED.get(code[0], code[0])])

    pieces = [_ESCAPE.sub(unescape, literal[1:-1].encode("utf-8", "surrogateescape")) for literal in literals]
    return Constant(b"".join(pieces).decode("utf-8", "surrogateescape"))


def _declared(*words: str) -> tuple[str, str]:
    *type_words, name = [word for word in words if word not in ("&", "&&", "*")]
    return (" ".join(type_words), name) if type_words else (name, "")


def _declaration(variable: tuple[str, str], value: Any) -> list[_Declaration]:
    is_construction = type(value) is tuple
    return [_Declaration(variable, Call(Name(variable[0]), value) if is_construction else value)]


def _returned(statements: list[Any]) -> Node:
    """What some statements return. A declaration becomes the argument of a lambda around the rest."""
    if not statements:
        raise Untranslatable
    first, *rest = statements
    if isinstance(first, _Declaration):
        return Call(Lambda((first.variable,), _returned(rest)), (first.value,))
    if isinstance(first, _Branch):
        if not any(isinstance(arm[-1], Node) for arm in (first.then, first.otherwise) if arm):
            raise Untranslatable  # Both arms would repeat the rest, which doubles it at each branch.
        return Choice(first.test, _returned(first.then + rest), _returned(first.otherwise + rest))
    answer: Node = first
    return answer


_BUILDERS: dict[str, Any] = {
    "start": lambda node: node,
    "name": Name,
    "number": _number,
    "text": _text,
    "braces": Braces,
    "call": Call,
    "member": Member,
    "unary": Unary,
    "binary": Binary,
    "choice": Choice,
    "index": lambda owner, position: Call(Member(owner, "at"), (position,)),
    "cast": lambda name, operand: Call(Name(name[1:-1].strip()), (operand,)),
    "construct": lambda name, items: Call(Name(name), (Braces(items),)),
    "function": lambda _captures, parameters, *rest: Lambda(parameters, _returned(rest[-1])),
    "arguments": lambda *items: items,
    "parameters": lambda *items: items,
    "declared": _declared,
    "block": lambda *groups: [statement for group in groups for statement in group],
    "branch": lambda test, then, otherwise=(): [_Branch(test, then, list(otherwise))],
    "answer": lambda value: [value],
    "declaration": _declaration,
}
