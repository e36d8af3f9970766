"""The statements of one .td file and the names that they declare, read from its text alone, however broken."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from odsgen.tablegen.preprocessor import end_of_comment

_TOKEN = re.compile(
    r"""(?P<comment> //.* | /\* | ^[ \t]*\#(?:ifn?def|define|else|endif)\b.* )
      | (?P<word> \w+ ) | (?P<dollar> \$\w* ) | (?P<bang> !\w* )
      | (?P<string> "(?:[^"\\\n]|\\.)*"? ) | (?P<code> \[\{ (?s:.*?) \}\] ) | (?P<mark> \.\.\. | \S )""",
    re.VERBOSE | re.MULTILINE,
)
_CLOSERS = {"(": ")", "[": "]", "<": ">", "{": "}"}
_MAX_DEPTH = 200
RECORDS = ("class", "def", "multiclass", "defm")
KEYWORDS = (*RECORDS, "defset", "deftype", "defvar", "foreach", "if", "let", "assert", "dump", "include")
_IN_BODY = ("let", "defvar", "assert", "dump")
_ENDS_VALUE = frozenset((*KEYWORDS, ";", "}", "in", "then", "else", ""))
_VARIABLES_OF = {"!foreach": (0,), "!filter": (0,), "!sort": (0,), "!foldl": (2, 3)}


class Token(NamedTuple):
    kind: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_name(self) -> bool:
        return self.kind == "word" and self.text not in _ENDS_VALUE


@dataclass(eq=False)
class Statement:
    """Also a member of a body, where a field's declaration has the keyword `field`. Tokens go by their numbers."""

    keyword: str
    outer: Statement | None
    first: int
    last: int = 0
    name: list[int] = field(default_factory=list)  # several tokens, if it is pasted
    parents: list[int] = field(default_factory=list)
    assigned: list[int] = field(default_factory=list)  # the fields that a `let` sets
    children: list[Statement] = field(default_factory=list)

    def outwards(self) -> Iterator[Statement]:
        statement: Statement | None = self
        while statement:
            yield statement
            statement = statement.outer

    def walk(self) -> Iterator[Statement]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def is_in_body(self) -> bool:
        return self.outer is not None and self.outer.keyword in ("class", "def")

    @property
    def record(self) -> Statement | None:
        """The class, def, multiclass or defm that this is, or is in."""
        return next((each for each in self.outwards() if each.keyword in RECORDS), None)


class Declaration(NamedTuple):
    keyword: str  # that of its statement, or `parameter` or `variable`
    token: int
    statement: Statement
    scope: Statement | None  # None for a global
    type: str = ""


class Outline:
    def __init__(self, text: str) -> None:
        self.tokens = [*_tokens(text), Token("end", "", len(text))]
        self.partners = _pair_brackets(self.tokens)
        self.declarations: dict[str, list[Declaration]] = {}
        self.root = Statement("", None, 0, len(self.tokens) - 1)
        self._starts = [token.start for token in self.tokens]
        _Reader(self).statements(self.root)

    def text(self, number: int) -> str:
        return self.tokens[number].text if 0 <= number < len(self.tokens) else ""

    def token_from(self, offset: int) -> int:
        """The last token that starts at `offset` or before it, or -1."""
        return bisect_right(self._starts, offset, hi=len(self._starts) - 1) - 1

    def token_at(self, offset: int) -> int | None:
        """A cursor at the end of a name is still on it."""
        for number in (self.token_from(offset), self.token_from(offset - 1)):
            if number >= 0 and offset <= self.tokens[number].end and self.tokens[number].kind != "mark":
                return number
        return None

    def statement_at(self, number: int) -> Statement:
        """The innermost one that holds a token."""
        statement = self.root
        while at := bisect_right(statement.children, number, key=lambda child: child.first):
            if number > statement.children[at - 1].last:
                break
            statement = statement.children[at - 1]
        return statement

    def bounds(self, statement: Statement) -> tuple[int, int]:
        return self.tokens[statement.first].start, self.tokens[statement.last].end

    def opener(self, number: int) -> int | None:
        """The innermost bracket of its statement that is open at a token."""
        first, number = self.statement_at(number).first, number - 1
        while number > first and self.text(number) not in _CLOSERS:
            number = min(self.partners.get(number, number), number) - 1
        return number if number > first else None


@cache
def outline_of(text: str) -> Outline:
    return Outline(text)


def _tokens(text: str) -> Iterator[Token]:
    offset = 0
    while found := _TOKEN.search(text, offset):
        offset = (end_of_comment(text, found.start()) or len(text)) if found[0] == "/*" else found.end()
        if found.lastgroup != "comment":
            yield Token(found.lastgroup or "", found[0], found.start())


def _pair_brackets(tokens: list[Token]) -> dict[int, int]:
    """Pairs the brackets within values, both ways. One that is left open spoils nothing past its statement."""
    partners: dict[int, int] = {}
    opened: list[int] = []
    for number, (_, text, _) in enumerate(tokens):
        if text in _CLOSERS:
            opened.append(number)
        elif opened and text == _CLOSERS[tokens[opened[-1]].text]:
            partners[number] = opened.pop()
            partners[partners[number]] = number
        elif text in _ENDS_VALUE:
            opened.clear()
    return partners


class _Reader:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.tokens = outline.tokens
        self.at = 0

    @property
    def next(self) -> str:
        return self.tokens[self.at].text

    def accept(self, text: str) -> bool:
        if self.next != text:
            return False
        self.at += 1
        return True

    def statements(self, outer: Statement) -> None:
        while self.next and (self.next != "}" or outer.outer is None):
            if self.next in KEYWORDS:
                self._statement(outer)
            else:
                self.at += 1

    def _statement(self, outer: Statement) -> None:
        statement = Statement(self.next, outer, self.at)
        outer.children.append(statement)
        self.at += 1
        if statement.keyword in RECORDS:
            self._record(statement)
        elif statement.keyword == "include":
            if self.tokens[self.at].kind == "string":
                self.at += 1
        elif statement.keyword == "let":
            self._let(statement)
        elif statement.keyword in ("foreach", "defset", "if"):
            self._with_block(statement)
        else:
            if statement.keyword in ("defvar", "deftype"):
                self._declare(statement.keyword, self.at, statement, outer if outer.outer else None)
            self._skip(statement)
            self.accept(";")
        statement.last = self.at - 1

    def _record(self, statement: Statement) -> None:
        is_template, start = statement.keyword.endswith("class"), self.at
        self._skip(statement, (":", "{", "<") if is_template else (":", "{"))
        statement.name = list(range(start, self.at))
        is_in_multiclass = statement.outer and statement.outer.record
        if len(statement.name) == 1 and not is_in_multiclass:
            self._declare(statement.keyword, start, statement, None)
        if self.accept("<"):
            while True:
                self._typed("parameter", statement, statement, (",", ">", ":"))
                if not self.accept(","):
                    break
            self.accept(">")
        while self.accept(":") or self.accept(","):
            if self.tokens[self.at].is_name:
                statement.parents.append(self.at)
            self._skip(statement, (",", "{"))
        if statement.keyword == "multiclass" and self.next == "{":
            self._block(statement)
        elif self.accept("{"):
            self._body(statement)
        else:
            self.accept(";")

    def _body(self, record: Statement) -> None:
        """One that lacks its `}` ends at the next statement."""
        while self.next and not self.accept("}") and (self.next in _IN_BODY or self.next not in KEYWORDS):
            if self.next in _IN_BODY:
                self._statement(record)
                continue
            member = Statement("field", record, self.at)
            record.children.append(member)
            self._typed("field", member, record, ())
            self.accept(";")
            self.at = max(self.at, member.first + 1)
            member.last = self.at - 1

    def _typed(self, keyword: str, statement: Statement, scope: Statement, ends: tuple[str, ...]) -> None:
        """`type name = value`"""
        self.accept("field")
        start = self.at
        self._skip(statement, (*ends, "="))
        if self.at - start > 1:
            type_ = "".join(token.text for token in self.tokens[start : self.at - 1])
            self._declare(keyword, self.at - 1, statement, scope, type_)
        self._skip(statement, ends)

    def _let(self, statement: Statement) -> None:
        while True:
            if self.next in ("append", "prepend") and self.tokens[self.at + 1].kind == "word":
                self.at += 1
            if self.tokens[self.at].is_name:
                statement.assigned.append(self.at)
            self._skip(statement, (",",))
            if not self.accept(","):
                break
        if self.accept("in"):
            self._block(statement)
        else:
            self.accept(";")

    def _with_block(self, statement: Statement) -> None:
        if statement.keyword == "foreach":
            self._declare("variable", self.at, statement, statement)
        self._skip(statement, ("=",) if statement.keyword == "defset" else ())
        if statement.keyword == "defset":
            self._declare("defset", self.at - 1, statement, None)
        while self.accept("=") or self.accept("in") or self.accept("then") or self.accept("else"):
            self._block(statement)
            if statement.keyword != "if":
                break

    def _block(self, statement: Statement) -> None:
        if len(list(statement.outwards())) > _MAX_DEPTH:
            return
        if self.accept("{"):
            self.statements(statement)
            self.accept("}")
        elif self.next in KEYWORDS:
            self._statement(statement)

    def _skip(self, statement: Statement, ends: tuple[str, ...] = ()) -> None:
        """Passes over a value, and declares the variables of its operators."""
        start = self.at
        while self.next not in _ENDS_VALUE and self.next not in ends:
            self.at = max(self.outline.partners.get(self.at, 0), self.at) + 1
        for number in range(start, self.at):
            if self.tokens[number].text in _VARIABLES_OF and number + 1 in self.outline.partners:
                self._declare_variables(number, statement)

    def _declare_variables(self, operator: int, statement: Statement) -> None:
        scope = Statement("", statement, operator, self.outline.partners[operator + 1])
        operands, number = [operator + 2], operator + 2
        while number < scope.last:
            if self.tokens[number].text == ",":
                operands.append(number + 1)
            number = self.outline.partners.get(number, number) + 1
        for position in _VARIABLES_OF[self.tokens[operator].text]:
            if position < len(operands):
                self._declare("variable", operands[position], scope, scope)

    def _declare(
        self, keyword: str, number: int, statement: Statement, scope: Statement | None, type: str = ""
    ) -> None:
        if (token := self.tokens[number]).is_name:
            declaration = Declaration(keyword, number, statement, scope, type)
            self.outline.declarations.setdefault(token.text, []).append(declaration)
            if keyword not in ("parameter", "variable"):
                statement.name = [number]
