// RUN: ods-opt --allow-unregistered-dialect --defs %S/look_past_group.td %s | diff - <(grep -v '^ *//\|^$' %s; echo)
// RUN: ods-opt --allow-unregistered-dialect --defs %S/look_past_group.td --mlir-print-op-generic %s | filecheck %s
// RUN: echo '"a.b"() : () -> (!d.zero<1, 3>, !d.ints<generic a = [1], b = [], c = [3]>)' \
// RUN:   | ods-opt --allow-unregistered-dialect --defs %S/look_past_group.td | filecheck %s --check-prefix=OTHER

// A default is still shown, so that MLIR can read it. The generic form of a type still reads.
// OTHER: (!d.zero<1, 0, 3>, !d.ints<1, 3>)

module {
  %0 = "ext.n"() : () -> i32
  %1 = "ext.n"() : () -> i32
  // CHECK: "d.operands"(%0, %1) :
  d.operands %0, %1
  d.operands %0, %0, %1
  d.list %0, %1
  d.list %0, %0, %1
  d.list %0, %0, %0, %1
  // CHECK: <{a = 1 : i64, c = 3 : i64}>
  d.numbers 1, 3
  // CHECK: <{a = 1 : i64, b = 2 : i32, c = 3 : i64}>
  d.numbers 1, 2, 3
  d.strings "a", "c"
  "ext.next"() : () -> ()
  d.strings "a", "b", "c"
  d.property 1, 2, 3
  d.first %1
  d.first %0, %1
  d.typed %0, %1, %1 : i32, i32, i32
  d.typed %0, %0, %1, %1 : i32, i32, i32, i32

  // Only `b, c` cannot be told from `a, b`.
  d.twice x, %0
  // CHECK: array<i32: 1, 1, 0>
  d.twice x, %0, %1
  "d.twice"(%0, %1) <{operandSegmentSizes = array<i32: 0, 1, 1>}> : (i32, i32) -> ()

  "ext.a"() {a = [!d.ints<1, 3>, !d.ints<1, 2, 3>, !d.types<i1, i8>, !d.types<i1, i4, i8>]} : () -> ()
  "ext.a"() {a = [!d.row<1, 3>, !d.row<1, 2, 3>, !d.row<1, 2, 2, 3>]} : () -> ()
}
