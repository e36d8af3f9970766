// The ops of the linalg dialect, at the path that MLIR gives them.

include "linalg/Ops.td"
