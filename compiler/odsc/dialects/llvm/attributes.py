"""The syntax that LLVM's debug info, alias info and ranges leave to C++."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self

from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import class_named
from odsc.dialects.llvm import dwarf
from odsgen.ir import Attribute, IntegerType, Parser, Printer, fields, hooks_of

_HOOKS = hooks_of("llvm")

_DWARF_PARAMETERS = {
    "basic_type_attr_encoding": dwarf.ENCODINGS,
    "basic_type_attr_tag": dwarf.TAGS,
    "compile_unit_attr_source_language": dwarf.LANGUAGES,
    "composite_type_attr_tag": dwarf.TAGS,
    "derived_type_attr_tag": dwarf.TAGS,
    "expression_elem_attr_opcode": dwarf.OPERATIONS,
    "imported_entity_attr_tag": dwarf.TAGS,
    "string_type_attr_encoding": dwarf.ENCODINGS,
    "string_type_attr_tag": dwarf.TAGS,
    "subroutine_type_attr_calling_convention": dwarf.CONVENTIONS,
}

for _name, _constants in _DWARF_PARAMETERS.items():
    implements(_HOOKS.__getattr__(f"parse_di_{_name}"))(_constants.parse)
    implements(_HOOKS.__getattr__(f"print_di_{_name}"))(_constants.print)


def _takes_encoding(opcode: int) -> bool:
    """Whether the arguments after the first are encodings."""
    return opcode == dwarf.OPERATIONS.numbers["DW_OP_LLVM_convert"]


@implements(_HOOKS.parse_expression_arg)
def parse_expression_arguments(parser: Parser, opcode: int, /) -> tuple[int, ...]:
    arguments = [fields.integer(parser, 64, is_unsigned=True)]
    while parser.accept(","):
        is_named = _takes_encoding(opcode) and parser.peek_keyword()
        arguments.append(dwarf.ENCODINGS.parse(parser) if is_named else fields.integer(parser, 64, is_unsigned=True))
    return tuple(arguments)


@implements(_HOOKS.print_expression_arg)
def print_expression_arguments(printer: Printer, opcode: int, arguments: Sequence[int], /) -> None:
    names = dwarf.ENCODINGS.names if _takes_encoding(opcode) else {}
    printer.write(", ".join([str(arguments[0]), *(names.get(number, str(number)) for number in arguments[1:])]))


@implements(_HOOKS.parse_tbaa_type_descriptor_attr_members)
def parse_tbaa_members(parser: Parser, /) -> tuple[Attribute, ...]:
    member = class_named("#llvm.tbaa_member")
    return tuple(parser.separated(lambda: parser.stripped_attribute(member), "{"))


@implements(_HOOKS.print_tbaa_type_descriptor_attr_members)
def print_tbaa_members(printer: Printer, members: Sequence[Attribute], /) -> None:
    printer.write("{")
    printer.separated(members, printer.stripped)
    printer.write("}")


class _Bound(int):
    """An `APInt`. A generated class keeps only the value of one, and a range needs its width too."""

    width: int

    def __new__(cls, value: int, width: int) -> Self:
        bound = super().__new__(cls, value)
        bound.width = width
        return bound

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Bound) and (int(self), self.width) == (int(other), other.width)

    def __hash__(self) -> int:
        return hash((int(self), self.width))

    def __reduce__(self) -> tuple[Any, ...]:
        return _Bound, (int(self), self.width)


@implements(hooks_of("#llvm.constant_range").parse)
def parse_range(cls: Any, parser: Parser, /) -> Any:
    parser.expect("<")
    width = fields.type_of_class(parser, IntegerType).width
    bounds = []
    for _ in range(2):
        parser.expect(",")
        half = 1 << width >> 1
        bounds.append(_Bound((parser.integer() + half) % (1 << width) - half, width))
    parser.expect(">")
    return cls(*bounds)


@implements(hooks_of("#llvm.constant_range").print)
def print_range(range: Any, printer: Printer, /) -> None:
    """Bounds that were given as plain integers have 64 bits."""
    printer.write(f"<i{getattr(range.lower, 'width', 64)}, {int(range.lower)}, {int(range.upper)}>")
