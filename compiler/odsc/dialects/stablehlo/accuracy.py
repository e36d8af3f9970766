"""Which of the accuracies and algorithms that an op may ask for can be promised."""

from __future__ import annotations

from ods_dialects import stablehlo
from odsc.dialects._utils.tensors import element_of
from odsgen.ir import FloatType, Operation, Type, bf16, f16, f32, f64

TF32 = FloatType("tf32")
_FLOATS = (f16, bf16, f32, f64)
_ULPS_IN_DOUBLE = 4  # a narrower type is computed in f64, and so is within 1


def asked_accuracy(op: Operation) -> stablehlo.ResultAccuracyAttr | None:
    accuracy = op.attributes.get("result_accuracy")
    if isinstance(accuracy, stablehlo.ResultAccuracyAttr) and accuracy.mode.value.name != "DEFAULT":
        return accuracy
    return None


def can_meet(accuracy: stablehlo.ResultAccuracyAttr, element: Type) -> bool:
    """An absolute tolerance alone is never promised."""
    if accuracy.mode.value.name == "HIGHEST":
        return True
    if not isinstance(element, FloatType):
        return False
    allowed = max(accuracy.ulps, accuracy.rtol * 2**element.format.fraction_bits)
    return bool(allowed >= (_ULPS_IN_DOUBLE if element is f64 else 1))


def rounding_types(algorithm: stablehlo.DotAlgorithmAttr) -> list[Type | None]:
    """What each operand is rounded to. Several components or products stand for the operand's own precision."""
    if max(algorithm.lhs_component_count, algorithm.rhs_component_count, algorithm.num_primitive_operations) > 1:
        return [None, None]
    return [algorithm.lhs_precision_type, algorithm.rhs_precision_type]


def can_follow(op: stablehlo.DotGeneralOp, algorithm: stablehlo.DotAlgorithmAttr) -> bool:
    types = [algorithm.accumulation_type, *map(element_of, op.operands + op.results)]
    return all(each in _FLOATS for each in types) and set(rounding_types(algorithm)) <= {None, TF32, *_FLOATS}
