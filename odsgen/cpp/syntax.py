"""The tree of a C++ expression."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from odsgen import lalr

_TEMPLATE = r"<(?>(?:[\w\s:,*]|<(?>(?:[\w\s:,*]|<[\w\s:,*]*+>)*)>)*)>"
_NAME_PART = rf"[A-Za-z_]\w*+(?:{_TEMPLATE})?"
_TOKENS = rf"""
      (?P<IGNORED> \s+ | //[^\n]* | /\*.*?\*/ | (?:const|constexpr|static|template|typename)\b )
    | (?P<KEYWORD> (?:if|else|return)\b )
    | (?P<NAME> \$\w+ | (?:::)? {_NAME_PART} (?: :: {_NAME_PART} )* )
    | (?P<CAST> \( \s* [A-Za-z_:][\w:]* \s* \) (?= \s*(?:[\w$]|::) ) (?! \s*(?:return|if)\b ) )
    | (?P<CAPTURES> \[ [\w\s&=,]* \] (?= \s*[({{] ) )
    | (?P<NUMBER> (?: 0[xX][\da-fA-F]+ | 0[bB][01]+ | (?:\d+\.?\d*|\.\d+) (?:[eE][-+]?\d+)? ) [uUlLfF]* )
    | (?P<STRING> " (?: [^"\\\n] | \\. )* " )
    | (?P<PUNCTUATION> \|\| | && | [=!<>]= | << | >> | -> | \+\+ | -- | . )
"""
_TYPE_WORD = r"(?:(?:un)?signed|char|short|int|long|bool|float|double|(?:std::)?(?:u?int\w+|s?size|ptrdiff)_t)\b\s*"
# What runtime version 1 did not translate: see versions.py.
_ADDED_TOKENS = rf"""
      (?P<ADDED_CAST> (?<![\w>\]]) \( \s* (?:{_TYPE_WORD})+ \) (?= \s*[-+~!*(\w$:'] ) )
    | (?P<ADDED_NUMBER> ' (?: [^'\\\n] | \\\w+ | \\. ) ' )
"""
_FLAGS = re.VERBOSE | re.DOTALL | re.ASCII
_ESCAPE = re.compile(rb"\\(x[0-9a-fA-F]{1,2}|[0-7]{1,3}|.)")
_ESCAPED = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))


class Untranslatable(Exception):
    """C++ for which we can write no Python."""


class Meaningless(Untranslatable):
    """An operation that has no value in C++, such as `1 / 0`."""


class Name(NamedTuple):
    """A variable, a `$placeholder`, or a qualified name with its template arguments."""

    text: str


class Constant(NamedTuple):
    """A literal, and the C++ type of a number."""

    value: int | float | str
    type: str = ""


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


class Converted(NamedTuple):
    """What a lambda returns, and the type that it states for that."""

    value: Node
    type: str


class Lambda(NamedTuple):
    """A lambda, whose statements have been rewritten as one expression. A parameter is a type and a name."""

    parameters: tuple[tuple[str, str], ...]
    body: Node


Node: TypeAlias = Name | Constant | Braces | Call | Member | Unary | Binary | Choice | Converted | Lambda


class _Branch(NamedTuple):
    test: Node
    then: list[Any]
    otherwise: list[Any]


class _Declaration(NamedTuple):
    variable: tuple[str, str]
    value: Node


def parse(text: str, allows_additions: Callable[[], bool]) -> Node:
    node = _parse(text, _TOKENS)
    if re.search(_ADDED_TOKENS, text, _FLAGS) and allows_additions():
        node = _parse(text, f"{_ADDED_TOKENS} | {_TOKENS}")
    if node is None:
        raise Untranslatable
    return node


@cache
def _parse(text: str, tokens: str) -> Node | None:
    try:
        node: Node = _build(_grammar().parse(_tokens(text, tokens)))
    except (lalr.UnexpectedToken, lalr.TooDeep, Untranslatable, RecursionError, ValueError):
        return None
    return node


@cache
def _grammar() -> lalr.Grammar:
    return lalr.Grammar(Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"))


def _tokens(text: str, pattern: str) -> Iterator[lalr.Node]:
    for token in re.finditer(pattern, text, _FLAGS):
        terminal = token.lastgroup and token.lastgroup.removeprefix("ADDED_")
        if terminal in ("KEYWORD", "PUNCTUATION"):
            terminal = _grammar().literals.get(token[0])
        if terminal != "IGNORED":
            yield terminal, token.start(), token[0]
    yield lalr.END, len(text), ""


def _build(node: lalr.Node) -> Any:
    kind, _, *children = node
    return children[0] if kind.isupper() else _BUILDERS[kind](*map(_build, children))


def _number(text: str) -> Constant:
    if text.startswith("'"):
        character = str(_text(text).value)
        if not character.isascii():  # Whether `char` is signed depends on the CPU.
            raise Untranslatable
        return Constant(int.from_bytes(character.encode()), "char")
    digits = text.rstrip("uUlL")
    suffix = text[len(digits) :].lower()
    if digits[:2].lower() in ("0x", "0b"):
        value = int(digits, 0)
    elif digits.isdigit():
        value = int(digits, 8 if digits.startswith("0") else 10)
    elif suffix:
        return Constant(float(digits), "long double")
    else:
        return Constant(float(digits.rstrip("fF")), "float" if digits[-1] in "fF" else "double")
    # A literal has the first type that holds it. A decimal one is unsigned only if it says so, or nothing else fits.
    for width in (64,) if "l" in suffix else (32, 64):
        if "u" not in suffix and value.bit_length() < width:
            return Constant(value, f"int{width}_t")
        if value.bit_length() <= width and ("u" in suffix or digits.startswith("0") or width == 64):
            return Constant(value, f"uint{width}_t")
    return Constant(value, "__int128")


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


def _function(_captures: str, parameters: tuple[tuple[str, str], ...], *rest: Any) -> Lambda:
    *stated_type, statements = rest
    body = _returned(statements)
    return Lambda(parameters, Converted(body, *stated_type) if stated_type else body)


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
    "function": _function,
    "arguments": lambda *items: items,
    "parameters": lambda *items: items,
    "declared": _declared,
    "block": lambda *groups: [statement for group in groups for statement in group],
    "branch": lambda test, then, otherwise=(): [_Branch(test, then, list(otherwise))],
    "answer": lambda value: [value],
    "declaration": _declaration,
}
