"""Keeps the constructors and accessors of the llvm dialect that the earlier release generated differently."""

import functools
from collections.abc import Callable
from typing import Any

from odsgen.ir import ArrayAttr, Attribute, Operation, StringAttr, Value, support
from odsgen.ir.loading.sites import Function, Namespace

# What a structure has if its definition knows only literal ones.
_LITERAL_STRUCT = {"identifier": None, "is_packed": False, "is_opaque": False, "is_reference": False}


def _call(construct: Function) -> Function:
    def __init__(
        self: Any,
        result: Any,
        callee_operands: Any,
        op_bundle_operands: Any = (),
        *,
        op_bundle_sizes: Any = (),
        **named: Any,
    ) -> None:
        construct(self, result, callee_operands, op_bundle_operands or (), **named)

    return __init__


def _intrinsic_call(construct: Function) -> Function:
    def __init__(
        self: Any,
        result: Any,
        intrin: Any,
        args: Any,
        op_bundle_operands: Any = (),
        *,
        op_bundle_sizes: Any = (),
        **named: Any,
    ) -> None:
        construct(self, result, intrin, args, op_bundle_operands or (), **named)

    return __init__


def _global(construct: Function) -> Function:
    def __init__(self: Any, global_type: Any, sym_name: Any, linkage: Any = None, **named: Any) -> None:
        construct(self, global_type, sym_name, self.DEFAULTS["linkage"] if linkage is None else linkage, **named)

    return __init__


def _masked_read(construct: Function) -> Function:
    """`pass_thru` was required, and came before `alignment`."""

    def as_before(
        self: Any, res: Any, data: Any, mask: Any, pass_thru: Any = None, alignment: Any = None, **named: Any
    ) -> None:
        construct(self, res, data, mask, pass_thru=pass_thru, alignment=alignment, **named)

    @functools.wraps(as_before)
    def __init__(*arguments: Any, **named: Any) -> None:
        is_as_before = "data" in named or (len(arguments) > 4 and isinstance(arguments[4], Value | Operation))
        (as_before if is_as_before else construct)(*arguments, **named)

    return __init__


def _function(construct: Function) -> Function:
    """`passthrough` was a list of strings."""

    @functools.wraps(construct)
    def __init__(*arguments: Any, passthrough: Any = None, **named: Any) -> None:
        if passthrough is not None and not isinstance(passthrough, Attribute):
            passthrough = ArrayAttr(StringAttr(it) if isinstance(it, str) else it for it in passthrough)
        construct(*arguments, passthrough=passthrough, **named)

    return __init__


def _passthrough(op: Any) -> tuple[str | Attribute, ...] | None:
    entries = op.attributes.get("passthrough")
    return None if entries is None else tuple(it.value if isinstance(it, StringAttr) else it for it in entries)


_CONSTRUCTORS: dict[str, Callable[[Function], Function]] = {
    "CallOp": _call,
    "CallIntrinsicOp": _intrinsic_call,
    "GlobalOp": _global,
    "LLVMFuncOp": _function,
    "MaskedGatherOp": _masked_read,
    "MaskedLoadOp": _masked_read,
}


def restore(namespace: Namespace) -> None:
    struct = namespace.get("LLVMStructType")
    if struct and "identifier" not in struct.PARAMETERS:
        for name, value in _LITERAL_STRUCT.items():
            setattr(struct, name, value)
    elif struct and "LLVMFuncOp" in namespace:  # today's definitions
        namespace["LLVMFuncOp"].passthrough = property(_passthrough)
        namespace["MaskedGatherOp"].data = namespace["MaskedGatherOp"].ptrs
        # MLIR requires these, but the earlier release read generic forms without them.
        namespace["GlobalOp"].DEFAULTS["linkage"] = namespace["LinkageAttr"]("external")
        for name in ("CallOp", "CallIntrinsicOp"):
            namespace[name].DEFAULTS["op_bundle_sizes"] = support.sizes()
        for name, adapt in _CONSTRUCTORS.items():
            namespace[name].__init__ = adapt(namespace[name].__init__)
