// RUN: ods-opt %s --split-input-file --canonicalize --mlir-print-local-scope | filecheck %s

func.func @branches(%c: i1, %x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  cf.assert %true, "never"
  cf.cond_br %true, ^a(%x : i32), ^dead
^dead:
  return %y : i32
^a(%v: i32):
  cf.cond_br %c, ^b, ^c
^b:
  cf.br ^end(%v : i32)
^c:
  cf.br ^end(%y : i32)
^end(%r: i32):
  return %r : i32
}
// CHECK-LABEL: @branches(
// CHECK-NEXT:   %0 = arith.select %arg0, %arg1, %arg2 : i32
// CHECK-NEXT:   return %0 : i32
// CHECK-NEXT: }

// -----

func.func private @use(i32)
func.func @switch(%x: i32, %y: i32) {
  cf.switch %x : i32, [default: ^a(%y : i32), 1: ^a(%y : i32), 2: ^b, 3: ^end]
^a(%v: i32):
  call @use(%v) : (i32) -> ()
  cf.br ^end
^b:
  cf.br ^a(%x : i32)
^end:
  %f = func.constant @use : (i32) -> ()
  func.call_indirect %f(%x) : (i32) -> ()
  return
}
// CHECK-LABEL: @switch(
// CHECK-NEXT:   cf.switch %arg0 : i32, [
// CHECK-NEXT:     default: ^bb1(%arg1 : i32),
// CHECK-NEXT:     2: ^bb1(%arg0 : i32),
// CHECK-NEXT:     3: ^bb2
// CHECK-NEXT:   ]
// CHECK-NEXT: ^bb1(%0: i32):
// CHECK-NEXT:   call @use(%0) : (i32) -> ()
// CHECK-NEXT:   cf.br ^bb2
// CHECK-NEXT: ^bb2:
// CHECK-NEXT:   call @use(%arg0) : (i32) -> ()
// CHECK-NEXT:   return
// CHECK-NEXT: }
