// Toy's canonicalization patterns.

include "mlir/IR/PatternBase.td"
include "Ops.td"

def SameType : Constraint<CPred<"$0.getType() == $1.getType()">, "the two have the same type">;

def Reshaped : NativeCodeCall<"reshapeConstant($0, $1.getType())">;

def TransposeTwice : Pat<(TransposeOp:$result (TransposeOp $input)),
                         (replaceWithValue $input),
                         [(SameType $result, $input)]>;

def ReshapeTwice : Pat<(ReshapeOp (ReshapeOp $input)), (ReshapeOp $input)>;

def ReshapeToSameShape : Pat<(ReshapeOp:$result $input),
                             (replaceWithValue $input),
                             [(SameType $result, $input)]>;

def FoldReshapedConstant : Pat<(ReshapeOp:$result (ConstantOp $value)),
                               (ConstantOp (Reshaped $value, $result))>;
