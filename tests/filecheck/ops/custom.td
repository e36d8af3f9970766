// Custom directives in each position. The hooks are in custom_hooks.py.
// RUN: odsgen --gen-op-decls %s -o %t.py && ruff check --config %S/../../../pyproject.toml %t.py
// RUN: sed -n 's|^// INPUT: ||p' %s > %t.mlir
// RUN: ods-opt --allow-unregistered-dialect --defs %s --load %S/custom_hooks.py %t.mlir | filecheck %s
// RUN: echo 'c.needs' | not ods-opt --defs %s --load %S/custom_hooks.py 2>&1 | filecheck %s --check-prefix MISSING
// RUN: echo '"c.count"() <{n = 1}> : () -> ()' | ods-opt --defs %s | filecheck %s --check-prefix NO-HOOKS

include "mlir/IR/OpBase.td"

def C : Dialect { let name = "c"; }

// INPUT: %0 = "ext.n"() : () -> i32
// INPUT: c.count 3 times c.count never
// CHECK:      c.count 3 times
// CHECK-NEXT: c.count never
// NO-HOOKS:   "c.count"() <{n = 1 : i64}>
def CountOp : Op<C, "count"> {
  let arguments = (ins OptionalAttr<I64Attr>:$n);
  let assemblyFormat = "(custom<Count>($n)^ `times`) : (`never`)? attr-dict";
}

// INPUT: c.each %0, %0 : i32 each {note}
// CHECK-NEXT: c.each %0, %0 : i32 each {note}
def EachOp : Op<C, "each"> {
  let arguments = (ins Variadic<AnyType>:$xs);
  let assemblyFormat = "$xs `:` custom<Each>(type($xs), ref($xs), \"each\", attr-dict)";
}

// INPUT: c.needs on %0
// CHECK-NEXT: c.needs on %0
// MISSING: error: custom op 'c.needs' expected $x
def NeedsOp : Op<C, "needs"> {
  let arguments = (ins I32:$x, UnitAttr:$on);
  let assemblyFormat = "(`on` $on^ custom<Operand>($x))? attr-dict";
}
