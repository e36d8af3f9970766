"""Works out the spaces in a format, and finds where MLIR's would let two tokens run together.

MLIR decides each space by what comes before it in the format, whether or not that is printed.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from odsgen.formats.elements import (
    AttrDict,
    Capture,
    Element,
    Field,
    Format,
    Group,
    Literal,
    OIList,
    Params,
    PropDict,
    Struct,
    Values,
    Whitespace,
    without_flag,
)
from odsgen.formats.round_trip.remedies import Remedies
from odsgen.formats.tokens import first_tokens, is_stripped

# What would continue the last token: `a` for a word, `0` for a digit or a word such as `xf`, or punctuation.
_Open = frozenset[str]
_CLOSED, _INTEGER, _WORD, _NAME, _DIALECT_NAME = map(frozenset, ("", "0", "0a", "0a-", "0a-<"))
_CONTINUES_INTEGER = re.compile(r"\d|x[\da-fA-F]")


class Layout:
    """`before` holds the space, if any, that MLIR prints before each element.

    `run_ons` holds the elements that may run into the token before them, and how they then begin.
    """

    def __init__(self, format: Format, remedies: Remedies) -> None:
        self.before: dict[Element, str] = {}
        self.run_ons: dict[Element, str] = {}
        self._remedies, self._is_op = remedies, remedies.is_op
        self._wants_space, self._after_punctuation = True, False
        self._word = _WORD if self._is_op else _NAME  # a type keeps even a minus apart from a word
        self._sequence(format.elements, self._word)

    def _sequence(self, elements: Sequence[Element], open: _Open) -> _Open:
        for element in elements:
            open = self._element(element, open)
        return open

    def _element(self, element: Element, open: _Open) -> _Open:
        match element:
            case Literal():
                return self._token(element, self._space_before_literal(element), open)
            case Params():
                self.before[element] = self._space_before_value()
                return _CLOSED if self.before[element] else open
            case Whitespace():
                self._whitespace(element.text)
                return _CLOSED if element.text else open
            case Group():
                before = self._wants_space, self._after_punctuation
                then = self._sequence(without_flag(element.then, element), open)
                if not self._is_op:  # an op's second branch is spaced as if it followed the first
                    self._wants_space, self._after_punctuation = before
                return then | self._sequence(without_flag(element.otherwise, element), open)
            case OIList():
                if separator := element.separator:
                    self.before[separator] = "" if separator.text == "," else " "
                for clause in element.clauses:
                    open |= self._sequence(without_flag(clause.elements, clause), open)
                return open
            case AttrDict() | PropDict():
                self._after_punctuation = False
                return open if isinstance(element, AttrDict) else _CLOSED
        space = self._space_before_value()
        return self._token(element, "" if isinstance(element, Field) and element.is_in_params else space, open)

    def _space_before_literal(self, literal: Literal) -> str:
        hugging = ">)}]," if self._after_punctuation else "<>(){}[],"
        has_space = self._wants_space and not (len(literal.text) == 1 and literal.text in hugging)
        self._wants_space, self._after_punctuation = literal.text not in ("<", "(", "{", "["), not literal.is_keyword
        return " " if has_space else ""

    def _space_before_value(self) -> str:
        has_space = self._wants_space or not self._after_punctuation
        self._wants_space, self._after_punctuation = True, False
        return " " if has_space else ""

    def _whitespace(self, text: str) -> None:
        if not self._is_op:
            self._wants_space, self._after_punctuation = False, self._after_punctuation or not text
        elif text != "\n":
            self._wants_space, self._after_punctuation = False, not text

    def _token(self, element: Element, space: str, open: _Open) -> _Open:
        self.before[element] = space
        if not space and (clashes := open and self._starts(element) & open):
            self.run_ons[element] = "a" if clashes & self._word else max(clashes)
        if isinstance(element, Struct):
            may_be_empty = all(isinstance(each, Field) and each.parameter.is_optional for each in element.entries)
        elif isinstance(element, Field):
            may_be_empty = not self._remedies.is_sure(element)  # and then its space is left out too
        else:
            may_be_empty = isinstance(element, Capture) and element.may_be_empty and not space
        return self._left_open(element) | (open if may_be_empty else _CLOSED)

    def _starts(self, element: Element) -> _Open:
        tokens = [element.text] if isinstance(element, Literal) else first_tokens(element)
        starts = frozenset(map(_start, tokens))
        if isinstance(element, Field):
            return _INTEGER if starts & _WORD and not is_stripped(element) else _CLOSED
        return starts & {"<"} if is_stripped(element) else starts  # it prints its own space before anything else

    def _left_open(self, element: Element) -> _Open:
        match element:
            case Literal(text="-"):
                return frozenset(">")
            case Literal():
                return self._word if element.is_keyword else _CLOSED
            case Field():
                return _INTEGER if element.spelling.is_integer else self._word
            case Struct():
                return _CLOSED.union(*map(self._left_open, element.entries))
            case Values() if element.attribute:
                return _DIALECT_NAME if first_tokens(element) & {"#", "!"} else _WORD
            case Values():
                return _CLOSED if element.kind.KIND == "region" else _NAME
        return _DIALECT_NAME if first_tokens(element) else _CLOSED


def _start(token: str) -> str:
    if _CONTINUES_INTEGER.match(token):
        return "0"
    return "a" if token[0].isalpha() or token[0] == "_" else token[0]
