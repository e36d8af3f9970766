"""Finds types for an op's operands and results that meet the traits which relate them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import chain, islice, zip_longest
from typing import Any

from odsgen import ir
from odsgen.diagnostics import Diagnostic
from odsgen.instances import builtins
from odsgen.instances.samples import Samples
from odsgen.ods.ops import Op
from odsgen.ods.parts import ValuePart

Typing = dict[ValuePart, ir.Type]

_STARTS = 24
_ALTERNATIVES = 14
_SHAPES_TO_EXPLORE = 4  # so that one hopeless shape cannot use up all the attempts


class TypeSearch:
    """Starts from types that are as alike as they may be, and follows each change that gets a new complaint.

    `build` makes the op for a shape and a typing, or raises the verifier's `Diagnostic`.
    """

    def __init__(self, op: Op, samples: Samples, build: Callable[[Any, Typing], ir.Operation], attempts: int) -> None:
        self.samples = samples
        self.build = build
        everything = {part: samples.types_for(part.constraint.element) for part in (*op.operands, *op.results)}
        self.candidates = {part: types for part, types in everything.items() if types}
        self.first_refusal = ""
        self._successes: list[Typing] = []
        self._hopeless: set[object] = set()
        self._attempts_left = attempts
        self._attempts_for_shape = attempts // _SHAPES_TO_EXPLORE

    def instance(self, shape: Mapping[Any, Any]) -> ir.Operation | None:
        refusal = ""
        for typing in self._successes or islice(self._starts(), 1):
            if not isinstance(outcome := self._attempt(shape, typing), str):
                self._successes = self._successes or [typing]
                return outcome
            refusal = refusal or outcome
        self.first_refusal = self.first_refusal or refusal
        problem = (refusal, *(shape[part] for part in self.candidates))
        if problem not in self._hopeless:
            for typing, outcome in islice(self._explore(shape), min(self._attempts_left, self._attempts_for_shape)):
                self._attempts_left -= 1
                if not isinstance(outcome, str):
                    self._successes.append(typing)
                    return outcome
        self._hopeless.add(problem)
        return None

    def _attempt(self, shape: Mapping[Any, Any], typing: Typing) -> ir.Operation | str:
        try:
            return self.build(shape, typing)
        except Diagnostic as refusal:
            return refusal.message

    def _explore(self, shape: Mapping[Any, Any]) -> Iterator[tuple[Typing, ir.Operation | str]]:
        held = [getattr(value, "value" if isinstance(value, ir.TypeAttr) else "type", None) for value in shape.values()]
        hints = [type for type in held if isinstance(type, ir.Type)]
        starts = list(self._starts(hints))
        yield from ((typing, self._attempt(shape, typing)) for typing in starts)
        for typing in starts:
            yield from self._repair(shape, typing, hints, {_without_details(self._attempt(shape, typing))})

    def _repair(
        self, shape: Mapping[Any, Any], typing: Typing, hints: list[ir.Type], seen: set[str]
    ) -> Iterator[tuple[Typing, ir.Operation | str]]:
        related = [other for type in (*typing.values(), *hints) for other in _related(type)]
        for part in reversed([part for part in typing if shape[part]]):
            for type in islice(self._allowed(part, related), _ALTERNATIVES):
                changed = typing | {part: type}
                yield changed, (outcome := self._attempt(shape, changed))
                if (complaint := _without_details(outcome)) not in seen:
                    seen.add(complaint)
                    yield from self._repair(shape, changed, hints, seen)

    def _starts(self, hints: Iterable[ir.Type] = ()) -> Iterator[Typing]:
        """The parts with the fewest candidates have the first say."""
        ranked = sorted(self.candidates.values(), key=lambda types: (len(types) == 1, len(types)))
        favourites = dict.fromkeys(filter(None, chain(hints, *islice(zip_longest(*ranked), _STARTS))))
        for favourite in islice(favourites, _STARTS):
            yield {part: next(self._allowed(part, _related(favourite))) for part in self.candidates}
        if not favourites:
            yield {}

    def _allowed(self, part: ValuePart, wanted: Iterable[ir.Type]) -> Iterator[ir.Type]:
        """Those of `wanted` that the part may have, and then its other candidates."""
        candidates = self.candidates[part]
        if len(candidates) > 1:
            yield from (type for type in dict.fromkeys(wanted) if self.samples.accepts(part.constraint.element, type))
        yield from candidates


def _without_details(outcome: object) -> str:
    return str(outcome).partition(", but ")[0]


@cache
def _related(type: ir.Type) -> list[ir.Type]:
    """The types that traits tend to derive from one."""
    if isinstance(type, ir.ComplexType):
        return [type, type.element_type]
    if type.DIALECT or isinstance(type, ir.OpaqueType) or getattr(getattr(type, "element_type", None), "DIALECT", None):
        return [type]
    if isinstance(type, ir.FunctionType):
        return [type, *type.inputs, *type.results]
    if not isinstance(type, ir.ShapedType):
        return [type, *builtins.types_around(type)]
    related = [type, type.element_type, *builtins.types_around(type.element_type)]
    if isinstance(type, ir.VectorType | ir.RankedTensorType):
        related += [type.__class__([length], type.element_type) for length in (1, 2, 8)]
    for element in (ir.i1, ir.i32, ir.f32, ir.index):
        with suppress(Diagnostic):
            related.append(type.with_element_type(element))
    return related
