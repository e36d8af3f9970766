"""The elements of a format, whether it is an op's, a type's or an attribute's.

Parsing gives a tree with a `Variable` for each `$name` and a `Directive` for each built-in directive. Binding replaces
those two with elements that know which parts of an op, or which parameters, they stand for.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from odsgen.diagnostics import Diagnostic, SourceLocation
from odsgen.ods.constraints import TypeConstraint
from odsgen.ods.inference import Inference, Rule
from odsgen.ods.ops import Op
from odsgen.ods.parts import Arity, Attribute, Part, Result, ValuePart
from odsgen.ods.typedefs import Definition, Parameter
from odsgen.tablegen import Record

AnyPart = Part | Parameter


@dataclass(eq=False, repr=False)
class Element:
    """Something written `offset` characters into the format of `record`."""

    record: Record
    offset: int

    @property
    def at(self) -> tuple[Record, int]:
        return self.record, self.offset

    @property
    def location(self) -> SourceLocation:
        return self.record.text_location("assemblyFormat", self.offset)

    def error(self, message: str) -> Diagnostic:
        error = Diagnostic(message, self.location)
        return error.note(f"in the assemblyFormat of '{self.record.name}'", self.record.location)


@dataclass(eq=False, repr=False)
class Literal(Element):
    text: str

    @property
    def is_keyword(self) -> bool:
        return self.text[0].isalpha() or self.text[0] == "_"


@dataclass(eq=False, repr=False)
class Whitespace(Element):
    """A space, a newline, or the empty literal, which removes a space."""

    text: str


@dataclass(eq=False, repr=False)
class String(Element):
    """A C++ expression that is passed to a custom directive."""

    text: str


@dataclass(eq=False, repr=False)
class Variable(Element):
    name: str


@dataclass(eq=False, repr=False)
class Directive(Element):
    name: str
    arguments: Sequence[Element]


@dataclass(eq=False, repr=False)
class Custom(Element):
    name: str
    arguments: Sequence[Element]


@dataclass(eq=False, repr=False)
class Reference(Element):
    """`ref(...)`: hands a custom directive something that is parsed elsewhere."""

    target: Element


@dataclass(eq=False, repr=False)
class Group(Element):
    """An optional group. The parser chooses `then` if it finds the `guard`. The anchor is in either branch."""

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
        """The first element that is not whitespace, or the group itself if there is none."""
        return next(iter(without_whitespace(self.then)), self)

    @property
    def flag(self) -> Attribute | None:
        """The unit attribute that the branch stands for, and that is therefore not written."""
        unit = _unit(self.anchor)
        return None if unit is None or self.anchor in (self.anchored[0], self.guard) else unit


class Capture(Element):
    """An element that reads and writes the values, or the types, of `parts`."""

    parts: Sequence[AnyPart]
    qualified = False
    is_list: bool
    may_be_empty: bool


# Only in the format of an op


class Values(Capture):
    """`$name`; or with `every`, the directive `operands`, `regions` or `successors`."""

    parts: Sequence[Part]
    is_bare_enum = False  # in `enum(...)`

    def __init__(self, written: Element, kind: type[Part], parts: Sequence[Part], every: bool = False) -> None:
        super().__init__(*written.at)
        self.kind, self.parts, self.every = kind, parts, every
        self.arity = Arity.VARIADIC if every else parts[0].arity
        self.attribute = parts[0] if parts and isinstance(parts[0], Attribute) else None
        self.is_list = self.arity in (Arity.VARIADIC, Arity.NESTED)
        # An op that lacks an attribute where it is printed takes the generic form.
        self.may_be_empty = self.attribute is None and self.arity is not Arity.SINGLE


class Types(Capture):
    parts: Sequence[Part]

    def __init__(self, written: Element, of: Values) -> None:
        super().__init__(*written.at)
        self.of, self.parts, self.arity = of, of.parts, of.arity
        self.is_list, self.may_be_empty = of.is_list, of.may_be_empty

    @property
    def constraint(self) -> TypeConstraint:
        [part] = self.parts
        assert isinstance(part, ValuePart)
        return part.constraint


@dataclass(eq=False, repr=False)
class FunctionalType(Element):
    inputs: Types
    results: Types


@dataclass(eq=False, repr=False)
class AttrDict(Element):
    with_keyword: bool = False


class PropDict(Element):
    pass


@dataclass(eq=False, repr=False)
class Clause(Element):
    """One alternative of an `oilist`. Once it is bound, its first element is a literal."""

    elements: Sequence[Element]

    @property
    def keyword(self) -> Literal:
        assert isinstance(self.elements[0], Literal)
        return self.elements[0]

    @property
    def flag(self) -> Attribute | None:
        return _unit(self.elements[1]) if len(self.elements) == 2 else None


@dataclass(eq=False, repr=False)
class OIList(Element):
    clauses: Sequence[Clause]
    separator: Literal | None = None


# Only in the format of a type or an attribute


class Spelling(NamedTuple):
    """What the text of a parameter is like. That follows from its C++ type, which the backend resolves."""

    first_tokens: frozenset[str] = frozenset()  # none where only a hook knows
    reader: Hashable = None  # equal for parameters whose values, or items, the same code reads
    is_list: bool = False
    may_be_empty: bool = False
    is_empty_at_default: bool = False  # and for no other value
    is_stripped: bool = False
    is_integer: bool = False
    may_take_type: bool = False  # a colon after it may be read as the start of its type
    has_commas: bool = False  # between its flags


class Field(Capture):
    """`$name` for a parameter. It `is_in_params` if that directive stands for it."""

    def __init__(self, written: Element, parameter: Parameter, spelling: Spelling, qualified: bool = False) -> None:
        super().__init__(*written.at)
        self.parameter, self.spelling, self.qualified = parameter, spelling, qualified
        self.parts: Sequence[AnyPart] = [parameter]
        self.is_list, self.may_be_empty = spelling.is_list, spelling.may_be_empty
        self.is_in_params = False


@dataclass(eq=False, repr=False)
class Params(Whitespace):
    """The space before `params`. Its `fields`, with their commas, follow as elements of their own."""

    fields: Sequence[Field]


@dataclass(eq=False, repr=False)
class Struct(Element):
    entries: Sequence[Field | Custom]


class DefinitionFormat(NamedTuple):
    definition: Definition
    elements: Sequence[Element]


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


Format = OpFormat | DefinitionFormat
_LEAVES = (Literal, Capture, Whitespace)


def values_of(element: Values | Types) -> Values:
    return element.of if isinstance(element, Types) else element


def attribute_of(element: Element) -> Attribute | None:
    return element.attribute if isinstance(element, Values) else None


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
        case Struct():
            return element.entries
        case FunctionalType():
            return [element.inputs, element.results]
    return ()


def walk(elements: Iterable[Element]) -> list[Element]:
    """The elements and those inside them, leaving out what is only referred to."""
    found = []
    for element in elements:
        found.append(element)
        if not isinstance(element, _LEAVES):
            found += walk(children(element))
    return found


def parts_in(elements: Iterable[Element]) -> list[AnyPart]:
    """The parts whose values or types the elements carry."""
    return list(dict.fromkeys(part for each in walk(elements) if isinstance(each, Capture) for part in each.parts))


def anchor_parts(element: Element) -> list[AnyPart]:
    """The parts of which one must be present for MLIR to print a group with this anchor, or this clause."""
    if isinstance(element, Params):
        return parts_in(element.fields)
    return parts_in([element.inputs if isinstance(element, FunctionalType) else element])


def without_flag(elements: Sequence[Element], owner: Group | Clause) -> list[Element]:
    """The elements of a branch that are written."""
    return [element for element in elements if not (isinstance(element, Values) and owner.flag in element.parts)]


def without_whitespace(elements: Iterable[Element]) -> list[Element]:
    return [element for element in elements if not isinstance(element, Whitespace)]


def spelled(parts: Iterable[AnyPart]) -> str:
    return " or ".join(f"${part.name or part.accessor}" for part in parts)


def described(element: Element) -> str:
    """How a message names an element."""
    if isinstance(element, Types):
        return f"type({described(element.of)})"
    return f"{element.kind.KIND}s" if isinstance(element, Values) and element.every else spelled(parts_in([element]))


def _unit(element: Element) -> Attribute | None:
    attribute = attribute_of(element)
    return attribute if attribute is not None and attribute.is_unit else None
