"""`odsc run` and `odsc build` on a function of tensors."""

import shutil
import subprocess

import numpy as np
import pytest

from odsc.tools.odsc import main

SOURCE = """func.func @f(%a: tensor<?xf32>, %b: tensor<2xi32>, %i: i32) -> (tensor<?xf32>, i32, tensor<2xi32>) {
  %0 = arith.addf %a, %a : tensor<?xf32>
  %1 = arith.muli %b, %b : tensor<2xi32>
  return %0, %i, %1 : tensor<?xf32>, i32, tensor<2xi32>
}"""
CLIENT = r"""#include <stdio.h>
#include <stdlib.h>
#include "k.h"

int main(void) {
  k_f_result0 sum;
  int32_t squares[2], same;
  if (k_f((float[]){1, 2, 3}, 3, (int32_t[]){4, 5}, 7, squares, &sum, &same)) return 1;
  printf("%d %g %d %d\n", (int)sum.sizes[0], sum.data[sum.offset + 2], same, squares[1]);
  free(sum.allocated);
}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "k.mlir").write_text(SOURCE)


@pytest.mark.parametrize("flags", [[], ["--interpret"]])
def test_run(flags):
    np.save("a.npy", np.float32([1, 2, 3]))
    np.save("b.npy", np.int32([4, 5]))
    assert main(["run", "k.mlir", "a.npy", "b.npy", "7", "-o", "out.npz", *flags]) == 0
    with np.load("out.npz") as saved:
        found = [(each.dtype, each.tolist()) for each in saved.values()]
    assert found == [("float32", [2, 4, 6]), ("int32", 7), ("int32", [16, 25])]


def test_build(tmp_path):
    assert main(["build", "k.mlir", "-o", "k.o"]) == 0
    header = (tmp_path / "k.h").read_text()
    assert "/* (memref<?xf32>, memref<2xi32>, i32) -> (memref<?xf32>, i32, memref<2xi32>) */" in header
    assert "int32_t arg2, int32_t *result2, k_f_result0 *result0, int32_t *result1);" in header
    if not shutil.which("cc"):
        pytest.skip("needs cc")
    (tmp_path / "client.c").write_text(CLIENT)
    subprocess.run(["cc", "-Wall", "-Werror", "client.c", "k.o", "-lm", "-pthread", "-o", "client"], check=True)
    assert subprocess.check_output([tmp_path / "client"], text=True) == "3 6 7 25\n"
