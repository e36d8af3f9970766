// Part of CommonAttrConstraints.td: limits on a value, for ConfinedAttr and for patterns.

#ifndef MLIR_IR_DETAIL_ATTRVALUECONSTRAINTS_TD
#define MLIR_IR_DETAIL_ATTRVALUECONSTRAINTS_TD

class _AttrTest<string test, string summary> : AttrConstraint<CPred<test>, summary>;

class AllAttrOf<list<AttrConstraint> constraints>
    : AttrConstraint<And<!foreach(c, constraints, c.predicate)>,
                     !interleave(!foreach(c, constraints, c.summary), " and ")>;

def IsNullAttr : _AttrTest<"!$_self", "empty attribute (for optional attributes)">;

//--- One value, which a pattern can match or build

class ConstantAttr<Attr attribute, string val>
    : _AttrTest<"$_self == " # !subst("$0", val, attribute.constBuilderCall),
                "constant attribute " # val> {
  Attr attr = attribute;
  string value = val;
}

class ConstantStrAttr<Attr attribute, string val> : ConstantAttr<attribute, "\"" # val # "\"">;
class ConstF32Attr<string val> : ConstantAttr<F32Attr, val>;

def ConstBoolAttrFalse : ConstantAttr<BoolAttr, "false">;
def ConstBoolAttrTrue : ConstantAttr<BoolAttr, "true">;
def ConstUnitAttr : ConstantAttr<UnitAttr, "true">;

//--- Integers

class IntNEQValue<int n> : _AttrTest<_integer # ".getInt() != " # n, "whose value is not " # n>;
class IntMinValue<int n> : _AttrTest<_integer # ".getInt() >= " # n, "whose minimum value is " # n>;
class IntMaxValue<int n> : _AttrTest<_integer # ".getInt() <= " # n, "whose maximum value is " # n>;
class IntIsOneOf<list<int> values>
    : _AttrTest<!strconcat("::llvm::is_contained({", !interleave(values, ", "), "}, ", _integer,
                           ".getInt())"),
                "whose value is one of {" # !interleave(values, ", ") # "}">;

def IntNonNegative : _AttrTest<!strconcat("!", _integer, ".getValue().isNegative()"),
                               "whose value is non-negative">;
def IntPositive
    : _AttrTest<_integer # ".getValue().isStrictlyPositive()", "whose value is positive">;
def IntPowerOf2
    : _AttrTest<_integer # ".getValue().isPowerOf2()", "whose value is a power of two > 0">;
def IntPositivePowerOf2 : AllAttrOf<[IntPositive, IntPowerOf2]>;

class IntValidAlignment<Attr attr> : ConfinedAttr<attr, [IntPositivePowerOf2]>;

//--- Lengths

class _Length<string storage, string comparison, string bound, int n>
    : _AttrTest<"::llvm::cast<::mlir::" # storage # ">($_self).size() " # comparison # " " # n,
                "with " # bound # " " # n # " elements">;

class ArrayCount<int n> : _Length<"ArrayAttr", "==", "exactly", n>;
class ArrayMinCount<int n> : _Length<"ArrayAttr", ">=", "at least", n>;
class ArrayMaxCount<int n> : _Length<"ArrayAttr", "<=", "at most", n>;
class DenseArrayCount<int n> : _Length<"DenseArrayAttr", "==", "exactly", n>;
class DenseArrayMinCt<int n> : _Length<"DenseArrayAttr", ">=", "at least", n>;
class DenseArrayMaxCt<int n> : _Length<"DenseArrayAttr", "<=", "at most", n>;

//--- One element of an array of integers

class _NthElement<int index, list<string> comparisons, string bound>
    : AttrConstraint<
          And<!listconcat(
              [CPred<_array # ".size() > " # index>],
              !foreach(comparison, comparisons,
                       CPred<!strconcat("::llvm::cast<::mlir::IntegerAttr>(", _array,
                                        "[" # index # "]).getInt() ", comparison)>))>,
          "whose " # index # "-th element must be " # bound>;

class IntArrayNthElemEq<int index, int value> : _NthElement<index, ["== " # value], "" # value>;
class IntArrayNthElemMinValue<int index, int min>
    : _NthElement<index, [">= " # min], "at least " # min>;
class IntArrayNthElemMaxValue<int index, int max>
    : _NthElement<index, ["<= " # max], "at most " # max>;
class IntArrayNthElemInRange<int index, int min, int max>
    : _NthElement<index, [">= " # min, "<= " # max], "at least " # min # " and at most " # max>;

//--- Every element of a dense array

class _ValuesOf<DenseArrayAttrBase type> : StrFunc<"::llvm::cast<" # type # ">($_self).asArrayRef()">;

class _EachValue<DenseArrayAttrBase type, string comparison, string adjective>
    : _AttrTest<"::llvm::all_of(" # _ValuesOf<type>.result # ", [&](auto v) { return v " #
                comparison # "; })",
                "whose value is " # adjective>;

class DenseArrayStrictlyPositive<DenseArrayAttrBase arrayType>
    : _EachValue<arrayType, "> 0", "positive">;
class DenseArrayNonNegative<DenseArrayAttrBase arrayType>
    : _EachValue<arrayType, ">= 0", "non-negative">;

class DenseArraySorted<DenseArrayAttrBase arrayType>
    : _AttrTest<"llvm::is_sorted(" # _ValuesOf<arrayType>.result # ")",
                "should be in non-decreasing order">;

class DenseArrayStrictlySorted<DenseArrayAttrBase arrayType>
    : AttrConstraint<
          And<[DenseArraySorted<arrayType>.predicate,
               CPred<"[](" # arrayType.returnType # " a) { return std::adjacent_find(std::begin(a), " #
                     "std::end(a)) == std::end(a); }(" # _ValuesOf<arrayType>.result # ")">]>,
          "should be in increasing order">;

#endif // MLIR_IR_DETAIL_ATTRVALUECONSTRAINTS_TD
