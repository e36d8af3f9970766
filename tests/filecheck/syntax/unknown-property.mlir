// RUN: ods-opt %s --verify-diagnostics | filecheck %s

// CHECK: arith.constant {rounding = 2 : i32} 1 : i32
// expected-warning @below {{'rounding', which is no property of 'arith.constant', is kept as a discardable attribute}}
%0 = "arith.constant"() <{rounding = 2 : i32, value = 1 : i32}> : () -> i32
