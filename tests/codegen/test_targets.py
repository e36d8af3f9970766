"""LLVM neither ends the process nor changes an answer, on any CPU that the docs list."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import odsc
from odsc.interpreter import Interpreter
from odsc.target import Target
from odsgen.ir import parse_module, parse_type
from odsgen.ir.builtin.elements import numpy_dtype

DOCS = (Path(__file__).parents[2] / "docs/running.md").read_text()
CPUS = {
    cpu: "aarch64-linux-gnu" if vectors == "NEON" else "x86_64-linux-gnu"
    for vectors, row in re.findall(r"^\| (SSE|AVX2|AVX-512|NEON) \|(.*)", DOCS, re.MULTILINE)
    for cpu in re.findall(r"`([\w-]+)`(?:,| \|)", row)
}
TYPES = ["i1", "i8", "ui16", "i32", "ui64", "f16", "bf16", "f32", "f64", "complex<f32>", "complex<f64>"]
SIZE = 65  # one more than a whole number of vectors, of any width


def function(number, element):
    type, scalar = f"tensor<{SIZE}x{element}>", f"tensor<{element}>"
    real = f"tensor<{SIZE}x{'f64' if element == 'f32' else 'f32'}>"
    return f"""func.func @f{number}(%x: {type}, %r: {real}) -> ({type}, {real}, {scalar}) {{
      %y = stablehlo.convert %r : ({real}) -> {type}
      %product = stablehlo.multiply %x, %y : {type}
      %least = stablehlo.minimum %product, %y : {type}
      %back = stablehlo.convert %x : ({type}) -> {real}
      %first = stablehlo.slice %x [0:1] : ({type}) -> tensor<1x{element}>
      %init = stablehlo.reshape %first : (tensor<1x{element}>) -> {scalar}
      %most = stablehlo.reduce(%x init: %init) applies stablehlo.maximum across dimensions = [0]
          : ({type}, {scalar}) -> {scalar}
      return %least, %back, %most : {type}, {real}, {scalar}
    }}\n"""


PROGRAM = "".join(map(function, range(len(TYPES)), TYPES))


def build(folder, cpu):
    """In a process of its own, which LLVM may end."""
    command = ["odsc", "build", "-", "--target", CPUS[cpu], "--cpu", cpu, "-o", folder / "all.o"]
    done = subprocess.run(command, input=PROGRAM, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    return folder / "all.o"


def calls():
    """The name of each function, its arguments, and the interpreter's results."""
    interpreter = Interpreter(parse_module(PROGRAM))
    for number, element in enumerate(TYPES):
        x = (np.arange(SIZE) % 7).astype(numpy_dtype(parse_type(element)))
        reals = np.resize([1.5, 1e-39, 6e-8, 100.3, 0, 3.00390625], SIZE).astype("f8" if element == "f32" else "f4")
        yield f"f{number}", [x, reals], interpreter.call(f"f{number}", x, reals)


def test_the_docs_list_the_cpus():
    assert len(CPUS) == 23


@pytest.mark.parametrize("cpu", CPUS)
def test_each_element_type_compiles(tmp_path, cpu):
    assert f"all_f{len(TYPES) - 1}".encode() in build(tmp_path, cpu).read_bytes()


def test_answers_on_this_machine():
    program = odsc.compile(PROGRAM)
    for name, arguments, wanted in calls():
        assert [each.tobytes() for each in program[name](*arguments)] == [each.tobytes() for each in wanted], name


@pytest.mark.parametrize("cpu", ["generic", "neoverse-v2"])
def test_answers_on_aarch64(tmp_path, cpu):
    if not (shutil.which("aarch64-linux-gnu-gcc") and shutil.which("qemu-aarch64")):
        pytest.skip("needs aarch64-linux-gnu-gcc and qemu-aarch64")
    lines, given, expected = [], b"", b""
    for name, arguments, wanted in calls():
        lines += [f"fread(at[{n}], 1, {each.nbytes}, stdin);" for n, each in enumerate(arguments)]
        lines += [f"all_{name}({', '.join(f'(void *)at[{n}]' for n in range(5))});"]
        lines += [f"fwrite(at[{n}], 1, {each.nbytes}, stdout);" for n, each in enumerate(wanted, 2)]
        given += b"".join(each.tobytes() for each in arguments)
        expected += b"".join(each.tobytes() for each in wanted)
    source = f'#include <stdio.h>\n#include "all.h"\ndouble at[5][{2 * SIZE}];\nint main() {{ {"".join(lines)} }}'
    (tmp_path / "main.c").write_text(source)
    command = ["aarch64-linux-gnu-gcc", "main.c", build(tmp_path, cpu), "-static", "-lm", "-pthread"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert subprocess.check_output(["qemu-aarch64", "-cpu", "max", tmp_path / "a.out"], input=given) == expected


SHIFTS = {
    "loop": """affine.for %i = 0 to 30 {
                 %x = affine.load %m[%i + 2] : memref<32xi16>
                 affine.store %x, %m[%i] : memref<32xi16>
               }""",
    "copy": """%from = memref.subview %m[2][30][1] : memref<32xi16> to memref<30xi16, strided<[1], offset: 2>>
               %to = memref.subview %m[0][30][1] : memref<32xi16> to memref<30xi16, strided<[1]>>
               memref.copy %from, %to : memref<30xi16, strided<[1], offset: 2>> to memref<30xi16, strided<[1]>>""",
}


@pytest.mark.parametrize("optimize", [True, False])
@pytest.mark.parametrize("shift", SHIFTS)
def test_a_shift_after_a_fill_runs(shift, optimize):
    text = f"""func.func @main(%m: memref<32xi16>) {{
      %zero = arith.constant 0 : i16
      affine.for %i = 0 to 30 {{ affine.store %zero, %m[%i] : memref<32xi16> }}
      {SHIFTS[shift]}
      return
    }}"""
    odsc.compile(text, optimize=optimize).main(m := np.arange(32, dtype=np.int16))
    assert m.tolist() == [0] * 28 + [30, 31, 30, 31]


@pytest.mark.parametrize(("triple", "name"), [("amd64-unknown-freebsd", "x86_64"), ("arm64-apple-darwin", "aarch64")])
def test_a_kernel_names_an_architecture_however_the_triple_spells_it(triple, name):
    assert Target.named(triple).names[0] == name
