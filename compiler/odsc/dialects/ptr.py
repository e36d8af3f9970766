"""The type inference that the syntax of the ptr dialect needs, for MLIR's own definitions of it."""

from collections.abc import Sequence

from odsc.dialects._utils.hooks import implements
from odsgen.ir import Diagnostic, ShapedType, Type, Value, hooks_of


@implements(hooks_of("ptr.ptr_add").infer_return_types)
def infer_address(cls: object, operands: Sequence[Value], attributes: object, regions: object, /) -> list[Type]:
    """The type of the base, in the shape of whichever operand has one."""
    base, offset = (operand.type for operand in operands)
    if not isinstance(offset, ShapedType):
        return [base]
    if not isinstance(base, ShapedType):
        return [offset.with_element_type(base)]
    if type(base) is not type(offset):
        raise Diagnostic("the shaped containers type must match")
    if base.shape != offset.shape:
        raise Diagnostic("shapes of base and offset must match")
    return [base]
