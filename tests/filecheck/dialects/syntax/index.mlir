// RUN: ods-opt %s --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)
// RUN: ods-opt %s --mlir-print-op-generic | ods-opt --mlir-print-local-scope | diff -B - <(grep -v '^//' %s)

module {
  func.func @ops(%arg0: index, %arg1: index, %arg2: i32) {
    %idx42 = index.constant 42
    %idx-1 = index.constant {a} -1
    %true = index.bool.constant true
    %false = index.bool.constant false
    %0 = index.sizeof
    %1 = index.casts %arg0 : index to si8
    %2 = index.castu %arg2 {a} : i32 to index
    %3 = index.cmp eq(%arg0, %arg1)
    %4 = index.cmp uge(%arg0, %arg1) {a}
    %5 = index.add %arg0, %arg1
    %6 = index.sub %arg0, %arg1
    %7 = index.mul %arg0, %arg1
    %8 = index.divs %arg0, %arg1
    %9 = index.divu %arg0, %arg1
    %10 = index.ceildivs %arg0, %arg1
    %11 = index.ceildivu %arg0, %arg1
    %12 = index.floordivs %arg0, %arg1
    %13 = index.rems %arg0, %arg1
    %14 = index.remu %arg0, %arg1
    %15 = index.maxs %arg0, %arg1
    %16 = index.maxu %arg0, %arg1
    %17 = index.mins %arg0, %arg1
    %18 = index.minu %arg0, %arg1
    %19 = index.shl %arg0, %arg1
    %20 = index.shrs %arg0, %arg1
    %21 = index.shru %arg0, %arg1
    %22 = index.and %arg0, %arg1
    %23 = index.or %arg0, %arg1
    %24 = index.xor %arg0, %arg1
    return
  }
}
