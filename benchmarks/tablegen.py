"""`odsgen --dump-json` beside llvm-tblgen, with an empty cache: over MLIR's own files, and as a dialect grows.

usage: python benchmarks/tablegen.py [REGEX]    # only the MLIR files whose path matches
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from harness import Cost, in_turns, llvm, machine, print_table, run_process, tool

MIB = 1 << 20
OP = """
def Big_Op{0} : Op<Big, "op{0}", [Pure, AllTypesMatch<["lhs", "result"]>]> {{
  let summary = "op number {0}";
  let arguments = (ins AnyInteger:$lhs, Variadic<TensorOf<[I<{0}>]>>:$rest, DefaultValuedAttr<I64Attr, "{0}">:$count);
  let results = (outs AnyInteger:$result);
  let assemblyFormat = "$lhs `[` $rest `]` attr-dict `:` type($lhs) `,` type($rest)";
}}
"""
DIALECT = """
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Big : Dialect { let name = "big"; }
"""


def flags(file: Path) -> list[str]:
    return ["--dump-json", f"-I{llvm('includedir')}", f"-I{file.parent}", str(file)]


def ours(file: Path) -> Cost:
    with tempfile.TemporaryDirectory() as cache:
        os.environ["ODSGEN_CACHE"] = cache
        return run_process([tool("odsgen"), *flags(file)])


def theirs(file: Path) -> Cost:
    return run_process([tool("llvm-tblgen"), "--no-warn-on-unused-template-args", *flags(file)])


def compare(file: Path, rounds: int) -> tuple[Cost, Cost]:
    costs = in_turns({"ours": lambda: ours(file), "theirs": lambda: theirs(file)}, rounds, warmup=0)
    return costs["ours"], costs["theirs"]


def stands_alone(file: Path) -> bool:
    return subprocess.run([tool("llvm-tblgen"), *flags(file)], capture_output=True).returncode == 0


def total(costs: tuple[Cost, ...]) -> Cost:
    wall, cpu, memory = zip(*costs, strict=True)
    return Cost(sum(wall), sum(cpu), max(memory))


def row(name: str, odsgen: Cost, peer: Cost) -> list[object]:
    return [name, odsgen.cpu, peer.cpu, odsgen.cpu / peer.cpu, odsgen.memory // MIB, peer.memory // MIB]


def upstream_rows(pattern: str) -> list[list[object]]:
    files = sorted(file for file in (llvm("includedir") / "mlir").rglob("*.td") if re.search(pattern, str(file)))
    costs = {file: compare(file, rounds=1) for file in files if stands_alone(file)}
    rows = [row(f"MLIR's {len(costs)} files", *map(total, zip(*costs.values(), strict=True)))]
    return rows + [row(file.name, *costs[file]) for file in costs if file.name in ("NVVMOps.td", "SPIRVOps.td")]


def growth_row(ops: int) -> list[object]:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "Big.td")
        file.write_text(DIALECT + "".join(OP.format(number) for number in range(1, ops + 1)))
        return row(f"{ops:,} ops", *compare(file, rounds=3))


def main() -> None:
    print(machine(), end="\n\n")
    subprocess.run([tool("odsgen"), "--dump-json"], input=b"", capture_output=True, check=True)  # writes the bytecode
    rows = [*upstream_rows("".join(sys.argv[1:2])), growth_row(1_000), growth_row(10_000)]
    print_table(["input", "odsgen CPU s", "llvm-tblgen CPU s", "ratio", "odsgen MiB", "llvm-tblgen MiB"], rows)


if __name__ == "__main__":
    main()
