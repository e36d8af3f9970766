// Casts between memory spaces.

#ifndef MLIR_INTERFACES_MEMOPINTERFACES_TD
#define MLIR_INTERFACES_MEMOPINTERFACES_TD

include "mlir/IR/OpBase.td"

let cppNamespace = "::mlir" in {

def MemorySpaceCastOpInterface : OpInterface<"MemorySpaceCastOpInterface"> {
  let description = "An op that changes only the memory space of a pointer.";
  let verify = _cppBody;
}

let description = "An op that can use the source of such a cast directly." in
def MemorySpaceCastConsumerOpInterface : OpInterface<"MemorySpaceCastConsumerOpInterface">;

}

#endif // MLIR_INTERFACES_MEMOPINTERFACES_TD
