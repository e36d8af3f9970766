"""Puts each token in its block, statement or list.

The grammar's tree cannot serve: it has no punctuation, and holds one side of an #ifdef.
"""

import re
from collections.abc import Iterator

from odsgen.tablegen.formatter.tokens import DIRECTIVE, INCLUDE, Group, Token

BLOCK, STATEMENT, DAG, TYPE_OF_BANG = "block", "statement", "dag", "type of bang"
OPENERS, CLOSERS = frozenset("([<{"), frozenset(")]>}")
DEFINITIONS = frozenset(("class", "def", "defm", "multiclass"))
_BEFORE_BODY = frozenset(("in", "then", "else"))
_WITHIN_VALUE = frozenset(("#", ".", ":", "<", ",", ")"))
_CONDITIONAL = re.compile(r"^[ \t]*#(if|else|endif)", re.MULTILINE)


def keyword(group: Group) -> str:
    """The first word of a statement, or of the one that a block is the body of."""
    statement = group.parent if group.kind == BLOCK else group
    return statement.opener.kind if statement and statement.opener else ""


def enclosing(group: Group | None) -> Iterator[Group]:
    """A group, and then those around it."""
    while group:
        yield group
        group = group.parent


def find_groups(tokens: list[Token]) -> None:
    reader = _Reader()
    before_conditions: list[_State] = []
    for token in tokens:
        token.group = reader.group
        if token.is_code:
            reader.take(token)
        elif token.kind == DIRECTIVE:
            for directive in _CONDITIONAL.findall(token.text):
                if directive == "if":
                    before_conditions.append((reader.group, reader.finished, reader.previous))
                elif before_conditions and directive == "else":
                    reader.group, reader.finished, reader.previous = before_conditions[-1]
                else:
                    del before_conditions[-1:]


_State = tuple[Group, Group, str]


class _Reader:
    def __init__(self) -> None:
        self.group = self.finished = Group(BLOCK)
        self.previous = ""

    def take(self, token: Token) -> None:
        if token.kind in CLOSERS:
            self._close(token)
        elif token.kind == "{" and self._body_is_next():
            self.group = token.bracketed = Group(BLOCK, self.group, token)
        else:
            self._add(token)
        ends_typed_bang = token.kind == ">" and token.bracketed and token.bracketed.kind == TYPE_OF_BANG
        self.previous = "BANG" if ends_typed_bang else token.kind

    def _add(self, token: Token) -> None:
        if self.group.kind == BLOCK or self.previous in _BEFORE_BODY:
            self._begin_statement(token)
        elif self._starts_item(token):
            token.starts_item = True
            self.group.items.append(token)
        if token.kind in OPENERS:
            self.group = token.bracketed = Group(self._kind_of_list(token.kind), self.group, token)
        elif token.kind == ";" or (token.kind == INCLUDE and self.group.opener is token):
            self._end_statement()

    def _body_is_next(self) -> bool:
        if self.group.kind != STATEMENT:
            return False
        return keyword(self.group) in (*DEFINITIONS, "defset") or self.previous in _BEFORE_BODY

    def _starts_item(self, token: Token) -> bool:
        group = self.group
        if group.kind == STATEMENT:
            is_first = self.previous == ":" if keyword(group) in DEFINITIONS else not group.items
            return is_first or self.previous == ","
        if self.previous == "," or not group.items:
            return True
        # No comma comes between a dag's operator and its first argument.
        follows_operator = group.kind == DAG and len(group.items) == 1 and self.previous not in ("#", ".", ":", "BANG")
        return follows_operator and token.kind not in _WITHIN_VALUE

    def _kind_of_list(self, bracket: str) -> str:
        if bracket == "<" and self.previous == "BANG":
            return TYPE_OF_BANG
        return DAG if bracket == "(" and self.previous != "BANG" else bracket

    def _begin_statement(self, token: Token) -> None:
        if token.kind == "else":
            branches = (each for each in enclosing(self.finished) if each.kind == STATEMENT and keyword(each) == "if")
            branch = next(branches, None)
            self.group = token.group = Group(STATEMENT, branch.parent if branch else self.group, token, branch=branch)
            return
        if self.group.kind == BLOCK:
            self.group.items.append(token)
        self.group = token.group = Group(STATEMENT, self.group, token)

    def _close(self, token: Token) -> None:
        closed = self.group
        if closed.kind == STATEMENT or closed.parent is None:
            return  # the sides of two conditions open different brackets
        closed.closer, token.bracketed = token, closed
        self.group = token.group = closed.parent
        if closed.kind == BLOCK:
            self._end_statement()

    def _end_statement(self) -> None:
        self.finished = self.group
        self.group = next(each for each in enclosing(self.group) if each.kind == BLOCK)
