"""C++'s implicit conversions: to a parameter's type, to a number, to a truth value."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen.cpp import arithmetic, kinds, library, python
from odsgen.cpp.calls import NULL, Calls
from odsgen.cpp.kinds import ANY, BOOL, Kind
from odsgen.cpp.python import Expression

_NUMBERS = ("int", "bool", "float", "APInt", "APSInt")


class ImplicitConversions(Calls):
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
        if wanted.is_a("APInt"):
            value = self.operand(value)
        elif "any" in (wanted.name, value.kind.name):
            return None if wanted.name == "none" else value
        elif wanted.name == "list":
            return self._as_list(value, wanted)
        elif wanted.name == "number":
            return value if arithmetic.is_number(value) else None
        elif wanted.name in _NUMBERS:
            return self._as_number(value, wanted) if value.kind.name in _NUMBERS else None
        value = self.as_attribute(value, wanted)
        return value if value.kind.is_a(wanted.name) else None

    def _as_number(self, value: Expression, wanted: Kind) -> Expression:
        if not value.kind.is_nullable:
            return arithmetic.convert(self.number(value), wanted.present)
        converted = self._as_number(value.as_kind(value.kind.present), wanted)
        return value if converted.code == value.code else python.choose(self.truth(value), converted, NULL)

    def _as_list(self, value: Expression, wanted: Kind) -> Expression | None:
        element = wanted.element or ANY
        if value.kind.name in _NUMBERS:
            value = python.tuple_of([value], value.kind)
        if value.items and (element.element or element).name in _NUMBERS:
            items = self.convert_all(value.items, [element] * len(value.items))
            return python.tuple_of(items, items[0].kind) if items else None
        if value.kind.name == "list":
            return value
        ranges = (library.RANGES[name] for name in value.kind.lineage() if name in library.RANGES)
        return next((self.fill(template, kind, value) for template, kind in ranges), None)

    def zero(self, kind: Kind) -> Expression:
        """What `T()` is."""
        if kind.is_nullable or kind.name not in kinds.ZEROS:
            return NULL
        if kind.enum and (name := self.scope.class_name(kind.enum)):
            zero = next((case.member for case in kind.enum.cases if case.value == 0), None)
            if not zero and not kind.enum.is_bit_enum:
                return NULL
            return Expression(f"{name}.{zero}" if zero else f"{name}(0)", kind)
        return Expression(kinds.ZEROS[kind.name], kind)

    def operand(self, value: Expression) -> Expression:
        """The number or `APInt` that C++ has where Python has `value`."""
        value = self.present(value)
        while (view := value.kind.in_cpp) and not view[1].is_interned:
            template, kind = view
            value = value.as_kind(value.kind._replace(in_cpp=None))
            if kind == ANY:
                break
            if template == "{0}":
                value = arithmetic.convert(value, kind).as_kind(kind)
            else:
                self.may_fail = True
                value = Expression(template, kind, python.precedence_of(template))
        return value

    def number(self, value: Expression) -> Expression:
        """C++ takes no `APInt` for a number, but we do."""
        if not (operand := self.operand(value)).kind.is_a("APInt"):
            return operand
        if value.kind.name == "int":
            return self.present(value).as_kind(kinds.INT)
        if value.kind.name == "APSInt":
            return self.fill("{0}.value", kinds.INT64, operand)
        return self.fill("{0}.unsigned_value", kinds.PLAIN_KINDS["uint64_t"], operand)

    def as_attribute(self, value: Expression, wanted: Kind) -> Expression:
        """An accessor gives the elements of a typed array as plain values, where C++ has attributes."""
        view = value.kind.in_cpp
        return self.fill(*view, value) if view and view[1].is_interned and wanted.root == "Attribute" else value

    def present(self, value: Expression) -> Expression:
        if not value.kind.is_nullable:
            return value
        self.may_fail = True
        return Expression(f"predicates.present({value.code})", value.kind.present)

    def if_present(self, value: Expression) -> tuple[Expression, Expression]:
        """The test that an optional has a value, and that value where the test has passed."""
        is_present = self.truth(value)
        return is_present, value.as_kind(value.kind.present) if is_present.if_true else self.present(value)

    def truth(self, value: Expression) -> Expression:
        """What `if (value)` tests."""
        if value.kind.name == "none":
            return python.FALSE
        if value.kind.is_nullable:
            return python.compare(value, "is not", NULL)._replace(if_true=value.fact(value.kind.present))
        if value.kind.name == "bool":
            return value
        if value.kind.name in _NUMBERS:
            return arithmetic.convert(self.number(value), BOOL)
        return python.TRUE if value.kind.name in kinds.CLASSES else Expression(f"bool({value.code})", BOOL)
