"""The meaning of the `func` dialect. A value of function type is the function's op."""

from ods_dialects import func
from odsc.interpreter.data import Datum
from odsc.interpreter.machine import Interpreter, Results, interprets, results_of
from odsgen.ir import Operation


@interprets(func.CallOp)
def _call(interpreter: Interpreter, op: func.CallOp, *arguments: Datum) -> Results:
    return results_of(op, interpreter.invoke(interpreter.symbols.lookup(op, op.callee), arguments))


@interprets(func.ConstantOp)
def _constant(interpreter: Interpreter, op: func.ConstantOp) -> Operation | None:
    return interpreter.symbols.lookup(op, op.value)


@interprets(func.CallIndirectOp)
def _call_indirect(interpreter: Interpreter, op: Operation, callee: Operation, *arguments: Datum) -> Results:
    return results_of(op, interpreter.invoke(callee, arguments))
