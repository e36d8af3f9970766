"""The `parse` method of an op, from its format."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from odsgen.backends.field_code import function_for
from odsgen.backends.ops.context import OpContext, key
from odsgen.backends.ops.custom import custom_hooks, is_input, parsed_annotation
from odsgen.backends.ops.lists import as_list
from odsgen.backends.ops.variables import Variables
from odsgen.backends.type_code import parse_type
from odsgen.formats.ambiguity import lead_in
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
    children,
    parts_in,
    values_of,
    walk,
    without_flag,
)
from odsgen.formats.mends import Mend, Remedy, described
from odsgen.formats.syntax import Literal, String, Whitespace
from odsgen.ods.parts import Arity, Attribute, Region
from odsgen.pycode.functions import Function, Writer
from odsgen.pycode.literals import string

# How one side of a function type becomes the types of a part.
_FROM_SIGNATURE = {
    Arity.SINGLE: "support.only({})",
    Arity.OPTIONAL: "support.at_most_one({})",
    Arity.VARIADIC: "list({})",
    Arity.NESTED: "[list({})]",
}


def parse_method(context: OpContext, format: OpFormat, mends: Sequence[Mend]) -> Function:
    body = _ParserWriter(context, format, mends).body()
    return Function("parse", ["cls", "parser: Parser", "/"], "Self", body, ["classmethod"])


class _ParserWriter:
    def __init__(self, context: OpContext, format: OpFormat, mends: Sequence[Mend]) -> None:
        self.context = context
        self.format = format
        self.mends = {(mend.remedy, mend.element): mend.amount for mend in mends}
        self.out = Writer()
        self.hooks = custom_hooks(context, format)
        self.variables = Variables(context, format, self.out)
        self.has_attributes = False
        self.dictionaries: dict[type[Element], str] = {}
        self.declared: set[str] = set()

    def body(self) -> list[str]:
        first = next(filter(_stores_attributes, self.format.elements), None)
        self.has_attributes = first is not None
        for element in self.format.elements:
            if element is first:
                self.out.line("attributes: dict[str, Attribute] = {}")
            self._element(element)
            self._demand_required(element)
        for name in self.dictionaries.values():
            self.out.line(*_merge(name))
        self.variables.create_op()
        return self.out.lines

    def _elements(self, elements: Sequence[Element]) -> None:
        for element in elements:
            self._element(element)

    def _element(self, element: Element) -> None:
        match element:
            case Literal():
                self.out.line(f"parser.expect({string(element.text)})")
            case Values() if attribute := element.attribute:
                self._attribute(element, attribute)
            case Values() | Types():
                self.out.line(f"{self.variables.of(element)} = {self._read(element)}")
            case FunctionalType():
                self._functional_type(element)
            case AttrDict():
                self._dictionary(element, "extra", f"parser.{element.method}()")
            case PropDict():
                self._dictionary(element, "properties", "support.parse_prop_dict(parser, cls.INHERENT)")
            case Custom():
                self._store_custom(element, self._call(element))
            case Group():
                self._group(element)
            case OIList():
                self._oilist(element)

    def _dictionary(self, element: AttrDict | PropDict, wanted: str, call: str) -> None:
        """The first source of attributes gives the op its dictionary. Others are merged in at the end."""
        name = "attributes"
        if self.has_attributes:
            name = self.dictionaries[type(element)] = self.variables.namer.claim(wanted)
        self.has_attributes = True
        self.out.line(f"{name} = {call}")

    # Variables

    def _read(self, element: Values | Types) -> str:
        values = values_of(element)
        kind = "type" if isinstance(element, Types) else values.kind.KIND
        if (Remedy.COUNT_TYPES, element) in self.mends:
            types = f"support.types_for(parser, {as_list(self.variables.of(values), values.arity)})"
            return f"support.first({types})" if values.arity is Arity.OPTIONAL else types
        if values.arity is Arity.NESTED:
            return f"support.accept_groups(parser, parser.{kind}s)"
        if values.arity is Arity.OPTIONAL:
            return f"parser.accept_{kind}()"
        if values.arity is Arity.VARIADIC:
            return self._read_list(kind, self.mends.get((Remedy.LEAVE_ITEMS, element), 0))
        if isinstance(element, Types) and not element.qualified:
            return parse_type(element.constraint, self.context.scope)
        return self._completed("parser.region()") if kind == "region" else f"parser.{kind}()"

    def _read_list(self, kind: str, leave: int) -> str:
        if kind in ("operand", "type") and not leave:
            return f"parser.{kind}s()"
        items = f"support.accept_list(parser, parser.accept_{kind}{f', leave={leave}' if leave else ''})"
        completed = self._completed("region") if kind == "region" else "region"
        return items if completed == "region" else f"[{completed} for region in {items}]"

    def _completed(self, region: str) -> str:
        """A region with the block and the terminator that the custom form may leave out."""
        if self.format.op.has_trait("SingleBlockImplicitTerminator"):
            return f"support.with_terminator(parser, {region}, cls)"
        return f"support.with_block({region})" if self.format.op.has_trait("SingleBlock") else region

    def _attribute(self, element: Values, attribute: Attribute) -> None:
        if attribute.is_single or element not in self.format.elements:
            self.out.line(f"attributes[{key(attribute)}] = {self.context.syntax(attribute, element.qualified).parse}")
        else:
            with self.out.block(f"if {self._finds_attribute(element, attribute, element)}"):
                self.out.line(f"attributes[{key(attribute)}] = {self.variables.of(element)}")

    def _finds_attribute(self, element: Values, attribute: Attribute, chooser: Element) -> str:
        accept = self.context.syntax(attribute, element.qualified).accept
        found = f"({self.variables.of(element)} := {accept}) is not None"
        is_last = (Remedy.STOP_AT_NEXT_OP, chooser) in self.mends
        return f"not parser.at_next_statement() and {found}" if is_last else found

    def _functional_type(self, element: FunctionalType) -> None:
        signature = self.variables.namer.claim("signature")
        self.out.line(f"{signature} = parser.function_type()")
        for side, types in (("inputs", element.inputs), ("results", element.results)):
            self.out.line(f"{self.variables.of(types)} = {_FROM_SIGNATURE[types.arity].format(f'{signature}.{side}')}")

    # Custom directives

    def _call(self, custom: Custom) -> str:
        inputs = [self._input(argument) for argument in custom.arguments if is_input(argument)]
        return f"{self.hooks[custom].parse}({', '.join(['parser', *inputs])})"

    def _input(self, argument: Element) -> str:
        if isinstance(argument, String):
            return string(argument.text)
        target = argument.target if isinstance(argument, Reference) else argument
        if isinstance(target, Values) and (attribute := target.attribute):
            found = f"attributes[{key(attribute)}]" if attribute.is_required else f"attributes.get({key(attribute)})"
            return self.context.stored(attribute, found, may_be_none=not attribute.is_required)
        if isinstance(target, Values | Types):
            return self.variables.of(target)
        return self.dictionaries.get(type(target), "attributes")

    def _store_custom(self, custom: Custom, call: str) -> None:
        targets, afterwards = [], []
        for argument in (argument for argument in custom.arguments if not is_input(argument)):
            if not isinstance(argument, Values | Types):
                targets.append(self.variables.namer.claim("entries"))
                afterwards += _merge(targets[-1])
            elif not isinstance(argument, Values) or (attribute := argument.attribute) is None:
                targets.append(self.variables.of(argument))
            elif attribute.is_required:
                targets.append(f"attributes[{key(attribute)}]")
            else:
                targets.append(name := self.variables.of(argument))
                afterwards += [f"if {name} is not None:", f"    attributes[{key(attribute)}] = {name}"]
        self.out.line(f"{', '.join(targets)} = {call}" if targets else call, *afterwards)

    # Choices

    def _declare(self, elements: Sequence[Element]) -> None:
        """Gives each local that a branch assigns the value that it has when the branch is not taken."""
        for element in _locals_in(elements):
            if (name := self.variables.of(element)) in self.declared:
                continue
            self.declared.add(name)
            annotation = parsed_annotation(self.context, element)
            if _is_required(element):
                self.out.line(f"{name}: {annotation} | None = None")
            elif element.arity is Arity.SINGLE:
                self.out.line(f"{name} = Region()")
            else:
                self.out.line(f"{name}: {annotation} = {'None' if element.arity is Arity.OPTIONAL else '[]'}")

    def _demand_required(self, element: Element) -> None:
        """MLIR lets a custom directive in a group read what no op can do without."""
        for required in filter(_is_required, _locals_in([element])) if isinstance(element, Group) else ():
            with self.out.block(f"if {self.variables.of(required)} is None"):
                self.out.line(f"raise parser.error({string(f'expected {described(required)}')})")

    def _group(self, group: Group) -> None:
        guard = group.guard
        then = [element for element in without_flag(group.then, group) if element is not guard]
        otherwise = [element for element in without_flag(group.otherwise, group) if not isinstance(element, Whitespace)]
        is_always_read = isinstance(guard, Values) and guard.arity is not Arity.SINGLE
        self._declare([*then, *otherwise] if is_always_read else [guard, *then, *otherwise])
        condition, finish_guard = self._guard(group)
        with self.out.block(f"if {condition}"):
            finish_guard()
            self._elements(then)
            self._set(None if group.is_inverted else group.flag)
        if otherwise or (group.is_inverted and group.flag):
            with self.out.block("else"):
                self._elements(otherwise)
                self._set(group.flag if group.is_inverted else None)

    def _guard(self, group: Group) -> tuple[str, Callable[[], None]]:
        """The test for taking a group, and what must then be written to finish its first element."""
        guard = group.guard
        if length := self.mends.get((Remedy.LOOK_AHEAD, group)):
            tokens = ", ".join(map(self._token, lead_in(group)[:length]))
            return f"support.looking_at(parser, {tokens})", lambda: self._element(guard)
        if isinstance(guard, Literal):
            is_last = (Remedy.STOP_AT_NEXT_OP, group) in self.mends
            return f"parser.{'accept_trailing' if is_last else 'accept'}({string(guard.text)})", self.out.line
        if isinstance(guard, Custom):
            if all(map(is_input, guard.arguments)):
                return self._call(guard), self.out.line
            parsed = self.variables.namer.claim("parsed")
            return f"({parsed} := {self._call(guard)}) is not None", lambda: self._store_custom(guard, parsed)
        assert isinstance(guard, Values)
        name = self.variables.of(guard)
        if attribute := guard.attribute:
            store = f"attributes[{key(attribute)}] = {name}"
            return self._finds_attribute(guard, attribute, group), lambda: self.out.line(store)
        if guard.arity is Arity.SINGLE:
            return 'parser.peek("{")', lambda: self._element(guard)
        self._element(guard)
        return f"{name} is not None" if guard.arity is Arity.OPTIONAL else name, self.out.line

    def _token(self, element: Element) -> str:
        """An argument of `looking_at`."""
        if isinstance(element, Literal):
            return string(element.text)
        assert isinstance(element, Values | Types)
        values = values_of(element)
        if attribute := values.attribute:
            return function_for(self.context.syntax(attribute, values.qualified).parse)
        if values.arity is Arity.NESTED or values.kind is Region:
            return string("{" if values.kind is Region else "(")
        return "parser.accept_type" if isinstance(element, Types) else "parser.accept_operand"

    def _oilist(self, oilist: OIList) -> None:
        self._declare(children(oilist))
        clause_name = self.variables.namer.claim("clause")
        keywords = ", ".join(string(clause.keyword.text) for clause in oilist.clauses)
        accept = "parser.accept_trailing" if (Remedy.STOP_AT_NEXT_OP, oilist) in self.mends else "parser.accept"
        with self.out.block(f"for {clause_name} in support.clauses(parser, {accept}, {keywords})"):
            for position, clause in enumerate(oilist.clauses):
                with self.out.block(f"{'elif' if position else 'if'} {clause_name} == {string(clause.keyword.text)}"):
                    self._elements(without_flag(clause.elements[1:], clause))
                    self._set(clause.flag)

    def _set(self, flag: Attribute | None) -> None:
        if flag:
            self.out.line(f"attributes[{key(flag)}] = {self.context.scope.runtime('UnitAttr')}()")


def _stores_attributes(element: Element) -> bool:
    """Whether the element needs the dictionary of attributes to exist, as a bare attr-dict does not."""
    holds_dictionary = any(isinstance(each, AttrDict | PropDict) for each in walk(children(element)))
    return holds_dictionary or any(isinstance(part, Attribute) for part in parts_in([element]))


def _merge(dictionary: str) -> list[str]:
    return [f"if {dictionary}:", f"    support.merge(parser, attributes, {dictionary})"]


def _locals_in(elements: Sequence[Element]) -> list[Values | Types]:
    """The elements that are parsed into locals."""
    found = (element for element in walk(elements) if isinstance(element, Values | Types))
    return [element for element in found if not values_of(element).attribute]


def _is_required(element: Values | Types) -> bool:
    return element.arity is Arity.SINGLE and values_of(element).kind is not Region
