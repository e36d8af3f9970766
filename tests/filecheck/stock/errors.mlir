// RUN: ods-opt --defs %S/Ops.td --load %S/hooks.py --split-input-file --verify-diagnostics %s

// expected-error @+1 {{expected 'public', 'private', or 'nested'}}
plant.sensor @level

// -----

// expected-error @+1 {{symbol declaration cannot have public visibility}}
plant.sensor public @level

// -----

// expected-error @+1 {{symbols must not have results}}
%0 = plant.valve @open : i32

// -----

// expected-error @+1 {{requires string attribute 'sym_name'}}
"plant.routine"() <{function_type = () -> ()}> ({}) : () -> ()

// -----

// expected-error @+1 {{expected a type, or a value that has one}}
plant.tank = [1]

// -----

// expected-error @+1 {{plant.parse_dimension_list_in_reverse}}
plant.stack 2x3

// -----

"plant.startup"() <{function_type = () -> ()}> ({
  // expected-error @+2 {{operand #0 does not dominate this use}}
  // expected-note @+1 {{operand defined here}}
  %0 = plant.step(%0)
}) : () -> ()

// -----

plant.cell {
  // expected-error @+2 {{operand #0 does not dominate this use}}
  // expected-note @+1 {{operand defined here}}
  %0 = plant.step(%0)
}

// -----

// expected-error @+1 {{expects graph region #0 to have 0 or 1 blocks}}
plant.routine @blocks() {
  %0 = step()
^next:
  %1 = step()
}

// -----

%0 = "plant.length"() : () -> index
// expected-error @+1 {{expect index result type}}
%1 = "plant.length"() : () -> i32

// -----

// expected-error @+1 {{expected single op result}}
"plant.length"() : () -> ()

// -----

// expected-error @+1 {{must implement either SubsetExtractionOpInterface or SubsetInsertionOpInterface}}
"plant.part"() : () -> ()

// -----

%0 = "plant.read"() : () -> i32
// expected-error @+1 {{SubsetExtractionOpInterface ops must have one result}}
"plant.read"() : () -> ()

// -----

"plant.join"() ({ ^entry: }) : () -> ()
// expected-error @+1 {{expected single block op region}}
"plant.join"() ({}) : () -> ()

// -----

"plant.choose"() <{region_weights = array<i32: 1, 2>}> ({}, {}) : () -> ()
// expected-error @+1 {{expects number of region weights to match number of regions: 1 vs 2}}
"plant.choose"() <{region_weights = array<i32: 1>}> ({}, {}) : () -> ()

// -----

%0 = plant.step()
%1 = "plant.repeat"(%0) ({ ^entry(%carried: i32): }) : (i32) -> i32
// expected-error @+1 {{0-th region iter_arg and 0-th loop result have different type: 'i32' != 'f32'}}
%2 = "plant.repeat"(%0) ({ ^entry(%carried: i32): }) : (i32) -> f32
