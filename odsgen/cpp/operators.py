"""C++'s operators, for whatever their operands are: numbers, `APInt`s, optionals, types or lists."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from odsgen.cpp import arithmetic, kinds, python
from odsgen.cpp.calls import NULL
from odsgen.cpp.classes import Classes
from odsgen.cpp.kinds import BOOL
from odsgen.cpp.python import Expression
from odsgen.cpp.syntax import Meaningless


def _is_apint(value: Expression) -> bool:
    return value.kind.is_a("APInt")


def _is_numeric(value: Expression) -> bool:
    return arithmetic.is_number(value) or _is_apint(value)


def _float_type(value: Expression) -> tuple[tuple[str, str], ...]:
    """The `members` of an `APFloat`. One that is read from a `FloatAttr` has the type of that."""
    attribute = value.code.removesuffix(".value")
    is_read = attribute != value.code and value.kind == kinds.APFLOAT and value.precedence == python.ATOM
    return value.members or ((("type", f"{attribute}.type"),) if is_read else ())


class Operators(Classes):
    def unary(self, operator: str, operand: Expression) -> Expression:
        if operator in "*&":
            return self.present(operand) if operator == "*" else operand
        operand = self.operand(operand)
        if _is_apint(operand):
            return self.method(operand, f"operator{operator}", []) or operand
        if operand.kind.has_own_width and operand.kind.name == "float":
            return python.prefix(operator, operand, operand.kind)._replace(members=_float_type(operand))
        if operand.kind.has_own_width:
            self.leave_to_hook()
        if arithmetic.is_number(operand):
            return arithmetic.unary(operator, operand)
        return operand if operator == "+" else python.prefix(operator, operand, operand.kind)

    def binary(self, left: Expression, operator: str, right: Expression) -> Expression:
        if result := self._on_apints(self.operand(left), operator, self.operand(right)):
            return result
        left, right = self.number(left), self.number(right)
        if left.kind.has_own_width or right.kind.has_own_width:
            if left.kind.name == "float" and (members := _float_type(left) or _float_type(right)):
                exact, type = arithmetic.binary(left, operator, right), Expression(dict(members)["type"], kinds.TYPE)
                return self.fill("{FloatAttr}({0}, {1}).value", kinds.APFLOAT, type, exact)._replace(members=members)
            self.leave_to_hook()
        # An operand of no known kind comes from a hook, and beside a number it is one.
        if arithmetic.is_number(left) or arithmetic.is_number(right) or operator in "/%":
            left, right = (each.as_kind(kinds.INT) if each.kind.name == "any" else each for each in (left, right))
        if arithmetic.is_number(left) and arithmetic.is_number(right):
            return arithmetic.binary(left, operator, right)
        if (operator != "+" and left.kind.name != "any") or left.kind.name == "list":  # an iterator is a list here
            raise Meaningless
        return python.infix(left, operator, right, left.kind)

    def _on_apints(self, left: Expression, operator: str, right: Expression) -> Expression | None:
        if _is_apint(left):
            return self.method(left, f"operator{operator}", [right])
        if not _is_apint(right):
            return None
        if operator == "-":
            return self._on_apints(self.unary("-", right), "+", left)
        is_reversible = operator in ("+", "*", "&", "|", "^", "==", *python.MIRRORED)
        return self._on_apints(right, python.MIRRORED.get(operator, operator), left) if is_reversible else None

    def compare(self, left: Expression, operator: str, right: Expression) -> Expression:
        if operator == "!=":
            return python.negate(self.compare(left, "==", right))
        if not _is_numeric(left) or not _is_numeric(right):
            left, right = (self.number(each) if _is_apint(each) else each for each in (left, right))
            if operator == "==":
                return self._equal(left, right)
            return python.compare(self.number(left), operator, self.number(right))._replace(opposite=None)
        if right.kind.is_nullable and not left.kind.is_nullable:
            return self.compare(right, python.MIRRORED.get(operator, operator), left)
        if left.kind.is_nullable and not right.kind.is_nullable:
            # An empty `std::optional` is less than every value.
            is_present, present = self.if_present(left)
            holds = self.compare(present, operator, right)
            return python.choose(is_present, holds, python.TRUE if "<" in operator else python.FALSE)
        if left.kind.is_nullable and operator == "==":
            if left.kind != right.kind:
                self.leave_to_hook()
            return python.compare(left, "==", right)
        return self._compare_numbers(left, operator, right)

    def _compare_numbers(self, left: Expression, operator: str, right: Expression) -> Expression:
        if result := self._on_apints(self.operand(left), operator, self.operand(right)):
            return result
        left, right = self.number(left), self.number(right)
        if left.kind == right.kind == BOOL and operator == "==":
            return self._equal(left, right)
        for one, other in ((left, right), (right, left)):
            if one.kind.has_own_width and one.kind.name == "int" and arithmetic.bounds(other)[0] < 0:
                if one.kind == other.kind:
                    return python.compare(left, operator, right)
                self.leave_to_hook()
        return arithmetic.compare(left, operator, right)

    def _equal(self, left: Expression, right: Expression) -> Expression:
        for one, other in ((left, right), (right, left)):
            if other.kind.name == "none":
                zero = self.zero(one.kind)
                return python.negate(self.truth(one)) if zero == NULL else python.compare(one, "==", zero)
        left, right = self.as_attribute(left, right.kind), self.as_attribute(right, left.kind)
        if {left.kind.name, right.kind.name} == {"StringAttr", "str"}:
            left, right = (self._as_text(each) for each in (left, right))
        if left.kind.is_interned and right.kind.is_interned:
            return python.compare(left, "is", right)
        if right.kind.name == "list" and left.kind.name != "list":
            left, right = right, left
        if left.kind.name == "list" and right.kind.name not in ("list", "any"):
            right = python.tuple_of([right], right.kind)
        if left.kind.name == "list" and right.items:
            right = self.convert(right, left.kind.present) or right
        if right in (python.TRUE, python.FALSE) and left.kind == BOOL:
            return left if right == python.TRUE else python.negate(left)
        equal = python.compare(left, "==", right)
        return Expression(f"bool({equal.code})", BOOL) if "any" in (left.kind.name, right.kind.name) else equal

    def _as_text(self, value: Expression) -> Expression:
        return self.fill("{0}.value", kinds.STR, self.present(value)) if value.kind.name == "StringAttr" else value

    def choose(self, test: Expression, then: Expression, otherwise: Expression) -> Expression:
        arms = (then, otherwise)
        if not all(arithmetic.is_number(arm) and not arm.kind.is_nullable for arm in arms):
            return python.choose(test, then, otherwise)
        if then.kind != otherwise.kind:
            then, otherwise = arithmetic.unify(self.number(then), self.number(otherwise))
        chosen = python.choose(test, then, otherwise)
        ends = (*arithmetic.bounds(then), *arithmetic.bounds(otherwise)) if then.kind.name == "int" else None
        return chosen._replace(bounds=(min(ends), max(ends))) if ends else chosen

    def in_common_type(self, values: Sequence[Expression]) -> list[Expression]:
        """The arguments of `std::min` and its like."""
        numbers = [self.number(value) for value in values]
        if not all(map(arithmetic.is_number, numbers)):
            return [*values]
        type = reduce(arithmetic.common_type, (number.kind for number in numbers), kinds.INT32)
        return [arithmetic.convert(number, type) for number in numbers]

    def comparable(self, items: Expression, wanted: Expression) -> list[Expression]:
        """A list and a value to look for in it, such that Python's `==` on them is C++'s."""
        listed = self.convert(items, kinds.list_of(kinds.ANY))
        item = Expression("item", listed.kind.element or kinds.ANY) if listed else NULL
        if not listed or item.kind == wanted.kind == BOOL:
            return [items, wanted]
        if not arithmetic.is_number(item) or not _is_numeric(wanted) or wanted.kind.is_nullable:
            return [items, wanted]
        if listed.items:
            *numbers, wanted = self.in_common_type([*listed.items, wanted])
            return [python.tuple_of(numbers, wanted.kind), wanted]
        converted, wanted = self.in_common_type([item, wanted])
        if converted.code == item.code:
            return [listed, wanted]
        code = f"[{converted.code} for item in {listed.at(python.OR)}]"
        return [Expression(code, kinds.list_of(wanted.kind)), wanted]
