// The ops of the index dialect, at the path that MLIR gives them.

include "index/Ops.td"
