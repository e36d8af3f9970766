// RUN: ods-opt --allow-unregistered-dialect --mlir-print-debuginfo %s | filecheck %s
// RUN: ods-opt --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope %s | filecheck %s --check-prefix=LOCAL

"test.op"() ({
^entry(%a: i1 loc(#later)):
  %0 = "test.here"() : () -> i1
  "test.op"() : () -> () loc(fused<"why">["name"("f":1:2 to :9), callsite("g":5:6 at unknown)])
}) : () -> () loc("f":1:2 to 3:4)
#later = loc("g":5:6)

// The alias of an argument's location is defined ahead of the ops.
// CHECK:      #loc2 = loc("g":5:6)
// CHECK-NEXT: module {
// CHECK:      ^bb0(%arg0: i1 loc("g":5:6)):
// CHECK-NEXT:   "test.here"() : () -> i1 loc(#loc3)
// CHECK:      #loc3 = loc("{{.*}}locations.mlir":6:8)
// CHECK:      #loc7 = loc(callsite(#loc2 at #loc5))
// CHECK-NEXT: #loc8 = loc(fused<"why">[#loc6, #loc7])

// LOCAL:      loc(fused<"why">["name"("f":1:2 to :9), callsite("g":5:6 at unknown)])
// LOCAL-NEXT: loc("f":1:2 to 3:4)
// LOCAL-NEXT: } loc("{{.*}}locations.mlir":0:0)
