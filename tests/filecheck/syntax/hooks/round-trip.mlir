// RUN: ods-opt --defs %S/Demo.td --load %S/demo_hooks.py --verify-roundtrip %s | filecheck %s
// CHECK: demo.yield {kept}

// RUN: printf 'from ods_dialects import demo\nfrom odsgen.ir import implements\n' > %t.py
// RUN: echo 'implements(demo.YieldOp.print)(lambda op, printer: None)' >> %t.py
// RUN: not ods-opt --defs %S/Demo.td --load %t.py --verify-roundtrip %s 2>&1 | filecheck %s --check-prefix=LOSSY
// LOSSY:      error: the printed text reads back as different IR
// LOSSY-NEXT: note: before: "demo.yield"() {kept} : () -> ()
// LOSSY-NEXT: note: after: "demo.yield"() : () -> ()

// RUN: echo 'implements(demo.YieldOp.print)(lambda op, printer: printer.write(" ?"))' >> %t.py
// RUN: not ods-opt --defs %S/Demo.td --load %t.py --verify-roundtrip %s 2>&1 | filecheck %s --check-prefix=BROKEN
// BROKEN: <printed text>:2:{{[0-9]+}}: error:
// BROKEN: note: --verify-roundtrip could not read what it had printed

demo.yield {kept}
