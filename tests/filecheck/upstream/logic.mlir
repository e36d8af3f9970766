// The hand-written syntax and the result names of smt and irdl.
// REQUIRES: mlir
// RUN: bash %S/Inputs/agrees.sh %s

func.func @smt(%a: !smt.bv<4>, %i: !smt.int) {
  %0 = smt.declare_fun "x" : !smt.bool
  %1 = smt.declare_fun : !smt.array<[!smt.int -> !smt.bool]>
  %2 = smt.constant true
  %3 = smt.int.constant -12 {note}
  %4 = smt.int.constant 123456789012345678901234567890
  %5 = smt.bv.constant #smt.bv<15> : !smt.bv<4>
  %6 = smt.bv.constant #smt.bv<15> : !smt.bv<8>
  %7 = smt.bv.concat %a, %6 : !smt.bv<4>, !smt.bv<8>
  %8 = smt.bv.repeat 3 times %a {note} : !smt.bv<4>
  %9 = smt.eq %i, %3, %4 : !smt.int
  %10 = smt.distinct %a, %5 {note} : !smt.bv<4>
  return
}

irdl.dialect @shapes {
  irdl.type @bare
  irdl.type @box {
    %0 = irdl.any
    irdl.parameters(element: %0)
  }
  irdl.operation @stack {
    %0 = irdl.is i32
    %1 = irdl.region(%0) with size 1
    irdl.operands(first: %0, more: variadic %0, last: optional %0)
    irdl.results(total: single %0)
    irdl.attributes {"axis" = %0}
    irdl.regions(body: %1)
  }
}
