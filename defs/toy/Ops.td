// The Toy dialect: a small language of f64 tensors, as in MLIR's tutorial.

#ifndef ODSC_TOY_OPS_TD
#define ODSC_TOY_OPS_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Toy_Dialect : Dialect {
  let name = "toy";
  let summary = "Tensors of f64, and functions over them";
  let cppNamespace = "::mlir::toy";
  let hasConstantMaterializer = 1;
  let useDefaultTypePrinterParser = 1;
}

def ShapeInferenceOpInterface : OpInterface<"ShapeInference"> {
  let description = "An op whose result's shape follows from its operands.";
  let cppNamespace = "::mlir::toy";
  let methods = [
    InterfaceMethod<"Gives the result its shape.", "void", "inferShapes">
  ];
}

defvar InfersShape = DeclareOpInterfaceMethods<ShapeInferenceOpInterface>;

def Toy_StructType : TypeDef<Toy_Dialect, "Struct"> {
  let mnemonic = "struct";
  let summary = "Toy struct type";
  let description = "A fixed sequence of tensors and other structs.";
  let parameters = (ins ArrayRefParameter<"::mlir::Type">:$elementTypes);
  let assemblyFormat = "`<` $elementTypes `>`";
  let genVerifyDecl = 1;
}

def Toy_Type : AnyTypeOf<[F64Tensor, Toy_StructType]>;

class Toy_Op<string mnemonic, list<Trait> traits = []> : Op<Toy_Dialect, mnemonic, traits>;

def ConstantOp : Toy_Op<"constant", [ConstantLike, Pure, AllTypesMatch<["value", "result"]>]> {
  let summary = "Gives a literal tensor";
  let arguments = (ins F64ElementsAttr:$value);
  let results = (outs F64Tensor:$result);
  let assemblyFormat = "attr-dict $value";
  let hasFolder = 1;
}

class Toy_BinaryOp<string mnemonic> : Toy_Op<mnemonic, [Pure, InfersShape]> {
  let description = "The operands have the same shape. Their type is written once if it is the result's too.";
  let arguments = (ins F64Tensor:$lhs, F64Tensor:$rhs);
  let results = (outs F64Tensor:$result);
  let assemblyFormat = [{
    $lhs `,` $rhs attr-dict `:` custom<BinaryTypes>(type($lhs), type($rhs), type($result))
  }];
  let hasVerifier = 1;
}

def AddOp : Toy_BinaryOp<"add"> {
  let summary = "Adds two tensors, element by element";
}

def MulOp : Toy_BinaryOp<"mul"> {
  let summary = "Multiplies two tensors, element by element";
}

def CastOp : Toy_Op<"cast",
    [Pure, InfersShape, SameOperandsAndResultShape, DeclareOpInterfaceMethods<CastOpInterface>]> {
  let summary = "Forgets or states the shape of a tensor";
  let arguments = (ins F64Tensor:$source);
  let results = (outs F64Tensor:$dest);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($dest)";
}

def FuncOp : Toy_Op<"func", [FunctionOpInterface, IsolatedFromAbove]> {
  let summary = "Defines a function";
  let arguments = (ins SymbolNameAttr:$sym_name,
                       TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}

def GenericCallOp : Toy_Op<"generic_call",
    [DeclareOpInterfaceMethods<CallOpInterface>, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Calls a function, whatever the shapes of the arguments";
  let arguments = (ins FlatSymbolRefAttr:$callee,
                       Variadic<Toy_Type>:$inputs,
                       OptionalAttr<DictArrayAttr>:$arg_attrs,
                       OptionalAttr<DictArrayAttr>:$res_attrs);
  let results = (outs Optional<Toy_Type>:$output);
  let assemblyFormat = "$callee `(` $inputs `)` attr-dict `:` functional-type($inputs, results)";
}

def PrintOp : Toy_Op<"print"> {
  let summary = "Writes a tensor to standard output";
  let arguments = (ins AnyTypeOf<[F64Tensor, F64MemRef]>:$input);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

def ReshapeOp : Toy_Op<"reshape", [Pure]> {
  let summary = "Lays the same elements out in another shape";
  let description = "A scalar fills any shape.";
  let arguments = (ins F64Tensor:$input);
  let results = (outs StaticShapeTensorOf<[F64]>:$result);
  let assemblyFormat = "`(` $input `:` type($input) `)` attr-dict `to` type(results)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def ReturnOp : Toy_Op<"return", [Pure, HasParent<"FuncOp">, Terminator]> {
  let summary = "Leaves the function, with at most one value";
  let arguments = (ins Variadic<Toy_Type>:$input);
  let assemblyFormat = "($input^ `:` type($input))? attr-dict";
  let hasVerifier = 1;
}

def StructAccessOp : Toy_Op<"struct_access", [Pure, InfersShape]> {
  let summary = "Reads one member of a struct";
  let arguments = (ins Toy_StructType:$input, I64Attr:$index);
  let results = (outs Toy_Type:$output);
  let assemblyFormat = "$input `[` $index `]` attr-dict `:` qualified(type($input)) `->` type($output)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def StructConstantOp : Toy_Op<"struct_constant", [ConstantLike, Pure]> {
  let summary = "Gives a literal struct";
  let arguments = (ins ArrayAttr:$value);
  let results = (outs Toy_StructType:$output);
  let assemblyFormat = "$value attr-dict `:` qualified(type($output))";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def TransposeOp : Toy_Op<"transpose", [Pure, InfersShape]> {
  let summary = "Reverses the axes of a tensor";
  let arguments = (ins F64Tensor:$input);
  let results = (outs F64Tensor:$result);
  let assemblyFormat = "`(` $input `:` type($input) `)` attr-dict `to` type(results)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

#endif // ODSC_TOY_OPS_TD
