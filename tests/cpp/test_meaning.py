"""Translated C++ means what the C++ means, or else is a hook. test_against_gxx.py has the arithmetic."""

from types import ModuleType

import pytest

import odsgen
from odsgen.backends import ACTIONS, Options
from odsgen.cli import main
from odsgen.diagnostics import Diagnostic, collect
from odsgen.ir import Context, i32, implements, parse_module, parse_type
from odsgen.ir.rewrite import apply_patterns
from odsgen.tablegen import evaluate

HEADER = """
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/PatternBase.td"
def D : Dialect {
  let name = "d";
  let cppNamespace = "::d";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}
def Mode : I32Enum<"Mode", "", [I32EnumCase<"a", 1>]> { let cppNamespace = "::d"; }
def ModeAttr : EnumAttr<D, Mode, "mode">;
class T<string name> : TypeDef<D, name> { let mnemonic = !tolower(name); }
class Checked<string name, code test, dag parts = (ins)> : Op<D, name, [PredOpTrait<"it holds", CPred<test>>]> {
  let arguments = parts;
}
"""


@pytest.fixture
def source(tmp_path):
    def write(definitions):
        (path := tmp_path / "d.td").write_text(HEADER + definitions)
        return path

    with Context(allow_unregistered=True), collect():
        yield write


def generate(action, path):
    return ACTIONS[action].run(evaluate(path), Options())


def needed_hooks(path):
    return [
        line.split(": ")[1].removeprefix("d.")
        for line in generate("report", path).splitlines()
        if "(no hook)" not in line
    ]


def is_valid(text):
    try:
        parse_module(text)
    except Diagnostic:
        return False
    return True


@pytest.mark.parametrize(
    ("cpp", "python"),
    [
        ("$a < $xs.size()", "predicates.unsigned(self.a, 32) >= len(self.xs)"),
        ("$s == $xs.size()", "self.s != len(self.xs)"),
        ("$s + 1 > $u", "self.s + 1 <= self.u"),
        ("$u * 2 + 1 < $xs.size() / 2", "self.u * 2 + 1 >= len(self.xs) // 2"),
        ("$xs.size() - 1 - $u > 2", "predicates.unsigned(len(self.xs) - 1 - self.u, 64) <= 2"),
        ("$s >= 0 && $s < $xs.size()", "not (self.s >= 0 and self.s < len(self.xs))"),
        ("$xs.size() < 1 || $xs.size() - 1 > $u", "not (len(self.xs) < 1 or len(self.xs) - 1 > self.u)"),
        ("($a & 7) == (1 << 2)", "self.a & 7 != 4"),
    ],
)
def test_numbers_wrap_only_where_they_might_not_fit(source, cpp, python):
    path = source(f'def : Checked<"a", "{cpp}", (ins I32Attr:$a, SI32Attr:$s, UI8Attr:$u, Variadic<I1>:$xs)>;')
    assert f"if {python}:" in generate("gen-op-decls", path)


@pytest.mark.parametrize(
    ("type", "default", "value"),
    [
        ("unsigned", "~0u", 2**32 - 1),
        ("unsigned", "-1", 2**32 - 1),
        ("int8_t", "200", -56),
        ("int64_t", "-1u", 2**32 - 1),
        ("uint64_t", "std::numeric_limits<uint64_t>::max()", 2**64 - 1),
        ("int", "2.9", 2),
        ("int", "true", 1),
        ("bool", "2", True),
        ("double", "1 / 2", 0.0),
        ("double", "0.1f", 0.10000000149011612),
        ("float", "0.1f", 0.1),
        ("::llvm::ArrayRef<uint8_t>", "{-1, 256}", (255, 0)),
    ],
)
def test_a_default_has_the_type_of_its_parameter(source, type, default, value):
    parameter = f'DefaultValuedParameter<"{type}", "{default}">:$x'
    found = odsgen.load(source(f'def Box : T<"Box"> {{ let parameters = (ins {parameter}); }}')).BoxType().x
    assert repr(found) == repr(value)


@pytest.mark.parametrize(
    ("attribute", "default"),
    [
        *(("I32Attr", code) for code in ("1/0", "1 % (2 - 2)", "1 << -1", "1 << 4000000000", "2147483647 + 1")),
        *(("I32Attr", code) for code in ("(int)1e30", "ArrayRef<int>({1})[3]", "1.5 % 2", "~1.5", '\\"a\\" - 1')),
        ("TypeAttr", "$_builder.getFunctionType({}, {}).getInput(0)"),
        ("TypeAttr", "cast<VectorType>($_builder.getF32Type())"),
        ("AnyAttr", "$_builder.getIntegerAttr($_builder.getF32Type(), 1)"),
        ("DenseI64ArrayAttr", "SmallVector<int64_t>(1l << 40, 0)"),
        ("ModeAttr", "Mode(7)"),
        ("DenseI64ArrayAttr", '{\\"a\\"}'),
    ],
)
def test_a_default_that_has_no_value_is_reported(source, attribute, default):
    path = source(
        f'def A : Op<D, "a"> {{ let arguments = (ins DefaultValuedOptionalAttr<{attribute}, "{default}">:$x); }}'
    )
    assert "is not filled in" in generate("report", path)
    assert main(["--gen-dialect-doc", str(path), "-o", str(path.with_suffix(".md"))]) == 0
    assert odsgen.load(path).A().x is None


@pytest.mark.parametrize("code", ["1 / $n > 0", "(1 << ($n - 1)) > 0", "$xs[$n - 1] > 0", "(int)(1.0 / $n) > 0"])
def test_what_is_undefined_fails_the_predicate(source, code):
    odsgen.load(source(f'def : Checked<"a", "{code}", (ins SI32Attr:$n, DenseI64ArrayAttr:$xs)>;'))
    assert [is_valid(f'"d.a"() <{{n = {n} : si32, xs = array<i64: 5>}}> : () -> ()') for n in (1, 0)] == [True, False]


BELOW = "< $_op.getNumOperands()"


@pytest.mark.parametrize(
    ("parts", "written"),
    [
        (
            f'let results = (outs Type<CPred<"$_self.getIntOrFloatBitWidth() {BELOW}">>);',
            '"d.a"(%s) : (%s) -> i1',
        ),
        (
            f'let arguments = !con(xs, (ins Attr<CPred<"cast<IntegerAttr>($_self).getInt() {BELOW}">>:$a));',
            '"d.a"(%s) <{a = 1}> : (%s) -> ()',
        ),
        (
            f'let arguments = !con(xs, (ins ConfinedProp<I64Prop, CPred<"$_self {BELOW}">>:$a));',
            '"d.a"(%s) <{a = 1}> : (%s) -> ()',
        ),
        (
            f'let regions = (region Region<CPred<"$_self.getBlocks().size() + 1 {BELOW}">>:$a);',
            '"d.a"(%s) ({}) : (%s) -> ()',
        ),
    ],
    ids=["type", "attribute", "property", "region"],
)
def test_a_constraint_that_reads_the_op_is_judged_for_each_op(source, parts, written):
    path = source(f'def : Op<D, "a"> {{ defvar xs = (ins Variadic<I1>:$xs); let arguments = xs; {parts} }}')
    odsgen.load(path)
    ops = [written % ("%0, %0", "i1, i1"), written % ("%0", "i1")]
    assert [is_valid(f'%0 = "x.y"() : () -> i1\n{op}') for op in ops] == [True, False]
    assert needed_hooks(path) == []


def test_a_method_is_that_of_its_receiver(source):
    dialect = odsgen.load(
        source("""
        let assemblyFormat = "`<` params `>`" in {
          def Strip : T<"Strip"> { let parameters = (ins "Type":$elementType, "unsigned":$width); }
          def Bus : T<"Bus"> {
            let parameters = (ins "unsigned":$bytes);
            let extraClassDeclaration = "bool isInteger() const; unsigned getWidth() const { return isF32() + 8; }";
          }
        }
        defvar x = (ins AnyType:$x);
        def : Checked<"a", "innerType($x).getElementType().isF32() && innerType($x).getWidth() == 3", x>;
        def : Checked<"b", "[](BusType t) { return t.isInteger() && t.getWidth() == 8 && !t.isF32(); }"
                           "(cast<BusType>($x.getType()))", x>;
        def : Checked<"c", "getType() == $x.getType()", x> { let extraClassDeclaration = "Type getType();"; }
        """)
    )
    implements(dialect.inner_type)(lambda value: value.type)
    implements(dialect.bus_type_is_integer)(lambda type: True)
    implements(dialect.bus_type_get_width)(lambda type: type.bytes * 8)
    implements(dialect.get_type)(lambda op: i32)
    Context.current().strict = True
    for op, good, *bad in [
        ("a", "!d.strip<f32, 3>", "!d.strip<f32, 4>", "!d.strip<i1, 3>", "i3"),
        ("b", "!d.bus<1>", "!d.bus<2>"),
        ("c", "i32", "i1"),
    ]:
        uses = {type: f'%0 = "x.y"() : () -> {type}\n"d.{op}"(%0) : ({type}) -> ()' for type in (good, *bad)}
        assert [type for type, text in uses.items() if is_valid(text)] == [good]


def test_a_function_of_the_dialect_is_not_llvms(source):
    assert needed_hooks(source('def : Checked<"a", "d::abs(1) == std::abs(-1)">;')) == ["abs_"]


def test_hooks_of_the_first_release_keep_their_names(source):
    path = source("""
        def Box : T<"Box"> { let parameters = (ins "APInt":$n); let assemblyFormat = "`<` $n `>`"; }
        class Giving<string name, code test> : Op<D, name> { let results = (outs Type<CPred<test>>); }
        def : Giving<"a_unsure", "cast<BoxType>($_self).getN() + 1 == 0 && later($_self)">;
        def : Giving<"a_without_value", "1 / 0">;
        def : Giving<"b_translated", "$_op.getNumOperands() == 0">;
        def : Giving<"c_loop", "for (;;) {}">;
        def : Giving<"d_traded", "isNice($_op, $_self)">;
        def : Checked<"e_method", "$n.getZExtValue() == 1", (ins IndexAttr:$n)>;
    """)
    unsure, without_value, *others = needed_hooks(path)
    assert others == ["check_predicate_", "is_nice"]
    dialect = odsgen.load(path)
    assert "getN() + 1" in getattr(dialect, unsure).__doc__
    assert "1 / 0" in getattr(dialect, without_value).__doc__
    assert "for (;;)" in dialect.check_predicate_.__doc__

    implements(dialect.later)(lambda type: False)
    implements(getattr(dialect, unsure))(lambda type: True)
    assert is_valid('"d.a_unsure"() : () -> !d.box<255>')

    implements(dialect.check_predicate)(lambda: False)
    implements(dialect.get_z_ext_value)(lambda number: 0)
    assert is_valid('"d.b_translated"() : () -> i1')
    assert [is_valid(f'"d.e_method"() <{{n = {n} : index}}> : () -> ()') for n in (1, 2)] == [True, False]

    def accepted():
        return [type for type in ("i1", "i32") if is_valid(f'"d.d_traded"() : () -> {type}')]

    implements(dialect.is_nice)(lambda op, type: op.results[0].type is parse_type("i1"))
    assert accepted() == ["i1"]
    implements(dialect.check_predicate_2)(lambda type: type is i32)
    assert accepted() == ["i32"]


STEP = """
def Step : Op<D, "step"> {
  let arguments = (ins Variadic<I32>:$xs, I8Attr:$a, I8Attr:$b, OptionalAttr<F32Attr>:$f);
  let results = (outs I32:$r);
}
def Done : Op<D, "done"> { let arguments = (ins AnyAttr:$value); let results = (outs I32:$r); }
"""


def rewritten(source, pattern, *attributes, hooks=lambda module: None):
    """The attribute of the `d.done` that each `d.step` becomes, or None where the pattern does not apply."""
    path = source(STEP + pattern)
    odsgen.load(path)
    module = ModuleType("rules")
    exec(generate("gen-rewriters", path), vars(module))
    hooks(module)
    steps = "".join(f'%{n} = "d.step"(%x) <{{{each}}}> : (i32) -> i32\n' for n, each in enumerate(attributes))
    ir = parse_module(f'%x = "x.y"() : () -> i32\n{steps}')
    apply_patterns(ir, module.PATTERNS)
    return [str(op.value) if op.OPERATION_NAME == "d.done" else None for op in ir.walk() if "d." in op.OPERATION_NAME]


def test_apints_wrap_in_patterns(source):
    pattern = """def : Pat<(Step $_, $a, $b, $_),
        (Done (NativeCodeCall<"$_builder.getIntegerAttr($0.getType(), ($0.getValue() * 2).lshr(1))"> $b)),
        [(Constraint<CPred<"$0.getValue() + $1.getValue() == 0 && $1.getValue().slt($0.getValue())">> $a, $b)]>;"""
    steps = [f"a = {a} : i8, b = {b} : i8" for a, b in ((1, -1), (-1, 1), (1, -2))]
    assert rewritten(source, pattern, *steps) == ["127 : i8", None, None]


def test_a_pattern_constraint_reads_the_op(source):
    pattern = """def Lane : AttrConstraint<CPred<"cast<IntegerAttr>($_self).getInt() < $_op.getNumOperands()">>;
        def : Pat<(Step $_, Lane:$a, $_, $_), (Done $a)>;"""
    steps = [f"a = {a} : i8, b = 0 : i8" for a in (0, 1)]

    def old_hooks(module):
        implements(module.check_predicate)(lambda attribute: False)

    assert rewritten(source, pattern, *steps) == ["0 : i8", None]
    assert rewritten(source, pattern, *steps, hooks=old_hooks) == ["0 : i8", None]


def test_a_result_that_has_no_value_is_an_error(source):
    quotient = "$_builder.getI64IntegerAttr($0.getInt() / $1.getInt())"
    pattern = f'def : Pat<(Step $_, $a, $b, $_), (Done (NativeCodeCall<"{quotient}"> $a, $b))>;'
    assert rewritten(source, pattern, "a = -7 : i8, b = 2 : i8") == ["-3 : i64"]
    with pytest.raises(Diagnostic, match=r"getInt\(\)\)` has no value here"):
        rewritten(source, pattern, "a = 1 : i8, b = 0 : i8")


def test_apfloats_round_in_patterns(source):
    test = "($0.getValue() * $0.getValue()).convertToDouble() == 0.1f * 0.1f"
    pattern = f'def : Pat<(Step $_, $_, $_, F32Attr:$f), (Done $f), [(Constraint<CPred<"{test}">> $f)]>;'
    steps = [f"a = 0 : i8, b = 0 : i8, f = {f} : f32" for f in (0.1, 0.2)]
    assert rewritten(source, pattern, *steps) == ["1.000000e-01 : f32", None]


def test_the_default_of_a_pass_option_has_its_type(source):
    option = 'Option<"limit", "limit", "unsigned", "-1", "">'
    path = source(f'include "mlir/Pass/PassBase.td"\ndef P : Pass<"p"> {{ let options = [{option}]; }}')
    assert "limit: int = option(4294967295" in generate("gen-pass-decls", path)
