// A part with an error prints nothing, and the others go on. Messages have the lines of the whole file.
// RUN: not ods-opt --allow-unregistered-dialect --split-input-file %s 2> %t.err | filecheck %s
// RUN: filecheck %s --check-prefix=ERROR < %t.err

// An output file is left as it was, unless every part succeeds.
// RUN: echo kept > %t && not ods-opt --allow-unregistered-dialect --split-input-file %s -o %t && grep -qx kept %t
// RUN: grep -v undefined %s | ods-opt -allow-unregistered-dialect -split-input-file -o=%t && grep -q test.last %t

// CHECK:      "test.first"
// CHECK:      {{^// -{5}$}}
// CHECK-NEXT: {{^// -{5}$}}
// CHECK-NEXT: module {
// CHECK-NEXT:   "test.last"
%0 = "test.first"() : () -> i1

// -----

"test.second"(%0) : (i1) -> () // undefined in this part
// ERROR: split.mlir:18:15: error: use of undeclared SSA value name

// -----

"test.last"() : () -> ()
