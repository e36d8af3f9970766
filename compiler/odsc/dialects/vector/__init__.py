"""Hooks of the vector dialect. Only those of the ops that the loop passes build are imported with it."""

from collections.abc import Sequence

from ods_dialects import vector
from odsc.dialects._utils.canonicalization import load_patterns_lazily
from odsc.dialects._utils.hooks import implements
from odsc.dialects._utils.lazy_hooks import hook_module, load_hooks_lazily
from odsc.dialects.arith.constants import materialize_constant
from odsc.dialects.vector import lanes, memory  # noqa: F401
from odsgen.ir import Operation, Type, hooks_of
from odsgen.ir.rewrite.folding import Constants, Folded

vector.DIALECT.allows_inlining = True
vector.DIALECT.constant_materializer(materialize_constant)

load_patterns_lazily(vector.DIALECT)
load_hooks_lazily(
    vector.DIALECT,
    ("parse", "print", "verify", "get_effects", "get_speculatability", "get_dps_inits_mutable", "get_view_source"),
    {
        "products": ("contract", "outerproduct"),
        "reductions": ("multi_reduction", "scan"),
        "reshapes": ("extract_strided_slice", "insert_strided_slice", "shape_cast", "transpose", "type_cast"),
        "transfers": ("transfer_read", "transfer_write"),
    },
)
_MASKABLE = ("contract", "gather", "multi_reduction", "outerproduct", "reduction", "transfer_read", "transfer_write")
load_hooks_lazily(vector.DIALECT, ("get_expected_mask_type",), {"masking": _MASKABLE})
load_hooks_lazily(
    vector.DIALECT, ("parse", "print", "verify", "get_maskable_op", "has_passthru"), {"masking": ["mask"]}
)


@implements(hooks_of("vector.*").fold)
def fold(op: Operation, constants: Constants, /) -> Folded:
    folded: Folded = hook_module(vector.DIALECT, "folds").folds.table[op.OPERATION_NAME](op, constants)
    return folded


@implements(hooks_of("vector.mask").verify_region_trait)
def verify_mask_operands(op: Operation, /) -> None:
    """Unlike `verify`, this runs once the masked op is known to be valid, and so can say what mask it needs."""
    hook_module(vector.DIALECT, "masking").verify_operands(op)


# The predicates of MLIR's own definitions call these two.


@implements(hooks_of("vector").get_source_vector_type)
def source_type(op: Operation, /) -> Type:
    return op.operands[0].type


@implements(hooks_of("vector").get_result_vector_type)
def result_type(op: Operation, /) -> Type:
    return op.results[0].type


@implements(hooks_of("vector.vscale").get_asm_result_names)
def name_scale(op: Operation, /) -> Sequence[str]:
    return ("vscale",)
