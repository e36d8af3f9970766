// The ops of the tensor dialect, at the path that MLIR gives them.

include "tensor/Ops.td"
