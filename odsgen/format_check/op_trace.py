"""How C++ MLIR prints an op by its format, and reads it back."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

from odsgen import ir
from odsgen.backends.ops.conditions import Conditions
from odsgen.backends.ops.context import OpContext
from odsgen.backends.type_code import print_type
from odsgen.format_check.entity_trace import EntityTracer, printed
from odsgen.format_check.trace import ATTRIBUTE, MISREAD, UNKNOWN, Fault, Trace, leading_token, runs_together
from odsgen.formats import tokens
from odsgen.formats.elements import (
    AttrDict,
    Custom,
    Element,
    FunctionalType,
    Group,
    OIList,
    OpFormat,
    PropDict,
    Types,
    Values,
    anchor_parts,
    node_of,
    parts_in,
    values_of,
    without_flag,
)
from odsgen.formats.layout import Layout
from odsgen.formats.losses import find_losses
from odsgen.formats.mends import described, shown, spelled
from odsgen.formats.syntax import KEYWORD, Literal, Whitespace
from odsgen.ir import support, traits
from odsgen.ir.fields import takes_type
from odsgen.ods.parts import Arity, Attribute, Operand, Part, Region, Result

# Where `parseOptionalAttribute` has an overload for the attribute's class.
_OPTIONAL_ATTRIBUTE = {"ArrayAttr": {"["}, "StringAttr": {'"'}, "SymbolRefAttr": {"@"}}


class OpTracer:
    def __init__(self, context: OpContext, format: OpFormat, entities: EntityTracer) -> None:
        self.context = context
        self.format = format
        self.entities = entities
        self.live = entities.samples.sandbox.own
        self.conditions = Conditions(context, format)
        self.spaces = Layout(format).before
        self.is_shown = cache(lambda anchor: self.conditions.fact(shown(anchor_parts(anchor))))
        self.losses = [(self.conditions.any_of(mend.cases), mend) for mend in find_losses(format)]

    def trace(self, op: ir.Operation) -> Trace:
        """The text starts with the op's name."""
        walk = _Walk(self, op)
        walk.trace.write(op.OPERATION_NAME)
        walk.sequence(self.format.elements)
        for condition, mend in self.losses:
            try:
                is_lost = self.live.evaluate(condition, self=op)
            except ir.MissingHook:
                continue
            if is_lost:
                offset = node_of(mend.element).offset if mend.element else 0
                walk.trace.fail(Fault(offset, mend.reason, is_loss=True))
        return walk.trace


class _Walk:
    def __init__(self, tracer: OpTracer, op: ir.Operation) -> None:
        self.tracer = tracer
        self.op = op
        # After a terminator comes a block's label; after any other op, an op.
        self.trace = Trace(followers="^" if op.has_trait(traits.Terminator) or op.successors else '%"')

    def _evaluate(self, code: str) -> Any:
        return self.tracer.live.evaluate(code, self=self.op)

    def sequence(self, elements: Sequence[Element], guard: Element | None = None, is_inside: bool = False) -> None:
        """An optional attribute is parsed as one unless it `is_inside` a group, where only the `guard` is."""
        for element in elements:
            self.trace.write(self.tracer.spaces.get(element, ""))
            match element:
                case Literal():
                    self._write(element, element.text)
                case Whitespace(text="\n"):
                    self.trace.write(" ")
                case Group():
                    self._group(element)
                case OIList():
                    self._oilist(element)
                case AttrDict() | PropDict():
                    self._dictionary(element)
                case Custom():
                    self.trace.write(UNKNOWN)
                case FunctionalType():
                    sides = (
                        [value.type for value in self._flat(side.of)] for side in (element.inputs, element.results)
                    )
                    self.trace.write(printed(self.tracer.live, "printer.function_type(*value)", sides))
                case Values() if attribute := element.attribute:
                    self._attribute(element, attribute, element is guard or not (attribute.is_single or is_inside))
                case Values() | Types():
                    self._list(element)

    def _write(self, element: Element, text: str, value: object = None) -> None:
        if runs_together(self.trace.text, text):
            self.trace.fail(_fault(element, "two tokens are printed with no space between them"))
        self.tracer.entities.write_value(self.trace, text, value, _fault(element, MISREAD + "more of {}"))

    def _group(self, group: Group) -> None:
        if bool(self._evaluate(self.tracer.is_shown(group.anchor))) != group.is_inverted:
            self.sequence(without_flag(group.then, group), group.guard, is_inside=True)
        else:
            problem = f"{MISREAD}the group of {spelled(anchor_parts(group.anchor))}"
            self.trace.forbids(self._optional_start(group.guard), _fault(group, problem))
            self.sequence(without_flag(group.otherwise, group), is_inside=True)

    def _oilist(self, oilist: OIList) -> None:
        for clause in oilist.clauses:
            if self._evaluate(self.tracer.is_shown(clause)):
                self.sequence(without_flag(clause.elements, clause))
        for clause in oilist.clauses:
            problem = f"{MISREAD}the clause `{clause.keyword.text}`"
            self.trace.forbids(tokens.word(clause.keyword.text), _fault(clause.keyword, problem))

    def _dictionary(self, element: AttrDict | PropDict) -> None:
        entries = self._evaluate(self.tracer.conditions.entries(element))
        text = printed(self.tracer.live, "printer.attr_dict(value)", entries).strip()
        if not entries:
            self.trace.forbids(tokens.first_tokens(element), _fault(element, MISREAD + "the dictionary"))
        elif isinstance(element, AttrDict):
            self.trace.write(f" attributes {text}" if element.with_keyword else f" {text}")
        else:
            if sizes := entries.keys() & {self.tracer.format.op.segment_sizes(kind) for kind in (Operand, Result)}:
                self.trace.fail(_fault(element, f"prop-dict prints {min(sizes)}, but does not read it"))
            self.trace.write(f" <{text}>")

    # Attributes

    def _attribute(self, element: Values, attribute: Attribute, is_optional: bool) -> None:
        value = self.op.attributes.get(attribute.name)
        if value is None:
            self.trace.write("<<NULL ATTRIBUTE>>")
            return
        code = self.tracer.context.syntax(attribute, element.qualified).print("value")
        text, enum = printed(self.tracer.live, code, value), attribute.constraint.enum
        if self._is_integer_enum(attribute) and enum and enum.is_bit_enum and text.startswith('"'):
            if all(case.value.bit_count() == 1 and KEYWORD.fullmatch(case.spelling) for case in enum.cases):
                text = text.strip('"')
                self.trace.fail(_fault(element, "the flags of {} are printed bare, but read only in quotes"))
        elif is_optional and text != UNKNOWN and not self._is_recognised(element, attribute, value, text):
            self.trace.fail(_fault(element, "{} is optional here, and the parser does not recognise how it is printed"))
        self._write(element, text, value)
        if takes_type(value) and "without_type" not in code and text.startswith('"') and not attribute.is_property:
            self.trace.forbids({":"}, _fault(element, "the colon that follows is read as part of {}"))

    def _is_recognised(self, element: Values, attribute: Attribute, value: ir.Attribute, text: str) -> bool:
        if attribute.is_property or self._is_integer_enum(attribute):
            return True
        is_stripped = isinstance(value, ir.DenseArrayAttr) or (value.DIALECT is not None and not text.startswith("#"))
        return not is_stripped and leading_token(text) in self._optional_start(element)

    def _is_integer_enum(self, attribute: Attribute) -> bool:
        is_defined = self.tracer.context.code[attribute].storage_kind.definition
        return bool(attribute.constraint.enum and not is_defined and not attribute.is_property)

    def _optional_start(self, element: Element) -> frozenset[str] | set[str]:
        """The tokens at which the parser takes an optional element to be there."""
        attribute = element.attribute if isinstance(element, Values) else None
        if attribute is None or attribute.is_property or self._is_integer_enum(attribute):
            return tokens.first_tokens(element)
        if getattr(attribute.constraint, "is_symbol_name", False):
            return {"@"}
        return _OPTIONAL_ATTRIBUTE.get(self.tracer.context.code[attribute].storage_kind.name, ATTRIBUTE)

    # Operands, types, regions and successors

    def _groups(self, values: Values) -> Sequence[Sequence[Any]]:
        if values.every:
            return [getattr(self.op, f"{values.kind.KIND}s")]
        found = getattr(self.op, values.parts[0].accessor)
        if values.arity is Arity.NESTED:
            return list(found)
        return [found if values.arity is Arity.VARIADIC else support.listed(found)]

    def _flat(self, values: Values) -> list[Any]:
        return support.flattened(self._groups(values))

    def _list(self, element: Values | Types) -> None:
        values = values_of(element)
        groups = [[self._item(element, item) for item in group] for group in self._groups(values)]
        items = [f"({', '.join(group)})" for group in groups] if values.arity is Arity.NESTED else groups[0]
        if items:
            is_one_type = isinstance(element, Types) and values.arity is Arity.SINGLE
            self._write(element, ", ".join(items), self._flat(values)[0].type if is_one_type else None)
        elif isinstance(element, Types) and values.arity is Arity.VARIADIC:
            self.trace.fail(_fault(element, "{} is empty, but the parser demands a type"))
        else:
            self.trace.forbids(tokens.first_tokens(element), _fault(element, MISREAD + "{}"))
        if items and element is values and values.kind is Operand and values.arity is not Arity.NESTED:
            self.trace.forbids({"#"}, _fault(element, MISREAD + "the result number of {}"))
        if items and values.arity in (Arity.VARIADIC, Arity.NESTED):
            self.trace.forbids({","}, _fault(element, "the comma that follows is read as part of {}"))

    def _item(self, element: Values | Types, item: Any) -> str:
        if isinstance(element, Types):
            is_stripped = element.of.arity is Arity.SINGLE and not element.qualified
            code = print_type(element.constraint, "value", self.tracer.live.scope) if is_stripped else None
            return printed(self.tracer.live, code or "printer.type(value)", item.type)
        if element.kind is Region:
            return "{...}"
        return f"%arg{item.index}" if element.kind is Operand else f"^bb{self.op.successors.index(item) + 1}"


def _fault(element: Element, problem: str) -> Fault:
    """Braces in `problem` stand for the element."""
    parts: list[Part] = parts_in([element])
    name = described(element) if isinstance(element, Values | Types) else spelled(parts)
    return Fault(node_of(element).offset, problem.replace("{}", name), parts[0] if parts else None)
