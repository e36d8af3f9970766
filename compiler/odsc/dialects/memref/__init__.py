"""Hooks of the memref dialect."""

from collections.abc import Sequence

from ods_dialects import memref
from odsc.dialects.arith.constants import materialize_constant
from odsc.dialects.canonical import load_patterns_lazily
from odsc.dialects.memref import access, allocation, folds, reshapes, views  # noqa: F401
from odsgen.ir import Operation, UnrankedMemRefType, Value, implements
from odsgen.ir.interfaces import FunctionOpInterface


def _allows_inlining(op: Operation, call: Operation) -> bool:
    """Returning frees what a callee put on the stack. Without the call, each trip of a loop would add to it."""
    is_on_stack = isinstance(op, memref.AllocaOp) or any(isinstance(it.type, UnrankedMemRefType) for it in op.results)
    caller = call.parent
    runs_once = isinstance(caller, FunctionOpInterface) and call.parent_block is caller.regions[0].entry
    return runs_once or not is_on_stack


memref.DIALECT.allows_inlining = _allows_inlining
memref.DIALECT.constant_materializer(materialize_constant)
load_patterns_lazily(memref.DIALECT)

_RESULT_NAMES = {
    memref.AssumeAlignmentOp: "assume_align",
    memref.ExtractAlignedPointerAsIndexOp: "intptr",
    memref.MemorySpaceCastOp: "memspacecast",
}


def name_result(op: Operation, /) -> Sequence[str]:
    return (_RESULT_NAMES.get(type(op)) or op.OPERATION_NAME.removeprefix("memref."),)


def viewed_buffer(op: Operation, /) -> Value:
    return op.operands[0]


for _cls in memref.DIALECT.operations.values():
    for _name, _hook in (("get_asm_result_names", name_result), ("get_view_source", viewed_buffer)):
        if hasattr(_cls, _name):
            implements(getattr(_cls, _name))(_hook)


@implements(memref.ExtractStridedMetadataOp.get_asm_result_names)
def name_metadata(op: memref.ExtractStridedMetadataOp, /) -> Sequence[str | None]:
    rest = [None] * (len(op.sizes) - 1)
    return ("base_buffer", "offset", "sizes", *rest, "strides", *rest)[: len(op.results)]
