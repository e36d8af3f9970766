include "mlir/IR/PatternBase.td"
include "PowerDifference.td"

def HasKernel : TensorOf<[BF16, F16, F32, F64, I32, I64, Complex<F32>, Complex<F64>]>;

def FuseSubtractAndPower : Pat<(PowOp (SubtractOp HasKernel:$x, $y), $pow),
                               (PowerDifferenceOp $x, $y, $pow)>;
