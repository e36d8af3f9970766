// The shape that most of arith's enums have.

#ifndef ODSC_ARITH_CHOICE_TD
#define ODSC_ARITH_CHOICE_TD

include "mlir/IR/EnumAttr.td"

// An enum whose cases count up from zero. It has no summary, so messages list its cases.
class Arith_Choice<string name, list<string> symbols, list<string> keywords = symbols>
    : I64EnumAttr<name, "",
                  !foreach(i, !range(symbols), I64EnumAttrCase<symbols[i], i, keywords[i]>)> {
  let cppNamespace = "::mlir::arith";
}

#endif // ODSC_ARITH_CHOICE_TD
