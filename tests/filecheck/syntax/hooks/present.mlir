// RUN: ods-opt --defs %S/Demo.td --load %S/demo_hooks.py %s > %t
// RUN: filecheck %s < %t
// RUN: ods-opt --defs %S/Demo.td --load %S/demo_hooks.py %t | diff - %t

// A suggested name starts a group of results, and is made valid and unique.
// CHECK:      %0, %_2_b2Fc:2, %last = demo.scope -> (i1, i1, i1, i1) {
// CHECK-NEXT: ^bb0(%last_0: i1, %arg0: i1):
// CHECK-NEXT:   {{^ *}}yield %last_0
// CHECK-NEXT:   {{^ *}}yield{{$}}
// CHECK-NEXT:   %1 = builtin.unrealized_conversion_cast to i1
%s:4 = demo.scope -> (i1, i1, i1, i1) {
^entry(%a: i1, %b: i1):
  yield %a
  demo.yield
  %not_an_operand = builtin.unrealized_conversion_cast to i1
}

// CHECK:      demo.yield %_2_b2Fc#1
demo.yield %s#2

// What a hook wrote before it gave up is dropped, and the generic form has no default dialect.
// CHECK:      {{^ *}}"demo.scope"() ({
// CHECK-NEXT:   demo.yield
// CHECK-NEXT: }) {extra} : () -> ()
"demo.scope"() ({
  demo.yield
}) {extra} : () -> ()

// A custom form with this name could not be read.
// CHECK: "demo.not-bare"() : () -> ()
"demo.not-bare"() : () -> ()
