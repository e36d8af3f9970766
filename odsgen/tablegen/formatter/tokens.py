"""All that a file holds but white space, read with no includes and on both sides of each #ifdef."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from odsgen.diagnostics import Diagnostic, Source, SourceLocation
from odsgen.tablegen import syntax
from odsgen.tablegen.preprocessor import Preprocessor, Stretch
from odsgen.tablegen.sources import Failure

COMMENT, DIRECTIVE, INCLUDE = "comment", "directive", "include"
_KIND_BY_FIRST_CHARACTER = {"/": COMMENT, "#": DIRECTIVE, "i": INCLUDE}
_OPEN_CLASSES = ("ID", "INTEGER", "NEGATIVE", "BINARY", "QUOTED", "CODE_BLOCK", "DAG_NAME")
_TESTED_MACRO = re.compile(r"#ifn?def[ \t]*(\w+)")
_LINE_COMMENT = re.compile(r"//.*?(?=\r?$)", re.MULTILINE)
_PLAIN_INCLUDE = re.compile(r'^include\s*(?=")')


class Column(NamedTuple):
    """Where the author had something, and where it goes."""

    old: int
    new: int


@dataclass(eq=False, slots=True)
class Group:
    """A block, a statement, or what a pair of brackets holds. The file is a block with no opener."""

    kind: str
    parent: Group | None = None
    opener: Token | None = None
    """A bracket, or the first word of a statement."""
    closer: Token | None = None
    items: list[Token] = field(default_factory=list)
    """The first token of each statement of a block, or of each element of a list."""
    branch: Group | None = None
    """The `if` statement of an `else`."""


@dataclass(eq=False, slots=True)
class Token:
    kind: str
    """A keyword or mark itself, or else a terminal of the grammar, COMMENT, DIRECTIVE or INCLUDE."""
    text: str
    """With any `/*name=*/` before it."""
    line: int
    column: int
    newlines: int
    spaces: int
    """The white space before it: at first the author's, and in the end the result's."""
    comment_width: int = 0
    group: Group = field(init=False)
    """A bracket belongs to the group around it."""
    bracketed: Group | None = None
    """What it opens or closes."""
    starts_item: bool = False

    @property
    def is_code(self) -> bool:
        return self.kind not in (COMMENT, DIRECTIVE)


def read(source: Source) -> tuple[list[Token], list[Diagnostic]]:
    """The tokens, and a warning for each conditional part that does not parse, which stays within a DIRECTIVE."""
    text = source.text
    stretches, warnings = _stretches_that_parse(Source(source.name, text.replace("\r\n", " \n")))
    tokens: list[Token] = []
    line = column = offset = 0
    for kind, start, end in _spans(text, stretches):
        blank, spelling = text[offset:start], text[start:end]
        newlines = blank.count("\n")
        line += newlines
        previous_end, column = 0 if newlines else column, column_after(blank, column)
        token = Token(kind, spelling, line, column, newlines, column - previous_end)
        if kind == INCLUDE:
            token.text = _PLAIN_INCLUDE.sub("include ", spelling)
        if token.is_code and not newlines and tokens and tokens[-1].kind == COMMENT and "\n" not in tokens[-1].text:
            comment = tokens[-1]
            comment.kind, comment.comment_width = kind, len(comment.text) + token.spaces
            comment.text += " " * token.spaces + token.text
        else:
            tokens.append(token)
        line += spelling.count("\n")
        column, offset = column_after(spelling, column), end
    return tokens, warnings


def column_after(text: str, column: int) -> int:
    if "\n" in text:
        text, column = text.rpartition("\n")[2], 0
    return len((" " * column + text).expandtabs()) if "\t" in text else column + len(text)


def _spans(text: str, stretches: list[Stretch]) -> Iterator[tuple[str, int, int]]:
    offset = 0
    for stretch in stretches:
        if offset < stretch.start:  # what the preprocessor took out
            yield _KIND_BY_FIRST_CHARACTER[text[offset]], offset, stretch.start
        offset = stretch.start
        for terminal, start, spelling in syntax.tokens([stretch]):
            is_last = not spelling
            for comment in _LINE_COMMENT.finditer(text, offset, stretch.end if is_last else start):
                yield COMMENT, *comment.span()
            offset = stretch.end if is_last else start + len(spelling)
            if not is_last:
                yield _kind(terminal, spelling), start, offset


def _kind(terminal: str, spelling: str) -> str:
    if spelling.startswith("!"):
        return "BANG"
    return terminal if terminal in _OPEN_CLASSES else spelling


class _WithoutIncludes(Preprocessor):
    def include(self, name: str, position: int) -> None:
        pass


def _stretches_that_parse(source: Source) -> tuple[list[Stretch], list[Diagnostic]]:
    """Reads the file with no macro defined, and then with each that opens up more of it."""
    seen: set[Stretch] = set()
    parsed: list[Stretch] = []
    warnings = []
    choices: list[list[str]] = [[]]
    for macros in choices:
        preprocessor = _WithoutIncludes(defines=macros)
        try:
            preprocessor.run(source)
            new = [stretch for stretch in preprocessor.stretches if stretch not in seen]
            seen.update(new)
            if new:
                _check_syntax(preprocessor)
                parsed = _merged(parsed, new, source)
        except Diagnostic as problem:
            if not macros:
                raise
            flags = " ".join(f"-D{macro}" for macro in macros)
            message = f"what {flags} selects is left as it is: {problem.message}"
            warnings.append(Diagnostic(message, problem.location, severity="warning"))
            continue
        tests = (_TESTED_MACRO.match(source.text, stretch.end) for stretch in new)
        choices += ([*macros, macro] for macro in dict.fromkeys(test[1] for test in tests if test))
    return parsed, warnings


def _check_syntax(preprocessor: Preprocessor) -> None:
    try:
        syntax.parse(preprocessor.stretches)
    except Failure as failure:
        raise preprocessor.sources.explain(failure) from None


def _merged(parsed: list[Stretch], new: list[Stretch], source: Source) -> list[Stretch]:
    stretches = sorted([*parsed, *new], key=lambda stretch: stretch.start)
    for first, second in pairwise(stretches):
        if second.start < first.end:  # skipped text is read by lines, with no regard for code blocks
            message = "a directive inside a code block or a comment ends the condition"
            raise Diagnostic(message, SourceLocation(source, second.start))
    return stretches
