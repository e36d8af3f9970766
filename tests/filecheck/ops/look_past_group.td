// A group that is left out, before text that begins as the group does. Each line of the .mlir is printed as it stands.

include "mlir/IR/OpBase.td"

def D : Dialect { let name = "d"; }

class FormatOp<string mnemonic, dag args, string format, list<Trait> traits = []> : Op<D, mnemonic, traits> {
  let arguments = args;
  let assemblyFormat = format;
}

defvar Middle = "$a (`,` $b^)? `,` $c attr-dict";

def : FormatOp<"operands", (ins I32:$a, Optional<I32>:$b, I32:$c), Middle>;
def : FormatOp<"list", (ins I32:$a, Variadic<I32>:$b, I32:$c), Middle>;
def : FormatOp<"numbers", (ins I64Attr:$a, OptionalAttr<I32Attr>:$b, I64Attr:$c), Middle>;
def : FormatOp<"strings", (ins StrAttr:$a, OptionalAttr<StrAttr>:$b, StrAttr:$c), Middle>;
def : FormatOp<"property", (ins I64Prop:$a, OptionalProp<I64Prop>:$b, I64Prop:$c), Middle>;
def : FormatOp<"first", (ins Optional<I32>:$a, I32:$b), "($a^ `,`)? $b attr-dict">;
def : FormatOp<"typed", (ins AnyType:$a, Optional<AnyType>:$b, AnyType:$c, AnyType:$e),
    "$a (`,` $b^)? `,` $c `,` $e attr-dict `:` type($a) (`,` type($b)^)? `,` type($c) `,` type($e)">;
def : FormatOp<"twice", (ins Optional<I32>:$a, I32:$b, Optional<I32>:$c), "`x` (`,` $a^)? `,` $b (`,` $c^)? attr-dict",
    [AttrSizedOperandSegments]>;

class FormatType<string name, dag params, string format> : TypeDef<D, name> {
  let mnemonic = !tolower(name);
  let parameters = params;
  let assemblyFormat = format;
}

def Ints : FormatType<"Ints", (ins "int":$a, OptionalParameter<"std::optional<int>">:$b, "int":$c),
    "`<` $a (`,` $b^)? `,` $c `>`">;
def Types : FormatType<"Types", (ins "::mlir::Type":$a, OptionalParameter<"::mlir::Type">:$b, "::mlir::Type":$c),
    "`<` params `>`">;
def Row : FormatType<"Row", (ins "int":$a, OptionalArrayRefParameter<"int">:$b, "int":$c),
    "`<` $a (`,` $b^)? `,` $c `>`">;
def Zero : FormatType<"Zero", (ins "int":$a, DefaultValuedParameter<"int", "0">:$b, "int":$c), "`<` params `>`">;
