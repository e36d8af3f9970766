// Part of OpBase.td: the traits that any op may list.

#ifndef MLIR_IR_DETAIL_OPTRAITS_TD
#define MLIR_IR_DETAIL_OPTRAITS_TD

include "mlir/IR/Traits.td"

// In each kind, `traits` are those that the op must have listed earlier.
class NativeOpTrait<string name, list<Trait> traits = [], code extraOpDeclaration = "",
                    code extraOpDefinition = "">
    : NativeTrait<name, "Op", extraOpDeclaration, extraOpDefinition> {
  list<Trait> dependentTraits = traits;
}

class ParamNativeOpTrait<string prop, string params, list<Trait> traits = []>
    : ParamNativeTrait<prop, params, "Op"> {
  list<Trait> dependentTraits = traits;
}

class GenInternalOpTrait<string prop, list<Trait> traits = []> : GenInternalTrait<prop, "Op"> {
  list<Trait> dependentTraits = traits;
}

class PredOpTrait<string descr, Pred pred, list<Trait> traits = []> : PredTrait<descr, pred> {
  list<Trait> dependentTraits = traits;
}

//--- Meaning

foreach name = ["AffineScope", "AutomaticAllocationScope", "ConstantLike", "MemRefsNormalizable"] in
  def "" # name : NativeOpTrait<name>;

foreach name = ["Commutative", "Idempotent", "Involution", "IsolatedFromAbove", "Terminator"] in
  def "" # name : NativeOpTrait<"Is" # name>;

def Elementwise : NativeOpTrait<"Elementwise">;
foreach name = ["Scalarizable", "Vectorizable", "Tensorizable"] in
  def "" # name : NativeOpTrait<name, [Elementwise]>;
def ElementwiseMappable : TraitList<[Elementwise, Scalarizable, Vectorizable, Tensorizable]>;

//--- Types. SameOperandsAndResultType infers, so it is in InferTypeOpInterface.td.

foreach name = ["SameTypeOperands", "SameOperandsShape", "SameOperandsAndResultShape",
                "SameOperandsElementType", "SameOperandsAndResultElementType",
                "ResultsBroadcastableShape", "ResultsAreFloatLike"] in
  def "" # name : NativeOpTrait<name>;

//--- Structure: verified first, as the other checks rely on it.

class StructuralOpTrait;

foreach name = ["SingleBlock", "NoTerminator", "NoRegionArguments",
                "AttrSizedOperandSegments", "AttrSizedResultSegments"] in
  def "" # name : NativeOpTrait<name>, StructuralOpTrait;

// `op` and `ops` are C++ class names.
class HasParent<string op> : ParamNativeOpTrait<"HasParent", op>, StructuralOpTrait;
class ParentOneOf<list<string> ops>
    : ParamNativeOpTrait<"HasParent", !interleave(ops, ", ")>, StructuralOpTrait;

class SingleBlockImplicitTerminatorImpl<string op>
    : ParamNativeOpTrait<"SingleBlockImplicitTerminator", op, [SingleBlock]>, StructuralOpTrait;
class SingleBlockImplicitTerminator<string op>
    : TraitList<[SingleBlock, SingleBlockImplicitTerminatorImpl<op>]>;

//--- Directions to the generator

foreach name = ["FirstAttrDerivedResultType", "SameVariadicOperandSize",
                "SameVariadicResultSize"] in
  def "" # name : GenInternalOpTrait<name>;

#endif // MLIR_IR_DETAIL_OPTRAITS_TD
