"""Reads types and attributes: aliases and dialects' own here, the builtin ones in the modules beside it."""

from __future__ import annotations

import builtins
import re
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from odsgen.diagnostics import Diagnostic, Source, suggest
from odsgen.ir.builtin.affine_maps import AffineMap
from odsgen.ir.builtin.attributes import TYPED_ATTRIBUTE, DenseArrayAttr, DistinctAttr, OpaqueAttr, TypeAttr, UnitAttr
from odsgen.ir.builtin.elements import Resource
from odsgen.ir.builtin.shaped import is_builtin
from odsgen.ir.builtin.types import FunctionType, OpaqueType
from odsgen.ir.context import Context
from odsgen.ir.hooks import MissingHook, report_unchecked
from odsgen.ir.syntax import elements_parser
from odsgen.ir.syntax.affine_parser import AffineParser
from odsgen.ir.syntax.attribute_parser import accept_builtin_attribute
from odsgen.ir.syntax.limits import MAX_ALIAS_GROWTH
from odsgen.ir.syntax.scanner import END, SUFFIX_NAME, Scanner, token
from odsgen.ir.syntax.strings import BARE_NAME
from odsgen.ir.syntax.type_parser import accept_builtin_type
from odsgen.ir.uniqued import Attribute, Type, Uniqued

if TYPE_CHECKING:
    from odsgen.ir.syntax.parser import Parser

_Item = TypeVar("_Item")
_Entity = TypeVar("_Entity", bound=Uniqued)
_Type = TypeVar("_Type", bound=Type)
_Attribute = TypeVar("_Attribute", bound=Attribute)

# The extent of nearly every type: it is parsed once, and from then on looked up by its text.
_whole_type = token(r'(!?[A-Za-z_][A-Za-z0-9_$.]*+(?:<(?:[^<>"\n]++|<[^<>"\n]*+>)*>)?)(?![<-])')
_prefixed_name = re.compile(f"[#!]({SUFFIX_NAME})").match
_mnemonic = re.compile(rf"\s*({BARE_NAME})").match
# The text that decides how an attribute or a signature is read: up to the next operand, or the next line's first token.
_text_ahead = re.compile(r"[^\n%]{0,400}+(?:%|\n\s*+.)").match
_MAX_RECALLED = 4096
_SMALL_ALIAS = 1000
_UNREGISTERED_ADVICE = "load its definitions with --defs, or keep it as text with --allow-unregistered-dialect"


class _Alias(NamedTuple):
    value: Uniqued
    depth: int
    size: int  # in characters, with the aliases that it uses written out


class EntityParser(Scanner):
    """Reads types and attributes."""

    def __init__(self, source: Source, start: int = 0, end: int | None = None) -> None:
        super().__init__(source, start, end)
        self.context = Context.current()
        self.self_type: Type | None = None  # for an attribute's `parse`: the type that follows it or is implied
        self.no_type_at = -1  # where a list of types last turned out to be empty
        self.distinct_attributes: dict[int, DistinctAttr] = {}
        self.aliases: dict[str, _Alias] = {}
        self._alias_growth = 0
        self._negligible_growth = _SMALL_ALIAS  # a type that is looked up by its text is not counted again
        self._resources: dict[str, Resource] = {}
        self._known_types: dict[str, Type] = {}
        self._recalled: dict[tuple[Any, ...], tuple[Any, int]] = {}
        self._may_recall = True

    def recall(self, parse: Callable[..., _Item], *arguments: Any) -> _Item:
        """Calls `parse(self, *arguments)`, or repeats its answer if it has met the same text before."""
        start = self.pos
        if not self._may_recall or not (found := _text_ahead(self.text, start)):
            return parse(self, *arguments)
        text, location, _ = found[0].partition(" loc(")
        if known := self._recalled.get(key := (text, location, parse, arguments)):
            self.pos += known[1]
            return known[0]  # type: ignore[no-any-return]
        growth, self._may_recall = self._alias_growth, False
        try:
            result = parse(self, *arguments)
        finally:
            self._may_recall = True
        if self.pos - start < len(text) + len(location) and self._alias_growth - growth <= _SMALL_ALIAS:
            if len(self._recalled) == _MAX_RECALLED:
                self._recalled.clear()
            self._recalled[key] = result, self.pos - start
        return result

    def verified(self, entity: _Entity, at: int) -> _Entity:
        try:
            entity.verify_invariants()
            entity.verify()
        except MissingHook as missing:
            report_unchecked(missing.hook_name, self.place(at))
        except Diagnostic as problem:
            problem.place = problem.place or self.place(at)
            raise
        return entity

    # Types

    def accept_type(self) -> Type | None:
        found = _whole_type(self.text, self.pos)
        if found and (type := self._known_types.get(found[1])):
            self.pos = found.end()
            return type
        growth = self._alias_growth
        type = self._accept_new_type()
        if found and type and self.pos == found.end() and self._alias_growth - growth <= self._negligible_growth:
            self._known_types[found[1]] = type
        return type

    def _accept_new_type(self) -> Type | None:
        first = self.text[self.pos]
        if first == "(":
            return self.function_type()
        return cast("Type", self._alias_or_dialect_entity(None)) if first == "!" else accept_builtin_type(self)

    def type(self) -> Type:
        found = _whole_type(self.text, self.pos)
        if found and (type := self._known_types.get(found[1])):
            self.pos = found.end()
            return type
        if (type := self.accept_type()) is None:
            raise self.missing("expected non-function type")
        return type

    def types(self) -> list[Type]:
        """Any number of types with commas between them. A comma that no type follows is left."""
        if (type := self.accept_type()) is None:
            self.no_type_at = self.pos
            return []
        types = [type]
        while self.text[self.pos] == ",":
            comma = self.pos
            self.accept(",")
            if (type := self.accept_type()) is None:
                self.leave_comma(comma, "expected non-function type")
                break
            types.append(type)
        return types

    def function_type(self) -> FunctionType:
        """`(inputs) -> results`"""
        return self.recall(EntityParser._function_type)

    def _function_type(self) -> FunctionType:
        at = self.pos
        if self.text[at] != "(":
            return self.of_class(FunctionType, at, self.type())
        inputs = self.nested(self.separated, self.type, "(")
        self.expect("->", " in function type")
        return FunctionType(inputs, self.result_types())

    def result_types(self) -> list[Type]:
        """One type, or any number in parentheses."""
        return self.nested(self.separated, self.type, "(") if self.text[self.pos] == "(" else [self.type()]

    def arrow_types(self) -> list[Type]:
        """`-> result_types`, or nothing."""
        return self.result_types() if self.accept("->") else []

    # Attributes

    def accept_attribute(self, type: Type | None = None) -> Attribute | None:
        return None if self.text[self.pos] in '"#!' and self.at_next_statement() else self._accept_attribute(type)

    def _accept_attribute(self, type: Type | None) -> Attribute | None:
        if self.text[self.pos] == "#":
            return cast("Attribute", self._alias_or_dialect_entity(type))
        if attribute := accept_builtin_attribute(self, type):
            return attribute
        return TypeAttr(value) if (value := self.accept_type()) else None

    def attribute(self, type: Type | None = None) -> Attribute:
        """Any attribute. If it has a type and `type` is given, the text leaves that out."""
        if (attribute := self.recall(EntityParser._accept_attribute, type)) is None:
            raise self.missing("expected attribute value")
        return attribute

    def attr_dict(self) -> dict[str, Attribute]:
        """`{name = value, flag}`, or nothing."""
        return self.recall(EntityParser._attr_dict).copy() if self.text[self.pos] == "{" else {}

    def _attr_dict(self) -> dict[str, Attribute]:
        attributes: dict[str, Attribute] = {}
        if self.peek("{"):
            self.nested(self.separated, lambda: self._add_entry(attributes), "{", "}", " in attribute dictionary")
        return attributes

    def attr_dict_with_keyword(self) -> dict[str, Attribute]:
        """`attributes {...}`, or nothing."""
        if not self.accept("attributes"):
            return {}
        if not self.peek("{"):
            self.expect("{", " in attribute dictionary")
        return self.attr_dict()

    def _add_entry(self, attributes: dict[str, Attribute]) -> None:
        at = self.pos
        name = self.string() if self.text[at] == '"' else self.accept_keyword()
        if name is None:
            raise self.missing("expected attribute name")
        if not name:
            raise self.syntax_error("expected valid attribute name", at)
        if name in attributes:
            raise self.syntax_error(f"duplicate key '{name}' in dictionary attribute", at)
        attributes[name] = self.attribute() if self.accept("=") else UnitAttr()

    def dense_array(self, element_type: Type) -> DenseArrayAttr:
        """`[1, 2]`, as formats write a dense array, or its full form."""
        if self.text[self.pos] != "[":
            return self.of_class(DenseArrayAttr, self.pos, self.attribute())
        self.expect("[")
        array = DenseArrayAttr(element_type, ()) if self.peek("]") else elements_parser.array_values(self, element_type)
        self.expect("]")
        return array

    def affine_map(self) -> AffineMap:
        """`(i, j) -> (j, i)`, with no `affine_map<>` around it."""
        at, value = self.pos, AffineParser(self).map_or_set()
        if not isinstance(value, AffineMap):
            raise self.syntax_error("expected AffineMap, but got IntegerSet", at)
        return value

    def resource(self, name: str) -> Resource:
        if name not in self._resources:
            self._resources[name] = Resource(name)
        return self._resources[name]

    # Dialects' types and attributes with their name left out

    def stripped_type(self, cls: builtins.type[_Type]) -> _Type:
        """A type of a known class, in full or with only what follows its mnemonic."""
        at = self.pos
        if self.text[at] == "!" or is_builtin(cls):
            return self.of_class(cls, at, self.type())
        return cast("_Type", self.recall(EntityParser._stripped, cls, None))

    def stripped_attribute(self, cls: builtins.type[_Attribute], type: Type | None = None) -> _Attribute:
        """An attribute of a known class, in full or with only what follows its mnemonic."""
        at = self.pos
        if self.text[at] == "#" or is_builtin(cls):
            return self.of_class(cls, at, self.attribute(type))
        return cast("_Attribute", self.recall(EntityParser._stripped, cls, type))

    def of_class(self, cls: builtins.type[_Entity], at: int, entity: Uniqued) -> _Entity:
        if not isinstance(entity, cls) and not issubclass(class_of_opaque(entity) or object, cls):
            kind = "type" if isinstance(entity, Type) else "attribute"
            raise self.error(
                f"invalid kind of {kind} specified: expected {cls.NAME or cls.__name__}, but found '{entity}'", at
            )
        return cast("_Entity", entity)

    def _stripped(self, cls: builtins.type[_Entity], type: Type | None) -> _Entity:
        at = self.pos
        try:
            return self._parse_as(cls, type, at)
        except MissingHook as missing:
            if self.context.strict or self.text[at] != "<":
                raise MissingHook(missing.hook_name, self.place(at)) from None
        end = self.end_of_brackets(at)
        self.skip_to(end)
        dialect, _, mnemonic = cls.NAME.partition(".")
        return cast("_Entity", _opaque(issubclass(cls, Type), dialect, mnemonic + self.text[at:end], type))

    def _parse_as(self, cls: builtins.type[_Entity], type: Type | None, at: int) -> _Entity:
        outer_type, self.self_type = self.self_type, type
        try:
            return self.verified(self.nested(cls.parse, cast("Parser", self)), at)
        finally:
            self.self_type = outer_type

    # `#name` and `!name`

    def accept_prefixed_name(self) -> str | None:
        """`#name` or `!name`, with its prefix. The blanks after it are left."""
        if not (found := _prefixed_name(self.text, self.pos)):
            return None
        self.pos = found.end()
        return found[0]

    def _alias_or_dialect_entity(self, type: Type | None) -> Uniqued:
        at = self.pos
        if not (name := self.accept_prefixed_name()):
            raise self.syntax_error(f"invalid {'type' if self.text[at] == '!' else 'attribute'} identifier")
        name_end = self.pos
        self.pos = at
        end = self.end_of_brackets(name_end) if self.text[name_end] == "<" else name_end
        self.skip_to(end)
        dialect, has_dot, _ = name[1:].partition(".")
        if has_dot:
            return self._dialect_entity(dialect, at + len(dialect) + 2, end, type, at)
        if end > name_end:
            return self._dialect_entity(dialect, name_end + 1, end - 1, type, at)
        return self._use_alias(name, at)

    def _dialect_entity(self, dialect: str, start: int, end: int, type: Type | None, at: int) -> Uniqued:
        """`text[start:end]` is the mnemonic and what follows it."""
        is_type, data = self.text[at] == "!", self.text[start:end]
        cls = _class_named(is_type, dialect, data)
        if not is_type and (cls is None or TYPED_ATTRIBUTE in cls.INTERFACES) and type is None and self.accept(":"):
            type = self.type()
        if cls is None:
            self._check_unknown(is_type, dialect, data, at)
            return _opaque(is_type, dialect, data, type)
        outer = self.text, self.base, self.pos, self.custom_op
        self.text, self.base, self.custom_op = data + "\n" + END, self.base + start, ""
        try:
            return self._whole_body(cls, type)
        except MissingHook as missing:
            if self.context.strict:
                raise MissingHook(missing.hook_name, self.place(0)) from None
            report_unchecked(missing.hook_name, self.place(0))
            return _opaque(is_type, dialect, data, type)
        finally:
            self.text, self.base, self.pos, self.custom_op = outer

    def _whole_body(self, cls: builtins.type[Uniqued], type: Type | None) -> Uniqued:
        self.skip_to(0)
        self.keyword()
        entity = self._parse_as(cls, type, self.pos)
        if not self.at_end:
            raise self.syntax_error(f"unexpected text at the end of '{cls.NAME}'")
        return entity

    def _check_unknown(self, is_type: bool, name: str, data: str, at: int) -> None:
        kind = "type" if is_type else "attribute"
        if not re.fullmatch(r"[a-zA-Z_][a-zA-Z_0-9$]*", name):
            raise self.syntax_error(f"invalid dialect namespace '{name}'", at)
        if "\0" in data:
            raise self.syntax_error("unexpected nul in pretty dialect name", at)
        if self.context.allow_unregistered:
            return
        if dialect := self.context.load_dialect(name):
            mnemonic = found[1] if (found := _mnemonic(data)) else data
            known: Collection[str] = dialect.types if is_type else dialect.attributes
            hint = suggest(mnemonic, (each.partition(".")[2] for each in known))
            raise self.syntax_error(f"unknown {kind} `{mnemonic}` in dialect `{name}`{hint}", at)
        message = f"`{_opaque(is_type, name, data, None)}` {kind} created with unregistered dialect"
        raise self.syntax_error(f"{message}; {_UNREGISTERED_ADVICE}", at)

    # Aliases

    def define_alias(self) -> None:
        """`#name = attribute` or `!name = type`"""
        at = self.pos
        kind = "type" if self.text[at] == "!" else "attribute"
        if not (name := self.accept_prefixed_name()):
            raise self.syntax_error(f"invalid {kind} identifier")
        self.skip_to(self.pos)
        if name in self.aliases:
            raise self.syntax_error(f"redefinition of {kind} alias id '{name[1:]}'", at)
        if "." in name:
            raise self.syntax_error(f"{kind} names with a '.' are reserved for dialect-defined names", at)
        self.expect("=", f" in {kind} alias definition")
        self._known_types.clear()
        outer_growth, self._alias_growth, self._negligible_growth, self.deepest = self._alias_growth, 0, 0, 0
        self._may_recall = False
        value = self.type() if kind == "type" else self.attribute()
        self._may_recall = True
        self.aliases[name] = _Alias(value, self.deepest, self._alias_growth + self.pos - at)
        self._alias_growth, self._negligible_growth = outer_growth, _SMALL_ALIAS

    def _use_alias(self, name: str, at: int) -> Uniqued:
        if (alias := self.aliases.get(name)) is None:
            raise self.syntax_error(f"undefined symbol alias id '{name[1:]}'{suggest(name, self.aliases)}", at)
        self.descend(alias.depth)
        self.depth -= alias.depth
        self._alias_growth += alias.size
        if self._alias_growth > (limit := MAX_ALIAS_GROWTH + 100 * len(self.source.text)):
            raise self.syntax_error(f"aliases expand past the limit of {limit} characters", at)
        return alias.value


def class_of_opaque(entity: Uniqued) -> builtins.type[Uniqued] | None:
    """The class of a type or attribute that is kept as text only because its syntax hook is missing."""
    if not isinstance(entity, OpaqueType | OpaqueAttr):
        return None
    return _class_named(isinstance(entity, Type), entity.dialect, entity.data)


def _class_named(is_type: bool, dialect: str, data: str) -> builtins.type[Uniqued] | None:
    context = Context.current()
    found = _mnemonic(data)
    return (context.type_class if is_type else context.attribute_class)(f"{dialect}.{found[1]}") if found else None


def _opaque(is_type: bool, dialect: str, data: str, type: Type | None) -> Uniqued:
    return OpaqueType(dialect, data) if is_type else OpaqueAttr(dialect, data, type)
