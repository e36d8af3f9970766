"""What the stablehlo dialect needs by hand. The hooks serve the StableHLO project's own definitions too."""

from __future__ import annotations

from collections.abc import Sequence

from ods_dialects import stablehlo
from odsc.dialects._utils.constants import fold_constant
from odsc.dialects._utils.hooks import implements_for
from odsc.dialects._utils.tensors import element_of
from odsc.dialects.stablehlo import (  # noqa: F401 (they fill the tables of rules)
    call_verifiers,
    communication_verifiers,
    dimension_syntax,
    indexing_verifiers,
    numeric_verifiers,
    region_syntax,
    syntax,
    verifiers,
)
from odsc.dialects.stablehlo.rules import bind_rules
from odsgen.ir import Attribute, DenseElementsAttr, IntegerType, Operation, Region, Type

__all__ = ["dimension_syntax", "region_syntax", "syntax", "verifiers"]

bind_rules("stablehlo")
stablehlo.DIALECT.allows_inlining = True


@stablehlo.DIALECT.constant_materializer
def materialize_constant(value: Attribute, type: Type) -> Operation | None:
    return stablehlo.ConstantOp(value) if isinstance(value, DenseElementsAttr) and value.type is type else None


implements_for("fold", "stablehlo.constant")(fold_constant)


@implements_for("get_asm_result_names", "stablehlo.constant")
def name_constant(op: stablehlo.ConstantOp, /) -> Sequence[str | None]:
    return ["c" if isinstance(element_of(op.output), IntegerType) else "cst"]


@implements_for("get_asm_block_argument_names", "stablehlo.while")
def name_carried_values(op: stablehlo.WhileOp, region: Region, /) -> Sequence[str | None]:
    return ["iterArg"] * len(region.entry.arguments)
