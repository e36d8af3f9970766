// The ops of the gpu dialect, at the path that MLIR gives them.

include "gpu/Ops.td"
