"""Turns the tree of a C++ expression into a Python expression."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from odsgen.cpp import kinds, python, syntax
from odsgen.cpp.calls import CONTEXT, EMPTY, NULL
from odsgen.cpp.classes import Classes
from odsgen.cpp.kinds import ANY, BOOL, INT, Kind
from odsgen.cpp.python import Expression, Facts
from odsgen.cpp.syntax import Binary, Braces, Call, Choice, Constant, Lambda, Member, Name, Node, Unary, Untranslatable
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
_FOLDS: dict[str, Callable[[int, int], int]] = {"|": int.__or__, "+": int.__add__, "-": int.__sub__, "*": int.__mul__}


class Bindings(NamedTuple):
    """What is known at one point of the C++. `getters` answers calls such as `getLhs()` on an op."""

    variables: Mapping[str, Expression]
    getters: Mapping[str, Expression] = {}
    facts: Mapping[str, Kind] = {}
    child: Predicate | None = None

    def assuming(self, facts: Facts) -> Bindings:
        return self._replace(facts={**self.facts, **dict(facts)}) if facts else self

    def binding(self, variables: Mapping[str, Expression]) -> Bindings:
        return self._replace(variables={**self.variables, **variables})


def getter_key(name: str) -> str:
    """The key in `Bindings.getters` for the getter of `name`, however that is capitalised."""
    return "get" + name.replace("_", "").lower()


class Translator(Classes):
    """Translates values. Its subclass `Conditions` adds what only conditions have."""

    def condition(self, node: Node, known: Bindings) -> Expression:
        raise NotImplementedError

    def is_logical(self, node: Node) -> bool:
        raise NotImplementedError

    def value(self, node: Node, known: Bindings, expected: Kind = ANY) -> Expression:
        value = self.condition(node, known) if self.is_logical(node) else self._value(node, known, expected)
        fact = known.facts.get(value.code) if value.kind.name != "APInt" else None
        return (
            value.as_kind(fact) if fact and not (value.kind.is_a(fact.name) and not value.kind.is_nullable) else value
        )

    def _value(self, node: Node, known: Bindings, expected: Kind) -> Expression:
        match node:
            case Name(text):
                if variable := known.variables.get(text) or _BUILT_IN.get(text):
                    return variable
                if text.startswith("$"):
                    raise Untranslatable
                return self.constant(text, expected)
            case Constant(constant):
                return _literal(constant)
            case Braces(items):
                return self._list([self.value(item, known, expected.element or ANY) for item in items])
            case Unary(operator, operand):
                return self._unary(operator, self.value(operand, known, expected))
            case Binary(left, operator, right):
                return self._binary(left, operator, right, known)
            case Choice(test, then, otherwise):
                holds = self.condition(test, known)
                arms = ((then, holds.if_true), (otherwise, holds.if_false))
                return python.choose(holds, *(self.value(arm, known.assuming(facts), expected) for arm, facts in arms))
            case Call(callee, arguments):
                return self._call(callee, arguments, known, expected)
            case Member(Call(Name("getProperties"), ()), name) if getter_key(f"{name}Attr") in known.getters:
                return known.getters[getter_key(f"{name}Attr")]
        raise Untranslatable

    def _list(self, items: Sequence[Expression]) -> Expression:
        if not items:
            return EMPTY
        return Expression(literals.tuple_of(item.code for item in items), kinds.list_of(items[0].kind))

    def _unary(self, operator: str, operand: Expression) -> Expression:
        if operator in "*&+":
            return self.present(operand) if operator == "*" else operand
        operand = self.number(operand)
        return Expression(operator + operand.at(python.ATOM), operand.kind, python.PREFIX)

    def _binary(self, left: Node, operator: str, right: Node, known: Bindings) -> Expression:
        is_comparison = python.PRECEDENCE.get(operator) == python.COMPARISON
        # A hook on one side of a comparison gives what the other side is.
        second = self.value(right, known, ANY if operator in ("==", "!=") else INT)
        first = self.value(left, known, second.kind if is_comparison else INT)
        first, second = self.number(first), self.number(second)
        if operator in ("==", "!="):
            equal = self._equal(first, second)
            return equal if operator == "==" else python.negate(equal)
        first, second = self.present(first), self.present(second)
        return python.compare(first, operator, second) if is_comparison else self._arithmetic(first, operator, second)

    def _equal(self, left: Expression, right: Expression) -> Expression:
        for one, other in ((left, right), (right, left)):
            if other.kind.name == "none":
                zero = self.zero(one.kind)
                return python.negate(self.truth(one)) if zero == NULL else python.compare(one, "==", zero)
        if left.kind.is_interned and right.kind.is_interned:
            return python.compare(left, "is", right)
        if right.kind.name == "list" and left.kind.name != "list":
            left, right = right, left
        if left.kind.name == "list" and right.kind.name not in ("list", "any"):
            right = self._list([right])
        if right in (python.TRUE, python.FALSE) and left.kind == BOOL:
            return left if right == python.TRUE else python.negate(left)
        return python.compare(left, "==", right)

    def _arithmetic(self, left: Expression, operator: str, right: Expression) -> Expression:
        kind = right.kind if right.kind.name == "float" else left.kind
        if operator in _FOLDS and left.integer is not None and right.integer is not None:
            return _literal(_FOLDS[operator](left.integer, right.integer))
        if operator == "+" and right.integer is not None and right.integer < 0:
            operator, right = "-", _literal(-right.integer)
        if operator in "/%" and kind.name != "float":
            return self.fill(
                f"predicates.{'quotient' if operator == '/' else 'remainder'}({{0}}, {{1}})", INT, left, right
            )
        self.may_fail |= operator in ("/", "<<", ">>")
        precedence = python.PRECEDENCE.get(operator, python.PRODUCT)
        return Expression(f"{left.at(precedence)} {operator} {right.at(precedence + 1)}", kind, precedence)

    def _call(self, callee: Node, arguments: Sequence[Node], known: Bindings, expected: Kind) -> Expression:
        match callee, arguments:
            case Lambda(_, body), _:
                return self.value(body, self.applying(callee, arguments, known), expected)
            case Call(Name(name), ()), (left, right) if (short := unqualified(split_template(name)[0])) in _COMPARATORS:
                return self._binary(left, _COMPARATORS[short], right, known)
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
        return known.binding({name: self.value(node, known, self.scope.kind(type)) for (type, name), node in pairs})

    def iterating(self, items: Node, function: Node, known: Bindings) -> tuple[Node, Bindings, str]:
        """What `function` computes for one of `items`, the bindings for that, and the `for` clause."""
        sequence = self.convert(self.value(items, known), kinds.list_of(ANY))
        if not isinstance(function, Lambda):
            function = Lambda((("auto", "item"),), Call(function, (Name("item"),)))
        if sequence is None or len(function.parameters) != 1:
            raise Untranslatable
        name = function.parameters[0][1]
        in_use = [value.code.partition(".")[0] for value in known.variables.values()]
        variable = names.Namer(in_use).claim(names.local_name(name))
        inside = known.binding({name: Expression(variable, sequence.kind.element or ANY)})
        return function.body, inside, f"for {variable} in {sequence.at(python.OR)}"

    def _comprehension(self, name: str, items: Node, function: Node, known: Bindings) -> Expression:
        body, inside, clause = self.iterating(items, function, known)
        if name == "count_if":
            return Expression(f"sum({self.condition(body, inside).code} {clause})", INT)
        item = self.value(body, inside)
        return Expression(f"tuple({item.code} {clause})", kinds.list_of(item.kind))

    def _method(self, owner: Expression, text: str, arguments: list[Expression], expected: Kind) -> Expression:
        name, classes = split_template(text)
        if classes:
            found = self._generic(name, classes, [owner, *arguments])
        else:
            found = None if arguments else self.parameter(owner, name)
            found = found or self.method(owner, name, arguments) or self.shaped_method(owner, name, arguments)
        return found or self._unknown_method(owner, text, arguments, expected)

    def _unknown_method(self, owner: Expression, text: str, arguments: list[Expression], expected: Kind) -> Expression:
        """The same method of two classes may need two hooks, so each is named after its class."""
        (name, classes), owner_class = split_template(text), unqualified(owner.kind.cpp_name)
        hook = "_".join(filter(None, (owner_class, name, *map(unqualified, classes))))
        reason = f"the C++ method `{qualify(owner_class, text)}`"
        call = self.hook(hook, [owner, *arguments] if owner.code else arguments, expected, reason)
        if name.startswith("get") and not arguments and owner.kind.is_interned and self.scope.late_name(owner.kind):
            return self.unless_defined("parameter", literals.string(names.member_name(name[3:])), call)
        return call

    def _function(self, text: str, arguments: list[Expression], known: Bindings, expected: Kind) -> Expression:
        name, classes = split_template(text)
        owner, _, short = name.rpartition("::")
        if not arguments and (getter := CONTEXT if name == "getContext" else known.getters.get(name.lower())):
            return getter
        op = None if owner else known.variables.get("$_op")
        # `isNiceType(x)` must not pass for a cast, though the names of types end so.
        may_be_class = not (short[:1].islower() and short.endswith(("Type", "Attr"))) or self.scope.find(name)
        return (
            (self._generic(short, classes, arguments) if classes else None)
            or (self.get(owner, arguments) if short == "get" and owner else None)
            or self.function(name, arguments)
            or (self.method(op, name, arguments) if op else None)
            or (self.construct(text, arguments) if may_be_class else None)
            # A function of nothing must be a method of the op.
            or self._unknown_function(owner, [short, *classes], arguments or ([op] if op else []), expected)
        )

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


def _literal(value: int | float | str) -> Expression:
    if isinstance(value, str):
        return Expression(literals.string(value), kinds.STR)
    if value == float("inf"):
        raise Untranslatable
    return Expression(
        repr(value), INT if isinstance(value, int) else kinds.FLOAT, python.PREFIX if value < 0 else python.ATOM
    )


def parse_and(translate: Callable[[Node], Expression], text: str) -> Expression | None:
    """What `translate` makes of some C++, or None if it is beyond us."""
    try:
        return translate(syntax.parse(text))
    except (Untranslatable, RecursionError):
        return None
