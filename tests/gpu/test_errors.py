"""What a GPU cannot do is named, and nothing runs on the CPU in its place."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import odsc
from odsc.codegen import kernels
from odsc.pipeline import Options, compile_kernels
from odsc.target import Gpu, Target
from odsgen.diagnostics import Diagnostic
from odsgen.ir import parse_module
from tests.gpu.samples import PROGRAMS


def in_kernel(body, threads=1, before=""):
    return f"""{before}
func.func @main(%x: memref<4xi32>) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %threads = arith.constant {threads} : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %threads, %sy = %c1, %sz = %c1) {{
    %old = memref.load %x[%c0] : memref<4xi32>
    {body}
    memref.store %new, %x[%c0] : memref<4xi32>
    gpu.terminator
  }}
  return
}}"""


def build(text, gpu):
    return compile_kernels(parse_module(text), Options(replace(Target.host(), gpu=gpu)))


def message_of(setup, device, **environment):
    program = f"""{setup}
import odsc, odsgen.diagnostics
try:
    odsc.compile("", device="{device}")
except odsgen.diagnostics.Diagnostic as problem:
    print(problem.message)"""
    return subprocess.check_output([sys.executable, "-c", program], text=True, env=os.environ | environment)


@pytest.mark.parametrize(
    ("device", "module", "package"), [("opencl", "pyopencl", "pyopencl"), ("cuda", "cuda", "cuda-b")]
)
def test_a_missing_package(device, module, package):
    assert f"needs the package {package}" in message_of(f"import sys; sys.modules['{module}'] = None", device)


def test_a_missing_opencl_driver(tmp_path):
    pytest.importorskip("pyopencl")
    assert message_of("", "opencl", OCL_ICD_VENDORS=str(tmp_path)) == "no OpenCL driver is installed\n"


def test_an_unknown_device():
    with pytest.raises(Diagnostic, match=r"unknown device 'cdua'.*cuda"):
        odsc.compile("", device="cdua")


@pytest.mark.parametrize(
    ("body", "before", "message"),
    [
        ("%new = func.call @f(%old) : (i32) -> i32", "func.func private @f(i32) -> i32", "does not define it"),
        ("%new = arith.addi %old, %old : i32\n vector.print %old : i32", "", "cannot run in a kernel"),
        ('%new = arith.addi %old, %old : i32\n gpu.printf "%s", %old : i32', "", "type 'i32' with '%s'"),
        ("%s = gpu.subgroup_size : index\n %new = arith.index_cast %s : index to i32", "", "gpu.subgroup_size"),
    ],
)
@pytest.mark.parametrize("device", ["opencl", "cuda"])
def test_what_no_kernel_can_do(device, body, before, message):
    with pytest.raises(Diagnostic, match=message) as caught:
        build(in_kernel(body, before=before), Gpu.named(device))
    assert caught.value.location


def test_a_type_that_the_device_lacks():
    with pytest.raises(Diagnostic, match="needs the type 'f64', which any OpenCL device lacks"):
        build(PROGRAMS["reductions"].read_text(), replace(Gpu.named("opencl"), lacks=frozenset({"f64"})))


def test_too_much_workgroup_memory():
    with pytest.raises(Diagnostic, match=r"needs 48 bytes of workgroup memory, but .* has 32"):
        build(PROGRAMS["launch"].read_text(), replace(Gpu.named("opencl"), workgroup_bytes=32))


def test_an_abort_in_llvm_does_not_end_the_process(monkeypatch):
    monkeypatch.setattr(kernels, "_llvm_ir", lambda *_: "define spir_kernel void @k(ptr addrspace(77) %p) { ret void }")
    with pytest.raises(Diagnostic, match="LLVM cannot compile these kernels for opencl"):
        build(PROGRAMS["loops"].read_text(), Gpu.named("opencl"))


def test_a_failed_assertion_in_a_kernel(opencl):
    body = """%new = arith.constant 5 : i32
              %differs = arith.cmpi ne, %old, %new : i32
              cf.assert %differs, "five again" """
    main, x = odsc.compile(in_kernel(body), device="opencl").main, np.zeros(4, np.int32)
    main(x)
    assert x[0] == 5
    with pytest.raises(Diagnostic, match="five again"):
        main(x)


def test_too_many_threads(opencl):
    main = odsc.compile(in_kernel("%new = arith.addi %old, %old : i32", 100_000), device="opencl").main
    with pytest.raises(Diagnostic, match="cannot launch 1x1x1 blocks of 100000x1x1 threads"):
        main(np.zeros(4, np.int32))


def test_a_device_out_of_memory(opencl):
    text = """
        func.func @main(%size: index, %x: f32) -> tensor<?xf32> {
          %0 = tensor.splat %x[%size] : tensor<?xf32>
          return %0 : tensor<?xf32>
        }"""
    main = odsc.compile(text, device="opencl").main
    with pytest.raises(Diagnostic, match="the device is out of memory") as caught:
        main(1 << 37, 1.5)
    assert caught.value.location
    assert main(2, 1.5).tolist() == [1.5, 1.5]


def test_arguments_that_overlap(opencl):
    x = np.ones(8, np.float32)
    with pytest.raises(Diagnostic, match="cannot take overlapping arrays on a GPU"):
        odsc.compile(PROGRAMS["launch_func"].read_text(), device="opencl").main(x[:5], x[3:])
