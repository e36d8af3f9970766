"""Hooks of the complex dialect."""

from collections.abc import Sequence
from typing import cast

from ods_dialects import complex
from odsc.dialects._utils.canonicalization import load_patterns_lazily
from odsc.dialects._utils.constants import materialize_in
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.sizes import bit_width
from odsc.dialects.complex import folds, numbers  # noqa: F401
from odsgen.ir import ArrayAttr, Attribute, ComplexType, FloatAttr, FloatType, IntegerAttr, IntegerType, Operation, Type

complex.DIALECT.allows_inlining = True
load_patterns_lazily(complex.DIALECT)


@complex.DIALECT.constant_materializer
def materialize_constant(value: Attribute, type: Type) -> Operation | None:
    if isinstance(type, ComplexType) and isinstance(value, ArrayAttr):
        return complex.ConstantOp(type, value)
    return materialize_in("arith", value, type)


@implements(complex.ConstantOp.verify)
def verify_constant(op: complex.ConstantOp, /) -> None:
    parts = cast(ArrayAttr, op.attributes["value"]).elements
    if len(parts) != 2:
        raise op.op_error("requires 'value' to be a complex constant, represented as array of two values")
    real, imaginary = parts
    if not (isinstance(real, FloatAttr | IntegerAttr) and isinstance(imaginary, FloatAttr | IntegerAttr)):
        raise op.op_error("requires attribute's elements to be float or integer attributes")
    expected = cast(ComplexType, op.result.type).element_type
    if real.type is not expected or imaginary.type is not expected:
        raise op.op_error(
            f"requires attribute's element types ('{real.type}', '{imaginary.type}') "
            f"to match the element type of the op's return type ('{expected}')"
        )


@implements(complex.ConstantOp.get_asm_result_names)
def name_constant(op: complex.ConstantOp, /) -> Sequence[str]:
    return ("cst",)


@implements(complex.BitcastOp.verify)
def verify_bitcast(op: complex.BitcastOp, /) -> None:
    source, result = op.operand.type, op.result.type
    if source is result:
        return
    for name, type in (("operand", source), ("result", result)):
        if not isinstance(type, IntegerType | FloatType | ComplexType):
            raise op.op_error(f"{name} must be int/float/complex")
    if isinstance(source, ComplexType) == isinstance(result, ComplexType):
        raise op.op_error("requires that either input or output has a complex type")
    if bit_width(source) != bit_width(result):
        raise op.op_error("casting bitwidths do not match")
