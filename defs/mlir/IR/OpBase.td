// Defining an op. Including this file brings in the usual constraints and traits too.

#ifndef OP_BASE
#define OP_BASE

include "mlir/IR/Interfaces.td"
include "mlir/IR/Properties.td"
include "mlir/IR/detail/OpTraits.td"
include "mlir/IR/detail/Since22.td"
include "mlir/IR/detail/TypeRelations.td"

//--- Operands, results and attributes

class OpVariableDecorator;

// A constraint with a description and decorators, such as memory effects.
class OpVariable<Constraint varConstraint, string desc = "",
                 list<OpVariableDecorator> varDecorators = []> {
  Constraint constraint = varConstraint;
  string summary = desc;
  list<OpVariableDecorator> decorators = varDecorators;
}

class Arg<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;
class Res<Constraint constraint, string desc = "", list<OpVariableDecorator> decorators = []>
    : OpVariable<constraint, desc, decorators>;

// Mixins: `def X : Op<...>, Arguments<(ins ...)>`.
class Arguments<dag args> { dag arguments = args; }
class Results<dag rets> { dag results = rets; }

//--- Regions

def region;

class Region<Pred condition, string descr = ""> : RegionConstraint<condition, descr>;
class VariadicRegion<Region region> : Region<region.predicate, region.summary>;

def AnyRegion : Region<CPred<"true">, "any region">;

class _CountedRegion<string test, string bound, int n>
    : Region<CPred<"::llvm::" # test # "($_self, " # n # ")">,
             "region with " # bound # n # " blocks">;

class SizedRegion<int numBlocks> : _CountedRegion<"hasNItems", "", numBlocks> {
  int blocks = numBlocks;
}
class MinSizedRegion<int numBlocks> : _CountedRegion<"hasNItemsOrMore", "at least ", numBlocks>;
class MaxSizedRegion<int numBlocks> : _CountedRegion<"hasNItemsOrLess", "at most ", numBlocks>;

//--- Successors

def successor;

class Successor<Pred condition, string descr = ""> : SuccessorConstraint<condition, descr>;
class VariadicSuccessor<Successor successor> : Successor<successor.predicate, successor.summary>;

def AnySuccessor : Successor<?, "any successor">;

//--- Ops

class OpBuilder<dag p, code b = ""> {
  dag dagParams = p;
  code body = b;
}
class DeprecatedOpBuilder<string reason, dag p, code b = "">
    : OpBuilder<p, b>, CppDeprecated<reason>;

class OpDocGroup {
  string summary;
  string description;
}

class Op<Dialect dialect, string mnemonic, list<Trait> props = []> {
  Dialect opDialect = dialect;
  string opName = mnemonic;
  string cppNamespace = dialect.cppNamespace;
  list<Trait> traits = props;

  string summary = "";
  string description = "";
  OpDocGroup opDocGroup = ?;

  // `arguments` mixes operands, attributes and properties.
  dag arguments = (ins);
  dag results = (outs);
  dag regions = (region);
  dag successors = (successor);

  string assemblyFormat = ?;

  // Each of these asks for a hook.
  bit hasCustomAssemblyFormat = 0;
  // For C++ only: here `prop-dict` prints `<{...}>`, which every MLIR reads.
  bit hasCustomPropertiesPrinter = 0;
  bit hasVerifier = 0;
  bit hasRegionVerifier = 0;
  bit hasFolder = 0;
  bit hasCanonicalizer = 0;
  bit hasCanonicalizeMethod = 0;

  // These shape the C++ class only.
  list<OpBuilder> builders = ?;
  bit skipDefaultBuilders = 0;
  bit useCustomPropertiesEncoding = 0;
  code extraClassDeclaration = ?;
  code extraClassDefinition = ?;
}

#endif // OP_BASE
