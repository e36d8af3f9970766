// RUN: ods-opt --defs %S/Ops.td --verify-roundtrip %s 2> %t | filecheck --strict-whitespace %s
// RUN: filecheck --check-prefix WARNING %s < %t

// CHECK: plant.valve @plain
plant.valve @plain
// CHECK: plant.valve public @open
plant.valve public @open
// CHECK: plant.sensor nested @level
plant.sensor nested @level

// CHECK: plant.tank : i32{{$}}
plant.tank : i32
// CHECK: plant.tank = 1 : i8
plant.tank : i8 = 1 : i8
// CHECK: plant.tank = true
plant.tank = true
// CHECK: plant.tank : index = [1]
plant.tank : index = [1]

// Its name is no declared attribute, its ops go without their prefix, and its region is a graph.
// CHECK: plant.routine private @cycle(%arg0: i32) -> i32 {
plant.routine private @cycle(%n: i32) -> i32 {
  // CHECK-NEXT: %0 = step(%1)
  %0 = step(%1)
  %1 = step(%0, %n)
  // CHECK: tile %arg0 by *(%0) along all into [] : i32
  tile %n by *(%0) along all into [] : i32
  // CHECK: %2 = tile %arg0 by [2, %0] along except(0, -1) into 2x?x4 : (i32) -> f32
  %2 = tile %n by [2, %0] along except(0, -1) into 2x?x4 : (i32) -> f32
}

// CHECK: "plant.startup"() <{function_type = () -> ()}> ({
"plant.startup"() <{function_type = () -> ()}> ({}) : () -> ()

// CHECK: plant.cell {
plant.cell {
  // WARNING: plant.CellOp.get_region_kind
  %0 = plant.step(%0)
}
