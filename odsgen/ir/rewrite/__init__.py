"""Rewrite patterns, and the greedy driver that applies them."""

from odsgen.ir.rewrite.constants import constant_value
from odsgen.ir.rewrite.greedy import apply_patterns, canonicalize, trace_patterns
from odsgen.ir.rewrite.patterns import RewritePattern, pattern
from odsgen.ir.rewrite.rewriter import Rewriter

__all__ = [
    "RewritePattern",
    "Rewriter",
    "apply_patterns",
    "canonicalize",
    "constant_value",
    "pattern",
    "trace_patterns",
]
