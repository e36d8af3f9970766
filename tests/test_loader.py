"""odsgen.load(), its cache, and how --defs merges files."""

import importlib
import subprocess
import sys
from pathlib import Path

import pytest

import odsgen
from odsgen import cache, ir, loader
from odsgen.diagnostics import Diagnostic, collect
from odsgen.ir import Context, parse_module, to_text
from odsgen.ir.rewrite import apply_patterns, pattern

BASE = """
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def Gadget : Dialect { let name = "gadget"; }
def Gadget_Token : TypeDef<Gadget, "Token"> { let mnemonic = "token"; }
class Gadget_Op<string name, string word> : Op<Gadget, name> {
  let results = (outs Gadget_Token:$token);
  let assemblyFormat = "`" # word # "` attr-dict";
}
"""


def op_file(name, **words):
    ops = "".join(f'def Gadget_{op.title()}Op : Gadget_Op<"{op}", "{word}">;' for op, word in words.items())
    Path(name).write_text(f'include "base.td"\n{ops}')
    return name


def reads(text):
    return text in to_text(parse_module(f"%0 = {text}"))


@pytest.fixture(autouse=True)
def fresh_process(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("base.td").write_text(BASE)
    with Context():
        yield
    for name in ("gadget", "user"):
        sys.modules.pop(f"ods_dialects.{name}", None)
        vars(importlib.import_module("ods_dialects")).pop(name, None)


def test_load_gives_a_module_that_the_parser_and_hook_files_find():
    module = odsgen.load(op_file("ops.td", make="new"))
    from ods_dialects import gadget

    assert gadget is module is odsgen.load("ops.td")
    assert reads("gadget.make new")


def test_load_sees_an_edit_to_an_include():
    odsgen.load(op_file("ops.td", make="new"))
    Path("base.td").write_text(BASE.replace("` attr-dict", "` `one` attr-dict"))
    assert odsgen.load("ops.td") is sys.modules["ods_dialects.gadget"]
    assert reads("gadget.make new one")


def test_load_leaves_an_installed_module_in_place():
    Path("ops.td").write_text('include "mlir/IR/OpBase.td"\ndef D : Dialect { let name = "ub"; }')
    module = odsgen.load("ops.td")
    from ods_dialects import ub

    assert ub is not module


def test_a_file_with_no_dialect_is_an_error():
    Path("ops.td").write_text("def X;")
    with pytest.raises(Diagnostic, match=r"ops\.td defines no dialect"):
        odsgen.load("ops.td")


def test_the_cache_spares_the_generator_and_may_be_damaged(tmp_path, monkeypatch):
    def generates():
        script = "import odsgen, sys; odsgen.load('ops.td').MakeOp; print('odsgen.backends' in sys.modules)"
        return subprocess.check_output([sys.executable, "-c", script]) == b"True\n"

    monkeypatch.setenv("ODSGEN_CACHE", str(tmp_path / "cache"))
    op_file("ops.td", make="new")
    assert [generates(), generates()] == [True, False]
    for entry in cache.folder().iterdir():
        entry.write_bytes(entry.read_bytes()[:-9])
    assert generates()


def test_a_warning_is_shown_every_time(capsys):
    Path("ops.td").write_text('include "base.td"\ndump "look";')
    for _ in range(2):
        loader.install(["ops.td"])
        assert "look" in capsys.readouterr().err


def test_files_of_one_dialect_merge_op_by_op_and_share_types():
    loader.install([op_file("first.td", make="old", keep="old"), op_file("second.td", make="new")])
    from ods_dialects import gadget

    assert reads("gadget.make new")
    assert reads("gadget.keep old")
    assert gadget.KeepOp().result.type is gadget.MakeOp().result.type is gadget.TokenType()


def test_an_included_dialect_only_fills_gaps():
    op_file("included.td", make="old", keep="old")
    Path("user.td").write_text('include "included.td"\ndef User : Dialect { let name = "user"; }')
    loader.install([op_file("own.td", make="new"), "user.td"])
    assert reads("gadget.make new")
    assert reads("gadget.keep old")


def edit(old, new):
    Path("ops.td").write_text(Path("ops.td").read_text().replace(old, new))
    return odsgen.load("ops.td")


def test_an_edit_forgets_what_is_gone():
    odsgen.load(op_file("ops.td", make="new", keep="old"))
    odsgen.load(op_file("ops.td", keep="old"))
    assert reads("gadget.keep old")
    with pytest.raises(Diagnostic, match=r"gadget\.make"):
        reads("gadget.make new")
    Path("base.td").write_text(BASE.replace('"gadget"', '"user"'))
    odsgen.load("ops.td")
    assert reads("user.keep old")
    assert Context.current().load_dialect("gadget") is None


def test_an_edit_keeps_all_that_hook_files_gave():
    gadget = odsgen.load(op_file("ops.td", make="new"))
    old = gadget.MakeOp

    @ir.implements(gadget.MakeOp.print)
    def print_make(op, printer):
        ir.original(gadget.MakeOp.print)(op, printer)
        printer.write(" // mine")

    ir.attach_interface(gadget.MakeOp, "ns::Late", answer=lambda op: 42)
    gadget.DIALECT.allows_inlining = True
    gadget.DIALECT.constant_materializer(lambda value, type: gadget.MakeOp())
    gadget.DIALECT.cast_materializer(lambda value, type: gadget.MakeOp())

    @pattern()
    def mark(op, rewriter):
        return isinstance(op, gadget.MakeOp) and op.attributes.setdefault("marked", ir.UnitAttr()) is None

    for context, (before, after) in zip(
        (Context.current(), Context()), (('"new"', '"newer"'), ('"make"', '"build"')), strict=True
    ):
        with context:
            cls = edit(before, after).MakeOp
            assert cls is not old
            module = parse_module(f"%0 = {cls.OPERATION_NAME} newer")
            apply_patterns(module, [mark])
            assert "newer {marked} // mine" in to_text(module)
            assert ("ns::Late" in cls.INTERFACES, cls().answer(), cls.DIALECT.allows_inlining) == (True, 42, True)
            assert type(cls.DIALECT.materialize_constant(None, None)) is cls
            assert type(cls.DIALECT.materialize_cast(None, None)) is cls


def test_a_hook_that_an_edit_leaves_out_is_reported():
    gadget = odsgen.load(op_file("ops.td", make="new"))
    ir.implements(gadget.MakeOp.print)(lambda op, printer: None)
    with collect() as messages:
        edit('"new">;', '"new"> { let assemblyFormat = ?; }')
    assert [str(each) for each in messages] == [
        "ops.td: warning: the user hook `gadget.MakeOp.print` is not used: "
        "the definition of 'gadget.make' does not ask for it"
    ]


def test_defs_given_again_replace_their_earlier_version():
    loader.install([op_file("first.td", make="old", drop="old"), op_file("second.td", keep="old")])
    loader.install([op_file("first.td", make="new")])
    assert sorted(Context.current().load_dialect("gadget").operations) == ["gadget.keep", "gadget.make"]
    assert reads("gadget.make new")
    assert Context.current().op_class("gadget.drop") is None
