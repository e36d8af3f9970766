"""How C++ MLIR prints and reads the elements that only an op's format has."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from odsgen import ir
from odsgen.backends.ops.context import OpContext
from odsgen.backends.syntax.conditions import OpConditions
from odsgen.backends.type_code import type_syntax
from odsgen.format_check.definition_replay import NestedReplays
from odsgen.format_check.replay import Replay
from odsgen.format_check.trace import ATTRIBUTE, MISREAD, UNKNOWN, Trace, leading_token
from odsgen.formats import tokens
from odsgen.formats.elements import (
    AttrDict,
    Element,
    FunctionalType,
    Group,
    OIList,
    OpFormat,
    PropDict,
    Types,
    Values,
    anchor_parts,
    attribute_of,
    children,
    spelled,
    values_of,
    without_flag,
)
from odsgen.formats.round_trip.facts import shown
from odsgen.formats.syntax import KEYWORD
from odsgen.ir import support, traits
from odsgen.ir.fields import takes_type
from odsgen.ods.parts import Arity, Attribute, Operand, Region

# Where `parseOptionalAttribute` has an overload for the attribute's class.
_OPTIONAL_ATTRIBUTE = {"ArrayAttr": {"["}, "StringAttr": {'"'}, "SymbolRefAttr": {"@"}}


class OpReplay(Replay):
    conditions: OpConditions

    def __init__(self, context: OpContext, format: OpFormat, nested: NestedReplays) -> None:
        super().__init__(format, nested.samples.sandbox.own, OpConditions(context, format), nested)
        self.context = context
        self.groups = {inner: e for e in self.remedies.elements if isinstance(e, Group) for inner in children(e)}

    def start(self) -> Trace:
        op = self.instance
        # After a terminator comes a block's label; after any other op, an op.
        return Trace(op.OPERATION_NAME, followers="^" if op.has_trait(traits.Terminator) or op.successors else '%"')

    def own_element(self, element: Element) -> None:
        match element:
            case OIList():
                self._oilist(element)
            case AttrDict() | PropDict():
                self._dictionary(element)
            case FunctionalType():
                sides = ([value.type for value in self._flat(side.of)] for side in (element.inputs, element.results))
                self.trace.write(self.printed("printer.function_type(*value)", sides))
            case Values() if attribute := element.attribute:
                # In a group, only the guard is parsed as optional.
                group = self.groups.get(element)
                self._attribute(element, attribute, element is group.guard if group else not attribute.is_single)
            case Values() | Types():
                self._list(element)

    def skip(self, group: Group) -> None:
        problem = f"{MISREAD}the group of {spelled(anchor_parts(group.anchor))}"
        self.forbid(self._optional_start(group.guard), group, problem)

    def _oilist(self, oilist: OIList) -> None:
        written = [clause for clause in oilist.clauses if self.holds(shown(anchor_parts(clause)))]
        for clause in written:
            if oilist.separator and clause is not written[0]:
                self.sequence([oilist.separator])
            self.sequence(without_flag(clause.elements, clause))
        for clause in oilist.clauses:
            problem = f"{MISREAD}the clause `{clause.keyword.text}`"
            self.forbid(tokens.word(clause.keyword.text), clause.keyword, problem)

    def _dictionary(self, element: AttrDict | PropDict) -> None:
        entries = self.evaluate(self.conditions.entries(element))
        text = self.printed("printer.attr_dict(value)", entries).strip()
        if not entries:
            self.forbid(tokens.first_tokens(element), element, MISREAD + "the dictionary")
        elif isinstance(element, AttrDict):
            self.trace.write(f" attributes {text}" if element.with_keyword else f" {text}")
        else:
            if sizes := entries.keys() & self.context.op.sized_segments.keys():
                self.fail(element, f"prop-dict prints {min(sizes)}, but does not read it")
            self.trace.write(f" <{text}>")

    # Attributes

    def _attribute(self, element: Values, attribute: Attribute, is_optional: bool) -> None:
        value = self.instance.attributes.get(attribute.name)
        if value is None:
            self.trace.write("<<NULL ATTRIBUTE>>")
            return
        code = self.context.syntax(attribute, element).print("value")
        text, enum = self.printed(code, value), attribute.constraint.enum
        if self._is_integer_enum(attribute) and enum and enum.is_bit_enum and text.startswith('"'):
            if all(case.value.bit_count() == 1 and KEYWORD.fullmatch(case.spelling) for case in enum.cases):
                text = text.strip('"')
                self.fail(element, "the flags of {} are printed bare, but read only in quotes")
        elif is_optional and text != UNKNOWN and not self._is_recognised(element, attribute, value, text):
            self.fail(element, "{} is optional here, and the parser does not recognise how it is printed")
        self.write(element, text, value)
        if takes_type(value) and "without_type" not in code and text.startswith('"') and not attribute.is_property:
            self.forbid({":"}, element, "the colon that follows is read as part of {}")

    def _is_recognised(self, element: Values, attribute: Attribute, value: ir.Attribute, text: str) -> bool:
        if self._is_read_as_value(element, attribute):
            return True
        is_stripped = isinstance(value, ir.DenseArrayAttr) or (value.DIALECT is not None and not text.startswith("#"))
        return not is_stripped and leading_token(text) in self._optional_start(element)

    def _is_read_as_value(self, element: Element, attribute: Attribute) -> bool:
        is_bare_enum = isinstance(element, Values) and element.is_bare_enum
        return attribute.is_property or is_bare_enum or self._is_integer_enum(attribute)

    def _is_integer_enum(self, attribute: Attribute) -> bool:
        is_defined = self.context.code[attribute].storage_kind.definition
        return bool(attribute.constraint.enum and not is_defined and not attribute.is_property)

    def _optional_start(self, element: Element) -> frozenset[str] | set[str]:
        """The tokens at which the parser takes an optional element to be there."""
        attribute = attribute_of(element)
        if attribute is None or self._is_read_as_value(element, attribute):
            return tokens.first_tokens(element)
        if getattr(attribute.constraint, "is_symbol_name", False):
            return {"@"}
        return _OPTIONAL_ATTRIBUTE.get(self.context.code[attribute].storage_kind.name, ATTRIBUTE)

    # Operands, types, regions and successors

    def _groups(self, values: Values) -> Sequence[Sequence[Any]]:
        if values.every:
            return [getattr(self.instance, f"{values.kind.KIND}s")]
        found = getattr(self.instance, values.parts[0].accessor)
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
            self.write(element, ", ".join(items), self._flat(values)[0].type if is_one_type else None)
        elif isinstance(element, Types) and values.arity is Arity.VARIADIC:
            self.fail(element, "{} is empty, but the parser demands a type")
        else:
            self.forbid(tokens.first_tokens(element), element, MISREAD + "{}")
        if items and element is values and values.kind is Operand and values.arity is not Arity.NESTED:
            self.forbid({"#"}, element, MISREAD + "the result number of {}")
        if items and values.is_list:
            self.forbid({","}, element, "the comma that follows is read as part of {}")

    def _item(self, element: Values | Types, item: Any) -> str:
        if isinstance(element, Types):
            is_stripped = element.of.arity is Arity.SINGLE and not element.qualified
            code = type_syntax(element.constraint, self.live.scope).print("value") if is_stripped else None
            return self.printed(code or "printer.type(value)", item.type)
        if element.kind is Region:
            return "{...}"
        return f"%arg{item.index}" if element.kind is Operand else f"^bb{self.instance.successors.index(item) + 1}"
