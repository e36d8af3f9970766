"""What a .td file includes and derives from, read from its text alone. It takes both branches of an #ifdef.

It runs on every file under the include folders, so it looks only at the headers of statements, and makes no tokens.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from odsgen.tablegen.preprocessor import end_of_comment

_NOT_CODE = re.compile(
    r"""(?=[/\["\#il]) (?:
        //.* | /\* | \[\{(?s:.*?)\}\] | "(?:[^"\\\n]++|\\.)*+" | \#(?:ifn?def|define)\b.*
      | \binclude \s* "(?P<included>[^"\n\0]*)"
      | \blet \s+ name \s*=\s* "(?P<name>\w*)" \s*; )""",
    re.VERBOSE,
)
_STATEMENT = re.compile(r"(?<![\w$])(class|multiclass|def|defm|defvar)\b\s*(\w*)")
_HEADER_MARK = re.compile(r"[<>{;]")
_BRACE = re.compile(r"[{}]")
_INNERMOST_ARGUMENTS = re.compile(r"<[^<>]*>")
_WORD = re.compile(r"[A-Za-z_]\w*")
_STATED_NAME = re.compile(r"@(\w*)")


class Outline(NamedTuple):
    """Only plain containers, so that it can be cached. A `defvar` counts as a class with no parents."""

    includes: list[str]
    classes: dict[str, tuple[set[str], set[str]]]
    """The parents of each class and multiclass, and the words in its header."""
    definitions: dict[tuple[str, ...], tuple[dict[str, str | None], set[str]]]
    """By their parents: the defs, each with the literal of its `let name`, and the words in their headers."""


def read_outline(text: str) -> Outline:
    code, includes = _code_and_includes(text)
    outline = Outline(includes, {}, {})
    multiclass, end_of_multiclass = "", 0
    for keyword, name, header, body_start, body in _statements(code):
        parents, words = _parents(header), set(_WORD.findall(header))
        if body_start < end_of_multiclass:
            outline.classes[multiclass][0].update(parents)
            outline.classes[multiclass][1].update(words)
        elif keyword in ("def", "defm"):
            names, mentioned = outline.definitions.setdefault(parents, ({}, set()))
            names[name] = stated[1] if (stated := _STATED_NAME.search(body)) else None
            mentioned |= words
        else:
            outline.classes[name] = set(parents), words
            if keyword == "multiclass" and code.startswith("{", body_start):
                multiclass, end_of_multiclass = name, _end_of_braces(code, body_start)
    return outline


def _code_and_includes(text: str) -> tuple[str, list[str]]:
    """The code has no comments, strings or directives, and `@name;` in place of `let name = "name";`."""
    pieces: list[str] = []
    includes: list[str] = []
    offset = 0
    while found := _NOT_CODE.search(text, offset):
        pieces += text[offset : found.start()], f" @{found['name']};" if found.lastgroup == "name" else " "
        offset = found.end()
        if found.lastgroup == "included":
            includes.append(found["included"])
        elif found[0] == "/*":
            offset = end_of_comment(text, found.start()) or offset
    return "".join(pieces) + text[offset:], includes


def _statements(code: str) -> Iterator[tuple[str, str, str, int, str]]:
    """The keyword, the name, the rest of the header, the offset of the body, and the text up to the next statement."""
    starts = list(_STATEMENT.finditer(code))
    for start, end in zip(starts, [*(each.start() for each in starts[1:]), len(code)], strict=False):
        depth, body_start = 0, end
        for mark in _HEADER_MARK.finditer(code, start.end(), end):
            if mark[0] in "<>":
                depth += 1 if mark[0] == "<" else -1
            elif depth <= 0:
                body_start = mark.start()
                break
        yield start[1], start[2], code[start.end() : body_start], body_start, code[body_start:end]


def _parents(header: str) -> tuple[str, ...]:
    while (shorter := _INNERMOST_ARGUMENTS.sub("", header)) != header:
        header = shorter
    return tuple(_WORD.findall(header.partition(":")[2]))


def _end_of_braces(code: str, start: int) -> int:
    depth = 0
    for brace in _BRACE.finditer(code, start):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return brace.end()
    return len(code)
