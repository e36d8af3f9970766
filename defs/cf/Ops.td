// The cf dialect: jumps between the blocks of a region.

#ifndef ODSC_CF_OPS_TD
#define ODSC_CF_OPS_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def ControlFlow_Dialect : Dialect {
  let name = "cf";
  let summary = "Jumps between the blocks of a region";
  let cppNamespace = "::mlir::cf";
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

class CF_Op<string mnemonic, string purpose, list<Trait> traits>
    : Op<ControlFlow_Dialect, mnemonic, traits> {
  let summary = purpose;
}

class CF_Jump<string mnemonic, string purpose, list<Trait> traits = []>
    : CF_Op<mnemonic, purpose,
            traits # [DeclareOpInterfaceMethods<BranchOpInterface, ["getSuccessorForOperands"]>,
                      Pure, Terminator]>;

// The write effect keeps an assertion from being removed or moved.
def CF_AssertOp : CF_Op<"assert", "Stops the program with a message unless a condition holds",
    [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins I1:$arg, StrAttr:$msg);
  let assemblyFormat = "$arg `,` $msg attr-dict";
  let hasCanonicalizeMethod = 1;
}

def CF_BranchOp : CF_Jump<"br", "Jumps to a block"> {
  let arguments = (ins Variadic<AnyType>:$destOperands);
  let successors = (successor AnySuccessor:$dest);
  let assemblyFormat = "$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict";
  let hasCanonicalizeMethod = 1;
}

def CF_CondBranchOp : CF_Jump<"cond_br", "Jumps to one of two blocks",
    [AttrSizedOperandSegments, WeightedBranchOpInterface]> {
  let arguments = (ins I1:$condition,
                       Variadic<AnyType>:$trueDestOperands,
                       Variadic<AnyType>:$falseDestOperands,
                       OptionalAttr<DenseI32ArrayAttr>:$branch_weights);
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
  let assemblyFormat = [{
    $condition (`weights` `(` $branch_weights^ `)`)? `,`
    $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,`
    $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict
  }];
  let hasCanonicalizer = 1;
}

def CF_SwitchOp : CF_Jump<"switch", "Jumps to the block that an integer picks",
    [AttrSizedOperandSegments]> {
  let arguments = (ins AnyInteger:$flag,
                       Variadic<AnyType>:$defaultOperands,
                       VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
                       OptionalAttr<AnyIntElementsAttr>:$case_values,
                       DenseI32ArrayAttr:$case_operand_segments);
  let successors = (successor AnySuccessor:$defaultDestination,
                              VariadicSuccessor<AnySuccessor>:$caseDestinations);
  let assemblyFormat = [{
    $flag `:` type($flag) `,` `[` `\n`
    custom<SwitchOpCases>(ref(type($flag)), $defaultDestination, $defaultOperands, type($defaultOperands),
                          $case_values, $caseDestinations, $caseOperands, type($caseOperands))
    `]` attr-dict
  }];
  let hasCanonicalizer = 1;
  let hasVerifier = 1;
}

#endif // ODSC_CF_OPS_TD
