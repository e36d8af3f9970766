"""MLIR's text: reading it and writing it."""
