"""The syntax of the sparse_tensor dialect."""

from odsc.dialects.sparse_tensor import encoding, iteration  # noqa: F401
