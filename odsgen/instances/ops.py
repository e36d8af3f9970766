"""Instances of an op: each optional part present and absent, and each list with none, one and two items."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from odsgen import ir
from odsgen.backends.ops.context import OpContext
from odsgen.diagnostics import Diagnostic
from odsgen.formats.elements import Group, OIList, parts_in, walk
from odsgen.instances.choices import combinations
from odsgen.instances.samples import NoInstance, Samples
from odsgen.instances.type_search import TypeSearch, Typing
from odsgen.ir import support, traits
from odsgen.ir.loading.unregistered import unregistered_op_class
from odsgen.ods.cpp_names import unqualified
from odsgen.ods.ops import Op
from odsgen.ods.parts import Arity, Attribute, Operand, Part, Region, Result, ValuePart

Shape = dict[Part | None, Any]
"""An attribute's value or None, and for other parts a count. Under None, whether to add a discardable attribute."""

NOTE = "ext.note"
ATTEMPTS = 1600

_COUNTS: dict[Arity, list[Any]] = {
    Arity.SINGLE: [1],
    Arity.OPTIONAL: [0, 1],
    Arity.VARIADIC: [0, 1, 2],
    Arity.NESTED: [(), (1,), (0,), (2, 0, 1)],
}
_WRAPPER, _SOURCE, _END = map(unregistered_op_class, ("ext.wrap", "ext.source", "ext.end"))


class OpInstances:
    """Each instance stands in an op of its own, whose block arguments are its operands.

    `further_check` raises a `Diagnostic` for an op that is not wanted. `gaps` names the parts that no instance has.
    `with_note` adds instances that have a discardable attribute. `attempts` bounds the search for types.
    """

    def __init__(
        self,
        op: Op,
        samples: Samples,
        further_check: Callable[[ir.Operation], object] | None = None,
        *,
        with_note: bool = True,
        attempts: int = ATTEMPTS,
    ) -> None:
        self.op = op
        self.samples = samples
        self.further_check = further_check
        self.with_note = with_note
        self.attempts = attempts
        self.live = samples.sandbox.own
        self.cls = self.live.dialect.operations[op.name]
        self.context = OpContext(op, self.live.scope)
        self.format = self.context.format
        self.gaps: list[str] = []

    def __iter__(self) -> Iterator[ir.Operation]:
        """The smallest first. Raises `NoInstance` if there is none."""
        written = [part for part in parts_in(self.format.elements if self.format else ()) if isinstance(part, Part)]
        choices = {part: self._choices(part) for part in dict.fromkeys([*written, *self.op.parts])}
        sizes: dict[Part | None, list[Any]] = {part: choice[0] for part, choice in choices.items()}
        variants: dict[Part | None, list[Any]] = {part: choices[part][1] for part in written}
        search = TypeSearch(self.op, self.samples, self._build, self.attempts)
        found = False
        for shape in combinations(sizes | {None: [False, True] if self.with_note else [False]}, variants):
            if (instance := search.instance(shape)) is not None:
                found = True
                yield instance
        if not found:
            raise NoInstance(search.first_refusal)

    def _choices(self, part: Part) -> tuple[list[Any], list[Any]]:
        """A part's sizes, and its other values."""
        if isinstance(part, Attribute):
            return self._attribute_choices(part)
        if isinstance(part, ValuePart) and not self.samples.types_for(part.constraint.element):
            self._lack(part, is_needed=part.is_single)
            return _COUNTS[part.arity][:1], []
        if isinstance(part, Region) and part.is_single and self._is_conditional(part):
            return [0, 1], []
        return _COUNTS[part.arity], []

    def _attribute_choices(self, part: Attribute) -> tuple[list[Any], list[Any]]:
        if part.name in self.op.nested_operands:
            return [None], []
        default = self.context.default(part)
        unwanted = self.live.evaluate(default, self=self.cls) if default else None
        values = [value for value in self.samples.attributes_for(part.constraint) if value is not unwanted]
        is_needed = part.is_single and part not in self.context.defaults
        if not values and (is_needed or unwanted is None):
            self._lack(part, is_needed)
        return values[:1] if is_needed else [None, *values[:1]], values[1:]

    def _lack(self, part: Part, is_needed: bool) -> None:
        gap = f"no value is known for ${part.name or part.accessor}, which must be {part.constraint.summary or '?'}"
        if is_needed:
            raise NoInstance(gap)
        self.gaps.append(gap)

    def _is_conditional(self, part: Part) -> bool:
        elements = walk(self.format.elements) if self.format else ()
        return part in parts_in(element for element in elements if isinstance(element, Group | OIList))

    def _build(self, shape: Shape, typing: Typing) -> ir.Operation:
        """Raises a `Diagnostic` if the op is not valid."""
        op = self.op
        block = ir.Block([typing[part] for part in op.operands for _ in range(_count(shape[part]))])
        targets = [_block(_END.create()) for part in op.successors for _ in range(shape[part])]
        instance = self.cls.create(
            block.arguments,
            [typing[part] for part in op.results for _ in range(shape[part])],
            self._attributes(shape),
            [region for part in op.regions for region in self._regions(part, shape[part])],
            targets,
        )
        block.append(instance)
        if not instance.has_trait(traits.Terminator) and not targets:
            block.append(_END.create(result_types=[ir.i1]))
        _WRAPPER.create(regions=[ir.Region([block, *targets])])
        _verify_alone(instance)
        if self.further_check:
            self.further_check(instance)
        return instance

    def _attributes(self, shape: Shape) -> dict[str, ir.Attribute]:
        op = self.op
        attributes = {part.name: shape[part] for part in op.attributes if shape[part] is not None}
        attributes |= {name: support.sizes(*shape[part]) for name, part in op.nested_operands.items()}
        for kind, parts in ((Operand, op.operands), (Result, op.results)):
            if name := op.segment_sizes(kind):
                attributes[name] = support.sizes(*(_count(shape[part]) for part in parts))
            elif len({_count(shape[part]) for part in parts if not part.is_single}) > 1:
                raise Diagnostic("its variadic groups differ in size")
        return attributes | ({NOTE: ir.UnitAttr()} if shape[None] else {})

    def _regions(self, part: Region, count: int) -> list[ir.Region]:
        if part.is_single and not count:
            return [ir.Region()]
        blocks = min(part.constraint.record.get("blocks", 0) or 1, 8)
        return [ir.Region([self._body() for _ in range(blocks)]) for _ in range(count)]

    def _body(self) -> ir.Block:
        """Nothing but a terminator, and the values that it needs."""
        if not (name := traits.implicit_terminator(self.cls)):
            return _block(_END.create())
        classes = self.live.dialect.operations.values()
        own = (cls for cls in classes if name == cls.OPERATION_NAME or unqualified(name) == cls.__name__)
        if (terminator := next(own, None)) is None:
            raise NoInstance(f"its implicit terminator '{name}' is not among the dialect's ops")
        operands, _, regions, _ = (each if isinstance(each, int) else each.minimum for each in terminator.COUNTS)
        source = _SOURCE.create(result_types=[ir.i32] * operands)
        last = terminator.create(source.results, regions=[ir.Region([ir.Block()]) for _ in range(regions)])
        block = _block(source, last) if operands else _block(last)
        try:
            _verify_alone(last)
        except Diagnostic as refusal:
            raise NoInstance(refusal.message) from None
        return block


def _count(size: int | tuple[int, ...]) -> int:
    return size if isinstance(size, int) else sum(size)


def _block(*ops: ir.Operation) -> ir.Block:
    block = ir.Block()
    for op in ops:
        block.append(op)
    return block


def _verify_alone(op: ir.Operation) -> None:
    """Every check that the definition states, but for the op's parent."""
    expanded = (part for trait in op.TRAITS for part in trait.expand())
    own = [trait for trait in expanded if not isinstance(trait, traits.HasParent | traits.HasAncestor)]
    checks = [*(trait.structure for trait in own), type(op).verify_invariants, *(trait.check for trait in own)]
    for check in filter(None, checks):
        check(op)


def wrapper_text(instance: ir.Operation, *, generic: bool) -> str:
    """An instance with the op that holds it, which can be parsed."""
    assert instance.parent is not None
    return ir.to_text(instance.parent, generic, local_scope=True, assume_verified=True)


def first_op(module: ir.Operation) -> ir.Operation:
    """The instance in a module that was parsed from `wrapper_text`."""
    _, _, instance, *_ = module.walk()
    return instance
