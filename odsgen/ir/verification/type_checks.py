"""What the traits that relate operand and result types verify."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from odsgen.ir.builtin.attributes import DYNAMIC
from odsgen.ir.builtin.shaped import RankedTensorType, ShapedType, TensorType, VectorType, element_type_or_self
from odsgen.ir.builtin.types import FloatType
from odsgen.ir.shapes import broadcast_shapes, could_be_equal, could_have_one_shape, have_compatible_shapes

if TYPE_CHECKING:
    from odsgen.diagnostics import Diagnostic
    from odsgen.ir.operation import Operation
    from odsgen.ir.uniqued import Type


def _operand_types(op: Operation) -> list[Type]:
    if not op.operands:
        raise op.op_error("expected 1 or more operands, but found 0")
    return [operand.type for operand in op.operands]


def _all_types(op: Operation) -> list[Type]:
    operand_types = _operand_types(op)
    if not op.results:
        raise op.op_error("expected 1 or more results")
    return [result.type for result in op.results] + operand_types


def _all_same(items: Iterable[object]) -> bool:
    return len(set(items)) <= 1


def same_operand_type(op: Operation) -> None:
    if not _all_same([operand.type for operand in op.operands]):
        raise op.op_error("requires all operands to have the same type")


def same_operand_shape(op: Operation) -> None:
    if not could_have_one_shape(_operand_types(op)):
        raise op.op_error("requires the same shape for all operands")


def same_operand_element_type(op: Operation) -> None:
    if not _all_same(map(element_type_or_self, _operand_types(op))):
        raise op.op_error("requires the same element type for all operands")


def same_shape(op: Operation) -> None:
    if not could_have_one_shape(_all_types(op)):
        raise op.op_error("requires the same shape for all operands and results")


def same_element_type(op: Operation) -> None:
    if not _all_same(map(element_type_or_self, _all_types(op))):
        raise op.op_error("requires the same element type for all operands and results")


def same_type(op: Operation) -> None:
    first, *others = types = _all_types(op)
    if _all_same(types):
        return
    encoding = first.encoding if isinstance(first, RankedTensorType) else None
    for type in others:
        if element_type_or_self(type) is not element_type_or_self(first) or not have_compatible_shapes(type, first):
            raise op.op_error("requires the same type for all operands and results")
        if encoding is not None and not (isinstance(type, RankedTensorType) and type.encoding is encoding):
            raise op.op_error("requires the same encoding for all operands and results")
    # Where this trait is what infers the result types, they must be the first operand's exactly.
    if "mlir::InferTypeOpInterface" in op.INTERFACES and not hasattr(op, "infer_return_types"):
        inferred, actual = [op.operands[0].type] * len(op.results), types[: len(op.results)]
        if inferred != actual:
            raise wrong_inference(op, inferred, actual)


def quoted_types(types: Iterable[Type]) -> str:
    return ", ".join(f"'{type}'" for type in types)


def wrong_inference(op: Operation, inferred: Sequence[Type], actual: Sequence[Type]) -> Diagnostic:
    wanted, found = quoted_types(inferred), quoted_types(actual)
    return op.op_error(f"inferred type(s) {wanted} are incompatible with return type(s) of operation {found}")


def same_rank(op: Operation) -> None:
    operand_ranks = _ranks(_operand_types(op))
    result_ranks = _ranks([result.type for result in op.results])
    if len(operand_ranks) > 1:
        raise op.op_error("operands don't have matching ranks")
    if len(operand_ranks | result_ranks) > 1:
        raise op.op_error("result type has different rank than operands")


def _ranks(types: Iterable[Type]) -> set[int]:
    return {type.rank for type in types if isinstance(type, ShapedType) and type.has_rank}


def float_results(op: Operation) -> None:
    if not all(isinstance(element_type_or_self(result.type), FloatType) for result in op.results):
        raise op.op_error("requires a floating point type")


def _is_mappable(type: Type) -> bool:
    return isinstance(type, (VectorType, TensorType))


def elementwise(op: Operation) -> None:
    results = [result.type for result in op.results if _is_mappable(result.type)]
    operands = [operand.type for operand in op.operands if _is_mappable(operand.type)]
    if results and not operands:
        raise op.op_error("if a result is non-scalar, then at least one operand must be non-scalar")
    if not operands:
        return
    if not results:
        raise op.op_error("if an operand is non-scalar, then there must be at least one non-scalar result")
    if len(results) != len(op.results):
        raise op.op_error("if an operand is non-scalar, then all results must be non-scalar")
    if not _all_same(map(type, operands + results)) or not could_have_one_shape(operands + results):
        raise op.op_error("all non-scalar operands/results must have the same shape and base type")


def broadcastable(op: Operation) -> None:
    types = [value.type for value in (*op.operands, *op.results)]
    if any(isinstance(type, TensorType) for type in types) and any(isinstance(type, VectorType) for type in types):
        raise op.error("cannot broadcast vector with tensor")
    shapes = [operand.type.shape for operand in op.operands if isinstance(operand.type, RankedTensorType)]
    if not shapes:
        return
    expected: tuple[int, ...] | None = ()
    for shape in shapes:
        if (expected := broadcast_shapes(expected or (), shape)) is None:
            raise op.op_error("operands don't have broadcast-compatible shapes")
    for result in op.results:
        if isinstance(result.type, RankedTensorType) and expected:
            _check_broadcast_result(op, result.type.shape, expected)


def _check_broadcast_result(op: Operation, shape: Sequence[int], expected: Sequence[int]) -> None:
    if not could_be_equal(shape[-len(expected) :], expected):
        raise op.op_error(
            f"result type {_shape_text(shape)} not broadcast compatible "
            f"with broadcasted operands's shapes {_shape_text(expected)}"
        )


def _shape_text(shape: Sequence[int]) -> str:
    return "'" + "x".join("?" if size == DYNAMIC else str(size) for size in shape) + "'"


_HOLD_FOR_ONE_TYPE = {same_operand_type, same_shape, same_element_type, same_type, same_rank, elementwise}


def shortened(checks: list[Callable[[Operation], None]]) -> list[Callable[[Operation], None]]:
    """The same checks, but skipped at once for the usual op, whose operands and result all have one type."""

    def check_unless_one_type(op: Operation) -> None:
        if len(op.results) == 1 and op.operands:
            type = op.results[0].type
            for operand in op.operands:
                if operand.type is not type:
                    break
            else:
                return
        for check in checks:
            check(op)

    return [check_unless_one_type] if checks and _HOLD_FOR_ONE_TYPE.issuperset(checks) else checks
