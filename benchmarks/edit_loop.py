"""From a changed assembly format to printed IR: odsgen beside the C++ route and xDSL's. Needs g++ and llvm-22-dev."""

from __future__ import annotations

import itertools
import os
import sysconfig
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import Cost, in_turns, llvm, machine, print_table, run_process, tool

FILES = Path(__file__).resolve().with_name("edit_loop_files")
INPUT = FILES / "input.mlir"

Commands = list[list[object]]  # the last one prints the IR
_edits = itertools.count()


def odsgen() -> Commands:
    return [[tool("ods-opt"), "--defs", "Ops.td", INPUT]]


def cpp() -> Commands:
    include, libraries = f"-I{llvm('includedir')}", [f"-L{llvm('libdir')}", f"-Wl,-rpath,{llvm('libdir')}"]
    parts = ("dialect-decls", "dialect-defs", "op-decls", "op-defs")
    return [
        *([tool("mlir-tblgen"), f"-gen-{part}", include, "Ops.td", "-o", f"{part}.inc"] for part in parts),
        ["g++", "-std=c++17", "-O0", "-w", "-I.", include, FILES / "opt.cpp", *libraries, "-lMLIR", "-lLLVM"],
        ["./a.out", INPUT],
    ]


def xdsl() -> Commands:
    return [
        [tool("llvm-tblgen"), "--dump-json", f"-I{llvm('includedir')}", "Ops.td", "-o", "Ops.json"],
        [tool("xdsl-tblgen"), "-i", "Ops.json", "-o", "calc.py"],
        [tool("python"), FILES / "xdsl_opt.py", INPUT],
    ]


def after_an_edit(route: Callable[[], Commands], folder: Path) -> Cost:
    """Each run sees a format that no cache has seen."""
    word, output = f"edit{next(_edits)}", folder / "output.mlir"
    (folder / "Ops.td").write_text((FILES / "Ops.td").read_text().replace("EDITED", word))
    costs = [run_process(command, output, cwd=folder) for command in route()]
    if f"calc.print {word} %" not in output.read_text():
        raise AssertionError(f"the {route.__name__} route did not print the new format")
    return Cost(sum(cost.wall for cost in costs), sum(cost.cpu for cost in costs))


def main() -> None:
    os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]  # xdsl-tblgen runs ruff
    routes = {"ods-opt --defs": odsgen, "xdsl-tblgen, then its opt": xdsl, "mlir-tblgen and g++": cpp}
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ODSGEN_CACHE"] = f"{folder}/cache"
        costs = in_turns({name: partial(after_an_edit, route, Path(folder)) for name, route in routes.items()})
    ours = costs["ods-opt --defs"]
    print(f"{machine()}\n")
    rows = [(name, cost.cpu, cost.wall, cost.cpu / ours.cpu) for name, cost in costs.items()]
    print_table(["route", "CPU, s", "wall, s", "CPU, times odsgen's"], rows)


if __name__ == "__main__":
    main()
