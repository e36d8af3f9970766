// Options that passes built from patterns share.

#ifndef MLIR_REWRITE_PASSUTIL_TD_
#define MLIR_REWRITE_PASSUTIL_TD_

include "mlir/Pass/PassBase.td"

def RewritePassUtils {
  list<Option> options = [
    ListOption<"disabledPatterns", "disable-patterns", "std::string", "the patterns to leave out">,
    ListOption<"enabledPatterns", "enable-patterns", "std::string", "the only patterns to apply">
  ];
}

#endif // MLIR_REWRITE_PASSUTIL_TD_
