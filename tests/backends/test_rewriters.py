import ast
import subprocess
from pathlib import Path

import pytest

from odsgen.backends import ACTIONS, Options
from odsgen.diagnostics import Diagnostic
from odsgen.tablegen import evaluate

FILECHECK = Path(__file__).parents[1] / "filecheck"
INPUTS = FILECHECK / "patterns" / "Inputs"


def generate(action, path, **options):
    return ACTIONS[action].run(evaluate(path, [INPUTS]), Options(**options))


def rewriters(tmp_path, text, **options):
    path = tmp_path / "Rules.td"
    path.write_text(f'include "mlir/IR/PatternBase.td"\ninclude "CalcOps.td"\n{text}\n')
    return generate("gen-rewriters", path, **options)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("(Calc_NegOp $input), (Calc_NegOp $inptu)", r"3:44: .* unbound symbol 'inptu'; did you mean 'input'"),
        ("(Calc_AddOp $x), (Calc_NegOp $x)", r"3:12: .* argument number mismatch: 1 in pattern vs\. 2 in definition"),
        ("(Calc_DivModOp $x, $y), (Calc_NegOp $x)", "no enough values generated to replace root op"),
        ("(Calc_NegOp $x), (Calc_DivModOp $x, $x)", "both auxiliary and replacement values"),
        ("(Calc_NegOp:$x $y), (Calc_NegOp:$x $y)", "symbol 'x' bound more than once"),
        ("(Calc_NegOp:$x $y), (Calc_NegOp $x__1)", "'x' has 1 results, so there is no result #1"),
        ("(Calc_NegOp I32Attr:$x), (replaceWithValue $x)", "'I32Attr' stands for an operand"),
        ("(Calc_RoundOp $x, F32), (replaceWithValue $x)", "'F32' stands for an attribute"),
        ("(Calc_RoundOp $x, $how), (Calc_NegOp $how)", "the operand 'input' is given an attribute"),
        ("(Calc_RoundOp (either $x, $y)), (replaceWithValue $x)", "either can only be applied on operand"),
        ("(Calc_NegOp (variadic $x)), (replaceWithValue $x)", "only be applied on variadic operands"),
        ("(Calc_SumOp (Calc_NegOp $x)), (replaceWithValue $x)", "needs the `variadic` directive"),
        ("(Calc_NegOp $x), (Calc_CastOp $x, (returnType $x, $x))", "has 1 results, but `returnType` gives 2"),
        ("(Calc_NegOp $x), (Calc_ScaleOp $x, 3, ?, ?)", "for a constant, use ConstantAttr"),
        ("(Calc_NegOp $x), (F32 $x)", "'F32' is not an op"),
        ('(Calc_NegOp $x), (NativeCodeCall<"f($1)"> $x)', r"uses \$1, but is given 1 arguments"),
    ],
)
def test_a_bad_rule_is_a_located_error(tmp_path, rule, message):
    with pytest.raises(Diagnostic, match=message):
        rewriters(tmp_path, f"def : Pat<{rule}>;")


def test_text_stays_text(tmp_path):
    text = '"""); import os # {{ x }} \\N'
    rule = f"(Calc_NegOp $lambda), (Calc_CastOp (NativeCodeCall<[{{{text}}}]> $lambda), (location [{{{text}}}]))"
    tree = ast.parse(rewriters(tmp_path, f"def import : Pat<{rule}>;"))
    strings = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    assert sum(text in string for string in strings) == 2
    assert not any(isinstance(node, ast.Import) for node in ast.walk(tree))


def test_a_docstring_shows_the_name_of_an_op(tmp_path):
    text = rewriters(tmp_path, "def : Pat<(Calc_NegOp (Calc_NegOp:$inner $x)), (Calc_NegOp $inner)>;")
    assert '"""calc.neg(calc.neg:$inner($x)) -> calc.neg($inner)"""' in text


def test_a_result_type_that_only_cpp_knows_is_a_hook(tmp_path):
    code = rewriters(tmp_path, "def : Pat<(Calc_NegOp $x), (Calc_SubOp (Calc_CastOp $x), $x)>;")
    assert "@pattern(calc.NegOp, needs=(cast_result_types,))" in code


def test_ops_come_from_the_module_that_is_named(tmp_path):
    rule = "def : Pat<(Calc_NegOp $x), (replaceWithValue $x)>;"
    assert "from mine.dialects import sums\n" in rewriters(
        tmp_path, rule, dialect_modules={"calc": "mine.dialects.sums"}
    )


def test_report_lists_the_hooks_of_patterns_and_passes():
    assert "is_small: the C++ function `isSmall`" in generate("report", INPUTS / "CalcPatterns.td")
    assert "Label.run: the body of the pass 'label'" in generate("report", FILECHECK / "passes/Inputs/Passes.td")


@pytest.mark.parametrize(
    ("action", "path"),
    [("gen-rewriters", INPUTS / "CalcPatterns.td"), ("gen-pass-decls", FILECHECK / "passes/Inputs/Passes.td")],
)
def test_the_output_passes_ruff(action, path):
    root = Path(__file__).parents[2]
    command = ["ruff", "check", "--stdin-filename", root / "generated" / "output.py"]
    checked = subprocess.run(command, input=generate(action, path), capture_output=True, text=True, cwd=root)
    assert checked.returncode == 0, checked.stdout
