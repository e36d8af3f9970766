"""C++ of the kinds that other projects write: what is generated from it is right, and passes ruff and strict mypy."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from odsgen.cli import main

ROOT = Path(__file__).parents[2]
OPS = """
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/PatternBase.td"
def Lab : Dialect { let name = "lab"; }
def Lab_Row : TypeDef<Lab, "Row", [ShapedTypeInterface]> {
  let mnemonic = "row";
  let parameters = (ins "::mlir::Type":$elementType, "int64_t":$size);
}
def Narrow : Type<CPred<"widthOf($_self) == 2">>;
class Lab_Op<string name, dag parts, list<Trait> traits = []> : Op<Lab, name, traits> {
  let arguments = parts;
  let results = (outs I32:$output);
}
def PadOp : Lab_Op<"pad", (ins I32:$input, StrAttr:$mode)>;
def PackOp : Lab_Op<"pack", (ins TupleOf<[Narrow]>:$input)>;
def SumOp : Lab_Op<"sum", (ins Variadic<I32>:$terms), [
  PredOpTrait<"types agree", CPred<"llvm::equal($terms.getTypes(), $_op.getResultTypes())">>]>;
"""
RULES = """
include "Ops.td"
def IsEdge : Constraint<CPred<"mlir::cast<StringAttr>($0) == \\"edge\\"">>;
def Edge : Pat<(PadOp $x, $mode), (replaceWithValue $x), [(IsEdge $mode)]>;
def Alike : Constraint<CPred<"layoutOf($0) == layoutOf($1)">>;
def Merge : Pat<(PadOp:$old $x, $_), (PadOp $x, (NativeCodeCall<"getNoneType()">)), [(Alike $old, $x)],
                [(NativeCodeCall<"copyNotes($0)"> $old)]>;
def Named : Pat<(PadOp $x, $_), (PadOp $x, (NativeCodeCall<"StringAttr(layoutName($0))"> $x)), [(Alike $x, $x)]>;
def Whole : Pat<(PackOp $x), (NativeCodeCall<"constantLike(1, $0)"> $x)>;
def Half : Pat<(PackOp $x), (NativeCodeCall<"constantLike(0.5, $0)"> $x)>;
def Rest : Pat<(SumOp $terms), (NativeCodeCall<"addAll($0.begin() + 1, $0.end())"> $terms)>;
def First : Pat<(SumOp $terms), (NativeCodeCall<"zeroOf($0.getTypes()[0])"> $terms)>;
def SameMode : Constraint<CPred<"modeOf($1) == $0">>;
def UsualMode : Constraint<CPred<"$0 == usualMode($1)">>;
def Alone : Pat<(PadOp $x, $mode), (replaceWithValue $x), [(SameMode $mode, $x), (UsualMode $mode, $x)]>;
def Moded : Pat<(PackOp $x), (PadOp $x, (NativeCodeCall<"modeOf($0)"> $x), (returnType $x))>;
def Ones : Pat<(PadOp $x, $mode), (PadOp (NativeCodeCall<"onesOfType($0.getType())"> $x), $mode)>;
def Twos : Pat<(PadOp $x, $_), (NativeCodeCall<"twosOfType($0.getType())"> $x)>;
def Flat : Pat<(PadOp $x, $mode), (PadOp (PadOp (NativeCodeCall<"flatten($0)">:$flat $x), $mode,
                                         (returnType (NativeCodeCall<"$0.getType()"> $flat))), $mode)>;
"""


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    (folder / "Ops.td").write_text(OPS)
    (folder / "Rules.td").write_text(RULES)
    assert main(["--gen-package", str(folder), "-o", str(folder)]) == 0
    assert (folder / "ods_dialects/rules_patterns.py").exists()
    return folder


def run(package, *words):
    environment = os.environ | {"PYTHONPATH": str(package), "MYPYPATH": str(ROOT)}
    done = subprocess.run([sys.executable, *words], cwd=package, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_ruff(package):
    run(package, "-m", "ruff", "check", "--config", ROOT / "pyproject.toml", "ods_dialects")


def test_mypy(package):
    run(package, "-m", "mypy", "--strict", "--follow-imports=silent", "ods_dialects")


def test_a_string_attribute_equals_its_text(package):
    program = """from ods_dialects import lab, rules_patterns
from odsgen.ir import parse_module, rewrite
pad = '"lab.pad"(%a) <{{mode = "{}"}}> : (i32) -> i32'
module = parse_module(f"func.func @f(%a: i32) {{ {pad.format('edge')} {pad.format('wrap')} return }}")
rewrite.apply_patterns(module, [rules_patterns.edge])
print([op.mode for op in module.walk() if isinstance(op, lab.PadOp)])"""
    assert run(package, "-c", program) == "['wrap']\n"


@pytest.mark.parametrize(
    ("pattern", "hook", "pads"), [("ones", "ones_of_type", 1), ("twos", "twos_of_type", 0), ("flat", "flatten", 2)]
)
def test_a_hook_may_give_a_value_whatever_its_name(package, pattern, hook, pads):
    program = f"""from ods_dialects import lab, rules_patterns
from odsgen.ir import implements, parse_module, rewrite, verify
module = parse_module('''func.func @f(%a: i32, %b: i32) -> i32 {{
  %0 = "lab.pad"(%a) <{{mode = "edge"}}> : (i32) -> i32
  return %0 : i32 }}''')
(pad,) = [op for op in module.walk() if isinstance(op, lab.PadOp)]
a, b = pad.parent_block.arguments
implements(rules_patterns.{hook})(lambda _: b)
@rewrite.pattern(lab.PadOp)
def once(op, rewriter):
    return op is pad and rules_patterns.{pattern}.rewrite(op, rewriter)
rewrite.apply_patterns(module, [once])
verify(module)
print(len([*a.users]), len([*b.users]), sum(isinstance(op, lab.PadOp) for op in module.walk()))"""
    assert run(package, "-c", program) == f"0 1 {pads}\n"
