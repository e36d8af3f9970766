"""The language server's work on .mlir files."""
