"""The text that C++ MLIR prints for one instance, and the choices that its parser makes on the way back.

That parser sees one token and never turns back. So each choice is a set of tokens, at a point in the text, that the
next token must not be in.
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterable
from typing import NamedTuple

from odsgen.formats import tokens
from odsgen.formats.elements import AnyPart
from odsgen.formats.syntax import KEYWORD

UNKNOWN = "\N{HORIZONTAL ELLIPSIS}"
"""Stands for text that only a hook could print."""
ANY_KEYWORD = "any keyword"
MISREAD = "what follows is read as "

_TOKEN = re.compile(r"\s*(?:(?P<word>[A-Za-z_][\w$.]*)|(?P<number>\d)|(?P<other>->|\.\.\.|\S))")
# What `parseOptionalAttribute` takes for the start of an attribute. It overlooks `array`, `strided` and `distinct`.
ATTRIBUTE = frozenset(
    {*'@#"{[', "affine_map", "affine_set", "dense", "dense_resource", "loc", "sparse", "unit"}
    | tokens.NUMBER
    | tokens.BOOLEAN
    | tokens.TYPE
)


class Fault(NamedTuple):
    """A problem with the element at `offset` in the format. If it `is_loss`, no parser could make up for it."""

    offset: int
    problem: str
    subject: AnyPart | None = None
    is_loss: bool = False
    advice: str = ""


class _Choice(NamedTuple):
    position: int
    tokens: Container[str]
    fault: Fault


class Trace:
    """`followers` are the tokens that may come after the whole text."""

    def __init__(self, text: str, followers: Iterable[str] = ()) -> None:
        self.text = text
        self._followers = followers
        self._choices: list[_Choice] = []
        self._faults: list[tuple[int, Fault]] = []

    def write(self, text: str) -> None:
        self.text += text

    def fail(self, fault: Fault) -> None:
        self._faults.append((len(self.text), fault))

    def forbid(self, first: Container[str], fault: Fault) -> None:
        """What is written next must not begin with one of these tokens."""
        self._choices.append(_Choice(len(self.text), first, fault))

    def inherit_open_end(self, inner: Trace, fault: Fault) -> None:
        """For a type or an attribute that was just written, whose own parser might go on."""
        for choice in inner._choices:
            if not inner.text[choice.position :].strip():
                self.forbid(choice.tokens, fault)

    def first_fault(self) -> Fault | None:
        faults = list(self._faults)
        for position, first, fault in self._choices:
            token = leading_token(self.text, position)
            if token in first or (ANY_KEYWORD in first and KEYWORD.match(token)):
                faults.append((position, fault))
            elif not token and any(follower in first for follower in self._followers):
                faults.append((position, fault._replace(problem=fault.problem.replace("what follows", "the next op"))))
        return min(faults, key=lambda found: (not found[1].is_loss, found[0]))[1] if faults else None


def leading_token(text: str, position: int = 0) -> str:
    """In the terms of `odsgen.formats.tokens`; empty at the end of the text."""
    found = _TOKEN.match(text, position)
    if found is None:
        return ""
    if found["word"]:
        return min(tokens.word(found["word"]))
    return "0" if found["number"] else found["other"]


def runs_together(before: str, after: str) -> bool:
    """Whether the lexer would join the end of one text to the start of the other."""
    if re.search(r"[\w$.]$", before) and re.match(r"\w", after):
        return not (re.search(r"(?<![\w%^$.])\d+$", before) and re.match(r"(?!x[\da-fA-F])[A-Za-z_]", after))
    return bool(re.search(r"[!#][\w$.]+$", before) and after.startswith("<"))
