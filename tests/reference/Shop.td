include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Pass/PassBase.td"

def Shop : Dialect {
  let name = "shop";
  let summary = "Carts & *prices*";
  let cppNamespace = "::shop";
  let description = [{
    # Scope

    A cart is no tensor<4xf32>, nor a `tensor<?xf32>`.
  }];
}

def Pay : I32Enum<"Pay", "how to pay", [I32EnumCase<"Cash", 0, "cash">, I32EnumCase<"Either", 1, "cash|card">]> {
  let cppNamespace = "::shop";
}
def PayAttr : EnumAttr<Shop, Pay, "pay"> { let assemblyFormat = "`<` $value `>`"; }

def Cart : TypeDef<Shop, "Cart"> {
  let mnemonic = "cart";
  let summary = "a cart";
  let parameters = (ins ArrayRefParameter<"int64_t", "the size of each shelf">:$shelves,
                        DefaultValuedParameter<"unsigned", "4">:$wheels);
  let assemblyFormat = "`<` `[` $shelves `]` (`on` $wheels^)? `>`";
}

def CheckOutOp : Op<Shop, "check_out", [AllTypesMatch<["tip", "total"]>]> {
  let summary = "Adds up <all> the `items`";
  let description = [{
    ```mlir
    // This fence is never closed.
  }];
  let arguments = (ins Arg<Cart, "emptied | refilled", [MemWrite]>:$cart, Variadic<Index>:$items, AnyFloat:$tip,
                       DefaultValuedAttr<PayAttr, "::shop::Pay::Cash">:$pay);
  let results = (outs AnyFloat:$total);
  let assemblyFormat = "$cart `[` $items `]` $tip (`by` $pay^)? attr-dict `:` qualified(type($cart)) `,` type($tip)";
}

def Discount : Pass<"shop-discount", "::mlir::ModuleOp"> {
  let summary = "Lowers prices";
  let options = [Option<"percent", "percent", "int", "10", "by how much">,
                 ListOption<"skipped", "skip", "std::string", "the items to leave">];
  let statistics = [Statistic<"lowered", "lowered", "how many fell">];
}
