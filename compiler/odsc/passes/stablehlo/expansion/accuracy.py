"""Honours the accuracy that a function asks for, and the algorithm of a product. `limitations.py` refuses the rest."""

from __future__ import annotations

from ods_dialects import stablehlo
from odsc.dialects._utils.sizes import bit_width
from odsc.dialects._utils.tensors import element_of, shape_of
from odsc.dialects.stablehlo.accuracy import TF32, asked_accuracy, rounding_types
from odsc.passes.stablehlo.expansion.arrays import Array, expands
from odsgen.ir import ComplexType, InsertionPoint, Operation, Type, f32, f64


@expands(*(op for op in stablehlo.DIALECT.operations.values() if "result_accuracy" in op.INHERENT))
def _accurate_function(op: Operation, x: Array) -> Array | None:
    if not asked_accuracy(op):
        return None
    wide = x.to(ComplexType(f64) if isinstance(x.element, ComplexType) else f64)
    return Array(InsertionPoint.current().insert(op.create([wide.value], [wide.type()])).result).to(x.element)


def _rounded(x: Array, precision: Type | None) -> Array:
    if precision is TF32:
        return Array(stablehlo.ReducePrecisionOp(x.value, 8, 10).result)
    return x if precision is None else x.to(precision)


@expands(stablehlo.DotGeneralOp)
def _product_by_algorithm(op: stablehlo.DotGeneralOp, *operands: Array) -> Array | None:
    if op.algorithm is None:
        return None
    element, numbers = element_of(op.result), op.dot_dimension_numbers
    wide = max([f32, element, op.algorithm.accumulation_type, *(each.element for each in operands)], key=bit_width)
    lhs, rhs = (_rounded(*each).to(wide) for each in zip(operands, rounding_types(op.algorithm), strict=True))
    product = stablehlo.DotGeneralOp(lhs.type(shape_of(op.result)), lhs.value, rhs.value, numbers)
    return Array(product.result).to(element)
