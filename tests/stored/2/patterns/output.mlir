module {
  func.func @nested(%arg0: i32) {
    calc.keep %arg0 : i32
    return
  }
  func.func @same_name_twice_and_type_constraint(%arg0: i32, %arg1: i32, %arg2: f32) {
    %0 = calc.const 0 : i32
    %1 = calc.sub %arg0, %arg1 : (i32, i32) -> i32
    %2 = calc.sub %arg2, %arg2 : (f32, f32) -> f32
    calc.keep %0, %1, %2 : i32, i32, f32
    return
  }
  func.func @either_backtracks(%arg0: f32, %arg1: f32) {
    %0 = calc.mul %arg0, %arg0 : (f32, f32) -> f32
    %1 = calc.fma %arg0, %arg1, %0 : (f32, f32, f32) -> f32
    calc.keep %1, %0 : f32, f32
    return
  }
  func.func @constants(%arg0: i32) {
    %0 = calc.const 1 : i32
    %1 = calc.add %arg0, %0 : (i32, i32) -> i32
    calc.keep %arg0, %1 : i32, i32
    return
  }
  func.func @variadic(%arg0: i32, %arg1: i32) {
    %0 = calc.neg %arg1 : (i32) -> i32
    %1 = calc.sub %arg0, %arg1 : (i32, i32) -> i32
    %2 = calc.sum %arg0, %0, %arg0 : (i32, i32, i32) -> i32
    calc.keep %1, %2 : i32, i32
    return
  }
  func.func @variadic_result(%arg0: i16, %arg1: i16) {
    %0 = calc.neg %arg0 : (i16) -> i16
    %1 = calc.sub %0, %arg1 : (i16, i16) -> i16
    calc.keep %1 : i16
    return
  }
  func.func @attributes(%arg0: i32) {
    %0 = calc.scale %arg0 {exact, factor = 6 : i32, unit = "m"} : (i32) -> i32
    %1 = calc.scale %arg0 {factor = 10 : i32} : (i32) -> i32
    calc.keep %0, %1 : i32, i32
    return
  }
  func.func @enums(%arg0: f32) {
    %0 = calc.neg %arg0 : (f32) -> f32
    %1 = calc.round %arg0 {direction = 1 : i32} : (f32) -> f32
    %2 = calc.neg %1 : (f32) -> f32
    %3 = calc.round %0 {direction = 1 : i32} : (f32) -> f32
    calc.keep %2, %3 : f32, f32
    return
  }
  func.func @constraint_on_two_names(%arg0: i16) {
    %0 = calc.cast %arg0 : (i16) -> i8
    %1 = calc.cast %arg0 : (i16) -> index
    %2 = calc.cast %1 : (index) -> i8
    calc.keep %0, %2 : i8, i8
    return
  }
  func.func @return_type(%arg0: i8, %arg1: i8) {
    %0 = calc.cast %arg0 : (i8) -> i32
    %1 = calc.cast %arg1 : (i8) -> i32
    %2 = calc.div %0, %1 : (i32, i32) -> i32
    %3 = calc.cast %2 : (i32) -> i8
    calc.keep %3 : i8
    return
  }
  func.func @several_results(%arg0: i64, %arg1: i64) {
    %0 = calc.div %arg0, %arg1 : (i64, i64) -> i64
    %quotient, %remainder = calc.divmod %arg0, %arg1 : (i64, i64) -> (i64, i64)
    %1 = calc.neg %arg0 : (i64) -> i64
    %quotient_0, %remainder_1 = calc.divmod %1, %arg1 : (i64, i64) -> (i64, i64)
    %2 = calc.neg %quotient : (i64) -> i64
    calc.keep %0, %remainder_1, %2, %remainder : i64, i64, i64, i64
    return
  }
  func.func @benefit_auxiliary_ops_and_erasure(%arg0: f32) {
    %0 = calc.cast %arg0 : (f32) -> f64
    calc.log %0 : f64
    %1 = calc.neg %0 : (f64) -> f64
    calc.keep %1 : f64
    return
  }
  func.func @properties(%arg0: i32) {
    %0 = calc.shift %arg0 by 1200 : i32
    %1 = calc.shift %0 by 1200 : i32
    %2 = calc.scale %1 {exact, factor = 2 : i32} : (i32) -> i32
    calc.keep %2 : i32
    return
  }
}

