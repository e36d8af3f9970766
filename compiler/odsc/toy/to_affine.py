"""Lowers the toy dialect to affine loops over memrefs. Only `toy.print` stays."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from types import NotImplementedType

import numpy as np

from ods_dialects import arith, func, memref, toy
from odsc.dialects._utils import builders
from odsc.dialects._utils.tensors import shape_of
from odsc.dialects.affine.maps import AppliedMap
from odsc.passes import Analyses, Pass
from odsc.passes.conversion import Conversion, Lowerings, TypeConverter, convert
from odsgen.ir import (
    AffineConstant,
    AffineDim,
    AffineExpr,
    DenseElementsAttr,
    FunctionType,
    InsertionPoint,
    MemRefType,
    Operation,
    RankedTensorType,
    Type,
    Value,
    f64,
)
from odsgen.ir.builtin.shaped import row_major_strides
from odsgen.ir.operation import block_of

_MOST_REPEATED_STORES = 64
_SCALAR_OPS = {toy.AddOp.OPERATION_NAME: arith.AddFOp, toy.MulOp.OPERATION_NAME: arith.MulFOp}

lowers = Lowerings()


@dataclass
class ToyToAffine(Pass):
    """Lower Toy's tensors to memrefs and its ops to affine loops."""

    NAME = "toy-to-affine"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        convert(op, lowers, TypeConverter(_as_memref), _is_legal)


def _as_memref(type: Type) -> Type | None:
    if isinstance(type, RankedTensorType) and type.has_static_shape:
        return MemRefType(type.shape, type.element_type)
    return None


def _is_legal(op: Operation) -> bool:
    if isinstance(op, toy.PrintOp):
        return isinstance(op.input.type, MemRefType)
    return not op.OPERATION_NAME.startswith(("toy.", "builtin."))


def _result_buffer(op: Operation) -> Value:
    """A buffer that lives as long as the function: Toy has no control flow."""
    type, block = _as_memref(op.result.type), block_of(op)
    if type is None:
        raise op.op_error(f"cannot be lowered, because the shape of '{op.result.type}' is not known")
    buffer = memref.AllocOp(type, [], [], ip=InsertionPoint.at_block_begin(block)).memref
    memref.DeallocOp(buffer, ip=InsertionPoint.at_block_terminator(block))
    return buffer


def _each_element(buffer: Value) -> AbstractContextManager[list[Value]]:
    return builders.inside_nested(builders.affine_for(0, size) for size in shape_of(buffer))


@lowers(toy.FuncOp)
def lower_main(op: toy.FuncOp, operands: Sequence[Value], conversion: Conversion) -> None:
    if op.sym_name != "main":
        raise op.op_error("cannot be lowered: only 'main' and the private functions that it calls can")
    if op.function_type is not FunctionType((), ()):
        raise op.error("expected 'main' to have 0 inputs and 0 results")
    builders.function("main", (), ()).body.set_blocks(op.body.take_blocks())


@lowers(toy.ReturnOp)
def lower_return(op: toy.ReturnOp, operands: Sequence[Value], conversion: Conversion) -> None:
    func.ReturnOp([])


@lowers(toy.PrintOp)
def lower_print(op: toy.PrintOp, operands: Sequence[Value], conversion: Conversion) -> NotImplementedType:
    op.set_operands(operands)
    return NotImplemented  # type: ignore[no-any-return]


@lowers(toy.ConstantOp)
def lower_constant(op: toy.ConstantOp, operands: Sequence[Value], conversion: Conversion) -> Value:
    buffer, literal = _result_buffer(op), op.attributes["value"]
    assert isinstance(literal, DenseElementsAttr)
    numbers = literal.to_numpy()
    if literal.is_splat and numbers.size > _MOST_REPEATED_STORES:
        number = builders.constant(f64, float(numbers.flat[0]))
        with _each_element(buffer) as indices:
            builders.affine_store(number, buffer, indices)
    else:
        for position, element in np.ndenumerate(numbers):
            builders.affine_store(builders.constant(f64, float(element)), buffer, position)
    return buffer


@lowers(toy.AddOp, toy.MulOp)
def lower_binary(op: Operation, operands: Sequence[Value], conversion: Conversion) -> Value:
    buffer = _result_buffer(op)
    with _each_element(buffer) as indices:
        lhs, rhs = (builders.affine_load(operand, indices) for operand in operands)
        builders.affine_store(_SCALAR_OPS[op.OPERATION_NAME](lhs, rhs).result, buffer, indices)
    return buffer


@lowers(toy.TransposeOp)
def lower_transpose(op: toy.TransposeOp, operands: Sequence[Value], conversion: Conversion) -> Value:
    buffer = _result_buffer(op)
    with _each_element(buffer) as indices:
        builders.affine_store(builders.affine_load(operands[0], indices[::-1]), buffer, indices)
    return buffer


@lowers(toy.ReshapeOp)
def lower_reshape(op: toy.ReshapeOp, operands: Sequence[Value], conversion: Conversion) -> Value:
    buffer, source = _result_buffer(op), shape_of(operands[0])
    if 0 in shape_of(buffer):
        return buffer
    position: AffineExpr = AffineConstant(0)
    for axis, stride in enumerate(row_major_strides(shape_of(buffer))):
        position += AffineDim(axis) * stride
    subscripts = [position // stride % size for size, stride in zip(source, row_major_strides(source), strict=True)]
    with _each_element(buffer) as indices:
        element = builders.affine_load(operands[0], AppliedMap.of(indices).with_results(subscripts))
        builders.affine_store(element, buffer, indices)
    return buffer
