// RUN: not ods-opt --defs %S/Ops.td --split-input-file --verify-roundtrip %s 2> %t | filecheck %s
// RUN: filecheck --check-prefix MESSAGE %s < %t
// RUN: not ods-opt --defs %S/Ops.td --split-input-file --strict %s 2>&1 | filecheck --check-prefix STRICT %s

// MESSAGE: :[[# @LINE + 3]]:6: warning: some constants are read as a plain value{{.*}}`plant.CountOp.parse`
// STRICT: :[[# @LINE + 2]]:6: error: the hook `plant.CountOp.parse`
// CHECK: "plant.count"() <{value = -3 : i64}> {note} : () -> index
%0 = plant.count -3 {note}
// CHECK: "plant.table"() <{value = dense<1> : tensor<2xi8>}> : () -> tensor<2xi8>
%1 = plant.table dense<1> : tensor<2xi8> loc(unknown)
// CHECK: "plant.count"() <{value = 4 : i64}>
func.func @f(%pipe: !plant.pipe) {
  %2 = plant.count 4
  return
}

// -----

// MESSAGE: :[[# @LINE + 2]]:6: error: the hook `plant.CountOp.parse`
// MESSAGE: note: it is not a plain value: 'plant.count' op attribute 'value' failed to satisfy constraint
%0 = plant.count 3 : i8

// -----

// MESSAGE: :[[# @LINE + 2]]:6: error: the hook `plant.TableOp.parse`
// MESSAGE: note: it is not a plain value: more follows the value
%0 = plant.table dense<1> : tensor<2xi8> as tensor<?xi8>

// -----

// MESSAGE: :[[# @LINE + 2]]:6: error: the hook `plant.TableOp.parse`
// MESSAGE: note: it is not a plain value: expected a value
%0 = plant.table {file = "a"} : tensor<2xi8>

// -----

// MESSAGE: :[[# @LINE + 2]]:6: error: the hook `plant.TableOp.parse`
// MESSAGE: note: it is not a plain value: the value has no type
%0 = plant.table [1, 2]
