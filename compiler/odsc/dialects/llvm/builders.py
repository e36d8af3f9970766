"""Builds the ops whose constructors differ between our definitions and MLIR's."""

from collections.abc import Sequence
from typing import TypeVar

from ods_dialects import llvm
from odsc.dialects.llvm.instructions import member_type, shuffled_type
from odsgen.ir import (
    Attribute,
    DenseArrayAttr,
    Operation,
    StringAttr,
    SymbolRefAttr,
    Type,
    Value,
    as_value,
    i32,
    support,
)

_Op = TypeVar("_Op", bound=Operation)


def _build(cls: type[_Op], operands: Sequence[Value], result: Type | None, attributes: dict[str, Attribute]) -> _Op:
    op = cls.__new__(cls)
    Operation.__init__(op, operands, support.listed(result), attributes)
    return op


def extract_value(container: Value, position: DenseArrayAttr) -> Value:
    return _build(llvm.ExtractValueOp, [container], member_type(container.type, position), {"position": position}).res


def shuffle(first: Value, second: Value, lanes: Sequence[int]) -> Value:
    mask = DenseArrayAttr(i32, lanes)
    return _build(llvm.ShuffleVectorOp, [first, second], shuffled_type(first.type, mask), {"mask": mask}).res


def _without_bundles(operands: Sequence[Value]) -> dict[str, Attribute]:
    return {"operandSegmentSizes": support.sizes(operands, ()), "op_bundle_sizes": support.sizes()}


def build_call(
    result: Type | None, arguments: Sequence[Value | Operation], callee: str | None, **attributes: Attribute
) -> llvm.CallOp:
    """With no `callee`, the first argument points to the function."""
    operands = [as_value(argument) for argument in arguments]
    if callee is not None:
        attributes["callee"] = SymbolRefAttr(callee)
    return _build(llvm.CallOp, operands, result, attributes | _without_bundles(operands))


def call_intrinsic(result: Type | None, name: str, arguments: Sequence[Value], **attributes: Attribute) -> Operation:
    attributes = {"intrin": StringAttr(name), **attributes}
    return _build(llvm.CallIntrinsicOp, arguments, result, attributes | _without_bundles(arguments))
