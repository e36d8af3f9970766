"""Hooks of the linalg dialect."""

from ods_dialects import linalg
from odsc.dialects._utils.canonicalization import load_patterns_lazily
from odsc.dialects.arith.constants import materialize_constant
from odsc.dialects.linalg import (  # noqa: F401
    contractions,
    effects,
    folds,
    interfaces,
    relayout,
    short_forms,
    syntax,
    verifiers,
    winograd,
)

linalg.DIALECT.allows_inlining = True
linalg.DIALECT.constant_materializer(materialize_constant)

_USERS_OF_RESULTS = ("tensor.cast", "tensor.extract", "tensor.collapse_shape", "tensor.expand_shape")
load_patterns_lazily(linalg.DIALECT, also_for=[*linalg.DIALECT.operations, *_USERS_OF_RESULTS])
