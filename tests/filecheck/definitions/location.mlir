// RUN: ods-opt %s --defs %S/Inputs/Pages.td --mlir-print-debuginfo --mlir-print-local-scope | filecheck %s
// RUN: ods-opt %s --defs %S/Inputs/Pages.td --mlir-print-debuginfo \
// RUN:   | ods-opt --defs %S/Inputs/Pages.td --mlir-print-debuginfo --mlir-print-local-scope | filecheck %s

// CHECK: "book.cite"() <{source = loc(#book.page<3>)}> : () -> () loc(#book.page<7>)
"book.cite"() <{source = #book.page<3>}> : () -> () loc(#book.page<7>)

// CHECK: loc(callsite(#book.page<1> at "name"(#book.page<2>)))
"book.cite"() <{source = loc(unknown)}> : () -> () loc(callsite(#book.page<1> at "name"(#book.page<2>)))
