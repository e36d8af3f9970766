"""What becomes of each attribute of an llvm op: it is translated, left out with a warning, or refused."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ods_dialects import llvm
from odsc.codegen.spelling import PARAMETER_ATTRIBUTES
from odsc.dialects.llvm.symbols import linkage_of
from odsc.target import Architecture
from odsgen.diagnostics import Diagnostic
from odsgen.ir import ArrayAttr, Attribute, DictionaryAttr, IntegerAttr, Operation, StringAttr, i64

_TRANSLATED = frozenset(
    """
    alignment bin_op callee constant elem_type failure_ordering fastmathFlags function_type global_name global_type
    intrin isDisjoint isExact mask no_inline noWrapFlags nonNeg nontemporal op_bundle_sizes operandSegmentSizes ordering
    overflowFlags position predicate rawConstantIndices success_ordering sym_name sym_visibility syncscope value
    var_callee_type volatile_ weak
    """.split()  # noqa: SIM905
)
# Promises, advice and debug info: the program means the same without them.
_HINTS = frozenset(
    """
    access_groups alias_scopes always_inline branch_weights dbg_exprs denormal_fp_math denormal_fp_math_f32
    dereferenceable dso_local fp_contract function_entry_count inline_hint invariant invariantGroup loop_annotation
    memory_effects no_infs_fp_math no_nans_fp_math no_signed_zeros_fp_math no_unwind noalias_scopes optimize_none
    prefer_vector_width reciprocal_estimates target_cpu target_features tbaa tune_cpu unnamed_addr vscale_range
    will_return
    """.split()  # noqa: SIM905
)
_LINKAGES = ("external", "internal", "private")
# These change how a function is called. The other attributes of a parameter are hints.
_CALLING_ATTRIBUTES = ("byval", "byref", "sret", "inreg", "inalloca", "nest", "preallocated")


def dropped_hints(op: Operation, architecture: Architecture) -> Iterator[str]:
    """The names of the hints that the translation leaves out. It raises for what it may not leave out."""
    for name in () if _TRANSLATED.issuperset(op.attributes) else sorted(op.attributes.keys() - _TRANSLATED):
        value = op.attributes[name]
        if name not in op.INHERENT or value is op.DEFAULTS.get(name) or _is_translated(op, name, architecture):
            continue
        if name in ("arg_attrs", "res_attrs") and isinstance(value, ArrayAttr):
            yield from (hint for each in value if isinstance(each, DictionaryAttr) for hint in _parameter_hints(each))
        elif name in _HINTS:
            yield name
        else:
            raise Diagnostic(f"the attribute '{name}' is not supported, with the value {value}")


def _is_translated(op: Any, name: str, architecture: Architecture) -> bool:
    """For the attributes of which only some values are."""
    value = op.attributes[name]
    match name:
        case "CConv":
            return isinstance(op, llvm.LLVMFuncOp) and op.c_conv.name == architecture.kernel_convention
        case "addr_space":
            return op.addr_space in architecture.address_spaces.values()
        case "linkage":
            return linkage_of(op) in _LINKAGES
        case "passthrough":
            return isinstance(value, ArrayAttr) and all(map(_may_pass_through, value))
        case "unnamed_addr":
            return value is IntegerAttr(i64, 0)
    return False


def _may_pass_through(entry: Attribute) -> bool:
    """Most keys with a value, such as `target-cpu`, would override the target that the passes have planned for."""
    match list(entry) if isinstance(entry, ArrayAttr) else entry:
        case StringAttr() | [StringAttr(value="nvvm.maxntid"), StringAttr()]:
            return True
    return False


def _parameter_hints(attributes: DictionaryAttr) -> Iterator[str]:
    for name in attributes:
        if name.startswith("llvm.") and (keyword := name.removeprefix("llvm.")) not in PARAMETER_ATTRIBUTES:
            if keyword in _CALLING_ATTRIBUTES:
                raise Diagnostic(f"the attribute '{name}' is not supported")
            yield name
