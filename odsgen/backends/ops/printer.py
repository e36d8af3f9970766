"""The `print` method of an op, from its format."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from odsgen.backends.ops.conditions import Conditions
from odsgen.backends.ops.context import OpContext, key
from odsgen.backends.ops.custom import custom_hooks
from odsgen.backends.ops.lists import as_list
from odsgen.backends.ops.value_types import types_of
from odsgen.backends.type_code import print_type
from odsgen.formats.elements import (
    AttrDict,
    Custom,
    Element,
    FunctionalType,
    Group,
    OIList,
    OpFormat,
    PropDict,
    Reference,
    Types,
    Values,
    anchor_parts,
    without_flag,
)
from odsgen.formats.layout import Layout
from odsgen.formats.mends import Mend, Remedy, shown
from odsgen.formats.syntax import Literal, String, Whitespace
from odsgen.ods.parts import Arity, Region
from odsgen.pycode.functions import Function, Writer
from odsgen.pycode.literals import string


def print_method(context: OpContext, format: OpFormat, mends: Sequence[Mend]) -> Function:
    return Function("print", ["self", "printer: Printer", "/"], "None", _PrinterWriter(context, format).body(mends))


class _PrinterWriter:
    def __init__(self, context: OpContext, format: OpFormat) -> None:
        self.context = context
        self.format = format
        self.conditions = Conditions(context, format)
        self.layout = Layout(format)
        self.out = Writer()
        self.pending = ""  # text that is not written yet, so that neighbouring literals share one call
        self.hooks = custom_hooks(context, format)

    def body(self, mends: Sequence[Mend]) -> list[str]:
        hooks = [hook for pair in self.hooks.values() for hook in pair] + self.context.syntax_hooks
        hooks += self.context.hooks_behind(self.format.inferred.values())
        if self.format.calls_inference_hook:
            hooks.append("self.infer_return_types")
        if hooks:
            self.out.line(f"support.require_hooks({', '.join(dict.fromkeys(hooks))})")
        # Whether a default must be shown depends on the groups after it.
        for mend in reversed(mends):
            if mend.remedy is Remedy.SHOW_DEFAULT and isinstance(mend.element, Group):
                self._show_default(mend.element, mend)
        self._refuse([mend for mend in mends if mend.remedy is Remedy.GENERIC_FORM])
        self._elements(self.format.elements)
        self._flush()
        return self.out.lines

    def _show_default(self, group: Group, mend: Mend) -> None:
        [attribute] = anchor_parts(group.anchor)
        name = f"shows_{attribute.accessor}"
        self.out.line(f"{name} = {self.conditions.any_of([(shown([attribute]),), *mend.cases])}")
        self.conditions.overrides[attribute] = name

    def _refuse(self, mends: Sequence[Mend]) -> None:
        reasons = {self.conditions.any_of(mend.cases): mend.reason for mend in reversed(mends)}
        reasons.pop("False", None)
        for condition, reason in reversed(reasons.items()):
            with self.out.block(f"if {condition}"):
                self.out.line(f"raise NeedsGenericForm({string(reason)})")

    def _flush(self) -> None:
        if self.pending:
            self.out.line(f"printer.write({string(self.pending)})")
        self.pending = ""

    def _line(self, statement: str) -> None:
        self._flush()
        self.out.line(statement)

    @contextmanager
    def _block(self, header: str) -> Iterator[None]:
        self._flush()
        with self.out.block(header):
            yield
            self._flush()

    def _elements(self, elements: Sequence[Element]) -> None:
        for element in elements:
            self._element(element)

    def _element(self, element: Element) -> None:
        self.pending += self.layout.before.get(element, "")
        if clashes := self.layout.run_ons.get(element):
            self._line(f"support.end_token(printer, {string(clashes[-1])})")
        match element:
            case Literal():
                self.pending += element.text
            case Whitespace(text="\n"):
                self._line("printer.newline()")
            case Group():
                self._group(element)
            case OIList():
                for clause in element.clauses:
                    with self._block(f"if {self.conditions.fact(shown(anchor_parts(clause)))}"):
                        self._elements(without_flag(clause.elements, clause))
            case AttrDict() | PropDict():
                self._dictionary(element)
            case _:
                self._value(element)

    def _group(self, group: Group) -> None:
        taken = shown(anchor_parts(group.anchor), not group.is_inverted)
        with self._block(f"if {self.conditions.fact(taken)}"):
            self._elements(without_flag(group.then, group))
        if otherwise := without_flag(group.otherwise, group):
            with self._block("else"):
                self._elements(otherwise)

    def _dictionary(self, element: AttrDict | PropDict) -> None:
        if isinstance(element, PropDict):
            self._line(f"support.print_prop_dict(printer, {self.conditions.entries(element)})")
        else:
            elided = f", elided={names}" if (names := self.conditions.elided()) else ""
            self._line(f"printer.{element.method}(self.attributes{elided})")

    def _value(self, element: Element) -> None:
        match element:
            case Values() if attribute := element.attribute:
                syntax = self.context.syntax(attribute, element.qualified)
                self._line(syntax.print(f"self.attributes[{key(attribute)}]"))
            case Values() if element.kind is Region:
                self._regions(element)
            case Values():
                self._items(element.kind.KIND, self._argument(element), element.arity)
            case Types(of=Values(arity=Arity.SINGLE), qualified=False):
                self._line(print_type(element.constraint, self._argument(element), self.context.scope))
            case Types(of=Values(arity=Arity.OPTIONAL)):
                with self._block(f"if self.{element.of.parts[0].accessor} is not None"):
                    self._line(f"printer.type(self.{element.of.parts[0].accessor}.type)")
            case Types():
                self._items("type", self._argument(element), element.arity)
            case FunctionalType():
                sides = (as_list(self._argument(side), side.arity) for side in (element.inputs, element.results))
                self._line(f"printer.function_type({', '.join(sides)})")
            case Custom():
                arguments = ", ".join(["printer", "self", *map(self._argument, element.arguments)])
                self._line(f"{self.hooks[element].print}({arguments})")

    def _items(self, kind: str, items: str, arity: Arity) -> None:
        if arity is Arity.SINGLE or (arity is Arity.OPTIONAL and f"if {items} is not None:" == self.out.header):
            self._line(f"printer.{kind}({items})")
        elif arity is Arity.NESTED:
            self._line(f"support.print_groups(printer, printer.{kind}s, {items})")
        elif kind == "successor":
            self._line(f"printer.separated({items}, printer.successor)")
        else:
            self._line(f"printer.{kind}s({as_list(items, arity)})")

    def _regions(self, element: Values) -> None:
        op, regions = self.format.op, self._argument(element)
        region = regions if element.arity is Arity.SINGLE else "region"
        if op.has_trait("SingleBlockImplicitTerminator"):
            call = f"printer.region({region}, terminators=support.shows_terminator({region}))"
        elif op.has_trait("SingleBlock"):
            call = f"printer.region({region})"
        else:
            call = f"printer.region({region}, empty_block=True)"
        self._line(call if element.arity is Arity.SINGLE else f"printer.separated({regions}, lambda region: {call})")

    def _argument(self, element: Element) -> str:
        """The op's own value for an element."""
        match element:
            case Reference():
                return self._argument(element.target)
            case Values() if attribute := element.attribute:
                if attribute.is_required:
                    return self.context.stored(attribute, f"self.attributes[{key(attribute)}]")
                return self.context.stored(attribute, f"self.attributes.get({key(attribute)})", may_be_none=True)
            case Values():
                return f"self.{element.kind.KIND}s" if element.every else f"self.{element.parts[0].accessor}"
            case Types(of=Values(every=True)):
                return f"support.types({self._argument(element.of)})"
            case Types():
                return types_of(element.of.parts[0])[0]
            case AttrDict() | PropDict():
                return self.conditions.entries(element)
        assert isinstance(element, String)
        return string(element.text)
