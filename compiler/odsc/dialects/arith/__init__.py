"""Hooks of the arith dialect."""

from ods_dialects import arith
from odsc.dialects._utils.canonicalization import load_patterns_lazily
from odsc.dialects.arith import casts, conditions, constants, floats, integers  # noqa: F401

arith.DIALECT.allows_inlining = True
load_patterns_lazily(arith.DIALECT)
