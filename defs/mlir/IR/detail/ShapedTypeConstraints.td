// Part of CommonTypeConstraints.td: shaped types, tensors and memrefs.

#ifndef MLIR_IR_DETAIL_SHAPEDTYPECONSTRAINTS_TD
#define MLIR_IR_DETAIL_SHAPEDTYPECONSTRAINTS_TD

defvar _shaped = "::llvm::cast<::mlir::ShapedType>($_self)";

// IsShapedTypePred, IsTensorTypePred, ...
foreach name = ["Shaped", "Tensor", "RankedTensor", "UnrankedTensor",
                "BaseMemRef", "MemRef", "UnrankedMemRef"] in
  def "Is" # name # "TypePred" : _Isa<name # "Type">;

def IsTensorOrMemRefTypePred : Or<[IsTensorTypePred, IsMemRefTypePred]>;
def HasValueSemanticsPred : CPred<"$_self.hasTrait<::mlir::ValueSemantics>()">;

// These take for granted that the type is shaped.
def HasRankPred : CPred<_shaped # ".hasRank()">;
def HasStaticShapePred : CPred<_shaped # ".hasStaticShape()">;

class _OneOf<string query, list<int> values> : Or<!foreach(v, values, CPred<query # " == " # v>)>;

class HasAnyRankOfPred<list<int> ranks> : And<[HasRankPred, _OneOf<_shaped # ".getRank()", ranks>]>;
class HasRankGreaterOrEqualPred<int rank>
    : And<[HasRankPred, CPred<_shaped # ".getRank() >= " # rank>]>;

// The least rank that has dimension `value`; a negative one counts from the end.
class NormalizeIndex<int value> { int ret = !if(!lt(value, 0), !sub(0, value), !add(value, 1)); }

class IsNthDimSizeIsOneOfPred<int n, list<int> allowedSizes>
    : And<[CPred<_shaped # ".getRank() >= " # NormalizeIndex<n>.ret>,
           CPred<!strconcat("::llvm::is_contained(::llvm::ArrayRef<int64_t>({",
                            !interleave(allowedSizes, ", "), "}), ", _shaped, ".getDimSize(",
                            !if(!lt(n, 0), _shaped # ".getRank() + ", "") # n, "))")>]>;

//--- Any shaped type

class ShapedContainerType<list<Type> allowedTypes, Pred containerPred, string descr,
                          string cppType = "::mlir::Type">
    : Type<And<[containerPred,
                Concat<"[](::mlir::Type elementType) { return ",
                       SubstLeaves<"$_self", "elementType",
                                   Or<!foreach(t, allowedTypes, t.predicate)>>,
                       !strconcat("; }(", _shaped, ".getElementType())")>]>,
           descr # " of " # !interleave(!foreach(t, allowedTypes, t.summary), " or ") # " values",
           cppType>;

def AnyShaped : ShapedContainerType<[AnyType], IsShapedTypePred, "shaped", "::mlir::ShapedType">;

class TensorOrMemRef<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsTensorOrMemRefTypePred, "Tensor or MemRef",
                          "::mlir::ShapedType">;

class ShapedTypeWithNthDimOfSize<int n, list<int> allowedSizes>
    : Type<IsNthDimSizeIsOneOfPred<n, allowedSizes>,
           " with dim " # n # " having a size of {" # !interleave(allowedSizes, ", ") # "}",
           "::mlir::ShapedType">;

//--- "Like": a scalar, or a vector or tensor of it

class ValueSemanticsContainerOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, HasValueSemanticsPred, "container with value semantics">;

class TypeOrValueSemanticsContainer<Type allowedType, string name>
    : Type<Or<[allowedType.predicate, ValueSemanticsContainerOf<[allowedType]>.predicate]>, name>;

def BoolLike : TypeOrValueSemanticsContainer<I1, "bool-like">;
def FloatLike : TypeOrValueSemanticsContainer<AnyFloat, "floating-point-like">;
def SignlessIntegerLike : TypeOrValueSemanticsContainer<AnySignlessInteger, "signless-integer">;
def SignlessIntegerOrIndexLike
    : TypeOrValueSemanticsContainer<AnySignlessIntegerOrIndex, "signless-integer-like">;

def SignlessIntegerOrFloatLike
    : TypeConstraint<Or<[SignlessIntegerLike.predicate, FloatLike.predicate]>,
                     "signless-integer-like or floating-point-like">;
def SignlessIntegerOrIndexOrFloatLike
    : TypeConstraint<Or<[SignlessIntegerOrIndexLike.predicate, FloatLike.predicate]>,
                     "signless-integer-or-index-like or floating-point-like">;

//--- Tensors

class TensorOf<list<Type> allowedTypes, list<Pred> preds = [], string summary = "tensor">
    : ShapedContainerType<allowedTypes, And<!listconcat([IsTensorTypePred], preds)>, summary,
                          "::mlir::TensorType">;
class RankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [],
                     string summary = "ranked tensor">
    : ShapedContainerType<allowedTypes, And<!listconcat([IsRankedTensorTypePred], preds)>, summary,
                          "::mlir::RankedTensorType">;
class UnrankedTensorOf<list<Type> allowedTypes, list<Pred> preds = [],
                       string summary = "unranked tensor">
    : ShapedContainerType<allowedTypes, And<!listconcat([IsUnrankedTensorTypePred], preds)>,
                          summary, "::mlir::UnrankedTensorType">;

class Non0RankedTensorOf<list<Type> allowedTypes>
    : TensorOf<allowedTypes, [HasRankGreaterOrEqualPred<1>], "non-0-ranked.tensor">;
class StaticShapeTensorOf<list<Type> allowedTypes>
    : RankedTensorOf<allowedTypes, [HasStaticShapePred], "statically shaped tensor">;
class TensorRankOf<list<Type> allowedTypes, list<int> ranks>
    : RankedTensorOf<allowedTypes, [HasAnyRankOfPred<ranks>], !interleave(ranks, "D/") # "D tensor">;

class 0DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [0]>;
class 1DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [1]>;
class 2DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [2]>;
class 3DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [3]>;
class 4DTensorOf<list<Type> allowedTypes> : TensorRankOf<allowedTypes, [4]>;

def AnyTensor : TensorOf<[AnyType]>;
def AnyRankedTensor : RankedTensorOf<[AnyType]>;
def AnyUnrankedTensor : UnrankedTensorOf<[AnyType]>;
def AnyNon0RankedTensor : Non0RankedTensorOf<[AnyType]>;
def AnyStaticShapeTensor : StaticShapeTensorOf<[AnyType]>;
def AnyNon0RankedOrUnrankedTensor
    : AnyTypeOf<[AnyUnrankedTensor, AnyNon0RankedTensor], "non-0-ranked or unranked tensor",
                "::mlir::TensorType">;

//--- Memrefs

def HasStridesPred : CPred<"::llvm::cast<::mlir::MemRefType>($_self).isStrided()">;

class MemRefOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsMemRefTypePred, "memref", "::mlir::MemRefType">;
class UnrankedMemRefOf<list<Type> allowedTypes>
    : ShapedContainerType<allowedTypes, IsUnrankedMemRefTypePred, "unranked.memref",
                          "::mlir::UnrankedMemRefType">;
class RankedOrUnrankedMemRefOf<list<Type> allowedTypes, list<Pred> preds = [],
                               string summary = "ranked or unranked memref">
    : ShapedContainerType<allowedTypes, And<!listconcat([IsBaseMemRefTypePred], preds)>, summary,
                          "::mlir::BaseMemRefType">;

class _MemRefThat<Pred pred, string adjective, Type memref>
    : ConfinedType<memref, [pred], adjective # memref.summary>;

class Non0RankedMemRefOf<list<Type> allowedTypes>
    : _MemRefThat<HasRankGreaterOrEqualPred<1>, "non-0-ranked.", MemRefOf<allowedTypes>>;
class StaticShapeMemRefOf<list<Type> allowedTypes>
    : _MemRefThat<HasStaticShapePred, "statically shaped ", MemRefOf<allowedTypes>>;
class StridedMemRefOf<list<Type> allowedTypes>
    : _MemRefThat<HasStridesPred, "strided ", MemRefOf<allowedTypes>>;
class MemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : _MemRefThat<HasAnyRankOfPred<ranks>, !interleave(ranks, "D/") # "D ", MemRefOf<allowedTypes>>;
// As in MLIR, this does not check the strides.
class StridedMemRefRankOf<list<Type> allowedTypes, list<int> ranks>
    : _MemRefThat<HasAnyRankOfPred<ranks>, !interleave(ranks, "D/") # "D ", MemRefOf<allowedTypes>>;

def AnyMemRef : MemRefOf<[AnyType]>;
def AnyUnrankedMemRef : UnrankedMemRefOf<[AnyType]>;
def AnyRankedOrUnrankedMemRef : RankedOrUnrankedMemRefOf<[AnyType]>;
def AnyNon0RankedMemRef : Non0RankedMemRefOf<[AnyType]>;
def AnyStaticShapeMemRef : StaticShapeMemRefOf<[AnyType]>;
def AnyStridedMemRef : StridedMemRefOf<[AnyType]>;
def AnyNon0RankedOrUnrankedMemRef : AnyTypeOf<[AnyUnrankedMemRef, AnyNon0RankedMemRef]>;

class AnyStridedMemRefOfRank<int rank>
    : AllOfType<[AnyStridedMemRef, MemRefRankOf<[AnyType], [rank]>],
                AnyStridedMemRef.summary # " of rank " # rank>;

//--- Shorthands: F64Tensor, I32MemRef, ...

foreach element = [I1, I8, I16, I32, I64, BF16, F16, F32, F64] in {
  def element # "Tensor" : TensorOf<[element]>;
  def element # "MemRef" : MemRefOf<[element]>;
}
def IndexTensor : TensorOf<[Index]>;

#endif // MLIR_IR_DETAIL_SHAPEDTYPECONSTRAINTS_TD
