"""Writes a call from one of the library's templates. The patterns here read those, and the Python made from them."""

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

_FIELD = re.compile(r"\{\{\}\}|\{(?P<name>\w+)\}(?:\.(?P<member>type|unsigned_value)\b)?")
_FALLIBLE_TEMPLATE = re.compile(
    r"""\[[{0-]                                            # a subscript
      | \.(rank|shape|num_\w+)                             # what an unranked type lacks
      | predicates\.(is_shaped|is_marked|(?!is_|are_))     # any helper but a plain question
      | Attr\}\(                                           # an attribute's constructor""",
    re.VERBOSE,
)
_FALLIBLE_CODE = re.compile(r"predicates\.(quotient|remainder|shift_count|present)\(|\bint\(")
# Code that has a shorter spelling.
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
        return Translation(expression, self.may_fail or bool(_FALLIBLE_CODE.search(expression.code)))

    def leave_to_hook(self) -> None:
        """For C++ that runtime version 1 translated, perhaps wrongly."""
        if self.scope.allows_corrections():
            raise Untranslatable

    def fill(self, template: str, kind: Kind, *operands: Expression) -> Expression:
        """The expression for a template of the library."""
        if template == "{0}":
            return operands[0].as_kind(kind)
        self.may_fail |= bool(_FALLIBLE_TEMPLATE.search(template))
        if " or " in template:
            return python.join([self.fill(part, kind, *operands) for part in template.split(" or ")], needs_all=False)
        if test := re.fullmatch(r"isinstance\(\{0\}, (.*)\)", template):
            classes = tuple(self.substituted(part, operands) for part in test[1].split(" | "))
            return python.from_test(Test(operands[0].code, "isinstance", classes))
        operators, precedence = python.outer_operators(template), python.precedence_of(template)
        if len(operators) == 1 and precedence == python.COMPARISON:
            sides = template.split(f" {operators[0]} ")
            left, right = (self.substituted(side, operands, python.BIT_OR) for side in sides)
            return python.from_test(Test(left, operators[0], (right,)))
        if operators == ["not"] and template.startswith("not "):
            operand = self.substituted(template[4:], operands, python.ATOM)
            opposite = Expression(f"not {operand}", BOOL, precedence)
            return python.negate(Expression(f"bool({operand})", BOOL, opposite=opposite))
        return self.checked(Expression(self.substituted(template, operands), kind, precedence))

    def checked(self, value: Expression) -> Expression:
        """Refuses a constant that would raise wherever the generated module first used it."""
        if self.is_constant and value.code and _raises(value.code):
            raise Untranslatable
        return value

    def substituted(self, template: str, operands: Sequence[Expression], alone: int = python.CHOICE) -> str:
        """The template's code. An operand that is all of it must bind as tightly as `alone`."""

        def field(found: re.Match[str]) -> str:
            if found["name"] is None:
                return "{}"
            if not found["name"].isdigit():
                return self.runtime(found["name"])
            before, after = template[: found.start()].rstrip()[-1:], template[found.end() :][:1]
            operand = operands[int(found["name"])]
            if member := found["member"]:
                return dict(operand.members).get(member) or f"{operand.at(python.ATOM)}.{member}"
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
