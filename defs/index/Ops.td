// The ops of the index dialect. An index has no sign of its own: each op says how it reads one.

#ifndef INDEX_OPS
#define INDEX_OPS

include "mlir/Dialect/Index/IR/IndexEnums.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/CastInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Index_Op<string mnemonic, string purpose, list<Trait> traits = [Pure]>
    : Op<IndexDialect, mnemonic, traits> {
  let summary = purpose;
  let results = (outs Index:$result);
  let hasFolder = 1;
}

class Index_BinaryOp<string mnemonic, string purpose, list<Trait> traits = [Pure]>
    : Index_Op<mnemonic, purpose, traits> {
  let arguments = (ins Index:$lhs, Index:$rhs);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
}

class Index_AssociativeOp<string mnemonic, string purpose>
    : Index_BinaryOp<mnemonic, purpose, [Commutative, Pure]> {
  let hasCanonicalizeMethod = 1;
}

def Index_AddOp : Index_AssociativeOp<"add", "Adds, and wraps around">;
def Index_MulOp : Index_AssociativeOp<"mul", "Multiplies, and wraps around">;
def Index_MaxSOp : Index_AssociativeOp<"maxs", "The greater one, as signed numbers">;
def Index_MaxUOp : Index_AssociativeOp<"maxu", "The greater one, as unsigned numbers">;
def Index_MinSOp : Index_AssociativeOp<"mins", "The lesser one, as signed numbers">;
def Index_MinUOp : Index_AssociativeOp<"minu", "The lesser one, as unsigned numbers">;
def Index_AndOp : Index_AssociativeOp<"and", "Bitwise and">;
def Index_OrOp : Index_AssociativeOp<"or", "Bitwise or">;
def Index_XOrOp : Index_AssociativeOp<"xor", "Bitwise exclusive or">;

def Index_SubOp : Index_BinaryOp<"sub", "Subtracts, and wraps around">;
def Index_ShlOp : Index_BinaryOp<"shl", "Shifts left">;
def Index_ShrSOp : Index_BinaryOp<"shrs", "Shifts right, filling with the sign">;
def Index_ShrUOp : Index_BinaryOp<"shru", "Shifts right, filling with zeros">;

// Division can trap, so it is never run ahead of its turn.
class Index_DivisionOp<string mnemonic, string purpose>
    : Index_BinaryOp<mnemonic, purpose, [NoMemoryEffect]>;

def Index_DivSOp : Index_DivisionOp<"divs", "Divides signed numbers, rounding toward zero">;
def Index_DivUOp : Index_DivisionOp<"divu", "Divides unsigned numbers, rounding down">;
def Index_CeilDivSOp : Index_DivisionOp<"ceildivs", "Divides signed numbers, rounding up">;
def Index_CeilDivUOp : Index_DivisionOp<"ceildivu", "Divides unsigned numbers, rounding up">;
def Index_FloorDivSOp : Index_DivisionOp<"floordivs", "Divides signed numbers, rounding down">;
def Index_RemSOp : Index_DivisionOp<"rems", "What index.divs leaves over">;
def Index_RemUOp : Index_DivisionOp<"remu", "What index.divu leaves over">;

class Index_CastOp<string mnemonic, string purpose>
    : Index_Op<mnemonic, purpose, [Pure, DeclareOpInterfaceMethods<CastOpInterface>]> {
  let arguments = (ins AnyTypeOf<[AnyInteger, Index]>:$input);
  let results = (outs AnyTypeOf<[AnyInteger, Index]>:$output);
  let assemblyFormat = "$input attr-dict `:` type($input) `to` type($output)";
}

def Index_CastSOp : Index_CastOp<"casts", "Converts to or from an integer, extending the sign">;
def Index_CastUOp : Index_CastOp<"castu", "Converts to or from an integer, extending with zeros">;

def Index_CmpOp : Index_Op<"cmp", "Compares two indices"> {
  let arguments = (ins IndexCmpPredicateAttr:$pred, Index:$lhs, Index:$rhs);
  let results = (outs I1:$result);
  let assemblyFormat = "`` $pred `(` $lhs `,` $rhs `)` attr-dict";
  let hasCanonicalizeMethod = 1;
}

def Index_SizeOfOp : Index_Op<"sizeof", "How many bits an index has on the target"> {
  let assemblyFormat = "attr-dict";
  let hasFolder = 0;
}

class Index_LiteralOp<string mnemonic, string purpose, Attr attribute, Type type>
    : Index_Op<mnemonic, purpose, [ConstantLike, Pure,
                                   DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins attribute:$value);
  let results = (outs type:$result);
  let assemblyFormat = "attr-dict $value";
}

def Index_ConstantOp : Index_LiteralOp<"constant", "Gives a number", IndexAttr, Index>;
def Index_BoolConstantOp : Index_LiteralOp<"bool.constant", "Gives true or false", BoolAttr, I1>;

#endif // INDEX_OPS
