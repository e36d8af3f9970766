"""The types, attributes and locations of MLIR's builtin dialect."""
