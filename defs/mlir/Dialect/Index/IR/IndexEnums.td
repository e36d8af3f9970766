// The predicates of index.cmp.

#ifndef INDEX_ENUMS
#define INDEX_ENUMS

include "mlir/Dialect/Index/IR/IndexDialect.td"
include "mlir/IR/EnumAttr.td"

defvar Index_Relations = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];

let cppNamespace = "::mlir::index", genSpecializedAttr = 0 in
def IndexCmpPredicate : I32EnumAttr<"IndexCmpPredicate", "index comparison predicate kind",
    !foreach(i, !range(Index_Relations),
             I32EnumAttrCase<!toupper(Index_Relations[i]), i, Index_Relations[i]>)>;

def IndexCmpPredicateAttr : EnumAttr<IndexDialect, IndexCmpPredicate, "cmp_predicate">;

#endif // INDEX_ENUMS
