// The host must read a number back to know whether the loop goes on.
func.func @main(%x: tensor<70xi32>) -> (tensor<70xi32>, i32) {
  %first = arith.constant 0 : index
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %limit = arith.constant 20 : i32
  %step = arith.constant dense<7> : tensor<70xi32>
  %result:2 = scf.while (%y = %x, %turns = %none) : (tensor<70xi32>, i32) -> (tensor<70xi32>, i32) {
    %head = tensor.extract %y[%first] : tensor<70xi32>
    %goes_on = arith.cmpi slt, %head, %limit : i32
    scf.condition(%goes_on) %y, %turns : tensor<70xi32>, i32
  } do {
  ^bb0(%y: tensor<70xi32>, %turns: i32):
    %next = arith.addi %y, %step : tensor<70xi32>
    %more = arith.addi %turns, %one : i32
    scf.yield %next, %more : tensor<70xi32>, i32
  }
  return %result#0, %result#1 : tensor<70xi32>, i32
}
