"""Hooks of the affine dialect."""

from ods_dialects import affine
from odsc.dialects._utils.canonicalization import load_patterns_lazily
from odsc.dialects.affine import access, conditionals, indices, loops, parallel  # noqa: F401
from odsc.dialects.affine.scopes import is_induction_variable
from odsc.dialects.arith.constants import materialize_constant
from odsgen.ir import Operation, index, traits

affine.DIALECT.constant_materializer(materialize_constant)
load_patterns_lazily(affine.DIALECT, also_for=["affine.for"])


def _allows_inlining(op: Operation, call: Operation) -> bool:
    """A callee's arguments are symbols. What replaces them is sure to be one only at the top of a scope."""
    if call.parent is not None and call.parent.has_trait(traits.AffineScope):
        return True
    return all(operand.type is not index or is_induction_variable(operand) for operand in op.operands)


affine.DIALECT.allows_inlining = _allows_inlining
