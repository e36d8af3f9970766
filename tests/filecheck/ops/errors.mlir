// RUN: ods-opt --allow-unregistered-dialect --defs %S/../../backends/shapes.td --split-input-file --verify-diagnostics %s

%m = "ext.m"() : () -> memref<f32>
// expected-error @+1 {{`stride` clause can appear at most once in the expansion of the oilist directive}}
%0 = shapes.load %m[] stride 2 stride 3 : memref<f32>

// -----

%n = "ext.n"() : () -> i32
// expected-error @+1 {{unknown key '"skp"' when parsing properties dictionary}}
%0 = shapes.zip %n <{skp = 1}> : (i32) -> i1

// -----

%n = "ext.n"() : () -> i32
// expected-error @+1 {{number of operands and types do not match: got 1 operands and 2 types}}
%0 = shapes.zip %n : (i32, i32) -> i1

// -----

%t = "ext.t"() : () -> tensor<4xf32>
// expected-error @+1 {{the hook `shapes.parse_offsets` is not implemented}}
%0 = shapes.slice %t [1] : tensor<4xf32>

// -----

%i = "ext.i"() : () -> index
// expected-error @+1 {{expected SSA operand}}
shapes.clamp , 1

// -----

%m = "ext.m"() : () -> memref<f32>
// expected-error @+1 {{'operandSegmentSizes': size mismatch in attribute conversion: 4 vs 3}}
%0 = "shapes.load"(%m) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>}> : (memref<f32>) -> f32

// -----

%m = "ext.m"() : () -> memref<f32>
// expected-error @+1 {{operand count (1) does not match with the total size (0)}}
%0 = "shapes.load"(%m) : (memref<f32>) -> f32

// -----

%m = "ext.m"() : () -> memref<f32>
// expected-error @+1 {{attribute 'stride' occurs more than once in the attribute list}}
%0 = shapes.load %m[] stride 2 {stride = 3} : memref<f32>
