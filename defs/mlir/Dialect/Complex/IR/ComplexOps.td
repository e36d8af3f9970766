// The ops of the complex dialect, at the path that MLIR gives them.

include "complex/Ops.td"
