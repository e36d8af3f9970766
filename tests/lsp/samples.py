BASE = """\
#ifndef CALC_BASE
#define CALC_BASE
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Calc_Dialect : Dialect {
  let name = "calc";
}

// What every op derives from.
class Calc_Op<string mnemonic, list<Trait> traits = []> : Op<Calc_Dialect, mnemonic, traits> {
  int cost = 1;
}

class Calc_Unary<string mnemonic> : Calc_Op<mnemonic> {
  let arguments = (ins I32:$input);
  let results = (outs I32:$output);
  let assemblyFormat = "$input attr-dict";
}
#endif
"""

OPS = """\
include "Base.td"

def Calc_Box : TypeDef<Calc_Dialect, "Box"> {
  let summary = "Holds a number";
  let mnemonic = "box";
  let parameters = (ins "int":$width);
  let assemblyFormat = "`<` $width `>`";
}

def Calc_Tag : AttrDef<Calc_Dialect, "Tag"> {
  let mnemonic = "tag";
}

def Calc_AddOp : Calc_Op<"add"> {
  let summary = "Adds <two> *numbers*";
  let arguments = (ins I32:$lhs, I32:$rhs);
  let results = (outs I32:$sum);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
  let cost = 2;
  let hasVerifier = 0;
}

def Calc_NegOp : Calc_Unary<"neg"> {
  let assemblyFormat = "`-` $input attr-dict";
  let hasFolder = 1;
}

def Calc_AbsOp : Calc_Unary<"abs">;
"""

INPUT = """\
func.func @f(%a: i32, %box: !calc.box<4>) -> i32 {
  %0 = calc.add %a, %a
  %1 = calc.neg - %0
  return %1 : i32
}
"""

LANGUAGE = """\
class Shape<int sides> { int corners = sides; list<int> sizes = []; }
class Other { int corners = 0; }
def Shape : Other;
defvar scale = 2;
class Pair<Shape left> {
  int total = !add(left.corners, Shape<3>.corners, Shape.corners);
  list<int> doubled = !foreach(scale, left.sizes, !mul(scale, 2));
  int scaled = !mul(total, scale);
}
multiclass Twice<int n> { def _a : Shape<n>; def _b : Shape<sides = n>; }
defm Many : Twice<4>;
foreach i = [1, 2] in
  def Poly#i : Shape<i>;
let corners = 9 in {
  def Nine : Shape<1>;
}
def Heir : Shape<2> { int twice = !mul(corners, 2); }
def Use : Pair<Many_a> { Shape other = Poly2; } // not scale
"""

NAMES = """\
#map = affine_map<(d0) -> (d0 + 1)>
!cell = memref<4xi32>
module @lib {
  func.func private @f(%a: i32)
}
memref.global "private" @table : !cell
func.func @f(%a: index, %c: i1) -> index {
  %x, %y = arith.addui_extended %a, %a : index, i1
  %sum:2 = scf.for %i = %a to %x step %a iter_args(%p = %a, %q = %x) -> (index, index) {
    %next = affine.apply #map(%i)
    scf.yield %next, %p : index, index
  }
  %i = arith.constant 0 : index
  cf.cond_br %c,
    ^exit(%sum#1 : index), ^again
^use:
  return %late : index
^again:
  %late = func.call @f(%i, %c) {callee_too = @lib::@f} : (index, i1) -> index
  %t = memref.get_global @table : !cell
  cf.br ^use
^exit(%r: index):
  return %r : index // %r
}
"func.func"() <{sym_name = "g", function_type = (i1) -> ()}> ({
^exit(%a: i1):
  "func.call"(%a) <{callee = @g}> : (i1) -> ()
  "func.return"() : () -> ()
}) : () -> ()
// -----
func.func private @f(%other: i1)
"""


def open_calc(editor, ops=OPS):
    editor.write("Base.td", BASE)
    editor.open("Ops.td", ops)
