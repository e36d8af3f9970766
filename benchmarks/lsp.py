"""From an edited format to the new diagnostic in an open .mlir file, beside a whole `ods-opt --defs` run.

Then the server's memory over a thousand edits. Needs Linux, and MLIR 22's include folder.
"""

from __future__ import annotations

import argparse
import itertools
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from harness import Cost, in_turns, llvm, machine, print_table, run_process, tool

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT))
from tests.lsp.client import Editor  # noqa: E402

SPIRV = "mlir/Dialect/SPIRV/IR"
SPIRV_INPUT = """\
func.func @f(%a: i32, %x: f32) -> i32 {
  %0 = spirv.IMul %a, %a : i32
  %1 = spirv.BitwiseAnd %0, %a : i32
  %2 = spirv.BitCount %1 : i32
  %3 = spirv.GL.Sqrt %x : f32
  spirv.ReturnValue EDITED %2 : i32
}
"""
_edits = itertools.count()


class Case(NamedTuple):
    """The format in `edited` has the keyword EDITED, and so has the input."""

    title: str
    target: float
    root: str
    edited: str
    also_open: tuple[str, ...]
    flags: tuple[object, ...]
    input: str


def cases(folder: Path) -> Iterator[Case]:
    files = ROOT / "benchmarks/edit_loop_files"
    shutil.copy(files / "Ops.td", folder)
    text = (files / "input.mlir").read_text().replace('"calc.print"(%3) : (i32) -> ()', "calc.print EDITED %3 : i32")
    yield Case("ten ops", 0.5, "Ops.td", "Ops.td", (), (), text)

    shutil.copytree(llvm("includedir") / SPIRV, folder / "include" / SPIRV)
    root, edited = f"include/{SPIRV}/SPIRVOps.td", f"include/{SPIRV}/SPIRVControlFlowOps.td"
    text = (folder / edited).read_text()
    (folder / edited).write_text(text.replace('Format = "$value attr-dict', 'Format = "`EDITED` $value attr-dict'))
    flags = ("-I", folder / "include", "-I", llvm("includedir"))
    yield Case("spirv, the edited file open", 1.0, root, edited, (), flags, SPIRV_INPUT)
    yield Case("spirv, and the file that includes it", 1.0, root, edited, (root,), flags, SPIRV_INPUT)


def process_tree(pid: int) -> list[int]:
    try:
        children = [
            child for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()
        ]
    except OSError:  # it has just ended
        children = []
    return [pid, *(each for child in children for each in process_tree(int(child)))]


def read_all(pid: int, name: str) -> Iterator[str]:
    for each in process_tree(pid):
        try:
            yield Path(f"/proc/{each}/{name}").read_text()
        except OSError:
            continue


def cpu_seconds(pid: int) -> float:
    """Of a process and all its descendants, alive or not."""
    ticks = sum(sum(map(int, stat.rpartition(")")[2].split()[11:15])) for stat in read_all(pid, "stat"))
    return ticks / os.sysconf("SC_CLK_TCK")


def memory_megabytes(pid: int) -> float:
    """Pages that the processes share count once, and those of libraries not at all."""
    rollups = read_all(pid, "smaps_rollup")
    return (
        sum(int(line.split()[1]) for text in rollups for line in text.splitlines() if line.startswith("Pss_Anon:"))
        / 1024
    )


def start(folder: Path, case: Case) -> Editor:
    editor = Editor(folder, *case.flags, command=[tool("odsgen")])
    for name in (*case.also_open, case.edited):
        editor.open(name)
    editor.open("input.mlir", case.input)
    if errors := editor.errors("input.mlir"):
        raise AssertionError(errors)
    return editor


def edit_format(editor: Editor, case: Case) -> Cost:
    """Each edit is one that no cache has seen, and is not saved."""
    word, text = f"edit{next(_edits)}", editor.texts[case.edited]
    start = max(text.find("`EDITED`"), text.find("`edit")) + 1
    cpu, wall = cpu_seconds(editor.process.pid), time.perf_counter()
    editor.replace(case.edited, start, text.index("`", start), word)
    editor.diagnostics("input.mlir", until=lambda found: any(f"expected '{word}'" in it["message"] for it in found))
    return Cost(time.perf_counter() - wall, cpu_seconds(editor.process.pid) - cpu)


def edit_and_settle(editor: Editor, case: Case) -> Cost:
    """What the server does afterwards, such as checking the formats, must not slow the peer."""
    cost, spent = edit_format(editor, case), -1.0
    while spent != (spent := cpu_seconds(editor.process.pid)):
        time.sleep(1)
    return cost


def run_ods_opt(folder: Path, case: Case) -> Cost:
    word, saved = f"edit{next(_edits)}", (folder / case.edited).read_text()
    (folder / case.edited).write_text(saved.replace("EDITED", word))
    (folder / "peer.mlir").write_text(case.input.replace("EDITED", word))
    try:
        return run_process([tool("ods-opt"), "--defs", case.root, *case.flags, "peer.mlir"], cwd=folder)
    finally:
        (folder / case.edited).write_text(saved)


def latency(folder: Path, case: Case, rounds: int) -> list[object]:
    with start(folder, case) as editor:
        contenders = {"ours": lambda: edit_and_settle(editor, case), "peer": lambda: run_ods_opt(folder, case)}
        ours, peer = in_turns(contenders, rounds).values()
    return [case.title, ours.wall, peer.wall, ours.wall / peer.wall, ours.cpu / peer.cpu, case.target]


def footprints(folder: Path, case: Case, edits: int) -> Iterator[list[object]]:
    """Each step edits both files, the .mlir with an attribute that is new to the process."""
    with start(folder, case) as editor:
        pid = editor.process.pid
        for number in range(1, edits + 1):
            edit_format(editor, case)
            editor.replace("input.mlir", 0, editor.texts["input.mlir"].index("%0"), f'#a = "{number}"\n')
            editor.diagnostics("input.mlir")
            if number % max(edits // 4, 1) == 0 or number == 20:
                entries = len(os.listdir(os.environ["ODSGEN_CACHE"]))
                files = sum(len(os.listdir(f"/proc/{each}/fd")) for each in process_tree(pid))
                yield [number, f"{memory_megabytes(pid):.1f}", len(process_tree(pid)), files, entries]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--edits", type=int, default=1000)
    arguments = parser.parse_args()
    print(f"{machine()}\n")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["ODSGEN_CACHE"] = f"{folder}/.cache"
        every = list(cases(folder))
        header = ["dialect", "server, s", "ods-opt --defs, s", "ratio", "ratio of CPU time", "target"]
        print_table(header, [latency(folder, case, arguments.rounds) for case in every])
        header = ["edits", "memory, MB", "processes", "open files", "cache entries"]
        print_table(header, list(footprints(folder, every[0], arguments.edits)))


if __name__ == "__main__":
    main()
