"""Lowerings for the ops that only pass values on, and so need new types and nothing else."""

from __future__ import annotations

from collections.abc import Sequence
from types import NotImplementedType

from ods_dialects import affine, arith, cf, func, scf
from odsc.dialects._utils.region_rewrites import recreate
from odsc.passes.conversion import Conversion, Lowerings
from odsgen.ir import Attribute, FunctionType, Operation, TypeAttr, Value, support

__all__ = ["CONTROL_FLOW", "retype"]

CONTROL_FLOW = Lowerings()


@CONTROL_FLOW(
    *(func.FuncOp, func.CallOp, func.ReturnOp),
    *(cf.BranchOp, cf.CondBranchOp, cf.SwitchOp),
    *(scf.ForOp, scf.IfOp, scf.WhileOp, scf.IndexSwitchOp, scf.ExecuteRegionOp, scf.YieldOp, scf.ConditionOp),
    *(scf.ParallelOp, scf.ReduceOp, scf.ReduceReturnOp),
    *(affine.AffineForOp, affine.AffineIfOp, affine.AffineYieldOp),
    arith.SelectOp,
)
def retype(op: Operation, operands: Sequence[Value], conversion: Conversion) -> Operation | NotImplementedType:
    """The same op, with converted operands, results and block arguments, and for a function its signature."""
    for region in op.regions:
        conversion.retype_arguments(region)
    result_types = conversion.types(support.types(op.results))
    attributes = op.attributes | _converted_signature(op, conversion)
    if (tuple(operands), result_types, attributes) == (op.operands, support.types(op.results), op.attributes):
        return NotImplemented  # type: ignore[no-any-return]
    return recreate(op, operands, result_types, attributes)


def _converted_signature(op: Operation, conversion: Conversion) -> dict[str, Attribute]:
    match op.attributes.get("function_type"):
        case TypeAttr(value=FunctionType(inputs=inputs, results=results)):
            return {"function_type": TypeAttr(FunctionType(conversion.types(inputs), conversion.types(results)))}
    return {}
