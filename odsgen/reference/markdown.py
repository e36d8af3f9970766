"""Markdown in which a user's text stays text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from inspect import cleandoc

_CODE_SPAN = r"(?<![`\\])(?P<ticks>`+)(?!`).+?(?<!`)(?P=ticks)(?!`)"
_IN_LINE = re.compile(rf"{_CODE_SPAN}|(?P<special>[\\`*\[\]<&~]|(?<![^\W_])_|_(?![^\W_])|^[#>+=-]|#$)")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)](?: |$))")
_IN_PROSE = re.compile(rf"{_CODE_SPAN}|\\.|<https?://[^\s<>]+>|(?P<special><)", re.DOTALL)
_FENCE = re.compile(r"(\s*)(`{3,}(?=[^`]*$)|~{3,})")
_HEADING = re.compile(r" {0,3}(#{1,6})(?=\s)")
_LIST_ITEM = re.compile(r"\s*([-*+]|\d+[.)])\s")


def text(line: str) -> str:
    """Plain text on one line. Only what stands between backticks is still markup."""
    escaped = _IN_LINE.sub(_escaped, " ".join(line.split()))
    return _LIST_NUMBER.sub(lambda number: f"{number[0]}\\", escaped)


def _escaped(found: re.Match[str]) -> str:
    return f"\\{found[0]}" if found["special"] else found[0]


def code(content: str) -> str:
    content = " ".join(content.split())
    ticks, padding = _backticks(content, 1), " " if "`" in (content[:1], content[-1:]) else ""
    return f"{ticks}{padding}{content}{padding}{ticks}" if content else ""


def fenced(content: str, language: str = "") -> str:
    fence = _backticks(content, 3)
    return f"{fence}{language}\n{content}\n{fence}"


def _backticks(content: str, minimum: int) -> str:
    return "`" * max([minimum, *(len(run) + 1 for run in re.findall("`+", content))])


def table(rows: Iterable[Sequence[str]], *header: str) -> str:
    """The cells are Markdown. A table with no rows is nothing."""
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows]
    return "\n".join([f"| {' | '.join(header)} |", f"|{' --- |' * len(header)}", *lines]) if lines else ""


def description(source: str, level: int) -> str:
    """A description is Markdown already. It may not hold HTML, leave a fence open, or outrank a heading of `level`."""
    return "\n".join(_confined(cleandoc(source).splitlines(), level)).strip("\n")


def _confined(lines: Sequence[str], level: int) -> Iterator[str]:
    paragraph: list[str] = []
    is_in_list, remaining = False, iter([*lines, ""])
    for line in remaining:
        is_indented_code = line.startswith("    ") and not paragraph and not is_in_list
        fence = None if is_indented_code else _FENCE.match(line)
        if line.strip() and not fence and not is_indented_code:
            is_in_list = bool(_LIST_ITEM.match(line)) or (is_in_list and bool(paragraph or line.startswith(" ")))
            heading = _HEADING.match(line)
            paragraph.append("#" * min(len(heading[1]) + level, 6) + line[heading.end() :] if heading else line)
            continue
        if paragraph:
            yield _IN_PROSE.sub(_escaped, "\n".join(paragraph))
            paragraph.clear()
        yield from _fenced_block(line, fence, remaining) if fence else [line.rstrip()]


def _fenced_block(first: str, fence: re.Match[str], remaining: Iterator[str]) -> Iterator[str]:
    """It is moved to the margin, where nothing but its own last line can end it."""
    indent, marker = fence.groups()
    yield first.strip()
    for line in remaining:
        if line.strip().startswith(marker) and not line.strip().strip(marker[0]):
            break
        yield line.removeprefix(indent).rstrip()
    yield marker
