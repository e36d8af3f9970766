"""The syntax of the rocdl dialect's raw buffer ops, for MLIR's own definitions of them."""

import odsc.dialects.llvm  # noqa: F401 (its hooks serve this dialect's constraints)
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import colon_type, generic_unless, write
from odsgen.ir import Operation, Parser, Printer, VectorType, hooks_of, i32, support

_ATOMICS = (f"rocdl.raw.buffer.atomic.{name}" for name in ("fadd", "fmax", "smax", "umin"))
_ACCESSES = hooks_of("rocdl.raw.buffer.load", "rocdl.raw.buffer.store", *_ATOMICS)

# The buffer, two offsets and the flags.
_ADDRESS = [VectorType([4], i32), i32, i32, i32]


@implements(_ACCESSES.parse)
def parse_access(cls: type[Operation], parser: Parser, /) -> Operation:
    """The type is that of the result, or else of the first operand."""
    names = parser.operands()
    type = colon_type(parser)
    if cls.COUNTS.results:
        return cls.create(parser.resolve_all(names, _ADDRESS), [type])
    return cls.create(parser.resolve_all(names, [type, *_ADDRESS]))


@implements(_ACCESSES.print)
def print_access(op: Operation, printer: Printer, /) -> None:
    generic_unless(not op.attributes and support.types(op.operands[-4:]) == _ADDRESS)
    write(printer, " ", op.operands, " : ", (op.results or op.operands)[0].type)
