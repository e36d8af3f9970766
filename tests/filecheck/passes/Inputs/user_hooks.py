from ods_dialects import user
from odsgen.ir import IntegerType, implements

user.DIALECT.allows_inlining = lambda op, call: not isinstance(op, user.TrapOp)

implements(user.CastOp.are_cast_compatible)(lambda inputs, outputs: True)
implements(user.CallOp.get_callable_for_callee)(lambda op: op.attributes["callee"])
implements(user.CallOp.get_arg_operands)(lambda op: op.inputs)
implements(user.ForeverOp.get_loop_regions)(lambda op: op.regions)


@user.DIALECT.cast_materializer
def cast_integers(value, type):
    return user.CastOp(type, value) if isinstance(type, IntegerType) else None
