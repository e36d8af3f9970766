"""Hooks of the memref dialect."""

from collections.abc import Sequence

from ods_dialects import memref
from odsc.dialects._utils.canonicalization import load_patterns_lazily
from odsc.dialects._utils.hooks import implements
from odsc.dialects.arith.constants import materialize_constant
from odsc.dialects.memref import access, allocation, folds, reshapes, views  # noqa: F401
from odsgen.ir import Operation, UnrankedMemRefType, Value, hooks_of
from odsgen.ir.interfaces import FunctionOpInterface


def _allows_inlining(op: Operation, call: Operation) -> bool:
    """Returning frees what a callee put on the stack. Without the call, each iteration of a loop would add to it."""
    is_on_stack = isinstance(op, memref.AllocaOp) or any(isinstance(it.type, UnrankedMemRefType) for it in op.results)
    caller = call.parent
    runs_once = isinstance(caller, FunctionOpInterface) and call.parent_block is caller.regions[0].entry
    return runs_once or not is_on_stack


memref.DIALECT.allows_inlining = _allows_inlining
memref.DIALECT.constant_materializer(materialize_constant)
load_patterns_lazily(memref.DIALECT, also_for=["memref.extract_strided_metadata"])

_RESULT_NAMES = {
    "memref.assume_alignment": "assume_align",
    "memref.extract_aligned_pointer_as_index": "intptr",
    "memref.memory_space_cast": "memspacecast",
}


@implements(hooks_of("memref.*").get_asm_result_names)
def name_result(op: Operation, /) -> Sequence[str]:
    return (_RESULT_NAMES.get(op.OPERATION_NAME) or op.OPERATION_NAME.removeprefix("memref."),)


@implements(hooks_of("memref.*").get_view_source)
def viewed_buffer(op: Operation, /) -> Value:
    return op.operands[0]


@implements(memref.ExtractStridedMetadataOp.get_asm_result_names)
def name_metadata(op: memref.ExtractStridedMetadataOp, /) -> Sequence[str | None]:
    rest = [None] * (len(op.sizes) - 1)
    return ("base_buffer", "offset", "sizes", *rest, "strides", *rest)[: len(op.results)]
