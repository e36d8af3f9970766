// Volatile and atomic accesses, packed structures and the attributes of a call reach the LLVM IR.
// RUN: odsc build %s -o %t.ll && filecheck %s < %t.ll

!packed = !llvm.struct<"packed", packed (i8, i64)>

// CHECK-LABEL: define {{.*}} @accesses(
// CHECK: load atomic volatile i32, ptr {{.*}} syncscope("singlethread") acquire, align 4
// CHECK: store atomic i32 {{.*}} release, align 4
// CHECK: atomicrmw volatile add ptr {{.*}} seq_cst, align 8
// CHECK: cmpxchg weak volatile ptr {{.*}} acq_rel monotonic, align 16
// CHECK: getelementptr {{.*}}i8, ptr {{.*}}, i64 1
// CHECK: store volatile i64
// CHECK: call signext i8 @other(i8 zeroext
llvm.func @accesses(%p: !llvm.ptr, %n: i64, %b: i8) {
  %0 = llvm.load volatile %p atomic syncscope("singlethread") acquire {alignment = 4} : !llvm.ptr -> i32
  llvm.store %0, %p atomic release {alignment = 4} : i32, !llvm.ptr
  %1 = llvm.atomicrmw volatile add %p, %0 seq_cst {alignment = 8} : !llvm.ptr, i32
  %2 = llvm.cmpxchg weak volatile %p, %0, %1 acq_rel monotonic {alignment = 16} : !llvm.ptr, i32
  %3 = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !packed
  llvm.store volatile %n, %3 : i64, !llvm.ptr
  %4 = llvm.call @other(%b) : (i8 {llvm.zeroext}) -> (i8 {llvm.signext})
  llvm.return
}
llvm.func @other(i8) -> i8
