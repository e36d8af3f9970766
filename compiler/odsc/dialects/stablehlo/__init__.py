"""What the stablehlo dialect needs by hand."""

from __future__ import annotations

from collections.abc import Sequence

from ods_dialects import stablehlo
from odsc.dialects.stablehlo import dimension_syntax, region_syntax, syntax, verifiers
from odsc.dialects.stablehlo.tensors import element_of
from odsgen.ir import Attribute, DenseElementsAttr, IntegerType, Operation, Region, Type, implements

__all__ = ["dimension_syntax", "region_syntax", "syntax", "verifiers"]

stablehlo.DIALECT.allows_inlining = True


@stablehlo.DIALECT.constant_materializer
def materialize_constant(value: Attribute, type: Type) -> Operation | None:
    return stablehlo.ConstantOp(value) if isinstance(value, DenseElementsAttr) and value.type is type else None


@implements(stablehlo.ConstantOp.get_asm_result_names)
def name_constant(op: stablehlo.ConstantOp, /) -> Sequence[str | None]:
    return ["c" if isinstance(element_of(op.output), IntegerType) else "cst"]


@implements(stablehlo.WhileOp.get_asm_block_argument_names)
def name_carried_values(op: stablehlo.WhileOp, region: Region, /) -> Sequence[str | None]:
    return ["iterArg"] * len(region.entry.arguments)
