"""Calls, once their arguments are translated: into the library where it knows them, or else to a hook."""

from __future__ import annotations

import re
from collections.abc import Sequence

from odsgen.cpp import kinds, library, python
from odsgen.cpp.kinds import ANY, BOOL, INT, Kind
from odsgen.cpp.python import Expression, Test
from odsgen.cpp.scope import DialectScope
from odsgen.cpp.syntax import Untranslatable
from odsgen.ods.cpp_names import unqualified
from odsgen.ods.predicates import Code
from odsgen.pycode import literals, names
from odsgen.pycode.functions import Function

EMPTY = Expression("()", Kind("none"))  # `{}`, which may be anything's zero
NULL = Expression("None", Kind("none", is_nullable=True))
CONTEXT = Expression("", kinds.CONTEXT)

_ZEROS = {"bool": "False", "int": "0", "float": "0.0", "str": '""', "list": "()"}
_NUMBERS = ("int", "bool", "float", "APInt")
_FIELD = re.compile(r"\{\{\}\}|\{(\w+)\}")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_MAY_FAIL = re.compile(r"\[[{0-]|\.(rank|shape|num_\w+)|predicates\.(is_shaped|(?!is_|are_))|Attr\}\(")
_COMMON_INTEGER = re.compile(r"\bIntegerType\((1|8|16|32|64)\)")
_QUESTION = re.compile(r"(is|isa|has|are|supports|can)(?![a-z])")
_ARGUMENT_NAMES = {
    "Operation": "op",
    "list": "items",
    "str": "text",
    "any": "argument",
    "int": "number",
    "bool": "flag",
}


class Calls:
    """Writes calls for one piece of C++, and remembers whether they need hooks and whether they can raise."""

    def __init__(self, scope: DialectScope, code: Code, *, allows_hooks: bool) -> None:
        self.scope = scope
        self.code = code
        self.allows_hooks = allows_hooks
        self.unknowns = 0
        self.may_fail = False

    def function(self, name: str, arguments: Sequence[Expression]) -> Expression | None:
        parts = name.split("::")
        candidates = library.overloads("::".join(parts[-2:])) if len(parts) > 1 else []
        return self._overloaded(candidates or library.overloads(parts[-1]), [], arguments)

    def method(self, owner: Expression, name: str, arguments: Sequence[Expression]) -> Expression | None:
        if owner.kind.is_nullable and name in ("has_value", "value"):
            return self.truth(owner) if name == "has_value" else self.present(owner)
        owner = self.present(owner)
        # What a hook gives is taken to be of the common class that has the method.
        classes = ("Type", "ShapedType", "list") if owner.kind == ANY else owner.kind.lineage()
        candidates = [overload for each in classes for overload in library.overloads(name, each)]
        return self._overloaded(candidates, [owner], arguments)

    def _overloaded(
        self, candidates: Sequence[library.Overload], owner: list[Expression], arguments: Sequence[Expression]
    ) -> Expression | None:
        for parameters, result, template in candidates:
            if (converted := self.convert_all(arguments, parameters)) is not None:
                operands = owner + converted
                if result.name in ("self", "item"):
                    result = operands[0].kind if result.name == "self" else operands[0].kind.element or ANY
                return self.fill(template, result, *operands)
        return None

    def fill(self, template: str, kind: Kind, *operands: Expression) -> Expression:
        """The expression for a template of the library."""
        if template == "{0}":
            return operands[0].as_kind(kind)
        self.may_fail |= bool(_MAY_FAIL.search(template))
        if " or " in template:
            return python.join([self.fill(part, kind, *operands) for part in template.split(" or ")], needs_all=False)
        if test := re.fullmatch(r"isinstance\(\{0\}, (.*)\)", template):
            classes = tuple(self._format(part, operands) for part in test[1].split(" | "))
            return python.from_test(Test(operands[0].code, "isinstance", classes))
        outline = template
        while _BRACKETS.search(outline):
            outline = _BRACKETS.sub("", outline)
        operators = [word for word in outline.split() if word in python.PRECEDENCE]
        precedence = min(map(python.PRECEDENCE.__getitem__, operators), default=python.ATOM)
        if len(operators) == 1 and precedence == python.COMPARISON:
            left, right = (self._format(part, operands, python.BIT_OR) for part in template.split(f" {operators[0]} "))
            return python.from_test(Test(left, operators[0], (right,)))
        if operators == ["not"] and template.startswith("not "):
            operand = self._format(template[4:], operands, python.ATOM)
            return python.negate(
                Expression(f"bool({operand})", BOOL, opposite=Expression(f"not {operand}", BOOL, precedence))
            )
        return Expression(self._format(template, operands), kind, precedence)

    def _format(self, template: str, operands: Sequence[Expression], alone: int = python.CHOICE) -> str:
        def field(found: re.Match[str]) -> str:
            if found[1] is None:
                return "{}"
            if not found[1].isdigit():
                return self.runtime(found[1])
            before, after = template[: found.start()].rstrip()[-1:], template[found.end() :][:1]
            operand = operands[int(found[1])]
            if before in ("(", ",", "[", "=") and after in (")", ",", "]"):
                return operand.at(python.CHOICE)
            return operand.at(python.ATOM if before or after else alone)

        code = _FIELD.sub(field, template)
        return f"ir.i{common[1]}" if (common := _COMMON_INTEGER.fullmatch(code)) else code

    def runtime(self, name: str) -> str:
        """A name from the runtime; a float type that has no constant there is built."""
        if name in kinds.FLOAT_TYPES.values() and name not in ("f16", "bf16", "f32", "f64"):
            return f'{self.scope.runtime("FloatType")}("{name}")'
        return self.scope.runtime(name)

    def convert_all(self, arguments: Sequence[Expression], wanted: Sequence[Kind]) -> list[Expression] | None:
        if len(arguments) != len(wanted):
            return None
        converted = [each for pair in zip(arguments, wanted, strict=True) if (each := self.convert(*pair))]
        return converted if len(converted) == len(wanted) else None

    def convert(self, value: Expression, wanted: Kind) -> Expression | None:
        """`value` after C++'s implicit conversion to `wanted`, or None if there is no such conversion."""
        if value.kind.name == "none":
            return value if wanted.name in ("none", "any") else self.zero(wanted)
        value = value if wanted.is_nullable or wanted == ANY else self.present(value)
        if "any" in (wanted.name, value.kind.name):
            return None if wanted.name == "none" else value
        if wanted.name == "list":
            return self._as_list(value, wanted)
        if wanted.name in _NUMBERS:
            if value.code == "0" and wanted.name == "bool":
                return python.FALSE
            return self.number(value) if value.kind.name in _NUMBERS else None
        return value if value.kind.is_a(wanted.name) else None

    def _as_list(self, value: Expression, wanted: Kind) -> Expression | None:
        if value.kind.name == "list":
            return value
        for name in value.kind.lineage():
            if name in library.RANGES:
                return self.fill(*library.RANGES[name], value)
        if value.kind.name in _NUMBERS:
            return Expression(literals.tuple_of([value.code]), kinds.list_of(value.kind))
        return None

    def zero(self, kind: Kind) -> Expression:
        """What `T()` is."""
        if kind.is_nullable or kind.name not in _ZEROS:
            return NULL
        if kind.enum and (name := self.scope.class_name(kind.enum)):
            zero = next((case.member for case in kind.enum.cases if case.value == 0), None)
            if not zero and not kind.enum.is_bit_enum:
                return NULL
            return Expression(f"{name}.{zero}" if zero else f"{name}(0)", kind)
        return Expression(_ZEROS[kind.name], kind)

    def number(self, value: Expression) -> Expression:
        return Expression(f"{value.at(python.ATOM)}.unsigned_value", INT) if value.kind.name == "APInt" else value

    def present(self, value: Expression) -> Expression:
        if not value.kind.is_nullable:
            return value
        self.may_fail = True
        return Expression(f"predicates.present({value.code})", value.kind.present)

    def truth(self, value: Expression) -> Expression:
        """What `if (value)` tests."""
        if value.kind.name == "none":
            return python.FALSE
        if value.kind.is_nullable:
            return python.compare(value, "is not", NULL)._replace(if_true=value.fact(value.kind.present))
        if value.kind.name == "bool":
            return value
        if value.kind.name in _NUMBERS:
            return python.compare(self.number(value), "!=", Expression("0", INT))
        return python.TRUE if value.kind.name in kinds.CLASSES else Expression(f"bool({value.code})", BOOL)

    def hook(self, cpp_name: str, arguments: Sequence[Expression], expected: Kind, reason: str = "") -> Expression:
        """A call to the stub for C++ that we do not know. Each `reason` has a stub of its own."""
        if not self.allows_hooks:
            raise Untranslatable
        if _QUESTION.match(unqualified(cpp_name)) or (reason and expected == BOOL):
            result = BOOL
        elif expected.root in ("Type", "Attribute", "int"):
            result = Kind(expected.root)
        else:
            result = kinds.TYPE if cpp_name.endswith("Type") else ANY
        namer = names.Namer()
        parameters = [self._parameter(argument.kind, namer) for argument in arguments]
        key = (unqualified(cpp_name), len(parameters), reason)
        reason = reason or f"the C++ function `{cpp_name.lstrip(':')}`"
        stub = Function(
            names.local_name(unqualified(cpp_name)),
            [*parameters, "/"] if parameters else [],
            self.scope.annotation(result),
            doc=f"Stands for {reason}.",
        )
        name = self.scope.hook(stub, reason, self.code.place, key)
        return self.unknown(name, [argument.code for argument in arguments], result)

    def unless_defined(self, function: str, name: str | None, hook: Expression) -> Expression:
        """Tries the class or parameter called `name`, which another file may define, before a call to a hook."""
        if name is None:
            return hook
        self.scope.fallback_hooks.add(hook.call[0])
        return self.unknown(f"predicates.{function}", [name, *hook.call], hook.kind)

    def unknown(self, function: str, arguments: Sequence[str], result: Kind) -> Expression:
        """A call that raises `MissingHook` where it cannot answer."""
        self.unknowns += 1
        self.may_fail = True
        return Expression(f"{function}({', '.join(arguments)})", result, call=(function, *arguments))

    def _parameter(self, kind: Kind, namer: names.Namer) -> str:
        """Other calls share the stub, so it takes the most general kind."""
        general = kind if kind.name == "list" else Kind(kind.root, is_nullable=kind.is_nullable)
        name = namer.claim(_ARGUMENT_NAMES.get(general.name, general.name.lower()))
        return f"{name}: {self.scope.annotation(general, is_argument=True)}"
