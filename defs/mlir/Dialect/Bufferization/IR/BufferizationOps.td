// The ops of the bufferization dialect, at the path that MLIR gives them.

include "bufferization/Ops.td"
