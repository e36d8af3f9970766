"""Reads types and attributes: aliases and dialects' own here, the builtin ones in the modules beside it."""

from __future__ import annotations

import builtins
import re
from collections.abc import Callable, Collection
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from odsgen.diagnostics import Diagnostic, Source, SourceLocation, suggest
from odsgen.ir.builtin.affine_maps import AffineMap
from odsgen.ir.builtin.attributes import TYPED_ATTRIBUTE, DenseArrayAttr, DistinctAttr, TypeAttr, UnitAttr
from odsgen.ir.builtin.elements import Resource
from odsgen.ir.builtin.locations import Location
from odsgen.ir.builtin.shaped import is_builtin
from odsgen.ir.builtin.types import FunctionType
from odsgen.ir.loading.context import Context
from odsgen.ir.loading.hooks import MissingHook, Skipped, is_implemented, report_unchecked
from odsgen.ir.syntax import elements_parser, opaque
from odsgen.ir.syntax.affine_parser import AffineParser
from odsgen.ir.syntax.attribute_parser import accept_builtin_attribute
from odsgen.ir.syntax.limits import MAX_ALIAS_GROWTH
from odsgen.ir.syntax.scanner import END, SUFFIX_NAME, Scanner, token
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
# The text that decides how an attribute or a signature is read: up to the next operand, or the next line's first token.
_text_ahead = re.compile(r"[^\n%]{0,400}+(?:%|\n\s*+.)").match
_MAX_RECALLED = 4096
_SMALL_ALIAS = 1000
_UNREGISTERED_ADVICE = "load its definitions, or keep it as text with --allow-unregistered-dialect"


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
        self.resources: dict[str, Resource] = {}
        self._known_types: dict[str, Type] = {}
        self._recalled: dict[tuple[Any, ...], tuple[Any, int]] = {}
        self._may_recall = True
        self._spellings: dict[tuple[str, ...], str] = {}  # of the bodies that are kept as text, by their tokens
        self._guessed_end = -1, ""  # where the last such body inside a format was taken to end, and its hook

    def recall(self, parse: Callable[..., _Item], *arguments: Any) -> _Item:
        """Calls `parse(self, *arguments)`, or repeats its answer if it has met the same text before."""
        start = self.pos
        if not self._may_recall or not (found := _text_ahead(self.text, start)):
            return parse(self, *arguments)
        text, location, _ = found[0].partition(" loc(")
        if known := self._recalled.get(key := (text, location, parse, arguments)):
            self.pos += known[1]
            return known[0]  # type: ignore[no-any-return]
        growth, guessed_end, self._may_recall = self._alias_growth, self._guessed_end, False
        try:
            result = parse(self, *arguments)
        finally:
            self._may_recall = True
        is_repeatable = self._alias_growth - growth <= _SMALL_ALIAS and self._guessed_end is guessed_end
        if self.pos - start < len(text) + len(location) and is_repeatable:
            if len(self._recalled) == _MAX_RECALLED:
                self._recalled.clear()
            self._recalled[key] = result, self.pos - start
        return result

    def verified(self, entity: _Entity, at: int) -> _Entity:
        try:
            entity.verify_invariants()
            entity.verify()
        except MissingHook as missing:
            report_unchecked(missing.hook_name, self.location_at(at))
        except Diagnostic as problem:
            problem.location = problem.location or self.location_at(at)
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
        if name not in self.resources:
            self.resources[name] = Resource(name)
        return self.resources[name]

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
        if not isinstance(entity, cls) and not issubclass(opaque.class_of_opaque(entity) or object, cls):
            if opaque.may_be_a(entity, cls.NAME):
                return cast("_Entity", entity)
            kind = "type" if isinstance(entity, Type) else "attribute"
            raise self.error(
                f"invalid kind of {kind} specified: expected {cls.NAME or cls.__name__}, but found '{entity}'", at
            )
        return cast("_Entity", entity)

    def _stripped(self, cls: builtins.type[_Entity], type: Type | None) -> _Entity:
        at = self.pos
        try:
            return self._parse_with(cls.parse, type, at)
        except MissingHook as missing:
            hook = missing.hook_name
        if self.text[at] != "<":
            raise MissingHook(hook, self.location_at(at))
        end = self.end_of_brackets(at)
        dialect, _, mnemonic = cls.NAME.partition(".")
        entity = self._as_text(hook, issubclass(cls, Type), dialect, mnemonic, at, end, type)
        self.skip_to(end)
        self._guessed_end = self.base + self.pos, hook
        return cast("_Entity", entity)

    def _parse_with(self, parse: Callable[[Parser], _Entity], type: Type | None, at: int) -> _Entity:
        outer_type, self.self_type = self.self_type, type
        try:
            return self.verified(self.nested(parse, cast("Parser", self)), at)
        finally:
            self.self_type = outer_type

    # What is kept as text

    def _as_text(
        self, hook: str, is_type: bool, dialect: str, prefix: str, start: int, end: int, type: Type | None
    ) -> Uniqued:
        """`prefix + text[start:end]`, with its aliases written out and the spaces that it first had in this file."""
        from odsgen.ir import to_text

        def definition(name: str, offset: int) -> str:
            value = self._use_alias(name, start + offset)
            is_in_location = self.text[start : start + offset].rstrip().endswith("loc(")
            text = to_text(value)
            return text[len("loc(") : -1] if is_in_location and isinstance(value, Location) else text

        location = self.location_at(start)
        report_unchecked(hook, location, Skipped.PARSING)
        data = prefix + opaque.without_aliases(self.text[start:end], definition)
        if keyword := opaque.file_wide_keyword(data):
            raise MissingHook(hook, location).note(f"a body with `{keyword}` in it cannot be kept as text")
        data = self._spellings.setdefault(opaque.tokens(data), data)
        return opaque.opaque(is_type, dialect, data, type)

    def syntax_error(self, message: str, at: int | None = None) -> Diagnostic:
        end, hook = self._guessed_end
        if end == self.base + self.pos:
            message += f" (the hook `{hook}` is not implemented, so its text was taken to end at the '>')"
        return super().syntax_error(message, at)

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
        is_type, data, colon = self.text[at] == "!", self.text[start:end], self.pos
        cls = opaque.class_named(is_type, dialect, data)
        if not is_type and (cls is None or TYPED_ATTRIBUTE in cls.INTERFACES) and type is None and self.accept(":"):
            type = self.type()
        if "\0" in data:
            raise self.syntax_error("unexpected nul in pretty dialect name", at)
        if (parse := _parser_for(cls, is_type, dialect)) is None:
            self._check_unknown(is_type, dialect, data, at)
            return opaque.opaque(is_type, dialect, data, type)
        guessed_end = self._guessed_end
        try:
            return self._whole_body(parse, start, end, type)
        except MissingHook as missing:
            hook = missing.hook_name
        except Diagnostic as problem:
            ran_out = isinstance(problem.location, SourceLocation) and problem.location.offset >= self.base + end
            may_go_on = cls and not is_type and self.text[start - 1] == "."
            if ran_out and may_go_on and (entity := self._body_with_type(parse, start, colon, type)):
                return entity
            if self._guessed_end is guessed_end:
                raise
            hook = self._guessed_end[1]
        return self._as_text(hook, is_type, dialect, "", start, end, type)

    def _whole_body(self, parse: Callable[[Parser], Uniqued], start: int, end: int, type: Type | None) -> Uniqued:
        outer = self.text, self.base, self.pos, self.custom_op
        self.text, self.base, self.custom_op = self.text[start:end] + "\n" + END, self.base + start, ""
        try:
            self.skip_to(0)
            entity = self._parse_with(parse, type, len(opaque.mnemonic_of(self.text)))
            if not self.at_end:
                raise self.syntax_error(f"unexpected text at the end of '{entity.NAME}'")
            return entity
        finally:
            self.text, self.base, self.pos, self.custom_op = outer

    def _body_with_type(
        self, parse: Callable[[Parser], Uniqued], start: int, colon: int, type: Type | None
    ) -> Uniqued | None:
        """In MLIR, a format that ends in `: type` reads on past the `>` of `#dialect.name<...> : type`."""
        resume = self.pos
        try:
            if resume == colon:
                self.expect(":")
                self.type()
            entity = self._whole_body(parse, start, self.pos, type)
        except Diagnostic as problem:
            self.give_up(resume, problem)
            return None
        if resume > colon and self.accept(":"):  # a typed attribute prints its type once more
            self.type()
        return entity

    def _check_unknown(self, is_type: bool, name: str, data: str, at: int) -> None:
        kind = "type" if is_type else "attribute"
        if not re.fullmatch(r"[a-zA-Z_][a-zA-Z_0-9$]*", name):
            raise self.syntax_error(f"invalid dialect namespace '{name}'", at)
        if self.context.allow_unregistered:
            return
        if dialect := self.context.load_dialect(name):
            mnemonic = opaque.mnemonic_of(data) or data
            known: Collection[str] = dialect.types if is_type else dialect.attributes
            hint = suggest(mnemonic, (each.partition(".")[2] for each in known))
            error = self.syntax_error(f"unknown {kind} `{mnemonic}` in dialect `{name}`{hint}", at)
            field = f"useDefault{kind.title()}PrinterParser"
            raise error if known else error.note(f"if C++ parses it, write `let {field} = 0;` in the dialect")
        message = f"`{opaque.opaque(is_type, name, data, None)}` {kind} created with unregistered dialect"
        raise self.syntax_error(f"{message}; {_UNREGISTERED_ADVICE}", at).note(self.context.advice_for(name))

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
        if self._alias_growth > MAX_ALIAS_GROWTH + 100 * len(self.source.text):
            raise self.syntax_error(f"aliases expand past the limit of {MAX_ALIAS_GROWTH} characters", at)
        return alias.value


def _parser_for(cls: type[Uniqued] | None, is_type: bool, dialect: str) -> Callable[[Parser], Uniqued] | None:
    """The class's own, or else the dialect's. Of two that are missing, the class's."""
    of_dialect = None if cls and is_implemented(cls.parse) else opaque.dialect_parser(is_type, dialect)
    return of_dialect if cls is None or is_implemented(of_dialect) else partial(_parse_after_mnemonic, cls)


def _parse_after_mnemonic(cls: type[Uniqued], parser: Parser) -> Uniqued:
    parser.keyword()
    return cls.parse(parser)
