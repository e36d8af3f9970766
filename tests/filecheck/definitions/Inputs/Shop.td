include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Shop : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

def Milk : I32BitEnumCaseBit<"Milk", 0, "milk">;
def Sugar : I32BitEnumCaseBit<"Sugar", 1, "sugar">;

let cppNamespace = "::shop" in {
  def Size : I32Enum<"Size", "a size", [
      I32EnumCase<"Small", 0, "small">, I32EnumCase<"None", 1, "no size">, I32EnumCase<"name", 2>]>;

  def Extras : I32BitEnum<"Extras", "extras", [
      I32BitEnumCaseNone<"Plain", "plain">, Milk, Sugar, I32BitEnumCaseBit<"Ice", 2, "ice">,
      BitEnumCaseGroup<"White", [Milk, Sugar], "white">]> {
    let separator = ", ";
    let printBitEnumPrimaryGroups = 1;
  }

  def Roast : I64EnumAttr<"Roast", "a roast", [I64EnumAttrCase<"light", 0>, I64EnumAttrCase<"dark", 7>]>;

  def Billed : OpInterface<"Billed"> {
    let description = "An op that costs something.";
    let methods = [
      InterfaceMethod<"What is sold.", "::llvm::StringRef", "getItem">,
      InterfaceMethod<"The sum to pay.", "int64_t", "getTotal", (ins "int64_t":$price)>,
    ];
  }
  def Held : TypeInterface<"Held"> {
    let methods = [InterfaceMethod<"What is written on it.", "::llvm::StringRef", "getLabel">];
  }
}

class ShopType<string name, string word, list<Trait> traits = []> : TypeDef<Shop, name, traits> { let mnemonic = word; }
class ShopAttr<string name, string word, list<Trait> traits = []> : AttrDef<Shop, name, traits> { let mnemonic = word; }

def Cup : ShopType<"Cup", "cup", [Held]> {
  let summary = "A cup, which may have a lid";
  let parameters = (ins StringRefParameter<>:$label, DefaultValuedParameter<"uint16_t", "250">:$volume,
                        OptionalParameter<"::mlir::Type">:$lid);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Shelf : ShopType<"Shelf", "shelf", [ShapedTypeInterface]> {
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, AnyFloat:$elementType);
  let assemblyFormat = "`<` $shape `,` $elementType `>`";
}

def Pair : ShopType<"Pair", "pair"> {
  let parameters = (ins OptionalParameter<"Type">:$left, OptionalParameter<"Type">:$right);
  let assemblyFormat = "`<` ($left^)? ($right^)? `>`";
}

def SizeAttr : EnumAttr<Shop, Size, "size">;
def ExtrasAttr : EnumAttr<Shop, Extras, "extras"> { let assemblyFormat = "`<` $value `>`"; }

def Price : ShopAttr<"Price", "price", [TypedAttrInterface]> {
  let parameters = (ins "int64_t":$amount, AttributeSelfTypeParameter<"">:$type);
  let assemblyFormat = "`<` $amount `>`";
}

def Margin : ShopAttr<"Margin", "margin"> {
  let parameters = (ins "int":$top, DefaultValuedParameter<"int", "0">:$left, DefaultValuedParameter<"int", "0">:$right,
                        DefaultValuedParameter<"int", "0">:$bottom);
  let assemblyFormat = "`<` params `>`";
}

def Menu : ShopAttr<"Menu", "menu"> {
  let parameters = (ins ArrayRefParameter<"SizeAttr">:$sizes, "ExtrasAttr":$extras);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Code : ShopAttr<"Code", "code"> {
  let parameters = (ins "unsigned":$number);
  let assemblyFormat = "`<` custom<Hex>($number) `>`";
  let genVerifyDecl = 1;
}

def OrderOp : Op<Shop, "order", [Billed]> {
  let arguments = (ins StrAttr:$item, I64ArrayAttr:$counts, DefaultValuedAttr<Roast, "Roast::light">:$roast,
                       OptionalAttr<ExtrasAttr>:$extras);
  let assemblyFormat = "$item $counts (`roast` $roast^)? ($extras^)? attr-dict";
}

def SizeProp : EnumPropWithAttrForm<Size, SizeAttr> { let defaultValue = "Size::Small"; }

def BrewOp : Op<Shop, "brew"> {
  let arguments = (ins ConfinedProp<I32Prop, CPred<"$_self <= 100">, "at most boiling">:$heat, StringProp:$leaf,
                       IntArrayProp<I64Prop>:$steps, OptionalProp<I64Prop>:$minutes, SizeProp:$size, UnitProp:$stirred);
  let assemblyFormat = "$heat $leaf $steps (`for` $minutes^)? (`in` $size^)? (`stirred` $stirred^)? attr-dict";
}

def PourOp : Op<Shop, "pour", [
    AttrSizedOperandSegments, AllTypesMatch<["from", "poured"]>, AllShapesMatch<["from", "filter"]>,
    PredOpTrait<"there are at most `limit` cups", CPred<"!getLimit() || $cups.size() <= *getLimit()">>]> {
  let arguments = (ins AnyType:$from, Optional<AnyType>:$filter, Variadic<Cup>:$cups, OptionalAttr<I32Attr>:$limit);
  let results = (outs AnyTypeOf<[AnyRankedTensor, I1]>:$poured);
  let regions = (region MaxSizedRegion<0>:$spill);
}
