"""Turns the tree of a C++ expression into a Python expression."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from odsgen.cpp import arithmetic, kinds, library, python, syntax
from odsgen.cpp.calls import CONTEXT, EMPTY, NULL
from odsgen.cpp.classes import Classes
from odsgen.cpp.kinds import ANY, BOOL, INT, Kind
from odsgen.cpp.operators import Operators
from odsgen.cpp.python import Bounds, Expression, Facts
from odsgen.cpp.syntax import (
    Binary,
    Braces,
    Call,
    Choice,
    Constant,
    Converted,
    Lambda,
    Meaningless,
    Member,
    Name,
    Node,
    Unary,
    Untranslatable,
)
from odsgen.ods.cpp_names import qualify, split_template, unqualified
from odsgen.ods.predicates import Predicate
from odsgen.pycode import literals, names

_BUILT_IN = {
    "true": python.TRUE,
    "false": python.FALSE,
    "nullptr": NULL,
    "std::nullopt": NULL,
    "::std::nullopt": NULL,
    "$_ctxt": CONTEXT,
    "$_builder": Expression("", kinds.BUILDER),
}
_CASTS = {
    **dict.fromkeys(("cast", "cast_if_present", "cast_or_null"), Classes.cast),
    **dict.fromkeys(("dyn_cast", "dyn_cast_if_present", "dyn_cast_or_null"), Classes.dyn_cast),
}
_TYPED_GETTERS = {"getDefiningOp": "getDefiningOp", "getAttrOfType": "getAttr"}
_ISA = ("isa", "isa_and_nonnull", "isa_and_present", "IsaPred")
_COMPARATORS = {"equal_to": "==", "not_equal_to": "!=", "less": "<", "greater": ">"}
_NUMERIC_LIMIT = re.compile(r"(?:::)?std::numeric_limits<(.*)>::(min|max|lowest)")


class Bindings(NamedTuple):
    """What is known at one point of the C++. `getters` answers calls such as `getLhs()` on an op.

    `declared` are the methods of that op's `extraClassDeclaration`.
    """

    variables: Mapping[str, Expression]
    getters: Mapping[str, Expression] = {}
    declared: frozenset[str] = frozenset()
    facts: Mapping[str, Kind | Bounds] = {}
    child: Predicate | None = None

    def assuming(self, facts: Facts) -> Bindings:
        return self._replace(facts={**self.facts, **dict(facts)}) if facts else self

    def binding(self, variables: Mapping[str, Expression]) -> Bindings:
        return self._replace(variables={**self.variables, **variables})


def getter_key(name: str) -> str:
    """The key in `Bindings.getters` for the getter of `name`, however that is capitalised."""
    return "get" + name.replace("_", "").lower()


class Translator(Operators):
    """Translates values. Its subclass `Conditions` adds what only conditions have."""

    def condition(self, node: Node, known: Bindings) -> Expression:
        raise NotImplementedError

    def is_logical(self, node: Node) -> bool:
        raise NotImplementedError

    def parse_and(self, translate: Callable[[Node], Expression], text: str) -> Expression | None:
        """What `translate` makes of some C++, or None if it is beyond us."""
        try:
            return translate(syntax.parse(text, self.scope.allows_additions))
        except Meaningless:
            self.scope.expect_new_hook()
        except (Untranslatable, RecursionError):
            pass
        return None

    def value(self, node: Node, known: Bindings, expected: Kind = ANY) -> Expression:
        value = self.condition(node, known) if self.is_logical(node) else self._value(node, known, expected)
        fact, bounds = known.facts.get(value.code), known.facts.get(value.bounds_key)
        if bounds and not isinstance(bounds, Kind):
            value = value._replace(bounds=bounds)
        if not isinstance(fact, Kind) or value.kind.is_a("APInt"):
            return value
        return value if value.kind.is_a(fact.name) and not value.kind.is_nullable else value.as_kind(fact)

    def _value(self, node: Node, known: Bindings, expected: Kind) -> Expression:
        match node:
            case Name(text):
                if variable := known.variables.get(text) or _BUILT_IN.get(text):
                    if variable.kind.in_cpp == kinds.UNKNOWN_GETTER:
                        self.leave_to_hook()
                    return variable
                if text.startswith("$"):
                    raise Untranslatable
                return self.constant(text, expected)
            case Constant(str(text)):
                return Expression(literals.string(text), kinds.STR)
            case Constant(int(number) | float(number), type):
                if type not in kinds.PLAIN_KINDS:
                    raise Meaningless
                kind = kinds.PLAIN_KINDS[type]
                return arithmetic.convert(arithmetic.literal(number, kind), kind)
            case Converted(returned, type):
                return self._initialized(type, self.value(returned, known, expected))
            case Braces(items):
                return _list([self.value(item, known, expected.element or ANY) for item in items])
            case Unary(operator, operand):
                return self.unary(operator, self.value(operand, known, expected))
            case Binary(left, operator, right):
                return self._binary(left, operator, right, known)
            case Choice(test, then, otherwise):
                holds = self.condition(test, known)
                arms = ((then, holds.if_true), (otherwise, holds.if_false))
                return self.choose(holds, *(self.value(arm, known.assuming(facts), expected) for arm, facts in arms))
            case Call(callee, arguments):
                return self._call(callee, arguments, known, expected)
            case Member(Call(Name("getProperties"), ()), name) if getter_key(f"{name}Attr") in known.getters:
                return known.getters[getter_key(f"{name}Attr")]
        raise Untranslatable

    def _initialized(self, cpp_type: str, value: Expression) -> Expression:
        """A variable or a result of a stated type. Only numbers change on the way."""
        kind = kinds.number_type(cpp_type) or self.scope.kind(cpp_type)
        is_converted = kind.name != "any" and (arithmetic.is_number(value) or value.items)
        return (self.convert(value, kind) if is_converted and not kind.has_own_width else None) or value

    def _binary(self, left: Node, operator: str, right: Node, known: Bindings, type: str = "auto") -> Expression:
        is_comparison = python.PRECEDENCE[operator] == python.COMPARISON
        # A hook on one side of a comparison gives what the other side is.
        second = self.value(right, known, ANY if operator in ("==", "!=") else INT)
        first = self.value(left, known, second.kind if is_comparison else INT)
        if is_comparison:
            return self.compare(self._initialized(type, first), operator, self._initialized(type, second))
        return self.binary(first, operator, second)

    def _call(self, callee: Node, arguments: Sequence[Node], known: Bindings, expected: Kind) -> Expression:
        match callee, arguments:
            case Lambda(_, body), _:
                return self.value(body, self.applying(callee, arguments, known), expected)
            case Call(Name(name), ()), (left, right) if (short := unqualified(split_template(name)[0])) in _COMPARATORS:
                return self._binary(left, _COMPARATORS[short], right, known, *split_template(name)[1][:1])
            case Name(name), (items, function) if unqualified(name) in ("map_range", "map_to_vector", "count_if"):
                return self._comprehension(unqualified(name), items, function, known)
            case Member(Name("this") | Unary("*", Name("this")), name), _:
                return self._call(Name(name), arguments, known, expected)
            case Member(owner, name), _:
                return self._method(self.value(owner, known), name, self._arguments(arguments, known), expected)
            case Name(name), _:
                return self._function(name, self._arguments(arguments, known), known, expected)
        raise Untranslatable

    def _arguments(self, nodes: Sequence[Node], known: Bindings) -> list[Expression]:
        values = [self.value(node, known) for node in nodes]
        return [value for value in values if value.kind.name not in ("context", "builder")]

    def applying(self, function: Lambda, arguments: Sequence[Node], known: Bindings) -> Bindings:
        """The bindings inside a lambda that is called at once: each parameter is replaced by its argument."""
        if len(arguments) != len(function.parameters):
            raise Untranslatable
        pairs = zip(function.parameters, arguments, strict=True)
        values = {
            name: self._initialized(type, self.value(node, known, self.scope.kind(type)))
            for (type, name), node in pairs
        }
        return known.binding(values)

    def iterating(self, items: Node, function: Node, known: Bindings) -> tuple[Node, Bindings, str]:
        """What `function` computes for one of `items`, the bindings for that, and the `for` clause."""
        sequence = self.convert(self.value(items, known), kinds.list_of(ANY))
        if not isinstance(function, Lambda):
            function = Lambda((("auto", "item"),), Call(function, (Name("item"),)))
        if sequence is None or len(function.parameters) != 1:
            raise Untranslatable
        type, name = function.parameters[0]
        in_use = [word for value in known.variables.values() for word in re.findall(r"(?<![.\w])\w+", value.code)]
        variable = names.Namer(in_use).claim(names.local_name(name))
        inside = known.binding({name: self._initialized(type, Expression(variable, sequence.kind.element or ANY))})
        return function.body, inside, f"for {variable} in {sequence.at(python.OR)}"

    def _comprehension(self, name: str, items: Node, function: Node, known: Bindings) -> Expression:
        body, inside, clause = self.iterating(items, function, known)
        if name == "count_if":
            return Expression(f"sum({self.condition(body, inside).code} {clause})", kinds.INT64, bounds=(0, 2**31))
        item = self.value(body, inside)
        return Expression(f"tuple({item.code} {clause})", kinds.list_of(item.kind))

    def _method(self, owner: Expression, text: str, arguments: list[Expression], expected: Kind) -> Expression:
        name, classes = split_template(text)
        if classes:
            found = self._generic(name, classes, [owner, *arguments])
        else:
            found = None if arguments else self.parameter(owner, name)
            is_getter = found and name.startswith("get")
            found = found or self.method(owner, name, arguments) or self.shaped_method(owner, name, arguments)
            if found and not is_getter and self.is_own_method(owner.kind, name) and self.scope.allows_corrections():
                found = None
        return found or self._unknown_method(owner, text, arguments, expected)

    def _unknown_method(self, owner: Expression, text: str, arguments: list[Expression], expected: Kind) -> Expression:
        """The same method of two classes may need two hooks, so each is named after its class."""
        (name, classes), owner_class = split_template(text), unqualified(owner.kind.cpp_name)
        hook = "_".join(filter(None, (owner_class, name, *map(unqualified, classes))))
        reason = f"the C++ method `{qualify(owner_class, text)}`"
        call = self.hook(hook, [owner, *arguments] if owner.code else arguments, expected, reason)
        if name.startswith("get") and not arguments and owner.kind.is_interned and self.scope.deferred_name(owner.kind):
            return self.unless_defined("parameter", literals.string(names.member_name(name[3:])), call)
        return call

    def _function(self, text: str, arguments: list[Expression], known: Bindings, expected: Kind) -> Expression:
        name, classes = split_template(text)
        owner, _, short = name.rpartition("::")
        getter = None if arguments else CONTEXT if name == "getContext" else known.getters.get(name.lower())
        if getter and getter.kind.in_cpp != kinds.UNKNOWN_GETTER:
            return getter
        op = None if owner else known.variables.get("this")
        # A function of nothing must be a method of the op.
        unknown = partial(self._unknown_function, owner, [short, *classes], arguments or ([op] if op else []), expected)
        is_in_library = library.overloads(name) or library.overloads(name, "Operation")
        if (getter or (name in known.declared and is_in_library)) and self.scope.allows_corrections():
            return unknown()
        if limit := _NUMERIC_LIMIT.fullmatch(text):
            kind = kinds.number_type(limit[1])
            if kind and kind.name == "int" and self.scope.allows_additions():
                return arithmetic.limit(kind, limit[2])
        # `isNiceType(x)` must not pass for a cast, though the names of types end so.
        may_be_class = not (short[:1].islower() and short.endswith(("Type", "Attr"))) or self.scope.find(name)
        return (
            getter
            or (self._generic(short, classes, arguments) if classes else None)
            or (self.get(owner, arguments) if short == "get" and owner else None)
            or (self._operation_name(owner) if short == "getOperationName" and owner and not arguments else None)
            or self.function(name, self._deduced(short, classes, arguments))
            or (self.method(op, name, arguments) if op else None)
            or (self.construct(text, arguments) if may_be_class else None)
            or unknown()
        )

    def _operation_name(self, op_class: str) -> Expression | None:
        """An op of another of MLIR's dialects is looked up at first use; its namespace names the dialect."""
        if name := self.scope.op_name(op_class):
            return Expression(literals.string(name), kinds.STR)
        match qualify(op_class).split("::"):
            case ["mlir", dialect, class_name]:
                support = self.scope.imported("odsgen.ir", "support")
                cpp_name = literals.string(f"{dialect.lower()}::{class_name}")
                return Expression(f"{support}.operation_name({cpp_name})", kinds.STR)
        return None

    def _deduced(self, name: str, classes: Sequence[str], arguments: list[Expression]) -> list[Expression]:
        """The arguments of a function template that compares them."""
        if name in ("min", "max", "abs"):
            return self.in_common_type([self._initialized(classes[0], each) if classes else each for each in arguments])
        return self.comparable(*arguments) if name in ("is_contained", "count") and len(arguments) == 2 else arguments

    def _unknown_function(
        self, owner: str, words: list[str], arguments: list[Expression], expected: Kind
    ) -> Expression:
        """`words` are the function's name and its template arguments."""
        holder = "" if unqualified(owner) in self.scope.namespace.split("::") else unqualified(owner)
        is_class = holder[:1].isupper() and not self.scope.is_namespace(holder)
        hook = "_".join(map(unqualified, [holder, *words] if is_class else words))
        return self.hook(hook, arguments, expected, f"the C++ function `{qualify(holder, words[0])}`")

    def _generic(self, name: str, classes: Sequence[str], arguments: Sequence[Expression]) -> Expression | None:
        """A function or method whose template arguments are classes."""
        if not arguments:
            return None
        subject, *rest = arguments
        if subject.kind == kinds.BUILDER and name in ("getType", "getAttr"):
            return self.get(classes[0], rest)
        if name in _ISA:
            return python.join([self.isa(subject, each) for each in classes], needs_all=False)
        if name in _CASTS:
            return _CASTS[name](self, subject, classes[0])
        if name in _TYPED_GETTERS and (untyped := self.method(subject, _TYPED_GETTERS[name], rest)):
            return self.dyn_cast(untyped, classes[0])
        if name == "static_cast":
            return self.construct(classes[0], arguments)
        if name == "hasPromiseOrImplementsInterface":
            return self.isa(subject, classes[0])
        if name == "hasTrait" and subject.kind.is_interned:
            trait = Expression(literals.string(unqualified(classes[0])), kinds.STR)
            return self.fill("predicates.is_marked({0}, {1})", BOOL, subject, trait)
        return None


def _list(items: Sequence[Expression]) -> Expression:
    return python.tuple_of(items, items[0].kind) if items else EMPTY
