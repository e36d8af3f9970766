"""What the op means: its verifier, its reference in NumPy, and its name in JAX."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ods_dialects import power_difference, power_difference_patterns, stablehlo
from ods_dialects.power_difference import PowerDifferenceOp
from ods_hooks.power_difference import kernels as kernels
from odsc.extend import add_patterns, custom_call
from odsc.interpreter import Interpreter, interprets
from odsgen import ir

power_difference.DIALECT.allows_inlining = True
add_patterns(*power_difference_patterns.PATTERNS)


@ir.implements(PowerDifferenceOp.verify)
def verify(op: PowerDifferenceOp, /) -> None:
    shapes = [list(operand.type.shape) for operand in op.operands]
    try:
        shape = np.broadcast_shapes(*shapes)
    except ValueError:
        raise op.op_error(f"cannot broadcast the shapes {shapes} together") from None
    if shape != op.result.type.shape:
        raise op.op_error(f"must have a result of the shape {list(shape)}")


@interprets(PowerDifferenceOp)
def interpret(interpreter: Interpreter, op: PowerDifferenceOp, x: Any, y: Any, pow: Any) -> Any:
    base = x - y
    if x.dtype.kind != "i":
        return np.asarray(base**pow, x.dtype)
    # A negative power of an integer rounds to zero, unless the integer is 1 or -1.
    return base ** np.where(pow < 0, pow & 1, pow) * ((pow >= 0) | (abs(base) == 1))


@custom_call("power_difference")
def build(operands: Sequence[ir.Value], types: Sequence[ir.Type], options: Mapping[str, Any]) -> ir.Operation:
    """The exponent is a third operand, or else the option `pow`."""
    if len(operands) + ("pow" in options) != 3 or len(types) != 1:
        raise ir.Diagnostic("power_difference takes x, y and pow, and gives one result")
    if "pow" in options:
        exponent = ir.DenseElementsAttr(types[0].with_shape([]), options["pow"].value)
        operands = [*operands, stablehlo.ConstantOp(exponent).output]
    return PowerDifferenceOp(types[0], *operands)
