// The attributes of the dlti dialect.
// REQUIRES: mlir
// RUN: bash %S/Inputs/agrees.sh %s

module attributes {
  dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<i64, dense<64> : vector<2xi64>>, !llvm.ptr<1> = dense<32> : vector<4xi64>,
                               "dlti.endianness" = "little",
                               "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>>,
  dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cache" = 4096 : ui32>>,
  dlti.map = #dlti.map<"nested" = #dlti.map<i32 = affine_map<(i) -> (i)>>, "a b" = unit>,
  some.empty = [#dlti.dl_spec<>],
  some.entries = [#dlti.dl_entry<"key", [1, 2]>, #dlti.dl_entry<memref<2xf32, affine_map<(i) -> (i + 1)>>, 1 : i8>]
} {}
