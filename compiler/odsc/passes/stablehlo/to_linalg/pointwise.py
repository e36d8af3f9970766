"""The rules for ops of whose result each element can be computed alone."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from ods_dialects import stablehlo
from odsc.dialects._utils.sizes import bit_width
from odsc.dialects._utils.tensors import Shape, element_of, inverse_permute, pick, shape_of
from odsc.passes.scalar.numbers import Number
from odsc.passes.stablehlo.elementwise import ELEMENTWISE, compute
from odsc.passes.stablehlo.to_linalg.generic import ZERO, Generic, Subscripts, generate, view
from odsc.passes.stablehlo.to_linalg.legalizer import KERNEL, RULES, Legalizer
from odsc.passes.stablehlo.to_linalg.tensors import Tensor
from odsc.registry import kernel_for
from odsgen.ir import AffineConstant, AffineExpr, IntegerType, Operation


def _broadcast(at: Subscripts, shape: Shape) -> Subscripts:
    """Where an operand of `shape` is read, if it lines up with the last dimensions as in NumPy."""
    return [ZERO if size == 1 else position for position, size in zip(at[len(at) - len(shape) :], shape, strict=True)]


def _mapped(op: Operation, function: Callable[..., Any], operands: Iterable[Tensor]) -> Tensor:
    def number_at(generic: Generic, at: Subscripts) -> Any:
        return function(op, *(generic.read(operand, _broadcast(at, operand.shape)) for operand in operands))

    if all(operand.number is not None for operand in operands):
        return Tensor.splat(shape_of(op.result), function(op, *(operand.number for operand in operands)))
    return generate(shape_of(op.result), element_of(op.result), number_at)


@RULES(*ELEMENTWISE)
def _elementwise(_: Legalizer, op: Operation, *operands: Tensor) -> Tensor:
    return _mapped(op, compute, operands)


@RULES(KERNEL)
def _kernel(legalizer: Legalizer, op: Operation, *operands: Tensor) -> Tensor:
    kernel, element = kernel_for(op, legalizer.target), element_of(op.result)

    def checked(op: Operation, *numbers: Number) -> Number:
        result = kernel.compute(op, *numbers)
        if not isinstance(result, Number) or result.type is not element:
            raise op.op_error(f"has the kernel {kernel.compute.__name__}, which does not give a number of '{element}'")
        return result

    return _mapped(op, checked, operands)


@RULES(stablehlo.IotaOp)
def _iota(_: Legalizer, op: stablehlo.IotaOp) -> Tensor:
    shape, element, axis = shape_of(op.result), element_of(op.result), op.iota_dimension
    return generate(shape, element, lambda generic, at: generic.number(at[axis], shape[axis]).to(element))


@RULES(stablehlo.BitcastConvertOp)
def _bitcast(_: Legalizer, op: stablehlo.BitcastConvertOp, operand: Tensor) -> Tensor:
    """The first piece of a wide element is its lowest."""
    element = element_of(op.result)
    have, want = bit_width(operand.element), bit_width(element)

    def split(generic: Generic, at: Subscripts) -> Any:
        bits = generic.read(operand, at[:-1]).bits()
        return (bits >> generic.number(at[-1] * want, have).to(bits.type)).to(IntegerType(want)).reinterpreted(element)

    def joined(generic: Generic, at: Subscripts) -> Any:
        indices = [[*at, AffineConstant(piece)] for piece in range(want // have)] if have < want else [at]
        first, *rest = (generic.read(operand, each).bits().unsigned().to(IntegerType(want)) for each in indices)
        return sum((piece << have * count for count, piece in enumerate(rest, 1)), first).reinterpreted(element)

    if operand.element is element:
        return operand
    return generate(shape_of(op.result), element, split if have > want else joined)


def _reversed(op: stablehlo.ReverseOp, at: Subscripts) -> Iterable[AffineExpr]:
    for axis, (position, size) in enumerate(zip(at, shape_of(op.result), strict=True)):
        yield position * -1 + (size - 1) if axis in op.dimensions else position


# For each view, the operand's subscripts from the result's.
_VIEWS: dict[type[Operation], Callable[[Any, Subscripts], Iterable[AffineExpr]]] = {
    stablehlo.BroadcastInDimOp: lambda op, at: _broadcast(pick(at, op.broadcast_dimensions), shape_of(op.operand)),
    stablehlo.TransposeOp: lambda op, at: inverse_permute(at, op.permutation),
    stablehlo.SliceOp: lambda op, at: map(lambda i, start, step: i * step + start, at, op.start_indices, op.strides),
    stablehlo.ReverseOp: _reversed,
}


@RULES(*_VIEWS)
def _view(_: Legalizer, op: Operation, operand: Tensor) -> Tensor:
    return view(operand, shape_of(op.result), lambda at: _VIEWS[type(op)](op, at))


@RULES(stablehlo.ReshapeOp)
def _reshape(_: Legalizer, op: stablehlo.ReshapeOp, operand: Tensor) -> Tensor:
    return operand.reshape(shape_of(op.result))
