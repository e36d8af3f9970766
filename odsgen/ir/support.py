"""What generated op classes call, where a line of their own would not do."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, TypeVar, cast

from odsgen.diagnostics import Diagnostic
from odsgen.ir import traits
from odsgen.ir.blocks import Block, Region
from odsgen.ir.builtin.attributes import DenseArrayAttr, DictionaryAttr, TypeAttr, UnitAttr
from odsgen.ir.builtin.shaped import ShapedType
from odsgen.ir.builtin.types import i32
from odsgen.ir.loading.context import Context
from odsgen.ir.loading.hooks import MissingHook, hook_name, is_implemented, report_unchecked
from odsgen.ir.operation import Operation
from odsgen.ir.uniqued import Attribute, Type
from odsgen.ir.values import OpResult, Value

if TYPE_CHECKING:
    from odsgen.ir import Parser, Printer, UnresolvedOperand

_Item = TypeVar("_Item")

_WORD_END = r"[\w$.]$"
_OPEN_ENDED = {"<": r"[!#][\w$.]+$", "-": r"[%^!#][A-Za-z_$.][\w$.]*$", ">": "-$"}


class _Defaults:
    def __init__(self, build: Callable[[], dict[str, Attribute]]) -> None:
        self.build = build

    def __set_name__(self, owner: type[Operation], name: str) -> None:
        self.name = name

    def __get__(self, op: Operation | None, owner: type[Operation]) -> dict[str, Attribute]:
        setattr(owner, self.name, table := self.build())
        return table


def defaults(build: Callable[[], dict[str, Attribute]]) -> dict[str, Attribute]:
    """A table of defaults in a class. It is built at first use, because it may need another dialect."""
    return cast(dict[str, Attribute], _Defaults(build))


def at_default(op: Operation, defaults: Mapping[str, Attribute]) -> list[str]:
    attributes = op.attributes
    return [name for name in attributes if attributes[name] is defaults.get(name)] if attributes else []


# Groups of operands and results


def listed(item: _Item | None) -> list[_Item]:
    return [] if item is None else [item]


def first(items: Sequence[_Item]) -> _Item | None:
    return items[0] if items else None


def flattened(groups: Iterable[Iterable[_Item]]) -> list[_Item]:
    return [item for group in groups for item in group]


def sizes(*groups: int | Collection[object]) -> DenseArrayAttr:
    """The attribute that holds the size of each group."""
    return _sizes(*[group if isinstance(group, int) else len(group) for group in groups])


@lru_cache(maxsize=1024)
def _sizes(*lengths: int) -> DenseArrayAttr:
    return DenseArrayAttr(i32, lengths)


def split(items: tuple[_Item, ...], sizes: Attribute) -> tuple[tuple[_Item, ...], ...]:
    offsets = accumulate(cast(DenseArrayAttr, sizes).raw, initial=0)
    return tuple(items[start:end] for start, end in pairwise(offsets))


def operand_segment(op: Operation, index: int) -> tuple[Value, ...]:
    return op.operands[_segment(op.attributes["operandSegmentSizes"], index)]


def result_segment(op: Operation, index: int) -> tuple[OpResult, ...]:
    return op.results[_segment(op.attributes["resultSegmentSizes"], index)]


@lru_cache(maxsize=1024)
def _segment(attribute: Attribute, index: int) -> slice:
    lengths = cast(DenseArrayAttr, attribute).raw
    start = sum(lengths[:index])
    return slice(start, start + lengths[index])


def split_evenly(items: tuple[_Item, ...], count: int, variadic: Collection[int]) -> tuple[tuple[_Item, ...], ...]:
    """`count` groups, where those numbered in `variadic` are equally long and each other has one item."""
    length = (len(items) - count + len(variadic)) // len(variadic)
    return split(items, sizes(*(length if index in variadic else 1 for index in range(count))))


def result_names(*groups: tuple[str | None, Sequence[OpResult]]) -> list[str | None]:
    """Gives each group's name to its first result."""
    return [None if position else name for name, results in groups for position in range(len(results))]


# Types


def types(values: Iterable[Value]) -> list[Type]:
    return [value.type for value in values]


def optional_type(value: Value | None) -> Type | None:
    return None if value is None else value.type


def only(types: Sequence[Type]) -> Type:
    if len(types) != 1:
        raise Diagnostic(f"expected one type, but got {len(types)}")
    return types[0]


def at_most_one(types: Sequence[Type]) -> Type | None:
    return only(types) if types else None


def all_have_type(values: Iterable[Value], type: Type | None) -> bool:
    return all(value.type is type for value in values)


def type_of(attribute: Attribute | None, name: str) -> Type:
    """The type that the attribute `name` holds or has."""
    type = attribute.value if isinstance(attribute, TypeAttr) else getattr(attribute, "type", None)
    if not isinstance(type, Type):
        raise Diagnostic(f"'{name}' must be a typed attribute, but got {attribute or 'none'}")
    return type


def type_at(types: Sequence[Type], position: int) -> Type:
    if not -len(types) <= position < len(types):
        raise Diagnostic(f"expected at least {max(position + 1, -position)} types, but got {len(types)}")
    return types[position]


def required(type: Type | None, name: str) -> Type:
    if type is None:
        raise Diagnostic(f"the type of '{name}' cannot be inferred, because the value that it follows from is absent")
    return type


def element_type(type: Type) -> Type:
    return _static(type).element_type


def element_types(type: Type) -> list[Type]:
    """One type for each element of `type`."""
    if (count := _static(type).num_elements) > 1 << 24:
        raise Diagnostic(f"'{type}' has too many elements to give each a value")
    return [element_type(type)] * count


def _static(type: Type) -> ShapedType:
    if not isinstance(type, ShapedType) or not type.has_static_shape:
        raise Diagnostic(f"expected a type with a static shape, but got '{type}'")
    return type


# Regions


def empty_regions(count: int) -> list[Region]:
    return [Region() for _ in range(count)]


def with_block(region: Region) -> Region:
    if not region.blocks:
        region.append(Block())
    return region


def with_terminator(parser: Parser, region: Region, op_class: type[Operation]) -> Region:
    """Adds the implicit terminator of `op_class`, unless the region has a terminator."""
    block = with_block(region).blocks[-1]
    if block.last_op is None or not block.last_op.has_trait(traits.Terminator):
        name = traits.implicit_terminator(op_class) or ""
        if (terminator := _op_class(name)) is None:
            raise Diagnostic(f"the implicit terminator '{name}' of '{op_class.OPERATION_NAME}' is not loaded")
        block.append(added := terminator.create())
        added.location = parser.location_at(parser.op_start)
    return region


def _op_class(name: str) -> type[Operation] | None:
    """Takes an op's name, or its C++ name where the .td did not include its definition."""
    dialect_name, _, class_name = name.rpartition("::")
    if dialect_name and (dialect := Context.current().load_dialect(dialect_name)):
        return next((cls for cls in dialect.operations.values() if cls.__name__ == class_name), None)
    return Context.current().op_class(name)


def operation_name(cpp_name: str) -> str:
    """Raises `MissingHook` if the op is not loaded, so that a constraint's answer is unknown."""
    if (cls := _op_class(cpp_name)) is None:
        raise MissingHook(f"{cpp_name}::getOperationName")
    return cls.OPERATION_NAME


def shows_terminator(region: Region) -> bool:
    """Whether an implicit terminator has to be printed after all."""
    last = region.blocks[0].last_op if region.blocks else None
    return last is None or bool(last.operands or last.results or last.attributes or last.regions or last.successors)


# Parsing


def looking_at(parser: Parser, *tokens: str | Callable[[], object]) -> bool:
    """Whether the text goes on with these literals, and with what these functions accept. Consumes nothing."""
    start = parser.mark()
    try:
        return all(parser.accept(token) if isinstance(token, str) else token() is not None for token in tokens)
    except MissingHook:
        raise
    except Diagnostic:
        return False
    finally:
        parser.reset(start)


def accept_list(parser: Parser, accept: Callable[[], _Item | None], leave: int = 0) -> list[_Item]:
    """Items between commas, if any. It leaves the last `leave` of them, and any comma that no item follows."""
    items, ends = [], [parser.mark()]
    while (item := accept()) is not None:
        items.append(item)
        ends.append(parser.mark())
        if not parser.accept(","):
            break
    count = max(len(items) - leave, 0)
    parser.reset(ends[count])
    return items[:count]


def accept_groups(parser: Parser, parse_items: Callable[[], list[_Item]]) -> list[list[_Item]]:
    """`(a, b), (), (c)`."""

    def accept_group() -> list[_Item] | None:
        if not parser.accept("("):
            return None
        items = parse_items()
        parser.expect(")")
        return items

    return accept_list(parser, accept_group)


def types_for(parser: Parser, operands: Sequence[object]) -> list[Type]:
    """Exactly one type for each operand."""
    found = []
    for position in range(len(operands)):
        if position:
            parser.expect(",")
        found.append(parser.type())
    return found


def clauses(parser: Parser, accept: Callable[[str], bool], *keywords: str, separator: str = "") -> Iterator[str]:
    """Reads the keyword of each clause of an oilist. The caller reads the rest of the clause."""
    seen: set[str] = set()
    while True:
        end = parser.mark()
        if seen and separator and not parser.accept(separator):
            return
        start = parser.mark()
        if (keyword := next(filter(accept, keywords), None)) is None:
            parser.reset(end)
            return
        if keyword in seen:
            message = f"`{keyword}` clause can appear at most once in the expansion of the oilist directive"
            raise parser.error(message, start)
        seen.add(keyword)
        yield keyword


def merge(parser: Parser, attributes: dict[str, Attribute], more: Mapping[str, Attribute]) -> None:
    for name, attribute in more.items():
        if attributes.setdefault(name, attribute) is not attribute:
            raise parser.error(f"attribute '{name}' occurs more than once in the attribute list", parser.op_start)


def only_discardable(
    parser: Parser, attributes: dict[str, Attribute], inherent: Collection[str]
) -> dict[str, Attribute]:
    for name in attributes:
        if name in inherent:
            reason = "when strict properties in assembly format is enabled"
            raise parser.error(f"inherent attribute '{name}' cannot be parsed from attr-dict {reason}", parser.op_start)
    return attributes


def _parse_property_list(parser: Parser, readers: Mapping[str, Callable[[], Attribute]]) -> dict[str, Attribute]:
    """`<name = value, flag>`"""
    properties: dict[str, Attribute] = {}

    def entry() -> None:
        start, name = parser.mark(), parser.keyword()
        if name not in readers or name in properties:
            raise parser.error(f"duplicate or unknown property '{name}'", start)
        properties[name] = readers[name]() if parser.accept("=") else UnitAttr()

    if looking_at(parser, "<", lambda: parser.accept_keyword(readers)):
        parser.separated(entry, "<")
    return properties


def parse_prop_dict(
    parser: Parser, names: Collection[str], readers: Mapping[str, Callable[[], Attribute]] = {}
) -> dict[str, Attribute]:
    if not looking_at(parser, "<", "{"):
        return _parse_property_list(parser, readers)
    start = parser.mark()
    parser.expect("<")
    properties = parser.attr_dict()
    parser.expect(">")
    for name in properties:
        if name not in names:
            raise parser.error(f"unknown key '\"{name}\"' when parsing properties dictionary", start)
    return properties


def resolve_each(parser: Parser, operands: Sequence[UnresolvedOperand], type: Type | None) -> list[Value]:
    """Gives every operand the same type."""
    return parser.resolve_all(operands, listed(type) * len(operands))


def resolve_built(parser: Parser, operands: Sequence[UnresolvedOperand], build: Callable[[], Type]) -> list[Value]:
    """Gives every operand the type that a hook builds. Without the hook, a value that is defined has its own."""
    try:
        return parser.resolve_all(operands, build()) if operands else []
    except MissingHook as missing:
        values = [parser.scopes.defined(operand) for operand in operands]
        if None in values:
            raise
        report_unchecked(missing.hook_name, parser.location_at(operands[0][1]))
        return cast("list[Value]", values)


# Printing


def require_hooks(*hooks: Callable[..., Any]) -> None:
    """The custom form is printed only if it can be read back."""
    for hook in hooks:
        if not is_implemented(hook):
            raise MissingHook(hook_name(hook))


def end_token(printer: Printer, following: str) -> None:
    """Writes a space if the token just printed would run into one that begins with `following`."""
    last = next(filter(None, reversed(printer.parts)), "")
    if re.search(_OPEN_ENDED.get(following, _WORD_END), last[-100:]):
        printer.write(" ")


def print_groups(printer: Printer, print_items: Callable[[_Item], object], groups: Iterable[_Item]) -> None:
    for position, group in enumerate(groups):
        printer.write(", (" if position else "(")
        print_items(group)
        printer.write(")")


def without(attributes: Mapping[str, Attribute], elided: Collection[str]) -> dict[str, Attribute]:
    return {name: attribute for name, attribute in attributes.items() if name not in elided}


def properties(op: Operation, elided: Collection[str]) -> dict[str, Attribute]:
    return {name: op.attributes[name] for name in sorted(op.INHERENT) if name in op.attributes and name not in elided}


def print_prop_dict(printer: Printer, properties: Mapping[str, Attribute]) -> None:
    printer.write(" ")
    if properties:
        printer.write("<")
        printer.attribute(DictionaryAttr(properties))
        printer.write(">")
