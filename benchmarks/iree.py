"""Layers of networks on one core, beside IREE, from the same text. Every result is checked. See docs/tensors.md."""

from __future__ import annotations

import argparse
import re
import statistics
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module, metadata
from pathlib import Path
from typing import Any

import numpy as np
from harness import in_turns, machine, print_table, run_call, run_process, tool
from layers import LAYERS, Layer
from threadpoolctl import threadpool_limits

import odsc

sys.path.remove(str(Path(__file__).resolve().parent))  # this file would hide the package `iree`
runtime = import_module("iree.runtime")

FLAGS = [
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
    "--iree-opt-level=O3",
    "--iree-opt-data-tiling",
]

Prepared = tuple[Callable[[], Any], float]  # a call, and the CPU time that compiling it took


def with_odsc(layer: Layer, arguments: Sequence[np.ndarray]) -> Prepared:
    call = partial(odsc.compile(layer.text).main, *arguments)  # this also imports the passes that it needs
    return call, run_call(partial(odsc.compile, layer.text)).cpu


def with_iree(layer: Layer, arguments: Sequence[np.ndarray]) -> Prepared:
    """Runs on the calling thread, with its arguments on the device already and an allocator that keeps memory."""
    with tempfile.TemporaryDirectory() as folder:
        source, binary = Path(folder, "layer.mlir"), Path(folder, "layer.vmfb")
        source.write_text(layer.text)
        cost = run_process([tool("iree-compile"), *FLAGS, source, "-o", binary])
        config = runtime.Config(device=runtime.get_driver("local-sync").create_default_device(allocators=["caching"]))
        module = runtime.load_vm_module(runtime.VmModule.copy_buffer(config.vm_instance, binary.read_bytes()), config)
    return partial(module.main, *(runtime.asdevicearray(config.device, each) for each in arguments)), cost.cpu


def measure(layer: Layer, rounds: int) -> list[Any]:
    random = np.random.default_rng(0)
    arguments = [random.uniform(-1, 1, shape).astype(np.float32) for shape in layer.shapes]
    expected = layer.reference(*(each.astype(np.float64) for each in arguments))
    engines = {"odsc": with_odsc(layer, arguments), "IREE": with_iree(layer, arguments)}
    samples = {}
    for name, (call, _) in engines.items():
        tolerance = 1e-4 * np.abs(expected).max()
        np.testing.assert_allclose(np.asarray(call()), expected, 0, tolerance, err_msg=f"{name}: {layer.name}")
        samples[name] = partial(run_call, call, max(1, int(0.02 / run_call(call).cpu)))
    ours, theirs = (cost.cpu for cost in in_turns(samples, rounds).values())
    speed = round(layer.flops / ours / 1e9) or ""
    return [layer.name, ours * 1e3, speed, theirs * 1e3, theirs / ours, *(cost for _, cost in engines.values())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", type=re.compile, default="", metavar="REGEX", help="the layers to measure")
    parser.add_argument("--rounds", type=int, default=15, help="how many turns each contender takes")
    options = parser.parse_args()
    if not (layers := [layer for layer in LAYERS if options.only.search(layer.name)]):
        parser.error("no layer has such a name")
    with threadpool_limits(1):  # the idle threads of NumPy's BLAS would spin, and count as CPU time
        rows = [measure(layer, options.rounds) for layer in layers]
    means = [statistics.geometric_mean(row[column] for row in rows) for column in (4, 5, 6)]
    print(f"CPU time on one core of {machine()}, IREE {metadata.version('iree-base-compiler')}\n")
    header = ["layer", "odsc, ms", "GFLOP/s", "IREE, ms", "speed, IREE = 1", "odsc compiles, s", "IREE compiles, s"]
    print_table(header, [*rows, ["geometric mean", "", "", "", *means]])


if __name__ == "__main__":
    main()
