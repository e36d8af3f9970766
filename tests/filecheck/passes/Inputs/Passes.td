include "mlir/Pass/PassBase.td"

def Label : Pass<"label", "func::FuncOp"> {
  let summary = "Writes its options on each function";
  let description = [{ Quotes """ and {{ braces }} stay text. }];
  let options = [
    Option<"labelText", "text", "std::string", "\"none\"", "What to write, 100% as given">,
    Option<"count", "count", "unsigned", "3", "A number">,
    Option<"loud", "loud", "bool", "false", "A flag">,
    Option<"side", "side", "::demo::Side", "::demo::Side::Left", "A choice",
           [{::llvm::cl::values(clEnumValN(::demo::Side::Left, "left", ""), clEnumValN(::demo::Side::Right, "right", ""))}]>,
    ListOption<"sizes", "sizes", "int64_t", "Some numbers">
  ];
}

def Unwritten : InterfacePass<"unwritten", "::mlir::FunctionOpInterface">;
