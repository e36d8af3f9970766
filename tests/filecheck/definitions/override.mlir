// The parsers and printers of types and attributes can be saved, changed and loaded.
// RUN: odsgen --gen-typedef-defs %S/Inputs/Shop.td | sed 's/<label = /<name = /' > %t.types.py
// RUN: odsgen --gen-attrdef-defs %S/Inputs/Shop.td -o %t.attributes.py
// RUN: ods-opt %s --defs %S/Inputs/Shop.td --load %t.types.py --load %t.attributes.py --allow-unregistered-dialect \
// RUN:   | filecheck %s

// CHECK: [!shop.cup<name = "tea">, #shop.margin<1, 0, 3>]
"t.use"() {a = [!shop.cup<label = "tea">, #shop.margin<1, 0, 3>]} : () -> ()
