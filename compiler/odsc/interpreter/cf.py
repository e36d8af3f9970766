"""The meaning of the `cf` dialect."""

from ods_dialects import cf
from odsc.interpreter.data import Datum, Fault
from odsc.interpreter.machine import Interpreter, Jump, interprets
from odsgen.ir import Operation
from odsgen.ir.interfaces import BranchOpInterface


def _jump(interpreter: Interpreter, op: Operation, index: int) -> Jump:
    assert isinstance(op, BranchOpInterface)
    return Jump(op.successors[index], interpreter.values(op.get_successor_operands(index)))


@interprets(cf.BranchOp)
def _branch(interpreter: Interpreter, op: cf.BranchOp, *operands: Datum) -> Jump:
    return Jump(op.successors[0], operands)


@interprets(cf.CondBranchOp)
def _branch_if(interpreter: Interpreter, op: cf.CondBranchOp, condition: int, *_: Datum) -> Jump:
    return _jump(interpreter, op, 0 if condition else 1)


@interprets(cf.SwitchOp)
def _switch(interpreter: Interpreter, op: cf.SwitchOp, flag: int, *_: Datum) -> Jump:
    cases = getattr(op.attributes.get("case_values"), "values", [])
    return _jump(interpreter, op, cases.index(flag) + 1 if flag in cases else 0)


@interprets(cf.AssertOp)
def _assert(interpreter: Interpreter, op: cf.AssertOp, condition: int) -> None:
    if not condition:
        raise Fault(f"failed: {op.msg}")
