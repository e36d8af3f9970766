"""Passes that keep the IR in the same dialects."""

PASSES = {
    "affine-loop-unroll": "unroll:AffineLoopUnroll",
    "apply-patterns": "canonicalize:ApplyPatterns",
    "canonicalize": "canonicalize:Canonicalizer",
    "cse": "cse:CSE",
    "extract-blocks": "extract:ExtractBlocks",
    "inline": "inline:Inliner",
    "loop-invariant-code-motion": "hoist:LoopInvariantCodeMotion",
    "print-op-stats": "op_stats:PrintOpStats",
    "reconcile-unrealized-casts": "dead_code:ReconcileUnrealizedCasts",
    "remove-dead-values": "dead_code:RemoveDeadValues",
    "scf-loop-unroll": "unroll:ScfLoopUnroll",
    "symbol-dce": "dead_symbols:SymbolDCE",
    "view-op-graph": "op_graph:ViewOpGraph",
}
