"""The elements of an op's format, each bound to the parts of the op that it reads and writes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from odsgen.formats.syntax import Literal, Node, String, Whitespace
from odsgen.ods.constraints import TypeConstraint
from odsgen.ods.inference import Inference, Rule
from odsgen.ods.ops import Op
from odsgen.ods.parts import Arity, Attribute, Part, Result, ValuePart


@dataclass(eq=False, repr=False)
class Bound:
    """An element that carries something of the op. `node` is how it was written."""

    node: Node


@dataclass(eq=False, repr=False)
class Values(Bound):
    """`$name`; or with `every`, the directive `operands`, `regions` or `successors`."""

    kind: type[Part]
    parts: Sequence[Part]
    every: bool = False
    qualified: bool = False

    @property
    def arity(self) -> Arity:
        return Arity.VARIADIC if self.every else self.parts[0].arity

    @property
    def attribute(self) -> Attribute | None:
        return self.parts[0] if self.parts and isinstance(self.parts[0], Attribute) else None


@dataclass(eq=False, repr=False)
class Types(Bound):
    of: Values
    qualified: bool = False

    @property
    def arity(self) -> Arity:
        return self.of.arity

    @property
    def constraint(self) -> TypeConstraint:
        [part] = self.of.parts
        assert isinstance(part, ValuePart)
        return part.constraint


@dataclass(eq=False, repr=False)
class FunctionalType(Bound):
    inputs: Types
    results: Types


@dataclass(eq=False, repr=False)
class AttrDict(Bound):
    with_keyword: bool = False

    @property
    def method(self) -> str:
        """The parser's and the printer's name for it."""
        return "attr_dict_with_keyword" if self.with_keyword else "attr_dict"


@dataclass(eq=False, repr=False)
class PropDict(Bound):
    pass


@dataclass(eq=False, repr=False)
class Reference(Bound):
    """`ref(...)`: hands a custom directive something that is parsed elsewhere."""

    target: Element


@dataclass(eq=False, repr=False)
class Custom(Bound):
    name: str
    arguments: Sequence[Element]


@dataclass(eq=False, repr=False)
class Group(Bound):
    """An optional group. The parser chooses `then` if it finds the branch's first element."""

    then: Sequence[Element]
    otherwise: Sequence[Element]
    anchor: Element

    @property
    def is_inverted(self) -> bool:
        return self.anchor in self.otherwise

    @property
    def anchored(self) -> Sequence[Element]:
        return self.otherwise if self.is_inverted else self.then

    @property
    def guard(self) -> Element:
        return next(element for element in self.then if not isinstance(element, Whitespace))

    @property
    def flag(self) -> Attribute | None:
        """The unit attribute that the branch stands for, and that is therefore not written."""
        return None if self.anchor in (self.anchored[0], self.guard) else _unit(self.anchor)


@dataclass(eq=False, repr=False)
class Clause(Bound):
    """One alternative of an `oilist`. Its first element is a literal."""

    elements: Sequence[Element]

    @property
    def keyword(self) -> Literal:
        assert isinstance(self.elements[0], Literal)
        return self.elements[0]

    @property
    def flag(self) -> Attribute | None:
        return _unit(self.elements[1]) if len(self.elements) == 2 else None


@dataclass(eq=False, repr=False)
class OIList(Bound):
    clauses: Sequence[Clause]


Element = Literal | Whitespace | String | Bound


class OpFormat(NamedTuple):
    """A checked format. The types that it leaves out come from `inferred`, or else from `infer_return_types`."""

    op: Op
    elements: Sequence[Element]
    inferred: dict[ValuePart, Inference]
    calls_inference_hook: bool

    def has(self, kind: type[Element]) -> bool:
        return any(isinstance(element, kind) for element in walk(self.elements))

    def lists_every(self, kind: type[ValuePart]) -> bool:
        """Whether all operands, or all result types, are one list, which leaves their groups unsaid."""
        lists = [e.of if isinstance(e, Types) and kind is Result else e for e in walk(self.elements)]
        return any(isinstance(each, Values) and each.every and each.kind is kind for each in lists)

    def derives_sizes(self, kind: type[ValuePart]) -> bool:
        """Whether the parser can count the values in each group, so that their sizes need not be written."""
        return not self.lists_every(kind) and not (kind is Result and self.calls_inference_hook)

    @property
    def has_one_operand_type(self) -> bool:
        """Whether all operands take the type of the same single part."""
        found = [self.inferred.get(operand) for operand in self.op.operands]
        sources = {each.source if each and each.rule in (Rule.EQUAL, Rule.UNIFORM) else None for each in found}
        return len(sources) == 1 and all(source is not None and source.is_single for source in sources)


def values_of(element: Values | Types) -> Values:
    return element.of if isinstance(element, Types) else element


def children(element: Element) -> Sequence[Element]:
    match element:
        case Group():
            return [*element.then, *element.otherwise]
        case OIList():
            return element.clauses
        case Clause():
            return element.elements
        case Custom():
            return element.arguments
        case FunctionalType():
            return [element.inputs, element.results]
    return ()


def walk(elements: Iterable[Element]) -> Iterator[Element]:
    """The elements and those inside them, leaving out what is only referred to."""
    for element in elements:
        yield element
        yield from walk(children(element))


def parts_in(elements: Iterable[Element]) -> list[Part]:
    """The parts whose values or types the elements carry."""
    carried = [each.of if isinstance(each, Types) else each for each in walk(elements)]
    return list(dict.fromkeys(part for each in carried if isinstance(each, Values) for part in each.parts))


def anchor_parts(element: Element) -> list[Part]:
    """The parts of which one must be present for a group with this anchor, or for this clause, to be printed."""
    return parts_in([element.inputs if isinstance(element, FunctionalType) else element])


def without_flag(elements: Sequence[Element], owner: Group | Clause) -> list[Element]:
    """The elements of a branch that are written."""
    return [element for element in elements if not (isinstance(element, Values) and owner.flag in element.parts)]


def node_of(element: Element) -> Node:
    return element.node if isinstance(element, Bound) else element


def _unit(element: Element) -> Attribute | None:
    attribute = element.attribute if isinstance(element, Values) else None
    return attribute if attribute is not None and attribute.is_unit else None
