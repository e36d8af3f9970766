"""The llvm dialect beyond its text: structures, the earlier release's constructors, and MLIR's own definitions."""

import pickle
import re
import subprocess

import pytest

import odsc
import odsgen
from ods_dialects import llvm
from odsc.dialects.llvm.structs import member_types
from odsc.interpreter import Interpreter
from odsgen import ir
from odsgen.diagnostics import Diagnostic
from odsgen.ir.loading.hooks import is_implemented

A = '!llvm.struct<"a", (i32, struct<"b", (struct<"a">, struct<"b">)>)>'
B = '!llvm.struct<"b", (struct<"a", (i32, struct<"b">)>, struct<"b">)>'


def test_a_member_of_a_recursive_struct_is_the_type_that_its_own_text_gives():
    a, b = ir.parse_type(A), ir.parse_type(B)
    assert member_types(a) == (ir.i32, b)
    assert member_types(b) == (a, b)


def test_a_recursive_struct_pickles():
    assert pickle.loads(pickle.dumps(ir.parse_type(A))) is ir.parse_type(A)


def test_two_files_may_give_one_identifier_different_bodies():
    bodies = [ir.parse_type(f'!llvm.struct<"s", ({type})>').body for type in ("i32", "f32")]
    assert bodies == [(ir.i32,), (ir.f32,)]


def test_ranges_differ_by_width_and_pickle(mlir):
    with ir.Context(include_dirs=[mlir.include_dir]):
        texts = [f"#llvm.constant_range<{type}, 1, 2>" for type in ("i8", "i32")]
        narrow, wide = map(ir.parse_attribute, texts)
        assert [str(narrow), str(wide)] == texts
        assert type(wide)(*pickle.loads(pickle.dumps((wide.lower, wide.upper)))) is wide


def test_constructors_take_what_they_took_in_the_release():
    block = ir.Block()
    lanes = ir.VectorType([2], ir.f32)
    pointer, mask, other = map(block.add_argument, (llvm.LLVMPointerType(), ir.VectorType([2], ir.i1), lanes))
    for load in (
        llvm.MaskedLoadOp(lanes, pointer, mask, other, 4),
        llvm.MaskedGatherOp(lanes, pointer, mask, other, 4),
    ):
        assert (load.data, load.pass_thru, load.alignment) == (pointer, other, 4)
    assert llvm.MaskedLoadOp(lanes, pointer, mask, 4).pass_thru is None
    call = llvm.CallOp(None, [pointer], callee="f", op_bundle_sizes=[])
    assert (call.callee_operands, call.op_bundle_sizes) == ((pointer,), ())
    assert llvm.GlobalOp(ir.i32, "g").linkage is llvm.Linkage.External
    signature = llvm.LLVMFunctionType(ir.i32, [], False)
    assert llvm.LLVMFuncOp("f", signature, passthrough=["cold"]).passthrough == ("cold",)


def test_a_volatile_load_is_neither_dropped_nor_merged():
    text = """llvm.func @f(%p: !llvm.ptr) {
      %0 = llvm.load volatile %p : !llvm.ptr -> i32
      %1 = llvm.load volatile %p : !llvm.ptr -> i32
      %2 = llvm.load %p : !llvm.ptr -> i64
      llvm.return
    }"""
    output = subprocess.check_output(["ods-opt", "--cse", "--canonicalize"], input=text, text=True)
    assert re.findall(r"-> (i\d+)", output) == ["i32", "i32"]


PACKED = """llvm.func @main() -> i64 {
  %null = llvm.mlir.zero : !llvm.ptr
  %p = llvm.getelementptr %null[1, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<"s", packed (i8, i64)>
  %n = llvm.ptrtoint %p : !llvm.ptr to i64
  llvm.return %n : i64
}"""


def test_a_packed_struct_has_no_padding():
    assert odsc.compile(PACKED).main() == 10
    assert Interpreter(ir.parse_module(PACKED)).call("main") == 10


def test_the_interpreter_refuses_a_global_that_it_cannot_initialize():
    module = ir.parse_module("""
        llvm.mlir.global internal @g() : i32 {
          %0 = llvm.mlir.constant(1 : i32) : i32
          llvm.return %0 : i32
        }
        llvm.func @main() {
          %0 = llvm.mlir.addressof @g : !llvm.ptr
          llvm.return
        }""")
    with pytest.raises(Diagnostic, match="initializer region"):
        Interpreter(module).call("main")


def test_each_bundled_op_has_all_that_mlirs_has(mlir):
    folder = mlir.include_dir / "mlir/Dialect/LLVMIR"
    theirs = {}
    for file in ("LLVMOps.td", "LLVMIntrinsicOps.td"):
        with ir.Context(bundled=False):
            theirs |= odsgen.load(folder / file, include_dirs=[mlir.include_dir]).DIALECT.operations
    for name, ours in llvm.DIALECT.operations.items():
        assert (name, ours.INHERENT, ours.COUNTS) == (name, theirs[name].INHERENT, theirs[name].COUNTS)


@pytest.mark.parametrize("name", ["amdgpu", "dlti", "llvm", "nvgpu", "nvvm", "ptr", "rocdl", "xevm"])
def test_no_syntax_hook_is_missing(mlir, name):
    with ir.Context(include_dirs=[mlir.include_dir]) as context:
        context.op_class(f"{name}.unknown")  # only an unknown name starts the search
        context.load_dialect(name)
        parts = context.loaded_parts(name)
        hooks = {
            f"{entity}.{member}": getattr(cls, member)
            for part in parts
            for entity, cls in part.entities.items()
            for member in ("parse", "print")
        }
        for namespace in (namespace for part in parts for namespace in part.namespaces):
            hooks |= {key: it for key, it in namespace.items() if re.fullmatch(r"(parse|print)(_[a-z0-9]+)+", key)}
        assert len(parts) == (2 if name == "llvm" else 1)
        assert [key for key, hook in hooks.items() if not is_implemented(hook)] == []
