module {
  "ext.f"() ({
  ^bb0(%arg0: f32, %arg1: i32, %arg2: index, %arg3: i1, %arg4: memref<4xf32>):
    %0 = shapes.add exact %arg0, %arg0 {note} : f32
    %1 = shapes.load %arg4[%arg2] if %arg3 hint "cold" : memref<4xf32>
    %pairs:2, %done = shapes.zip %arg0, %arg1, %arg0 <{skip = 2 : i64}> {note} : (f32, i32, f32) -> (f32, f32, i1)
    shapes.choose %arg2 attributes {note} {
    } cases {
      shapes.yield %arg0 : f32
    }, {
    }
    shapes.jump ^bb1, ^bb1 with (%arg0, %arg1), () : (f32, i32), ()
  ^bb1:  // 2 preds: ^bb0, ^bb0
    shapes.jump 
  ^bb2:  // no predecessors
    "ext.end"() : () -> ()
  }) : () -> ()
}

