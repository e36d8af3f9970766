"""The pass that replaces each custom_call with a package's own op, and each composite with a call."""

from __future__ import annotations

from ods_dialects import func, stablehlo
from odsc.dialects._utils.region_rewrites import replace_with_block
from odsc.passes import Analyses, Pass
from odsc.registry import resolved_call
from odsgen.ir import InsertionPoint, Operation, located_at, support
from odsgen.ir.rewrite import Rewriter


class ResolveCustomCalls(Pass):
    """Replace each stablehlo.custom_call with the op that a package gives, and each composite with a call."""

    NAME = "stablehlo-resolve-custom-calls"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        rewriter = Rewriter()
        for call in op.walk():
            if isinstance(call, stablehlo.CustomCallOp) and (body := resolved_call(call)):
                replace_with_block(call, body.entry, rewriter, call.operands)
            elif isinstance(call, stablehlo.CompositeOp):
                with InsertionPoint(call), located_at(call):
                    rewriter.replace(call, func.CallOp(support.types(call.results), call.decomposition, call.operands))
