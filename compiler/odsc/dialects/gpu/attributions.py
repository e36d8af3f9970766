"""The buffers that a kernel's body takes after its other arguments: those of the workgroup, then the private ones."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ods_dialects import gpu
from odsc.dialects._utils.syntax import write
from odsgen.ir import Argument, Attribute, BlockArgument, IntegerAttr, MemRefType, Operation, Parser, Printer, i64

WORKGROUP_COUNT = "workgroup_attributions"


class Attributions(NamedTuple):
    workgroup: Sequence[BlockArgument]
    private: Sequence[BlockArgument]


def workgroup_count(op: Operation) -> int:
    count = op.attributes.get(WORKGROUP_COUNT)
    return count.unsigned_value if isinstance(count, IntegerAttr) else 0


def count_attribute(workgroup: Sequence[object]) -> dict[str, Attribute]:
    return {WORKGROUP_COUNT: IntegerAttr(i64, len(workgroup))}


def attributions_from(op: Operation, start: int) -> Attributions:
    buffers, count = op.regions[0].entry.arguments[start:], workgroup_count(op)
    return Attributions(buffers[:count], buffers[count:])


def parse_attributions(parser: Parser, keyword: str, *, with_attributes: bool = False) -> list[Argument]:
    """`keyword(%name : type, ...)`, or nothing."""
    if not parser.accept(keyword):
        return []
    return parser.separated(lambda: parser.argument(with_attributes=with_attributes), "(", context=" in argument list")


def print_attributions(
    printer: Printer, keyword: str, buffers: Sequence[BlockArgument], attributes: Sequence[Mapping[str, Attribute]] = ()
) -> None:
    def print_one(position: int) -> None:
        write(printer, buffers[position], " : ", buffers[position].type)
        printer.attr_dict(attributes[position] if position < len(attributes) else {})

    if buffers:
        printer.write(f" {keyword}(")
        printer.separated(range(len(buffers)), print_one)
        printer.write(")")


def verify_attributions(op: Operation, attributions: Attributions) -> None:
    for name, buffers in attributions._asdict().items():
        for buffer in buffers:
            if not isinstance(buffer.type, MemRefType):
                raise op.op_error("expected memref type in attribution")
            space = buffer.type.memory_space
            if isinstance(space, gpu.AddressSpaceAttr) and space is not gpu.AddressSpaceAttr(name):
                raise op.op_error(f"expected memory space {name} in attribution")
