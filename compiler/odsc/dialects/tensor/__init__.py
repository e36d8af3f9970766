"""Hooks of the tensor dialect."""

from collections.abc import Sequence

from ods_dialects import tensor
from odsc.dialects._utils.canonicalization import load_patterns_lazily
from odsc.dialects._utils.constants import materialize_in
from odsc.dialects._utils.hooks import implements
from odsc.dialects.tensor import elements, folds, reshapes, slices  # noqa: F401
from odsgen.ir import Attribute, ComplexType, Operation, Type, Value, hooks_of

tensor.DIALECT.allows_inlining = True
load_patterns_lazily(tensor.DIALECT)

_RESULT_NAMES = {
    "collapse_shape": "collapsed",
    "expand_shape": "expanded",
    "extract": "extracted",
    "extract_slice": "extracted_slice",
    "generate": "generated",
    "insert": "inserted",
    "insert_slice": "inserted_slice",
    "pad": "padded",
}


@implements(hooks_of("tensor.*").get_asm_result_names)
def name_result(op: Operation, /) -> Sequence[str]:
    mnemonic = op.OPERATION_NAME.removeprefix("tensor.")
    return (_RESULT_NAMES.get(mnemonic, mnemonic),)


@implements(hooks_of("tensor.*").get_dps_inits_mutable, tensor.ParallelInsertSliceOp.get_updated_destinations)
def destination(op: tensor.InsertOp | tensor.InsertSliceOp | tensor.ParallelInsertSliceOp, /) -> Sequence[Value]:
    return (op.dest,)


@tensor.DIALECT.constant_materializer
def materialize_constant(value: Attribute, type: Type) -> Operation | None:
    return materialize_in("complex" if isinstance(type, ComplexType) else "arith", value, type)
