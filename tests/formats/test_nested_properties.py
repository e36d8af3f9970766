"""Properties inside properties: both forms of each, as the C++ in upstream's Properties.td has them."""

import pytest

import odsgen
from odsgen.diagnostics import Diagnostic
from odsgen.ir import Context, parse_module, to_text

HEADER = """
include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
def D : Dialect { let name = "d"; let cppNamespace = "::d"; }
def Mode : I32Enum<"Mode", "mode", [I32EnumCase<"Up", 0, "up">, I32EnumCase<"Down", 1, "down">]> {
  let cppNamespace = "::d";
}
class Maybe<Property p> : OptionalProp<p>;
foreach width = [32, 8] in def Row # width : ArrayProp<Maybe<IntProp<"int" # width # "_t">>>;
def Hex : IntProp<"int32_t"> { let printer = "printHex($_printer, $_storage)"; }
"""
# For each value: its text, its attribute, and what the accessor gives.
PROPERTIES = {
    "OptionalProp<OptionalProp<I32Prop>>": [
        ("none", "[]", ()),
        ("some<none>", "[[]]", (None,)),
        ("some<5>", "[[5 : i32]]", (5,)),
    ],
    "Maybe<Maybe<Maybe<BoolProp>>>": [("some<none>", "[[]]", ()), ("some<some<true>>", "[[[true]]]", (True,))],
    "Row32": [("[1, none]", "[[1 : i32], []]", (1, None)), ("[]", "[]", ())],
    "ArrayProp<OptionalProp<I64Prop, 0>>": [("[none, some<2>]", "[[], [2]]", (None, 2))],
    "ArrayProp<Maybe<Maybe<I64Prop>>>": [("[none, some<none>]", "[[], [[]]]", ((), (None,)))],
    "OptionalProp<ArrayProp<OptionalProp<I64Prop, 0>>>": [("[some<2>]", "[[[2]]]", (2,)), ("none", "[]", None)],
    "OptionalProp<ArrayProp<StringProp>>": [('["a"]', '[["a"]]', ("a",)), ("[]", "[[]]", ())],
    "OptionalProp<IntArrayProp<I64Prop>>": [("[1, 2]", "[array<i64: 1, 2>]", (1, 2))],
    "ArrayProp<IntArrayProp<I32Prop>>": [("[[1], []]", "[array<i32: 1>, array<i32>]", ((1,), ()))],
    "ArrayProp<ArrayProp<ArrayProp<I64Prop>>>": [("[[[1], []]]", "[[[1], []]]", (((1,), ()),))],
    'OptionalProp<DefaultValuedProp<I64Prop, "1">>': [("some<1>", "[1]", 1)],
    'DefaultValuedProp<ArrayProp<Maybe<I64Prop>>, "{}">': [("[none]", "[[]]", (None,))],
    "ArrayProp<ConfinedProp<Maybe<I64Prop>, TruePred>>": [("[3, none]", "[[3], []]", (3, None))],
    "OptionalProp<EnumProp<Mode>>": [("down", "[1 : i32]", 1), ("none", "[]", None)],
    'OptionalProp<NamedEnumProp<Mode, "mode">>': [("mode<down>", "[1 : i32]", 1), ("none", "[]", None)],
    'ArrayProp<NamedEnumProp<Mode, "mode">>': [("[mode<up>, mode<down>]", "[0 : i32, 1 : i32]", (0, 1))],
    "OptionalProp<UnitProp>": [("some<unit>", "[unit]", True), ("some<unit_absent>", "[false]", False)],
    "ArrayProp<UnitProp>": [("[unit, unit_absent]", "[unit, false]", (True, False))],
}


def load(tmp_path, properties, format="$p attr-dict", include_dirs=()):
    ops = (
        f'def Op{n} : Op<D, "op{n}"> {{ let arguments = (ins {each}:$p); let assemblyFormat = "{format}"; }}\n'
        for n, each in enumerate(properties)
    )
    (path := tmp_path / "d.td").write_text(HEADER + "".join(ops))
    return odsgen.load(path, include_dirs=include_dirs)


def only_op(text):
    return list(parse_module(text).walk())[1]


def check_all(tmp_path, include_dirs):
    with Context():
        dialect = load(tmp_path, PROPERTIES, include_dirs=include_dirs)
        for n, values in enumerate(PROPERTIES.values()):
            for text, attribute, value in values:
                op = only_op(f"d.op{n} {text}")
                assert (str(op.attributes["p"]), op.p) == (attribute, value)
                assert to_text(only_op(to_text(op, generic=True))).strip() == f"d.op{n} {text}"
                assert getattr(dialect, f"Op{n}")(p=value).attributes["p"] is op.attributes["p"]


def test_on_our_base_files(tmp_path):
    check_all(tmp_path, [])


def test_on_upstreams_base_files(tmp_path, mlir):
    check_all(tmp_path, [mlir.include_dir])


def test_an_absent_optional_of_optionals_leaves_its_group_out(tmp_path):
    with Context():
        load(tmp_path, ["Maybe<Maybe<I64Prop>>"], "(`at` $p^)? attr-dict")
        assert [only_op(text).p for text in ("d.op0", "d.op0 at some<none>")] == [(), (None,)]
        assert to_text(only_op("d.op0 at none")).strip() == "d.op0"


def test_each_level_is_verified(tmp_path):
    with Context():
        load(tmp_path, ['Maybe<Maybe<ConfinedProp<I64Prop, CPred<"$_self > 0">>>>'])
        assert only_op("d.op0 some<1>").p == (1,)
        for attribute in ("[1]", "[[1, 2]]", "[[], []]", '[["a"]]', "[[0]]"):
            with pytest.raises(Diagnostic, match="'p'"):
                only_op(f'"d.op0"() <{{p = {attribute}}}> : () -> ()')


def test_an_element_with_its_own_syntax_needs_a_hook(tmp_path):
    with Context():
        load(tmp_path, ["ArrayProp<Hex>"])
        with pytest.raises(Diagnostic, match=r"the hook `d\.parse_p` is not implemented"):
            only_op("d.op0 [1]")
