"""What MLIR's own tools make of a nest: `-affine-loop-tile`, then LLVM at O3."""

from __future__ import annotations

import subprocess
import tempfile
from math import prod
from pathlib import Path

from harness import Cost, llvm, run_process, tool
from nests import Nest

LOWERING = [
    "-affine-loop-tile",
    "-lower-affine",
    "-convert-scf-to-cf",
    "-convert-to-llvm",
    "-reconcile-unrealized-casts",
]


def _driver(nest: Nest, order: str) -> str:
    """Fills every operand with ones, times the nest's second run, and prints the time and one element."""
    lines = [f"%one = arith.constant 1.0 : {nest.element}"]
    for number, (operand, type) in enumerate(zip(nest.operands, nest.types, strict=True)):
        ivs = [f"%i{axis}" for axis in range(len(operand.shape))]
        lines.append(f"%m{number} = memref.alloc() {{alignment = 64}} : {type}")
        lines += [f"affine.for {it} = 0 to {size} {{" for it, size in zip(ivs, operand.shape, strict=True)]
        lines += [f"affine.store %one, %m{number}[{', '.join(ivs)}] : {type}", "}" * len(ivs)]
    call = f"func.call @nest(%m0, %m1, %m2) : ({', '.join(nest.types)}) -> ()"
    last = ", ".join(str(size - 1) for size in nest.out.shape)
    lines += [call, "%start = func.call @rtclock() : () -> f64", call, "%end = func.call @rtclock() : () -> f64"]
    lines += ["%took = arith.subf %end, %start : f64", f"%last = affine.load %m2[{last}] : {nest.types[2]}"]
    lines += ["vector.print %took : f64", f"vector.print %last : {nest.element}", "return"]
    main = "func.func @main() {\n" + "\n".join(lines) + "\n}\n"
    return f"func.func private @rtclock() -> f64\n{nest.text(order, 'nest')}{main}"


def run(nest: Nest, order: str) -> Cost:
    lowered = subprocess.check_output([tool("mlir-opt"), *LOWERING], input=_driver(nest, order), text=True)
    support = next(llvm("libdir").glob("libmlir_c_runner_utils.so*"))
    command = [tool("mlir-runner"), "-O3", "--entry-point-result=void", f"--shared-libs={support}"]
    seconds, element = map(float, subprocess.check_output(command, input=lowered, text=True).split())
    if element != 1 + 2 * prod(nest.loops.values()) // prod(nest.out.shape):
        raise AssertionError(f"MLIR's result for {nest.name} is wrong")
    return Cost(seconds, seconds)


def best_order(nest: Nest) -> str:
    """Tries every choice of the two innermost loops; the others stay in the order given."""
    loops = "".join(nest.loops)
    pairs = [outer + inner for outer in loops for inner in loops if outer != inner]
    orders = ["".join(loop for loop in loops if loop not in pair) + pair for pair in pairs]
    return min(orders, key=lambda order: run(nest, order).wall)


def compile_time(nest: Nest, order: str) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        source, lowered, plain, optimized = (Path(folder, name) for name in ("a.mlir", "b.mlir", "c.ll", "d.bc"))
        source.write_text(nest.text(order, "nest"))
        costs = [
            run_process([tool("mlir-opt"), *LOWERING, source], lowered),
            run_process([tool("mlir-translate"), "--mlir-to-llvmir", lowered], plain),
            run_process([tool("opt"), "-O3", "-mcpu=native", f"-mtriple={_triple()}", plain], optimized),
            run_process([tool("llc"), "-O3", "-mcpu=native", "-filetype=obj", optimized, "-o", "-"]),
        ]
    return Cost(sum(cost.wall for cost in costs), sum(cost.cpu for cost in costs))


def _triple() -> str:
    return subprocess.check_output(["llvm-config-22", "--host-target"], text=True).strip()
