"""Refuses the valid StableHLO that the hooks here would get wrong."""

from __future__ import annotations

from collections.abc import Callable

from odsc.dialects.stablehlo.limitations import is_plain_tensor, limitation_of
from odsc.interpreter import machine
from odsc.interpreter.data import Datum, Fault
from odsc.interpreter.machine import Results
from odsgen.ir import Operation


def interprets(*ops: type[Operation] | str) -> Callable[[machine.Hook], machine.Hook]:
    """Like the machine's, for a hook that takes only static tensors of elements that are not quantized."""

    def register(hook: machine.Hook) -> machine.Hook:
        @machine.interprets(*ops)
        def checked(interpreter: machine.Interpreter, op: Operation, *operands: Datum) -> Results:
            for value in op.operands + op.results:
                if not is_plain_tensor(value.type):
                    raise Fault(f"cannot be interpreted on '{value.type}'")
            if limitation := limitation_of(op):
                raise Fault(f"cannot be interpreted: {limitation} is not supported")
            return hook(interpreter, op, *operands)

        return hook

    return register
