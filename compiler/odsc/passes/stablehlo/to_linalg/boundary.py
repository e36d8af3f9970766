"""Tensors as they lie outside the compiled code, in arguments, results and constants: as NumPy's arrays do."""

from __future__ import annotations

from typing import Any

from ods_dialects import arith, stablehlo
from odsc.dialects._utils.sizes import bit_width
from odsc.dialects._utils.tensors import element_of, real_type, shape_of, uniform_value
from odsc.passes.scalar.numbers import Complex, Integer, Number
from odsc.passes.stablehlo.to_linalg.generic import Generic, Subscripts, generate
from odsc.passes.stablehlo.to_linalg.legalizer import RULES, Legalizer
from odsc.passes.stablehlo.to_linalg.tensors import Tensor, cell_type, squeezed
from odsgen.ir import AffineConstant, ComplexType, DenseElementsAttr, IntegerType, RankedTensorType, Value


def array_type(type: RankedTensorType) -> RankedTensorType:
    """The two parts of a complex number lie side by side."""
    shape = (*type.shape, 2) if isinstance(type.element_type, ComplexType) else type.shape
    return RankedTensorType(squeezed(shape, shape), cell_type(type.element_type))


def from_array(array: Value, type: RankedTensorType) -> Tensor:
    if not isinstance(type.element_type, ComplexType):
        return Tensor.of(type.shape, type.element_type, [array])
    pairs = Tensor.of((*type.shape, 2), real_type(type.element_type), [array])

    def number_at(generic: Generic, at: Subscripts) -> Number:
        return Complex.joined(*(generic.read(pairs, [*at, AffineConstant(part)]) for part in range(2)))

    return generate(type.shape, type.element_type, number_at)


def to_array(tensor: Tensor) -> Value:
    def part_at(generic: Generic, at: Subscripts) -> Any:
        number = generic.read(tensor, at[:-1])
        return number.real().choose(generic.number(at[-1], 2).equals(0), number.imag())

    if isinstance(tensor.element, ComplexType):
        return generate((*tensor.shape, 2), real_type(tensor.element), part_at).materialized()[0]
    return tensor.materialized()[0]


@RULES(stablehlo.ConstantOp)
def _constant(_: Legalizer, op: stablehlo.ConstantOp) -> Tensor:
    elements, element, number = op.attributes["value"], element_of(op.result), uniform_value(op.result)
    assert isinstance(elements, DenseElementsAttr) and isinstance(elements.type, RankedTensorType)
    if number is None:
        array = arith.ConstantOp(DenseElementsAttr.from_bytes(array_type(elements.type), elements.data))
        return from_array(array.result, elements.type)
    if isinstance(number, float) and number != number:  # a Python float would not keep the bits of a NaN
        bits = Integer.constant(IntegerType(bit_width(element)), int.from_bytes(elements.data, "little"))
        return Tensor.splat(shape_of(op.result), bits.reinterpreted(element))
    return Tensor.splat(shape_of(op.result), Number.kind_of(element).constant(element, number))
