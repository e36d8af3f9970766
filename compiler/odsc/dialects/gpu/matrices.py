"""`!gpu.mma_matrix`, and the ops that load, multiply and store such tiles."""

from typing import cast

from ods_dialects import gpu
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.sizes import has_unit_stride
from odsc.dialects._utils.syntax import parse_shaped_body
from odsgen.ir import Diagnostic, MemRefType, Operation, Parser, Printer, Value

_ROLES = ("AOp", "BOp", "COp")
_ELEMENT_TYPES = ("si8", "ui8", "i32", "f16", "f32", "f64")


@implements(gpu.MMAMatrixType.parse)
def parse_matrix_type(parser: Parser, /) -> gpu.MMAMatrixType:
    shape, element_type = parse_shaped_body(parser, allow_dynamic=False)
    parser.expect(",")
    role = parser.string()
    parser.expect(">")
    return gpu.MMAMatrixType(shape, element_type, role)


@implements(gpu.MMAMatrixType.print)
def print_matrix_type(type: gpu.MMAMatrixType, printer: Printer, /) -> None:
    printer.write("<")
    printer.dimension_list(type.shape)
    printer.write(f"x{printer.text(type.element_type)}, ")
    printer.string(type.operand)
    printer.write(">")


@implements(gpu.MMAMatrixType.verify)
def verify_matrix_type(type: gpu.MMAMatrixType, /) -> None:
    if type.operand not in _ROLES:
        raise Diagnostic("operand expected to be one of AOp, BOp or COp")
    if len(type.shape) != 2:
        raise Diagnostic("MMAMatrixType must have exactly two dimensions")
    if str(type.element_type) not in _ELEMENT_TYPES:
        raise Diagnostic("MMAMatrixType elements must be SI8, UI8, I32, F16, F32, or F64")


def _matrix(value: Value) -> gpu.MMAMatrixType:
    return cast(gpu.MMAMatrixType, value.type)


def _verify_rows_are_contiguous(op: Operation, buffer: Value, name: str) -> None:
    if not has_unit_stride(cast(MemRefType, buffer.type)):
        raise op.error(f"expected {name} memref most minor dim must have unit stride")


@implements(gpu.SubgroupMmaLoadMatrixOp.verify)
def verify_load(op: gpu.SubgroupMmaLoadMatrixOp, /) -> None:
    _verify_rows_are_contiguous(op, op.src_memref, "source")


@implements(gpu.SubgroupMmaStoreMatrixOp.verify)
def verify_store(op: gpu.SubgroupMmaStoreMatrixOp, /) -> None:
    _verify_rows_are_contiguous(op, op.dst_memref, "destination")
    if _matrix(op.src).operand != "COp":
        raise op.error("expected the operand matrix being stored to have 'COp' operand type")


@implements(gpu.SubgroupMmaComputeOp.verify)
def verify_compute(op: gpu.SubgroupMmaComputeOp, /) -> None:
    a, b, c = map(_matrix, op.operands)
    if (a.operand, b.operand, c.operand) != _ROLES:
        raise op.error("operands must be in the order AOp, BOp, COp")
    if a.shape[1] != b.shape[0] or c.shape != (a.shape[0], b.shape[1]):
        raise op.error("operand shapes do not satisfy matmul constraints")
