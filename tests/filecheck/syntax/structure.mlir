// RUN: ods-opt --allow-unregistered-dialect --split-input-file %s | filecheck %s --strict-whitespace

// CHECK:      module {
// CHECK-NEXT:   "test.sink"(%0#1, %0#2) : (i2, i3) -> ()
// CHECK-NEXT:   %0:3 = "test.source"() <[1]> : () -> (i1, i2, i3)
"test.sink"(%pair#1, %last) : (i2, i3) -> ()
%pair:2, %last = "test.source"() <[1]> : () -> (i1, i2, i3)

// -----

// CHECK:      ^bb0(%arg0: i1):
// CHECK-NEXT:   "test.branch"(%arg0)[^bb2, ^bb2] : (i1) -> ()
// CHECK-NEXT: ^bb1:  // no predecessors
// CHECK-NEXT:   "test.branch"()[^bb3] : () -> ()
// CHECK-NEXT: ^bb2(%0: f32):  // 2 preds: ^bb0, ^bb0
// CHECK:      ^bb3:  // pred: ^bb1
// CHECK:      }, {
// CHECK-NEXT: }, {
// CHECK-NEXT: ^bb0:
"test.regions"() ({
^entry(%c: i1):
  "test.branch"(%c)[^exit, ^exit] : (i1) -> ()
^dead:
  "test.branch"()[^last] : () -> ()
^exit(%x: f32):
  "test.return"() : () -> ()
^last:
  "test.return"() : () -> ()
}, {}, {^empty:}) : () -> ()

// -----

// Types come first, then attributes by name; those that hold other aliases last.
// CHECK:      #map = affine_map<() -> (2)>
// CHECK-NEXT: #map1 = affine_map<() -> (1)>
// CHECK-NEXT: #set = affine_set<() : (0 == 0)>
// CHECK-NEXT: #distinct = distinct[0]<#map1>
// CHECK:      {a = #distinct, b = #set}
"test.outer"() ({
  "test.inner"() {a = affine_map<() -> (2)>} : () -> ()
}) {a = distinct[9]<affine_map<() -> (1)>>, b = affine_set<() : ()>} : () -> ()

// -----

// CHECK:      module @outer attributes {test.flag} {
// CHECK-NEXT:   %0 = unrealized_conversion_cast to i32
// CHECK-NEXT:   %1:2 = unrealized_conversion_cast %0 : i32 to i1, i1 {note}
// CHECK-NEXT:   "test.holder"() ({
// CHECK-NEXT:     builtin.module {
builtin.module @outer attributes {test.flag} {
  %a = builtin.unrealized_conversion_cast to i32
  %b, %c = unrealized_conversion_cast %a : i32 to i1, i1 {note}
  "test.holder"() ({
    "builtin.module"() ({^body:}) : () -> ()
  }) : () -> ()
}

// -----

// CHECK:      {a = dense_resource<used> : tensor<1xi32>, b = dense_resource<__elided__> : tensor<9xi32>}
// CHECK:      {-#
// CHECK-NEXT:   dialect_resources: {
// CHECK-NEXT:     builtin: {
// CHECK-NEXT:       used: "0x040000002A000000"
// CHECK-NEXT:     }
// CHECK-NEXT:   },
// CHECK-NEXT:   external_resources: {
// CHECK-NEXT:     tool: {
// CHECK-NEXT:       enabled: true,
// CHECK-NEXT:       name: "x"
"test.op"() {a = dense_resource<used> : tensor<1xi32>, b = dense_resource<__elided__> : tensor<9xi32>} : () -> ()
{-#
  dialect_resources: {builtin: {used: "0x040000002a000000", unused: "0x01000000"}},
  external_resources: {tool: {enabled: true, name: "x"}}
#-}
