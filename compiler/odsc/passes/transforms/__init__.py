"""Passes that keep the IR in the same dialects."""

PASSES = {
    "canonicalize": "canonicalize:Canonicalizer",
    "cse": "cse:CSE",
    "extract-blocks": "extract:ExtractBlocks",
    "inline": "inline:Inliner",
    "loop-invariant-code-motion": "hoist:LoopInvariantCodeMotion",
    "print-op-stats": "op_stats:PrintOpStats",
    "reconcile-unrealized-casts": "dead_code:ReconcileUnrealizedCasts",
    "remove-dead-values": "dead_code:RemoveDeadValues",
    "symbol-dce": "dead_symbols:SymbolDCE",
    "view-op-graph": "op_graph:ViewOpGraph",
}
