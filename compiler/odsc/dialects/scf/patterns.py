"""scf's canonicalization patterns."""

from odsc.dialects.scf import conditional_patterns, loop_patterns

PATTERNS = [*conditional_patterns.PATTERNS, *loop_patterns.PATTERNS]
