// One op for each feature of the generator.

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Shapes_Dialect : Dialect {
  let name = "shapes";
  let summary = "Ops of every shape.";
  let cppNamespace = "::shapes";
  let hasConstantMaterializer = 1;
}

class Shapes_Op<string mnemonic, list<Trait> traits = []> : Op<Shapes_Dialect, mnemonic, traits>;

def Shapes_AddOp : Shapes_Op<"add", [Pure, Commutative, SameOperandsAndResultType]> {
  let summary = "Adds two values.";
  let description = [{
    Both operands and the result have one type:

        %sum = shapes.add %a, %b : f32
  }];
  let arguments = (ins AnyType:$lhs, AnyType:$rhs, UnitAttr:$exact);
  let results = (outs AnyType:$result);
  let assemblyFormat = "(`exact` $exact^)? $lhs `,` $rhs attr-dict `:` type($result)";
  let hasFolder = 1;
}

def Shapes_LoadOp : Shapes_Op<"load", [
    AttrSizedOperandSegments,
    TypesMatchWith<"result is an element", "buffer", "value", "::llvm::cast<MemRefType>($_self).getElementType()">]> {
  let arguments = (ins Arg<AnyMemRef, "where to read", [MemRead]>:$buffer, Variadic<Index>:$indices, Optional<I1>:$mask,
                       DefaultValuedAttr<I64Attr, "1">:$stride, OptionalAttr<StrAttr>:$cacheHint);
  let results = (outs AnyType:$value);
  let assemblyFormat = [{
    $buffer `[` $indices `]` oilist(`if` $mask | `stride` $stride | `hint` $cacheHint) attr-dict `:` type($buffer)
  }];
  let hasVerifier = 1;
}

def Shapes_ZipOp : Shapes_Op<"zip", [SameVariadicOperandSize]> {
  let arguments = (ins Variadic<AnyType>:$left, I32:$count, Variadic<AnyType>:$right, DefaultValuedProp<I64Prop, "0">:$skip);
  let results = (outs Variadic<AnyType>:$pairs, I1:$done);
  let assemblyFormat = "operands prop-dict attr-dict `:` functional-type(operands, results)";
}

def Shapes_YieldOp : Shapes_Op<"yield", [Terminator, HasParent<"ChooseOp">]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

def Shapes_ChooseOp : Shapes_Op<"choose", [SingleBlockImplicitTerminator<"YieldOp">, NativeOpTrait<"Exotic">]> {
  let arguments = (ins Index:$which);
  let regions = (region SizedRegion<1>:$default, VariadicRegion<SizedRegion<1>>:$cases);
  let assemblyFormat = "$which attr-dict-with-keyword $default (`cases` $cases^)?";
}

def Shapes_JumpOp : Shapes_Op<"jump", [Terminator]> {
  let arguments = (ins VariadicOfVariadic<AnyType, "sizes">:$passed, DenseI32ArrayAttr:$sizes);
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
  let assemblyFormat = "$targets (`with` $passed^ `:` type($passed))? attr-dict";
}

def Shapes_SliceOp : Shapes_Op<"slice", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins AnyTensor:$source, Variadic<Index>:$offsets, DenseI64ArrayAttr:$known);
  let results = (outs AnyTensor);
  let assemblyFormat = "$source custom<Offsets>($offsets, $known, ref($source), \"kSquare\") attr-dict `:` type($source)";
}

def Shapes_ClampOp : Shapes_Op<"clamp"> {
  let arguments = (ins Variadic<I32>:$values, I32:$scale, DefaultValuedAttr<I64Attr, "0">:$low,
                       DefaultValuedAttr<I64Attr, "255">:$high, OptionalAttr<StrAttr>:$note);
  let assemblyFormat = "$values `,` $scale (`,` $low^)? (`,` $high^)? attr-dict (`,` `note` $note^)?";
}
