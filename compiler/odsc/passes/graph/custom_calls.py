"""The pass that puts a package's own op in the place of each custom_call."""

from __future__ import annotations

from dataclasses import dataclass

from ods_dialects import stablehlo
from odsc.passes import Analyses, Pass
from odsc.passes.graph.extensions import resolved_call
from odsgen.ir import Operation
from odsgen.ir.rewrite import Rewriter


@dataclass
class ResolveCustomCalls(Pass):
    """Replace each stablehlo.custom_call with the op that an installed package gives for its target."""

    NAME = "stablehlo-resolve-custom-calls"

    def run(self, op: Operation, analyses: Analyses, /) -> None:
        rewriter = Rewriter()
        for call in op.walk():
            if isinstance(call, stablehlo.CustomCallOp) and (body := resolved_call(call)):
                end = body.entry.terminator
                rewriter.inline_block(body.entry, call, call.operands)
                rewriter.replace(call, end.operands)
                rewriter.erase(end)
