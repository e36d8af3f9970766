"""Hooks of the builtin dialect's two ops."""

from collections.abc import Sequence

from ods_dialects import builtin
from odsc.dialects._utils.hooks import implements
from odsgen.ir import Attribute, Value, support

_DATA_LAYOUT = "mlir::DataLayoutSpecInterface"


@implements(builtin.ModuleOp.verify)
def verify_module(op: builtin.ModuleOp, /) -> None:
    for name in sorted(op.attributes):
        if "." not in name and name not in op.INHERENT:
            raise op.op_error(f"can only contain attributes with dialect-prefixed names, found: '{name}'")
    if sum(1 for attribute in op.attributes.values() if _DATA_LAYOUT in attribute.INTERFACES) > 1:
        raise op.op_error("expects at most one data layout attribute")


@implements(builtin.UnrealizedConversionCastOp.verify)
def verify_cast(op: builtin.UnrealizedConversionCastOp, /) -> None:
    if not op.results:
        raise op.op_error("expected at least one result for cast operation")


@implements(builtin.UnrealizedConversionCastOp.fold)
def fold_cast(op: builtin.UnrealizedConversionCastOp, _: Sequence[Attribute | None], /) -> Sequence[Value] | None:
    """A cast to the same types, or back to the types that the cast before it took."""
    wanted = support.types(op.results)
    candidates = [op.operands]
    earlier = op.operands[0].defining_op if op.operands else None
    if isinstance(earlier, builtin.UnrealizedConversionCastOp) and earlier.results == op.operands:
        candidates.append(earlier.operands)
    return next((values for values in candidates if support.types(values) == wanted), None)
