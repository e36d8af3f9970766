"""Where a format would not read back what it prints, as MLIR generates it, and what odsgen does about that."""
