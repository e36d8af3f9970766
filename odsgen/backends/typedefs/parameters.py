"""The code for the parameters of one type or attribute."""

from __future__ import annotations

from odsgen import cpp
from odsgen.backends.field_code import FieldCode, attempted, enum_field_code, field_code
from odsgen.cpp import kinds, python
from odsgen.cpp.calls import NULL
from odsgen.cpp.python import Expression
from odsgen.cpp.scope import DialectScope
from odsgen.formats.elements import Field, Spelling
from odsgen.ods.typedefs import Definition, Parameter
from odsgen.pycode import names
from odsgen.pycode.functions import Function


class Slot:
    """A parameter: its kind, its default, and its names as a member and as a variable of `parse`."""

    def __init__(self, definition: Definition, parameter: Parameter, variable: str, scope: DialectScope) -> None:
        self.definition = definition
        self.parameter = parameter
        self.variable = variable
        self.scope = scope
        self.kind, self.default = cpp.parameter_value(parameter, scope)
        self.member = Expression(f"self.{parameter.accessor}", self.kind)
        self.annotation = scope.annotation(self.kind)
        self.is_list = self.kind.name == "list" and not self.kind.is_nullable and not self.needs_hooks

    @property
    def needs_hooks(self) -> bool:
        """Whether only C++ can read and write the parameter."""
        return self.parameter.has_own_syntax or self._builtin_code(False) is None

    @property
    def multiplicity(self) -> str:
        """How many values it has: `1`, `?` or `*`."""
        if self.is_list:
            return "*"
        return "?" if self.kind.is_nullable else "1"

    @property
    def may_be_blank(self) -> bool:
        """Whether some value of the parameter is printed as nothing."""
        return self.is_list or self.kind.is_nullable or (self.needs_hooks and self.default is not None)

    @property
    def is_set(self) -> Expression:
        """Whether the value is not the default."""
        if self.default is None:
            return python.TRUE
        if self.default.code in ("()", "False"):
            return self._truth
        if self.default.code == "True":
            return python.negate(self._truth)
        has_identity = self.default == NULL or self.kind.is_interned
        return python.compare(self.member, "is not" if has_identity else "!=", self.default)

    @property
    def is_visible(self) -> Expression:
        """Whether anything is printed for the value."""
        if self.is_list:
            return self._truth
        if self.kind.is_nullable:
            return python.compare(self.member, "is not", NULL)
        return self.is_set if self.may_be_blank else python.TRUE

    @property
    def _truth(self) -> Expression:
        return self.member.as_kind(kinds.BOOL)

    def code(self, field: Field | None = None) -> FieldCode:
        """For the value, or for each element of a list. With no `field`, in the form that is never ambiguous."""
        code = None if self.parameter.has_own_syntax else self._builtin_code(field is None or field.qualified)
        return code or self._hooks()

    def spelling(self, qualified: bool) -> Spelling:
        """Declares no hook, since a custom directive may be what reads the parameter."""
        code = None if self.needs_hooks else self._builtin_code(qualified)
        first, item = code.first_tokens if code else frozenset(), self.kind.element or self.kind
        return Spelling(
            first,
            reader=(item.present, qualified) if code else None,
            is_list=self.is_list,
            may_be_empty=self.may_be_blank,
            is_empty_at_default=self.is_set.code == self.is_visible.code,
            is_stripped=item.definition is not None and not qualified,
            is_integer=item.name == "int" and not item.enum,
            may_take_type=item.root == "Attribute" and not item.definition and bool(first & {'"', "#"}),
            has_commas=bool(code and self.kind.enum and "," in (self.kind.enum.separator or "")),
        )

    def _builtin_code(self, qualified: bool) -> FieldCode | None:
        is_list = self.kind.name == "list" and not self.kind.is_nullable
        kind = (self.kind.element or kinds.ANY) if is_list else self.kind.present
        if kind.enum:
            is_bare = self.parameter.prints_bare_flags and not qualified
            return enum_field_code(kind.enum, self.scope, is_bare=is_bare, is_item=is_list)
        return field_code(kind, self.scope, qualified=qualified)

    def _hooks(self) -> FieldCode:
        scope = self.scope
        name = f"{names.snake_case(self.definition.class_name)}_{names.snake_case(self.parameter.name)}"
        reason = f"the syntax of the parameter '{self.parameter.name}', a `{self.parameter.cpp_type}`"
        location, annotation = self.definition.record.field_location("parameters"), scope.annotation(self.kind.present)
        parse = Function(f"parse_{name}", ["parser: Parser", "/"], annotation, doc=f"Reads {reason}.")
        parameters = ["printer: Printer", f"value: {annotation}", "/"]
        write = Function(f"print_{name}", parameters, "None", doc=f"Writes {reason}.")
        reader, writer = (scope.hook(stub, reason, location) for stub in (parse, write))
        if not self.parameter.has_own_syntax and (deferred := scope.deferred_name(self.kind)):
            read = f"enums.parse_late(parser, {deferred}, {reader})"
            return attempted(read, lambda value: f"enums.print_late(printer, {value}, {writer})")
        return attempted(f"{reader}(parser)", lambda value: f"{writer}(printer, {value})")


def read_slots(definition: Definition, scope: DialectScope) -> dict[Parameter, Slot]:
    namer = names.Namer(("attribute", "found", "item", "key", "write_key"))
    return {
        parameter: Slot(definition, parameter, namer.claim(names.local_name(parameter.name)), scope)
        for parameter in definition.parameters
    }
