"""From structured ops on buffers to kernels of the gpu dialect, and from those to the llvm dialect."""
