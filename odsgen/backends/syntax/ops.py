"""The elements that only an op's format has."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen.backends.field_code import function_for
from odsgen.backends.ops.context import OpContext, key
from odsgen.backends.ops.lists import as_list
from odsgen.backends.ops.value_types import types_of
from odsgen.backends.syntax.code import Code, Probe, block, when
from odsgen.backends.syntax.conditions import OpConditions
from odsgen.backends.syntax.op_locals import Locals
from odsgen.backends.syntax.writer import SyntaxWriter, syntax_methods
from odsgen.backends.type_code import type_syntax
from odsgen.formats.elements import (
    AnyPart,
    AttrDict,
    Element,
    FunctionalType,
    Group,
    OIList,
    OpFormat,
    PropDict,
    String,
    Types,
    Values,
    anchor_parts,
    children,
    parts_in,
    values_of,
    walk,
    without_flag,
)
from odsgen.formats.round_trip.facts import shown
from odsgen.ods.parts import Arity, Attribute, Region
from odsgen.pycode.functions import Function
from odsgen.pycode.literals import string, tuple_of

# How one side of a function type becomes the types of a part.
_FROM_SIGNATURE = {
    Arity.SINGLE: "support.only({})",
    Arity.OPTIONAL: "support.at_most_one({})",
    Arity.VARIADIC: "list({})",
    Arity.NESTED: "[list({})]",
}


class OpSyntax(SyntaxWriter):
    conditions: OpConditions

    def __init__(self, context: OpContext, format: OpFormat) -> None:
        super().__init__(format, context.scope, OpConditions(context, format))
        self.context = context
        self.format = format
        self.locals = Locals(context, format)
        # The first source of attributes gives the op its dictionary. Others are merged in at the end.
        self.first_attribute = next(filter(_stores_attributes, format.elements), None)
        self.has_attributes = self.first_attribute is not None
        self.dictionaries: dict[type[Element], str] = {}

    def methods(self) -> list[Function]:
        parse, print = list[str](), list[str]()
        for element in self.format.elements:
            if element is self.first_attribute:
                parse.append("attributes: dict[str, Attribute] = {}")
            code = self.element(element)
            parse += [*code.parse, *self.locals.demand_required(element)]
            print += code.print
        for name in self.dictionaries.values():
            parse += _merge(name)
        checks = [*self._require_hooks(), *self.forced_groups(), *self._refusals()]
        return syntax_methods([*parse, *self.locals.create_op()], [*checks, *print])

    def _require_hooks(self) -> list[str]:
        hooks = [hook for pair in self.hooks.values() for hook in pair] + self.context.syntax_hooks
        hooks += self.context.hooks_behind(self.format.inferred.values())
        if self.format.calls_inference_hook:
            hooks.append("self.infer_return_types")
        return [f"support.require_hooks({', '.join(dict.fromkeys(hooks))})"] if hooks else []

    def _refusals(self) -> list[str]:
        reasons: dict[str, str] = {}
        for fallback in self.remedies.fallbacks:
            reasons.setdefault(self.conditions.any_of(fallback.cases), fallback.reason)
        reasons.pop("False", None)
        refusals = (block(f"if {test}", [f"raise NeedsGenericForm({string(why)})"]) for test, why in reasons.items())
        return [line for refusal in refusals for line in refusal]

    def own_directive(self, element: Element) -> Code:
        match element:
            case Values() if element.attribute:
                return self._attribute(element, element.attribute)
            case Values() if element.kind is Region:
                return self._regions(element)
            case Values() | Types():
                return self._items(element)
            case FunctionalType():
                return self._functional_type(element)
            case OIList():
                return self._oilist(element)
        assert isinstance(element, AttrDict | PropDict)
        return self._dictionary(element)

    # Variables

    def _attribute(self, element: Values, attribute: Attribute) -> Code:
        syntax, name = self.context.syntax(attribute, element), self.locals.of(element)
        entry, found = f"attributes[{key(attribute)}]", f"({name} := {syntax.accept}) is not None"
        if element in self.remedies.stop_at_next_op:
            found = f"not parser.at_next_statement() and {found}"
        probe = Probe(found, [f"{entry} = {name}"])
        is_optional = not attribute.is_single and element in self.format.elements
        parse = when(probe.test, probe.after) if is_optional else [f"{entry} = {syntax.parse}"]
        return Code(parse, [syntax.print(f"self.{entry}")], probe)

    def _items(self, element: Values | Types) -> Code:
        """Operands, successors or types."""
        kind, items = _kind(element), self.printed(element)
        match element.arity:
            case Arity.SINGLE if isinstance(element, Types) and not element.qualified:
                syntax = type_syntax(element.constraint, self.scope)
                read, write = syntax.parse, [syntax.print(items)]
            case Arity.SINGLE:
                read, write = f"parser.{kind}()", [f"printer.{kind}({items})"]
            case Arity.OPTIONAL:
                value = f"self.{element.parts[0].accessor}"
                read, write = f"parser.accept_{kind}()", [f"printer.{kind}({value}{'.type' if kind == 'type' else ''})"]
                write = when("True" if self.remedies.is_sure(element) else f"{value} is not None", write)
            case Arity.VARIADIC if kind == "successor":
                read, write = self._read_list(element), [f"printer.separated({items}, printer.successor)"]
            case Arity.VARIADIC:
                read, write = self._read_list(element), [f"printer.{kind}s({items})"]
            case Arity.NESTED:
                read = f"support.accept_groups(parser, parser.{kind}s)"
                write = [f"support.print_groups(printer, printer.{kind}s, {items})"]
        if element in self.remedies.counted:
            read = f"support.types_for(parser, {as_list(self.locals.of(values_of(element)), element.arity)})"
            read = f"support.first({read})" if element.arity is Arity.OPTIONAL else read
        return self._assigned(element, read, write)

    def _regions(self, element: Values) -> Code:
        """The custom form may leave out a single block, and an implicit terminator."""
        op, regions = self.format.op, self.printed(element)
        region = "region" if element.is_list else regions
        if op.has_trait("SingleBlockImplicitTerminator"):
            complete = "support.with_terminator(parser, {}, cls)"
            write = f"printer.region({region}, terminators=support.shows_terminator({region}))"
        elif op.has_trait("SingleBlock"):
            complete, write = "support.with_block({})", f"printer.region({region})"
        else:
            complete, write = "{}", f"printer.region({region}, empty_block=True)"
        if not element.is_list:
            return self._assigned(element, complete.format("parser.region()"), [write])
        read = self._read_list(element)
        read = read if complete == "{}" else f"[{complete.format('region')} for region in {read}]"
        return self._assigned(element, read, [f"printer.separated({regions}, lambda region: {write})"])

    def _read_list(self, element: Values | Types) -> str:
        kind, leave = _kind(element), self.remedies.items_to_leave.get(element)
        if kind in ("operand", "type") and not leave:
            return f"parser.{kind}s()"
        return f"support.accept_list(parser, parser.accept_{kind}{f', leave={leave}' if leave else ''})"

    def _assigned(self, element: Values | Types, read: str, write: Sequence[str]) -> Code:
        name = self.locals.of(element)
        parse = [f"{name} = {read}"]
        if not element.may_be_empty:  # of these, only a region can begin a group
            return Code(parse, write, Probe('parser.peek("{")', after=parse))
        return Code(parse, write, Probe(name if element.is_list else f"{name} is not None", before=parse))

    def trial(self, element: Element) -> str:
        assert isinstance(element, Values | Types)
        if isinstance(element, Values) and element.attribute:
            return function_for(self.context.syntax(element.attribute, element).parse)
        if isinstance(element, Types) and element.arity is Arity.SINGLE and not element.qualified:
            return function_for(type_syntax(element.constraint, self.scope).parse)
        if element.arity is Arity.NESTED or _kind(element) == "region":
            return string("(" if element.arity is Arity.NESTED else "{")
        return f"parser.accept_{_kind(element)}"

    # Directives

    def _functional_type(self, element: FunctionalType) -> Code:
        signature = self.locals.namer.claim("signature")
        parse, sides = [f"{signature} = parser.function_type()"], []
        for side, types in (("inputs", element.inputs), ("results", element.results)):
            parse.append(f"{self.locals.of(types)} = {_FROM_SIGNATURE[types.arity].format(f'{signature}.{side}')}")
            sides.append(as_list(self.printed(types), types.arity))
        return Code(parse, [f"printer.function_type({', '.join(sides)})"])

    def _dictionary(self, element: AttrDict | PropDict) -> Code:
        if isinstance(element, PropDict):
            wanted, read = "properties", f"support.parse_prop_dict(parser, cls.INHERENT{self._property_readers()})"
            write = f"support.print_prop_dict(printer, {self.conditions.entries(element)})"
        else:
            method = "attr_dict_with_keyword" if element.with_keyword else "attr_dict"
            elided = f", elided={names}" if (names := self.conditions.elided()) else ""
            wanted, read, write = "extra", f"parser.{method}()", f"printer.{method}(self.attributes{elided})"
            if self.format.op.dialect.record.get("useStrictPropertiesInAssemblyFormat", 0):
                read = f"support.only_discardable(parser, {read}, {self._written_elsewhere()})"
        if self.has_attributes:
            self.dictionaries[type(element)] = self.locals.namer.claim(wanted)
        self.has_attributes = True
        return Code([f"{self.parsed(element)} = {read}"], [write])

    def _written_elsewhere(self) -> str:
        """The inherent attributes that do without attr-dict. A strict format that MLIR accepts leaves out none."""
        bound = [part for part in parts_in(self.format.elements) if isinstance(part, Attribute)]
        return "cls.INHERENT" if self.format.has(PropDict) else tuple_of(map(key, bound))

    def _property_readers(self) -> str:
        """For `<name = value>`, which MLIR prints since 22."""
        bound = parts_in(self.format.elements)
        readers = [f"{key(each)}: {self._reader(each)}" for each in self.format.op.attributes if each not in bound]
        return f", {{{', '.join(readers)}}}" if readers else ""

    def _reader(self, attribute: Attribute) -> str:
        code = self.context.code[attribute]
        if attribute.is_unit or not (syntax := code.syntax(False, attribute.name)):
            return "parser.attribute"
        if attribute.constraint.enum and code.storage_kind.definition and not attribute.is_property:
            return function_for(f"{code.bare_enum_syntax().accept} or {syntax.parse}")
        return function_for(syntax.parse)

    def _oilist(self, oilist: OIList) -> Code:
        declarations, name = self.locals.declare(oilist.clauses), self.locals.namer.claim("clause")
        parse, print, earlier = list[str](), list[str](), list[AnyPart]()
        for clause in oilist.clauses:
            code = self.sequence(without_flag(clause.elements, clause))
            test = f"{'elif' if parse else 'if'} {name} == {string(clause.keyword.text)}"
            parse += block(test, [*code.parse[1:], *self.set_flag(clause.flag)])  # the keyword has been read
            separator = self.element(oilist.separator).print if oilist.separator and earlier else []
            separator = when(self.conditions.fact(shown(earlier)), separator) if separator else []
            print += when(self.conditions.fact(shown(anchor_parts(clause))), [*separator, *code.print])
            earlier += anchor_parts(clause)
        keywords = ", ".join(string(clause.keyword.text) for clause in oilist.clauses)
        keywords += f", separator={string(oilist.separator.text)}" if oilist.separator else ""
        loop = f"for {name} in support.clauses(parser, {self.accept(oilist)}, {keywords})"
        return Code([*declarations, *block(loop, parse)], print)

    def declare(self, group: Group) -> list[str]:
        guard = group.guard
        is_always_read = isinstance(guard, Values) and guard.may_be_empty and group not in self.remedies.look_ahead
        return self.locals.declare([each for each in children(group) if not (each is guard and is_always_read)])

    # The arguments of custom directives

    def parsed(self, element: Element) -> str:
        match element:
            case String():
                return string(element.text)
            case Values() if element.attribute:
                return self._stored(element.attribute, "attributes")
            case Values() | Types():
                return self.locals.of(element)
        return self.dictionaries.get(type(element), "attributes")

    def printed(self, element: Element) -> str:
        match element:
            case Values() if element.attribute:
                return self._stored(element.attribute, "self.attributes")
            case Values():
                return f"self.{element.kind.KIND}s" if element.every else f"self.{element.parts[0].accessor}"
            case Types() if element.of.every:
                return f"support.types({self.printed(element.of)})"
            case Types():
                return types_of(element.parts[0])[0]
            case AttrDict() | PropDict():
                return self.conditions.entries(element)
        return self.parsed(element)

    def _stored(self, attribute: Attribute, attributes: str) -> str:
        found = f"{attributes}[{key(attribute)}]" if attribute.is_required else f"{attributes}.get({key(attribute)})"
        return self.context.code[attribute].cast(found, may_be_none=not attribute.is_required)

    def store(self, outputs: Sequence[Element], values: str) -> list[str]:
        targets, afterwards = [], []
        for output in outputs:
            if not isinstance(output, Values | Types):
                targets.append(self.locals.namer.claim("entries"))
                afterwards += _merge(targets[-1])
            elif (attribute := values_of(output).attribute) is None:
                targets.append(self.locals.of(output))
            elif attribute.is_required:
                targets.append(f"attributes[{key(attribute)}]")
            else:
                targets.append(name := self.locals.of(output))
                afterwards += when(f"{name} is not None", [f"attributes[{key(attribute)}] = {name}"])
        return [f"{', '.join(targets)} = {values}", *afterwards]

    def probe_hook(self, call: str, outputs: Sequence[Element]) -> Probe:
        if not outputs:
            return Probe(call)
        parsed = self.locals.namer.claim("parsed")
        return Probe(f"({parsed} := {call}) is not None", self.store(outputs, parsed))


def _kind(element: Values | Types) -> str:
    """What the methods of a parser and a printer call an item."""
    return "type" if isinstance(element, Types) else element.kind.KIND


def _stores_attributes(element: Element) -> bool:
    """Whether the element needs the dictionary of attributes to exist, as a bare attr-dict does not."""
    holds_dictionary = any(isinstance(each, AttrDict | PropDict) for each in walk(children(element)))
    return holds_dictionary or any(isinstance(part, Attribute) for part in parts_in([element]))


def _merge(dictionary: str) -> list[str]:
    return when(dictionary, [f"support.merge(parser, attributes, {dictionary})"])
