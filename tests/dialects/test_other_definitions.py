"""One set of hooks serves our definitions, MLIR's own, and a copy of ours that is loaded later."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

import odsgen
from odsgen import ir
from odsgen.diagnostics import collect
from odsgen.files import defs_dir
from odsgen.ir.rewrite import canonicalize

FILES = Path(__file__).parents[1] / "filecheck"
UPSTREAM = {
    "affine": "Affine/IR/AffineOps",
    "arith": "Arith/IR/ArithOps",
    "bufferization": "Bufferization/IR/BufferizationOps",
    "cf": "ControlFlow/IR/ControlFlowOps",
    "complex": "Complex/IR/ComplexOps",
    "func": "Func/IR/FuncOps",
    "gpu": "GPU/IR/GPUOps",
    "index": "Index/IR/IndexOps",
    "linalg": "Linalg/IR/LinalgOps Linalg/IR/LinalgStructuredOps Linalg/IR/LinalgRelayoutOps",
    "llvm": "LLVMIR/LLVMOps",
    "math": "Math/IR/MathOps",
    "memref": "MemRef/IR/MemRefOps",
    "scf": "SCF/IR/SCFOps",
    "tensor": "Tensor/IR/TensorOps",
    "ub": "UB/IR/UBOps",
    "vector": "Vector/IR/VectorOps",
}
TESTS = sorted((FILES / "dialects").glob("*/*.mlir"))


def name_of(path):
    return f"{path.parent.name}/{path.stem}"


def upstream_flags(mlir, name):
    files = (mlir.include_dir / f"mlir/Dialect/{file}.td" for file in UPSTREAM[name].split())
    return [f"-I{mlir.include_dir}", *(f"--defs={file}" for file in files)]


@pytest.mark.parametrize("path", TESTS, ids=name_of)
def test_it_passes_strictly_on_mlirs_definitions(mlir, path):
    command = shlex.join(["ods-opt", "--strict", *upstream_flags(mlir, path.stem)])
    for line in re.findall("RUN: (.*)", path.read_text()):
        script = line.replace("ods-opt", command).replace("%s", '"$0"')
        done = subprocess.run(["bash", "-o", "pipefail", "-c", script, path], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("name", ["llvm", "vector"])
def test_lowering_gives_the_same_on_mlirs_definitions(mlir, name):
    """MLIR's definitions may also ask for hooks that are missing."""
    text = """
    func.func private @g(vector<4xf32>)
    func.func @f(%m: memref<?xf32>, %i: index) {
      %x = memref.load %m[%i] : memref<?xf32>
      %y = math.sqrt %x : f32
      %v = vector.broadcast %y : f32 to vector<4xf32>
      vector.store %v, %m[%i] : memref<?xf32>, vector<4xf32>
      %c = arith.cmpf olt, %x, %y : f32
      scf.if %c { func.call @g(%v) : (vector<4xf32>) -> () }
      return
    }"""
    command = ["ods-opt", "--convert-to-llvm"]
    lowered = subprocess.check_output(command, input=text, text=True)
    for flags, source in ((["--convert-to-llvm"], text), ([], lowered)):
        done = subprocess.run(
            ["ods-opt", *flags, *upstream_flags(mlir, name)], input=source, capture_output=True, text=True
        )
        assert done.stdout.split() == lowered.split(), done.stderr
        assert "is not used" not in done.stderr


@pytest.mark.parametrize("path", [path for path in TESTS if path.parent.name == "syntax"], ids=name_of)
def test_a_copy_that_is_loaded_later_reads_and_prints_alike(path):
    text = path.read_text()
    expected = str(ir.parse_module(text))
    with ir.Context(strict=True):
        copy = odsgen.load(defs_dir() / path.stem / "Ops.td")
        module = ir.parse_module(text)
        assert str(module) == expected
        assert {op.DIALECT for op in module.walk() if op.DIALECT.name == path.stem} == {copy.DIALECT}
        canonicalize(module)
        ir.verify(module)


@pytest.mark.parametrize("path", [path for path in TESTS if path.parent.name == "canonicalize"], ids=name_of)
def test_a_copy_that_is_loaded_later_canonicalizes_alike(path):
    def canonical_forms():
        modules = [ir.parse_module(text) for text in path.read_text().split("// -----")]
        for module in modules:
            canonicalize(module)
        return list(map(str, modules))

    expected = canonical_forms()
    with ir.Context(), collect() as messages:
        odsgen.load(defs_dir() / path.stem / "Ops.td")
        assert canonical_forms() == expected
    assert not messages


def test_a_copy_of_arith_that_is_loaded_later_folds_alike():
    text = """func.func @f(%x: f32) -> (i8, f32) {
      %a = arith.constant -7 : i8
      %b = arith.constant 2 : i8
      %c = arith.divsi %a, %b : i8
      %zero = arith.constant 0.0 : f32
      %product = arith.mulf %x, %zero fastmath<nnan, nsz> : f32
      return %c, %product : i8, f32
    }"""
    ir.parse_module(text)
    with ir.Context(), collect() as messages:
        odsgen.load(defs_dir() / "arith/Ops.td")
        canonicalize(module := ir.parse_module(text))
        assert "return %c-3_i8, %cst :" in str(module)
    assert not messages


def test_a_definition_that_asks_for_dropped_hooks_is_still_served(tmp_path):
    """In the earlier release cf.switch had syntax by hand, and cf.cond_br a verifier in place of an interface."""
    text = (
        (defs_dir() / "cf/Ops.td").read_text().replace(", WeightedBranchOpInterface]> {", "]> { let hasVerifier = 1;")
    )
    text, count = re.subn(
        r"let assemblyFormat = \[\{\s*\$flag.*?\}\];", "let hasCustomAssemblyFormat = 1;", text, flags=re.S
    )
    assert count == 1
    (tmp_path / "Ops.td").write_text(text)
    command = ["ods-opt", "--split-input-file", "--verify-diagnostics"]
    for path in (FILES / "dialects/syntax/cf.mlir", FILES / "dialects/invalid/cf.mlir"):
        expected = subprocess.check_output([*command, path])
        assert subprocess.check_output([*command, "--strict", "--defs", tmp_path / "Ops.td", path]) == expected
