"""Hooks of the gpu dialect."""

from collections.abc import Sequence
from typing import Any

from ods_dialects import gpu
from odsc.dialects._utils.canonicalization import load_patterns_lazily
from odsc.dialects._utils.hooks import implements
from odsc.dialects.gpu import binaries, collectives, functions, kernel_calls, launches, mapping, matrices, memory  # noqa: F401
from odsgen.ir import hooks_of

gpu.DIALECT.allows_inlining = True
load_patterns_lazily(gpu.DIALECT)


@implements(hooks_of("gpu", td_class="GPU_IndexOp").get_asm_result_names)
def name_index(op: Any, /) -> Sequence[str]:
    return (f"{op.OPERATION_NAME.removeprefix('gpu.')}_{op.dimension.name}",)
