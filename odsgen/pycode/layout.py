"""Breaks over-long lines of Python at brackets and operators, so that backends write one statement a line."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Sequence
from typing import NamedTuple

from odsgen.pycode.literals import LINE_WIDTH, split_escaped

STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_TOKEN = re.compile(rf"\s*(?:f?{STRING}|[\w.]+|->|[-+*/<>=!:|&]+|.)")
_STATEMENT_KEYWORDS = {"return", "if", "elif", "while", "assert", "yield"}
_INDENT = "    "
# Where an expression in brackets may break, loosest first: the line breaks before these.
_OPERATORS = ({"for"}, {"if", "else"}, {"or"}, {"and"}, {"==", "!=", "is", "<", "<=", ">", ">="}, {"|"}, {"+", "-"})


class _Brackets(NamedTuple):
    open: str
    inside: Sequence[_Piece]
    close: str


_Piece = str | _Brackets


def wrap(source: str) -> str:
    """`source` with every line that is too long spread over several."""
    return "\n".join(part for line in source.split("\n") for part in _wrap_line(line))


def _wrap_line(line: str) -> list[str]:
    if len(line) <= LINE_WIDTH or " " not in line.lstrip(' "'):  # one long word of a docstring stays whole
        return [line]
    code = line.lstrip()
    indent = line[: -len(code)]
    if code.startswith("#"):
        return textwrap.wrap(code[2:], LINE_WIDTH, initial_indent=f"{indent}# ", subsequent_indent=f"{indent}# ")
    return _statement(_pieces(code), indent)


def _pieces(code: str) -> Sequence[_Piece]:
    levels: list[list[_Piece]] = [[]]
    for token in _TOKEN.findall(code):
        if token[-1] in "([{":
            levels.append([token])
        elif token[-1] in ")]}" and len(levels) > 1:
            opening, *inside = levels.pop()
            levels[-1].append(_Brackets(str(opening), inside, token))
        else:
            levels[-1].append(token)
    return levels[0]


def _text(pieces: Sequence[_Piece]) -> str:
    return "".join(p if isinstance(p, str) else p.open + _text(p.inside) + p.close for p in pieces)


def _word(piece: _Piece) -> str:
    return piece.strip() if isinstance(piece, str) else ""


def _fits(lines: Sequence[str]) -> bool:
    return all(len(line) <= LINE_WIDTH for line in lines)


def _statement(pieces: Sequence[_Piece], indent: str) -> list[str]:
    words = [_word(piece) for piece in pieces]
    if words[0] == "def":
        *lines, tail = _open_brackets(pieces, words.index(""), indent)
        return [*lines, *([tail] if _fits([tail]) else _last_brackets(_pieces(tail.lstrip()), indent))]
    if words[0] == "from":
        names = _text(pieces[3:]).replace(",", "").split()
        return [f"{indent}{_text(pieces[:3])} (", *(f"{indent}{_INDENT}{name}," for name in names), f"{indent})"]
    start = 1 if words[0] in _STATEMENT_KEYWORDS else 0
    if "=" in words:
        start = words.index("=") + 1
    if "," in words[:start] and len(indent + _text(pieces[:start])) > LINE_WIDTH // 2:
        targets = _open_brackets([_Brackets("(", pieces[: start - 1], ")")], 0, indent)[:-1]
        return [*targets, *_wrap_line(f"{indent}){_text(pieces[start - 1 :])}")]
    end = len(words) - 1 if words[-1] == ":" else len(words)
    has_operator = any(word in level for level in _OPERATORS for word in words[start:end])
    if not (start and has_operator) and _fits(lines := _last_brackets(pieces, indent)):
        return lines
    if not start:
        return _last_brackets(pieces, indent)
    parenthesised = [*pieces[:start], _Brackets(" (", pieces[start:end], ")"), *pieces[end:]]
    return _open_brackets(parenthesised, start, indent)


def _last_brackets(pieces: Sequence[_Piece], indent: str) -> list[str]:
    """Opens the last brackets whose opening leaves lines that fit."""
    lines = [indent + _text(pieces).lstrip()]
    for position in reversed(range(len(pieces))):
        piece = pieces[position]
        if isinstance(piece, _Brackets) and piece.inside and _fits(lines := _open_brackets(pieces, position, indent)):
            break
    return lines


def _open_brackets(pieces: Sequence[_Piece], position: int, indent: str) -> list[str]:
    brackets = pieces[position]
    assert isinstance(brackets, _Brackets)
    head = indent + (_text(pieces[:position]) + brackets.open).lstrip()
    tail = indent + brackets.close + _text(pieces[position + 1 :])
    inner = indent + _INDENT
    items = _items(brackets.inside)
    if len(items) == 1 or "for" in map(_word, brackets.inside):
        return [head, *_expression(brackets.inside, inner), tail]
    is_call = brackets.open == "(" and position > 0
    if is_call and _fits(together := [inner + _text(brackets.inside).lstrip()]):
        return [head, *together, tail]
    items[-1] = items[-1] if _word(items[-1][-1]) == "," else [*items[-1], ","]
    return [head, *(line for item in items for line in _expression(item, inner)), tail]


def _items(pieces: Sequence[_Piece]) -> list[list[_Piece]]:
    """Splits after each comma that is not among the parameters of a lambda."""
    items: list[list[_Piece]] = []
    for item in _split(pieces, lambda before, _: before == ","):
        previous = [_word(piece) for piece in items[-1]] if items else []
        if previous.count("lambda") > previous.count(":"):
            items[-1] += item
        else:
            items.append(item)
    return items


def _expression(pieces: Sequence[_Piece], indent: str) -> list[str]:
    """Lays out code that is already inside brackets, where a line may break anywhere."""
    if _fits(lines := [indent + _text(pieces).lstrip()]):
        return lines
    for level in _OPERATORS:
        parts = _split(pieces, lambda _, after: after in level)  # noqa: B023
        if len(parts) > 1:
            return [line for part in parts for line in _expression(part, indent)]
    if _fits(lines := _last_brackets(pieces, indent)):
        return lines
    return _piece_by_piece(pieces, indent) or lines


def _piece_by_piece(pieces: Sequence[_Piece], indent: str) -> list[str]:
    """The last resort: breaks a long string, or else a chain of calls."""
    longest = max(range(len(pieces)), key=lambda position: len(_word(pieces[position])))
    literal = _word(pieces[longest])
    if re.fullmatch(STRING, literal) and len(literal) > 20:
        before, after, quote = _text(pieces[:longest]).lstrip(), _text(pieces[longest + 1 :]), literal[0]
        room = max(LINE_WIDTH - len(indent + before + after) - 3, 20)
        parts = [quote + part + quote for part in split_escaped(literal[1:-1], room)]
        gap = " " if before and str(pieces[longest]).startswith(" ") else ""
        parts[0] = before + gap + parts[0]
        parts[-1] += after
        return [indent + part for part in parts]
    links = _split(pieces, lambda _, after: after.startswith("."))
    return [line for link in links for line in _expression(link, indent)] if len(links) > 1 else []


def _split(pieces: Sequence[_Piece], breaks: Callable[[str, str], bool]) -> list[list[_Piece]]:
    parts: list[list[_Piece]] = [[]]
    for piece in pieces:
        if parts[-1] and breaks(_word(parts[-1][-1]), _word(piece)):
            parts.append([])
        parts[-1].append(piece)
    return parts
