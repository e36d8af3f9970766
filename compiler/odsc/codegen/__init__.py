"""From the llvm dialect to machine code: LLVM IR, optimisation, object files and the JIT."""
