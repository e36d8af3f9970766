"""ptxas assembles the PTX, and the launcher calls a mock of the driver through NVIDIA's own bindings."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from odsc.tools.odsc import main as odsc_main
from tests.gpu.samples import PROGRAMS

AXPY = f"""
import numpy as np, odsc, odsgen.diagnostics
try:
    axpy = odsc.compile(open({str(PROGRAMS["launch_func"])!r}).read(), device="cuda").main
    STATEMENTS
except odsgen.diagnostics.Diagnostic as problem:
    print(problem.message)
"""


@pytest.fixture(scope="module")
def toolkit():
    found = sorted(Path(sysconfig.get_path("purelib")).glob("nvidia/*/bin/ptxas"))
    return found[-1].parents[1] if found else pytest.skip("needs ptxas: pip install nvidia-cuda-nvcc")


@pytest.fixture
def assemble(toolkit, tmp_path):
    """Gives the PTX, and what ptxas says of it."""

    def assemble(source, chip):
        ptx = tmp_path / "kernels.ptx"
        assert not odsc_main(["build", str(source), "--device", "cuda", "--chip", chip, "-o", str(ptx)])
        command = [toolkit / "bin/ptxas", "-v", "--warning-as-error", f"-arch={chip}", ptx, "-o", tmp_path / "cubin"]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return ptx.read_text(), done.stderr

    return assemble


@pytest.mark.parametrize("chip", ["sm_80", "sm_90"])
@pytest.mark.parametrize("name", PROGRAMS)
def test_ptxas_takes_each_sample(name, chip, assemble):
    ptx, report = assemble(PROGRAMS[name], chip)
    assert report.count("Compiling entry function") == ptx.count(".entry") > 0


def test_a_large_product_stays_in_registers(assemble, tmp_path):
    (source := tmp_path / "large.mlir").write_text(re.sub(r"\d+x\d+x", "4096x4096x", PROGRAMS["matmul"].read_text()))
    ptx, report = assemble(source, "sm_90")
    assert "0 bytes spill stores" in report
    assert ".maxntid" in ptx
    assert set(re.findall(r"ld\.shared\S*", ptx)) == {"ld.shared.v4.b32"}
    assert set(re.findall(r"ld\.global\S*", ptx)) == {"ld.global.nc.b32"}


@pytest.fixture(scope="module")
def with_mock(toolkit, tmp_path_factory):
    pytest.importorskip("cuda.bindings")
    compiler, folder = shutil.which("gcc") or pytest.skip("needs gcc"), tmp_path_factory.mktemp("driver")
    flags = ["-shared", "-fPIC", "-Werror", "-Wl,-soname,libcuda.so.1", "-I", toolkit / "include"]
    subprocess.run(
        [compiler, *flags, Path(__file__).with_name("mock_cuda.c"), "-o", folder / "libcuda.so.1"], check=True
    )

    def run(*statements, **settings):
        environment = os.environ | {"LD_LIBRARY_PATH": str(folder), "MOCK_SM": "90"} | settings
        program = AXPY.replace("STATEMENTS", "\n    ".join(statements))
        return subprocess.check_output([sys.executable, "-uc", program], text=True, env=environment).splitlines()

    return run


def test_a_launch_gets_its_sizes_and_arguments(with_mock):
    *_, launch, kept = with_mock(
        "from concurrent.futures import ThreadPoolExecutor",  # a context is current in one thread only
        "y = odsc.to_device(np.full(21, 7, np.float32), 'cuda')",
        "ThreadPoolExecutor().submit(axpy, np.ones(20, np.float32), y).result()",
        "print(np.asarray(y).sum())",
        MOCK_SM="120",
    )
    assert (launch, kept) == ("3x1x1 blocks of 8x1x1: 2.5 [0 ...] 20 [7 ...] 21", "147.0")


def test_idle_memory_is_freed_before_the_device_is_out_of_it(with_mock):
    assert with_mock(
        "odsc.to_device(np.ones(100_000, np.int8), 'cuda')",
        "print(kept := odsc.to_device(np.ones(980_000, np.int8), 'cuda'))",
        "odsc.to_device(np.ones(100_000, np.int8), 'cuda')",
    ) == ["<array of int8 with the shape (980000,) on cuda>", "the device is out of memory in cuMemAlloc"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"MOCK_SM": "0"}, "NVIDIA's driver finds no CUDA device"),
        ({"MOCK_SM": "61"}, "the CUDA device is an sm_61, but the oldest supported is sm_75"),
        ({"MOCK_FAULT": "1"}, "CUDA fails in cuStreamSynchronize with CUDA_ERROR_ILLEGAL_ADDRESS"),
    ],
)
def test_failures_are_named(settings, message, with_mock):
    assert with_mock("axpy(*np.ones((2, 4), np.float32))", **settings)[-1] == message


def test_a_missing_driver(with_mock, tmp_path):
    (tmp_path / "libcuda.so.1").write_text("this hides any real one")
    assert with_mock(LD_LIBRARY_PATH=str(tmp_path)) == ["NVIDIA's driver is not installed"]
