"""Hooks of the arith dialect."""

from ods_dialects import arith
from odsc.dialects.arith import casts, conditions, constants, floats, integers  # noqa: F401
from odsc.dialects.canonical import load_patterns_lazily

arith.DIALECT.allows_inlining = True
load_patterns_lazily(arith.DIALECT)
