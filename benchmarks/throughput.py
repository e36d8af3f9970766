"""ods-opt beside xdsl-opt and mlir-opt, as whole processes, on a module of mixed ops; and how its cost grows.

python benchmarks/throughput.py [--ops 100000] [--rounds 3] [--no-scaling]
"""

from __future__ import annotations

import argparse
import filecmp
import functools
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from harness import Cost, in_turns, machine, print_table, run_process, tool

OPS_PER_FUNCTION = 100
PIPELINES: dict[str, dict[str, list[str]]] = {
    "parse, verify, print": {"ods-opt": [], "xdsl-opt": [], "mlir-opt": []},
    "with canonicalize and cse": {
        "ods-opt": ["--canonicalize", "--cse"],
        "xdsl-opt": ["-p", "canonicalize,cse"],
        "mlir-opt": ["--canonicalize", "--cse"],
    },
}


class FunctionWriter:
    """Writes a random function: arithmetic, constants, memory, loops, branches and calls, nearly all of it live."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.buffer = f"memref<{self.random.randrange(8, 200)}x{self.random.randrange(8, 200)}xf32>"
        self.integers, self.floats = ["%a"] * 8, ["%x"] * 8
        self.count = 0

    def function(self, name: str, size: int) -> Iterator[str]:
        yield f"func.func @{name}(%a: i32, %x: f32, %i: index, %n: index, %m: {self.buffer}) -> (i32, f32) {{"
        yield self.op("%one = arith.constant 1 : index")
        steps = [self.integer, self.real, self.constant, self.select, self.memory, self.loop, self.branch, self.call]
        while self.count < size - 2:
            yield from self.random.choices(steps, weights=[8, 8, 3, 2, 3, 1, 1, 1])[0]()
        yield self.op(f"return {self.integers[-1]}, {self.floats[-1]} : i32, f32")
        yield "}"

    def op(self, text: str) -> str:
        self.count += 1
        return f"  {text}"

    def define(self, values: list[str], text: str) -> str:
        values[:] = [*values[1:], f"%v{self.count}"]
        return self.op(f"{values[-1]} = {text}")

    def pair(self, values: list[str]) -> str:
        return f"{values[-1]}, {self.random.choice(values[:-1])}"

    def integer(self) -> Iterator[str]:
        name = self.random.choice(["addi", "muli", "subi", "andi", "xori"])
        yield self.define(self.integers, f"arith.{name} {self.pair(self.integers)} : i32")

    def real(self) -> Iterator[str]:
        name = self.random.choice(["addf", "mulf", "subf", "maximumf"])
        yield self.define(self.floats, f"arith.{name} {self.pair(self.floats)} : f32")

    def constant(self) -> Iterator[str]:
        last = self.integers[-1]
        yield self.define(self.integers, f"arith.constant {self.random.randrange(1000)} : i32")
        yield self.define(self.integers, f"arith.addi {last}, {self.integers[-1]} : i32")

    def select(self) -> Iterator[str]:
        condition, predicate = f"%p{self.count}", self.random.choice(["slt", "eq", "uge"])
        yield self.op(f"{condition} = arith.cmpi {predicate}, {self.pair(self.integers)} : i32")
        yield self.define(self.floats, f"arith.select {condition}, {self.pair(self.floats)} : f32")

    def memory(self) -> Iterator[str]:
        yield self.op(f"memref.store {self.floats[-1]}, %m[%i, %n] : {self.buffer}")
        yield self.define(self.floats, f"memref.load %m[%n, %i] : {self.buffer}")

    def loop(self) -> Iterator[str]:
        yield self.define(
            self.floats, f"scf.for %k = %i to %n step %one iter_args(%sum = {self.floats[-1]}) -> (f32) {{"
        )
        yield self.op(f"  %element = memref.load %m[%k, %i] : {self.buffer}")
        yield self.op("  %root = math.sqrt %element : f32")
        yield self.op("  %next = arith.addf %sum, %root : f32")
        yield self.op("  scf.yield %next : f32")
        yield "  }"

    def branch(self) -> Iterator[str]:
        condition = f"%p{self.count}"
        yield self.op(f"{condition} = arith.cmpf olt, {self.pair(self.floats)} : f32")
        yield self.op(f"scf.if {condition} {{")
        yield self.op(f"  memref.store {self.floats[-1]}, %m[%i, %i] : {self.buffer}")
        yield self.op("}")  # counts the implicit yield

    def call(self) -> Iterator[str]:
        yield self.define(
            self.integers, f"func.call @outside({self.integers[-1]}, {self.floats[-1]}) : (i32, f32) -> i32"
        )


def write_module(path: Path, ops: int, ops_per_function: int) -> Path:
    with path.open("w") as file:
        print("func.func private @outside(i32, f32) -> i32", file=file)
        for number in range(ops // ops_per_function):
            file.writelines(f"{line}\n" for line in FunctionWriter(number).function(f"f{number}", ops_per_function))
    return path


def run(name: str, flags: list[str], source: Path) -> Cost:
    single_thread = ["--mlir-disable-threading"] * (name == "mlir-opt")
    return run_process([tool(name), *flags, *single_thread, source], source.with_suffix(f".{name}"))


def compare(folder: Path, ops: int, rounds: int) -> None:
    source, empty = (
        write_module(folder / "mixed.mlir", ops, OPS_PER_FUNCTION),
        write_module(folder / "empty.mlir", 3, 3),
    )
    rows = []
    for work, commands in PIPELINES.items():
        contenders = {name: functools.partial(run, name, flags, source) for name, flags in commands.items()}
        costs = in_turns(contenders, rounds, warmup=0)
        for name, cost in costs.items():
            memory = (cost.memory - run(name, commands[name], empty).memory) // ops
            rows.append(
                [work, name, cost.cpu, costs["xdsl-opt"].cpu / cost.cpu, cost.cpu / costs["mlir-opt"].cpu, memory]
            )
        # Not read whole: a child's peak memory is never reported as less than this process's.
        is_same = filecmp.cmp(folder / "mixed.ods-opt", folder / "mixed.mlir-opt", shallow=False)
        if not commands["ods-opt"] and not is_same:
            raise SystemExit("ods-opt and mlir-opt printed different text")
    print_table([f"{ops:,} ops", "tool", "CPU seconds", "speed over xDSL", "time over mlir-opt", "bytes an op"], rows)


def scale(folder: Path, ops: int, rounds: int) -> None:
    rows = []
    for shape, size in {"many functions": OPS_PER_FUNCTION, "one block": None}.items():
        sources = [write_module(folder / f"{count}.mlir", count, size or count) for count in (ops, 10 * ops)]
        for work, commands in PIPELINES.items():
            contenders = {it.name: functools.partial(run, "ods-opt", commands["ods-opt"], it) for it in sources}
            small, large = in_turns(contenders, rounds, warmup=0).values()
            rows.append([shape, work, large.cpu, large.cpu / small.cpu, large.memory / small.memory])
    print_table([f"{10 * ops:,} ops", "work", "CPU seconds", f"time over {ops:,} ops", "memory over the same"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ops", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-scaling", action="store_true")
    arguments = parser.parse_args()
    print(machine(), end="\n\n")
    with tempfile.TemporaryDirectory() as folder:
        compare(Path(folder), arguments.ops, arguments.rounds)
        if not arguments.no_scaling:
            scale(Path(folder), arguments.ops, arguments.rounds)


if __name__ == "__main__":
    main()
