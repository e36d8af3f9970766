"""Writes types and attributes."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar, cast

from odsgen.ir.builtin.attributes import TYPED_ATTRIBUTE, BoolAttr, DenseArrayAttr, OpaqueAttr
from odsgen.ir.builtin.elements import Resource
from odsgen.ir.builtin.floats import FORMATS
from odsgen.ir.builtin.locations import Location
from odsgen.ir.builtin.types import NoneType, OpaqueType
from odsgen.ir.loading.hooks import is_implemented
from odsgen.ir.syntax import builtin_text, strings
from odsgen.ir.syntax.aliases import Aliases, alias_stem
from odsgen.ir.syntax.float_text import float_text
from odsgen.ir.syntax.opaque import class_of_opaque, dialect_printer
from odsgen.ir.uniqued import Attribute, Type, Uniqued

if TYPE_CHECKING:
    import builtins

    from odsgen.ir.syntax.printer import Printer

_Item = TypeVar("_Item")


class _Texts(dict[Uniqued, str]):
    """Spells each type and attribute once."""

    def __init__(self, spell: Callable[[Uniqued], str]) -> None:
        self._spell = spell

    def __missing__(self, entity: Uniqued) -> str:
        text = self[entity] = self._spell(entity)
        return text


class EntityPrinter:
    """Writes types and attributes. A `text` may hold placeholders for aliases, so it is only good for `write`."""

    def __init__(self, use_aliases: bool) -> None:
        self.parts: list[str] = []
        self.write: Callable[[str], None] = self.parts.append
        self.text: Callable[[Uniqued], str] = _Texts(self._reference).__getitem__
        self.aliases = Aliases()
        self.resources: dict[Resource, str] = {}
        self.large_elements_limit: int | None = None
        self._resource_names: set[str] = set()
        self._use_aliases = self._requests_aliases = use_aliases

    def separated(self, items: Iterable[_Item], print_one: Callable[[_Item], object]) -> None:
        """Items with commas between them."""
        for position, item in enumerate(items):
            if position:
                self.write(", ")
            print_one(item)

    def captured(self, print_some: Callable[[], object]) -> str:
        """Takes back what the function writes, and returns it."""
        start = len(self.parts)
        try:
            print_some()
            return "".join(self.parts[start:])
        finally:
            del self.parts[start:]

    # Tokens

    def string(self, text: str) -> None:
        self.write(strings.quote(text))

    def keyword_or_string(self, text: str) -> None:
        self.write(strings.keyword_or_string(text))

    def symbol_name(self, name: str) -> None:
        self.write(builtin_text.symbol_text(name))

    def float(self, value: builtins.float) -> None:
        self.write(float_text(FORMATS["f64"], FORMATS["f64"].encode(value)))

    def dimension_list(self, shape: Iterable[int]) -> None:
        """`4x?`"""
        self.write("x".join(map(builtin_text.size_text, shape)))

    # Types

    def type(self, type: Type) -> None:
        self.write(self.text(type))

    def types(self, types: Iterable[Type]) -> None:
        self.write(", ".join(map(self.text, types)))

    def function_type(self, inputs: Iterable[Type], results: Iterable[Type]) -> None:
        self.write(builtin_text.signature(self, inputs, tuple(results)))

    def arrow_types(self, types: Sequence[Type]) -> None:
        """` -> types`, or nothing if there are none."""
        if types:
            self.write(f" -> {builtin_text.result_list(self, types)}")

    # Attributes

    def attribute(self, attribute: Attribute) -> None:
        self.write(self.text(attribute))

    def attribute_without_type(self, attribute: Attribute) -> None:
        is_aliased = self._use_aliases and alias_stem(attribute)
        self.write(self.text(attribute) if is_aliased or not _shown_type(attribute) else self._untyped(attribute))

    def attr_dict(self, attributes: Mapping[str, Attribute], elided: Collection[str] = ()) -> None:
        """` {name = value}`, or nothing if all are elided."""
        for name in attributes:
            if name not in elided:
                shown = [entry for entry in sorted(attributes.items()) if entry[0] not in elided]
                self.write(" " + builtin_text.dictionary(self, shown))
                return

    def attr_dict_with_keyword(self, attributes: Mapping[str, Attribute], elided: Collection[str] = ()) -> None:
        """` attributes {name = value}`, or nothing if all are elided."""
        if any(name not in elided for name in attributes):
            self.write(" attributes")
            self.attr_dict(attributes, elided)

    def stripped(self, entity: Type | Attribute) -> None:
        """A dialect's type or attribute without its name, or a dense array as `[1, 2]`. Others go in full."""
        self.write(self._stripped_text(entity) or self.text(entity))

    def _stripped_text(self, entity: Uniqued) -> str:
        if isinstance(entity, DenseArrayAttr):
            return f"[{builtin_text.array_values(entity)}]"
        if isinstance(entity, OpaqueType | OpaqueAttr) and (cls := class_of_opaque(entity)):
            body = entity.data.removeprefix(cls.NAME.partition(".")[2])
            return body if body.startswith("<") else ""
        if entity.__class__ in builtin_text.SPELLINGS or (self._use_aliases and alias_stem(entity)):
            return ""
        return "" if "AlwaysQualified" in getattr(entity, "TRAITS", ()) else self._body(entity)

    # Texts

    def list_text(self, entities: Iterable[Uniqued]) -> str:
        return ", ".join(map(self.text, entities))

    def location_text(self, location: Location) -> str:
        """A location inside `loc(...)`."""
        return self.text(location) if self._use_aliases else builtin_text.location_body(self, location)

    def resource_name(self, resource: Resource) -> str:
        if resource not in self.resources:
            name, number = resource.name, 0
            while name in self._resource_names:
                name = f"{resource.name}_{(number := number + 1)}"
            self.resources[resource] = name
            self._resource_names.add(name)
        return self.resources[resource]

    def without_new_aliases(self, print_some: Callable[[], object]) -> None:
        """Writes one of the few things that MLIR does not search for aliases. It uses those found elsewhere."""
        outer = self.text, self._requests_aliases
        self.text, self._requests_aliases = _Texts(self._reference).__getitem__, False
        try:
            print_some()
        finally:
            self.text, self._requests_aliases = outer

    def _reference(self, entity: Uniqued) -> str:
        stem = alias_stem(entity) if self._use_aliases else None
        if stem is None:
            return self._in_full(entity)
        if self._requests_aliases:
            self.aliases.requested.setdefault(entity, stem)
        self.aliases.definitions[entity] = self._in_full(entity)
        return self.aliases.reference(entity)

    def _in_full(self, entity: Uniqued) -> str:
        text = self._untyped(entity)
        return f"{text} : {self.text(shown)}" if (shown := _shown_type(entity)) else text

    def _untyped(self, entity: Uniqued) -> str:
        if spell := builtin_text.SPELLINGS.get(entity.__class__):
            return spell(self, entity)
        if not isinstance(entity, Uniqued):
            raise TypeError(f"expected a Type or an Attribute, but got {entity!r}")
        return f"loc({self.dialect_text(entity)})" if isinstance(entity, Location) else self.dialect_text(entity)

    def dialect_text(self, entity: Uniqued) -> str:
        """`#dialect.mnemonic<...>`, with no alias."""
        dialect, _, mnemonic = entity.NAME.partition(".")
        prefix, write = "!" if isinstance(entity, Type) else "#", dialect_printer(entity)
        text = self.captured(lambda: write(self, entity)) if write and is_implemented(write) else ""
        return builtin_text.dialect_symbol(prefix, dialect, text or mnemonic + self._body(entity))

    def _body(self, entity: Uniqued) -> str:
        return self.captured(lambda: entity.print(cast("Printer", self)))


def _shown_type(entity: Uniqued) -> Type | None:
    """The type that follows an attribute after a colon."""
    if TYPED_ATTRIBUTE not in entity.INTERFACES or isinstance(entity, BoolAttr):
        return None
    type = getattr(entity, "type", None)
    return type if isinstance(type, Type) and not isinstance(type, NoneType) else None
