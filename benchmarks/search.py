"""What it costs to find a dialect through -I, beside naming its file with --defs. Needs MLIR 22's .td files."""

from __future__ import annotations

import os
import tempfile
from functools import partial
from pathlib import Path

from harness import Cost, in_turns, llvm, machine, print_table, run_process, tool

# Each dialect's file under mlir/Dialect, and the body of a function of `%a: f32, %t: tensor<4xf32>`.
CASES = {
    "mpi": ("MPI/IR/MPIOps.td", "%0 = mpi.init : !mpi.retval"),
    "tosa": ("Tosa/IR/TosaOps.td", "%0 = tosa.abs %t : (tensor<4xf32>) -> tensor<4xf32>"),
    "spirv": ("SPIRV/IR/SPIRVOps.td", '%0 = "spirv.FAdd"(%a, %a) : (f32, f32) -> f32'),
    "transform": ("Transform/IR/TransformOps.td", "%0 = builtin.unrealized_conversion_cast to !transform.any_op"),
    "llvm, beyond what is bundled": ("LLVMIR/LLVMIntrinsicOps.td", "%0 = llvm.intr.stacksave : !llvm.ptr"),
}
KNOWN = "%0 = arith.addf %a, %a : f32"


def ods_opt(folder: Path, body: str, *flags: object) -> Cost:
    source = folder / "input.mlir"
    source.write_text(f"func.func @f(%a: f32, %t: tensor<4xf32>) {{\n  {body}\n  return\n}}\n")
    return run_process([tool("ods-opt"), source, *flags])


def main() -> None:
    include = ("-I", llvm("includedir"))
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ODSGEN_CACHE"] = f"{folder}/cache"
        run = partial(ods_opt, Path(folder))
        pairs = {
            name: (body, (*include, "--defs", llvm("includedir") / "mlir/Dialect" / file))
            for name, (file, body) in CASES.items()
        } | {"func and arith, beside no flag": (KNOWN, ())}
        for name, (body, peer_flags) in pairs.items():
            first = run(body, *include)
            costs = in_turns({"found": partial(run, body, *include), "peer": partial(run, body, *peer_flags)}, 9)
            found, peer = costs["found"].cpu, costs["peer"].cpu
            rows.append((name, first.cpu, found, peer, found / peer))
    print(f"{machine()}\n")
    print_table(["dialect", "first run, s", "-I, s", "--defs, s", "ratio"], rows)


if __name__ == "__main__":
    main()
