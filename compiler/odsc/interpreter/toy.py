"""The meaning of the `toy` dialect. A struct is a tuple, and shapes are checked as the program runs."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ods_dialects import toy
from odsc.interpreter.data import Datum, Fault
from odsc.interpreter.machine import Interpreter, Results, interprets, results_of
from odsgen.ir import Operation, RankedTensorType

Tensor = NDArray[np.float64]


@interprets(toy.AddOp, toy.MulOp)
def _binary(interpreter: Interpreter, op: Operation, lhs: Tensor, rhs: Tensor) -> Tensor:
    if lhs.shape != rhs.shape:
        raise Fault(f"has operands of different shapes: {list(lhs.shape)} and {list(rhs.shape)}")
    return np.asarray(lhs + rhs if isinstance(op, toy.AddOp) else lhs * rhs)


@interprets(toy.CastOp)
def _cast(interpreter: Interpreter, op: Operation, tensor: Tensor) -> Tensor:
    return tensor


@interprets(toy.TransposeOp)
def _transpose(interpreter: Interpreter, op: Operation, tensor: Tensor) -> Tensor:
    return tensor.T


@interprets(toy.ReshapeOp)
def _reshape(interpreter: Interpreter, op: toy.ReshapeOp, tensor: Tensor) -> Tensor:
    type = op.result.type
    assert isinstance(type, RankedTensorType)
    if tensor.ndim and tensor.size != type.num_elements:
        raise Fault(f"cannot reshape {tensor.size} elements into '{type}', which has {type.num_elements}")
    return tensor.reshape(type.shape) if tensor.ndim else np.broadcast_to(tensor, type.shape)


@interprets(toy.StructAccessOp)
def _struct_access(interpreter: Interpreter, op: toy.StructAccessOp, struct: tuple[Any, ...]) -> Datum:
    return struct[op.index]


@interprets(toy.GenericCallOp)
def _call(interpreter: Interpreter, op: toy.GenericCallOp, *arguments: Datum) -> Results:
    return results_of(op, interpreter.invoke(interpreter.symbols.lookup(op, op.callee), arguments))


@interprets(toy.PrintOp)
def _print(interpreter: Interpreter, op: Operation, tensor: Datum) -> None:
    interpreter.write(_text(np.asarray(tensor)))


def _text(tensor: Tensor) -> str:
    if tensor.ndim == 0:
        return f"{float(tensor):f} "
    end = "\n" if tensor.ndim > 1 else ""
    return "".join(_text(np.asarray(part)) + end for part in tensor)
