// RUN: ods-opt %s --defs %S/Inputs/text/Loom.td --load %S/Inputs/loom_hooks.py --strict --verify-roundtrip | filecheck %s
// RUN: not ods-opt %s --defs %S/Inputs/text/Loom.td --strict 2>&1 | filecheck %s --check-prefix=STRICT
// RUN: echo '!t = !loom.yarn' | not ods-opt --defs %S/Inputs/text/Loom.td --load %S/Inputs/loom_hooks.py 2>&1 | filecheck %s --check-prefix=REFUSED
// RUN: odsgen --report %S/Inputs/text/Loom.td | filecheck %s --check-prefix=REPORT

// CHECK: "loom.spin"() : () -> !loom.ply3
%0 = "loom.spin"() : () -> !loom.ply03

// The hook also stands in for a class's own, where that is missing.
// CHECK: "loom.spin"() : () -> !loom.ply1
%1 = "loom.spin"() : () -> !loom.ply1

// STRICT:  error: the hook `loom.parse_dialect_type` is not implemented
// REFUSED: <stdin>:1:12: error: expected a thread
// REPORT:  loom.parse_dialect_type: the dialect's own parseType
// REPORT:  loom.print_dialect_type: the dialect's own printType
// REPORT-NOT: dialect_attribute
