"""Hand-written llvm dialect that LLVM would refuse, or would end the process on."""

import pytest

import odsc
from odsgen.diagnostics import Diagnostic, collect


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('llvm.call_intrinsic "llvm.aarch64.clrex"() : () -> ()', "not one of the intrinsics that every target has"),
        ('%s = llvm.call_intrinsic "llvm.trap"() : () -> !llvm.struct<(ptr<3>)>', "'!llvm.ptr<3>' is not supported"),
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


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("llvm.func fastcc @f()", "the attribute 'CConv' is not supported"),
        ("llvm.func extern_weak @f()", "the attribute 'linkage' is not supported"),
        ("llvm.func hidden @f()", "the attribute 'visibility_' is not supported"),
        ('llvm.func @f() attributes {passthrough = [["target-cpu", "x"]]}', "the attribute 'passthrough'"),
        ("llvm.func @f(!llvm.ptr {llvm.byval = i32})", "the attribute 'llvm.byval' is not supported"),
        ("llvm.mlir.global thread_local @g(1 : i32) : i32", "the attribute 'thread_local_' is not supported"),
        ("llvm.mlir.global @g(1 : i32) {addr_space = 3 : i32} : i32", "the attribute 'addr_space' is not supported"),
        ("llvm.mlir.global @g() : i32 { %0 = llvm.mlir.zero : i32\n llvm.return %0 : i32 }", "initializer region"),
        ('llvm.mlir.global internal @g() : !llvm.struct<"o", opaque>', "is not supported"),
        ('llvm.mlir.global internal @g() : !llvm.struct<"r", (struct<"r">)>', "is not supported"),
        ("llvm.func @f() { llvm.call musttail @f() : () -> ()\n llvm.return }", "the attribute 'TailCallKind'"),
        ('llvm.func @f() { llvm.call @f() ["deopt"()] : () -> ()\n llvm.return }', "the attribute 'op_bundle_"),
        (
            """llvm.func @f(%n: i32) {
              %0 = llvm.alloca inalloca %n x i32 : (i32) -> !llvm.ptr
              llvm.store %n, %0 : i32, !llvm.ptr
              llvm.return
            }""",
            "the attribute 'inalloca' is not supported",
        ),
        (
            """llvm.func @f(%p: !llvm.ptr) {
              %0 = llvm.mlir.constant(dense<[1, 2]> : vector<2xi64>) : vector<2xi32>
              llvm.store %0, %p : vector<2xi32>, !llvm.ptr
              llvm.return
            }""",
            "this value is not supported as a constant of type 'vector<2xi32>'",
        ),
    ],
)
def test_what_would_change_the_meaning_is_refused(text, message):
    with pytest.raises(Diagnostic, match=f"cannot be translated to LLVM IR: .*{message}"):
        odsc.compile(text)


def test_each_hint_that_is_left_out_is_named_once():
    with collect() as messages:
        program = odsc.compile("""
            llvm.func @g(!llvm.ptr {llvm.nocapture}) attributes {will_return}
            llvm.func @main(%x: i32) -> i32 attributes {will_return, alignment = 64} { llvm.return %x : i32 }""")
    assert [message.message.split("'")[1] for message in messages] == ["llvm.nocapture", "will_return"]
    assert program.main(3) == 3
