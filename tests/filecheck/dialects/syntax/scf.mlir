// RUN: ods-opt %s --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)
// RUN: ods-opt %s --mlir-print-op-generic | ods-opt --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)

module {
  func.func @ops(%arg0: index, %arg1: i1, %arg2: f32, %arg3: i32, %arg4: tensor<8xf32>) {
    %0 = scf.for unsigned %arg5 = %arg3 to %arg3 step %arg3 iter_args(%arg6 = %arg2) -> (f32)  : i32 {
      scf.yield %arg6 : f32
    } {a}
    scf.for %arg5 = %arg3 to %arg3 step %arg3  : i32 {
    }
    scf.for %arg5 = %arg0 to %arg0 step %arg0 {
    }
    scf.if %arg1 {
    } else {
    } {a}
    %1 = scf.if %arg1 -> (f32) {
      scf.yield %arg2 : f32
    } else {
      scf.yield %arg2 : f32
    }
    %2:2 = scf.execute_region -> (f32, i1) no_inline {
      scf.yield %arg2, %arg1 : f32, i1
    } {a}
    %3 = scf.execute_region -> f32 {
      scf.yield %arg2 : f32
    }
    scf.execute_region {
      scf.yield
    }
    %4 = scf.while (%arg5 = %arg2) : (f32) -> f32 {
      scf.condition(%arg1) %arg5 : f32
    } do {
    ^bb0(%arg5: f32):
      scf.yield %arg5 : f32
    } attributes {a}
    scf.while : () -> () {
      scf.condition(%arg1)
    } do {
      scf.yield
    }
    %5 = scf.parallel (%arg5, %arg6) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %arg0) init (%arg2) -> f32 {
      scf.reduce(%arg2 : f32) {
      ^bb0(%arg7: f32, %arg8: f32):
        scf.reduce.return %arg7 : f32
      }
    } {a}
    scf.parallel (%arg5) = (%arg0) to (%arg0) step (%arg0) {
      scf.reduce 
    }
    scf.forall (%arg5, %arg6) in (4, %arg0) {
    } {a}
    %6 = scf.forall (%arg5) = (1) to (%arg0) step (2) shared_outs(%arg6 = %arg4) -> (tensor<8xf32>) {
      scf.forall.in_parallel {
      }
    }
    %7 = scf.index_switch %arg0 {a} -> f32 
    case 2 {
      scf.yield %arg2 : f32
    }
    case -5 {
      scf.yield %arg2 : f32
    }
    default {
      scf.yield %arg2 : f32
    }
    scf.index_switch %arg0 
    case 2 {
      scf.yield
    }
    default {
    }
    return
  }
}
