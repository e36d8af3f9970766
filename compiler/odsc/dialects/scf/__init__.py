"""Hooks of the scf dialect."""

from ods_dialects import scf
from odsc.dialects._utils.canonicalization import load_patterns_lazily
from odsc.dialects.scf import conditionals, loops, parallel  # noqa: F401

scf.DIALECT.allows_inlining = True
load_patterns_lazily(scf.DIALECT)
