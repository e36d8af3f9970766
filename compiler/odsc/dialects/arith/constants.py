"""arith.constant, which also holds what the folders of the other dialects compute."""

from collections.abc import Sequence

from ods_dialects import arith
from odsc.dialects._utils.constants import fold_constant
from odsc.dialects._utils.hooks import implements
from odsc.dialects.ub import materialize_poison
from odsgen.ir import (
    Attribute,
    DenseElementsAttr,
    ElementsAttr,
    FloatAttr,
    IntegerAttr,
    IntegerType,
    Operation,
    Type,
    VectorType,
    i1,
    index,
)

_NUMERIC = (IntegerAttr, FloatAttr, ElementsAttr)

_WIDEST_NAMED = 8192  # Python refuses to write many more bits in decimal


def _has_sign(type: Type) -> bool:
    return isinstance(type, IntegerType) and not type.is_signless


@arith.DIALECT.constant_materializer
def materialize_constant(value: Attribute, type: Type) -> Operation | None:
    if isinstance(value, _NUMERIC) and value.type is type and not _has_sign(type):
        return arith.ConstantOp(value)
    return materialize_poison(value, type)


@implements(arith.ConstantOp.verify)
def verify_constant(op: arith.ConstantOp, /) -> None:
    value, type = op.attributes["value"], op.results[0].type
    if _has_sign(type):
        raise op.op_error("integer return type must be signless")
    if not isinstance(value, _NUMERIC):
        raise op.op_error("value must be an integer, float, or elements attribute")
    is_splat = isinstance(value, DenseElementsAttr) and value.is_splat
    if isinstance(type, VectorType) and type.is_scalable and not is_splat:
        raise op.op_error(
            "intializing scalable vectors with elements attribute is not supported unless it's a vector splat"
        )


implements(arith.ConstantOp.fold)(fold_constant)


@implements(arith.ConstantOp.get_asm_result_names)
def name_constant(op: arith.ConstantOp, /) -> Sequence[str]:
    value = op.attributes["value"]
    if not isinstance(value, IntegerAttr) or value.value.bit_length() > _WIDEST_NAMED:
        return ("cst",)
    if value.type is index:
        return (f"c{value.value}",)
    if value.type is i1:
        return ("true" if value.value else "false",)
    return (f"c{value.value}_i{value.type.width}",)


@implements(arith.MulIOp.get_asm_result_names)
def name_multiple_of_vscale(op: arith.MulIOp, /) -> Sequence[str | None]:
    if op.results[0].type is index:
        for scale, factor in (op.operands, reversed(op.operands)):
            is_vscale = isinstance(scale.owner, Operation) and scale.owner.OPERATION_NAME == "vector.vscale"
            if is_vscale and isinstance(factor.owner, arith.ConstantOp):
                return (f"{name_constant(factor.owner)[0]}_vscale",)
    return (None,)
