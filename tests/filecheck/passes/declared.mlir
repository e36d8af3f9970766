// RUN: mkdir %t && odsgen --gen-pass-decls %S/Inputs/Passes.td -o %t/declared.py && cp %S/Inputs/label.py %t
// RUN: ods-opt %s --load %t/label.py --label | filecheck %s
// RUN: ods-opt %s --load %t/label.py -p 'builtin.module(func.func(label{text="a, b}" count=7 loud side=right sizes={1,2}}))' \
// RUN:   | filecheck %s --check-prefix=SET
// RUN: ods-opt --load %t/label.py --help | tr -s ' \n' ' ' | filecheck %s --check-prefix=HELP
// RUN: not ods-opt %s --load %t/label.py --label=side=up 2>&1 | filecheck %s --check-prefix=CHOICE
// RUN: not ods-opt %s --load %t/label.py --unwritten 2>&1 | filecheck %s --check-prefix=MISSING

// CHECK: func.func @f() attributes {label = "none|3|False|left|()"}
// SET: func.func @f() attributes {label = "a, b}|7|True|right|(1, 2)"}
// HELP: --label [OPTIONS] Writes its options on each function (text: What to write, 100% as given;
// CHOICE: error: invalid value 'up' for option 'side' of pass 'label': expected one of left, right
// MISSING: error: the hook `declared.Unwritten.run` is not implemented
func.func @f() {
  return
}
