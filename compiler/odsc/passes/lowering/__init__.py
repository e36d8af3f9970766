"""The lowerings from the core dialects down to the llvm dialect."""
