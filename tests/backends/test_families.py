"""Ops of one family share a base, and each can still be changed alone."""

import ast
import inspect
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest

from ods_dialects import arith
from odsgen.backends import ACTIONS, Options
from odsgen.ir import Context, MissingHook, Operation, implements, is_implemented, original, parse_module, to_text
from odsgen.tablegen import evaluate

HERE = Path(__file__).parent
FAMILY = HERE / "family.td"
TEXT = """module {
  %0 = "ext.value"() : () -> i32
  %1 = calc.add %0, %0 : i32
  %2 = calc.sub %0, %0 : i32
}
"""


def generate(action="gen-op-decls", **options):
    return ACTIONS[action].run(evaluate(FAMILY), Options(**options))


def load(**options):
    module = ModuleType("calc")
    exec(generate(**options), vars(module))
    return module


@pytest.fixture
def calc():
    module = load()
    with Context(allow_unregistered=True) as context:
        context.add_dialect(module.DIALECT)
        yield module


def repeated_lines(source):
    lines, seen, count = source.splitlines(), set(), 0
    for cls in (node for node in ast.parse(source).body if isinstance(node, ast.ClassDef)):
        for method in (node for node in cls.body if isinstance(node, ast.FunctionDef)):
            own = lines[min(node.lineno for node in (method, *method.decorator_list)) - 1 : method.end_lineno]
            text = "".join("".join(own).replace("@ir.per_op", "").split())
            count += len(own) if text in seen else 0
            seen.add(text)
    return count


def test_under_a_tenth_of_arith_repeats_an_earlier_method():
    source = inspect.getsource(arith)
    assert 0 < repeated_lines(source) < len(source.splitlines()) / 10


def test_output(golden):
    golden(HERE / "golden" / "family.gen-op-decls.golden", generate())


def bases(cls):
    return [base.__name__ for base in cls.__mro__[1 : cls.__mro__.index(Operation)]]


def test_a_base_is_named_after_its_td_class_or_else_its_first_op(calc):
    assert bases(calc.AddOp) == bases(calc.MulOp) == ["_LikeAddOp", "_BinaryOp"]
    assert bases(calc.PowOp) == ["_BinaryOp"]
    assert bases(calc.ExitOp) == []


def test_a_stub_that_many_families_ask_for_has_a_base_of_its_own():
    assert "_HasCanonicalizationPatterns" in bases(arith.MulFOp)
    assert not hasattr(arith.AddFOp, "canonicalization_patterns")
    assert (is_implemented(arith.AddIOp.fold), arith.AddIOp.fold is arith.AddFOp.fold) == (True, False)


def test_an_op_has_no_stub_that_only_its_siblings_ask_for(calc):
    assert [name for name, cls in calc.DIALECT.operations.items() if hasattr(cls, "verify")] == ["calc.sub"]


def test_only_the_selected_ops_make_a_family():
    assert bases(load(selects=lambda name: name == "calc.sub").SubOp) == []
    assert bases(load(selects=lambda name: name in ("calc.sub", "calc.mul")).SubOp) == ["_BinaryOp"]


def test_an_override_touches_one_op(calc):
    @implements(calc.AddOp.print)
    def print_add(op, printer):
        original(calc.AddOp.print)(op, printer)
        printer.write(" checked")

    @implements(calc.SubOp.parse)
    def parse_sub(parser):
        parser.expect("exact")
        return original(calc.SubOp.parse)(parser)

    printed = to_text(parse_module(TEXT.replace("calc.sub", "calc.sub exact")))
    assert printed == TEXT.replace("i32\n  %2", "i32 checked\n  %2")


def test_a_replaced_constructor_touches_one_op(calc):
    value, *_ = parse_module(TEXT).regions[0].entry

    @implements(calc.MulOp.__init__)
    def square(op, operand):
        original(calc.MulOp.__init__)(op, operand, operand)

    assert calc.MulOp(value).operands == calc.AddOp(value, value).operands


def test_a_hook_touches_one_op(calc):
    _, add, sub = parse_module(TEXT).regions[0].entry
    implements(calc.AddOp.fold)(lambda op, constants: op.lhs)
    assert add.fold([None, None]) is add.lhs
    assert (is_implemented(add.fold), is_implemented(sub.fold)) == (True, False)
    with pytest.raises(MissingHook, match=r"`calc\.SubOp\.fold`"):
        sub.fold([None, None])


def test_mypy_checks_the_bases_and_the_hooks_of_each_op(tmp_path):
    (tmp_path / "calc.py").write_text(generate())
    hooks = generate("gen-op-defs", dialect_modules={"calc": "calc"})
    fold = "\n@implements(calc.AddOp.fold)\ndef fold_{}(op: {}, constants: object, /) -> None: ...\n"
    annotations = ["calc.AddOp", "calc.AddOp | calc.ExitOp", "calc.SubOp"]
    (tmp_path / "hooks.py").write_text(hooks + "".join(fold.format(*each) for each in enumerate(annotations)))
    command = [sys.executable, "-m", "mypy", "--no-error-summary", tmp_path / "calc.py", tmp_path / "hooks.py"]
    [error] = subprocess.run(command, cwd=HERE.parents[1], capture_output=True, text=True).stdout.splitlines()
    assert 'incompatible type "Callable[[SubOp, object], None]"' in error
