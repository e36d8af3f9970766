"ext.f"() ({
^entry(%f: f32, %n: i32, %i: index, %b: i1, %m: memref<4xf32>):
  %0 = shapes.add %f, %f {exact, note} : f32

  %1 = shapes.load %m[%i] hint "cold" stride 1 if %b : memref<4xf32>

  %2:3 = shapes.zip %f, %n, %f <{skip = 2}> {note} : (f32, i32, f32) -> (f32, f32, i1)

  shapes.choose %i attributes {note} {} cases { shapes.yield %f : f32 }, { shapes.yield }

  shapes.jump ^next, ^next with (%f, %n), () : (f32, i32), ()
^next:
  shapes.jump
^last:
  "ext.end"() : () -> ()
}) : () -> ()
