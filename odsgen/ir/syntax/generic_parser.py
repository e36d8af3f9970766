"""Reads an op in generic form: `"dialect.name"(operands)[successors] <{properties}> (regions) {attributes} : type`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from odsgen.diagnostics import counted, suggest, warn
from odsgen.ir.blocks import Block, Region
from odsgen.ir.builtin.attributes import DictionaryAttr
from odsgen.ir.builtin.types import FunctionType
from odsgen.ir.loading.unregistered import UnregisteredOp, unregistered_op_class
from odsgen.ir.operation import Operation
from odsgen.ir.uniqued import Attribute

if TYPE_CHECKING:
    from odsgen.ir.syntax.parser import Parser

_RENAMED_PROPERTIES = {"operand_segment_sizes": "operandSegmentSizes", "result_segment_sizes": "resultSegmentSizes"}


def generic_op(parser: Parser) -> Operation:
    at, name = parser.pos, parser.string()
    cls = parser.generic_classes.get(name) or parser.generic_classes.setdefault(name, class_of_op(parser, name, at))
    parser.expect("(", " to start operand list")
    operands = parser.separated(parser.operand) if parser.text[parser.pos] == "%" else []
    parser.expect(")", " to end operand list")
    successors = _successors(parser) if parser.text[parser.pos] == "[" else []
    properties = parser.recall(_properties) if parser.text[parser.pos] == "<" else None
    regions = _regions(parser) if parser.text[parser.pos] == "(" else []
    attributes = {current_name(cls, name): value for name, value in parser.attr_dict().items()}
    type = parser.recall(_signature, len(operands))
    if properties is not None and not issubclass(cls, UnregisteredOp):
        for name, value in inherent_attributes(parser, cls, properties, at).items():
            if attributes.setdefault(name, value) is not value:
                raise parser.syntax_error(f"'{name}' has one value in <{{...}}> and another in {{...}}", at)
    op = cls.create(list(map(parser.resolve, operands, type.inputs)), type.results, attributes, regions, successors)
    if isinstance(op, UnregisteredOp):
        op.properties = properties
    return op


def current_name(cls: type[Operation], name: str) -> str:
    """Older files spell the segment sizes in snake case."""
    return renamed if (renamed := _RENAMED_PROPERTIES.get(name, name)) in cls.INHERENT else name


def class_of_op(parser: Parser, name: str, at: int) -> type[Operation]:
    if not name or "\0" in name:
        problem = "null character not allowed in operation name" if name else "empty operation name is invalid"
        raise parser.syntax_error(problem, at)
    if cls := parser.context.op_class(name):
        return cls
    if not parser.context.allow_unregistered and not parser.context.load_dialect(name.partition(".")[0]):
        raise parser.syntax_error(
            "operation being parsed with an unregistered dialect. If this is intended, please use "
            "-allow-unregistered-dialect with the MLIR tool used"
        )
    return unregistered_op_class(name)


def _successors(parser: Parser) -> list[Block]:
    parser.expect("[")
    successors = parser.separated(parser.successor)
    parser.require("]", "expected ',' or ']'")
    return successors


def _properties(parser: Parser) -> Attribute:
    parser.expect("<")
    properties = parser.attribute()
    parser.expect(">", " to close properties")
    return properties


def _regions(parser: Parser) -> list[Region]:
    parser.expect("(")
    regions = parser.separated(parser.region)
    parser.expect(")", " to end region list")
    return regions


def _signature(parser: Parser, operand_count: int) -> FunctionType:
    parser.require(":", "expected ':' followed by operation type")
    at, type = parser.pos, parser.type()
    if not isinstance(type, FunctionType):
        raise parser.syntax_error("expected function type", at)
    if len(type.inputs) != operand_count:
        raise parser.syntax_error(f"expected {counted(operand_count, 'operand type')} but had {len(type.inputs)}", at)
    return type


def inherent_attributes(parser: Parser, cls: type[Operation], properties: Attribute, at: int) -> dict[str, Attribute]:
    if not isinstance(properties, DictionaryAttr):
        message = f"invalid properties {properties} for op {cls.OPERATION_NAME}"
        raise parser.syntax_error(f"{message}: expected DictionaryAttr to set properties", at)
    attributes = {}
    for written, value in properties.entries:
        if (name := current_name(cls, written)) not in cls.INHERENT:
            problem = f"'{name}', which is no property of '{cls.OPERATION_NAME}'"
            hint, location = suggest(name, cls.INHERENT), parser.location_at(at)
            if cls.OPERATION_NAME.startswith("builtin."):  # a module may have no such attribute either
                warn(f"ignoring {problem}{hint}", location)
                continue
            # A tool that has another version of the op reads it back from there.
            warn(f"{problem}, is kept as a discardable attribute{hint}", location)
        attributes[name] = value
    for name, form in cls.GENERIC_FORMS:
        if name in attributes and (stored := form.read(attributes.pop(name))):
            attributes[name] = stored
    return attributes
