import pytest

from tests.lsp.samples import LANGUAGE, OPS, open_calc


@pytest.mark.parametrize(
    ("cursor", "target"),
    [
        (": Calc_U‸nary", "Base.td: class «Calc_Unary»<string mnemonic> : Calc_Op<mnemonic> {"),
        ("<Calc_Dialect‸,", "Base.td: def «Calc_Dialect» : Dialect {"),
        ("let ‸cost", "Base.td: int «cost» = 1;"),
        ('include "Ba‸se.td"', "Base.td: «»#ifndef CALC_BASE"),
        ("`,` $r‸hs", "Ops.td: let arguments = (ins I32:$lhs, I32:«$rhs»);"),
        ("`-` $‸input", "Base.td: let arguments = (ins I32:«$input»);"),
        ("`<` $wi‸dth", 'Ops.td: let parameters = (ins "int":«$width»);'),
    ],
)
def test_definition(editor, cursor, target):
    open_calc(editor)
    assert editor.definition("Ops.td", cursor) == [target]


def test_an_include_of_an_open_file_leads_to_its_start(editor):
    open_calc(editor)
    editor.open("Base.td")
    assert editor.definition("Ops.td", '"Ba‸se.td"') == ["Base.td: «»#ifndef CALC_BASE"]


def test_definition_in_a_base_file(editor):
    open_calc(editor)
    [found] = editor.definition("Ops.td", "let ‸arguments")
    assert found.startswith("OpBase.td: dag «arguments»")


def test_each_kind_of_name_is_found_in_its_scope(editor):
    editor.open("A.td", LANGUAGE)
    for cursor, target in {
        "= ‸sides;": "<int «sides»>",
        "left.‸corners": "int «corners» = sides",
        "<3>.‸corners": "int «corners» = sides",
        " Shape.‸corners": "int «corners» = 0",
        " ‸Shape.corners": "def «Shape»",
        "Pair<‸Shape": "class «Shape»",
        "!mul(‸scale, 2": "!foreach(«scale»",
        "total, ‸scale": "defvar «scale»",
        "!mul(‸corners": "int «corners» = sides",
        "!mul(‸total": "int «total»",
        "<‸sides = n": "<int «sides»>",
        "sides = ‸n": "Twice<int «n»>",
        ": ‸Twice<4": "multiclass «Twice»",
        "Shape<‸i>": "foreach «i»",
        "let ‸corners": "int «corners» = sides",
        "<‸Many_a": "defm Many : «Twice»",
        "= ‸Poly2": "def «Poly»#i",
    }.items():
        [found] = editor.definition("A.td", cursor)
        assert target in found, cursor
    assert editor.definition("A.td", "// not ‸scale") == []
    assert editor.references("A.td", "defvar ‸scale") == ["A.td: int scaled = !mul(total, «scale»);"]


def test_references_reach_files_that_are_not_open(editor):
    open_calc(editor)
    editor.close("Ops.td")
    editor.open("Base.td")
    assert editor.references("Base.td", "class ‸Calc_Unary") == [
        'Ops.td: def Calc_NegOp : «Calc_Unary»<"neg"> {',
        'Ops.td: def Calc_AbsOp : «Calc_Unary»<"abs">;',
    ]
    assert editor.references("Base.td", "int ‸cost", with_definition=True) == [
        "Base.td: int «cost» = 1;",
        "Ops.td: let «cost» = 2;",
    ]
    assert editor.references("Base.td", "I32:$‸input") == [
        'Base.td: let assemblyFormat = "«$input» attr-dict";',
        'Ops.td: let assemblyFormat = "`-` «$input» attr-dict";',
    ]


def test_references_of_a_name_in_a_format_stay_in_its_op(editor):
    open_calc(editor, OPS + OPS[OPS.index("def Calc_AddOp") : OPS.index("def Calc_NegOp")].replace("Add", "Sub"))
    assert editor.references("Ops.td", '"$‸lhs', with_definition=True) == [
        "Ops.td: let arguments = (ins I32:«$lhs», I32:$rhs);",
        'Ops.td: let assemblyFormat = "«$lhs» `,` $rhs attr-dict";',
    ]


def test_references_of_an_include(editor):
    open_calc(editor)
    editor.write("More.td", 'include "Base.td"\n')
    assert editor.references("Ops.td", '"Ba‸se.td"') == ['Ops.td: include «"Base.td"»', 'More.td: include «"Base.td"»']


def test_hover_on_an_op(editor):
    open_calc(editor)
    hover = editor.hover("Ops.td", "def Calc_‸NegOp")
    assert "```mlir\n%0 = calc.neg - %arg0\n```" in hover
    assert "- `calc.NegOp.fold`: hasFolder" in hover
    assert "  dag arguments = (ins I32:$input);\n" in hover and "  int cost = 1;\n" in hover
    hover = editor.hover("Ops.td", "def Calc_‸AddOp")
    assert r"Adds \<two> \*numbers\*" in hover and "It needs no hooks." in hover


def test_hover_on_other_names(editor):
    open_calc(editor)
    assert "```mlir\n!calc.box<" in editor.hover("Ops.td", "def Calc_‸Box")
    assert editor.hover("Ops.td", ": Calc_‸Op<").endswith("traits>\n```\n\nWhat every op derives from.")
    assert editor.hover("Ops.td", "let ‸cost") == "```tablegen\nint cost = 1;\n```\n\nIn `Calc_AddOp`: `2`"
    assert editor.hover("Ops.td", "`,` $‸rhs") == "operand `rhs`: 32-bit signless integer"
    assert editor.hover("Ops.td", "Holds ‸a") is None


def test_a_broken_file_answers_from_its_last_good_version(editor):
    open_calc(editor)
    assert editor.errors("Ops.td") == []
    editor.edit("Ops.td", "let hasFolder = 1;", "let hasFolder = (;")
    editor.edit("Ops.td", 'include "Base.td"', '\n\ninclude "Bas.td"')
    assert editor.errors("Ops.td")
    assert "calc.neg - %arg0" in editor.hover("Ops.td", "def Calc_‸NegOp")
    assert editor.definition("Ops.td", "`-` $‸input") == ["Base.td: let arguments = (ins I32:«$input»);"]
    assert editor.definition("Ops.td", "let ‸cost") == ["Base.td: int «cost» = 1;"]


@pytest.mark.parametrize(
    ("typed", "offered", "not_offered"),
    [
        ("def X : Calc_‸", ["Calc_Op", "Calc_Unary"], ["Calc_Dialect"]),
        ('def X : Calc_Op<"x"> {\n  let ‸\n}', ["arguments", "cost"], ["Calc_Op", "mnemonic"]),
        ('def X : Calc_Op<"x"> { let arguments = (ins Calc‸', ["Calc_Box", "I32", "Variadic"], ["def"]),
        ("class X<int size> { int n = s‸", ["size"], ["mnemonic"]),
        ("defvar x = Calc_AddOp.‸", ["cost", "summary"], ["I32"]),
        ("defvar x = !for‸", ["!foreach"], ["I32"]),
        ("de‸", ["def", "defvar"], []),
        ('include "‸"', ["Base.td", "mlir/"], ["OpBase.td"]),
        ('include "mlir/IR/Op‸', ["OpBase.td"], ["Base.td"]),
        ('def X : Calc_Unary<"x"> { let assemblyFormat = "$‸"; }', ["$input", "$output"], ["$lhs", "attr-dict"]),
        ('def X : Calc_Op<"x"> { let arguments = (ins I1:$new); let assemblyFormat = "$‸', ["$new"], ["$input"]),
        ('def X : Calc_Unary<"x"> { let assemblyFormat = [{ attr-‸ }]; }', ["attr-dict", "oilist"], ["struct"]),
        ('def X : TypeDef<Calc_Dialect, "X"> { let assemblyFormat = "‸"; }', ["struct"], ["attr-dict"]),
    ],
)
def test_completion(editor, typed, offered, not_offered):
    open_calc(editor, OPS + "// Typed:\n" + typed.replace("‸", ""))
    choices = editor.completions("Ops.td", "// Typed:\n" + typed)
    assert [name for name in (*offered, *not_offered) if name in choices] == offered


def test_a_completion_replaces_what_is_typed_of_it(editor):
    open_calc(editor, OPS.replace("$rhs attr-dict", "$rhs attr-d"))
    editor.apply("Ops.td", [editor.completions("Ops.td", '$rhs attr-d‸"')["attr-dict"]["textEdit"]])
    assert editor.texts["Ops.td"] == OPS


@pytest.mark.parametrize("cursor", ["// not ‸", "Holds a‸", "`‸,`", 'number"‸'])
def test_no_completion_in_prose(editor, cursor):
    open_calc(editor, OPS + "// not \n")
    assert editor.completions("Ops.td", cursor) == {}


def test_outline(editor):
    editor.open("A.td", LANGUAGE.replace("def Shape : Other;", "def Broken : Other { let corners = (;"))
    assert editor.symbols("A.td") == {
        "Shape": {"corners": {}, "sizes": {}},
        "Other": {"corners": {}},
        "Broken": {"corners": {}, "scale": {}},
        "Pair": {"total": {}, "doubled": {}, "scaled": {}},
        "Twice": {"_a": {}, "_b": {}},
        "Many": {},
        "Poly#i": {},
        "Nine": {},
        "Heir": {"twice": {}},
        "Use": {"other": {}},
    }
