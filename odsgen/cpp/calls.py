"""Writes a call from one of the library's templates."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from odsgen import ir
from odsgen.cpp import kinds, python
from odsgen.cpp.kinds import BOOL, Kind
from odsgen.cpp.python import Expression, Test, Translation
from odsgen.cpp.scope import DialectScope
from odsgen.cpp.syntax import Untranslatable
from odsgen.diagnostics import Diagnostic
from odsgen.ir import predicates
from odsgen.ir.verification.unknowns import UNDEFINED
from odsgen.ods.predicates import Code

EMPTY = Expression("()", Kind("none"))  # `{}`, which may be anything's zero
NULL = Expression("None", Kind("none", is_nullable=True))
CONTEXT = Expression("", kinds.CONTEXT)

_FIELD = re.compile(r"\{\{\}\}|\{(\w+)\}(?:\.(type|unsigned_value)\b)?")
_MAY_FAIL = re.compile(r"\[[{0-]|\.(rank|shape|num_\w+)|predicates\.(is_shaped|is_marked|(?!is_|are_))|Attr\}\(")
_RAISING = re.compile(r"predicates\.(quotient|remainder|shift_count|present)\(|\bint\(")
_TYPE_TUPLE = re.compile(r"tuple\((support\.types\([\w.]+\))\)")
_FIRST_TYPE = re.compile(r"tuple\(support\.types\(([\w.]+)\)\)\[0\]")
_COMMON_INTEGER = re.compile(r"\bIntegerType\((1|8|16|32|64)\)")


class Calls:
    """Writes calls for one piece of C++, and remembers whether they need hooks and whether they can raise."""

    def __init__(self, scope: DialectScope, code: Code, *, allows_hooks: bool, is_constant: bool = False) -> None:
        self.scope = scope
        self.code = code
        self.allows_hooks = allows_hooks
        self.is_constant = is_constant
        self.unknowns = 0
        self.may_fail = False

    def translation(self, expression: Expression) -> Translation:
        return Translation(expression, self.may_fail or bool(_RAISING.search(expression.code)))

    def unsure(self) -> None:
        """Leaves the C++ to a hook."""
        if self.scope.allows_corrections():
            raise Untranslatable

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
        operators, precedence = python.outer_operators(template), python.precedence_of(template)
        if len(operators) == 1 and precedence == python.COMPARISON:
            left, right = (self._format(part, operands, python.BIT_OR) for part in template.split(f" {operators[0]} "))
            return python.from_test(Test(left, operators[0], (right,)))
        if operators == ["not"] and template.startswith("not "):
            operand = self._format(template[4:], operands, python.ATOM)
            return python.negate(
                Expression(f"bool({operand})", BOOL, opposite=Expression(f"not {operand}", BOOL, precedence))
            )
        return self.checked(Expression(self._format(template, operands), kind, precedence))

    def checked(self, value: Expression) -> Expression:
        """Refuses a constant that would raise wherever the generated module first used it."""
        if self.is_constant and value.code and _raises(value.code):
            raise Untranslatable
        return value

    def _format(self, template: str, operands: Sequence[Expression], alone: int = python.CHOICE) -> str:
        def field(found: re.Match[str]) -> str:
            if found[1] is None:
                return "{}"
            if not found[1].isdigit():
                return self.runtime(found[1])
            before, after = template[: found.start()].rstrip()[-1:], template[found.end() :][:1]
            operand = operands[int(found[1])]
            if found[2]:
                return dict(operand.members).get(found[2]) or f"{operand.at(python.ATOM)}.{found[2]}"
            if template[: found.start()].endswith("tuple(") and (inner := _TYPE_TUPLE.fullmatch(operand.code)):
                return inner[1]
            if before in ("(", ",", "[", "=") and after in (")", ",", "]"):
                return operand.at(python.CHOICE)
            return operand.at(python.ATOM if before or after else alone)

        code = _FIRST_TYPE.sub(r"\1[0].type", _FIELD.sub(field, template))
        return f"ir.i{common[1]}" if (common := _COMMON_INTEGER.fullmatch(code)) else code

    def runtime(self, name: str) -> str:
        """A name from the runtime; a float type that has no constant there is built."""
        if name in kinds.FLOAT_TYPES.values() and name not in ("f16", "bf16", "f32", "f64"):
            return f'{self.scope.runtime("FloatType")}("{name}")'
        return self.scope.runtime(name)


@cache
def _raises(code: str) -> bool:
    if "_class(" in code or "operation_name(" in code:  # Another dialect is looked into only once it is loaded.
        return False
    try:
        eval(code, {**vars(ir), "ir": ir, "predicates": predicates})
    except NameError:  # It needs a class or a hook of the module.
        return False
    except (Diagnostic, MemoryError, *UNDEFINED):
        return True
    return False
