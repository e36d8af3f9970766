"""What the hooks of vector ops share: the refusal of scalable vectors, and `vector.mask`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ods_dialects import vector
from odsc.interpreter.data import Array, Datum, Fault, require_fixed_length
from odsc.interpreter.machine import Hook, Interpreter, Results, interprets, results_of
from odsc.rules import Rules
from odsgen.ir import Operation

_MASKABLE = Rules[Hook]()


def on_vectors(*ops: type[Operation], maskable: bool = False) -> Callable[[Hook], Hook]:
    """`interprets`, for vectors of fixed length. Inside a `vector.mask`, a maskable hook is also given `mask=`."""

    def register(hook: Hook) -> Hook:
        def checked(interpreter: Interpreter, op: Operation, *operands: Datum, **named: Any) -> Results:
            for value in (*op.operands, *op.results):
                require_fixed_length(value.type)
            return hook(interpreter, op, *operands, **named)

        return interprets(*ops)(_MASKABLE(*ops)(checked) if maskable else checked)

    return register


@on_vectors(vector.MaskOp)
def _mask(interpreter: Interpreter, op: vector.MaskOp, mask: Array, *passthru: Array) -> Results:
    masked = op.mask_region.entry.operations[0]
    operands = interpreter.values(masked.operands)
    if masked.next_op is None:
        result = results_of(op, operands)
    elif hook := _MASKABLE.table.get(masked.OPERATION_NAME):
        result = hook(interpreter, masked, *operands, mask=mask)
    else:
        raise Fault(f"cannot be interpreted around '{masked.OPERATION_NAME}'")
    return np.where(mask, result, passthru[0]) if passthru else result
