"""What is checked: an op, or a type or an attribute, each with its instances."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from enum import Enum
from typing import Any, Protocol

from odsgen import ir
from odsgen.diagnostics import Diagnostic
from odsgen.format_check.definition_replay import DefinitionReplay, NestedReplays
from odsgen.format_check.op_replay import OpReplay
from odsgen.format_check.trace import Fault, Trace
from odsgen.formats.checks import read_op_format
from odsgen.instances.ops import OpInstances, first_op, wrapper_text
from odsgen.instances.samples import Samples
from odsgen.ods.ops import Op
from odsgen.ods.typedefs import Definition, Parameter
from odsgen.tablegen import Record


class Outcome(Enum):
    """What becomes of an instance when odsgen's own classes print it and parse the text."""

    READS_BACK = "odsgen reads back its own text"
    GENERIC = "odsgen prints the generic form instead"
    NEEDS_HOOK = "odsgen needs a hook to print it"
    BROKEN = "odsgen does not read it back either"


class Subject(Protocol):
    name: str
    record: Record
    parameters: Sequence[Parameter]
    gaps: Sequence[str]

    def instances(self) -> list[Any]:
        """The smallest first. Raises `NoInstance` if there is none."""

    def tracer(self, record: Record) -> Callable[[Any], Trace]:
        """For the format in `record`, which may be an edited copy."""

    def round_trip(self, instance: Any) -> Outcome: ...

    def describe(self, instance: Any) -> str: ...


class OpSubject:
    parameters: Sequence[Parameter] = ()

    def __init__(self, op: Op, nested: NestedReplays) -> None:
        self.name, self.record = op.name, op.record
        self.nested = nested
        self.builder = OpInstances(op, nested.samples)
        self.gaps: Sequence[str] = self.builder.gaps

    def instances(self) -> list[Any]:
        return list(self.builder)

    def tracer(self, record: Record) -> Callable[[Any], Trace]:
        op = copy(self.builder.op)
        op.record = record
        format = read_op_format(op)
        assert format is not None
        return OpReplay(self.builder.context, format, self.nested)

    def round_trip(self, instance: ir.Operation) -> Outcome:
        try:
            generic, custom = (wrapper_text(instance, generic=generic) for generic in (True, False))
            if f'"{self.name}"(' in custom:
                instance.print(ir.Printer(instance.parent))
            again = wrapper_text(first_op(ir.parse_module(custom, verify=False)), generic=True)
        except ir.MissingHook:
            return Outcome.NEEDS_HOOK
        except ir.NeedsGenericForm:
            return Outcome.GENERIC
        except Diagnostic:
            return Outcome.BROKEN
        return Outcome.READS_BACK if again == generic else Outcome.BROKEN

    def describe(self, instance: ir.Operation) -> str:
        try:
            return " ".join(ir.to_text(instance, generic=True).split())
        except ir.MissingHook:
            counts = f"{len(instance.operands)} operands, {len(instance.results)} results"
            return f"{counts} and the attributes {{{', '.join(sorted(instance.attributes))}}}"


class EntitySubject:
    gaps: Sequence[str] = ()

    def __init__(self, definition: Definition, nested: NestedReplays) -> None:
        self.definition = definition
        self.nested = nested
        self.name, self.record = definition.prefixed_name, definition.record
        self.parameters: Sequence[Parameter] = definition.parameters

    def instances(self) -> list[Any]:
        return self.nested.samples.build_entities(self.definition)

    def tracer(self, record: Record) -> Callable[[Any], Trace]:
        definition = copy(self.definition)
        definition.record = record
        return DefinitionReplay(definition, self.nested)

    def round_trip(self, instance: ir.Type | ir.Attribute) -> Outcome:
        parse = ir.parse_type if self.definition.is_type else ir.parse_attribute
        try:
            return Outcome.READS_BACK if parse(str(instance)) is instance else Outcome.BROKEN
        except ir.MissingHook:
            return Outcome.NEEDS_HOOK
        except Diagnostic:
            return Outcome.BROKEN

    def describe(self, instance: ir.Type | ir.Attribute) -> str:
        values = (f"{each.name} = {_spelt(getattr(instance, each.accessor))}" for each in self.parameters)
        return f"{self.definition.class_name}({', '.join(values)})"


def _spelt(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(_spelt, value))}]"
    if value is None:
        return "null"
    try:
        return f'"{value}"' if isinstance(value, str) else str(value)
    except ir.MissingHook:
        return type(value).__name__


def subjects_of(samples: Samples) -> Iterator[Subject]:
    """Everything in the sandbox's own dialect, whether or not it has a format."""
    live, nested = samples.sandbox.own, NestedReplays(samples)
    yield from (EntitySubject(definition, nested) for definition in live.scope.definitions)
    yield from (OpSubject(op, nested) for op in samples.sandbox.ops)


def first_fault(trace: Callable[[Any], Trace], instances: Sequence[Any]) -> Fault | None:
    """Overlooks the faults that no format can avoid."""
    faults = (trace(instance).first_fault() for instance in instances)
    return next((fault for fault in faults if fault and not fault.advice), None)
