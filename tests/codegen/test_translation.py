"""Hand-written llvm dialect that LLVM would refuse, or would end the process on."""

import pytest

import odsc
from odsgen.diagnostics import Diagnostic


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('llvm.call_intrinsic "llvm.aarch64.clrex"() : () -> ()', "not one of the intrinsics that every target has"),
        ("%p = llvm.mlir.zero : !llvm.ptr<256>\n llvm.store %x, %p : f32, !llvm.ptr<256>", "is not supported"),
        ('%y = llvm.call_intrinsic "llvm.ctpop"(%x) : (f32) -> f32', "LLVM refuses this module"),
    ],
)
def test_refusals(line, message):
    with pytest.raises(Diagnostic, match=message):
        odsc.compile(f"llvm.func @main(%x: f32) {{\n{line}\nllvm.return\n}}")


def test_a_target_intrinsic_cannot_come_in_as_a_function():
    with pytest.raises(Diagnostic, match="not one of the intrinsics"):
        odsc.compile("""func.func private @llvm.aarch64.clrex()
        func.func @main() {
          call @llvm.aarch64.clrex() : () -> ()
          return
        }""")


def test_constants_keep_their_bits():
    program = odsc.compile("""
        memref.global "private" constant @odd : memref<3xi24> = dense<[1, -2, 3]>
        memref.global "private" constant @flags : memref<3xi1> = dense<[false, true, false]>
        memref.global "private" constant @same : memref<3xf16> = dense<1.5>
        memref.global "private" @blank : memref<3xi8> = uninitialized
        func.func @main(%i: index) -> (i24, i1, f16, i8, f32) {
          %odd = memref.get_global @odd : memref<3xi24>
          %flags = memref.get_global @flags : memref<3xi1>
          %same = memref.get_global @same : memref<3xf16>
          %blank = memref.get_global @blank : memref<3xi8>
          %0 = memref.load %odd[%i] : memref<3xi24>
          %1 = memref.load %flags[%i] : memref<3xi1>
          %2 = memref.load %same[%i] : memref<3xf16>
          %3 = memref.load %blank[%i] : memref<3xi8>
          %signalling = arith.constant 0x7F800001 : f32
          return %0, %1, %2, %3, %signalling : i24, i1, f16, i8, f32
        }""")
    *numbers, signalling = program.main(1)
    assert (numbers, signalling.view("u4")) == ([-2, True, 1.5, 0], 0x7F800001)


@pytest.mark.parametrize("name", [r"\FF", r"a\00b"])
def test_names_that_an_object_file_cannot_hold(name):
    with pytest.raises(Diagnostic, match="a name must be UTF-8"):
        odsc.compile(f'func.func @"{name}"() {{ return }}')
