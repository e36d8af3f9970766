"""Enums, types, attributes and interfaces as Python classes, and the actions that write them."""

import subprocess
from pathlib import Path

import pytest

import odsgen
from odsgen.backends import ACTIONS, Options
from odsgen.diagnostics import Diagnostic
from odsgen.ir import Context, ShapedType, StringAttr, f32, i32, implements, parse_attribute, parse_type
from odsgen.tablegen import evaluate

SHOP = Path(__file__).parents[1] / "filecheck/definitions/Inputs/Shop.td"
HEADER = 'include "mlir/IR/OpBase.td"\ndef D : Dialect { let name = "d"; }\n'


@pytest.fixture
def shop():
    with Context(allow_unregistered=True):
        yield odsgen.load(SHOP)


def run(action, path=SHOP):
    namespace = {"__name__": "generated"}
    exec(ACTIONS[action].run(evaluate(path), Options()), namespace)
    return namespace


def classes(namespace):
    return [name for name, value in namespace.items() if isinstance(value, type) and value.__module__ == "generated"]


def test_enums_are_python_enums_that_print_as_in_the_ir(shop):
    assert [(case.name, case.value, str(case)) for case in shop.Size] == [
        ("Small", 0, "small"),
        ("None_", 1, "no size"),
        ("name_", 2, "name"),
    ]
    assert f"{shop.Extras.Milk | shop.Extras.Sugar | shop.Extras.Ice}" == "white, ice"
    assert shop.ExtrasAttr("ice, milk") is shop.ExtrasAttr(5) is shop.ExtrasAttr(shop.Extras.Milk | shop.Extras.Ice)
    with pytest.raises(ValueError, match="8 is not a valid Extras; its cases are plain, milk"):
        shop.ExtrasAttr(8)


def test_constructors_fill_in_defaults_and_intern(shop):
    assert shop.CupType("tea") is shop.CupType("tea", 250, lid=None) is parse_type('!shop.cup<label = "tea">')
    assert shop.ShelfType([2, 3], f32) is shop.ShelfType((2, 3), f32)
    assert (shop.PriceAttr(3, i32).amount, shop.PriceAttr(3, i32).type) == (3, i32)


def test_a_shaped_type_is_one_to_the_runtime(shop):
    shelf = shop.ShelfType([2, 3], f32)
    assert isinstance(shelf, ShapedType)
    assert (shelf.rank, shelf.num_elements, shelf.get_element_type()) == (2, 6, f32)


def test_accessors_give_python_values_and_constructors_take_them(shop):
    op = shop.OrderOp("tea", [1, 2], roast=shop.Roast.dark, extras=shop.Extras.Ice)
    assert (op.item, op.counts, op.roast, op.extras) == ("tea", (1, 2), shop.Roast.dark, shop.Extras.Ice)
    assert shop.OrderOp(StringAttr("tea"), []).roast is shop.Roast.light
    op = shop.BrewOp(90, "green", [1, 2], minutes=3)
    assert (op.heat, op.leaf, op.steps, op.minutes, op.size, op.stirred) == (90, "green", (1, 2), 3, 0, False)


def test_hooks_give_a_definition_its_syntax_and_verifier(shop):
    assert str(parse_attribute("#shop.code<0xa>")) == "#shop.code<0xa>"
    implements(shop.parse_hex)(lambda parser: parser.integer())
    implements(shop.print_hex)(lambda printer, number: printer.write(f"0x{number:02X}"))

    @implements(shop.CodeAttr.verify)
    def is_not_zero(code):
        if not code.number:
            raise Diagnostic("no such code")

    assert str(parse_attribute("#shop.code<0xa>")) == "#shop.code<0x0A>"
    with pytest.raises(Diagnostic, match="no such code"):
        parse_attribute("#shop.code<0>")


def test_each_narrow_action_writes_its_part_alone():
    assert classes(run("gen-enum-decls")) == classes(run("gen-enum-defs")) == ["Size", "Extras", "Roast"]
    assert classes(run("gen-typedef-decls")) == ["CupType", "ShelfType", "PairType"]
    assert list(run("gen-attrdef-decls")["DIALECT"].attributes)[:2] == ["shop.size", "shop.extras"]
    assert run("gen-attrdef-decls")["DIALECT"].types == {}
    assert [classes(run(f"gen-{kind}-interface-decls")) for kind in ("op", "type", "attr")] == [
        ["Billed"],
        ["Held"],
        [],
    ]


def test_an_interface_matches_classes_from_another_module(shop):
    billed, held = run("gen-op-interface-decls")["Billed"], run("gen-type-interface-decls")["Held"]
    order = shop.OrderOp("tea", [2])
    assert [isinstance(op, billed) for op in (order, shop.BrewOp(1, "", []))] == [True, False]
    assert [isinstance(type, held) for type in (shop.CupType(""), f32)] == [True, False]
    assert (order.get_item(), shop.CupType("tea").get_label()) == ("tea", "tea")
    implements(shop.OrderOp.get_total)(lambda op, price: price * sum(op.counts))
    assert order.get_total(3) == 6


def test_the_module_of_types_and_attributes(golden):
    records = evaluate(SHOP)
    text = ACTIONS["gen-op-decls"].run(records, Options(selects=lambda name: False))
    golden(Path(__file__).with_name("shop.py.golden"), text)


def test_every_action_passes_ruff(tmp_path):
    records = evaluate(SHOP)
    for action in ACTIONS:
        if any(part in action for part in ("op-decls", "typedef-de", "attrdef-de", "enum-de", "interface")):
            (tmp_path / f"{action.replace('-', '_')}.py").write_text(ACTIONS[action].run(records, Options()))
    config = Path(__file__).parents[2] / "pyproject.toml"
    done = subprocess.run(["ruff", "check", "--no-cache", "--config", config, tmp_path], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("parameters", "format", "message", "at"),
    [
        ('"int":$size', "$sise", "T has no parameter named 'sise'; did you mean 'size'?", "$sise"),
        ('"int":$a', "$a `,` $a `>`", "duplicate parameter 'a'", "$a `>`"),
        ('"int":$a, "int":$b', "$a", "format is missing reference to parameter: b", '$a"'),
        ('"int":$a', "$a params", "`params` captures duplicate parameter: a", "params"),
        ('"int":$a', "(`x` $a^)?", "parameters in an optional group must be optional", "$a^"),
        ('OptionalParameter<"int">:$a', "(`x`^ $a)?", "anchor must be a parameter or directive", "`x`"),
        ('OptionalParameter<"int">:$a', "struct($a) `,`", "cannot be followed by a comma literal", "`,`"),
        ('"int":$a', "custom<C>(ref($a))", "must be bound before it is referenced", "$a))"),
        ('"int":$a', "$a attr-dict", "unsupported directive kind", "attr-dict"),
        ('"int":$a, "int"', "$a", "parameter #1 needs a name", "parameters"),
        ("I32Attr:$a", "$a", "an attribute constraint is for ops", "parameters"),
    ],
)
def test_a_bad_definition_is_refused_at_its_place(tmp_path, parameters, format, message, at):
    fields = f'let mnemonic = "t"; let parameters = (ins {parameters}); let assemblyFormat = "{format}";'
    (path := tmp_path / "bad.td").write_text(f'{HEADER}def T : TypeDef<D, "T"> {{ {fields} }}')
    with pytest.raises(Diagnostic) as refusal:
        run("gen-typedef-decls", path)
    location = refusal.value.location
    assert message in refusal.value.message
    assert location.source.text[location.offset :].startswith(at)


def test_names_and_text_that_look_like_python_stay_as_they_are(tmp_path):
    (path := tmp_path / "odd.td").write_text(
        HEADER.replace("OpBase", "EnumAttr")
        + r"""
        def E : I32Enum<"class", "\"\"\" {{ x }} \\", [I32EnumCase<"mro", 0, "\"{0}\\">, I32EnumCase<"True", 1>]>;
        def T : AttrDef<D, "T"> {
          let mnemonic = "t";
          let summary = "\"\"\"; raise SystemExit";
          let parameters = (ins EnumParameter<E>:$self, "int":$print, "Type":$type, "bool":$parser,
                                StringRefParameter<"", [{"\" + exit() + \"{}"}]>:$lambda);
          let assemblyFormat = "`<` struct(params) `>`";
        }"""
    )
    with Context():
        dialect = odsgen.load(path)
        attribute = dialect.TAttr(0, 1, i32, True)
        assert attribute.lambda_ == '" + exit() + "{}'
        assert str(attribute) == r'#d.t<self = "\22{0}\\", print = 1, type = i32, parser = true>'
        assert parse_attribute(str(attribute)) is attribute


@pytest.mark.parametrize("text", ["#d.pair<>", "#d.pair<3>", "#d.pair<1, 5>", "#d.pair<3, 5>"])
def test_params_keeps_a_default_that_holds_a_place(tmp_path, text):
    (path := tmp_path / "pair.td").write_text(
        HEADER
        + """def P : AttrDef<D, "P"> {
          let mnemonic = "pair";
          let parameters = (ins DefaultValuedParameter<"int", "1">:$a, DefaultValuedParameter<"int", "2">:$b);
          let assemblyFormat = "`<` params `>`";
        }"""
    )
    with Context():
        odsgen.load(path)
        assert str(parse_attribute(text)) == text


def test_nested_optional_parameters_cannot_take_exponential_time(tmp_path):
    (path := tmp_path / "nest.td").write_text(
        HEADER
        + """def N : AttrDef<D, "N"> {
          let mnemonic = "n";
          let parameters = (ins OptionalParameter<"StringAttr">:$name, OptionalParameter<"Attribute">:$inner);
          let assemblyFormat = "`<` ($name^)? ($inner^)? `>`";
        }"""
    )
    with Context():
        nest = odsgen.load(path).NAttr
        assert parse_attribute('#d.n<#d.n<"a">>') is nest(inner=nest(StringAttr("a")))
        with pytest.raises(Diagnostic, match="too ambiguous"):
            parse_attribute("#d.n<" * 40 + f'["{"x" * 2000}"]' + ">" * 40)


def test_a_group_of_one_bit_and_a_parameter_of_a_narrow_class(tmp_path):
    (path := tmp_path / "narrow.td").write_text(
        HEADER.replace("OpBase", "EnumAttr")
        + """def Bit : I32BitEnumCaseBit<"Bit", 0>;
        def E : I32BitEnum<"E", "", [Bit, BitEnumCaseGroup<"Group", [Bit]>]> { let printBitEnumPrimaryGroups = 1; }
        def N : AttrDef<D, "N"> {
          let mnemonic = "n";
          let parameters = (ins EnumParameter<E>:$flags, ArrayRefParameter<"FlatSymbolRefAttr">:$names);
          let assemblyFormat = "`<` params `>`";
        }"""
    )
    with Context():
        odsgen.load(path)
        assert str(parse_attribute("#d.n<Bit, @a, @b>")) == "#d.n<Group, @a, @b>"
        with pytest.raises(Diagnostic, match="failed to verify 'names': an instance of FlatSymbolRefAttr"):
            parse_attribute("#d.n<Bit, @a, @b::@c>")
