"""`odsc build`: objects and libraries, called from C on this machine and on an emulated AArch64."""

import ctypes
import platform
import re
import shutil
import subprocess
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest

from odsc.tools.odsc import main

FOLDER = Path(__file__).parent / "codegen"
KERNELS = FOLDER / "kernels.mlir"
EXPECTED = """\
matmul: right
ramp: 5 elements, the last 4
empty ramp: kernels.mlir:29:3: the ramp is empty
overlap: kernels.mlir:3:1: arguments #0 and #2 overlap
halves: 3e00 3fc0
MLIR's convention: 42
"""


def need(*tools):
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        pytest.skip(f"needs {missing[0]}")


def build(*words):
    return main(["build", *map(str, words)])


def run_client(folder, compiler, linked, *emulator):
    flags = ["-Wall", "-Wextra", "-Werror", "-I", folder, "-lm", "-pthread", *(["-static"] if emulator else [])]
    subprocess.run([compiler, FOLDER / "client.c", linked, *flags, "-o", folder / "client"], check=True)
    output = subprocess.check_output([*emulator, folder / "client"], text=True, timeout=120)
    return output.replace(f"{FOLDER}/", "")


@pytest.mark.parametrize("name", ["kernels.o", "kernels.so"])
def test_c_calls_an_object_or_a_library(tmp_path, name):
    need("cc")
    assert build(KERNELS, "-o", tmp_path / name, "--threads", 2) == 0
    assert run_client(tmp_path, "cc", tmp_path / name) == EXPECTED


def test_aarch64_under_emulation(tmp_path):
    need("aarch64-linux-gnu-gcc", "qemu-aarch64")
    assert build(KERNELS, "-o", tmp_path / "kernels.o", "--target", "aarch64-linux-gnu", "--threads", 2) == 0
    assert run_client(tmp_path, "aarch64-linux-gnu-gcc", tmp_path / "kernels.o", "qemu-aarch64") == EXPECTED


@pytest.mark.parametrize(
    ("triple", "cpu", "instruction"),
    [
        ("x86_64-linux-gnu", "avx2", r"vfmadd\d+ps.*%ymm"),
        ("x86_64-linux-gnu", "avx512", r"vfmadd\d+ps.*%zmm"),
        ("aarch64-linux-gnu", "neon", r"fmla\tv\d+\.4s"),
    ],
)
def test_each_vector_extension_is_used(tmp_path, triple, cpu, instruction):
    assert build(KERNELS, "-o", tmp_path / "kernels.s", "--target", triple, "--cpu", cpu) == 0
    assert re.search(instruction, (tmp_path / "kernels.s").read_text())


def test_half_conversions_in_software(tmp_path):
    """The oldest CPU has no instruction for any of these."""
    need("cc")
    source = tmp_path / "convert.mlir"
    cases = [("f64", "f16"), ("f32", "f16"), ("f64", "bf16"), ("f32", "bf16"), ("f16", "f32"), ("f16", "f64")]
    source.write_text("".join(CONVERT.format(a=a, b=b, op="extf" if a == "f16" else "truncf") for a, b in cases))
    assert build(source, "-o", tmp_path / "libconvert.so", "--target", f"{platform.machine()}-linux-gnu") == 0
    library, dtypes = ctypes.CDLL(tmp_path / "libconvert.so"), {"bf16": ml_dtypes.bfloat16}

    def convert(values, a, b):
        given = values.astype(dtypes.get(a, f"float{a[1:]}"))
        out, size = np.zeros(len(values), dtypes.get(b, f"float{b[1:]}")), ctypes.c_int64(len(values))
        library[f"convert_{a}_{b}"](given.ctypes, size, out.ctypes, size)
        return out.astype(float)

    with np.errstate(all="ignore"):
        halves = np.arange(2**16, dtype=np.uint16).view(np.float16)
        for wide in ("f32", "f64"):
            np.testing.assert_array_equal(convert(halves, "f16", wide), halves.astype(float))
        for narrow, limit in (("f16", 0x7C00), ("bf16", 0x7F80)):
            steps = np.arange(limit + 1, dtype=np.uint16).view(dtypes.get(narrow, np.float16)).astype(float)
            below, above = steps[:-1], steps[1:]
            ties = below + np.minimum(above - below, below[-1] - below[-2]) / 2
            for wide, dtype in (("f32", np.float32), ("f64", np.float64)):
                even = np.where(np.arange(limit) % 2, above, below)
                np.testing.assert_array_equal(convert(-ties, wide, narrow), -even)
                np.testing.assert_array_equal(convert(np.nextafter(ties.astype(dtype), 0), wide, narrow), below)
                np.testing.assert_array_equal(convert(np.nextafter(ties.astype(dtype), np.inf), wide, narrow), above)
                np.testing.assert_array_equal(convert(np.array([np.nan, 1e300]), wide, narrow), [np.nan, np.inf])


CONVERT = """
func.func @{a}_{b}(%from: memref<?x{a}>, %to: memref<?x{b}>) {{
  %c0 = arith.constant 0 : index
  %count = memref.dim %from, %c0 : memref<?x{a}>
  affine.for %i = 0 to %count {{
    %x = affine.load %from[%i] : memref<?x{a}>
    %y = arith.{op} %x : {a} to {b}
    affine.store %y, %to[%i] : memref<?x{b}>
  }}
  return
}}
"""


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--target", "arch64-linux-gnu"], "unknown target 'arch64-linux-gnu'; did you mean 'aarch64-linux-gnu'"),
        (["--target", "x86_64-pc-windows-msvc"], "unknown target"),
        (["--target", "x86_64-linux-gnu", "--cpu", "znver33"], "unknown CPU 'znver33' .* did you mean 'znver3'"),
        (["--target", "aarch64-linux-gnu", "--cpu", "avx2"], "unknown CPU 'avx2'"),
    ],
)
def test_an_unknown_machine_is_an_error_that_keeps_the_old_output(tmp_path, capsys, words, message):
    (output := tmp_path / "kernels.o").write_text("old")
    assert build(KERNELS, "-o", output, *words) == 1
    assert re.search(message, capsys.readouterr().err)
    assert output.read_text() == "old"


def test_a_header_written_by_hand_is_kept(tmp_path, capsys):
    (header := tmp_path / "kernels.h").write_text("// mine")
    assert build(KERNELS, "-o", tmp_path / "kernels.o") == 1
    assert "was not written by odsc build" in capsys.readouterr().err
    assert (header.read_text(), list(tmp_path.iterdir())) == ("// mine", [header])


def test_a_missing_linker_is_named(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("CC", str(tmp_path / "no-cc"))
    (source := tmp_path / "empty.mlir").write_text("")
    assert build(source, "-o", tmp_path / "empty.so") == 1
    assert "cannot run" in capsys.readouterr().err


def test_a_library_calls_its_own_function_when_the_c_library_has_one_of_that_name(tmp_path):
    need("cc")
    (source := tmp_path / "own.mlir").write_text("func.func @toupper(%c: i32) -> i32 { return %c : i32 }")
    assert build(source, "-o", tmp_path / "libown.so") == 0
    result = ctypes.c_int32()
    ctypes.CDLL(tmp_path / "libown.so").own_toupper(ord("a"), ctypes.byref(result))
    assert result.value == ord("a")


def test_a_library_exports_a_global_whose_name_starts_with_underscores(tmp_path):
    need("cc")
    (source := tmp_path / "version.mlir").write_text("llvm.mlir.global external constant @__version(7 : i32) : i32")
    assert build(source, "-o", tmp_path / "version.so") == 0
    assert ctypes.c_int32.in_dll(ctypes.CDLL(tmp_path / "version.so"), "__version").value == 7
