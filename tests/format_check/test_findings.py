"""Each format here misbehaves, or does not, when mlir-tblgen 22 compiles it."""

import re
from pathlib import Path

import pytest

from odsgen.cli import main

PRELUDE = """
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
def D : Dialect { let name = "d"; let cppNamespace = "::d"; }
let cppNamespace = "::d" in {
  def Side : I32Enum<"Side", "side", [I32EnumCase<"Left", 0, "left">, I32EnumCase<"Right", 1, "right">]>;
  def Old : I32BitEnumAttr<"Old", "old", [I32BitEnumAttrCaseBit<"A", 0, "a">, I32BitEnumAttrCaseBit<"B", 1, "b">]>;
  def Set : I32BitEnum<"Set", "set", [I32BitEnumCaseBit<"R", 0, "r">, I32BitEnumCaseBit<"W", 1, "w">]> {
    let separator = ", ";
  }
}
def SideAttr : EnumAttr<D, Side, "side"> { let assemblyFormat = "`<` $value `>`"; }
def SetAttr : EnumAttr<D, Set, "set">;
"""
SIZED = "[AttrSizedOperandSegments]"
MAYBE_INT, MAYBE_SIDE = "OptionalAttr<I32Attr>", "OptionalAttr<SideAttr>"
ZERO, INTS = 'DefaultValuedParameter<"int", "0">', 'ArrayRefParameter<"int">'


def op(arguments, format, traits="[]", more=""):
    return f'def X : Op<D, "x", {traits}> {{ let arguments = (ins {arguments}); {more} FORMAT }}', format


def attribute(parameters, format):
    return f'def X : AttrDef<D, "X"> {{ let mnemonic = "x"; let parameters = (ins {parameters}); FORMAT }}', format


FAULTY = {
    "the group of $a": op(f"{MAYBE_INT}:$a, {MAYBE_INT}:$b", "(`,` `a` $a^)? (`,` `b` $b^)? attr-dict"),
    "comma that follows is read as part of $a": op("Variadic<I32>:$a, I32Attr:$b", "$a `,` `b` $b attr-dict"),
    "the next op is read as $a": op("Variadic<I32>:$a", "$a attr-dict"),
    "type($a) is empty": op("Variadic<AnyType>:$a", "`(` $a `)` attr-dict `:` type($a)"),
    "$a is optional here": op(f"{MAYBE_SIDE}:$a", "($a^)? `end` attr-dict"),
    "$b is optional here": op("OptionalAttr<DenseI64ArrayAttr>:$b", "($b^)? `end` attr-dict"),
    "$c is optional here": op(f"{MAYBE_SIDE}:$c", "oilist(`c` $c) attr-dict"),
    "$a is absent": op(f"{MAYBE_INT}:$a", "`a` $a attr-dict"),
    "$b would be left out": op(f"{MAYBE_INT}:$a, UnitAttr:$u, Optional<I32>:$b", "(`a` $a^ `[` $b `]`)? attr-dict"),
    "no place for $a": op("I32Prop:$a", "attr-dict"),
    "printed bare": op("Old:$a", "$a attr-dict"),
    "more of $a": op("SetAttr:$a, I32Attr:$b", "$a `,` $b attr-dict"),
    "result number of $a": op("I32:$a, SideAttr:$b", "$a qualified($b) attr-dict"),
    "read as the dictionary": op("I32:$a", "attr-dict `{` $a `}`"),
    "no space between": op("", "`a` `` `b` attr-dict"),
    "prints operandSegmentSizes": op(
        "Variadic<I32>:$a, Variadic<I32>:$b", "`(` operands `)` prop-dict attr-dict `:` type(operands)", SIZED
    ),
    "group of $b": attribute(f'"int":$a, {ZERO}:$b, {ZERO}:$c', "`<` params `>`"),
    "$a is left out": attribute('OptionalParameter<"::mlir::Type">:$a, "int":$b', "`<` ($a^ `,`)? $b `>`"),
    "$b is left out": attribute(f'"int":$a, {ZERO}:$b', "`<` $a `x` $b `>`"),
    "read as part of $a": attribute(f'{INTS}:$a, "int":$b', "`<` struct(params) `>`"),
    "no place for $b": attribute(f'"int":$a, {ZERO}:$b', "`<` $a `>`"),
}
SOUND = {
    "distinct keywords": op(f"{MAYBE_INT}:$a, {MAYBE_SIDE}:$b", "(`a` $a^)? (`b` $b^)? attr-dict"),
    "closed list": op("Variadic<I32>:$a, I32Attr:$b", "`(` $a `)` `,` $b attr-dict"),
    "terminator": op("Variadic<AnyType>:$a", "attr-dict ($a^ `:` type($a))?", "[Terminator]"),
    "qualified": op(f"{MAYBE_SIDE}:$a, UnitAttr:$b", "oilist(`a` qualified($a) | `b` $b) attr-dict"),
    "derived sizes": op("Variadic<I32>:$a, Variadic<I32>:$b", "`(` $a `)` `(` $b `)` prop-dict attr-dict", SIZED),
    "inferred": op(
        "AnyRankedTensor:$a",
        "$a attr-dict `:` type($a)",
        '[TypesMatchWith<"", "a", "r", "::llvm::cast<::mlir::ShapedType>($_self).getElementType()">]',
        "let results = (outs AnyType:$r);",
    ),
    "region": op("", "(`then` $r^)? attr-dict", more="let regions = (region AnyRegion:$r);"),
    "std::optional": attribute('OptionalParameter<"std::optional<int>">:$a', "`<` ($a^ `x`)? `>`"),
    "optional list": attribute('OptionalArrayRefParameter<"int">:$a', "(`<` $a^ `>`)?"),
    "struct": attribute(f'{ZERO}:$a, StringRefParameter<>:$b, "::d::SideAttr":$c', "`<` struct(params) `>`"),
}


@pytest.fixture
def check(tmp_path, capsys):
    def run(definition, format, *flags):
        path = Path(tmp_path, "d.td")
        path.write_text(PRELUDE + definition.replace("FORMAT", f"let assemblyFormat = [{{{format}}}];"))
        status = main(["--check-formats", str(path), *flags])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize("problem", FAULTY)
def test_a_fault_is_found_and_the_suggested_format_has_none(check, problem):
    definition, format = FAULTY[problem]
    status, summary, messages = check(definition, format)
    assert (status, "; 1 with findings" in summary) == (1, True)
    assert re.search(rf"d\.td:15:\d+: error: '#?d\.x' .*{re.escape(problem)}", messages)

    suggested, exception = re.search(
        r"reads back with: (.*?)( \(but for what no format can fix\))?\n", messages
    ).groups()
    errors = re.findall("error: .*", check(definition, suggested)[2])
    assert ["is empty" in error for error in errors] == [True] * bool(exception)


@pytest.mark.parametrize(
    ("subject", "suggested"),
    [
        (op("Optional<I32>:$a", "(`,`) : (`,` $a^)? attr-dict"), "(`a` ) : (`,` $a^)? attr-dict"),
        (op("Variadic<I32>:$a", "$a `,` custom<Rest>() attr-dict"), "`(` $a `)` `,` custom<Rest>() attr-dict"),
        (attribute(f"{ZERO}:$a", ""), "(`a` $a^)? ``"),
    ],
)
def test_a_format_with_an_empty_part_gets_a_suggestion(check, subject, suggested):
    assert f"reads back with: {suggested}\n" in check(*subject)[2]


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_format_passes(check, name):
    status, summary, messages = check(*SOUND[name])
    assert (status, messages) == (0, "")
    assert re.fullmatch(r"d: 3 formats, \d+ instances; none with findings\n", summary)


def test_an_old_style_enum_needs_keywords(check):
    enum = 'def Size : I32EnumAttr<"Size", "size", [I32EnumAttrCase<"Big", 0, "8k">]> { let genSpecializedAttr = 0; }'
    status, _, messages = check(enum + 'def X : EnumAttr<D, Size, "x"> { FORMAT }', "`<` $value `>`")
    assert (status, "MLIR prints: x<8k>" in messages, "define the enum with I32Enum" in messages) == (1, True, True)


def test_a_list_may_have_to_fit_a_shape(check):
    trait = '[ShapedTypeMatchesElementCountAndTypes<"r", "a">]'
    results = "let results = (outs AnyFixedVectorOfNonZeroRank:$r);"
    assert check(*op("Variadic<AnyType>:$a", "$a attr-dict `:` type($r)", trait, results))[::2] == (0, "")


def test_the_verdicts_are_the_same_on_mlirs_base_files(check, mlir):
    flags = "-I", str(mlir.include_dir)
    assert check(*FAULTY["$a is optional here"], *flags)[0] == 1
    assert check(*SOUND["struct"], *flags)[0] == 0


def test_types_are_searched_for_until_the_traits_hold(check):
    traits = '[AllTypesMatch<["a", "c"]>, AllShapesMatch<["a", "b"]>]'
    arguments = "VectorOfLengthAndType<[7], [F16]>:$a, VectorOfNonZeroRankOf<[I1]>:$b, AnyType:$c"
    _, _, messages = check(
        *op(f"{arguments}, Variadic<I32>:$d", "$a $b $c `:` type($a) `,` type($b) attr-dict $d", traits)
    )
    assert "(vector<7xf16>, vector<7xi1>, vector<7xf16>" in messages


def test_no_instance_has_a_type_of_another_class_than_its_constraint_names(check):
    types = """def Level : TypeDef<D, "Level"> { let mnemonic = "level"; }
    def Wide : TypeDef<D, "Wide"> { let typeName = "d.wide"; let parameters = (ins "Kind":$kind); }
    def IsWide : Type<CPred<"d::isWide($_self, d::Kind::Bright)">, "a wide level", "::d::WideType">;"""
    text, format = op("IsWide:$a", "$a attr-dict `:` type($a)")
    status, summary, messages = check(types + text, format)
    assert (status, "1 not instantiated" in summary) == (0, True)
    assert "could not instantiate 'd.x'" in messages
