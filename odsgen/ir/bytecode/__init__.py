"""MLIR's bytecode. Nothing here is imported until a file of it is read or written."""
