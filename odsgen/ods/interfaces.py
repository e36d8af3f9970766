"""Op, type and attribute interfaces, and a definition's promise to implement one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from odsgen.ods.cpp_names import qualify
from odsgen.tablegen import Record, Records


class Method:
    """A method of an interface. `arguments` pairs each C++ type with its name."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.name: str = record.required("name")
        self.description: str = record["description"] or ""
        self.return_type: str = record.required("returnType")
        self.is_static = record.is_a("StaticInterfaceMethod")
        self.has_body = bool((record["body"] or "").strip())
        self.has_default = bool((record["defaultBody"] or "").strip())

    @property
    def arguments(self) -> list[tuple[str, str]]:
        dag = self.record.required("arguments")
        return [(str(type), name or "argument") for type, name in zip(dag.args, dag.names, strict=True)]


class Interface:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.class_name: str = record.required("cppInterfaceName")
        self.cpp_name = qualify(record["cppNamespace"], self.class_name)
        self.description: str = record["description"] or ""
        self.has_verifier = bool(record.get("verify", "").strip())

    @cached_property
    def bases(self) -> list[Interface]:
        """The interfaces that this one extends, directly or not, each before those that extend it."""
        direct = map(Interface, self.record.required("baseInterfaces"))
        return list({base.cpp_name: base for parent in direct for base in (*parent.bases, parent)}.values())

    @cached_property
    def methods(self) -> list[Method]:
        return [Method(record) for record in self.record.required("methods")]


def own_interfaces(records: Records, kind: str) -> list[Interface]:
    """Those of the main file alone, as in mlir-tblgen. `kind` is `Op`, `Type`, `Attr` or `Dialect`."""
    own = (each for each in records.derived_from(f"{kind}Interface") if each.location.source is records.main)
    return [Interface(each) for each in own if not each.is_a("DeclareInterfaceMethods")]


class InterfaceUse(NamedTuple):
    """An interface in a list of traits. `DeclareOpInterfaceMethods` may ask to override methods with a default."""

    interface: Interface
    always_overridden: frozenset[str]

    def methods_to_implement(self) -> Iterator[Method]:
        for method in self.interface.methods:
            if not method.has_body and (not method.has_default or method.name in self.always_overridden):
                yield method


def read_interface_uses(traits: Iterable[Record]) -> list[InterfaceUse]:
    """Each interface among some traits once, with the interfaces that it extends."""
    uses: dict[str, InterfaceUse] = {}
    for trait in traits:
        if trait.is_a("Interface"):
            named = InterfaceUse(Interface(trait), frozenset(trait.get("alwaysOverriddenMethods", ())))
            for interface in (*named.interface.bases, named.interface):
                earlier = uses.get(interface.cpp_name, named)
                uses[interface.cpp_name] = InterfaceUse(interface, earlier.always_overridden | named.always_overridden)
    return list(uses.values())
