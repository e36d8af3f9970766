import calc_patterns
from calc_patterns import PATTERNS  # noqa: F401

from ods_dialects import calc
from odsgen.ir import UnitAttr, implements


@implements(calc_patterns.is_small)
def is_argument(value):
    return value.defining_op is None


@implements(calc_patterns.split_in_halves)
def itself_and_its_negation(value):
    return value, calc.NegOp(value).result


@implements(calc_patterns.mark)
def mark(value):
    value.defining_op.attributes["marked"] = UnitAttr()


@implements(calc_patterns.doubled)
def added_to_itself(op):
    return [op.lhs] if isinstance(op, calc.AddOp) and op.lhs is op.rhs else None
