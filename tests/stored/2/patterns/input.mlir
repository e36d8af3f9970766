func.func @nested(%x: i32) {
  %0 = calc.neg %x : (i32) -> i32
  %1 = calc.neg %0 : (i32) -> i32
  calc.keep %1 : i32
  return
}

func.func @same_name_twice_and_type_constraint(%x: i32, %y: i32, %f: f32) {
  %0 = calc.sub %x, %x : (i32, i32) -> i32
  %1 = calc.sub %x, %y : (i32, i32) -> i32
  %2 = calc.sub %f, %f : (f32, f32) -> f32
  calc.keep %0, %1, %2 : i32, i32, f32
  return
}

func.func @either_backtracks(%x: f32, %y: f32) {
  %shared = calc.mul %x, %x : (f32, f32) -> f32
  %0 = calc.mul %x, %y : (f32, f32) -> f32 loc("mul")
  %1 = calc.add %shared, %0 : (f32, f32) -> f32 loc("add")
  calc.keep %1, %shared : f32, f32
  return
}

func.func @constants(%x: i32) {
  %zero = calc.const 0 : i32
  %one = calc.const 1 : i32
  %0 = calc.add %zero, %x : (i32, i32) -> i32
  %1 = calc.add %x, %one : (i32, i32) -> i32
  calc.keep %0, %1 : i32, i32
  return
}

func.func @variadic(%x: i32, %y: i32) {
  %neg = calc.neg %y : (i32) -> i32
  %0 = calc.sum %x, %neg : (i32, i32) -> i32
  %1 = calc.sum %x, %neg, %x : (i32, i32, i32) -> i32
  calc.keep %0, %1 : i32, i32
  return
}

func.func @variadic_result(%x: i16, %y: i16) {
  %0 = calc.add %x, %y : (i16, i16) -> i16 loc("add")
  %1 = calc.neg %0 : (i16) -> i16 loc("neg")
  calc.keep %1 : i16
  return
}

func.func @attributes(%x: i32) {
  %0 = calc.scale %x {factor = 2 : i32, unit = "cm", exact} : (i32) -> i32
  %1 = calc.scale %0 {factor = 3 : i32, unit = "m", exact} : (i32) -> i32
  %2 = calc.scale %0 {factor = 5 : i32} : (i32) -> i32
  calc.keep %1, %2 : i32, i32
  return
}

func.func @enums(%x: f32) {
  %neg = calc.neg %x : (f32) -> f32
  %up = calc.round %neg {direction = 0 : i32} : (f32) -> f32
  %down = calc.round %neg {direction = 1 : i32} : (f32) -> f32
  calc.keep %up, %down : f32, f32
  return
}

func.func @constraint_on_two_names(%x: i16) {
  %wide = calc.cast %x : (i16) -> i64
  %0 = calc.cast %wide : (i64) -> i8
  %index = calc.cast %x : (i16) -> index
  %1 = calc.cast %index : (index) -> i8
  calc.keep %0, %1 : i8, i8
  return
}

func.func @return_type(%x: i8, %y: i8) {
  %0 = calc.div %x, %y : (i8, i8) -> i8
  calc.keep %0 : i8
  return
}

func.func @several_results(%x: i64, %y: i64) {
  %0:2 = calc.divmod %x, %y : (i64, i64) -> (i64, i64)
  %1:2 = calc.divmod %x, %y : (i64, i64) -> (i64, i64) loc("both")
  %2 = calc.neg %1#1 : (i64) -> i64
  %3 = calc.neg %1#0 : (i64) -> i64
  calc.keep %0#0, %2, %3, %1#1 : i64, i64, i64, i64
  return
}

func.func @benefit_auxiliary_ops_and_erasure(%x: f32) {
  %0 = calc.cast %x : (f32) -> f64
  %1 = calc.mul %0, %0 : (f64, f64) -> f64
  calc.keep %1 : f64
  "calc.log"() : () -> ()
  return
}

func.func @properties(%x: i32) {
  %0 = calc.shift %x by 600 : i32
  %1 = calc.shift %0 by 600 : i32
  %2 = calc.shift %1 by 1200 : i32
  %3 = calc.shift %2 by 1 : i32
  calc.keep %3 : i32
  return
}
