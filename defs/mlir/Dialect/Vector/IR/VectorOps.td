// The ops of the vector dialect, at the path that other projects include.

include "vector/Ops.td"
