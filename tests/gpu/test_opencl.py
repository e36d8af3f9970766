"""Kernels on a real OpenCL driver give the interpreter's and NumPy's results."""

import gc
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import odsc
from tests.gpu.samples import PROGRAMS, assert_same, expected, outcome
from tests.structured.checks import Checker, as_list
from tests.structured.random_programs import Program

pytestmark = pytest.mark.usefixtures("opencl")

DOUBLE = """
func.func @main(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %0 = arith.addf %x, %x : tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}"""


def compiled(text):
    return odsc.compile(text, device="opencl").main


def whole_numbers(*shape):
    return np.random.default_rng(sum(shape)).integers(-3, 4, shape).astype(np.float32)


@pytest.mark.parametrize("name", PROGRAMS)
def test_samples(name):
    arguments, wanted = expected(name)
    assert_same(outcome(compiled(PROGRAMS[name].read_text()), arguments), wanted)


@pytest.mark.parametrize("seed", range(int(os.environ.get("RANDOM_PROGRAMS", "6"))))
def test_random_programs(seed):
    program = Program(seed)
    checker, main = Checker(program.text, [program.arguments(1), program.arguments(2)]), compiled(program.text)
    for arguments, wanted in zip(checker.inputs, checker.expected, strict=True):
        checker.compare(as_list(main(*arguments)), arguments, wanted)


def test_a_product_of_any_sizes():
    main = compiled("""
        !matrix = tensor<?x?xf32>
        func.func @main(%a: !matrix, %b: !matrix, %c: !matrix) -> !matrix {
          %0 = linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%c : !matrix) -> !matrix
          return %0 : !matrix
        }""")
    for rows, depth, columns in [(1, 1, 1), (129, 67, 257), (128, 64, 128), (5, 0, 3), (0, 4, 4)]:
        a, b, c = whole_numbers(rows, depth), whole_numbers(depth, columns), whole_numbers(rows, columns)
        np.testing.assert_array_equal(main(a, b, c), a @ b + c, strict=True)


@pytest.mark.parametrize(("shape", "axis"), [((1, 300_007), 1), ((70_001, 3), 0), ((1031, 259), 1), ((259, 1031), 0)])
def test_long_reductions(shape, axis):
    x, kept = whole_numbers(*shape), f"tensor<{shape[1 - axis]}xf32>"
    main = compiled(f"""
        func.func @main(%x: tensor<{shape[0]}x{shape[1]}xf32>) -> {kept} {{
          %zero = stablehlo.constant dense<0.0> : tensor<f32>
          %0 = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [{axis}]
              : (tensor<{shape[0]}x{shape[1]}xf32>, tensor<f32>) -> {kept}
          return %0 : {kept}
        }}""")
    np.testing.assert_array_equal(main(x), x.sum(axis), strict=True)


def test_arrays_stay_on_the_device_between_calls(opencl, monkeypatch):
    main, x = compiled(DOUBLE), whole_numbers(400_001, 3)
    there = odsc.to_device(x, "opencl")
    with monkeypatch.context() as patch:
        patch.setattr(opencl.driver, "upload", None)
        patch.setattr(opencl.driver, "download", None)
        result = main(main(there))
    assert (result.device, result.shape, result.dtype) == ("opencl", x.shape, x.dtype)
    np.testing.assert_array_equal(result, 4 * x)
    np.testing.assert_array_equal(there, x)


def test_a_view_is_updated_in_place():
    whole = whole_numbers(10, 7)
    wanted = whole.copy()
    wanted[::2] = wanted[::2].cumsum(1)
    compiled(PROGRAMS["loops"].read_text())(whole[::2])
    np.testing.assert_array_equal(whole, wanted)


def test_calls_reuse_the_memory_of_earlier_ones(opencl, monkeypatch):
    main, x = compiled(DOUBLE), whole_numbers(100, 3)
    main(x)
    gc.collect()
    monkeypatch.setattr(opencl.driver, "allocate", None)
    for _ in range(20):
        np.testing.assert_array_equal(main(x), 2 * x)


def test_threads_share_the_device():
    main, inputs = compiled(DOUBLE), [whole_numbers(rows, 3) for rows in range(1, 41)]
    with ThreadPoolExecutor(4) as pool:
        assert_same(pool.map(main, inputs), [2 * x for x in inputs])


def test_printf(capfd):
    compiled(PROGRAMS["printf"].read_text())(np.float32([-2.5]))
    assert capfd.readouterr().out == "-2 is -2.50, 100% in thread 0\n"


def test_the_host_calls_mlirs_runner_utilities(mlir, tmp_path):
    """With no kernel in its cache, PoCL runs its own LLVM beside the one that they link."""
    (source := tmp_path / "print.mlir").write_text("""
        func.func private @printMemrefI32(memref<*xi32>)
        func.func @main(%x: i32) {
          %buffer = memref.alloc() : memref<3xi32>
          linalg.fill ins(%x : i32) outs(%buffer : memref<3xi32>)
          %unranked = memref.cast %buffer : memref<3xi32> to memref<*xi32>
          call @printMemrefI32(%unranked) : (memref<*xi32>) -> ()
          return
        }""")
    library = next((mlir.bin_dir.parent / "lib").glob("libmlir_runner_utils.so*"))
    command = ["odsc", "run", source, "7", "--device", "opencl", "--shared-libs", library]
    printed = subprocess.check_output(command, text=True, env=os.environ | {"POCL_CACHE_DIR": str(tmp_path)})
    assert "[7,  7,  7]" in printed
