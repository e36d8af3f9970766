"""The second half of a pattern's function: it builds the new ops, and replaces the root."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen.backends.attribute_code import attribute_code
from odsgen.backends.ops.constructor import is_optional
from odsgen.backends.rewriters import native
from odsgen.backends.rewriters.body import Body, Bound, bound_op
from odsgen.cpp import kinds
from odsgen.cpp.python import Expression
from odsgen.ods.inference import infer_for_constructor
from odsgen.ods.ops import Op
from odsgen.ods.parts import Arity, Attribute, Operand, Part
from odsgen.ods.patterns import Call, Leaf, Node, OpNode, is_directive
from odsgen.ods.predicates import Code
from odsgen.pycode import literals, names
from odsgen.pycode.scope import used_names
from odsgen.tablegen import Record

_CONSTANTS = ("ConstantAttr", "ConstantProp", "NativeCodeCall")


class Builder:
    def __init__(self, body: Body) -> None:
        self.body = body
        self.scope = body.scope
        self.error = body.pattern.error
        self._has_fused_location = False
        self._hook_results: dict[str, str] = {}  # the hook that gave each variable

    def rewrite(self) -> None:
        """The last values of the result patterns replace the root's results. Any before those are auxiliary."""
        pattern = self.body.pattern
        old, first_line = bound_op("op", pattern.source.op).values, len(self.body.out.lines)
        first = len(old) - sum(map(_value_count, pattern.results))
        if first > 0:
            raise self.error("no enough values generated to replace root op")
        values: list[Expression] = []
        for node in pattern.results:
            count = _value_count(node)
            if first < 0 < first + count:
                message = "cannot use the same multi-result op to generate both auxiliary and replacement values"
                raise self.error(message)
            built = self._build(node, old[first : first + count] if first >= 0 else None)
            values += map(self._as_value, built.values) if first >= 0 else ()
            first += count
        for node in pattern.supplements:
            self._build(node)
        self.body.out.line(f"rewriter.replace(op, {_listed(values, bare=True)})" if old else "rewriter.erase(op)")
        self._drop_unused_variables(first_line)

    def _drop_unused_variables(self, first_line: int) -> None:
        """An auxiliary or supplemental pattern may be there for its effect alone."""
        lines = self.body.out.lines
        for number in range(first_line, len(lines)):
            variable, _, value = lines[number].partition(" = ")
            if variable.isidentifier() and variable not in used_names("\n".join(lines[number + 1 :])):
                is_call = value.endswith(")")
                lines[number] = value if is_call else f"_ = {value}"

    def _build(self, node: Node, replaces: Sequence[Expression] | None = None) -> Bound:
        if isinstance(node, Leaf):
            return self._leaf(node)
        if isinstance(node, OpNode):
            return self._build_op(node, replaces)
        if node.is_native:
            return self._call_native(node)
        if is_directive(node, "replaceWithValue") and len(node.arguments) == 1:
            return Bound([self._build(node.arguments[0]).whole])
        if is_directive(node, "variadic"):
            items = _listed([self._build(argument).whole for argument in node.arguments])
            return Bound([Expression(items, kinds.list_of(kinds.VALUE))])
        raise self.error(f"`{node.record.name}` cannot be used like this in a result pattern", node.record.name)

    def _leaf(self, leaf: Leaf) -> Bound:
        constant = leaf.value
        if isinstance(constant, str):
            return Bound([Expression(self.scope.string_attribute(constant), kinds.ATTRIBUTE)])
        is_constant = constant is not None and any(map(constant.is_a, _CONSTANTS))
        if constant is None or (leaf.symbol.name and not is_constant):
            return self.body.look_up(leaf.symbol)
        if constant.is_a("NativeCodeCall"):
            return self._call_native(Call(leaf.symbol, constant, ()))
        if constant.is_a("ConstantAttr"):
            text = constant["attr"]["constBuilderCall"].replace("$0", constant["value"])
        elif constant.is_a("ConstantProp"):
            text = constant["value"]
        else:
            raise self.error(f"'{constant.name}' is not a constant, so a result pattern cannot use it", constant.name)
        return Bound([native.expression(self.body, Code(text, constant.location), "constant_attribute")])

    def _call_native(self, node: Call) -> Bound:
        count, name = node.record.required("numReturns"), native.hook_name(node.record)
        arguments = [self._build(argument) for argument in node.arguments if not is_directive(argument, "location")]
        code = Code(node.record.required("expression"), node.record.location)
        call = native.expression(self.body, code, name, arguments, count)
        if count == 0:
            self.body.out.line(call.code)
            return Bound([])
        variable = self.body.variable(node.symbol.name or ("computed" if name in self.scope.taken_names else name))
        self.body.out.line(f"{variable} = {call.code}")
        if call.call and call.call[0] in self.body.needs:
            self._hook_results[variable] = call.call[0]
        parts = [Expression(f"{variable}[{index}]", kinds.ANY) for index in range(count)]
        bound = Bound([Expression(variable, call.kind)] if count == 1 else parts)
        self.body.bind(node.symbol, bound)
        return self.body.select(bound, node.symbol)

    def _build_op(self, node: OpNode, replaces: Sequence[Expression] | None) -> Bound:
        op = node.op
        if op.successors or node.swappable:
            raise self.error(f"a result pattern cannot build '{op.name}' with successors or `either`", op.record.name)
        pairs = zip(op.arguments, node.arguments, strict=True)
        given: dict[Part, Expression] = {
            part: self._argument(part, argument) for part, argument in pairs if part.name not in op.nested_operands
        }
        types = self._stated_types(node) or (_types_of(replaces) if replaces and node.symbol.result is None else None)
        call = self._construction(node, given, types)
        if not op.results and not node.symbol.name:
            self.body.out.line(call)
            return Bound([])
        variable = self.body.variable(node.symbol.name or f"new_{op.record['opName']}")
        self.body.out.line(f"{variable} = {call}")
        bound = bound_op(variable, op)
        if node.return_type and types and not self.scope.op_context(op).constructor_calls_hook:
            for result in infer_for_constructor(op):
                self.body.out.line(f"{bound.values[result.index].code}.type = {types[result.index].code}")
        self.body.bind(node.symbol, bound)
        return self.body.select(bound, node.symbol)

    def _construction(self, node: OpNode, given: dict[Part, Expression], types: Sequence[Expression] | None) -> str:
        op = node.op
        positional, named = self._type_arguments(op, types, list(given.values()))
        positional += [value.code for part, value in given.items() if not is_optional(part)]
        positional += ["0" for region in op.regions if region.is_variadic]
        optional = [f"{names.parameter_name(part.accessor)}={given[part].code}" for part in filter(is_optional, given)]
        return f"{self.scope.op_class(op)}({', '.join([*positional, *optional, *named, *self._location(node)])})"

    def _argument(self, part: Part, node: Node) -> Expression:
        constant = node.value if isinstance(node, Leaf) else None
        if isinstance(part, Attribute) and isinstance(constant, Record) and constant.is_a("EnumCase"):
            return Expression(native.enum_case(self.body, constant, part), kinds.ANY)
        value = self._build(node).whole
        wrong, words = ("Attribute", "an attribute") if isinstance(part, Operand) else ("Value", "a value")
        if (value.kind.element or value.kind).root == wrong:
            raise self.error(f"the {part.KIND} '{part.name}' is given {words}", f"${node.symbol.name}")
        if value.kind.is_nullable and not is_optional(part):
            value = Expression(f"predicates.present({value.code})", value.kind.present)
        if isinstance(part, Attribute):
            return self._as_attribute(part, value)
        return _as_operand(part, self._as_value(value))

    def _as_value(self, value: Expression) -> Expression:
        """A function such as `getConstantOfType` was taken for one that gives a type."""
        if value.kind != kinds.TYPE or value.code not in self._hook_results:
            return value
        self.scope.forget_result_type(self._hook_results[value.code])
        return value.as_kind(kinds.ANY)

    def _as_attribute(self, part: Attribute, value: Expression) -> Expression:
        if part.is_unit:
            return Expression(f"bool({value.code})", kinds.BOOL)
        code = attribute_code(part.constraint, self.scope)
        if code.conversion and code.value_kind.is_nullable and value.kind == code.value_kind:
            # To the constructor, None would mean the property's default.
            return Expression(code.conversion.build(value.code), code.storage_kind)
        if value.kind == kinds.TYPE and code.value_kind.root != "Type" and value.code in self._hook_results:
            self.scope.forget_result_type(self._hook_results[value.code])
        if value.code in self._hook_results and self.scope.result_type(self._hook_results[value.code]) == "Attribute":
            value = value.as_kind(kinds.ATTRIBUTE)  # as another call declared it
        if value.kind.name != "Attribute" or value.kind.definition:
            return value
        return value._replace(code=code.cast(value.code, may_be_none=value.kind.is_nullable))

    def _stated_types(self, node: OpNode) -> list[Expression] | None:
        if node.return_type is None:
            return None
        types = [self._stated_type(argument) for argument in node.return_type.arguments]
        if len(node.op.results) == 1 and node.op.results[0].is_variadic and len(types) != 1:
            return [Expression(_listed(types), kinds.list_of(kinds.TYPE))]
        if len(types) != len(node.op.results):
            message = f"'{node.op.name}' has {len(node.op.results)} results, but `returnType` gives {len(types)} types"
            raise self.error(message, "returnType")
        return types

    def _stated_type(self, node: Node) -> Expression:
        if isinstance(node, Leaf) and isinstance(node.value, str):
            return native.expression(self.body, Code(node.value, self.body.pattern.record.location), "result_type")
        value = self._build(node).whole
        return _types_of([value])[0] if kinds.VALUE in (value.kind, value.kind.element) else value

    def _type_arguments(
        self, op: Op, types: Sequence[Expression] | None, arguments: list[Expression]
    ) -> tuple[list[str], list[str]]:
        """The positional and the named arguments that give the constructor of `op` its result types."""
        if self.scope.op_context(op).constructor_calls_hook:
            if types is None:
                self.body.needs[f"{self.scope.op_class(op)}.infer_return_types"] = None
            return [], [] if types is None else [f"results={_listed(types)}"]
        self.body.needs.update(dict.fromkeys(self.scope.inference_hooks(op)))
        wanted = [result for result in op.results if result not in infer_for_constructor(op)]
        if wanted and types is None:
            types = self._types_from_builder(op, arguments)
        return [_shaped_like(result, types[result.index]) for result in wanted if types], []

    def _types_from_builder(self, op: Op, arguments: list[Expression]) -> list[Expression]:
        """With no `returnType`, MLIR calls a builder that is written in C++."""
        name = names.local_name(f"{op.record['opName']}_result_types")
        doc = f"the builder of `{op.name}`: its result types"
        builder = Code(op.name, self.body.pattern.record.location)
        call = native.hook(self.body, builder, name, arguments, "Sequence[Any]", doc)
        variable = self.body.variable("types")
        self.body.out.line(f"{variable} = {call.code}")
        return [Expression(f"{variable}[{result.index}]", kinds.ANY) for result in op.results]

    def _location(self, node: OpNode) -> list[str]:
        """By default a new op has the fused locations of the matched ops. The driver supplies the root's alone."""
        if node.location is not None:
            return [f"loc={self._stated_location(node.location)}"]
        if len(self.body.matched_ops) == 1:
            return []
        if not self._has_fused_location:
            self._has_fused_location = True
            self.body.out.line(f"loc = {self._fused([f'{owner}.location' for owner in self.body.matched_ops])}")
        return ["loc=loc"]

    def _stated_location(self, directive: Call) -> str:
        labels = [leaf.value for leaf in directive.arguments if isinstance(leaf, Leaf) and isinstance(leaf.value, str)]
        locations = [self._location_of(leaf) for leaf in directive.arguments if leaf.symbol.name]
        if len(labels) > 1 or not directive.arguments or len(labels) + len(locations) != len(directive.arguments):
            raise self.error("`location` takes bound names, and at most one string", "location")
        if not locations:
            return f"{self.scope.runtime('NameLoc')}({literals.string(labels[0])})"
        metadata = list(map(self.scope.string_attribute, labels))
        return self._fused(locations, *metadata) if metadata or len(locations) > 1 else locations[0]

    def _location_of(self, node: Node) -> str:
        bound = self.body.look_up(node.symbol)
        if not bound.owner and bound.whole.kind.name not in ("Value", "any"):
            raise self.error(f"'{node.symbol.name}' is not an op or a value, so it has no location", "location")
        return f"{bound.owner}.location" if bound.owner else f"location_of({bound.whole.code})"

    def _fused(self, locations: Sequence[str], *metadata: str) -> str:
        return f"{self.scope.runtime('FusedLoc')}.of({', '.join(['[' + ', '.join(locations) + ']', *metadata])})"


def _as_operand(part: Part, value: Expression) -> Expression:
    if part.arity is Arity.VARIADIC and value.kind.name == "Value":
        return Expression(_listed([value]), kinds.list_of(kinds.VALUE))
    return Expression(f"{value.code}[0]", kinds.VALUE) if part.is_single and value.kind.name == "list" else value


def _value_count(node: OpNode | Call) -> int:
    if node.symbol.result is not None:
        return 1
    return len(node.op.results) if isinstance(node, OpNode) else node.record.get("numReturns", 1)


def _types_of(values: Sequence[Expression]) -> list[Expression]:
    def type_of(value: Expression) -> Expression:
        if value.kind.name == "list":
            return Expression(f"support.types({value.code})", kinds.list_of(kinds.TYPE))
        code = f"support.optional_type({value.code})" if value.kind.is_nullable else f"{value.code}.type"
        return Expression(code, kinds.TYPE._replace(is_nullable=value.kind.is_nullable))

    return list(map(type_of, values))


def _shaped_like(part: Part, types: Expression) -> str:
    if part.is_variadic == (types.kind.name == "list") or types.kind == kinds.ANY:
        return types.code
    return _listed([types]) if part.is_variadic else f"support.only({types.code})"


def _listed(items: Sequence[Expression], *, bare: bool = False) -> str:
    """A flat list of single items and groups. With `bare`, one item stands alone."""
    if len(items) == 1 and (items[0].kind.name == "list" or (bare and not items[0].kind.is_nullable)):
        return items[0].code
    return f"[{', '.join(map(_spread, items))}]"


def _spread(item: Expression) -> str:
    if item.kind.is_nullable:
        return f"*support.listed({item.code})"
    return f"*{item.code}" if item.kind.name == "list" else item.code
