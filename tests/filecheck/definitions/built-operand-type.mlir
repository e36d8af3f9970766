// RUN: not ods-opt %s --defs %S/Inputs/Dock.td --allow-unregistered-dialect --split-input-file 2> %t.err | filecheck %s
// RUN: filecheck %s --check-prefix=ERROR < %t.err
// RUN: echo 'func.func private @f(!dock.rope)' | ods-opt --defs %S/Inputs/Dock.td 2>&1 | filecheck %s --check-prefix=TEXT

// TEXT: warning: {{.*}}`dock.parse_dialect_type`

// CHECK: "dock.moor"(%0#0) : (!dock.rope) -> ()
// CHECK: "dock.moor"(%0#0, %0#1) : (!dock.rope, !dock.rope) -> ()
%ropes:2 = "t.coil"() : () -> (!dock.rope, !dock.rope)
dock.moor %ropes#0
dock.moor %ropes#0 and %ropes#1

// -----

// ERROR: error: the hook `dock.rope_type_get` is not implemented
dock.moor %later
%later = "t.coil"() : () -> !dock.rope
