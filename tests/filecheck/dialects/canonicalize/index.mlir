// RUN: ods-opt %s --split-input-file --canonicalize --mlir-print-local-scope | filecheck %s

func.func @constants() -> (index, index, index, index, index, index, i1, index) {
  %a = index.constant -7
  %b = index.constant 2
  %byte = arith.constant -1 : i8
  %0 = index.divs %a, %b
  %1 = index.floordivs %a, %b
  %2 = index.rems %a, %b
  %3 = index.shl %a, %b
  %4 = index.maxu %a, %b
  %5 = index.mul %a, %b
  %6 = index.cmp ult(%a, %b)
  %7 = index.castu %byte : i8 to index
  return %0, %1, %2, %3, %4, %5, %6, %7 : index, index, index, index, index, index, i1, index
}
// CHECK-LABEL: @constants(
// CHECK: return %idx-3, %idx-4, %idx-1, %idx-28, %idx-7, %idx-14, %false, %idx255

// -----

// These give one answer with 32 bits and another with 64, or none.
func.func @depends_on_width() -> (index, index, i1, index) {
  %big = index.constant 4294967296
  %zero = index.constant 0
  %three = index.constant 3
  %forty = index.constant 40
  %0 = index.divu %big, %three
  %1 = index.shl %three, %forty
  %2 = index.cmp sgt(%big, %three)
  %3 = index.rems %three, %zero
  return %0, %1, %2, %3 : index, index, i1, index
}
// CHECK-LABEL: @depends_on_width(
// CHECK: index.divu
// CHECK-NEXT: index.shl
// CHECK-NEXT: index.cmp sgt
// CHECK-NEXT: index.rems

// -----

func.func @algebra(%x: index, %y: index) -> (index, index, index, i1, i1) {
  %zero = index.constant 0
  %one = index.constant 1
  %two = index.constant 2
  %0 = index.mul %one, %x
  %1 = index.mul %x, %zero
  %next = index.add %x, %one
  %2 = index.add %two, %next
  %3 = index.cmp sle(%x, %x)
  %difference = index.sub %x, %y
  %4 = index.cmp ne(%difference, %zero)
  return %0, %1, %2, %3, %4 : index, index, index, i1, i1
}
// CHECK-LABEL: @algebra(
// CHECK: %0 = index.add %arg0, %idx3
// CHECK-NEXT: %1 = index.cmp ne(%arg0, %arg1)
// CHECK-NEXT: return %arg0, %idx0, %0, %true, %1
