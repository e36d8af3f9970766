"""The meaning of the `index` dialect, for an index of 64 bits."""

from __future__ import annotations

from ods_dialects import index
from odsc.interpreter import scalars
from odsc.interpreter.arith import FUNCTIONS
from odsc.interpreter.data import POINTER_WIDTH, Datum
from odsc.interpreter.machine import Interpreter, interprets
from odsgen.ir import Operation

# Each is the op of arith that has an `i` after its name.
_LIKE_ARITH = "add sub mul and or xor shl shrs shru divs divu ceildivs ceildivu floordivs rems remu maxs maxu mins minu"

scalars.define(
    "index",
    {
        **{name: FUNCTIONS[f"{name}i"] for name in _LIKE_ARITH.split()},
        "casts": scalars.signed(int),
        "castu": scalars.unsigned(int),
    },
)


@interprets(index.CmpOp)
def _compare(interpreter: Interpreter, op: index.CmpOp, lhs: int, rhs: int) -> Datum:
    return scalars.apply(scalars.integer_comparison(op.pred.name.lower()), op, lhs, rhs)


@interprets(index.SizeOfOp)
def _width(interpreter: Interpreter, op: Operation) -> int:
    return POINTER_WIDTH
