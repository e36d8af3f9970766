"""What C++ does with a class's name: `isa`, `cast`, `get`, and the cases of an enum."""

from __future__ import annotations

import re
from collections.abc import Sequence

from odsgen.cpp import arithmetic, kinds, library, python
from odsgen.cpp.calls import NULL
from odsgen.cpp.kinds import BOOL, Kind
from odsgen.cpp.lookup import Lookup
from odsgen.cpp.python import Expression
from odsgen.cpp.scope import is_builtin_class
from odsgen.ods.cpp_names import declared_methods, qualify, unqualified
from odsgen.ods.enums import Enum
from odsgen.ods.interfaces import Interface
from odsgen.ods.typedefs import Definition
from odsgen.pycode import literals, names
from odsgen.tablegen import Record

_MAX_REPEATS = 2**20
_LIMIT_WIDTHS = {"INT": 32, "LONG": 64, "LLONG": 64, "SIZE": 64}
_LIMIT = re.compile(r"(?P<unsigned>U)?(?:INT(?P<width>8|16|32|64)|(?P<name>INT|LL?ONG|SIZE))_(?P<end>MIN|MAX)")


def _is_case(number: int, enum: Enum) -> bool:
    if enum.is_bit_enum:
        return not number & ~arithmetic.every_flag(enum)
    return any(case.value == number for case in enum.cases)


class Classes(Lookup):
    def isa(self, value: Expression, cpp_class: str) -> Expression:
        if value.kind.is_nullable:
            is_present, present = self.if_present(value)
            return python.join([is_present, self.isa(present, cpp_class)], needs_all=True)
        kind = self.scope.kind(cpp_class)
        value = self.as_attribute(value, kind)
        if not kind.cpp_name and kind.name in kinds.CLASSES:
            return self._isa_builtin(value, kind)
        if value.kind.name == "Operation" and (op := self.scope.op_name(cpp_class)):
            return self.fill("{0}.OPERATION_NAME == {1}", BOOL, value, Expression(literals.string(op), kinds.STR))
        match self.scope.find(cpp_class):
            case Definition(name=name) as definition:
                self.may_fail |= not definition.uses_default_parser  # text of another mnemonic may be one
                return Expression(f"predicates.is_a({value.code}, {literals.string(name)})", BOOL)
            case Interface(cpp_name=name):
                return self.has_interface(value, name)
            case Record() as record:
                return self._isa_enum_attribute(value, Enum(record))
        if cpp_class.endswith("Interface"):
            return self.has_interface(value, qualify(cpp_class))
        hook = self.hook(f"is_{unqualified(cpp_class)}", [value], BOOL, f"`isa<{unqualified(cpp_class)}>`")
        return self.unless_defined("is_instance", self.scope.deferred_name(kind), hook)

    def has_interface(self, value: Expression, name: str) -> Expression:
        return self.unknown("predicates.has_interface", [value.code, literals.string(name)], BOOL)

    def _isa_builtin(self, value: Expression, kind: Kind) -> Expression:
        if value.kind.is_a(kind.name):
            return python.TRUE
        builtin = kinds.CLASSES[kind.name]
        test = self.fill(builtin.test or f"isinstance({{0}}, {{{builtin.python}}})", BOOL, value)
        # A dialect's type may be a float too, so this tells mypy nothing.
        return test if kind.is_a("FloatType") else test._replace(if_true=value.fact(kind))

    def _isa_enum_attribute(self, value: Expression, enum: Enum) -> Expression:
        if name := self.scope.class_name(enum):
            return Expression(f"enums.is_case({value.code}, {name})", BOOL, if_true=value.fact(Kind("IntegerAttr")))
        values = sorted({case.value for case in enum.cases})
        function = "is_flags" if enum.is_bit_enum else "is_one_of"
        return Expression(f"enums.{function}({value.code}, {enum.width}, {literals.tuple_of(map(str, values))})", BOOL)

    def cast(self, value: Expression, cpp_class: str) -> Expression:
        kind = self.scope.kind(cpp_class)
        value = self.as_attribute(self.present(value), kind)
        if kind.definition:
            self.may_fail = True
            if own := self.scope.class_name(kind.definition):
                return Expression(f"predicates.cast({value.code}, {own})", kind)
            return Expression(f"predicates.as_a({value.code}, {literals.string(kind.definition.name)})", kind)
        if kind.name in ("Type", "Attribute") and value.kind == kinds.ANY:
            return value.as_kind(kind)
        if kind.name not in kinds.CLASSES or value.kind.is_a(kind.name) or kind.is_a("FloatType"):
            return value.as_kind(value.kind._replace(cpp_name=kind.cpp_name)) if kind.cpp_name else value
        python_class = kinds.CLASSES[kind.name].python
        if any(kinds.CLASSES[name].python == python_class for name in value.kind.lineage() if name in kinds.CLASSES):
            return value.as_kind(kind)
        return self.fill(f"predicates.cast({{0}}, {{{python_class}}})", kind, value)

    def dyn_cast(self, value: Expression, cpp_class: str) -> Expression:
        test, cast = self.isa(value, cpp_class), self.cast(value, cpp_class)
        return python.choose(test, cast, NULL)._replace(opposite=None)

    def declared_kind(self, cpp_type: str) -> Kind:
        kind, number = self.scope.kind(cpp_type), kinds.number_type(cpp_type)
        return number if number and number != kind and self.scope.allows_additions() else kind

    def construct(self, cpp_type: str, arguments: Sequence[Expression]) -> Expression | None:
        """`T(arguments)`, or a cast to `T`."""
        kind = self.declared_kind(cpp_type)
        if not arguments:
            return None if kind.name == "any" else self.zero(kind)
        if len(arguments) == 2 and kind.name == "list" and arguments[0].kind.name == "int":
            if (arguments[0].integer or 0) > _MAX_REPEATS:
                self.leave_to_hook()
            item = self.convert(arguments[1], kind.element or kinds.ANY) or arguments[1]
            return self.fill("({1},) * {0}", kinds.list_of(item.kind), self.number(arguments[0]), item)
        if len(arguments) > 1 or kind.name == "any":
            return None
        value = arguments[0]
        if kind == BOOL:
            return self.truth(value)
        if kind.has_own_width and value.kind.name in ("float", unqualified(cpp_type)):
            return value
        if kind.name == "list" and value.kind.name == "int" and "ArrayRef" not in cpp_type:
            self.leave_to_hook()  # The number is a size.
        if kind.name in ("int", "float") and value.kind == kinds.ANY:
            value = value.as_kind(Kind(kind.name))
        if kind.has_own_width and value.kind.is_a("APInt"):
            self.leave_to_hook()
        if kind.is_interned and value.kind.name != "none":
            return self.cast(value, cpp_type) if value.kind.is_interned else None
        return self.convert(value, kind)

    def get(self, cpp_class: str, arguments: Sequence[Expression]) -> Expression | None:
        """`T::get(arguments)`, unless that is a builder written in C++."""
        kind, entity = self.scope.kind(cpp_class), self.scope.find(cpp_class)
        if isinstance(entity, Definition):
            return self._build(entity, arguments, kind)
        if isinstance(entity, Record) and (values := self.convert_all(arguments, [kinds.INT])):
            type = self.fill(f"{{IntegerType}}({Enum(entity).width})", kinds.TYPE)
            return self.fill("{IntegerAttr}({0}, {1})", kind, type, *values)
        if kind.is_interned and (deferred := self.scope.deferred_name(kind)):
            name = f"{unqualified(cpp_class)}_get"
            hook = self.hook(name, arguments, kind, f"the C++ function `{unqualified(cpp_class)}::get`")
            return self.unless_defined("build", deferred, hook)
        return None if kind.cpp_name else self.function(f"{kind.name}::get", arguments)

    def _build(self, definition: Definition, arguments: Sequence[Expression], kind: Kind) -> Expression | None:
        given, left_out = definition.parameters[: len(arguments)], definition.parameters[len(arguments) :]
        values = self.convert_all(arguments, [self.scope.kind(parameter.cpp_type) for parameter in given])
        if values is None or not all(parameter.is_optional for parameter in left_out):
            return None
        return Expression(self.scope.construction(definition, [self.storable(value).code for value in values]), kind)

    def storable(self, value: Expression) -> Expression:
        """A C++ enum can hold any number, but a Python one only its cases."""
        for item in value.items:
            self.storable(item)
        if (enum := value.kind.enum) and value.integer is not None and not _is_case(value.integer, enum):
            self.leave_to_hook()
        return value

    def parameter(self, owner: Expression, getter: str) -> Expression | None:
        """`owner.getName()`, for a parameter of a type or an attribute."""
        wanted = names.snake_case(getter).removeprefix("get_")
        for parameter in owner.kind.definition.parameters if owner.kind.definition else ():
            if names.snake_case(parameter.name) == wanted:
                kind = self.scope.kind(parameter.cpp_type)
                if kind.present == kinds.SINGLE:  # The parameter holds the `double` that it was given.
                    kind = kind._replace(width=0, in_cpp=("{0}", kinds.SINGLE))
                elif kind.present == kinds.APFLOAT:  # Python does not keep its format.
                    kind = kind._replace(width=64)
                kind = kind.nullable if parameter.is_optional and kind.is_interned else kind
                return Expression(f"{self.present(owner).at(python.ATOM)}.{parameter.accessor}", kind)
        return None

    def is_own_method(self, owner: Kind, name: str) -> bool:
        """Whether a method is that of the dialect's class, though a builtin class has one of its name."""
        if definition := owner.definition:
            if definition.is_shaped and library.overloads(name, "ShapedType"):
                return False
            if name in declared_methods(definition.record.get("extraClassDeclaration")):
                return True
        return name == "getWidth" and bool(owner.cpp_name)

    def shaped_method(self, owner: Expression, name: str, arguments: Sequence[Expression]) -> Expression | None:
        """A method of `ShapedType`, on a dialect's type that is one, or on a type of no stated class."""
        definition, candidates = owner.kind.definition, library.overloads(name, "ShapedType")
        if not candidates or not (definition.is_shaped if definition else owner.kind == kinds.TYPE):
            return None
        if definition:
            return self.method(self.cast(owner, "ShapedType"), name, arguments)
        # Any class may have a `getElementType()` or a `getShape()`. The other methods need a shaped type.
        getter = re.fullmatch(r"\{0\}\.(\w+)", candidates[0].template)
        member = literals.string(getter[1] if getter else "has_rank")
        receiver = self.fill(f"predicates.with_member({{0}}, {member})", Kind("ShapedType"), owner)
        return self.method(receiver, name, arguments)

    def constant(self, name: str, expected: Kind) -> Expression:
        """A name that is no variable: a case of an enum, or a constant."""
        owner, _, symbol = name.rpartition("::")
        enum = expected.enum if expected.enum and unqualified(owner) in ("", expected.enum.class_name) else None
        enum = enum or (self.scope.kind(owner).enum if owner else None)
        if enum and (case := enum.case_named(symbol)):
            return Expression(self.scope.enum_case(enum, case), Kind("int", enum=enum), bounds=(case.value, case.value))
        is_builtin = not owner or any(is_builtin_class(owner.rsplit("::", depth)[0]) for depth in (0, 1))
        if symbol in library.CONSTANTS and (is_builtin or not self.scope.allows_corrections()):
            return self.fill(*library.CONSTANTS[symbol])
        if (limit := _LIMIT.fullmatch(name)) and self.scope.allows_additions():
            sign = "u" if limit["unsigned"] or limit["name"] == "SIZE" else ""
            kind = kinds.PLAIN_KINDS[f"{sign}int{limit['width'] or _LIMIT_WIDTHS[limit['name']]}_t"]
            return arithmetic.unary("+", arithmetic.limit(kind, limit["end"].lower()))
        return self.hook(name, [], expected, f"the C++ constant `{qualify(name)}`")
