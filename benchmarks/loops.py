"""Plain affine and scf loops beside OpenBLAS, JAX and MLIR's tiling. Every result is checked. See docs/loops.md."""

from __future__ import annotations

import argparse
import os
import re
import statistics
import subprocess
from collections.abc import Callable, Mapping
from functools import cache, partial
from itertools import product
from math import prod
from pathlib import Path

import mlir_peer
import numpy as np
from harness import Cost, in_turns, machine, print_table, run_call, tool
from nests import FLAGS, Nest, batched_matmul, convolution, matmul, other_nests
from threadpoolctl import threadpool_info, threadpool_limits

import odsc
from odsc.passes import PassManager
from odsgen.ir import parse_module, to_text

SHAPES = [(256, 256, 256), (1024, 1024, 1024), (1000, 777, 523), (16384, 64, 64)]
MATMULS = [matmul(*shape, element) for element in ("f32", "f64") for shape in SHAPES]
LAYOUTS = [matmul(*SHAPES[1], "f32", "A"), matmul(*SHAPES[1], "f32", "B"), batched_matmul(32, 128)]
CONVOLUTIONS = [convolution("NHWC"), convolution("NCHW")]
OTHERS = other_nests()
NESTS = {nest.name: nest for nest in (*MATMULS, *LAYOUTS, *CONVOLUTIONS, *OTHERS)}
LARGE = MATMULS[1]

Call = Callable[[], object]


@cache
def arrays_of(name: str) -> list[np.ndarray]:
    """Contenders share these, because where an array lies in memory changes its speed."""
    return NESTS[name].arrays()


def checked(nest: Nest, text: str | None = None, **options: object) -> Call:
    function, arrays = odsc.compile(text or nest.text(), **options).main, arrays_of(nest.name)
    arrays[-1].fill(0)
    function(*arrays)
    nest.check(arrays[-1], arrays[:-1])
    return partial(function, *arrays)


def seconds(calls: Mapping[str, Call], rounds: int = 15, clock: str = "wall") -> dict[str, float]:
    """Medians. A short call is repeated, so that each sample lasts about 10 ms."""
    repeats = {name: max(1, int(0.01 / run_call(call).wall)) for name, call in calls.items()}
    costs = in_turns({name: partial(run_call, call, repeats[name]) for name, call in calls.items()}, rounds)
    return {name: getattr(cost, clock) for name, cost in costs.items()}


def openblas(nest: Nest) -> Call:
    *inputs, out = arrays_of(nest.name)
    return partial(nest.reference, *inputs, out=out)


def xla(nest: Nest) -> Call:
    import jax

    layout = ("NHWC", "HWIO", "NHWC") if nest.name.endswith("NHWC") else ("NCHW", "OIHW", "NCHW")
    convolve = jax.jit(lambda x, w: jax.lax.conv_general_dilated(x, w, (1, 1), "VALID", dimension_numbers=layout))
    inputs = arrays_of(nest.name)[:-1]
    on_device = [jax.device_put(array) for array in inputs]
    nest.check(np.asarray(convolve(*on_device)), inputs)
    return lambda: convolve(*on_device).block_until_ready()


def beside(peer_name: str, peer: Callable[[Nest], Call], nests: list[Nest]) -> dict[str, tuple[float, float]]:
    """Prints and gives our GFLOP/s and the peer's."""
    speeds = {}
    for nest in nests:
        times = seconds({"ours": checked(nest), "peer": peer(nest)})
        speeds[nest.name] = nest.flops / times["ours"] / 1e9, nest.flops / times["peer"] / 1e9
    rows = [(name, ours, theirs, ours / theirs) for name, (ours, theirs) in speeds.items()]
    mean = ("geometric mean", "", "", statistics.geometric_mean(row[3] for row in rows))
    print_table(["nest", "odsc, GFLOP/s", peer_name, "ratio"], [*rows, mean])
    return speeds


def scf_forms(nest: Nest) -> dict[str, str]:
    """A matmul as MLIR's own lowerings write it, with no fastmath flags."""

    def lowered(text: str, flag: str) -> str:
        return subprocess.check_output([tool("mlir-opt"), flag], input=text.replace(FLAGS, ""), text=True)

    def from_linalg(a: str, b: str, c: str) -> str:
        matmul = f"linalg.matmul ins(%a, %b : {a}, {b}) outs(%c : {c})"
        return lowered(f"func.func @main(%a: {a}, %b: {b}, %c: {c}) {{ {matmul} return }}", "-convert-linalg-to-loops")

    return {
        "lower-affine": lowered(nest.text(), "-lower-affine"),
        "linalg, static": from_linalg(*nest.types),
        "linalg, dynamic": from_linalg(*[f"memref<?x?x{nest.element}>"] * 3),
    }


def scf_beside_openblas() -> None:
    rows = []
    for nest in MATMULS:
        plain = scf_forms(nest)
        flagged = {name: re.sub(r"arith\.(add|mul)f [^:]*", rf"\g<0>{FLAGS} ", text) for name, text in plain.items()}
        forms = {f"{name}, fastmath": text for name, text in flagged.items()} | plain
        calls = {name: checked(nest, text) for name, text in forms.items()}
        times = seconds({**calls, "peer": openblas(nest)}, clock="cpu")
        rows.append((nest.name, *(times["peer"] / times[name] for name in forms)))
    means = map(statistics.geometric_mean, list(zip(*rows, strict=True))[1:])
    print_table(["scf loops over OpenBLAS, by CPU time", *forms], [*rows, ("geometric mean", *means)])


def second_run(call: Call) -> Cost:
    """As MLIR's side is timed: the other contender has emptied the caches."""
    call()
    return run_call(call)


def beside_mlir() -> None:
    rows = []
    for nest in [*MATMULS, *CONVOLUTIONS]:
        order = mlir_peer.best_order(nest)
        ours, compile_ours = checked(nest, nest.text(order)), partial(odsc.compile, nest.text(order))
        contenders = {
            "ours": partial(second_run, ours),
            "theirs": partial(mlir_peer.run, nest, order),
            "compile ours": partial(run_call, compile_ours),
            "compile theirs": partial(mlir_peer.compile_time, nest, order),
        }
        run, peer_run, build, peer_build = (cost.wall for cost in in_turns(contenders, rounds=3, warmup=0).values())
        speed = nest.flops / peer_run / 1e9
        rows.append((nest.name, order, speed, peer_run / run, round(build * 1e3), round(peer_build * 1e3)))
    print_table(["nest", "MLIR's best order", "its GFLOP/s", "odsc's speed-up", "odsc compiles, ms", "MLIR, ms"], rows)


def tiled(nest: Nest, options: str = "") -> str:
    module = parse_module(nest.text())
    PassManager.parse(f"builtin.module(assume-disjoint-arguments, affine-tile-contractions{{{options}}})").run(module)
    return to_text(module)


def sweep() -> None:
    """The fastest few of a first pass run again beside the model's, or luck would pick the winner."""
    tiles = [
        f"rows={rows} vectors={vectors}" for rows, vectors in ((3, 4), (4, 3), (5, 2), (6, 2), (6, 4), (8, 1), (8, 3))
    ]
    blocks = [f"depth={depth} panels={panels}" for depth, panels in product((64, 128, 256, 512, 1024), (4, 8, 16, 64))]
    rows = []
    for nest in (LARGE, MATMULS[6], CONVOLUTIONS[0]):
        calls = {options: checked(nest, tiled(nest, options)) for options in (*tiles, *blocks)}
        first = seconds(calls, rounds=3)
        finalists = {options: calls[options] for options in sorted(first, key=first.get)[:4]}
        times = seconds({"the model's": checked(nest), **finalists})
        best = min(times, key=times.get)
        rows.append((nest.name, len(calls), best, times[best] / times["the model's"]))
    print_table(["nest", "settings tried", "the best", "the model's share of its speed"], rows)


def passes_off() -> None:
    rows = []
    for nest in [*OTHERS, MATMULS[0], MATMULS[3], *CONVOLUTIONS]:
        times = seconds({"on": checked(nest), "off": checked(nest, optimize=False)}, rounds=25)
        rows.append((nest.name, times["on"] * 1e3, times["off"] / times["on"]))
    print_table(["nest", "ms", "speed-up over LLVM's O3 alone"], rows)


def threads_and_scratch() -> None:
    times = seconds({"one": checked(LARGE), "two": checked(LARGE, threads=2)}, rounds=25)
    print(f"{LARGE.name} on two threads: {times['one'] / times['two']:.2f} times as fast as on one.\n")
    rows = []
    for size in (256, 1024, 4096, 16384):
        shapes = re.findall(r"memref\.alloc.*memref<([\dx]+)xf32>", tiled(matmul(size, size, size, "f32")))
        rows.append((f"{size}x{size}x{size}", sum(prod(map(int, shape.split("x"))) for shape in shapes) * 4 // 1024))
    print_table(["f32 matmul", "scratch memory, KiB"], rows)


def plot(speeds: dict[str, tuple[float, float]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7.5, 5), layout="constrained")
    axes, positions = figure.subplots(), np.arange(len(speeds))
    ours, theirs = zip(*speeds.values(), strict=True)
    axes.barh(positions - 0.2, ours, 0.4, label="odsc")
    axes.barh(positions + 0.2, theirs, 0.4, label="OpenBLAS; JAX for 3x3", color="silver")
    axes.set_yticks(positions, list(speeds))
    axes.set_xlabel("GFLOP/s on one core")
    axes.invert_yaxis()
    figure.legend(loc="outside upper right", ncols=2, frameon=False)
    figure.savefig(path, dpi=90)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plot", type=Path, help="draw the speeds in this image file")
    parser.add_argument("--skip", action="append", default=[], choices=["mlir", "sweep"], help="leave a slow part out")
    arguments = parser.parse_args()
    threads_and_scratch()
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # XLA sizes its thread pool by this
    kernels = ", ".join(
        f"{pool['internal_api']} {pool['version']} ({pool['architecture']})" for pool in threadpool_info()
    )
    print(f"{machine()}; {kernels}\n")
    with threadpool_limits(1):
        speeds = beside("OpenBLAS", openblas, MATMULS) | beside("OpenBLAS", openblas, LAYOUTS)
        speeds |= beside("JAX", xla, CONVOLUTIONS)
        scf_beside_openblas()
        passes_off()
        for name, part in {"sweep": sweep, "mlir": beside_mlir}.items():
            if name not in arguments.skip:
                part()
    if arguments.plot:
        plot(speeds, arguments.plot)


if __name__ == "__main__":
    main()
