// RUN: ods-opt %s --defs %S/Inputs/Shop.td --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @+1 {{struct is missing required parameter: label}}
"t.use"() {a = !shop.cup<volume = 1>} : () -> ()

// -----

// expected-error @+1 {{duplicate or unknown struct parameter name: label}}
"t.use"() {a = !shop.cup<label = "a", label = "b">} : () -> ()

// -----

// expected-error @+1 {{integer value too large}}
"t.use"() {a = !shop.cup<label = "a", volume = 65536>} : () -> ()

// -----

// expected-error @+1 {{failed to verify 'elementType': floating-point}}
"t.use"() {a = !shop.shelf<2, i32>} : () -> ()

// -----

// expected-error @+1 {{expected one of [small, no size, name] for a size, got: huge}}
"t.use"() {a = #shop<size huge>} : () -> ()

// -----

// expected-error @+1 {{expected one value for 'left'}}
"t.use"() {a = !shop.pair<generic left = [i1, i2], right = []>} : () -> ()

// -----

// expected-error @+1 {{expected one of [plain, milk, sugar, ice, white] for extras, got: salt}}
shop.order "tea" [] <salt>

// -----

// expected-error @+1 {{one of the following enum values for attribute 'roast' [light, dark]}}
shop.order "tea" [] roast burnt

// -----

// expected-error @+1 {{'shop.order' op requires attribute 'counts'}}
"shop.order"() <{roast = 1}> : () -> ()

// -----

// expected-error @+1 {{attribute 'counts' failed to satisfy constraint: 64-bit integer array attribute}}
"shop.order"() <{item = "", counts = [1 : i8], roast = 1}> : () -> ()

// -----

// expected-error @+1 {{attribute 'roast' failed to satisfy constraint: a roast}}
"shop.order"() <{item = "", counts = [], roast = 1}> : () -> ()

// -----

// expected-error @+1 {{property 'heat' failed to satisfy constraint: at most boiling}}
shop.brew 101 "" []

// -----

%v:4 = "t.make"() : () -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, none)
// expected-error @+1 {{operand group starting at #1 requires 0 or 1 element, but found 2}}
"shop.pour"(%v#0, %v#1, %v#2) <{operandSegmentSizes = array<i32: 1, 2, 0>}> ({}) : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>

// -----

%v:4 = "t.make"() : () -> (tensor<2xf32>, !shop.cup<label = "">, i1, none)
// expected-error @+1 {{operand #2 must be variadic of A cup, which may have a lid, but got 'i1'}}
"shop.pour"(%v#0, %v#1, %v#2) <{operandSegmentSizes = array<i32: 1, 0, 2>}> ({}) : (tensor<2xf32>, !shop.cup<label = "">, i1) -> i8

// -----

%v:2 = "t.make"() : () -> (tensor<2xf32>, none)
// expected-error @+1 {{result #0 must be ranked tensor of any type values or 1-bit signless integer, but got 'i8'}}
"shop.pour"(%v#0) <{operandSegmentSizes = array<i32: 1, 0, 0>}> ({}) : (tensor<2xf32>) -> i8

// -----

%v:2 = "t.make"() : () -> (tensor<2xf32>, none)
// expected-error @+1 {{failed to verify that all of {from, poured} have same type}}
"shop.pour"(%v#0) <{operandSegmentSizes = array<i32: 1, 0, 0>}> ({}) : (tensor<2xf32>) -> i1

// -----

%v:3 = "t.make"() : () -> (tensor<2xf32>, i1, none)
// expected-error @+1 {{failed to verify that all of {from, filter} have same shape}}
"shop.pour"(%v#0, %v#1) <{operandSegmentSizes = array<i32: 1, 1, 0>}> ({}) : (tensor<2xf32>, i1) -> tensor<2xf32>

// -----

%v:3 = "t.make"() : () -> (tensor<2xf32>, !shop.cup<label = "">, none)
// expected-error @+1 {{failed to verify that there are at most `limit` cups}}
"shop.pour"(%v#0, %v#1) <{limit = 0 : i32, operandSegmentSizes = array<i32: 1, 0, 1>}> ({}) : (tensor<2xf32>, !shop.cup<label = "">) -> tensor<2xf32>

// -----

%v:2 = "t.make"() : () -> (tensor<2xf32>, none)
// expected-error @+1 {{region #0 ('spill') failed to verify constraint: region with at most 0 blocks}}
"shop.pour"(%v#0) <{operandSegmentSizes = array<i32: 1, 0, 0>}> ({ "t.end"() : () -> () }) : (tensor<2xf32>) -> tensor<2xf32>

// -----

// A trait says nothing about an optional operand that is absent.
%v:2 = "t.make"() : () -> (tensor<2xf32>, none)
"shop.pour"(%v#0) <{operandSegmentSizes = array<i32: 1, 0, 0>}> ({}) : (tensor<2xf32>) -> tensor<2xf32>

// -----

%v = "t.make"() : () -> i1
// expected-error @+1 {{size mismatch in attribute conversion: 4 vs 3}}
"shop.pour"(%v) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>}> ({}) : (i1) -> i1
