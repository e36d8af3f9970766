import pytest

from tests.lsp.client import Refused
from tests.lsp.samples import BASE, OPS, open_calc

WARNING = 2
AMBIGUOUS = """
def Calc_ListOp : Calc_Op<"list"> {
  let arguments = (ins Variadic<I32>:$items, I32:$last);
  let assemblyFormat = FORMAT;
}
"""


def warnings(diagnostics):
    return [each for each in diagnostics if each["severity"] == WARNING]


def test_an_error_comes_and_goes_as_you_type(editor):
    open_calc(editor)
    assert editor.diagnostics("Ops.td") == []
    editor.edit("Ops.td", "`,` $rhs", "`,` $rhss")
    [(text, message)] = editor.errors("Ops.td")
    assert text == "$rhss" and "did you mean 'rhs'?" in message
    editor.edit("Ops.td", "$rhss", "$rhs")
    assert editor.diagnostics("Ops.td") == []


# Each has a mistake of another stage, in a definition of its own.
MISTAKES = [
    ('let mnemonic = "box";', 'let mnemonic = "box"', "let", "expected ';'"),
    ('let mnemonic = "tag";', 'let mnemonc = "tag";', "mnemonc", "value 'mnemonc' unknown"),
    ("`,` $rhs", "`,` $nothing", "$nothing", "nothing"),
    ("`-` $input attr-dict", "`-` $input", "`-`", "'attr-dict' directive not found"),
    ('Calc_Unary<"abs">', 'Calc_Unry<"abs">', "Calc_Unry", "couldn't find class"),
]


def test_one_mistake_hides_no_other(editor):
    open_calc(editor)
    for old, new, _, _ in MISTAKES:
        editor.edit("Ops.td", old, new)
    errors = editor.errors("Ops.td")
    assert len(errors) == len(MISTAKES), errors
    for (text, message), (_, _, expected_text, expected_message) in zip(errors, MISTAKES, strict=True):
        assert expected_message in message and text == expected_text


@pytest.mark.parametrize(
    "broken",
    [
        "class A { int x = 1 }",
        "class A { int x = 1;",
        "class A<int n = > { int x = 1; }",
        'class A { int x = "one"; }',
        "class A : Missing { int x = 1; }",
        'class A { int x = 1; string s = "open; }',
        "class A { int x = !add(1, 2; }",
        "class A : ",
        "class R<int n> { int v = R<!add(n, 1)>.v; }\nclass A { int x = R<0>.v; }\nclass S; defvar s = S<>;",
    ],
)
def test_what_only_follows_from_a_mistake_is_not_reported(editor, broken):
    rest = "def B : A { let x = 2; }\ndef C { A a = B; }\ndef Fine { int y = 1; }\ndef D { int z = Fine.q; }\n"
    editor.open("A.td", f"{broken}\n{rest}")
    first, last = editor.errors("A.td")
    assert "'B'" not in first[1] and last[0] == "q"


def test_includes_that_were_evaluated_ahead_follow_their_files(editor):
    open_calc(editor, OPS + 'assert !eq(Calc_AbsOp.cost, 1), "dear";\n')
    for _ in range(3):
        editor.edit("Ops.td", "include", "\ninclude")
        assert editor.errors("Ops.td") == []
    assert editor.definition("Ops.td", "`-` $‸input") == ["Base.td: let arguments = (ins I32:«$input»);"]
    editor.write("Base.td", BASE.replace("cost = 1", "cost = 7"))
    editor.edit("Ops.td", "include", "\ninclude")
    assert [message for _, message in editor.errors("Ops.td")] == ["assertion failed: dear"]


def test_a_mistake_in_a_block_keeps_the_block(editor):
    editor.open(
        "A.td", 'class A { int x; }\nlet x = 1 in {\ndef B : A { let }\ndef C : A { assert !eq(x, 2), "no"; }\n}\n'
    )
    assert [message.split(",")[0] for _, message in editor.errors("A.td")] == [
        "expected a name",
        "assertion failed: no",
    ]


def test_a_missing_include_is_the_only_error(editor):
    editor.open("Ops.td", OPS)
    [(text, message)] = editor.errors("Ops.td")
    assert text == '"Base.td"' and message.startswith("could not find include file 'Base.td'")
    editor.write("Base.td", BASE)
    editor.notify("workspace/didChangeWatchedFiles", changes=[{"uri": editor.uri("Base.td"), "type": 1}])
    assert editor.diagnostics("Ops.td", until=lambda found: not found) == []


def test_an_unsaved_mistake_in_an_include_shows_at_the_include(editor):
    open_calc(editor)
    editor.open("Base.td")
    editor.edit("Base.td", "int cost = 1;", "int cost = dear;")
    [diagnostic] = editor.diagnostics("Ops.td", until=bool)
    assert editor.errors("Ops.td")[0][0] == '"Base.td"'
    assert editor.shown(diagnostic["relatedInformation"][0]["location"]) == "Base.td: int cost = «dear»;"
    editor.close("Base.td")
    assert editor.diagnostics("Ops.td", until=lambda found: not found) == []


def test_a_fragment_is_read_through_its_includer(editor):
    editor.write("Base.td", BASE)
    editor.write("All.td", 'include "Base.td"\ninclude "parts/Part.td"\n')
    editor.open("parts/Part.td", 'def Calc_AbsOp : Calc_Unary<"abs">;\n')
    assert editor.errors("parts/Part.td") == []
    editor.edit("parts/Part.td", ";", ' { let assemblyFormat = "$in attr-dict"; }')
    assert [text for text, _ in editor.errors("parts/Part.td")] == ["$in"]


def test_each_wrong_pattern_is_reported(editor):
    open_calc(editor)
    patterns = [
        "(Calc_NegOp $x), (Calc_AbsOp $y)",
        "(Calc_AbsOp $x), (Calc_NegOp $x)",
        "(Calc_AddOp $x), (Calc_NegOp $x)",
    ]
    editor.open(
        "Patterns.td",
        'include "Ops.td"\ninclude "mlir/IR/PatternBase.td"\n' + "".join(f"def : Pat<{each}>;\n" for each in patterns),
    )
    assert [each["range"]["start"]["line"] for each in editor.diagnostics("Patterns.td")] == [2, 4]


@pytest.mark.parametrize("literal", ['"$items `,` $last attr-dict"', "[{\n    $items `,` $last attr-dict\n  }]"])
def test_a_finding_is_a_warning_and_its_suggestion_a_quick_fix(editor, literal):
    open_calc(editor, (OPS + AMBIGUOUS.replace("FORMAT", literal)).replace("\n", "\r\n"))
    [warning] = warnings(editor.diagnostics("Ops.td", until=warnings))
    assert "'calc.list' does not read back in C++ MLIR" in warning["message"]
    [fix] = editor.quick_fixes("Ops.td", warning)
    editor.apply("Ops.td", fix["edit"]["changes"][editor.uri("Ops.td")])
    assert literal.replace("$items `,`", "`(` $items `)` `,`").replace("\n", "\r\n") in editor.texts["Ops.td"]
    assert editor.diagnostics("Ops.td", until=lambda found: not found) == []


def test_a_pasted_format_gets_no_fix(editor):
    open_calc(editor, OPS + AMBIGUOUS.replace("FORMAT", '"$items `,` " # "$last attr-dict"'))
    [warning] = warnings(editor.diagnostics("Ops.td", until=warnings))
    assert editor.quick_fixes("Ops.td", warning) == []


@pytest.mark.parametrize(
    ("right", "wrong"), [("`,` $rhs", "`,` $rhss"), ("let cost", "let cots"), (": Calc_Op<", ": Calc_Opp<")]
)
def test_a_mistyped_name_has_a_quick_fix(editor, right, wrong):
    open_calc(editor, OPS.replace(right, wrong))
    [fix] = editor.quick_fixes("Ops.td", editor.diagnostics("Ops.td")[0])
    editor.apply("Ops.td", fix["edit"]["changes"][editor.uri("Ops.td")])
    assert editor.texts["Ops.td"] == OPS


def test_formatting_keeps_the_line_ends(editor):
    editor.open("A.td", 'def   A{string  s="é😀";\r\nint n=1;}\r\n')
    editor.apply("A.td", editor.formatting("A.td"))
    assert editor.texts["A.td"] == 'def A {\r\n  string s = "é😀";\r\n  int n = 1;\r\n}\r\n'
    assert editor.formatting("A.td") == []


def test_a_file_that_does_not_parse_is_not_formatted(editor):
    editor.open("A.td", "def A { int n = ; }\n")
    with pytest.raises(Refused, match=r"A\.td:1:17: expected a value"):
        editor.formatting("A.td")
