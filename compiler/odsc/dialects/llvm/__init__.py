"""The hooks of the llvm dialect: those of the bundled ops, and those that only MLIR's own definitions ask for."""

from odsc.dialects.llvm import attributes, branches, calls, constraints, instructions, structs, symbols, types

__all__ = ["attributes", "branches", "calls", "constraints", "instructions", "structs", "symbols", "types"]
