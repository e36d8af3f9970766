"""The locals of a generated `parse`, and the statements that turn them into an op."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen.backends.field_code import function_for
from odsgen.backends.ops.context import OpContext, type_of_attribute
from odsgen.backends.ops.lists import Items, as_list, call_arguments, concatenated, segment_sizes
from odsgen.backends.ops.value_types import inferred_types
from odsgen.backends.syntax.code import when
from odsgen.backends.syntax.custom import argument_for
from odsgen.formats.elements import Element, Group, OpFormat, Types, Values, described, values_of, walk
from odsgen.ods.inference import Rule
from odsgen.ods.parts import Arity, Attribute, Operand, Part, Region, Result, Successor, ValuePart
from odsgen.pycode import names
from odsgen.pycode.functions import Writer
from odsgen.pycode.literals import string

_Key = Part | type[Part]  # one part, or all of a kind
_SHORT = 60  # arguments of this length fit on the line that makes the op


class Locals:
    def __init__(self, context: OpContext, format: OpFormat) -> None:
        self.context = context
        self.format = format
        self.op = format.op
        self.out = Writer()
        self.declared: set[str] = set()
        self.namer = names.Namer(["attributes", *(hook.name for hook in context.scope.hooks)])
        self.values: dict[_Key, str] = {}
        self.types: dict[_Key, Items] = {}
        for element in walk(format.elements):
            if isinstance(element, Values):
                self.values[_key(element)] = self.namer.claim(_stem(_key(element)))
            elif isinstance(element, Types):
                self.types[_key(element.of)] = self._type_name(_key(element.of), element.arity), element.arity

    def _type_name(self, subject: _Key, arity: Arity) -> str:
        stem = subject.accessor.rstrip("_") if isinstance(subject, Part) else subject.KIND
        return self.namer.claim(f"{stem}_types" if arity in (Arity.VARIADIC, Arity.NESTED) else f"{stem}_type")

    def of(self, element: Values | Types) -> str:
        return self.types[_key(element.of)][0] if isinstance(element, Types) else self.values[_key(element)]

    def declare(self, elements: Sequence[Element]) -> list[str]:
        """Gives each local that a branch assigns the value that it has when the branch is not taken."""
        lines = []
        for element in _assigning(elements):
            if (name := self.of(element)) in self.declared:
                continue
            self.declared.add(name)
            annotation = argument_for(element, self.context.scope).parsed
            if element.may_be_empty:
                lines.append(f"{name}: {annotation} = {'[]' if element.is_list else 'None'}")
            else:
                lines.append(f"{name}: {annotation} | None = None" if _is_required(element) else f"{name} = Region()")
        return lines

    def demand_required(self, element: Element) -> list[str]:
        """MLIR lets a custom directive in a group read what no op can do without."""
        lines = []
        for each in filter(_is_required, _assigning([element])) if isinstance(element, Group) else ():
            lines += when(f"{self.of(each)} is None", [f"raise parser.error({string(f'expected {described(each)}')})"])
        return lines

    def create_op(self) -> list[str]:
        self._store_sizes()
        operands, regions = self._operands(), self._list(Region, self.op.regions)
        if self.format.calls_inference_hook:
            operands, regions = self._named("operands", operands), self._named("regions", regions)
            attributes = "cls.DEFAULTS | attributes" if self.context.defaults else "attributes"
            results = self._named("result_types", f"cls.infer_return_types({operands}, {attributes}, {regions})")
        else:
            results = self._all_types(Result, self.op.results)
        rest = {"attributes": "attributes", "regions": regions, "successors": self._list(Successor, self.op.successors)}
        if len(operands + results) > _SHORT:
            operands = self._named("operands", operands)
        return [*self.out.lines, f"return cls.create({call_arguments([operands, results], rest)})"]

    def _named(self, wanted: str, expression: str) -> str:
        if expression.isidentifier() or expression == "[]":
            return expression
        name = self.namer.claim(wanted)
        self.out.line(f"{name} = {expression}")
        return name

    def _list(self, kind: type[Part], parts: Sequence[Part]) -> str:
        return self.values.get(kind) or concatenated([(self.values[part], part.arity) for part in parts])

    def _store_sizes(self) -> None:
        op, out = self.op, self.out
        if Operand not in self.values:
            for name, part in op.nested_operands.items():
                out.line(f"attributes[{string(name)}] = support.sizes(*{self.values[part]})")
            if name_of_sizes := op.segment_sizes(Operand):
                groups = [(self.values[part], part.arity) for part in op.operands]
                out.line(f"attributes[{string(name_of_sizes)}] = {segment_sizes(groups)}")
        if (name_of_sizes := op.segment_sizes(Result)) and self.format.derives_sizes(Result):
            groups = [self._types_of(part) for part in op.results]
            out.line(f"attributes[{string(name_of_sizes)}] = {segment_sizes(groups)}")

    def _operands(self) -> str:
        parts = self.op.operands
        if Operand in self.types or Operand in self.values:
            types = {self._types_of(part) for part in parts} if Operand not in self.types else set()
            is_uniform = len(types) == 1 and self.format.has_one_operand_type
            all_types = types.pop()[0] if is_uniform else self._all_types(Operand, parts)
            return f"parser.resolve_all({self._list(Operand, parts)}, {all_types})"
        return concatenated([self._resolved(part) for part in parts])

    def _resolved(self, operand: Operand) -> Items:
        value, (type, arity) = self.values[operand], self._types_of(operand)
        values, inference = as_list(value, operand.arity), self.format.inferred.get(operand)
        if inference and inference.rule is Rule.BUILT and self._calls_hook(type):
            return f"support.resolve_built(parser, {values}, {function_for(type)})", Arity.VARIADIC
        if operand.is_single:
            return f"parser.resolve({value}, {type})", Arity.SINGLE
        if arity is Arity.OPTIONAL and operand in self.format.inferred:
            return f"support.resolve_each(parser, {values}, {type})", Arity.VARIADIC
        types = type if arity is Arity.SINGLE else as_list(type, arity)
        return f"parser.resolve_all({values}, {types})", Arity.VARIADIC

    def _calls_hook(self, expression: str) -> bool:
        scope = self.context.scope
        return not scope.reached_from(expression).isdisjoint(hook.name for hook in scope.hooks)

    def _all_types(self, kind: type[Part], parts: Sequence[ValuePart]) -> str:
        return self.types[kind][0] if kind in self.types else concatenated([self._types_of(part) for part in parts])

    def _types_of(self, part: Part) -> Items:
        """The type or types of a part, which may take a statement to infer."""
        if isinstance(part, Attribute):
            attributes = "(cls.DEFAULTS | attributes)" if part in self.context.defaults else "attributes"
            return type_of_attribute(part, attributes), Arity.SINGLE
        if part not in self.types:
            assert isinstance(part, ValuePart)
            self.types[part] = self._find_types(part)
        return self.types[part]

    def _find_types(self, part: ValuePart) -> Items:
        inference = self.format.inferred.get(part)
        if inference is None:
            return f"support.type_at({self.types[type(part)][0]}, {self.op.position(part)})", Arity.SINGLE
        source = self._types_of(inference.source) if inference.source else ("", Arity.SINGLE)
        expression, arity = inferred_types(self.context, inference, source)
        if inference.rule is Rule.BUILT or expression.isidentifier():
            return expression, arity
        name = self._type_name(part, arity)
        self.out.line(f"{name} = {expression}")
        return name, arity


def _assigning(elements: Sequence[Element]) -> list[Values | Types]:
    """The elements that are parsed into locals."""
    return [each for each in walk(elements) if isinstance(each, Values | Types) and not values_of(each).attribute]


def _is_required(element: Values | Types) -> bool:
    return not element.may_be_empty and values_of(element).kind is not Region


def _key(values: Values) -> _Key:
    return values.kind if values.every else values.parts[0]


def _stem(subject: _Key) -> str:
    return names.local_name(subject.accessor) if isinstance(subject, Part) else f"{subject.KIND}s"
