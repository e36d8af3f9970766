"""Implementing hooks, and doing without them."""

from types import ModuleType

import pytest

import odsgen
from odsgen import ir
from odsgen.diagnostics import collect

DEFINITION = """
include "mlir/IR/OpBase.td"
def D : Dialect { let name = "NAME"; }
def PlainOp : Op<D, "plain"> { let assemblyFormat = "attr-dict"; let hasVerifier = 1; }
def ByHandOp : Op<D, "by_hand"> { let hasCustomAssemblyFormat = 1; }
"""


@pytest.fixture
def dialect(tmp_path, request):
    (tmp_path / "Ops.td").write_text(DEFINITION.replace("NAME", "hooked") + f"// {request.node.name}")
    with ir.Context():
        yield odsgen.load(tmp_path / "Ops.td")


def test_a_missing_verifier_warns_once(dialect):
    with collect() as messages:
        ir.parse_module("hooked.plain hooked.plain")
    assert [message.severity for message in messages] == ["warning"]
    assert "`hooked.PlainOp.verify`" in messages[0].message


def test_a_missing_verifier_is_an_error_if_strict(dialect):
    ir.Context.current().strict = True
    with pytest.raises(ir.MissingHook, match=r"1:1: error: the hook `hooked\.PlainOp\.verify`"):
        ir.parse_module("hooked.plain")


def test_a_verifier_runs_once_implemented(dialect):
    assert not ir.is_implemented(dialect.PlainOp.verify)

    @ir.implements(dialect.PlainOp.verify)
    def refuse(op):
        raise op.op_error("is refused")

    assert ir.is_implemented(dialect.PlainOp.verify)
    with pytest.raises(ir.Diagnostic, match=r"'hooked\.plain' op is refused"):
        ir.parse_module("hooked.plain")


def test_missing_syntax_leaves_the_generic_form(dialect):
    assert '"hooked.by_hand"() : () -> ()' in str(ir.parse_module('"hooked.by_hand"() : () -> ()'))
    with pytest.raises(ir.Diagnostic, match=r"hooked\.ByHandOp\.parse"):
        ir.parse_module("hooked.by_hand")


def test_the_last_replacement_wins_and_can_call_the_generated_code(dialect):
    ir.implements(dialect.PlainOp.verify)(lambda op: None)
    for word in ("first", "second"):

        @ir.implements(dialect.PlainOp.parse)
        def parse(parser, word=word):
            parser.expect(word)
            return ir.original(dialect.PlainOp.parse)(parser)

    assert "hooked.plain {kept}" in str(ir.parse_module("hooked.plain second {kept}"))


def test_only_what_the_definition_has_is_a_hook(dialect):
    with pytest.raises(ir.Diagnostic, match="is no hook"):
        ir.implements(dialect.PlainOp.erase)(lambda op: None)


def test_a_module_for_a_later_runtime_is_refused():
    with pytest.raises(ir.Diagnostic, match="needs version 1000 of odsgen's runtime"):
        ir.require_runtime(1000)


FAMILY = """
from __future__ import annotations
from odsgen.ir import Dialect, Operation, hook, require_runtime
class _Base(Operation):
    @classmethod
    def parse(cls, parser, /): return cls.create()
    def print(self, printer, /): pass
    @hook
    def verify(self, /) -> None: raise NotImplementedError
class AOp(_Base): OPERATION_NAME = "family.a"
class BOp(_Base): OPERATION_NAME = "family.b"
DIALECT = Dialect("family", operations=[AOp, BOp])
"""


def test_what_an_op_inherits_from_its_family_is_its_own():
    family = ModuleType("family")
    exec(FAMILY, vars(family))
    with ir.Context() as context, collect():
        context.add_dialect(family.DIALECT)
        ir.implements(family.AOp.verify)(lambda op: None)
        ir.implements(family.AOp.print)(lambda op, printer: printer.write(" mine"))
        ir.implements(family.AOp.parse)(lambda parser: parser.expect("mine") or ir.original(family.AOp.parse)(parser))
        assert "family.a mine\n  family.b\n" in str(ir.parse_module("family.a mine family.b"))
        assert ir.is_implemented(family.AOp.verify)
        assert not ir.is_implemented(family.BOp.verify)
        assert list(context.unchecked) == ["family.BOp.verify"]
        with pytest.raises(ir.Diagnostic, match="a base that ops share"):
            ir.implements(family._Base.verify)(lambda op: None)
