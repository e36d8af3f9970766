"""Reads an op's format, and refuses it where mlir-tblgen would."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.formats.binding import Binder
from odsgen.formats.elements import (
    AttrDict,
    Clause,
    Custom,
    Element,
    FunctionalType,
    Group,
    Literal,
    OIList,
    OpFormat,
    PropDict,
    Reference,
    String,
    Types,
    Values,
    Whitespace,
    children,
    walk,
)
from odsgen.formats.syntax import FIELD, parse_format
from odsgen.ods.constraints import AttributeConstraint
from odsgen.ods.cpp_names import qualify
from odsgen.ods.inference import INFER_TYPE_INTERFACE, Inference, Rule, infer_for_constructor, infer_for_parser
from odsgen.ods.ops import Op
from odsgen.ods.parts import Attribute, Operand, Part, Region, Result, Successor, ValuePart


def read_op_format(op: Op) -> OpFormat | None:
    """The op's declarative format, if it has one."""
    if op.record[FIELD] is None:
        return None
    binder = Binder(op)
    elements = binder.bind_all(parse_format(op.record))
    start = Element(op.record, 0)
    for element in walk(elements):
        if isinstance(element, Group):
            _check_group(element)
        elif isinstance(element, Clause):
            _check_clause(element)
    if "attr-dict" not in binder.directives:
        raise start.error("'attr-dict' directive not found in custom assembly format")
    _check_neighbours(elements, ())
    _check_oilists(elements)
    _check_bound(op, binder.bound, start)
    return _resolve_types(binder, elements, start)


def _check_bound(op: Op, bound: set[Part], start: Element) -> None:
    for part in (*op.operands, *op.regions, *op.successors):
        if part not in bound:
            missing = f"${part.name}" if part.name else f"{part.KIND}s"
            error = start.error(f"{_described(part)} not found")
            raise error.note(f"suggest adding a '{missing}' directive to the custom assembly format")


def _resolve_types(binder: Binder, elements: Sequence[Element], start: Element) -> OpFormat:
    op = binder.op
    sources = {part for part in binder.typed if f"type(${part.name})" in binder.directives}
    sources |= {part for part in binder.bound if isinstance(part, Attribute)}
    inferred = {part: found for part, found in infer_for_parser(op, sources).items() if part not in binder.typed}
    is_complete = all(result in binder.typed or result in inferred for result in op.results)
    calls_hook = False
    if not is_complete and binder.typed.isdisjoint(op.results) and op.has_interface(INFER_TYPE_INTERFACE):
        from_arguments = _infer_from_arguments(op, binder.typed - sources)
        calls_hook = from_arguments is None
        inferred = {part: found for part, found in inferred.items() if isinstance(part, Operand)}
        inferred |= from_arguments or {}
    for part in (*(() if calls_hook else op.results), *op.operands):
        inference = inferred.get(part)
        is_uncounted = "operands" in binder.directives and isinstance(part, Operand) and not part.is_single
        if part not in binder.typed and (inference is None or (inference.rule is Rule.BUILT and is_uncounted)):
            missing = f"type(${part.name})" if part.name else f"type({part.KIND}s)"
            remedy = f"adding a '{missing}' directive to the custom assembly format"
            error = start.error(f"type of {_described(part)} is not buildable and a buildable type cannot be inferred")
            raise error.note(f"suggest adding a type constraint to the operation or {remedy}")
    return OpFormat(op, elements, inferred, calls_hook)


def _infer_from_arguments(op: Op, listed: set[Part]) -> dict[ValuePart, Inference] | None:
    """All result types, where the traits make a hook needless. A `listed` type needs a fixed position."""
    found = infer_for_constructor(op)
    sources = (each.source for each in found.values() if each.source)
    is_hidden = any(source in listed and op.position(source) is None for source in sources)
    return None if is_hidden or len(found) < len(op.results) else found


def _described(part: Part) -> str:
    return f"{part.KIND} #{part.index}, named '{part.name}',"


def _check_group(group: Group) -> None:
    for element in children(group):
        _check_in_group(element, element is group.anchor)
    guard = group.guard
    if not (isinstance(guard, Literal | Custom) or (isinstance(guard, Values) and not guard.every)):
        message = "first parsable element of an optional group must be a literal, variable, or custom directive"
        raise guard.error(message)


def _check_in_group(element: Element, is_anchor: bool) -> None:
    problem = None
    match element:
        case Values(every=True) | Values(parts=[Successor()]) | AttrDict() | PropDict() | OIList():
            problem = "only literals, types, and variables can be used within an optional group"
        case Values(parts=[Attribute() as attribute]) if is_anchor and attribute.is_required:
            problem = "only optional or default-valued attributes can be used to anchor an optional group"
            if attribute.is_property:
                problem = "only properties with default values can be used to anchor an optional group"
        case Values(parts=[Operand(is_single=True) | Result(is_single=True) as part]):
            problem = f"only variable length {part.KIND}s can be used within an optional group"
        case Types():
            _check_in_group(element.of, is_anchor=False)
        case FunctionalType():
            _check_in_group(element.inputs, is_anchor=False)
            _check_in_group(element.results, is_anchor=False)
        case Custom() if is_anchor:
            bound = [argument for argument in element.arguments if not isinstance(argument, Reference | String)]
            for argument in bound:
                _check_in_group(argument, is_anchor=True)
            if not bound:
                problem = "`custom` directive with no bound parameters cannot be used as optional group anchor"
        case Literal() | Whitespace() | Group() if is_anchor:
            problem = "only variables and types can be used to anchor an optional group"
    if problem:
        raise element.error(problem)


def _check_clause(clause: Clause) -> None:
    for element in walk(clause.elements):
        problem = None
        match element.of if isinstance(element, Types) else element:
            case Values(parts=[Attribute(is_required=True, is_property=True)]):
                problem = "only default-valued or optional properties can be used in an oilist parsing group"
            case Values(parts=[Attribute(is_required=True)]):
                problem = "only optional attributes can be used in an oilist parsing group"
            case Values(every=False, parts=[Operand(is_single=True) | Result(is_single=True) as part]):
                problem = f"only variable length {part.KIND}s can be used within an oilist parsing group"
            case Values(every=True) if isinstance(element, Types) and element.offset == element.of.offset:
                continue  # a side of functional-type
            case Values(every=True) | Values(parts=[Successor()]) | AttrDict() | PropDict() | OIList():
                problem = "only literals, types, and variables can be used within an oilist group"
        if problem:
            raise element.error(problem)


def _check_oilists(elements: Sequence[Element]) -> None:
    keywords: set[str] = set()
    for element in elements:
        if isinstance(element, OIList):
            for clause in element.clauses:
                if (text := clause.keyword.text) in keywords:
                    raise clause.error(f"format ambiguity because {text} is used in two adjacent oilist elements.")
            keywords.update(clause.keyword.text for clause in element.clauses)
        elif isinstance(element, Literal) and element.text in keywords:
            raise element.error(
                f"format ambiguity because {element.text} is used both in oilist element and the adjacent literal."
            )
        else:
            keywords.clear()


def _check_neighbours(elements: Sequence[Element], after: Sequence[Element]) -> None:
    """Refuses the two neighbours that MLIR refuses. `after` is what follows all of `elements`."""
    for position, element in enumerate(elements):
        rest = [*elements[position + 1 :], *after]
        if isinstance(element, Group):
            _check_neighbours(element.then, rest)
            _check_neighbours(element.otherwise, rest)
        elif isinstance(element, AttrDict) and not element.with_keyword:
            for other in _may_come_next(rest):
                if isinstance(other, Values) and other.kind is Region and not other.every:
                    region = other.parts[0].name
                    message = f"format ambiguity caused by `attr-dict` directive followed by region `{region}`"
                    raise element.error(message).note("try using `attr-dict-with-keyword` instead")
        elif isinstance(element, Values) and _reads_its_own_type(element):
            for other in _may_come_next(rest):
                if isinstance(other, Literal) and other.text == ":":
                    raise other.error(
                        f"format ambiguity caused by `:` literal found after attribute `{element.parts[0].name}` "
                        "which does not have a buildable type"
                    )


def _reads_its_own_type(element: Values) -> bool:
    constraint = element.parts[0].constraint if element.parts else None
    if not isinstance(constraint, AttributeConstraint):
        return False
    if constraint.value_type and constraint.value_type.builder_call:
        return False
    return element.qualified or qualify(constraint.storage_type) == "mlir::Attribute"


def _may_come_next(elements: Sequence[Element], required: Element | None = None) -> Iterator[Element]:
    for element in elements:
        yield element
        if isinstance(element, Group):
            yield from _may_come_next(element.then, required=element.then[0])
            yield from _may_come_next(element.otherwise)
        elif element is required or not _may_be_missing(element):
            return


def _may_be_missing(element: Element) -> bool:
    if isinstance(element, Values) and not element.every:
        return not element.attribute.is_required if element.attribute else not element.parts[0].is_single
    return isinstance(element, Whitespace | AttrDict)
