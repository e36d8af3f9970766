// Every kind of control flow prints the same in machine code, in the interpreter before and after
// lowering, and in MLIR's own runner.
// REQUIRES: mlir
// RUN: odsc run %s | filecheck %s --match-full-lines
// RUN: odsc run %s --interpret | filecheck %s --match-full-lines
// RUN: ods-opt %s --convert-to-llvm -o %t && mlir-opt %t | diff -b - %t && ods-opt %t | diff - %t
// RUN: mlir-runner %t --entry-point-result=void | filecheck %s --match-full-lines
// RUN: odsc run %t --interpret | filecheck %s --match-full-lines
// RUN: ods-opt %s --lower-affine --convert-scf-to-cf --convert-vector-to-llvm --finalize-memref-to-llvm \
// RUN:   --convert-math-to-llvm --convert-arith-to-llvm --convert-func-to-llvm --convert-cf-to-llvm \
// RUN:   --convert-ub-to-llvm --reconcile-unrealized-casts | odsc run - | filecheck %s --match-full-lines

func.func private @collatz(%start: i64) -> i32 attributes {no_inline} {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %end:2 = scf.while (%n = %start, %steps = %zero) : (i64, i32) -> (i64, i32) {
    %goes_on = arith.cmpi ne, %n, %one : i64
    scf.condition(%goes_on) %n, %steps : i64, i32
  } do {
  ^bb0(%n: i64, %steps: i32):
    %is_odd = arith.trunci %n : i64 to i1
    %next = scf.if %is_odd -> i64 {
      %tripled = arith.muli %n, %three : i64
      %more = arith.addi %tripled, %one : i64
      scf.yield %more : i64
    } else {
      %half = arith.shrui %n, %one : i64
      scf.yield %half : i64
    }
    %step = arith.constant 1 : i32
    %counted = arith.addi %steps, %step : i32
    scf.yield %next, %counted : i64, i32
  }
  return %end#1 : i32
}

func.func private @switches(%i: index) -> (index, index) attributes {no_inline} {
  %c7 = arith.constant 7 : index
  %structured = scf.index_switch %i -> index
  case 4294967296 {
    scf.yield %c7 : index
  }
  case 1 {
    %doubled = arith.addi %c7, %c7 : index
    scf.yield %doubled : index
  }
  default {
    scf.yield %i : index
  }
  %flag = arith.index_cast %i : index to i8
  cf.switch %flag : i8, [default: ^end(%i : index), -1: ^end(%c7 : index), 1: ^both]
^both:
  %is_large = arith.cmpi ugt, %i, %c7 : index
  cf.cond_br %is_large, ^end(%i : index), ^end(%structured : index)
^never(%unused: index):
  ub.unreachable
^end(%plain: index):
  return %structured, %plain : index, index
}

func.func private @show_switches(%i: index) {
  %both:2 = call @switches(%i) : (index) -> (index, index)
  vector.print %both#0 : index punctuation <comma>
  vector.print %both#1 : index
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %c255 = arith.constant 255 : index

  // CHECK: 111
  %collatz = constant @collatz : (i64) -> i32
  %start = arith.constant 27 : i64
  %steps = call_indirect %collatz(%start) : (i64) -> i32
  vector.print %steps : i32

  // CHECK-NEXT: 0, 0
  // CHECK-NEXT: 14, 14
  // CHECK-NEXT: 255, 7
  call @show_switches(%c0) : (index) -> ()
  call @show_switches(%c1) : (index) -> ()
  call @show_switches(%c255) : (index) -> ()

  // CHECK-NEXT: 40, 16
  %totals:2 = scf.parallel (%i, %j) = (%c0, %c0) to (%c5, %c5) step (%c1, %c2) init (%c0, %c0) -> (index, index) {
    %product = arith.muli %i, %j : index
    %reduced = arith.divui %product, %c1 : index
    %shifted = arith.minui %reduced, %c5 : index
    scf.reduce(%shifted, %product : index, index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }, {
    ^bb0(%a: index, %b: index):
      %most = arith.maxui %a, %b : index
      scf.reduce.return %most : index
    }
  }
  %five_more = arith.addi %totals#0, %c5 : index
  vector.print %five_more : index punctuation <comma>
  vector.print %totals#1 : index

  // CHECK-NEXT: ( 0, 1, 2, 10, 11, 12 )
  %table = memref.alloca() : memref<6xindex>
  scf.forall (%i, %j) in (2, 3) {
    %at = affine.linearize_index [%i, %j] by (2, 3) : index
    %digits:2 = affine.delinearize_index %at into (3) : index, index
    %value = affine.apply affine_map<(i, j) -> (10 * i + j)>(%digits#0, %digits#1)
    memref.store %value, %table[%at] : memref<6xindex>
  }
  %row = vector.load %table[%c0] : memref<6xindex>, vector<6xindex>
  vector.print %row : vector<6xindex>

  // CHECK-NEXT: ( -2, -1, 1, -1, 3 )
  // CHECK-NEXT: ( -1, 0, 2, -1, 3 )
  affine.for %i = -5 to min affine_map<()[n] -> (n - 5, 8)>()[%c5] step 4 {
    %0 = affine.apply affine_map<(i) -> (i floordiv 3)>(%i)
    %1 = affine.apply affine_map<(i) -> (i ceildiv 3)>(%i)
    %2 = affine.apply affine_map<(i) -> (i mod 3)>(%i)
    %3 = affine.apply affine_map<(i) -> (i floordiv 8)>(%i)
    %4 = affine.apply affine_map<(i) -> (i mod 4)>(%i)
    %all = vector.from_elements %0, %1, %2, %3, %4 : vector<5xindex>
    %signed = arith.index_cast %all : vector<5xindex> to vector<5xi32>
    vector.print %signed : vector<5xi32>
  }

  // CHECK-NEXT: -2.5, -6
  %extremes:2 = affine.parallel (%i) = (1) to (min(symbol(%c5), 4)) reduce ("maximumf", "addi") -> (f32, i32) {
    %n = arith.index_cast %i : index to i32
    %zero = arith.constant 0 : i32
    %negated = arith.subi %zero, %n : i32
    %real = affine.if affine_set<(i) : (i - 2 == 0, i >= 0)>(%i) -> f32 {
      %best = arith.constant -2.5 : f32
      affine.yield %best : f32
    } else {
      %worse = arith.constant -9.0 : f32
      affine.yield %worse : f32
    }
    affine.yield %real, %negated : f32, i32
  }
  vector.print %extremes#0 : f32 punctuation <comma>
  vector.print %extremes#1 : i32

  // CHECK-NEXT: 3
  %low = arith.constant 126 : i8
  %high = arith.constant 129 : i8
  %step = arith.constant 1 : i8
  %trips = scf.for unsigned %i = %low to %high step %step iter_args(%n = %c0) -> index : i8 {
    %more = arith.addi %n, %c1 : index
    scf.yield %more : index
  }
  vector.print %trips : index

  // CHECK-NEXT: 100% "done" \
  %true = arith.constant true
  cf.assert %true, "unseen"
  vector.print str "100% \"done\" \\\n"
  return
}
