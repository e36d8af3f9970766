"""What the FileCheck files of gpu cannot show: its builders, its mappings, and binaries, which need a target."""

import subprocess

import pytest

from ods_dialects import arith, func, gpu
from odsc.dialects import builders
from odsc.dialects.gpu import builders as gpu_builders
from odsgen import ir
from odsgen.diagnostics import collect

BINARIES = """
gpu.module @a <#gpu.select_object<#nvvm.target>> [#nvvm.target, #rocdl.target] {}
gpu.binary @b [#gpu.object<#nvvm.target, "fat">, #gpu.object<#rocdl.target, properties = {O = 3}, assembly = "text">]
gpu.binary @c <#gpu.select_object<1>> {my.note} [#gpu.object<#nvvm.target,
  kernels = <[#gpu.kernel_metadata<"z", () -> ()>, #gpu.kernel_metadata<"a", (i32) -> ()>]>, bin = "\\00">]
func.func @f(%n: index) {
  gpu.launch_func @b::@any blocks in (%n, %n, %n) threads in (%n, %n, %n)
  return
}
"""


@pytest.mark.parametrize("form", [[], ["--mlir-print-op-generic"]])
def test_binaries_print_as_in_mlir(mlir, form):
    text = f"module attributes {{gpu.container_module}} {{{BINARIES}}}"
    ours, theirs = (
        subprocess.check_output([tool, "--allow-unregistered-dialect", *form], input=text, text=True)
        for tool in ("ods-opt", mlir.tool("mlir-opt"))
    )
    assert ours == theirs


def test_a_builtin_attribute_is_no_target():
    with collect(), pytest.raises(ir.Diagnostic, match="array of GPU target attributes"):
        ir.parse_module("gpu.module @m [1] {}")


def test_built_kernels_and_launches_verify_and_read_back():
    shared = ir.MemRefType([8], ir.f32, memory_space=gpu.AddressSpaceAttr("workgroup"))
    own = ir.MemRefType([1], ir.f32)
    module = ir.parse_module("module attributes {gpu.container_module} {}")
    with builders.inside(module):
        kernels, host = gpu_builders.module("kernels"), builders.function("host", [ir.index, ir.index])
    with builders.inside(kernels):
        kernel = gpu_builders.function("k", [ir.index], workgroup=[shared], private=[own], kernel=True)
    with builders.inside(kernel):
        gpu.ReturnOp([])
    m, n = host.body.entry.arguments
    with builders.inside(host):
        launch = gpu_builders.launch((m, m, m), (n, n, n), workgroup=[shared])
        gpu.LaunchFuncOp(None, [], ir.SymbolRefAttr("kernels", ["k"]), m, m, m, n, n, n, [m])
        func.ReturnOp([])
    threads = gpu_builders.launch_levels(launch)["threads"]
    with builders.inside(launch):
        arith.AddIOp(threads.ids[0], threads.sizes[2])
    ir.verify(module)
    assert [[each.type for each in kind] for kind in gpu_builders.function_attributions(kernel)] == [[shared], [own]]
    assert [len(kind) for kind in gpu_builders.launch_attributions(launch)] == [1, 0]
    text = str(module)
    assert "threads(%arg5, %arg6, %arg7) in (%arg11 = %arg1, %arg12 = %arg1, %arg13 = %arg1)" in text
    assert "arith.addi %arg5, %arg13" in text
    assert str(ir.parse_module(text)) == text


def test_a_mapping_knows_its_dimension():
    mappings = map(ir.parse_attribute, ["#gpu.thread<z>", "#gpu.warp<linear_dim_1>"])
    answers = [(each.get_mapping_id(), each.is_linear_mapping(), each.get_relative_index()) for each in mappings]
    assert answers == [(2, False, 2), (4, True, 1)]
