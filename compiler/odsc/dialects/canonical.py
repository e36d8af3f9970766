"""Keeps a dialect's canonicalization patterns out of the runs that only read and write IR."""

import importlib
from functools import partial

from odsgen.ir import Dialect, implements
from odsgen.ir.rewrite import RewritePattern


def load_patterns_lazily(dialect: Dialect) -> None:
    """Gives each op its share of `PATTERNS` in the dialect's `patterns` module, which loads when it is first needed."""

    def patterns_of(op_name: str) -> list[RewritePattern]:
        module = importlib.import_module(f"{__package__}.{dialect.name}.patterns")
        return [pattern for pattern in module.PATTERNS if op_name in pattern.roots]

    for name, cls in dialect.operations.items():
        if stub := getattr(cls, "canonicalization_patterns", None):
            implements(stub)(partial(patterns_of, name))
