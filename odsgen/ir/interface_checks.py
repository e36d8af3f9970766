"""What the core interfaces verify about the ops that have them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from odsgen.ir import interfaces, traits
from odsgen.ir.builtin.attributes import ArrayAttr, DictionaryAttr, StringAttr, TypeAttr
from odsgen.ir.builtin.types import FunctionType
from odsgen.ir.hooks import is_implemented
from odsgen.ir.operation import Operation
from odsgen.ir.symbols import symbol_visibility
from odsgen.ir.type_checks import quoted_types, wrong_inference
from odsgen.ir.uniqued import Type
from odsgen.ir.unregistered import UnregisteredOp


def _symbol(op: Operation) -> None:
    if "sym_name" not in op.attributes and "sym_name" in op.INHERENT:
        return  # its constraints passed, so the name is optional
    if not isinstance(op.attributes.get("sym_name"), StringAttr):
        raise op.op_error("requires string attribute 'sym_name'")
    visibility = op.attributes.get("sym_visibility")
    if visibility is not None and not isinstance(visibility, StringAttr):
        raise op.op_error(
            f"requires visibility attribute 'sym_visibility' to be a string attribute, but got {visibility}"
        )
    if symbol_visibility(op) not in ("public", "private", "nested"):
        raise op.op_error(f'visibility expected to be one of ["public", "private", "nested"], but got {visibility}')
    if _is_declaration(op) and symbol_visibility(op) == "public":
        raise op.op_error("symbol declaration cannot have public visibility")
    parent = op.parent
    if parent is not None and not parent.has_trait(traits.SymbolTable) and not isinstance(parent, UnregisteredOp):
        raise op.op_error("symbol's parent must have the SymbolTable trait")


def _is_declaration(op: Operation) -> bool:
    """Of the function-like ops, only those with a visibility of their own can be private declarations."""
    is_function = isinstance(op, interfaces.FunctionOpInterface) and "sym_visibility" in op.INHERENT
    return is_function and _builtin_signature(op) is not None and not any(region.blocks for region in op.regions)


def _builtin_signature(op: Operation) -> FunctionType | None:
    signature = op.attributes.get("function_type")
    return signature.value if isinstance(signature, TypeAttr) and isinstance(signature.value, FunctionType) else None


def _function(op: Operation) -> None:
    signature = _builtin_signature(op)
    if signature is None:
        return
    _signature_attributes(op, "arg_attrs", "argument", len(signature.inputs))
    _signature_attributes(op, "res_attrs", "result", len(signature.results))
    if len(op.regions) != 1:
        raise op.op_error("expects one region")
    if not op.regions[0].blocks:
        return
    arguments = op.regions[0].entry.arguments
    if len(arguments) != len(signature.inputs):
        raise op.op_error(f"entry block must have {len(signature.inputs)} arguments to match function signature")
    for argument, type in zip(arguments, signature.inputs, strict=True):
        if argument.type is not type:
            raise op.op_error(
                f"type of entry block argument #{argument.index}('{argument.type}') must match the type of "
                f"the corresponding argument in function signature('{type}')"
            )


def _signature_attributes(op: Operation, name: str, kind: str, count: int) -> None:
    dictionaries = op.attributes.get(name)
    if not isinstance(dictionaries, ArrayAttr):
        return
    if len(dictionaries.elements) != count:
        raise op.op_error(
            f"expects {kind} attribute array to have the same number of elements as the number of "
            f"function {kind}s, got {len(dictionaries.elements)}, but expected {count}"
        )
    for dictionary in dictionaries.elements:
        if not isinstance(dictionary, DictionaryAttr):
            raise op.op_error(f"expects {kind} attribute dictionary to be a DictionaryAttr, but got `{dictionary}`")
        if any("." not in key for key in dictionary):
            raise op.op_error(f"{kind}s may only have dialect attributes")


def _branch(op: interfaces.BranchOpInterface) -> None:
    for index, block in enumerate(op.successors):
        operands = op.get_successor_operands(index)
        if len(operands) != len(block.arguments):
            raise op.error(
                f"branch has {len(operands)} operands for successor #{index}, "
                f"but target block has {len(block.arguments)}"
            )
        for operand, argument in zip(operands, block.arguments, strict=True):
            if operand.type is not argument.type:
                raise op.error(f"type mismatch for bb argument #{argument.index} of successor #{index}")


def _cast(op: interfaces.CastOpInterface) -> None:
    inputs, outputs = [operand.type for operand in op.operands], [result.type for result in op.results]
    if not outputs:
        raise op.op_error("expected at least one result for cast operation")
    if not op.are_cast_compatible(inputs, outputs):
        raise op.op_error(f"operand {_named(inputs)} and result {_named(outputs)} are cast incompatible")


def _named(types: list[Type]) -> str:
    return f"{'type' if len(types) == 1 else 'types'} {quoted_types(types) or '[]'}"


def _inferred_types(op: interfaces.InferTypeOpInterface) -> None:
    inferred = list(op.infer_return_types(op.operands, op.attributes, op.regions))
    actual = [result.type for result in op.results]
    if inferred == actual:
        return
    is_compatible = getattr(op, "is_compatible_return_types", None)
    if is_compatible is None or (is_implemented(is_compatible) and not is_compatible(inferred, actual)):
        raise wrong_inference(op, inferred, actual)


class InterfaceCheck(NamedTuple):
    interface: type[interfaces.Interface]
    check: Callable[[Any], None]
    needs: str | None = None  # the hook that the check calls
    after_regions: bool = False


INTERFACE_CHECKS = (
    InterfaceCheck(interfaces.SymbolOpInterface, _symbol),
    InterfaceCheck(interfaces.FunctionOpInterface, _function),
    InterfaceCheck(interfaces.BranchOpInterface, _branch, "get_successor_operands"),
    InterfaceCheck(interfaces.CastOpInterface, _cast, "are_cast_compatible"),
    InterfaceCheck(interfaces.InferTypeOpInterface, _inferred_types, "infer_return_types", after_regions=True),
)
