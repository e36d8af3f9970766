// RUN: ods-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// expected-error @below {{expected 'x' in dimension list}}
"test.op"() {a = tensor<2f32>} : () -> ()

// -----

// expected-error @below {{invalid tensor element type}}
"test.op"() {a = tensor<2xtensor<f32>>} : () -> ()

// -----

// expected-error @below {{vector types must have positive constant sizes but got 0}}
"test.op"() {a = vector<0xf32>} : () -> ()

// -----

// expected-error @below {{missing ']' closing scalable dimension}}
"test.op"() {a = vector<[2xf32>} : () -> ()

// -----

// expected-error @below {{multiple memory spaces specified in memref type}}
"test.op"() {a = memref<2xf32, 1, 2>} : () -> ()

// -----

// expected-error @below {{memref layout mismatch between rank and affine map: 1 != 2}}
"test.op"() {a = memref<2xf32, affine_map<(d0, d1) -> (d0)>>} : () -> ()

// -----

// expected-error @below {{unsupported memory space Attribute}}
"test.op"() {a = memref<2xf32, [1]>} : () -> ()

// -----

// expected-error @below {{invalid element type for complex}}
"test.op"() {a = complex<index>} : () -> ()

// -----

// expected-error @below {{integer bitwidth is limited to 16777215 bits}}
"test.op"() {a = i16777216} : () -> ()

// -----

// expected-error @below {{undefined symbol alias id 'undefined'}}
"test.op"() {a = !undefined} : () -> ()

// -----

// expected-error @below {{unbalanced '(' character in pretty dialect name}}
"test.op"() {a = !ext.a<(>} : () -> ()

// -----

// expected-error @below {{unexpected decimal integer literal for a floating point value}}
// expected-note @below {{add a trailing dot to make the literal a float}}
"test.op"() {a = 1 : f32} : () -> ()

// -----

// expected-error @below {{integer constant out of range for attribute}}
"test.op"() {a = 256 : i8} : () -> ()

// -----

// expected-error @below {{negative integer literal not valid for unsigned integer type}}
"test.op"() {a = -1 : ui8} : () -> ()

// -----

// expected-error @below {{hexadecimal float constant out of range for type}}
"test.op"() {a = 0x1FFFFFFFF : f32} : () -> ()

// -----

// expected-error @below {{unknown escape in string literal}}
"test.op"() {a = "a\qb"} : () -> ()

// -----

// expected-error @below {{expected nested symbol reference identifier}}
"test.op"() {a = @a::b} : () -> ()

// -----

// expected-error @below {{duplicate key 'a' in dictionary attribute}}
"test.op"() {a = {a = 1, a = 2}} : () -> ()

// -----

// expected-error @below {{redefinition of identifier 'd0'}}
"test.op"() {a = affine_map<(d0, d0) -> (d0)>} : () -> ()

// -----

// expected-error @below {{non-affine expression: at least one of the multiply operands has to be either a constant or symbolic}}
"test.op"() {a = affine_map<(d0) -> (d0 * d0)>} : () -> ()

// -----

// expected-error @below {{use of undeclared identifier}}
"test.op"() {a = affine_map<(d0) -> (d1)>} : () -> ()

// -----

// expected-error @below {{expected '== affine-expr' or '>= affine-expr' at end of affine constraint}}
"test.op"() {a = affine_set<(d0) : (d0 > 0)>} : () -> ()

// -----

// expected-error @below {{inferred shape of elements literal ([2]) does not match type ([3])}}
"test.op"() {a = dense<[1, 2]> : tensor<3xi32>} : () -> ()

// -----

// expected-error @below {{tensor literal is invalid; ranks are not consistent between elements}}
"test.op"() {a = dense<[[1], [2, 3]]> : tensor<3xi32>} : () -> ()

// -----

// expected-error @below {{integer constant out of range for type}}
"test.op"() {a = dense<[1, 256]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{elements literal type must have static shape}}
"test.op"() {a = dense<1> : tensor<?xi32>} : () -> ()

// -----

// expected-error @below {{elements hex data size is invalid for provided type: 'tensor<2xi8>'}}
"test.op"() {a = dense<"0x010203"> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{sparse index #0 is not contained within the value shape, with index=[0, 5], and type='tensor<2x2xi32>'}}
"test.op"() {a = sparse<[[0, 5]], [1]> : tensor<2x2xi32>} : () -> ()

// -----

// expected-error @below {{element type bitwidth must be a multiple of 8}}
"test.op"() {a = array<i4: 1>} : () -> ()

// -----

// expected-error @below {{referenced attribute does not match previous definition: 1 : i64}}
"test.op"() {a = [distinct[0]<1>, distinct[0]<2>]} : () -> ()

// -----

// expected-error @below {{expected 'at' in callsite location}}
"test.op"() {a = loc(callsite("a" "b"))} : () -> ()

// -----

// expected-error @below {{use of undeclared SSA value name}}
"test.op"(%0) : (i32) -> ()

// -----

// expected-error @below {{cannot name an operation with no results}}
%0 = "test.op"() : () -> ()

// -----

// expected-error @below {{operation defines 1 results but was provided 2 to bind}}
%0:2 = "test.op"() : () -> i32

// -----

// expected-note @below {{previously defined here}}
%0 = "test.op"() : () -> i32
// expected-error @below {{redefinition of SSA value '%0'}}
%0 = "test.op"() : () -> i32

// -----

%0 = "test.op"() : () -> i32
// expected-error @below {{reference to invalid result number}}
"test.op"(%0#1) : (i32) -> ()

// -----

// expected-note @below {{prior use here}}
%0 = "test.op"() : () -> i32
// expected-error @below {{use of value '%0' expects different type than prior uses: 'i64' vs 'i32'}}
"test.op"(%0) : (i64) -> ()

// -----

// expected-note @below {{previously used here with type 'i64'}}
"test.op"(%0) : (i64) -> ()
// expected-error @below {{definition of SSA value '%0#0' has type 'i32'}}
%0 = "test.op"() : () -> i32

// -----

// expected-error @below {{reference to an undefined block}}
"test.op"() ({ "test.op"()[^nowhere] : () -> () }) : () -> ()

// -----

// expected-error @below {{redefinition of block '^twice'}}
"test.op"() ({ ^twice: ^twice: }) : () -> ()

// -----

// expected-error @below {{expected ':' followed by operation type}}
"test.op"()

// -----

// expected-error @below {{custom op 'modul' is unknown (tried 'builtin.modul' as well)}}
modul {}

// -----

#a = 1
// expected-error @below {{redefinition of attribute alias id 'a'}}
#a = 2

// -----

// expected-error @below {{operation location alias was never defined}}
"test.op"() : () -> () loc(#nowhere)

// -----

// expected-error @below {{expected hex string blob for key 'a' to encode alignment in first 4 bytes, but got non-power-of-2 value: 3}}
{-# dialect_resources: {builtin: {a: "0x03000000"}} #-}

// -----

// expected-error @below {{'builtin.module' op can only contain attributes with dialect-prefixed names, found: 'plain'}}
module attributes {plain} {}

// -----

// expected-error @below {{invalid properties 1 : i64 for op builtin.module: expected DictionaryAttr to set properties}}
"builtin.module"() <1> ({^body:}) : () -> ()

// -----

// expected-error @below {{expected at least one result for cast operation}}
unrealized_conversion_cast to

// -----

// expected-error @below {{negative literal not valid for f8E8M0FNU, which has no sign}}
"test.op"() {a = -1.0 : f8E8M0FNU} : () -> ()

// -----

// expected-error @below {{'sym_name' has one value in <{...}> and another in {...}}}
"builtin.module"() <{sym_name = "a"}> ({^body:}) {sym_name = "b"} : () -> ()

// -----

// expected-warning @below {{ignoring 'sym_nam', which is no property of 'builtin.module'; did you mean 'sym_name'?}}
"builtin.module"() <{sym_nam = "a"}> ({^body:}) : () -> ()

// -----

// expected-error @below {{expected SSA operand}}
%0 = unrealized_conversion_cast %a, : i1 to i8

// -----

func.func @misspelt(%a: f32) -> f32 {
  // expected-error @below {{expected non-function type}}
  return %a : flaot
}
