"""`odsc run`."""

import re
import signal
import subprocess

import numpy as np
import pytest

from odsc.tools.odsc import main

SOURCE = """
func.func @scale(%factor: f32, %from: memref<?xf32>, %to: memref<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %count = memref.dim %from, %c0 : memref<?xf32>
  affine.for %i = 0 to %count {
    %x = affine.load %from[%i] : memref<?xf32>
    %y = arith.mulf %x, %factor : f32
    affine.store %y, %to[%i] : memref<?xf32>
  }
  return %count : index
}
func.func @main(%flag: i1, %out: memref<1xi8> {bufferize.result, odsc.type = tensor<ui8>}) {
  cf.assert %flag, "the flag is down"
  %all = arith.constant -1 : i8
  affine.store %all, %out[0] : memref<1xi8>
  return
}
"""


@pytest.fixture(params=[[], ["--interpret"]], ids=["native", "interpreted"])
def run(request, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "f.mlir").write_text(SOURCE)
    np.save("x.npy", np.array([1, 2.5], np.float32))
    np.save("wide.npy", np.array([1, 2.5]))
    return lambda line: (main(["run", "f.mlir", *line.split(), *request.param]), *capsys.readouterr())


def test_prints_the_results_then_the_arrays_written_and_leaves_the_files(run):
    assert run("-2 x.npy --entry scale x.npy") == (0, "2\n[-2. -5.]\n", "")
    assert np.load("x.npy").tolist() == [1, 2.5]


def test_a_tensor_in_fortran_order_is_written_to(run, tmp_path):
    (tmp_path / "f.mlir").write_text("""func.func @f(%a: memref<4xi8> {odsc.type = tensor<2x2xi8>}) {
      %nine = arith.constant 9 : i8
      affine.store %nine, %a[1] : memref<4xi8>
      return
    }""")
    np.save("a.npy", np.array([[0, 1], [2, 3]], np.int8, order="F"))
    assert run("a.npy") == (0, "[[0 9]\n [2 3]]\n", "")


def test_saves(run):
    assert run("true -o out.npy") == run("-e scale 2 x.npy x.npy -o out.npz") == (0, "", "")
    assert np.load("out.npy") == np.uint8(255)
    assert [array.tolist() for array in np.load("out.npz").values()] == [2, [2, 5]]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("false", "f.mlir:13:3: error: .*the flag is down"),
        ("", "f.mlir:12:1: error: 'main' takes 1 argument, but got 0"),
        ("-e scael", "no public function 'scael' to run; did you mean 'scale'"),
        ("-e scale 2 wide.npy x.npy", "f.mlir:2:1: error: .*argument #1 .*float64"),
        ("-e scale 2 absent.npy x.npy", "cannot read 'absent.npy' as a .npy file: No such file"),
        ("-e scale 2 f.mlir x.npy", "cannot read 'f.mlir' as a .npy file"),
        ("-e scale 2 x.npy x.npy -o x.npy", "can hold one array, but the function gives 2"),
    ],
)
def test_errors(run, line, message):
    status, output, errors = run(line)
    assert (status, output) == (1, "")
    assert re.search(message, errors)


def test_ctrl_c_ends_native_code(tmp_path):
    (source := tmp_path / "forever.mlir").write_text("""func.func @main() {
      cf.br ^again
    ^again:
      vector.print str "running\\n"
      cf.br ^again
    }""")
    with subprocess.Popen(["odsc", "run", source], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline() == b"running\n"
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=30) == -signal.SIGINT
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("word", "printed"), [("-1e5", "-100000.0"), ("-inf", "-inf"), ("-.5", "-0.5"), ("-0x10", "-16.0")]
)
def test_a_negative_number_is_no_flag(tmp_path, capsys, word, printed):
    (file := tmp_path / "same.mlir").write_text("func.func @same(%x: f64) -> f64 { return %x : f64 }")
    assert main(["run", str(file), word]) == 0
    assert capsys.readouterr().out == f"{printed}\n"
