"""MLIR 22 passes our syntax, verifier and canonicalization tests too, so what they expect is its behaviour."""

import re
import subprocess
from pathlib import Path

import pytest

from odsgen.files import defs_dir
from odsgen.ir import Context, parse_module

DIALECTS = ["func", "arith", "math", "cf", "scf", "memref", "affine", "ub"]
DIALECTS += ["tensor", "complex", "index", "bufferization", "gpu"]
FOLDERS = {"cf": "ControlFlow", "gpu": "GPU", "scf": "SCF", "memref": "MemRef", "ub": "UB"}
FILES = Path(__file__).parents[1] / "filecheck" / "dialects"


@pytest.mark.parametrize("path", sorted(FILES.glob("*/*.mlir")), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_mlir_opt_passes(mlir, path):
    for line in re.findall("RUN: (.*)", path.read_text()):
        script = line.replace("ods-opt", mlir.tool("mlir-opt")).replace("filecheck", mlir.tool("FileCheck"))
        done = subprocess.run(["bash", "-o", "pipefail", "-c", script.replace("%s", '"$0"'), path], capture_output=True)
        assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("name", DIALECTS)
def test_every_op_has_a_syntax_test(name):
    text = (FILES / "syntax" / f"{name}.mlir").read_text()
    used = {op.OPERATION_NAME for op in parse_module(text).walk()}
    used.add("gpu.binary")  # it needs another dialect's target, and is in test_gpu.py
    assert set(Context.current().load_dialect(name).operations) <= used


@pytest.mark.parametrize("name", DIALECTS)
def test_no_op_of_mlir_is_missing(mlir, name):
    folder = mlir.include_dir / "mlir/Dialect" / FOLDERS.get(name, name.title())
    headers = "".join(path.read_text() for path in folder.glob("IR/*Ops.h*"))
    theirs = set(
        re.findall(rf'getOperationName\(\) {{\s*return (?:::llvm::StringLiteral\()?"({name}\.[\w.]+)"', headers)
    )
    assert set(Context.current().load_dialect(name).operations) == theirs


@pytest.mark.parametrize("name", DIALECTS)
def test_mlir_tblgen_accepts_the_definitions(mlir, name):
    for action, file in (("-gen-op-decls", "Ops.td"), ("-gen-rewriters", "Patterns.td")):
        if (path := defs_dir() / name / file).exists():
            command = [mlir.tool("mlir-tblgen"), action, "-I", mlir.include_dir, "-I", defs_dir(), path]
            assert f"{name}::".encode() in subprocess.check_output(command)
