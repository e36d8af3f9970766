"""Ops: their parts and traits, read from records and checked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeVar

from odsgen.diagnostics import Diagnostic, SourceLocation, suggest
from odsgen.ir import RESERVED_NAMES
from odsgen.ods.constraints import (
    AttributeConstraint,
    Constraint,
    PropertyConstraint,
    RegionConstraint,
    SuccessorConstraint,
    TypeConstraint,
    read_constraint,
)
from odsgen.ods.cpp_names import lookup_order, qualify
from odsgen.ods.dialects import Dialect
from odsgen.ods.interfaces import read_interface_uses
from odsgen.ods.parts import Arity, Attribute, Operand, Part, Region, Result, Successor, ValuePart
from odsgen.ods.traits import check_trait_order, flatten_traits, native_trait
from odsgen.pycode import names
from odsgen.tablegen import Record, Records

_Part = TypeVar("_Part", bound=Part)

# For each dag of an op: its operator, and the part that each kind of constraint in it gives.
_DAGS: dict[str, tuple[str, dict[type[Constraint], type[Part]]]] = {
    "arguments": ("ins", {TypeConstraint: Operand, AttributeConstraint: Attribute, PropertyConstraint: Attribute}),
    "results": ("outs", {TypeConstraint: Result}),
    "regions": ("region", {RegionConstraint: Region}),
    "successors": ("successor", {SuccessorConstraint: Successor}),
}
# The fields in which the traits of these classes name parts of the op.
_NAMING_FIELDS = {
    "AllMatchSameOperatorTrait": ("values",),
    "AnyMatchOperatorTrait": ("values",),
    "TypesMatchWith": ("lhs", "rhs"),
    "ShapedTypeMatchesElementCountAndTypes": ("shaped", "elements"),
}


class Op:
    def __init__(self, record: Record, class_name: str = "") -> None:
        self.record = record
        self.dialect = Dialect(record.required("opDialect"))
        self.name = op_name(record)
        self.class_name = class_name or names.class_name(cpp_class_name(record))
        self.summary: str = record["summary"] or ""
        self.description: str = record["description"] or ""

        self.traits = flatten_traits(record)
        self.interfaces = read_interface_uses(self.traits)
        self.native_traits = [native for trait in self.traits if (native := native_trait(trait))]
        self._trait_names = {trait.cpp_name.removeprefix("mlir::OpTrait::") for trait in self.native_traits}

        self.parts = [part for field in _DAGS for part in self._read_parts(field)]
        self.operands = self._parts_of(Operand)
        self.attributes = self._parts_of(Attribute)
        self.results = self._parts_of(Result)
        self.regions = self._parts_of(Region)
        self.successors = self._parts_of(Successor)
        self.arguments = [part for part in self.parts if isinstance(part, Operand | Attribute)]
        self.named = self._parts_by_name()
        self._name_accessors()
        self._check()

    def has_trait(self, cpp_name: str) -> bool:
        """Whether the op has a native trait, named as in `mlir::OpTrait`."""
        return cpp_name in self._trait_names

    def has_interface(self, cpp_name: str) -> bool:
        return any(use.interface.cpp_name == cpp_name for use in self.interfaces)

    def siblings(self, part: _Part) -> list[_Part]:
        """All parts of the same kind as `part`."""
        return self._parts_of(type(part))

    def position(self, part: Part) -> int | None:
        """Where a single part always stands among its kind; negative where that is fixed only from the end."""
        siblings = self.siblings(part)
        if all(other.is_single for other in siblings[: part.index + 1]):
            return part.index
        return part.index - len(siblings) if all(other.is_single for other in siblings[part.index :]) else None

    def segment_sizes(self, kind: type[ValuePart]) -> str | None:
        """The attribute that holds the size of each group of operands, or of results."""
        return f"{kind.KIND}SegmentSizes" if self.has_trait(f"AttrSized{kind.__name__}Segments") else None

    @property
    def sized_segments(self) -> dict[str, Sequence[ValuePart]]:
        """The operands, the results or both, each by the attribute that holds the sizes of their groups."""
        return {name: self._parts_of(kind) for kind in (Operand, Result) if (name := self.segment_sizes(kind))}

    @property
    def nested_operands(self) -> dict[str, Operand]:
        """Each `VariadicOfVariadic` operand, by the attribute that holds its sizes."""
        return {name: part for part in self.operands if (name := part.constraint.segment_attribute)}

    @property
    def inherent_names(self) -> list[str]:
        return [*(attribute.name for attribute in self.attributes), *self.sized_segments]

    def find(self, name: str, user: str) -> Part:
        """The part that `user`, such as a trait, calls `name`."""
        if name not in self.named:
            message = f"{user} names '{name}', which is not an argument or result of '{self.name}'"
            raise Diagnostic(message + suggest(name, self.named), self._search(f'"{name}"', self.record.location))
        return self.named[name]

    def error(self, message: str, field: str, part: Part | None = None) -> Diagnostic:
        return Diagnostic(message, self.location_of(field, part))

    def location_of(self, field: str, part: Part | None = None) -> SourceLocation:
        """Where the op's own file sets `field`, or names `part` in it."""
        location = self.record.field_location(field)
        if location.source is not self.record.location.source:
            location = self.record.location
        return self._search(f"${part.name}", location) if part and part.name else location

    def _search(self, text: str, start: SourceLocation) -> SourceLocation:
        """Where `text` is written between `start` and the next definition, or else `start`."""
        source = start.source.text
        end = source.find("\ndef ", start.offset)
        offset = source.find(text, start.offset, len(source) if end < 0 else end)
        return start if offset < 0 else SourceLocation(start.source, offset)

    def _parts_of(self, kind: type[_Part]) -> list[_Part]:
        return [part for part in self.parts if isinstance(part, kind)]

    def _read_parts(self, field: str) -> Iterator[Part]:
        operator, kinds = _DAGS[field]
        dag = self.record[field]
        # mlir-tblgen does not look at the operator of the arguments.
        if dag is None or (field != "arguments" and getattr(dag.operator, "name", None) != operator):
            raise self.error(f"'{field}' must have '{operator}' directive", field)
        counts = dict.fromkeys(kinds.values(), 0)
        for position, (entry, name) in enumerate(zip(dag.args, dag.names, strict=True)):
            constraint = read_constraint(entry) if isinstance(entry, Record) else None
            if constraint is None or (kind := kinds.get(type(constraint))) is None:
                hint = "; it must be a type constraint, an attribute or a property" if field == "arguments" else ""
                what = "type" if TypeConstraint in kinds else "kind"
                raise self.error(f"undefined {what} for {field.removesuffix('s')} #{position}{hint}", field)
            yield kind(name or "", counts[kind], constraint, entry)
            counts[kind] += 1

    def _parts_by_name(self) -> dict[str, Part]:
        named: dict[str, Part] = {}
        for part in self.parts:
            if part.name and (other := named.setdefault(part.name, part)) is not part:
                same = f"two {part.KIND}s having the same name"
                both = f"{other.KIND}s and {part.KIND}s both having an entry with the name"
                conflict = same if other.KIND == part.KIND else both
                raise self.error(f"op has a conflict with {conflict} '{part.name}'", _field_of(part), part)
        return named

    def _name_accessors(self) -> None:
        """Names that are already in snake case go first, so that they never change for the sake of another."""
        namer = names.Namer()
        for part in sorted(self.parts, key=lambda part: (not part.name, part.name != names.snake_case(part.name))):
            only = f"{part.KIND}s" if part.is_variadic else part.KIND
            name = part.name or (only if len(self.siblings(part)) == 1 else f"{part.KIND}{part.index}")
            part.accessor = namer.claim(names.member_name(name, RESERVED_NAMES))

    def _check(self) -> None:
        check_trait_order(self.record, self.traits)
        for part in self.parts:
            if problem := self._problem_with(part):
                raise self.error(problem, _field_of(part), part)
        self._check_sizes(Operand, self.operands)
        self._check_sizes(Result, self.results)
        for cpp_name, parameters in self.native_traits:
            if cpp_name == "mlir::OpTrait::SingleBlockImplicitTerminator" and len(parameters) != 1:
                raise Diagnostic("SingleBlockImplicitTerminator takes the name of one op class", self.record.location)
        for trait in self.traits:
            for name in _names_in(trait):
                self.find(name, f"the trait {trait.superclasses[-1]}")

    def _problem_with(self, part: Part) -> str | None:
        match part:
            case Attribute(name=""):
                return "properties must be named" if part.is_property else "attributes must be named"
            case Attribute() if self.inherent_names.count(part.name) > 1:
                return f"'{part.name}' is the attribute that the op's trait adds for its segment sizes"
            case Attribute(constraint=AttributeConstraint(is_derived=True)):
                return "derived attributes not allowed in argument list"
            case Result(arity=Arity.NESTED):
                return "'VariadicOfVariadic' results are currently not supported"
            case Operand(arity=Arity.NESTED):
                sizes = self.find(part.constraint.segment_attribute or "", "VariadicOfVariadic")
                if not isinstance(sizes, Attribute):
                    return f"the segment sizes of '{part.name}' must be an attribute, but '{sizes.name}' is not"
            case Region(is_variadic=True) | Successor(is_variadic=True) if part is not self.siblings(part)[-1]:
                return f"only the last {part.KIND} can be variadic"
            case Region(is_variadic=True, name=""):
                return "variadic regions must be named"
        return None

    def _check_sizes(self, kind: type[ValuePart], parts: Sequence[ValuePart]) -> None:
        sized, same = f"AttrSized{kind.__name__}Segments", f"SameVariadic{kind.__name__}Size"
        variadic = sum(1 for part in parts if not part.is_single)
        location = self.record.location
        if variadic > 1 and not self.has_trait(sized) and not self.has_trait(same):
            message = f"op has multiple variadic {kind.KIND}s but no specification over their sizes"
            raise Diagnostic(message, location).note(f"add the trait {sized} or {same}")
        if variadic < 2 and self.has_trait(sized):
            raise Diagnostic(f"op must have at least two variadic {kind.KIND}s to use '{sized}' trait", location)
        if self.has_trait(sized) and self.has_trait(same):
            raise Diagnostic(f"op cannot have both '{sized}' and '{same}' traits", location)


def _field_of(part: Part) -> str:
    return "arguments" if isinstance(part, Operand | Attribute) else f"{part.KIND}s"


def _names_in(trait: Record) -> Iterator[str]:
    for kind, fields in _NAMING_FIELDS.items():
        for field in fields if trait.is_a(kind) else ():
            yield from (trait[field],) if isinstance(trait[field], str) else trait[field]


def op_name(record: Record) -> str:
    if not isinstance(record["opName"], str) or record["opDialect"] is None:
        raise Diagnostic(f"op '{record.name}' needs a dialect and a mnemonic", record.location)
    return ".".join(filter(None, (Dialect(record["opDialect"]).name, record["opName"])))


def cpp_class_name(record: Record) -> str:
    """`Arith_AddIOp` -> `AddIOp`. An op with no name of its own is called after its mnemonic."""
    if record.is_anonymous:
        return names.identifier(record["opName"]).title().replace("_", "") + "Op"
    prefix, _, name = record.name.partition("_")
    return name if prefix and name else record.name


def op_records(records: Records, dialect: Dialect) -> list[Record]:
    """The ops of a dialect, in the order of their definitions."""
    found: dict[str, Record] = {}
    for record in records.derived_from("Op"):
        name = op_name(record)
        if record["opDialect"]["name"] == dialect.name and (first := found.setdefault(name, record)) is not record:
            error = Diagnostic(f"op '{name}' is defined twice", record.location)
            raise error.note("first defined here", first.location)
    return list(found.values())


def op_names_by_class(records: Records) -> dict[str, str]:
    return {"mlir::ModuleOp": "builtin.module"} | {
        qualify(record["cppNamespace"], cpp_class_name(record)): op_name(record)
        for record in records.derived_from("Op")
    }


class OpNames:
    """Finds the op that C++ code, such as the parameter of `HasParent`, means by a class name."""

    def __init__(self, records: Records) -> None:
        self._names = op_names_by_class(records)

    def resolve(self, cpp_name: str, user: Op) -> str:
        """The op's name; for an op that the file does not define, `namespace::Class`."""
        for candidate in lookup_order(cpp_name, qualify(user.record["cppNamespace"])):
            if name := self._names.get(candidate):
                return name
        return "::".join([user.dialect.name, *qualify(cpp_name).split("::")][-2:])
