// RUN: ods-opt --defs %S/Demo.td %s 2> %t.err | filecheck %s
// RUN: filecheck %s --check-prefix=WARNING < %t.err
// RUN: not ods-opt --defs %S/Demo.td --strict %s 2>&1 | filecheck %s --check-prefix=STRICT
// RUN: echo '"demo.scope"() ({}) : () -> ()' | not ods-opt --defs %S/Demo.td --strict 2>&1 | filecheck %s --check-prefix=PRINT
// RUN: echo 'demo.scope {}' | not ods-opt --defs %S/Demo.td 2>&1 | filecheck %s --check-prefix=PARSE
// RUN: echo '!t = !demo.handel<1>' | not ods-opt --defs %S/Demo.td 2>&1 | filecheck %s --check-prefix=TYPO

// CHECK:      %0 = "demo.scope"() ({
// CHECK-NEXT: }) : () -> !demo.handle<any  {text}>
%0 = "demo.scope"() ({}) : () -> !demo.handle<any  {text}>

// WARNING: warning: {{.*}}`demo.HandleType.parse`
// STRICT:  missing.mlir:10:{{[0-9]+}}: error: the hook `demo.HandleType.parse` is not implemented
// PRINT:   <stdin>:1:1: error: the hook `demo.ScopeOp.print` is not implemented
// PARSE:   <stdin>:1:1: error: the hook `demo.ScopeOp.parse` is not implemented
// TYPO:    <stdin>:1:6: error: unknown type `handel` in dialect `demo`; did you mean 'handle'?
