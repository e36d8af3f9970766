// Nothing here needs its includes.
#ifndef SHOP_TD
#define SHOP_TD
include "absent/Base.td"
include "absent/Other.td"

def Shop : Dialect {
  let name = "shop";
  let cppNamespace = "::shop  ";
}
class Shop_Op<string mnemonic, list<Trait> traits = []> : Op<Shop, mnemonic, traits # [Pure]>;
def Compact : Shop_Op<"compact"> { let hasFolder = 1; }
def Empty : Shop_Op<"empty"> {}

def SellOp : Shop_Op<"sell", [
    Pure,
    Commutative
]> {
  let description = [{
      Kept   as it is. // not a comment
  # endif
    }];
  // One a line.
  let arguments = (ins I32:$price,
                       I32:$count, // how many
                                   // of them
                       Variadic<F32>:$rest);
  let results = (outs
    I32:$total
  );
  let assemblyFormat = "$price `,` $count "
                       "attr-dict" #
                       suffix;
  let builders = [OpBuilder<(ins "int":$price, "int":$count,
                                 "::llvm::ArrayRef<float>":$rest,
                                 CArg<"bool", "true">:$isFinal)>];
  // The end.
}

def AVeryLongNameForAnOperation
    : Shop_Op<"a_very_long_name_for_an_operation",
              [Pure, Commutative, SameOperandsAndResultType]> {
  let arguments = (ins AnySignlessIntegerOrIndex:$first,
                       I1:$second,
                       I1:$third,
                       OptionalAttr<DenseI64ArrayAttr>:$positions);
}

// A table stays, and stray padding goes.
def Small  : Case<"small",    1>; // one
def Medium : Case<"medium",  10>; // ten
def Large  : Case<"large",  100>;
defvar alone = Method<
  /*name=*/   "get",
  /*returns=*/"int">;

multiclass Pair<int n> {
  def _a : Case<NAME#"a", n>;
  defm _b : Other<n = !add(n, -1)>;
}
foreach i = 0...3 in
  def Bit#i : Flags<{1, 0}, [ {0}], mask{3-0}, items[i].name, !cast<int>(i)>;
if !eq(1, 2) then { def Yes; } else if true then
  def Maybe;
else {
  def No;
}
let append traits = [Pure], x = 1 in {
def Flush;
}
let x = 1 in {
  def Indented { let prepend sizes = [1]; }
}
defset list<Op> All = {
  def One;
  def Two;
}
defvar size = !switch(kind, "a": 1, "b" : 2, !cond(true: 3,));

#ifdef WIDE   // both sides open the one body
def Either : Wide {
#else
def Either : Narrow {
#endif
  let width = 1; /* a comment /* within */
   of two lines */
}
#endif  // SHOP_TD
