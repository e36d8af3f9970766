"""Hooks of the ub dialect."""

from ods_dialects import ub
from odsc.dialects._utils.constants import fold_constant
from odsc.dialects._utils.hooks import implements
from odsgen.ir import Attribute, Operation, Type

ub.DIALECT.allows_inlining = True


@ub.DIALECT.constant_materializer
def materialize_poison(value: Attribute, type: Type) -> Operation | None:
    return ub.PoisonOp(type, value=value) if "mlir::ub::PoisonAttrInterface" in value.INTERFACES else None


implements(ub.PoisonOp.fold)(fold_constant)
