"""Checks of the `bufferization.*` attributes on other dialects' ops, and on the arguments of functions."""

from odsc.dialects._utils.hooks import implements
from odsgen.ir import Attribute, BoolAttr, Operation, StringAttr, effects, hooks_of
from odsgen.ir.builtin.attributes import MEMREF_LAYOUT
from odsgen.ir.builtin.shaped import is_builtin

_ACCESSES = ("none", "read", "write", "read-write")


@implements(hooks_of("bufferization").verify_operation_attribute)
def verify_op_attribute(op: Operation, name: str, value: Attribute, /) -> None:
    if name != "bufferization.manual_deallocation":
        raise op.error(f"attribute '\"{name}\"' not supported as an op attribute by the bufferization dialect")
    known = effects.own_effects(op)
    if known is not None and not any(kind in ("allocate", "free") for kind, _ in known):
        raise op.op_error(f"attribute '{name}' can be used only on ops that have an allocation and/or free side effect")


@implements(hooks_of("bufferization").verify_region_arg_attribute)
def verify_argument_attribute(op: Operation, region: int, argument: int, name: str, value: Attribute, /) -> None:
    match name.removeprefix("bufferization."):
        case "writable":
            if not isinstance(value, BoolAttr):
                raise op.error(f"'{name}' is expected to be a boolean attribute")
            if not op.regions[region].blocks:
                raise op.error(f"'{name}' is invalid on external functions")
        case "access":
            if not isinstance(value, StringAttr):
                raise op.error(f"'{name}' is expected to be a string attribute")
            if value.value not in _ACCESSES:
                raise op.error(f"invalid value for '{name}'")
        case "buffer_layout":
            if is_builtin(value) and MEMREF_LAYOUT not in value.INTERFACES:
                raise op.error(f"'{name}' is expected to be a memref layout attribute")
        case _:
            raise op.error(f"attribute '{name}' not supported as a region arg attribute by the bufferization dialect")
