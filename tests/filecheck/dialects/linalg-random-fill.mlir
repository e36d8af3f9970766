// Folding the body's constants keeps the custom form, and changing one does not.
// RUN: ods-opt %s --canonicalize --cse | grep 'linalg.fill_rng_2d ins('
// RUN: ods-opt %s --mlir-print-op-generic | sed s/12345/54321/ | ods-opt | grep 54321

func.func @fill(%bound: f64, %seed: i32, %m: memref<2x2xf32>) {
  linalg.fill_rng_2d ins(%bound, %bound, %seed : f64, f64, i32) outs(%m : memref<2x2xf32>)
  return
}
