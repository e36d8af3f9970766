// Formats whose output MLIR cannot read back. Each line of remedies.mlir is printed as it stands.

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def D : Dialect { let name = "d"; }

class FormatOp<string mnemonic, dag args, string format, list<Trait> traits = []> : Op<D, mnemonic, traits> {
  let arguments = args;
  let assemblyFormat = format;
}

def Bare : AttrDef<D, "Bare"> {
  let mnemonic = "bare";
  let parameters = (ins "int":$size);
  let assemblyFormat = "$size";
}

def Box : TypeDef<D, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "int":$size);
  let assemblyFormat = "`<` $size `>`";
}

defvar Zero = DefaultValuedAttr<I64Attr, "0">;

def : FormatOp<"keyed", (ins Zero:$a, Zero:$b), "`x` (`,` `a` $a^)? (`,` `b` $b^)? attr-dict">;
def : FormatOp<"shifted", (ins Zero:$a, Zero:$b, Zero:$c), "($a^)? ($b^)? ($c^)? attr-dict">;
def : FormatOp<"kinds", (ins OptionalAttr<I64Attr>:$a, OptionalAttr<StrAttr>:$b), "`x` (`,` $a^)? (`,` $b^)? attr-dict">;
def : FormatOp<"twins", (ins OptionalAttr<I64Attr>:$a, OptionalAttr<I64Attr>:$b), "($a^)? ($b^)? attr-dict">;
def : FormatOp<"last", (ins Variadic<AnyType>:$xs, AnyType:$y), "$xs `,` $y attr-dict `:` type($xs) `,` type($y)">;
def : FormatOp<"lists", (ins Variadic<I32>:$xs, Variadic<I32>:$ys), "$xs `,` $ys attr-dict", [AttrSizedOperandSegments]>;
def : FormatOp<"trailing", (ins OptionalAttr<StrAttr>:$s), "attr-dict ($s^)?">;
def : FormatOp<"named", (ins UnitAttr:$u), "attr-dict (`module` $u^)?">;
def : FormatOp<"dropped", (ins OptionalAttr<I64Attr>:$a, UnitAttr:$u), "(`a` $a^ (`u` $u^)?)? attr-dict">;
def : FormatOp<"bare", (ins OptionalAttr<I64Attr>:$a, Bare:$b), "($a^)? $b attr-dict">;
def : FormatOp<"box", (ins UnitAttr:$u), "(`<` `u` $u^ `>`)? type($r) attr-dict"> { let results = (outs Box:$r); }
def : FormatOp<"value", (ins AnyAttr:$v), "attr-dict $v">;
def : FormatOp<"unplaced", (ins DefaultValuedProp<I64Prop, "0">:$p), "attr-dict">;
def : FormatOp<"glued", (ins UnitAttr:$u), "(`up` $u^) : (`down` `(`)? `now` attr-dict">;
def : FormatOp<"same", (ins AnyType:$x, AnyType:$y), "$x $y attr-dict `:` type($r)", [SameOperandsAndResultType]> {
  let results = (outs AnyType:$r);
}
def : FormatOp<"block", (ins), "$body attr-dict", [NoTerminator]> {
  let regions = (region AnyRegion:$body);
}
