"""Works out the spaces in a format, and finds where MLIR's would let two tokens run together.

MLIR decides each space by what comes before it in the format, whether or not that is printed.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.formats.elements import AttrDict, Element, Group, OIList, OpFormat, PropDict, Types, Values, without_flag
from odsgen.formats.mends import Mend, Remedy
from odsgen.formats.spacing import Spacing
from odsgen.formats.syntax import Literal, Whitespace
from odsgen.formats.tokens import first_tokens, is_stripped
from odsgen.ods.parts import Arity

# What the text so far may end in: a word, or one that `<`, `-` or `>` would continue.
_Endings = frozenset[str]
_WORD = frozenset("a")
_NAME = frozenset("a-")
_DIALECT_NAME = frozenset("a-<")


class Layout:
    """`before` holds the space, if any, that MLIR prints before each element."""

    def __init__(self, format: OpFormat) -> None:
        self.before: dict[Element, str] = {}
        self.run_ons: dict[Element, list[str]] = {}
        self._spacing = Spacing()
        self._sequence(format.elements, _WORD)

    def mends(self) -> Iterator[Mend]:
        for element in self.run_ons:
            yield Mend(Remedy.ADD_SPACE, element, "nothing would part this from the token before it")

    def _sequence(self, elements: Sequence[Element], endings: _Endings) -> _Endings:
        for element in elements:
            endings = self._element(element, endings)
        return endings

    def _element(self, element: Element, endings: _Endings) -> _Endings:
        match element:
            case Whitespace():
                self.before[element] = "" if element.text == "\n" else self._spacing.whitespace(element.text)
                return frozenset() if element.text else endings
            case Group():
                then = self._sequence(without_flag(element.then, element), endings)
                return then | self._sequence(without_flag(element.otherwise, element), endings)
            case OIList():
                for clause in element.clauses:
                    endings |= self._sequence(without_flag(clause.elements, clause), endings)
                return endings
            case AttrDict() | PropDict():
                self._spacing.after_punctuation = False
                return endings if isinstance(element, AttrDict) else frozenset()
        return self._token(element, endings)

    def _token(self, element: Element, endings: _Endings) -> _Endings:
        if isinstance(element, Literal):
            space = self._spacing.literal(element.text).removesuffix(element.text)
        else:
            space = self._spacing.value()
        self.before[element] = space
        starts = {"a" if token[0].isalnum() or token[0] == "_" else token[0] for token in first_tokens(element)}
        if is_stripped(element):
            starts &= {"<"}  # it prints its own space before anything else
        if not space and (clashes := sorted(starts & endings)):
            self.run_ons[element] = clashes
        return _endings(element) | (endings if _may_be_empty(element) and not space else frozenset())


def _endings(element: Element) -> _Endings:
    match element:
        case Literal(text="-"):
            return frozenset(">")
        case Literal():
            return _WORD if element.is_keyword else frozenset()
        case Values() if element.kind.KIND in ("operand", "successor"):
            return _NAME
        case Values() if element.attribute:
            return _DIALECT_NAME if first_tokens(element) & {"#", "!"} else _WORD
        case Values():
            return frozenset()
    return _DIALECT_NAME if first_tokens(element) else frozenset()


def _may_be_empty(element: Element) -> bool:
    return isinstance(element, Values | Types) and element.arity is not Arity.SINGLE
