include "mlir/IR/OpBase.td"

// Only this predicate shows that it has types.
def Dock_Dialect : Dialect { let name = "dock"; let cppNamespace = "::harbour::dock"; }
def Dock_Rope : Type<CPred<"::llvm::isa<dock::RopeType>($_self)">, "a rope">,
                BuildableType<"$_builder.getType<dock::RopeType>()">;

def Dock_MoorOp : Op<Dock_Dialect, "moor"> {
  let arguments = (ins Dock_Rope:$bow, Optional<Dock_Rope>:$stern);
  let assemblyFormat = "$bow (`and` $stern^)? attr-dict";
}
