import ast
import subprocess
import types
from pathlib import Path

import pytest

import odsgen
from odsgen.backends import ACTIONS, Options
from odsgen.diagnostics import Diagnostic, collect
from odsgen.ir import Context, IntegerAttr, i32, implements, parse_module
from odsgen.ir.rewrite import apply_patterns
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
    assert "@pattern(calc.NegOp, needs=(cast_result_types,), " in code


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


OVEN = """
include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
def Oven : Dialect { let name = "oven"; }
def Low : I32EnumAttrCase<"low", 0>;
def High : I32EnumAttrCase<"high", 1>;
def Heat : I32EnumAttr<"Heat", "", [Low, High]>;
class Step<string name, dag inputs, list<Trait> traits = []> : Op<Oven, name, traits> {
  let arguments = inputs;
  let results = (outs AnyType:$out);
}
def IsThree : Constraint<CPred<"$0.getInt() == 3">>;
def Next : NativeCodeCall<"$_builder.getI32IntegerAttr($0.getInt() + 1)">;
"""


class Oven:
    """Some definitions, and the rules among them."""

    def __init__(self, path):
        odsgen.load(path)
        self.rules = types.ModuleType("rules")
        exec(generate("gen-rewriters", path), vars(self.rules))

    def rewrite(self, properties=""):
        """The ops that one `oven.a` becomes, with their attributes."""
        module = parse_module(f'%0 = "oven.a"() <{{{properties}}}> : () -> i32')
        with collect() as self.warnings:
            apply_patterns(module, self.rules.PATTERNS)
        ops = module.regions[0].entry
        return " ".join(str(word) for op in ops for word in (op.OPERATION_NAME, *op.attributes.values()))


@pytest.fixture
def load_oven(tmp_path):
    def load(text):
        (tmp_path / "Oven.td").write_text(OVEN + text)
        return Oven(tmp_path / "Oven.td")

    with Context():
        yield load


THREE = 'DefaultValuedOptionalAttr<I32Attr, "3">'
ZERO = 'DefaultValuedOptionalAttr<I32Attr, "0">'
MAYBE = "OptionalAttr<I32Attr>"
FIVE = 'DefaultValuedProp<OptionalProp<I32Prop, 0>, "5">'


def one_argument(old, new, rule):
    return f'def A : Step<"a", (ins {old}:$k)>; def B : Step<"b", (ins {new}:$k)>; def : Pat<{rule}>;'


@pytest.mark.parametrize(
    ("old", "new", "rule", "when_absent"),
    [
        (THREE, ZERO, "(A $k), (B $k)", "oven.b 3 : i32"),
        (THREE, "I32Attr", "(A I32Attr:$k), (B $k)", "oven.b 3 : i32"),
        (THREE, ZERO, '(A ConstantAttr<I32Attr, "3">:$k), (B $k)', "oven.b 3 : i32"),
        (THREE, ZERO, '(A ConstantAttr<I32Attr, "0">:$k), (B $k)', "oven.a"),
        (THREE, ZERO, "(A IsNullAttr:$k), (B $k)", "oven.a"),
        (THREE, ZERO, "(A $k), (B $k), [(IsThree $k)]", "oven.b 3 : i32"),
        (THREE, ZERO, "(A $k), (B (Next $k))", "oven.b 4 : i32"),
        ('DefaultValuedOptionalAttr<Heat, "Heat::high">', "Heat", "(A High:$k), (B $k)", "oven.b 1 : i32"),
        (MAYBE, MAYBE, "(A $k), (B $k)", "oven.b"),
        (MAYBE, MAYBE, "(A AnyAttr:$k), (B $k)", "oven.b"),
        (MAYBE, MAYBE, "(A IsNullAttr:$k), (B $k)", "oven.b"),
        (MAYBE, MAYBE, "(A AttrConstraint<Or<[IsNullAttr.predicate, I32Attr.predicate]>>:$k), (B $k)", "oven.b"),
        (MAYBE, MAYBE, f"(A {MAYBE}:$k), (B $k)", "oven.a"),
        (MAYBE, MAYBE, "(A $k), (B $k), [(I32Attr:$k)]", "oven.a"),
        (MAYBE, MAYBE, '(A $k), (B (NativeCodeCall<"$0 ? $0 : $_builder.getI32IntegerAttr(1)"> $k))', "oven.b 1 : i32"),
        ("UnitAttr", "UnitAttr", "(A $k), (B $k)", "oven.b"),
        ("UnitAttr", "UnitAttr", "(A ConstUnitAttr:$k), (B $k)", "oven.a"),
        ("UnitAttr", "UnitAttr", "(A $k), (B ConstUnitAttr)", "oven.b unit"),
        ("UnitAttr", "UnitAttr", '(A $k), (B ConstantAttr<UnitAttr, "false">)', "oven.b"),
        ("UnitAttr", "UnitAttr", '(A ConstantAttr<UnitAttr, "false">:$k), (B $k)', "oven.a"),
        ('DefaultValuedOptionalStrAttr<StrAttr, "hot">', "StrAttr", "(A $k), (B $k)", 'oven.b "hot"'),
        (
            'DefaultValuedOptionalAttr<BoolAttr, "false">',
            'DefaultValuedOptionalAttr<BoolAttr, "true">',
            "(A $k), (B $k)",
            "oven.b false",
        ),
        ('DefaultValuedOptionalAttr<I64ArrayAttr, "{}">', "I64ArrayAttr", "(A $k), (B $k)", "oven.b []"),
        ("UnitAttr", "UnitAttr", "(A UnitAttr:$k), (B $k)", "oven.a"),
        ('DefaultValuedProp<I32Prop, "3">', 'DefaultValuedProp<I32Prop, "0">', "(A $k), (B $k)", "oven.b 3 : i32"),
        ("OptionalProp<I32Prop>", FIVE, "(A $k), (B $k)", "oven.b []"),
        ("UnitProp", "UnitProp", '(A ConstantProp<UnitProp, "false">:$k), (B $k)', "oven.b"),
        ("UnitProp", "UnitProp", '(A ConstantProp<UnitProp, "true">:$k), (B $k)', "oven.a"),
    ],
)
def test_a_rule_sees_an_absent_attribute_as_mlir_does(load_oven, old, new, rule, when_absent):
    oven = load_oven(one_argument(old, new, rule))
    assert (oven.rewrite(), oven.warnings) == (when_absent, [])


@pytest.mark.parametrize(
    ("old", "default"),
    [
        ('DefaultValuedOptionalAttr<I32Attr, "kRack">', IntegerAttr(i32, 7)),
        ('DefaultValuedAttr<I32Attr, "kRack">', IntegerAttr(i32, 7)),
        ('DefaultValuedProp<I32Prop, "kRack">', 7),
    ],
)
def test_a_default_that_needs_cpp_is_a_hook_for_the_ops_that_lack_the_attribute(load_oven, old, default):
    oven = load_oven(one_argument(old, old.replace("kRack", "0"), "(A $k), (B $k)"))
    assert (oven.rewrite("k = 2 : i32"), oven.warnings) == ("oven.b 2 : i32", [])
    assert oven.rewrite() == "oven.a"
    assert "default_a_k" in str(oven.warnings[0])
    implements(oven.rules.default_a_k)(lambda: default)
    assert oven.rewrite() == "oven.b 7 : i32"


@pytest.mark.parametrize(
    ("traits", "format", "hook"),
    [
        ("InferTypeOpInterface", "?", "B.infer_return_types"),
        ('TypesMatchWith<"", "x", "out", "getWider($_self)">', "?", "get_wider"),
        (
            'InferTypeOpInterface, AllTypesMatch<["x", "out"]>',
            '"operands attr-dict `:` type(operands)"',
            "B.infer_return_types",
        ),
    ],
)
def test_a_rule_is_off_while_a_new_op_cannot_infer_its_type(load_oven, traits, format, hook):
    oven = load_oven(f"""
        def A : Step<"a", (ins)>;
        def B : Step<"b", (ins Variadic<I32>:$a, I32:$x, Variadic<I32>:$b), [SameVariadicOperandSize, {traits}]> {{
          let assemblyFormat = {format};
        }}
        def C : Step<"c", (ins AnyType:$x)>;
        def Dough : Op<Oven, "dough"> {{ let results = (outs I32); }}
        def : Pat<(A), (C (B (variadic), (Dough), (variadic)))>;""")
    assert oven.rewrite() == "oven.a"
    assert hook in str(oven.warnings[0])
