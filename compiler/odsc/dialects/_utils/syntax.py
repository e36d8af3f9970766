"""Small parts of hand-written syntax, for dialects whose classes are known only by name."""

from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any, TypeVar, cast

from odsc.dialects._utils.hooks import implements
from odsgen.ir import (
    ArrayAttr,
    Attribute,
    NeedsGenericForm,
    Operation,
    Parser,
    Printer,
    Region,
    StringAttr,
    Type,
    UnitAttr,
    UnresolvedOperand,
    Value,
    hooks_of,
    predicates,
    support,
)
from odsgen.ir.stock.index_lists import parse_fixed_index_list as parse_fixed_index_list
from odsgen.ir.stock.index_lists import parse_i64 as parse_i64

_Item = TypeVar("_Item")
_Kind = TypeVar("_Kind", bound=Attribute)

Part = str | Value | Type | Attribute


def write(printer: Printer, *parts: Part | Sequence[Part]) -> None:
    """Strings go as they are, and a sequence gets commas."""
    for part in parts:
        if isinstance(part, str):
            printer.write(part)
        elif isinstance(part, Value):
            printer.operand(part)
        elif isinstance(part, Type | Attribute):
            printer.write(printer.text(part))
        else:
            printer.separated(part, lambda item: write(printer, item))


def generic_unless(is_expressible: object) -> None:
    """Keeps the op in generic form where its own would not read back as the same op."""
    if not is_expressible:
        raise NeedsGenericForm


def has_arguments(region: Region, types: Sequence[Type]) -> bool:
    return bool(region.blocks) and support.types(region.entry.arguments) == list(types)


def enclosed(parser: Parser, brackets: str, parse: Callable[[], _Item]) -> _Item:
    """One item between `brackets`, such as `<>`."""
    parser.expect(brackets[0])
    item = parse()
    parser.expect(brackets[1])
    return item


def accept_flag(parser: Parser, keyword: str, name: str) -> dict[str, Attribute]:
    """The unit attribute `name`, if `keyword` comes next."""
    return {name: UnitAttr()} if parser.accept(keyword) else {}


def colon_type(parser: Parser) -> Type:
    parser.expect(":")
    return parser.type()


def parse_attribute_of(parser: Parser, kind: type[_Kind]) -> _Kind:
    at, attribute = parser.mark(), parser.attribute()
    if not isinstance(attribute, kind):
        raise parser.error("invalid kind of attribute specified", at)
    return attribute


def with_attr_dict(parser: Parser, attributes: dict[str, Attribute], *, keyword: bool = False) -> dict[str, Attribute]:
    """Adds the dictionary that comes next. It may not contradict what the syntax has said."""
    support.merge(parser, attributes, parser.attr_dict_with_keyword() if keyword else parser.attr_dict())
    return attributes


def class_named(name: str) -> Any:
    """The class of `!dialect.type` or `#dialect.attribute`."""
    return (predicates.type_class if name.startswith("!") else predicates.attribute_class)(name[1:])


def is_a(entity: Type | Attribute | None, name: str) -> bool:
    return entity is not None and name[1:] == entity.NAME and isinstance(entity, Type) == name.startswith("!")


def parameter(entity: Type | Attribute, name: str) -> Any:
    return getattr(entity, name)


def name_results(dialect: str, namers: Mapping[str, Sequence[str] | Callable[[Any], Sequence[str | None]]]) -> None:
    """For each mnemonic: the names of its results, or a function from the op to them."""
    for mnemonic, names in namers.items():
        namer = names if callable(names) else lambda _, names=names: names
        implements(hooks_of(f"{dialect}.{mnemonic}").get_asm_result_names)(namer)


def parse_named_operands(parser: Parser, /) -> tuple[list[UnresolvedOperand], ArrayAttr]:
    """`{"name" = %value, ...}`, or nothing."""

    def entry() -> tuple[UnresolvedOperand, StringAttr]:
        name = StringAttr(parser.string())
        parser.expect("=")
        return parser.operand(), name

    entries = parser.separated(entry, "{") if parser.peek("{") else []
    return [operand for operand, _ in entries], ArrayAttr([name for _, name in entries])


def print_named_operands(printer: Printer, values: Sequence[Value], names: ArrayAttr, opening: str) -> None:
    generic_unless(len(values) == len(names))
    if values:
        printer.write(opening)
        printer.separated(zip(names, values, strict=True), lambda pair: write(printer, pair[0], " = ", pair[1]))
        printer.write("}")


def has_discardable_attributes(op: Operation) -> bool:
    return any(name not in op.INHERENT for name in op.attributes)


def parse_shaped_body(parser: Parser, *, allow_dynamic: bool) -> tuple[list[int], Type]:
    """`<2x3xf32`, which leaves room for more before the `>`."""
    parser.expect("<")
    return parser.dimension_list(allow_dynamic), parser.type()


def parse_static_shaped_type(cls: Any, parser: Parser, /) -> Any:
    shape, element = parse_shaped_body(parser, allow_dynamic=False)
    parser.expect(">")
    return cls(shape, element)


def print_shaped_body(type: Any, printer: Printer, /, *more: Attribute | None) -> None:
    """`<2x3xf32, more>`, less those that are None."""
    printer.write("<")
    printer.dimension_list(type.shape)
    write(printer, "x" if type.shape else "", [type.element_type, *(each for each in more if each is not None)], ">")


def iterator_types(parser: Parser, attributes: Mapping[str, Attribute], at: int, dialect: ModuleType) -> ArrayAttr:
    """The array `iterator_types`, with the dialect's attribute for each case that is written as a string."""

    def case(written: Attribute) -> Attribute:
        if written.NAME == dialect.IteratorTypeAttr.NAME:
            return written
        name = written.value if isinstance(written, StringAttr) else str(written)
        if name not in dialect.IteratorType.__members__:
            raise parser.error(f"unexpected iterator_type ({name})", at)
        return cast(Attribute, dialect.IteratorTypeAttr(dialect.IteratorType[name]))

    if not isinstance(array := attributes.get("iterator_types"), ArrayAttr):
        raise parser.error('expected "iterator_types" array attribute', at)
    return ArrayAttr(map(case, array.elements))


def parse_typed_operands(parser: Parser) -> tuple[list[UnresolvedOperand], list[Type]]:
    """`(%a, %b : i32, i32)` or `()`"""
    parser.expect("(")
    operands, types = parser.operands(), []
    if operands:
        parser.expect(":")
        types = parser.separated(parser.type)
    if len(operands) != len(types):
        counts = f"got {len(operands)} operands and {len(types)} types"
        raise parser.error(f"number of operands and types do not match: {counts}", operands[0])
    parser.expect(")")
    return operands, types


def print_typed_operands(printer: Printer, operands: Sequence[Value]) -> None:
    write(printer, "(", operands, " : " if operands else "", support.types(operands), ")")


def parse_operand_group(parser: Parser, keyword: str) -> list[Value]:
    """`keyword(%a, %b : i32, i32)`, or nothing."""
    if not parser.accept(keyword):
        return []
    parser.expect("(")
    operands = parser.operands()
    parser.expect(":")
    types = parser.separated(parser.type)
    parser.expect(")")
    return parser.resolve_all(operands, types)


def print_operand_group(printer: Printer, keyword: str, operands: Sequence[Value]) -> None:
    if operands:
        printer.write(f" {keyword}")
        print_typed_operands(printer, operands)
