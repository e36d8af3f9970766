// Segment sizes that are left out are zero.
// RUN: ods-opt --defs %S/remedies.td --mlir-print-op-generic %s | filecheck %s

// CHECK: "d.lists"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> ()
"d.lists"() : () -> ()
