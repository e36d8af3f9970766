"""Type inference: which types of an op follow from which others."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from enum import Enum, auto
from itertools import permutations
from typing import NamedTuple

from odsgen.ods.constraints import TypeConstraint
from odsgen.ods.ops import Op
from odsgen.ods.parts import Attribute, Part, ValuePart
from odsgen.ods.predicates import Code, read_code

INFER_TYPE_INTERFACE = "mlir::InferTypeOpInterface"

_EQUALITY = re.compile(r"std::equal_to<>\(\)\(|llvm::equal\(")
_EXACT_CLASSES = ("I", "SI", "UI", "F", "TypeDef")
_EXACT_CPP_TYPES = ("::mlir::IndexType", "::mlir::NoneType")


class Rule(Enum):
    BUILT = auto()  # the constraint allows one type
    EQUAL = auto()
    UNIFORM = auto()  # all values of both groups have one type
    TRANSFORMED = auto()
    ELEMENTS = auto()  # one value for each element of a shaped type


class Inference(NamedTuple):
    """How the type of `target` is found. `code` is the builder or the transformer."""

    target: ValuePart
    rule: Rule
    source: ValuePart | Attribute | None = None
    code: Code | None = None
    is_loose: bool = False  # the verifier also accepts other types

    @property
    def is_ranged(self) -> bool:
        """Whether the transformer gives a type for each value of the target."""
        return self.rule is Rule.TRANSFORMED and self.target.is_variadic


def infer_for_parser(op: Op, known: Collection[Part]) -> dict[ValuePart, Inference]:
    """The types that a format need not write. As in MLIR, each must follow directly from one that is `known`."""
    found: dict[ValuePart, Inference] = {}
    for inference in _stated_by_traits(op):
        if inference.source in known and inference.target not in known:
            earlier = found.get(inference.target)
            if earlier is None or _is_better(inference, earlier):
                found[inference.target] = inference
    for inference in _built([*op.operands, *op.results]):
        if inference.target not in known:
            found.setdefault(inference.target, inference)
    return found


def infer_for_constructor(op: Op) -> dict[ValuePart, Inference]:
    """The result types that follow from the arguments, each after those that it needs."""
    known: set[Part | None] = {None, *(argument for argument in op.arguments if argument.is_single)}
    candidates = [*_built(op.results), *_stated_by_traits(op), *_held_by_first_attribute(op)]
    found: dict[ValuePart, Inference] = {}
    while ready := [i for i in candidates if i.source in known and i.target not in known and _fixes_count(i)]:
        found[ready[0].target] = ready[0]
        known.add(ready[0].target)
    return {target: inference for target, inference in found.items() if target in op.results}


def _fixes_count(inference: Inference) -> bool:
    return inference.target.is_single and inference.target.KIND == "result"


def _is_better(inference: Inference, than: Inference) -> bool:
    """A source that is always there beats one that may be missing, and a plain copy beats C++."""

    def weakness(candidate: Inference) -> tuple[bool, bool]:
        assert candidate.source is not None
        return not candidate.source.is_single, candidate.rule is Rule.TRANSFORMED

    return weakness(inference) < weakness(than)


def _built(parts: Iterable[ValuePart]) -> Iterator[Inference]:
    for part in parts:
        if (code := part.constraint.builder_call) and (part.is_single or part.KIND == "operand"):
            yield Inference(part, Rule.BUILT, code=code, is_loose=not _allows_one_type(part.constraint.element))


def _allows_one_type(constraint: TypeConstraint) -> bool:
    return any(map(constraint.record.is_a, _EXACT_CLASSES)) or constraint.cpp_type in _EXACT_CPP_TYPES


def _stated_by_traits(op: Op) -> Iterator[Inference]:
    for trait in op.traits:
        if trait.is_a("AllTypesMatch"):
            yield from _among([op.named[name] for name in trait["values"]], Rule.EQUAL)
        elif trait.is_a("TypesMatchWith"):
            code = read_code(trait, "transformer")
            rule = Rule.EQUAL if code is None or code.text == "$_self" else Rule.TRANSFORMED
            is_loose = not _EQUALITY.search(trait["predicate"].get("predExpr", ""))
            yield from _link(op.named[trait["lhs"]], op.named[trait["rhs"]], rule, code, is_loose)
        elif trait.is_a("ShapedTypeMatchesElementCountAndTypes"):
            yield from _link(op.named[trait["shaped"]], op.named[trait["elements"]], Rule.ELEMENTS)
    if op.has_trait("SameTypeOperands"):
        yield from _among(op.operands, Rule.UNIFORM)
    if op.has_trait("SameOperandsAndResultType"):
        # It lets shapes differ where one of them is dynamic.
        yield from (each._replace(is_loose=True) for each in _among([*op.operands, *op.results], Rule.UNIFORM))


def _held_by_first_attribute(op: Op) -> Iterator[Inference]:
    if op.has_trait("FirstAttrDerivedResultType") and op.attributes:
        yield from (Inference(result, Rule.EQUAL, op.attributes[0], is_loose=True) for result in op.results)


def _among(parts: Iterable[Part], rule: Rule) -> Iterator[Inference]:
    for source, target in permutations(parts, 2):
        yield from _link(source, target, rule)


def _link(
    source: Part, target: Part, rule: Rule, code: Code | None = None, is_loose: bool = False
) -> Iterator[Inference]:
    if isinstance(source, ValuePart | Attribute) and isinstance(target, ValuePart):
        yield Inference(target, rule, source, code, is_loose)
