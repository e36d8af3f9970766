"""Dialects that are found in the .td files under the include folders."""

import importlib
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import odsgen
from odsgen import tablegen
from odsgen.diagnostics import Diagnostic, collect
from odsgen.ir import Context, parse_module, to_text
from odsgen.search import Search

HEAD = 'include "mlir/IR/OpBase.td"\ninclude "mlir/IR/AttrTypeBase.td"\n'


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def base(name="shop"):
    title = name.title()
    return f"""#ifndef {name}_BASE
#define {name}_BASE
{HEAD}
def {title} : Dialect {{ let name = "{name}"; }}
def {title}_Coin : TypeDef<{title}, "Coin"> {{ let mnemonic = "coin"; }}
class {title}_Op<string name, string word = "now"> : Op<{title}, name> {{
  let results = (outs {title}_Coin:$coin);
  let assemblyFormat = "`" # word # "` attr-dict";
}}
#endif
"""


def ops(*names, word="now", include='include "shop/Base.td"\n'):
    return include + "".join(f'def Shop_{name.title()}Op : Shop_Op<"{name}", "{word}">;\n' for name in names)


def reads(text, *folders, **options):
    with Context(include_dirs=folders or ["include"], **options):
        return text in to_text(parse_module(f"%0 = {text}"))


def op_names(name="shop", **options):
    dialect = Context(include_dirs=["include"], **options).load_dialect(name)
    return dialect and sorted(each.partition(".")[2] for each in dialect.operations)


def run(*words, text=""):
    return subprocess.run(words, input=text, capture_output=True, text=True)


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("include/shop/Base.td", base())
    write("include/shop/Ops.td", ops("buy"))
    forget_dialects()  # other tests load dialects of these names too
    yield
    forget_dialects()


def forget_dialects():
    for name in ("shop", "bank"):
        sys.modules.pop(f"ods_dialects.{name}", None)
        vars(importlib.import_module("ods_dialects")).pop(name, None)


@pytest.fixture
def evaluated(monkeypatch):
    """The first file of each evaluation."""
    mains, evaluate = [], tablegen.evaluate_preprocessed

    def spy(preprocessor):
        mains.append(Path(preprocessor.main.name).name)
        return evaluate(preprocessor)

    monkeypatch.setattr(tablegen, "evaluate_preprocessed", spy)
    return mains


def test_an_op_or_a_type_finds_its_dialect():
    assert reads("shop.buy now")
    with Context(include_dirs="include"):
        assert type(odsgen.ir.parse_type("!shop.coin")).__name__ == "CoinType"


def test_other_contexts_do_not_see_what_one_has_found():
    assert reads("shop.buy now")
    assert Context().load_dialect("shop") is None
    assert op_names(bundled=False) is None


def test_a_dialect_of_many_files_is_evaluated_once_and_then_cached(evaluated):
    write("include/shop/More.td", ops("sell", "swap"))
    write("include/far/away/Extension.td", 'include "shop/Base.td"\ndef Far : Op<Shop, "far.away">;')
    write("include/bank/Ops.td", base("bank") + 'include "shop/Base.td"\ndef Lend : Bank_Op<"lend">;')
    write("include/shop/Notes.td", 'include "shop/Ops.td"\n// def Not : Shop_Op<"not">;\ndef X { code c = [{ def }]; }')
    for _ in range(2):
        assert op_names() == ["buy", "far.away", "sell", "swap"]
    assert evaluated == ["More.td"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('foreach n = ["a", "b"] in def Op_#n : Shop_Op<n # "x">;', ["ax", "bx"]),
        ('multiclass Two { def A : Shop_Op<NAME # "a">; def B : Shop_Op<NAME # "b">; } defm x : Two;', ["xa", "xb"]),
        ('defvar Alias = Shop; def A : Op<Alias, "a">;', ["a"]),
        ('class In<string n, Dialect d = Shop> : Op<d, n>; def : In<"a">;', ["a"]),
        ('class B<bits<2> b>; def A : B<{0, 1}>, Shop_Op<"a">;', ["a"]),
    ],
)
def test_ops_are_found_however_tablegen_makes_them(text, expected):
    write("include/Other.td", f'include "shop/Base.td"\n{text}')
    assert op_names() == sorted(["buy", *expected])


def test_a_computed_dialect_name():
    declaration = 'class Named<string n> : Dialect { let name = n # "nk"; }\ndef Bank : Named<"ba">;\n'
    write("include/Bank.td", f'{HEAD}{declaration}def Lend : Op<Bank, "lend">;')
    assert op_names("bank") == ["lend"]


def test_comments_nest():
    declaration = 'def Bank : Dialect { /* was /* long ago */ let name = "old"; */ let name = "bank"; }\n'
    write("include/Bank.td", f'{HEAD}{declaration}def Lend : Op<Bank, "lend">;')
    assert op_names("bank") == ["lend"]


def test_two_dialects_in_one_file():
    write("include/shop/Ops.td", ops("buy") + base("bank") + 'def Lend : Bank_Op<"lend">;')
    assert (op_names(), op_names("bank")) == (["buy"], ["lend"])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Part.td", ops("sell", include="")),
        ("Part.td.inc", ops("sell", include="")),
        ("Part.td", 'include "shop/Base.td"\ndef Sell : Shop_Op<"sell", word>;'),
    ],
)
def test_a_fragment_is_read_through_its_includer(name, text):
    write(f"include/shop/{name}", text)
    write("include/shop/Whole.td", f'include "shop/Base.td"\ndefvar word = "now";\ninclude "shop/{name}"')
    with collect() as warnings:
        assert op_names() == ["buy", "sell"]
        write(f"include/shop/{name}", text.replace("sell", "lend"))
        assert op_names() == ["buy", "lend"]
    assert not warnings


@pytest.mark.parametrize(
    "mistake",
    ["def X : Nothing;", "def X : <;", 'include "Absent.td"', 'def Y : Op<Shop, "y"> { let assemblyFormat = "$z"; }'],
)
def test_a_broken_file_gives_one_warning_on_every_run(mistake):
    write("include/shop/Broken.td", f"{ops('lost')}{mistake}")
    for user in ("first", "second"):
        write(f"include/shop/{user}.td", ops(user, include='include "shop/Broken.td"\n'))
    for _ in range(2):
        with collect() as warnings:
            assert op_names() == ["buy"]
        [warning] = warnings
        assert "Broken.td:3:" in str(warning.location)
        assert warning.severity == "warning"
        assert "first.td" in str(warning) and "second.td" in str(warning)


def test_files_that_clash_with_each_other_both_load_and_share_types():
    write("include/shop/Ops.td", ops("buy") + "class Helper { int a = 1; }")
    write("include/shop/More.td", ops("sell") + "class Helper { int b = 1; }")
    context = Context(include_dirs=["include"])
    with collect() as warnings:
        assert context.op_class("shop.buy")().result.type is context.op_class("shop.sell")().result.type
    assert "Ops.td is read apart" in str(*warnings)


@pytest.mark.parametrize(("mnemonic", "names", "count"), [("swap", ["buy", "swap"], 0), ("buy", ["buy"], 1)])
def test_two_files_may_give_one_def_name_to_different_ops(mnemonic, names, count):
    write("include/shop/More.td", ops() + f'def Shop_BuyOp : Shop_Op<"{mnemonic}">;')
    with collect() as warnings:
        assert op_names() == names
    assert len(warnings) == count


def test_files_may_share_an_include_that_has_no_guard():
    write("include/shop/Helper.td", "class Helper;\n")
    for name in ("buy", "sell"):
        write(f"include/shop/{'Ops' if name == 'buy' else 'More'}.td", 'include "shop/Helper.td"\n' + ops(name))
    with collect() as warnings:
        assert op_names() == ["buy", "sell"]
    assert not warnings


def test_edits_additions_and_removals_are_noticed():
    assert reads("shop.buy now")
    times = os.stat("include/shop/Ops.td")
    write("include/shop/Ops.td", ops("buy", word="wow"))
    os.utime("include/shop/Ops.td", ns=(times.st_atime_ns, times.st_mtime_ns))
    assert reads("shop.buy wow")
    write("include/shop/new/More.td", ops("sell"))
    assert op_names() == ["buy", "sell"]
    os.remove("include/shop/Ops.td")
    assert op_names() == ["sell"]


def test_an_edit_to_another_dialect_evaluates_nothing(evaluated):
    assert op_names() == ["buy"]
    write("include/bank/Ops.td", base("bank"))
    assert op_names() == ["buy"]
    assert evaluated == ["Ops.td"]


def test_macros_choose_ops():
    write("include/shop/More.td", f"#ifdef EXTRA\n{ops('sell')}#endif\n")
    assert (op_names(), op_names(defines=["EXTRA"])) == (["buy"], ["buy", "sell"])


def test_the_first_folder_wins_and_a_tie_is_reported():
    write("copy/shop/Base.td", base())
    write("copy/shop/Ops.td", ops("buy", word="copy"))
    write("include/old/Shop.td", base())
    with collect() as warnings:
        assert reads("shop.buy copy", "copy", "include")
        assert not warnings
        assert reads("shop.buy now", "include", "copy")
    assert "old/Shop.td declares it too" in warnings[0].message


def test_links_and_hidden_folders():
    os.symlink("..", "include/shop/loop")
    os.symlink("nowhere", "include/Dangling.td")
    os.mkfifo("include/Pipe.td")
    write("include/.trash/More.td", ops("sell"))
    write("elsewhere/More.td", ops("swap"))
    os.symlink("../elsewhere", "include/linked")
    assert op_names() == ["buy", "swap"]


def test_a_bundled_dialect_keeps_its_ops_and_gains_the_others():
    write(
        "include/Toy.td",
        f"""{HEAD}def Toy : Dialect {{ let name = "toy"; }}
        def Print : Op<Toy, "print"> {{ let assemblyFormat = "`changed` attr-dict"; }}
        def Extra : Op<Toy, "extra"> {{ let assemblyFormat = "attr-dict"; }}""",
    )
    context = Context(include_dirs=["include"])
    assert context.op_class("toy.extra").OPERATION_NAME == "toy.extra"
    assert context.op_class("toy.print") is Context().op_class("toy.print")
    assert Context().op_class("toy.extra") is None
    refusal = run("ods-opt", "-I", "include", text="toy.print changed").stderr
    assert "note: the installed dialect 'toy' was used; --defs " in refusal


def test_what_fills_a_gap_uses_the_types_that_are_loaded():
    write("include/shop/More.td", ops("sell"))
    with Context(include_dirs=["include"]) as context:
        shop = odsgen.load("include/shop/Ops.td", ["include"])
        assert context.op_class("shop.sell")().result.type is shop.CoinType()


def test_hook_modules_bind_and_nothing_under_the_folders_runs(monkeypatch):
    write("include/shop/Ops.td", 'include "shop/Base.td"\ndef BuyOp : Shop_Op<"buy"> { let hasVerifier = 1; }')
    for trap in ("include/ods_hooks/shop.py", "include/ods_dialects/shop.py", "include/shop/hooks.py"):
        write(trap, "raise SystemExit(3)")
    hooks = """from ods_dialects import shop
from odsgen.diagnostics import Diagnostic
from odsgen.ir import implements
@implements(shop.BuyOp.verify)
def verify(op): raise Diagnostic("closed")
"""
    command = ("ods-opt", "-I", "include")
    assert run(*command, text="%0 = shop.buy now").returncode == 0
    write("site/ods_hooks/shop.py", hooks)
    assert "closed" in run(*command, "--load", "site/ods_hooks/shop.py", text="%0 = shop.buy now").stderr
    monkeypatch.setenv("PYTHONPATH", "site")
    assert "closed" in run(*command, text="%0 = shop.buy now").stderr


def test_threads_get_the_same_classes_from_one_evaluation(evaluated):
    shared, barrier, classes = Context(include_dirs=["include"]), threading.Barrier(8), []

    def look(context):
        barrier.wait()
        classes.append(context.op_class("shop.buy"))

    contexts = [shared] * 4 + [Context(include_dirs=["include"]) for _ in range(4)]
    threads = [threading.Thread(target=look, args=[context]) for context in contexts]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert classes[0] and classes == [classes[0]] * 8
    assert evaluated == ["Ops.td"]


def test_known_names_start_no_search():
    program = """import sys
from odsgen.ir import Context, parse_module
with Context(include_dirs=["include"]):
    parse_module("func.func @f(%a: i32) -> i32 { %0 = arith.addi %a, %a : i32  return %0 : i32 }")
print("odsgen.search" in sys.modules)"""
    assert run(sys.executable, "-c", program).stdout == "False\n"


@pytest.mark.parametrize("text", ["shep.buy", "!a = !shep.coin", "#a = #shep.price"])
def test_an_unknown_dialect_says_what_to_pass(text):
    for folders, advice in (([], "pass -I with the include folder"), (["include"], "did you mean 'shop'?")):
        with Context(include_dirs=folders), pytest.raises(Diagnostic) as raised:
            parse_module(text)
        assert advice in str(raised.value)


def test_a_broken_file_does_not_fail_verify_diagnostics():
    write("include/shop/Broken.td", ops("lost") + "def {")
    done = run("ods-opt", "-I", "include", "--verify-diagnostics", text="%0 = shop.buy now")
    assert (done.returncode, done.stderr.count("warning:")) == (0, 1)


def test_odsgen_toml_serves_each_command_from_any_folder():
    os.renames("include", "project/include")
    write("project/odsgen.toml", 'include = ["include"]\ndefines = ["EXTRA"]')
    write("project/include/shop/More.td", f"#ifdef EXTRA\n{ops('sell')}#endif\n")
    write("project/test/deep/a.mlir", "%0 = shop.sell now")
    write("out.mlir", "")
    assert run("ods-opt", "-o", "out.mlir", "project/test/deep/a.mlir").stderr == ""
    assert "shop.sell now" in Path("out.mlir").read_text()
    assert "class SellOp" in run("odsgen", "--gen-op-decls", "project/include/shop/More.td").stdout
    assert "shop.sell now" in run("toyc", "--emit=mlir", "project/test/deep/a.mlir").stdout
    os.chdir("project/test")
    assert "shop.sell now" in run("ods-opt", text="%0 = shop.sell now").stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\nincludes = ["a"]', "odsgen.toml:2:1: error: unknown key 'includes'; did you mean 'include'?"),
        ('load = ["a.py"]', "odsgen.toml:1:1: error: unknown key 'load'"),
        ('include = "a"', "odsgen.toml:1:1: error: 'include' must be a list of strings"),
        ('defines = ["A=1"]', "odsgen.toml:1:13: error: invalid macro name 'A=1'"),
        ("include = [a]", "odsgen.toml:1:12: error: Invalid value"),
        ("include = [", "odsgen.toml:1:12: error: Invalid value"),
        ('include = ["n"]', "odsgen.toml:1:13: warning: there is no folder 'n'"),
    ],
)
def test_mistakes_in_odsgen_toml(text, message):
    write("odsgen.toml", text)
    assert message in run("ods-opt").stderr


def test_upstreams_dialects_of_many_files(mlir):
    search = Search([mlir.include_dir])
    assert {"llvm", "spirv", "tosa", "transform"} < set(search.dialects())
    with Context(include_dirs=[mlir.include_dir]) as context:
        assert all(map(context.op_class, ["arm_sme.zero", "arm_sme.intr.zero", "smt.bv.add", "smt.int.add"]))
    [transform] = search.index.declarations["transform"]
    files = {Path(path).name for path in search.index.members[transform]}
    assert {"TransformOps.td", "LinalgTransformOps.td", "PDLExtensionOps.td"} < files
