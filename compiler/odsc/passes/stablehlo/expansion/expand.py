"""The pass that applies the expansions."""

from __future__ import annotations

from ods_dialects import stablehlo
from odsc.dialects.stablehlo.limitations import limitation_of
from odsc.passes import Analyses, Pass
from odsc.passes.stablehlo.expansion import (  # noqa: F401 (they fill the table)
    accuracy,
    batch_norms,
    custom_calls,
    fourier,
    linear_algebra,
    random_bits,
    regions,
    shorthands,
)
from odsc.passes.stablehlo.expansion.arrays import Array, expands
from odsc.passes.stablehlo.types import is_supported_type
from odsc.registry import has_kernels
from odsgen.ir import InsertionPoint, Operation, located_at
from odsgen.ir.rewrite import Rewriter


class Expand(Pass):
    """Write transforms, linear algebra, random bits, batch norms and shorthands in terms of StableHLO's other ops."""

    NAME = "stablehlo-expand"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        _forward_tuple_elements(op)
        # Inner ops go first, since an expansion may clone or move a region.
        for inner in [each for each in op.walk() if each.OPERATION_NAME in expands.table][::-1]:
            if _has_supported_types(inner) and not has_kernels(inner):
                _expand(inner)


def _forward_tuple_elements(root: Operation) -> None:
    """A tuple stays only where it crosses the edge of a function or a region."""
    ops = [op for op in root.walk() if isinstance(op, stablehlo.TupleOp | stablehlo.GetTupleElementOp)]
    for op in ops:
        if isinstance(op, stablehlo.GetTupleElementOp) and isinstance(op.operand.owner, stablehlo.TupleOp):
            op.result.replace_all_uses_with(op.operand.owner.operands[op.index])
    for op in reversed(ops):
        if not op.result.use_count:
            op.erase()


def _has_supported_types(op: Operation) -> bool:
    """The operand that holds a result's shape is not read, and may be of `index`."""
    is_shaped = op.OPERATION_NAME.startswith("stablehlo.dynamic_")
    return all(is_supported_type(value.type) for value in (op.operands[:-1] if is_shaped else op.operands) + op.results)


def _expand(op: Operation) -> None:
    if limitation_of(op):
        return
    with InsertionPoint(op), located_at(op):
        results = expands.table[op.OPERATION_NAME](op, *map(Array, op.operands))
    if results is not None:
        Rewriter().replace(op, [each.value for each in ([results] if isinstance(results, Array) else results)])
