"""`ods-opt --missing-hooks`, its stubs, and the warnings that lead to it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
OPS = """
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def Shop : Dialect { let name = "shop"; }
def Shop_Tag : TypeDef<Shop, "Tag"> {
  let mnemonic = "tag";
  let parameters = (ins "unsigned":$width);
  let hasCustomAssemblyFormat = 1;
}
class Shop_Op<string name, dag parts> : Op<Shop, name> {
  let arguments = parts;
  let results = (outs AnyType:$result);
  let hasCustomAssemblyFormat = 1;
}
def NegOp : Shop_Op<"neg", (ins AnyType:$x)>;
def AddOp : Shop_Op<"add", (ins AnyType:$x, AnyType:$y)>;
def MulOp : Shop_Op<"mul", (ins AnyType:$x, AnyType:$y)>;
def PriceOp : Shop_Op<"price", (ins I32Attr:$value)>;
def ShelveOp : Op<Shop, "shelve"> {
  let arguments = (ins AnyType:$x, OptionalAttr<I32Attr>:$shelf);
  let assemblyFormat = "$x `:` type($x) (`on` custom<Shelf>($shelf)^)? attr-dict";
  let hasVerifier = 1;
}
def WeighOp : Op<Shop, "weigh"> {
  let results = (outs I32:$result);
  let assemblyFormat = "attr-dict";
  let hasFolder = 1;
}
"""
FIRST = '''// Only a comment.
// ------ A title ------
func.func @f(%a: i32) {
  %0 = shop.neg %a : i32 // """ \\N{
  return
}
// -----
!count = i32
func.func @f(%a: i32) {
  %0 = shop.add %a, %a : i32
  %1 = shop.price 3
  shop.shelve %1 : !count on top
  return
}
'''
SECOND = """func.func @f(%a: i32) {
  %0 = shop.add %a, %a : i32
  %1 = shop.neg %0 : i32
  shop.shelve %1 : i32
  return
}
// -----
func.func @f(%a: !shop.tag<3>) {
  shop.shelve %a : !shop.tag<3>
  return
}
// -----
shop.shelve %unknown : i32
// -----
// expected-error @below {{undeclared}}
shop.shelve %unknown : i32
"""
RANKING = """6 chunks: 1 read, 3 blocked by missing hooks, 1 failed for other reasons, 1 meant to fail

blocks   alone  hook
     3       2  one parser for 3 ops of the class Shop_Op, such as shop.NegOp.parse
     1       0  shop.PriceOp.parse
     1       0  shop.parse_shelf

chunks  skipped   hook
     1  checks    shop.ShelveOp.verify
     1  parsing   shop.TagType.parse
"""
PARSER = """operands = parser.operands()
    parser.expect(":")
    type = parser.type()
    return cls.create(parser.resolve_all(operands, type), [type])"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / "odsgen.toml").write_text('include = ["."]')
    (tmp_path / "Ops.td").write_text(OPS)
    (tmp_path / "test").mkdir()
    (tmp_path / "test/first.mlir").write_text(FIRST)
    (tmp_path / "test/second.mlir").write_text(SECOND)
    return tmp_path


def run(folder, *words, text=None, status=0):
    environment = os.environ | {"MYPYPATH": os.pathsep.join([str(ROOT), str(folder)])}
    done = subprocess.run(words, cwd=folder, env=environment, input=text, capture_output=True, text=True)
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def test_ranking(project):
    done = run(project, "ods-opt", "--missing-hooks", "test/first.mlir", "test/second.mlir")
    assert done.stdout == RANKING
    assert "test/second.mlir:13:13: warning: 1 chunk failed like this: use of undeclared SSA value" in done.stderr


def test_unfilled_stubs_change_nothing(project):
    assert "Wrote 9 stubs" in run(project, "ods-opt", "--missing-hooks", "test", "-o", "hooks.py").stderr
    assert run(project, "ods-opt", "--missing-hooks", "test", "--load", "hooks.py").stdout == RANKING
    command = ["ods-opt", "--split-input-file", "test/second.mlir"]
    plain, loaded = run(project, *command, status=1), run(project, *command, "--load", "hooks.py", status=1)
    assert (loaded.stdout, loaded.stderr) == (plain.stdout, plain.stderr)


def test_stubs_pass_ruff_and_mypy(project):
    run(project, "ods-opt", "--missing-hooks", "test", "-o", "hooks.py")
    run(project, "odsgen", "--gen-package", "-o", ".")
    run(project, sys.executable, "-m", "ruff", "check", "--config", ROOT / "pyproject.toml", "hooks.py")
    run(project, sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "hooks.py")


def test_one_function_serves_the_like_ops_of_a_class(project):
    run(project, "ods-opt", "--missing-hooks", "test", "-o", "hooks.py")
    hooks = project / "hooks.py"
    hooks.write_text(hooks.read_text().replace("    raise NotImplementedError", f"    {PARSER}", 1))
    ranking = run(project, "ods-opt", "--missing-hooks", "test", "--load", "hooks.py").stdout
    assert "3 read, 1 blocked" in ranking
    assert "     1       0  shop.PriceOp.parse\n" in ranking
    assert "Shop_Op" not in ranking


def test_a_file_is_never_overwritten(project):
    (project / "hooks.py").write_text("mine = 1\n")
    done = run(project, "ods-opt", "--missing-hooks", "test", "-o", "hooks.py", status=1)
    assert "'hooks.py' exists" in done.stderr
    assert (project / "hooks.py").read_text() == "mine = 1\n"


@pytest.mark.parametrize(("path", "message"), [("gone.mlir", "cannot open input file"), ("empty", "no .mlir file")])
def test_bad_input_writes_nothing(project, path, message):
    (project / "empty").mkdir()
    assert message in run(project, "ods-opt", "--missing-hooks", "test", path, "-o", "hooks.py", status=1).stderr
    assert not (project / "hooks.py").exists()


def test_errors_that_differ_only_in_what_they_quote_count_as_one(project):
    text = "shop.rent\n// -----\n}\n// -----\nshop.lend"
    warnings = run(project, "ods-opt", "--missing-hooks", text=text).stderr
    assert warnings.startswith("<stdin>:1:1: warning: 2 chunks failed like this: custom op 'shop.rent' is unknown")


def test_hooks_that_block_nothing_are_cut_short_and_still_get_stubs(project):
    more = 'foreach i = 1...12 in def Check#i : Op<Shop, "check"#i> { let hasVerifier = 1; }'
    (project / "Ops.td").write_text(OPS + more)
    text = "\n".join(f'"shop.check{number}"() : () -> ()' for number in range(1, 13))
    done = run(project, "ods-opt", "--missing-hooks", "-o", "hooks.py", text=text)
    assert (done.stdout.count(".verify"), "and 2 more" in done.stdout) == (10, True)
    assert (project / "hooks.py").read_text().count("@implements(shop.Check") == 12


def test_stubs_for_mlirs_dialects_need_no_import(project):
    folder = project / "llvm/mlir/Dialect/Mint"
    folder.mkdir(parents=True)
    (folder / "Ops.td").write_text(OPS.replace("shop", "mint"))
    text = "func.func private @f(!mint.tag<3>)\n// -----\n%0 = mint.price 3\nmint.shelve %0 : i32 on top"
    run(project, "ods-opt", "--missing-hooks", "-o", "hooks.py", text=text)
    run(project, sys.executable, "hooks.py")
    run(project, sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "hooks.py")
    hooks = project / "hooks.py"
    body = "return cls.create([], [parser.type()], {'value': parser.attribute()})"
    hooks.write_text(hooks.read_text().replace("    raise NotImplementedError", f"    {body}", 1))
    assert '"mint.price"' in run(project, "ods-opt", "--load", "hooks.py", text="mint.price f32 3 : i32").stdout


def test_a_hook_is_missing_where_a_stock_one_does_not_fit(project):
    (project / "Ops.td").write_text(f"""{OPS}
    include "mlir/Interfaces/FunctionInterfaces.td"
    let hasCustomAssemblyFormat = 1 in {{
      def FuncOp : Op<Shop, "func", [FunctionOpInterface]> {{
        let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type);
        let regions = (region AnyRegion:$body);
      }}
      def ConstantOp : Op<Shop, "constant", [ConstantLike]> {{
        let arguments = (ins I32Attr:$value);
        let results = (outs I32:$result);
      }}
    }}""")
    text = "shop.func private @f[3]\n// -----\n%0 = shop.constant 1 : i32"
    ranking = run(project, "ods-opt", "--missing-hooks", "-o", "hooks.py", text=text).stdout
    assert "     1       1  shop.FuncOp.parse\n" in ranking
    assert "     1  syntax    shop.ConstantOp.parse\n" in ranking
    assert "@implements(shop.FuncOp.print)" in (project / "hooks.py").read_text()


def test_nothing_is_missing(project):
    done = run(project, "ods-opt", "--missing-hooks", text="%0 = shop.weigh")
    assert done.stdout == "1 chunk: 1 read\nNo missing hook was met.\n"


def test_only_this_flag_takes_many_files(project):
    assert "test/second.mlir" in run(project, "ods-opt", "test/first.mlir", "test/second.mlir", status=2).stderr


@pytest.mark.parametrize(
    ("text", "flags", "warning"),
    [
        (
            "%0 = shop.weigh\nshop.shelve %0 : i32",
            [],
            "checks are skipped because hooks such as `shop.ShelveOp.verify`",
        ),
        ("%0 = shop.weigh", ["--canonicalize"], "rewrites are skipped because hooks such as `shop.WeighOp.fold`"),
        ("func.func private @f(!shop.tag<3>)", [], "kept as text because hooks such as `shop.TagType.parse`"),
    ],
)
def test_a_warning_says_what_was_skipped(project, text, flags, warning):
    (message,) = [line for line in run(project, "ods-opt", *flags, text=text).stderr.splitlines() if "warning" in line]
    assert warning in message


def test_listing_dialects_and_ops(project):
    program = """from odsgen import ir
with ir.Context(include_dirs=["."]) as context:
    ir.parse_module("%0 = shop.weigh")
    print(context.loaded_dialects(), context.registered_operations("nowhere"))
    print(*(f"{name}:{cls.__name__}" for name, cls in context.registered_operations("shop").items()))"""
    dialects, ops = run(project, sys.executable, "-c", program).stdout.splitlines()
    assert dialects == "['builtin', 'shop'] {}"
    assert ops.split()[:2] == ["shop.add:AddOp", "shop.mul:MulOp"]
    assert len(ops.split()) == 6
