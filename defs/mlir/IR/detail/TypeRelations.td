// Part of OpBase.td: traits that relate the types of operands, results and attributes.

#ifndef MLIR_IR_DETAIL_TYPERELATIONS_TD
#define MLIR_IR_DETAIL_TYPERELATIONS_TD

include "mlir/IR/CommonTypeConstraints.td"
include "mlir/IR/detail/OpTraits.td"

//--- C++ for a quality of `$name`

class _OfShaped<string name, string query>
    : StrFunc<"::llvm::cast<::mlir::ShapedType>($" # name # ".getType())." # query # "()">;

class Rank<string name> : _OfShaped<name, "getRank">;
class Shape<string name> : _OfShaped<name, "getShape">;
class ElementCount<string name> : _OfShaped<name, "getNumElements">;
class ElementType<string name> : StrFunc<"getElementTypeOrSelf($" # name # ")">;

//--- All alike, or any one

class AnyPred<list<string> values>
    : CPred<!if(!empty(values), "false", "(" # !interleave(values, ") || (") # ")")>;

// Each value against the next, and the last against the first.
class AllMatchPred<list<string> values>
    : CPred<!if(!lt(!size(values), 2), "true",
                "(" # !head(values) # ") == (" #
                !interleave(!foreach(v, !tail(values), v # ") && (" # v), ") == (") #
                ") == (" # !head(values) # ")")>;

class AllMatch<list<string> values, string summary> : PredOpTrait<summary, AllMatchPred<values>>;

// `operator` is C++ over `$_self`, and is applied to each name.
class AllMatchSameOperatorPred<list<string> names, string operator>
    : AllMatchPred<!foreach(name, names, !subst("$_self", "$" # name, operator))>;
class AnyMatchOperatorPred<list<string> names, string operator>
    : AnyPred<!foreach(name, names, !subst("$_self", "$" # name, operator))>;

class AllMatchSameOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"all of {" # !interleave(names, ", ") # "} have same " # summary,
                  AllMatchSameOperatorPred<names, operator>> {
  list<string> values = names;
}

class AnyMatchOperatorTrait<list<string> names, string operator, string summary>
    : PredOpTrait<"any of {" # !interleave(names, ", ") # "} has " # summary,
                  AnyMatchOperatorPred<names, operator>> {
  list<string> values = names;
}

// AllTypesMatch also lets a format or a constructor infer one type from another.
class AllTypesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, "$_self.getType()", "type">;
class AllTypeIDsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, "$_self.getType().getTypeID()", "type IDs">;
class AllRanksMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, Rank<"_self">.result, "rank">;
class AllShapesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, Shape<"_self">.result, "shape">;
class AllElementCountsMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementCount<"_self">.result, "element count">;
class AllElementTypesMatch<list<string> names>
    : AllMatchSameOperatorTrait<names, ElementType<"_self">.result, "element type">;

//--- One type computed from another

// `transform` maps the type of `lhsArg`, written `$_self`, to the type of `rhsArg`.
class TypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                     string comparator = "std::equal_to<>()">
    : PredOpTrait<summary, CPred<comparator # "(" #
                                 !subst("$_self", "$" # lhsArg # ".getType()", transform) #
                                 ", $" # rhsArg # ".getType())">> {
  string lhs = lhsArg;
  string rhs = rhsArg;
  string transformer = transform;
}

// Holds when either side is absent.
class OptionalTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform,
                             string comparator = "std::equal_to<>()">
    : TypesMatchWith<summary, lhsArg, rhsArg, transform,
                     "!get" # snakeCaseToCamelCase<lhsArg>.ret # "() || " #
                     "!get" # snakeCaseToCamelCase<rhsArg>.ret # "() || " # comparator>;

// For a variadic `rhsArg`.
class RangedTypesMatchWith<string summary, string lhsArg, string rhsArg, string transform>
    : TypesMatchWith<summary, lhsArg, rhsArg, transform, "llvm::equal">;

// The variadic `elementsArg` has one value for each element of `shapedArg`.
class ShapedTypeMatchesElementCountAndTypes<string shapedArg, string elementsArg>
    : PredOpTrait<
          "shaped type '" # shapedArg # "' matches '" # elementsArg # "' element count and types",
          And<[CPred<ElementCount<shapedArg>.result #
                     " == static_cast<int64_t>($" # elementsArg # ".getTypes().size())">,
               CPred<"::llvm::all_of($" # elementsArg # ".getTypes(), [&](::mlir::Type t) " #
                     "{ return t == " # ElementType<shapedArg>.result # "; })">]>> {
  string shaped = shapedArg;
  string elements = elementsArg;
}

//--- A constraint on a named value

class TypeIsPred<string name, Type type>
    : SubstLeaves<"$_self", "$" # name # ".getType()", type.predicate>;
class TypeIs<string name, Type type>
    : PredOpTrait<"'" # name # "' is " # type.summary, TypeIsPred<name, type>>;

class _IsShaped<string value> : SubstLeaves<"$_self", value # ".getType()", IsShapedTypePred>;

class ElementTypeIsPred<string name, Type type>
    : And<[_IsShaped<"$" # name>, SubstLeaves<"$_self", ElementType<name>.result, type.predicate>]>;
class ElementTypeIs<string name, Type type>
    : PredOpTrait<"'" # name # "' is " # type.summary, ElementTypeIsPred<name, type>>;

class _TypesAre<list<string> names, list<Type> types>
    : And<!foreach(i, !range(names), TypeIsPred<names[i], types[i]>)>;

class InputMatchesTypes<list<string> inputArgs, list<Type> allowedTypes>
    : PredOpTrait<"operands {" # !interleave(inputArgs, ", ") # "} match expected types",
                  _TypesAre<inputArgs, allowedTypes>> {
  assert !eq(!size(inputArgs), !size(allowedTypes)),
      "inputArgs and allowedTypes lists must have the same length";
  list<string> inputArgList = inputArgs;
  list<Type> allowedTypeList = allowedTypes;
}

class InputAddressIsCombinationOf<list<string> inputArgs, list<list<Type>> allowedCombinations,
                                  string description = "">
    : PredOpTrait<!if(!empty(description),
                      "operands {" # !interleave(inputArgs, ", ") #
                      "} match one of the allowed type combinations", description),
                  Or<!foreach(types, allowedCombinations, _TypesAre<inputArgs, types>)>> {
  assert !not(!empty(allowedCombinations)), "allowedCombinations must not be empty";
  assert !empty(!filter(types, allowedCombinations, !ne(!size(types), !size(inputArgs)))),
      "each combination in allowedCombinations must have the same length as inputArgs";
  list<string> inputArgList = inputArgs;
  list<list<Type>> allowedCombinationList = allowedCombinations;
}

//--- By position. TC is "type check", VT a shaped value and Et its element type.

class _HasOperand<int i> : CPred<"$_op.getNumOperands() > " # i>;
class _SameElementType<string lhs, string rhs>
    : CPred<"getElementTypeOrSelf(" # lhs # ") == getElementTypeOrSelf(" # rhs # ")">;

class TCopVTEtIs<int idx, Type type>
    : And<[_HasOperand<idx>, _IsShaped<"$_op.getOperand(" # idx # ")">,
           SubstLeaves<"$_self", "getElementTypeOrSelf($_op.getOperand(" # idx # "))",
                       type.predicate>]>;

class TCopVTEtIsSameAs<int i, int j>
    : And<[_HasOperand<!if(!gt(i, j), i, j)>,
           _IsShaped<"$_op.getOperand(" # i # ")">, _IsShaped<"$_op.getOperand(" # j # ")">,
           _SameElementType<"$_op.getOperand(" # i # ")", "$_op.getOperand(" # j # ")">]>;

class TCopVTEtAreSameAt<list<int> indices>
    : CPred<"::llvm::all_equal(::llvm::map_range(::mlir::ArrayRef<unsigned>({" #
            !interleave(indices, ", ") #
            "}), [this](unsigned i) { return getElementTypeOrSelf(this->getOperand(i)); }))">;

// In these, `i` is a result and `j` an operand.
class TCOpResIsShapedTypePred<int i, int j>
    : And<[CPred<"$_op.getNumResults() > " # i>, _HasOperand<j>,
           _IsShaped<"$_op.getResult(" # i # ")">, _IsShaped<"$_op.getOperand(" # j # ")">]>;
class TCresIsSameAsOpBase<int i, int j>
    : CPred<"$_op.getResult(" # i # ").getType() == $_op.getOperand(" # j # ").getType()">;
class TCresVTEtIsSameAsOpBase<int i, int j>
    : _SameElementType<"$_op.getResult(" # i # ")", "$_op.getOperand(" # j # ")">;
class TCresVTEtIsSameAsOp<int i, int j>
    : And<[TCOpResIsShapedTypePred<i, j>, TCresVTEtIsSameAsOpBase<i, j>]>;

class TCOpIsBroadcastableToRes<int opId, int resId>
    : And<[TCOpResIsShapedTypePred<opId, resId>,
           CPred<"::mlir::OpTrait::util::getBroadcastedType($_op.getOperand(" # opId #
                 ").getType(), $_op.getResult(" # resId # ").getType())">]>;

#endif // MLIR_IR_DETAIL_TYPERELATIONS_TD
