"""The meaning of the casts that a partial lowering leaves."""

from odsc.interpreter.data import Datum, Fault, lanewise
from odsc.interpreter.machine import Interpreter, interprets
from odsgen.ir import IndexType, IntegerType, Operation, VectorType, element_type_or_self


@interprets("builtin.unrealized_conversion_cast")
def _cast(interpreter: Interpreter, op: Operation, *operands: Datum) -> Datum:
    types = [value.type for value in (*op.operands, *op.results)]
    elements = [element_type_or_self(type) if isinstance(type, VectorType) else type for type in types]
    if len(operands) != 1 or len(types) != 2 or not all(isinstance(each, IntegerType | IndexType) for each in elements):
        raise Fault("can be interpreted only between integers; finish the lowering and reconcile its casts")
    return lanewise(int, types[1], operands[0])
