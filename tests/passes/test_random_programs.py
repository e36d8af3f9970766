"""Random programs give the same results however they are transformed or run."""

import os
import subprocess
from functools import cache

import pytest

import odsc
from odsc.interpreter import Interpreter
from odsc.passes import PassManager
from odsgen.ir import parse_module
from tests.passes.random_programs import Program

SEEDS = range(int(os.environ.get("RANDOM_PROGRAMS", "7")))
PIPELINES = [
    "canonicalize",
    "cse",
    "inline",
    "remove-dead-values, symbol-dce",
    "loop-invariant-code-motion",
    "sccp",
    "control-flow-sink, strip-debuginfo",
    "inline, lower-affine, sccp, control-flow-sink, convert-scf-to-cf, sccp",
    "affine-loop-unroll{unroll-factor=3}, scf-loop-unroll{unroll-factor=2}",
    "affine-loop-unroll{unroll-factor=-1}, scf-loop-unroll{unroll-factor=-1}, canonicalize",
    "extract-blocks{op=scf.for}, inline{default-pipeline=cse}",
    "lower-affine, convert-scf-to-cf, inline, cse, canonicalize",
    "lower-affine, convert-scf-to-cf, convert-to-llvm, cse",
]
MLIR_LOWERING = [
    *("--expand-strided-metadata", "--lower-affine", "--convert-scf-to-cf", "--convert-vector-to-llvm"),
    *("--convert-to-llvm", "--reconcile-unrealized-casts"),
]


def interpret(module, program):
    interpreter = Interpreter(module)
    results = [interpreter.call(program.name, *numbers) for numbers in program.inputs]
    assert interpreter.memory.heap_in_use == 0
    return results


@cache
def case(seed):
    program = Program(seed)
    module = parse_module(program.text)
    return program, module, interpret(module, program)


@pytest.mark.parametrize("pipeline", PIPELINES)
@pytest.mark.parametrize("seed", SEEDS)
def test_passes_keep_the_results(seed, pipeline):
    program, module, expected = case(seed)
    transformed = module.clone()
    PassManager.parse(f"builtin.module({pipeline})").run(transformed)
    assert interpret(transformed, program) == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_native_code_agrees_with_the_interpreter(seed):
    program, _, expected = case(seed)
    function = getattr(odsc.compile(program.text), program.name)
    assert [tuple(map(int, function(*numbers))) for numbers in program.inputs] == expected


def test_mlir_runner_agrees_with_the_interpreter(mlir):
    programs = [Program(seed) for seed in SEEDS]
    calls = "".join(f"func.call @print_{program.name}() : () -> ()\n" for program in programs)
    text = "".join(program.text + program.printing_calls() for program in programs)
    text += f"func.func @main() {{\n{calls}func.return\n}}"
    lowered = subprocess.check_output([mlir.tool("mlir-opt"), *MLIR_LOWERING], input=text, text=True)
    runtime = next((mlir.bin_dir.parent / "lib").glob("libmlir_c_runner_utils.so*"))
    runner = [mlir.tool("mlir-runner"), "--entry-point-result=void", f"--shared-libs={runtime}"]
    printed = subprocess.check_output(runner, input=lowered, text=True, timeout=120)
    assert list(map(int, printed.split())) == [number for seed in SEEDS for row in case(seed)[2] for number in row]
