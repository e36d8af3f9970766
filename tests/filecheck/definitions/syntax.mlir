// RUN: ods-opt %s --defs %S/Inputs/Shop.td --allow-unregistered-dialect -o %t && filecheck %s < %t
// RUN: ods-opt %t --defs %S/Inputs/Shop.td --allow-unregistered-dialect --mlir-print-op-generic -o %t.generic
// RUN: filecheck %s --check-prefix=GENERIC < %t.generic
// RUN: ods-opt %t.generic --defs %S/Inputs/Shop.td --allow-unregistered-dialect | diff %t -

// A struct is read in any order, and printed without its defaults.
// CHECK: [!shop.cup<label = "a\22b">, !shop.cup<label = "", volume = 5, lid = i1>]
"t.struct"() {a = [!shop.cup<volume = 250, label = "a\"b">, !shop.cup<lid = i1, volume = 5, label = "">]} : () -> ()

// A list leaves the comma of what follows it, and may be empty.
// CHECK: [!shop.shelf<2, 3, f32>, !shop.shelf<, f32>]
"t.lists"() {a = [!shop.shelf<2, 3, f32>, !shop.shelf<, f32>]} : () -> ()
// CHECK: #shop.menu<sizes = small, "no size", extras = <milk, ice>>
"t.menu"() {a = #shop.menu<extras = #shop.extras<ice, milk>, sizes = small, #shop<size "no size">>} : () -> ()

// A default is printed only where the next value would take its place.
// CHECK: [#shop.margin<1>, #shop.margin<1, 0, 3>, #shop.margin<1, 0, 0, 4>]
"t.defaults"() {a = [#shop.margin<1, 0, 0, 0>, #shop.margin<1, 0, 3, 0>, #shop.margin<1, 0, 0, 4>]} : () -> ()

// The format has no way to write a right half alone.
// CHECK: [!shop.pair<i1>, !shop.pair<i1 i2>, !shop.pair<generic left = [], right = [i2]>]
"t.generic"() {a = [
  !shop.pair<generic left = [i1], right = []>, !shop.pair<i1 i2>, !shop.pair<generic left = [], right = [i2]>
]} : () -> ()

// CHECK: [#shop.price<3> : i8, #shop.price<-4>]
"t.self_type"() {a = [#shop.price<3> : i8, #shop.price<-4>]} : () -> ()

// With no hook for `custom<Hex>`, the body is kept as text.
// CHECK: #shop.code<0x1 + what ever>
"t.text"() {a = #shop.code<0x1 + what ever>} : () -> ()

// CHECK:   shop.order "tea" [1, 2] roast dark <white, ice>
// GENERIC: <{counts = [1, 2], extras = #shop.extras<white, ice>, item = "tea", roast = 7 : i64}>
shop.order "tea" [1, 2] roast "dark" <ice, sugar, milk>
// CHECK: shop.order "tea" []{{$}}
shop.order "tea" [] roast light

// CHECK:   shop.brew 80 "green" [1, 2] for 3 in "no size" stirred
// GENERIC: <{heat = 80 : i32, leaf = "green", minutes = [3], size = 1 : i32, steps = array<i64: 1, 2>, stirred}>
shop.brew 80 "green" [1, 2] for 3 in "no size" stirred
// CHECK:   shop.brew -1 "" [] in name{{$}}
// GENERIC: <{heat = -1 : i32, leaf = "", minutes = [], size = 2 : i32, steps = array<i64>, stirred = false}>
"shop.brew"() <{heat = -1 : i32, leaf = "", size = #shop<size name>, steps = array<i64>, stirred = false}> : () -> ()
