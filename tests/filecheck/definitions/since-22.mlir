// What MLIR has added to ODS and to the text since 22.
// RUN: ods-opt --defs %S/Inputs/Since22.td %s --split-input-file --verify-diagnostics --verify-roundtrip | filecheck %s
// RUN: not odsgen --check-formats %S/Inputs/Since22.td 2>&1 | filecheck %s --check-prefix=FORMATS

// FORMATS-NOT: oven.set
// FORMATS: MLIR prints: oven.bake trays %arg0, minutes = 1
// FORMATS: every instance reads back with: oilist<`,`>(`trays` `(` $trays `)` |

// CHECK: oven.set low on upper
// CHECK: oven.set "very high" top, fan on lower
// CHECK: oven.set low fan on lower
oven.set low on upper
oven.set "very high" fan, top on lower
"oven.set"() <{heat = #oven.heat<low>, parts = #oven.parts<fan>, shelf = 1 : i32}> : () -> ()

// CHECK: oven.bake{{$}}
// CHECK: oven.bake minutes = 3{{$}}
// CHECK: oven.bake trays %c1_i32, %c1_i32, steam, minutes = 3 {note}
// CHECK: oven.bake trays %c1_i32, minutes = 4{{$}}
%0 = arith.constant 1 : i32
oven.bake
oven.bake minutes = 3
oven.bake minutes = 3, trays %0, %0, steam {note}
oven.bake trays %0, minutes = 4

// CHECK: oven.tune <{delay = 5 : i64, heat = #oven.heat<low>, level = 2 : i32, quiet}>
// CHECK: oven.tune <{heat = #oven.heat<low>, level = 2 : i32}>
// CHECK: oven.tune <{level = 3 : i32}>
oven.tune <level = 2, heat = low, quiet, delay = 5>
oven.tune <heat = #oven.heat<low>, level = 2>
oven.tune <{level = 3 : i32}>

// CHECK: ^bb0(%arg0: token):
// CHECK: oven.close %arg0, %0
oven.run {
^bb0(%outer: token):
  %inner = oven.open
  oven.close %outer, %inner
  scf.execute_region {
    oven.peek
    oven.wait
    scf.yield
  }
}

// CHECK: oven.recipe @bread
oven.recipe @bread

// -----
// expected-error @below {{expected one of [low, very high] for heat, got: warm}}
oven.set warm on upper

// -----
// expected-error @below {{custom op 'minutes' is unknown}}
oven.bake steam minutes = 3

// -----
// expected-error @below {{`steam` clause can appear at most once}}
oven.bake steam, steam

// -----
// expected-error @below {{inherent attribute 'minutes' cannot be parsed from attr-dict when strict properties}}
oven.bake {minutes = 3 : i32}

// -----
// expected-error @below {{duplicate or unknown property 'level'}}
oven.tune <level = 2, level = 3>

// -----
// expected-error @below {{'oven.peek' op expects ancestor op 'oven.run'}}
oven.peek

// -----
// expected-error @below {{'oven.wait' op expects ancestor op to be one of 'oven.run, oven.set'}}
oven.wait

// -----
// expected-error @below {{produces token result #0 but does not have the TokenProducerTrait}}
%0 = builtin.unrealized_conversion_cast to token

// -----
%0 = oven.open
// expected-error @below {{consumes token operand #0 but does not have the TokenConsumerTrait}}
%1 = builtin.unrealized_conversion_cast %0 : token to i1

// -----
// expected-error @below {{token entry block argument #0 requires the parent operation to have the TokenProducerTrait}}
func.func @f(%door: token) {
  return
}

// -----
// expected-error @below {{token block argument #0 is only allowed in a region entry block}}
func.func @f() {
  return
^unreached(%door: token):
  return
}

// -----
%0 = arith.constant 1 : i32
// expected-error @below {{operand #0 must be variadic of token, but got 'i32'}}
"oven.close"(%0) : (i32) -> ()
