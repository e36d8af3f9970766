// RUN: ods-opt %s --symbol-dce | filecheck %s
// RUN: ods-opt %s --symbol-dce | not grep dead

// CHECK: @used_by_call
func.func private @used_by_call()
// CHECK: @used_in_attribute
memref.global "private" @used_in_attribute : memref<1xi8>
memref.global "private" @dead_global : memref<1xi8>
func.func private @dead_ping() { call @dead_pong() : () -> ()  return }
func.func private @dead_pong() { call @dead_ping() : () -> ()  return }

// CHECK: module @inner
module @inner attributes {sym_visibility = "private"} {
  // CHECK-NEXT: @reached
  func.func nested @reached()
  func.func private @dead_inside()
}

// CHECK: func.func @main
func.func @main() attributes {needs = [{data = @used_in_attribute}, @inner::@reached]} {
  call @used_by_call() : () -> ()
  return
}
