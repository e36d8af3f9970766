"""What the C++ names in a set of records mean to the module of one dialect."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar

from odsgen.cpp import kinds
from odsgen.cpp.kinds import Kind
from odsgen.cpp.versions import VersionedScope
from odsgen.ods.cpp_names import lookup_order, qualify, split_template, unqualified
from odsgen.ods.enums import Enum, EnumCase
from odsgen.ods.interfaces import Interface
from odsgen.ods.ops import op_names_by_class
from odsgen.ods.typedefs import Definition
from odsgen.pycode import literals, names
from odsgen.tablegen import Record, Records

# An old-style enum's attribute class is given by the enum's record.
Entity = Definition | Enum | Interface | Record

_T = TypeVar("_T")
_DECORATION = re.compile(r"\b(?:const|typename|signed(?= \w))\b|[&*]")
_PYTHON_KINDS = ("bool", "int", "float", "str")


class DialectScope(VersionedScope):
    """The scope of a module that defines `enums`, `definitions` and other `classes`, such as its ops.

    A module may be `only` the dialect's `types`, `attributes`, `enums` or `interfaces`.
    """

    def __init__(self, records: Records, dialect: str, classes: Iterable[str] = (), *, only: str = "") -> None:
        self.records = records
        self._namespaces = {each["name"]: qualify(each["cppNamespace"]) for each in records.derived_from("Dialect")}
        self.namespace = self._namespaces.get(dialect, "")
        self._entities = dict(_entities_in(records))
        self.fallback_hooks: set[str] = set()  # needed only if no other file defines what they stand for
        self._memos: dict[Hashable, Any] = {}
        self.definitions = [
            each
            for each in self._entities.values()
            if isinstance(each, Definition) and each.dialect == dialect
            if only in ("", "types" if each.is_type else "attributes")
        ]
        self.enums = self._own_enums(only)
        namer = names.Namer(classes)
        own: list[Definition | Enum] = [*self.definitions, *self.enums]
        self.class_names = {each.cpp_name: namer.claim(names.class_name(each.class_name)) for each in own}
        super().__init__(dialect, namer.taken)

    def _own_enums(self, only: str) -> list[Enum]:
        """Those that parameters hold, those in the dialect's namespace, and the main file's that are in none."""
        parameters = [self.kind(each.cpp_type) for definition in self.definitions for each in definition.parameters]
        held = {(kind.element or kind).enum for kind in parameters}

        def is_at_home(enum: Enum) -> bool:
            home = self._home_of(enum.cpp_name)
            if home is not None and self._namespaces[home] == self.namespace:
                return True
            return enum.record.location.source is self.records.main and (not home or bool(only))

        enums = [each for each in self._entities.values() if isinstance(each, Enum)]
        return [enum for enum in enums if enum in held or (only in ("", "enums") and is_at_home(enum))]

    def _home_of(self, cpp_name: str) -> str | None:
        """The dialect with the closest namespace."""
        spaces = self._namespaces
        around = [name for name, space in spaces.items() if space != "mlir" and cpp_name.startswith(f"{space}::")]
        return max(around, key=lambda name: len(spaces[name]), default=None)

    def is_namespace(self, name: str) -> bool:
        """Whether `name` is part of some dialect's namespace, as `LLVM` is."""
        return any(name in namespace.split("::") for namespace in self._namespaces.values())

    def deferred_name(self, kind: Kind) -> str | None:
        """For a class that these records lack, the literal by which another file's may be found at run time."""
        if not kind.cpp_name or self.find(kind.cpp_name):
            return None
        namespace, _, name = kind.cpp_name.rpartition("::")
        home = next(filter(None, map(self._home_of, (kind.cpp_name, f"mlir::{kind.cpp_name}"))), None)
        return literals.string(f"{home or unqualified(namespace).lower() or self.dialect}.{name}")

    def class_name(self, entity: Definition | Enum) -> str | None:
        """The name of a class that this module defines."""
        return self.class_names.get(entity.cpp_name)

    def enum_case(self, enum: Enum, case: EnumCase) -> str:
        """Its member, or its number where this module lacks the enum."""
        own = self.class_name(enum)
        return f"{own}.{case.member}" if own else str(case.value)

    def class_reference(self, definition: Definition) -> str:
        """A type's or attribute's class, which is looked up at first use if it is another dialect's."""
        lookup = "type_class" if definition.is_type else "attribute_class"
        return self.class_name(definition) or f"predicates.{lookup}({literals.string(definition.name)})"

    def construction(self, definition: Definition, values: Sequence[str]) -> str:
        """Builds a type or an attribute from the values of its first parameters."""
        count = definition.positional_count
        named = [f"{each.accessor}={value}" for each, value in zip(definition.parameters, values, strict=False)]
        return f"{self.class_reference(definition)}({', '.join([*values[:count], *named[count:]])})"

    def find(self, cpp_name: str) -> Entity | None:
        cpp_name = cpp_name.strip()
        for candidate in lookup_order(cpp_name, self.namespace):
            if candidate in self._entities:
                return self._entities[candidate]
        if is_builtin_class(cpp_name):
            return None
        # A name may be relative to a namespace that we cannot see, such as an op's own.
        ending = f"::{qualify(cpp_name)}"
        matches = [name for name in self._by_last_part.get(unqualified(cpp_name), ()) if name.endswith(ending)]
        return self._entities[matches[0]] if len(matches) == 1 else None

    def op_name(self, cpp_class: str) -> str | None:
        ops = self.memo("ops", lambda: op_names_by_class(self.records))
        return next((ops[name] for name in lookup_order(cpp_class, self.namespace) if name in ops), None)

    @cached_property
    def _by_last_part(self) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for name in self._entities:
            groups.setdefault(unqualified(name), []).append(name)
        return groups

    def kind(self, cpp_type: str) -> Kind:
        """The kind of the values of a C++ type."""
        return self.memo(("kind", cpp_type), lambda: self._resolve(" ".join(_DECORATION.sub(" ", cpp_type).split())))

    def memo(self, key: Hashable, compute: Callable[[], _T]) -> _T:
        """What `compute` gave the first time for this key."""
        if key not in self._memos:
            self._memos[key] = compute()
        result: _T = self._memos[key]
        return result

    def _resolve(self, cpp_type: str) -> Kind:
        name, arguments = split_template(cpp_type)
        short = unqualified(name)
        if short in kinds.LIST_TEMPLATES:
            return kinds.list_of(self.kind(arguments[0]) if arguments else kinds.ANY)
        if short in kinds.OPTIONAL_TEMPLATES and arguments:
            return self.kind(arguments[0]).nullable
        if short in kinds.PLAIN_KINDS:
            return kinds.PLAIN_KINDS[short]
        entity = self.find(name)
        if is_builtin_class(name) and (entity is None or isinstance(entity, Interface)):
            return Kind(short)
        return _kind_of(entity) if entity else _guess_kind(qualify(name))

    def annotation(self, kind: Kind, *, is_argument: bool = False) -> str:
        """The Python type of a kind. As an argument, a list may be any sequence."""
        if kind.name == "list":
            element = self.annotation(kind.element or kinds.ANY, is_argument=is_argument)
            text = f"Sequence[{element}]" if is_argument else f"tuple[{element}, ...]"
        elif own := self.class_names.get(getattr(kind.definition or kind.enum, "cpp_name", "")):
            text = own
        elif kind.name in kinds.CLASSES:
            text = self.runtime(kinds.CLASSES[kind.name].python)
        else:
            text = kind.name if kind.name in _PYTHON_KINDS else "Any"
        return f"{text} | None" if kind.is_nullable and text != "Any" else text


def is_builtin_class(cpp_name: str) -> bool:
    """Many dialects have a `TokenType`, so builtin's needs its namespace."""
    return qualify(cpp_name).removeprefix("mlir::") in kinds.CLASSES and qualify(cpp_name) != "TokenType"


def _entities_in(records: Records) -> Iterable[tuple[str, Entity]]:
    for record in records.derived_from("AttrOrTypeDef"):
        if record.required("dialect")["name"] != "builtin":
            definition = Definition(record)
            yield definition.cpp_name, definition
    for record in records.derived_from("EnumInfo"):
        enum = Enum(record)
        yield enum.cpp_name, enum
        if record.get("genSpecializedAttr", 0):
            yield qualify(record["cppNamespace"], record["specializedAttrClassName"]), record
    for base in ("TypeInterface", "AttrInterface"):
        for record in records.derived_from(base):
            if not record.is_a("DeclareInterfaceMethods"):
                interface = Interface(record)
                yield interface.cpp_name, interface


def _kind_of(entity: Entity) -> Kind:
    if isinstance(entity, Definition):
        return Kind("Type" if entity.is_type else "Attribute", definition=entity, cpp_name=entity.cpp_name)
    if isinstance(entity, Enum):
        return Kind("int", enum=entity)
    if isinstance(entity, Interface):
        return Kind("Type" if entity.record.is_a("TypeInterface") else "Attribute", cpp_name=entity.cpp_name)
    return Kind("IntegerAttr", cpp_name=qualify(entity["storageType"]))


def _guess_kind(cpp_name: str) -> Kind:
    """By MLIR's convention, the name of a class that is written in C++ says whether it is a type or an attribute."""
    if cpp_name.endswith(("Attr", "AttrInterface", "Attribute")):
        return Kind("Attribute", cpp_name=cpp_name)
    return Kind("Type" if cpp_name.endswith(("Type", "TypeInterface")) else "any", cpp_name=cpp_name)
