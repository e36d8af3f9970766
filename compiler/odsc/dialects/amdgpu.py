"""The syntax that the amdgpu dialect leaves to C++, for MLIR's own definitions of it."""

from odsc.dialects._utils.hooks import implements
from odsgen.ir import IntegerAttr, Operation, Parser, Printer, hooks_of, i32

_HOOKS = hooks_of("amdgpu")


@implements(_HOOKS.parse_mnk_dimension_list)
def parse_shape(parser: Parser, /) -> tuple[IntegerAttr, ...]:
    """`16x16x32`"""
    start, sizes = parser.mark(), parser.dimension_list(allow_dynamic=False, trailing_x=False)
    if len(sizes) != 3:
        raise parser.error("expected 3 dimensions in MNK dimension list", start)
    if max(sizes) >= 2**31:
        raise parser.error("integer value too large", start)
    return tuple(IntegerAttr(i32, size) for size in sizes)


@implements(_HOOKS.print_mnk_dimension_list)
def print_shape(printer: Printer, op: Operation, /, *sizes: IntegerAttr) -> None:
    printer.dimension_list(size.value for size in sizes)
