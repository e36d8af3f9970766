// Part of CommonTypeConstraints.td: vectors.

#ifndef MLIR_IR_DETAIL_VECTORCONSTRAINTS_TD
#define MLIR_IR_DETAIL_VECTORCONSTRAINTS_TD

defvar _vector = "::llvm::cast<::mlir::VectorType>($_self)";
defvar _vectorRank = _vector # ".getRank()";
defvar _vectorLength = _vector # ".getNumElements()";
defvar _hasDimensions = CPred<_vectorRank # " > 0">;

//--- Predicates

def IsVectorOfAnyRankTypePred : _Isa<"VectorType">;
def IsFixedVectorOfAnyRankTypePred : _Isa<"FixedVectorType">;
def IsVectorTypeWithAnyDimScalablePred : _Isa<"ScalableVectorType">;
def IsVectorOfNonZeroRankTypePred : And<[IsVectorOfAnyRankTypePred, _hasDimensions]>;
def IsFixedVectorOfNonZeroRankTypePred : And<[IsFixedVectorOfAnyRankTypePred, _hasDimensions]>;
def IsVectorTypeWithAllDimsScalablePred
    : And<[IsVectorOfNonZeroRankTypePred, CPred<_vector # ".allDimsScalable()">]>;
def IsVectorTypeWithOnlyTrailingDimScalablePred
    : And<[IsVectorOfNonZeroRankTypePred, CPred<_vector # ".getScalableDims().back()">,
           CPred<!strconcat("!llvm::is_contained(", _vector,
                            ".getScalableDims().drop_back(), true)")>]>;

class IsVectorOfRankPred<list<int> allowedRanks>
    : And<[IsVectorOfNonZeroRankTypePred, _OneOf<_vectorRank, allowedRanks>]>;
class IsFixedVectorOfRankPred<list<int> allowedRanks>
    : And<[IsFixedVectorOfAnyRankTypePred, _OneOf<_vectorRank, allowedRanks>]>;
class IsScalableVectorOfRankPred<list<int> allowedRanks>
    : And<[IsVectorTypeWithAnyDimScalablePred, _OneOf<_vectorRank, allowedRanks>]>;

class IsVectorOfLengthPred<list<int> allowedLengths>
    : And<[IsVectorOfNonZeroRankTypePred, _OneOf<_vectorLength, allowedLengths>]>;
class IsFixedVectorOfLengthPred<list<int> allowedLengths>
    : And<[IsFixedVectorOfAnyRankTypePred, _OneOf<_vectorLength, allowedLengths>]>;
class IsScalableVectorOfLengthPred<list<int> allowedLengths>
    : And<[IsVectorTypeWithAnyDimScalablePred, _OneOf<_vectorLength, allowedLengths>]>;
class IsVectorOfMinLengthPred<int minLength>
    : And<[IsVectorOfNonZeroRankTypePred, CPred<_vectorLength # " >= " # minLength>]>;
class IsVectorOfMaxLengthPred<int maxLength>
    : And<[IsVectorOfNonZeroRankTypePred, CPred<_vectorLength # " <= " # maxLength>]>;

class IsVectorOfShape<list<int> shape>
    : CPred<_vector # ".getShape() == ::llvm::ArrayRef<int64_t>({" # !interleave(shape, ", ") # "})">;

//--- By element type

class _VectorOf<list<Type> elements, Pred kind, string noun>
    : ShapedContainerType<elements, kind, noun, "::mlir::VectorType">;

class VectorOfAnyRankOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsVectorOfAnyRankTypePred, "vector">;
class VectorOfNonZeroRankOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsVectorOfNonZeroRankTypePred, "vector">;
class FixedVectorOfAnyRank<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsFixedVectorOfAnyRankTypePred, "fixed-length vector">;
class FixedVectorOfNonZeroRankOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsFixedVectorOfNonZeroRankTypePred, "fixed-length vector">;
class ScalableVectorOfAnyRank<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsVectorTypeWithAnyDimScalablePred, "scalable vector">;
class VectorWithTrailingDimScalableOf<list<Type> allowedTypes>
    : _VectorOf<allowedTypes, IsVectorTypeWithOnlyTrailingDimScalablePred,
                "trailing scalable vector">;

def AnyVectorOfAnyRank : VectorOfAnyRankOf<[AnyType]>;
def AnyVectorOfNonZeroRank : VectorOfNonZeroRankOf<[AnyType]>;
def AnyFixedVectorOfAnyRank : FixedVectorOfAnyRank<[AnyType]>;
def AnyFixedVectorOfNonZeroRank : FixedVectorOfNonZeroRankOf<[AnyType]>;
def AnyScalableVectorOfAnyRank : ScalableVectorOfAnyRank<[AnyType]>;

class FixedVectorOfShapeAndType<list<int> shape, Type elType>
    : _VectorOf<[elType], And<[IsVectorOfShape<shape>, IsFixedVectorOfAnyRankTypePred]>,
                "vector<" # !interleave(shape, "x") # "x" # elType # ">">,
      BuildableType<"::mlir::VectorType::get({" # !interleave(shape, ", ") # "}, " #
                    elType.builderCall # ")">;

//--- By size. Their summaries start with a space, to follow one of those above.

class _VectorSize<Pred pred, string phrase, list<int> sizes>
    : Type<pred, " of " # phrase # " " # !interleave(sizes, "/"), "::mlir::VectorType">;

class VectorOfRank<list<int> allowedRanks>
    : _VectorSize<IsVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class FixedVectorOfRank<list<int> allowedRanks>
    : _VectorSize<IsFixedVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;
class ScalableVectorOfRank<list<int> allowedRanks>
    : _VectorSize<IsScalableVectorOfRankPred<allowedRanks>, "ranks", allowedRanks>;

class VectorOfLength<list<int> allowedLengths>
    : _VectorSize<IsVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class FixedVectorOfLength<list<int> allowedLengths>
    : _VectorSize<IsFixedVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class ScalableVectorOfLength<list<int> allowedLengths>
    : _VectorSize<IsScalableVectorOfLengthPred<allowedLengths>, "length", allowedLengths>;
class VectorOfMinLength<int minLength>
    : _VectorSize<IsVectorOfMinLengthPred<minLength>, "at least length", [minLength]>;
class VectorOfMaxLength<int maxLength>
    : _VectorSize<IsVectorOfMaxLengthPred<maxLength>, "at most length", [maxLength]>;

//--- By both

class _VectorWithAll<list<Type> parts>
    : AllOfType<parts, !interleave(!foreach(part, parts, part.summary), ""), "::mlir::VectorType">;

class VectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _VectorWithAll<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfRank<allowedRanks>]>;
class FixedVectorOfRankAndType<list<int> allowedRanks, list<Type> allowedTypes>
    : _VectorWithAll<[FixedVectorOfAnyRank<allowedTypes>, VectorOfRank<allowedRanks>]>;

class VectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorWithAll<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfLength<allowedLengths>]>;
class FixedVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorWithAll<[FixedVectorOfAnyRank<allowedTypes>, FixedVectorOfLength<allowedLengths>]>;
class ScalableVectorOfLengthAndType<list<int> allowedLengths, list<Type> allowedTypes>
    : _VectorWithAll<[ScalableVectorOfAnyRank<allowedTypes>,
                      ScalableVectorOfLength<allowedLengths>]>;
class VectorOfMinMaxLengthAndType<int minLength, int maxLength, list<Type> allowedTypes>
    : _VectorWithAll<[VectorOfNonZeroRankOf<allowedTypes>, VectorOfMinLength<minLength>,
                      VectorOfMaxLength<maxLength>]>;

class ScalableVectorOfRankAndLengthAndType<list<int> allowedRanks, list<int> allowedLengths,
                                           list<Type> allowedTypes>
    : _VectorWithAll<[ScalableVectorOfRank<allowedRanks>, ScalableVectorOfAnyRank<allowedTypes>,
                      ScalableVectorOfLength<allowedLengths>]>;
class VectorWithTrailingDimScalableOfSizeAndType<list<int> allowedTrailingSizes,
                                                 list<Type> allowedTypes>
    : _VectorWithAll<[VectorWithTrailingDimScalableOf<allowedTypes>,
                      ShapedTypeWithNthDimOfSize<-1, allowedTrailingSizes>]>;

#endif // MLIR_IR_DETAIL_VECTORCONSTRAINTS_TD
