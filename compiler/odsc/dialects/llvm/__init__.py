"""The hooks of the llvm dialect."""

from odsc.dialects.llvm import instructions, symbols, types

__all__ = ["instructions", "symbols", "types"]
