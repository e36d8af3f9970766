// Declarative rewrite rules.

#ifndef PATTERNBASE_TD
#define PATTERNBASE_TD

include "mlir/IR/OpBase.td"

// Directives in a source pattern: operands in either order, and a variadic operand's values.
def either;
def variadic;

// Directives in a result pattern: an existing value, and a new op's location and types.
def replaceWithValue;
def location;
def returnType;

def addBenefit;

// Where `source` matches and `preds` hold, the last of `results` replace its root.
class Pattern<dag source, list<dag> results, list<dag> preds = [],
              list<dag> supplemental_results = [], dag benefitAdded = (addBenefit 0)> {
  dag sourcePattern = source;
  list<dag> resultPatterns = results;
  list<dag> constraints = preds;
  // Built after the results, and replacing nothing.
  list<dag> supplementalPatterns = supplemental_results;
  // Added to the number of ops in `source`; the highest total is tried first.
  dag benefitDelta = benefitAdded;
}

class Pat<dag pattern, dag result, list<dag> preds = [], list<dag> supplemental_results = [],
          dag benefitAdded = (addBenefit 0)>
    : Pattern<pattern, [result], preds, supplemental_results, benefitAdded>;

// C++ over `$0`, `$1`, ..., `$_self`, `$_builder` and `$_loc`.
class NativeCodeCall<string expr, int returns = 1> {
  string expression = expr;
  int numReturns = returns;
}
class NativeCodeCallVoid<string expr> : NativeCodeCall<expr, 0>;

// Matches any constant op, and binds its value.
def ConstantLikeMatcher : NativeCodeCall<
    "::mlir::success(::mlir::matchPattern($_self->getResult(0), ::mlir::m_Constant(&$0)))">;

def HasNoUseOf : Constraint<CPred<"$_self.use_empty()">, "has no use">;

#endif // PATTERNBASE_TD
