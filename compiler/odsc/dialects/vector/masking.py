"""`vector.mask`, and the mask that each op inside it needs."""

from typing import Any

from ods_dialects import vector
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.syntax import colon_type, generic_unless, write
from odsc.dialects.vector.products import loop_extents
from odsc.dialects.vector.transfers import Transfer, mask_type, transferred
from odsc.dialects.vector.types import mask_of, vector_of, vector_type
from odsgen.ir import Operation, Parser, Printer, Type, VectorType, i1, support
from odsgen.ir.loading.hooks import Skipped
from odsgen.ir.rewrite.patterns import is_available

_MASKABLE = "mlir::vector::MaskableOpInterface"


@implements(vector.MaskOp.parse)
def parse_mask(parser: Parser, /) -> vector.MaskOp:
    mask = parser.operand()
    passthru = parser.operand() if parser.accept(",") else None
    region = support.with_block(parser.region())
    block = region.entry
    if not isinstance(last := block.last_op, vector.YieldOp):
        block.append(vector.YieldOp.create(last.results if last is not None and last is block.first_op else ()))
        block.terminator.location = parser.location_at(parser.op_start)
    attributes = parser.attr_dict()
    operands = [parser.resolve(mask, colon_type(parser))]
    results = parser.arrow_types()
    if passthru is not None:
        if not results:
            raise parser.error("expects a result if passthru operand is provided", parser.op_start)
        operands.append(parser.resolve(passthru, results[0]))
    return vector.MaskOp.create(operands, results, attributes, [region])


@implements(vector.MaskOp.print)
def print_mask(op: vector.MaskOp, printer: Printer, /) -> None:
    first, *rest = op.mask_region.entry
    is_passthru_implied = op.passthru is None or [op.passthru.type] == support.types(op.results[:1])
    generic_unless(is_passthru_implied and type(first).print is not Operation.print)
    generic_unless(not any(terminator.attributes for terminator in rest))
    write(printer, " ", op.operands, f" {{ {first.OPERATION_NAME}")
    first.print(printer)
    printer.write(" }")
    printer.attr_dict(op.attributes)
    write(printer, " : ", op.mask.type)
    printer.arrow_types(support.types(op.results))


@implements(vector.MaskOp.get_maskable_op)
def masked_op(op: vector.MaskOp, /) -> Any:
    """None if the region only yields."""
    block = op.mask_region.entry
    return None if block.first_op is block.last_op else block.first_op


@implements(vector.MaskOp.has_passthru)
def has_passthru(op: vector.MaskOp, /) -> bool:
    return op.passthru is not None


@implements(vector.MaskOp.verify)
def verify_mask(op: vector.MaskOp, /) -> None:
    block = op.mask_region.entry
    if len(block.operations) > 2:
        raise op.op_error("expects only one operation to mask")
    if not isinstance(terminator := block.last_op, vector.YieldOp):
        raise op.op_error("expects a terminator within the mask region")
    if len(terminator.operands) != len(op.results):
        raise op.op_error("expects number of results to match mask region yielded values")
    if (inner := masked_op(op)) is None:
        return
    if _MASKABLE not in inner.INTERFACES:
        raise op.op_error("expects a MaskableOpInterface within the mask region")
    if len(inner.results) != len(op.results):
        raise op.op_error("expects number of results to match maskable operation number of results")
    if inner.results != terminator.operands:
        raise op.op_error(
            "expects all the results from the MaskableOpInterface to match all the values returned by the terminator"
        )
    if support.types(inner.results) != support.types(op.results):
        raise op.op_error("expects result type to match maskable operation result type")
    if sum(1 for result in op.results if isinstance(result.type, VectorType)) > 1:
        raise op.op_error("multiple vector results not supported")


def _supports_passthru(op: Operation) -> bool:
    """MLIR's definitions answer in C++ that is not translated, so an op of another dialect is taken at its word."""
    return isinstance(op, vector.TransferReadOp) or not op.OPERATION_NAME.startswith("vector.")


def verify_operands(op: vector.MaskOp) -> None:
    inner: Any = masked_op(op)
    if inner is None:
        return
    can_ask = is_available(getattr(type(inner), "get_expected_mask_type", None), Skipped.CHECKS)
    if can_ask and op.mask.type is not (expected := inner.get_expected_mask_type()):
        raise op.op_error(f"expects a '{expected}' mask for the maskable operation")
    if op.passthru is None:
        return
    if not _supports_passthru(inner):
        raise op.op_error("doesn't expect a passthru argument for this maskable operation")
    if len(op.results) != 1:
        raise op.op_error("expects result when passthru argument is provided")
    if op.passthru.type is not op.results[0].type:
        raise op.op_error("expects passthru type to match result type")


@implements(vector.ReductionOp.get_expected_mask_type, vector.MultiDimReductionOp.get_expected_mask_type)
def mask_of_source(op: Operation, /) -> Type:
    return mask_of(op.operands[0])


@implements(vector.OuterProductOp.get_expected_mask_type)
def mask_of_result(op: vector.OuterProductOp, /) -> Type:
    return mask_of(op.result)


@implements(vector.GatherOp.get_expected_mask_type)
def mask_of_indices(op: vector.GatherOp, /) -> Type:
    return mask_of(op.indices)


@implements(vector.ContractionOp.get_expected_mask_type)
def mask_of_loops(op: vector.ContractionOp, /) -> Type:
    extents = loop_extents(op, 0) | loop_extents(op, 1)
    return vector_of([extents[loop] for loop in sorted(extents)], i1)


@implements(vector.TransferReadOp.get_expected_mask_type, vector.TransferWriteOp.get_expected_mask_type)
def mask_of_transfer(op: Transfer, /) -> Type:
    return mask_type(vector_type(transferred(op)), op.permutation_map)
