"""The types and attributes that a dialect defines: `TypeDef` and `AttrDef`."""

from __future__ import annotations

from functools import cached_property

from odsgen.diagnostics import Diagnostic
from odsgen.ods.constraints import Constraint
from odsgen.ods.cpp_names import qualify
from odsgen.ods.interfaces import InterfaceUse, read_interface_uses
from odsgen.ods.predicates import Code, read_code
from odsgen.ods.traits import flatten_traits
from odsgen.pycode import names
from odsgen.tablegen import Record

_RESERVED = frozenset(
    {"cls", "enums", "intern", "ir", "l", "parse", "predicates", "print", "verify", "verify_invariants"}
)


class Parameter:
    """A parameter, given as a C++ type, an `AttrOrTypeParameter` or a constraint."""

    def __init__(self, name: str, kind: str | Record, accessor: str) -> None:
        self.name = name
        self.accessor = accessor
        self.record = kind if isinstance(kind, Record) else None
        self.cpp_type: str = kind if isinstance(kind, str) else kind["cppType"]
        self.is_self_type = bool(self.record and self.record.is_a("AttributeSelfTypeParameter"))
        self.constraint = Constraint(self.record) if self.record and self.record.is_a("Constraint") else None
        self.default = self._code("defaultValue")
        is_enum = bool(self.record and self.record.is_a("EnumParameter"))
        printer = self._code("printer")
        self.prints_bare_flags = is_enum and printer is not None
        is_standard = printer is None or printer.text.startswith("$_printer.printString($_self)")
        self.has_own_syntax = not is_enum and (self._code("parser") is not None or not is_standard)

    def _code(self, field: str) -> Code | None:
        return read_code(self.record, field) if self.record else None

    @property
    def is_optional(self) -> bool:
        return self.default is not None


class Definition:
    """A `TypeDef` or an `AttrDef`."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.is_type = record.is_a("TypeDef")
        self.dialect: str = record.required("dialect")["name"]
        self.class_name: str = record.required("cppClassName")
        self.cpp_name = qualify(record["dialect"]["cppNamespace"], self.class_name)
        self.mnemonic: str | None = record["mnemonic"]
        self.summary: str = record["summary"] or ""
        self.description: str = record["description"] or ""
        self.assembly_format: str | None = record["assemblyFormat"]
        self.has_custom_format = bool(record["hasCustomAssemblyFormat"])
        self.has_verifier = bool(record["genVerifyDecl"])

    @property
    def name(self) -> str:
        """The dialect and the mnemonic, such as `toy.struct`."""
        if self.mnemonic is not None:
            return f"{self.dialect}.{self.mnemonic}"
        stated = self.record.get("typeName" if self.is_type else "attrName")
        return stated if isinstance(stated, str) else f"{self.dialect}.{self.class_name}"

    @property
    def prefixed_name(self) -> str:
        """As it is written in IR: `!toy.struct`."""
        return f"!{self.name}" if self.is_type else f"#{self.name}"

    @property
    def has_syntax(self) -> bool:
        """Whether anything follows the mnemonic, so that a format may leave the mnemonic out."""
        return self.assembly_format is not None or self.has_custom_format

    @property
    def uses_default_parser(self) -> bool:
        """Whether its dialect reads it by its mnemonic, and in no other way."""
        field = f"useDefault{'Type' if self.is_type else 'Attribute'}PrinterParser"
        return self.mnemonic is not None and bool(self.record["dialect"][field])

    @property
    def is_shaped(self) -> bool:
        return self.is_type and any(use.interface.cpp_name == "mlir::ShapedType" for use in self.interfaces)

    @property
    def is_location(self) -> bool:
        return any(trait.get("trait") == "IsLocation" for trait in self.traits)

    @cached_property
    def parameters(self) -> list[Parameter]:
        dag = self.record.required("parameters")
        parameters: dict[str, Parameter] = {}
        namer = names.Namer()
        for kind, name in zip(dag.args, dag.names, strict=True):
            if problem := _problem_with_parameter(kind, name, parameters):
                raise Diagnostic(problem, self.record.field_location("parameters"))
            parameters[name] = Parameter(name, kind, namer.claim(names.member_name(name, _RESERVED)))
        return list(parameters.values())

    @cached_property
    def positional_count(self) -> int:
        """How many parameters the constructor takes by position: a required one cannot follow a default."""
        optional = [parameter.is_optional for parameter in self.parameters]
        return next((at for at in range(1, len(optional)) if optional[at - 1] and not optional[at]), len(optional))

    @cached_property
    def traits(self) -> list[Record]:
        return flatten_traits(self.record)

    @cached_property
    def interfaces(self) -> list[InterfaceUse]:
        return read_interface_uses(self.traits)


def _problem_with_parameter(kind: object, name: str | None, earlier: dict[str, Parameter]) -> str | None:
    if not name:
        return f"parameter #{len(earlier)} needs a name"
    if name in earlier:
        return f"two parameters are named '{name}'"
    if isinstance(kind, str) or (isinstance(kind, Record) and isinstance(kind.get("cppType"), str)):
        return None
    choices = "a C++ type in quotes, an AttrOrTypeParameter, a type constraint or an AttrDef"
    problem = f"parameter '{name}' must be {choices}"
    if isinstance(kind, Record) and kind.is_a("AttrConstraint"):
        problem += '; an attribute constraint is for ops, so try "int64_t" or DefaultValuedParameter<"int64_t", "0">'
    return problem
