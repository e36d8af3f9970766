"""Reading a module of mixed ops from bytecode, beside reading its text.

python benchmarks/bytecode.py [--ops 100000] [--rounds 7]
"""

from __future__ import annotations

import argparse
import functools
import gc
import tempfile
from pathlib import Path

from harness import Cost, in_turns, machine, print_table, run_call, run_process, tool
from throughput import OPS_PER_FUNCTION, write_module

from odsgen import ir


def read(path: Path, *, verify: bool) -> Cost:
    gc.collect()
    return run_call(lambda: ir.parse_module(path.read_bytes(), verify=verify))


def convert(path: Path) -> Cost:
    return run_process([tool("ods-opt"), path])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ops", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    print(machine(), end="\n\n")
    gc.disable()  # as in the commands
    works = {
        "read": functools.partial(read, verify=False),
        "read and verify": functools.partial(read, verify=True),
        "ods-opt: start, read, verify, print": convert,
    }
    with tempfile.TemporaryDirectory() as folder:
        text = write_module(Path(folder, "mixed.mlir"), arguments.ops, OPS_PER_FUNCTION)
        files = {"text": text, **{writer: text.with_suffix(f".{writer}") for writer in ("mlir-opt", "ods-opt")}}
        for writer in ("mlir-opt", "ods-opt"):
            run_process([tool(writer), "--emit-bytecode", text], files[writer])
        if len({str(ir.parse_module(path.read_bytes())) for path in files.values()}) != 1:
            raise SystemExit("the bytecode and the text were read as different IR")
        rows = []
        for work, measure in works.items():
            contenders = {name: functools.partial(measure, path) for name, path in files.items()}
            from_text, *others = in_turns(contenders, arguments.rounds, warmup=0).values()
            rows.append([work, from_text.cpu, *(cost.cpu / from_text.cpu for cost in others)])
    print_table([f"{arguments.ops:,} ops", "text, CPU seconds", "mlir-opt's bytecode over it", "ours over it"], rows)


if __name__ == "__main__":
    main()
