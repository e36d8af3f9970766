// The messages are MLIR's own, so both tools check this file.
// REQUIRES: mlir
// RUN: ods-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect
// RUN: mlir-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @order() {
  // expected-error @+1 {{operand #0 does not dominate this use}}
  "x.use"(%late) : (i1) -> ()
  // expected-note @+1 {{operand defined here (op in the same block)}}
  %late = "x.def"() : () -> i1
  return
}

// -----

func.func @branches(%c: i1) {
  cf.cond_br %c, ^left, ^join
^left:
  // expected-note @+1 {{operand defined here (op in the same region)}}
  %left = "x.def"() : () -> i1
  cf.br ^join
^join:
  // expected-error @+1 {{operand #0 does not dominate this use}}
  "x.use"(%left) : (i1) -> ()
  return
}

// -----

// Order means nothing in a graph region, or in a block that cannot run.
"x.use"(%late) : (i1) -> ()
%late = "x.def"() : () -> i1
func.func @unreachable() {
  return
^never:
  %a = "x.use"(%a) : (i1) -> i1
  return
}

// -----

%outside = "x.def"() : () -> i1
// expected-note @+1 {{required by region isolation constraints}}
"func.func"() <{sym_name = "f", function_type = () -> ()}> ({
  // expected-error @+1 {{using value defined outside the region}}
  "x.use"(%outside) : (i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

func.func @open(%x: i32) {
  // expected-error @+1 {{block with no terminator}}
  %0 = arith.addi %x, %x : i32
}

// -----

func.func @early() {
  // expected-error @+1 {{'func.return' op must be the last operation in the parent block}}
  return
  return
}

// -----

// expected-error @+1 {{'func.return' op expects parent op 'func.func'}}
func.return

// -----

// expected-note @+1 {{see existing symbol definition here}}
func.func private @twice()
// expected-error @+1 {{redefinition of symbol named 'twice'}}
func.func private @twice()

// -----

// expected-error @+1 {{symbol declaration cannot have public visibility}}
func.func @declared()

// -----

func.func @counts(%x: i32) {
  // expected-error @+1 {{'arith.addi' op expected 2 operands, but found 1}}
  %0 = "arith.addi"(%x) : (i32) -> i32
  return
}

// -----

func.func @types(%x: i32, %y: i64) {
  // expected-error @+1 {{'arith.addi' op requires the same type for all operands and results}}
  %0 = "arith.addi"(%x, %y) : (i32, i64) -> i32
  return
}

// -----

func.func @edge(%x: i32) {
  // expected-error @+1 {{type mismatch for bb argument #0 of successor #0}}
  cf.br ^next(%x : i32)
^next(%y: i64):
  return
}

// -----

func.func @segments(%n: index) {
  // expected-error @+1 {{operand count (1) does not match with the total size (2)}}
  %0 = "memref.alloc"(%n) <{operandSegmentSizes = array<i32: 1, 1>}> : (index) -> memref<?xf32>
  return
}
