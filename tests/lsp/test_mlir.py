import pytest

from odsgen.files import defs_dir
from tests.lsp.samples import BASE, INPUT, NAMES, OPS, open_calc


def test_each_function_and_each_part_reports_its_own_error(editor):
    editor.open(
        "a.mlir",
        """\
module {
  func.func @syntax(%a: i32) {
    %0 = arith.addi %a %a : i32
    return
  }
  func.func @caller(%a: i32) {
    call @syntax(%a) : (i32) -> ()
    return
  }
  func.func @verifier(%a: i32) -> i64 {
    return %a : i32 loc("elsewhere.py":3:4)
  }
}
// -----
%0 = arith.mulii %0, %0 : i32
""",
    )
    syntax, verifier, unknown = editor.errors("a.mlir")
    assert syntax[1] == "expected ','"
    assert verifier[0] == "return" and "doesn't match function result type" in verifier[1]
    assert unknown == ("arith.mulii", "custom op 'arith.mulii' is unknown; did you mean 'arith.muli'?")


def test_a_note_is_related_information(editor):
    editor.open("a.mlir", "%0 = arith.constant 1 : i32\n%0 = arith.constant 2 : i32\n")
    [note] = editor.diagnostics("a.mlir")[0]["relatedInformation"]
    assert (note["message"], note["location"]["range"]["start"]["line"]) == ("previously defined here", 0)


def test_expected_errors(editor):
    wrong = "// expected-error @+1 {{MESSAGE}}\n%0 = no.op\n"
    editor.open("a.mlir", wrong.replace("MESSAGE", "not found") + "// -----\n" + wrong.replace("MESSAGE", "other"))
    unmet, unexpected = editor.errors("a.mlir")
    assert unmet == ("expected-error", 'expected error "other" was not produced')
    assert unexpected[1].startswith("unexpected error: Dialect `no' not found")


def test_an_error_that_a_pass_may_give_is_only_a_hint(editor):
    text = "// RUN: ods-opt %s --verify-diagnostics\n// expected-error @+1 {{no}}\nmodule {}\n"
    editor.open("a.mlir", text)
    assert [each["severity"] for each in editor.diagnostics("a.mlir")] == [1]
    editor.edit("a.mlir", "%s", "%s --lower-it")
    assert [each["severity"] for each in editor.diagnostics("a.mlir")] == [4]


def test_a_run_line_may_allow_unregistered_dialects(editor):
    editor.open("a.mlir", '// RUN: ods-opt %s\n"other.op"() : () -> ()\n')
    assert "unregistered dialect" in editor.errors("a.mlir")[0][1]
    editor.edit("a.mlir", "%s", "--allow-unregistered-dialect %s")
    assert editor.errors("a.mlir") == []


def test_an_unsaved_format_checks_the_open_files_again(editor):
    open_calc(editor)
    editor.open("a.mlir", INPUT)
    assert editor.diagnostics("a.mlir") == []
    editor.edit("Ops.td", "`,` $rhs", "`plus` $rhs")
    assert editor.errors("a.mlir", until=bool) == [(",", "custom op 'calc.add' expected 'plus'")]
    editor.edit("a.mlir", "%a, %a", "%a plus %a")
    assert editor.errors("a.mlir") == []
    editor.close("Ops.td")
    assert "unregistered dialect" in editor.errors("a.mlir", until=bool)[0][1]


def test_a_broken_definition_goes_on_serving_as_it_last_was(editor):
    open_calc(editor)
    editor.edit("Ops.td", "`,` $rhs", "`plus` $rhs")
    assert editor.errors("Ops.td") == []
    editor.edit("Ops.td", "def Calc_AddOp : Calc_Op", "\n\ndef Calc_AddOp : Calc_")
    editor.open("a.mlir", INPUT.replace("%a, %a", "%a plus %a"))
    assert editor.errors("Ops.td") and editor.errors("a.mlir") == []
    assert editor.definition("a.mlir", "calc.‸neg") == ['Ops.td: def «Calc_NegOp» : Calc_Unary<"neg"> {']


def test_a_file_that_was_never_good_serves_with_its_sound_ops(editor):
    open_calc(editor, OPS.replace("`-` $input", "`-` $wrong"))
    editor.open("a.mlir", INPUT)
    assert [text for text, _ in editor.errors("a.mlir")] == ["calc.neg"]


def test_an_unsaved_edit_reaches_a_dialect_that_the_search_finds(editor):
    editor.write("odsgen.toml", 'include = ["include"]\n')
    editor.write("include/Ops.td", OPS)
    editor.open("include/Base.td", BASE)
    editor.open("test/a.mlir", "func.func @f(%a: i32) {\n  %0 = calc.abs %a\n  return\n}\n")
    assert editor.errors("test/a.mlir") == []
    editor.edit("include/Base.td", '"$input', '"`of` $input')
    assert editor.errors("test/a.mlir", until=bool) == [("%a", "custom op 'calc.abs' expected 'of'")]
    assert editor.definition("test/a.mlir", "calc.‸abs") == ['Ops.td: def «Calc_AbsOp» : Calc_Unary<"abs">;']


def test_ops_of_the_files_that_are_not_open_share_the_edited_types(editor):
    editor.write("odsgen.toml", 'include = ["."]\n')
    editor.write("Base.td", BASE)
    editor.write(
        "More.td",
        """\
include "Ops.td"
def Calc_EndOp : Calc_Op<"end", [Terminator]>;
def Calc_OpenOp : Calc_Op<"open", [SingleBlockImplicitTerminator<"EndOp">]> {
  let arguments = (ins Calc_Box:$box);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = "$box `:` type($box) $body attr-dict";
}
""",
    )
    editor.open("Ops.td", OPS)
    editor.edit("Ops.td", "`<` $width `>`", "`<` `of` $width `>`")
    editor.open("a.mlir", "func.func @f(%a: !calc.box<of 4>) {\n  calc.open %a : <of 4> {}\n  return\n}\n")
    assert editor.diagnostics("a.mlir") == []
    assert "calc.end" in editor.completions("a.mlir", "calc.‸open")
    editor.edit("a.mlir", "calc.open", "calc.opened")
    assert [text for text, _ in editor.errors("a.mlir")] == ["calc.opened"]


def test_an_op_that_is_renamed_does_not_come_back_from_the_saved_file(editor):
    editor.write("odsgen.toml", 'include = ["."]\n')
    open_calc(editor)
    editor.open("a.mlir", INPUT)
    editor.edit("Ops.td", '"add"', '"plus"')
    assert [text for text, _ in editor.errors("a.mlir", until=bool)] == ["calc.add"]


def test_an_edited_bundled_dialect_keeps_its_hooks(editor):
    text = (defs_dir() / "toy/Ops.td").read_text(encoding="utf-8")
    editor.open("Toy.td", text.replace('"$input attr-dict `:` type($input)"', '"$input attr-dict `of` type($input)"'))
    editor.open(
        "a.mlir",
        """\
toy.func @f(%a: tensor<2xf64>) {
  toy.print %a of tensor<2xf64>
  toy.return %a : tensor<2xf64>
}
""",
    )
    [(text, message)] = editor.errors("a.mlir")
    assert text == "toy.return" and "does not return the same number of values" in message


@pytest.mark.parametrize(
    "file", ["mlir/IR/BuiltinOps.td", "mlir/IR/BuiltinTypes.td", "arith/Attributes.td", "func/Ops.td"]
)
def test_opening_a_bundled_definition_changes_nothing(editor, file):
    editor.open(path := str(defs_dir() / file))
    editor.open("a.mlir", NAMES)
    assert editor.errors(path) == [] and editor.diagnostics("a.mlir") == []
    assert editor.definition("a.mlir", "@lib::@‸f") == ["a.mlir: func.func private «@f»(%a: i32)"]


def test_definitions(editor):
    editor.open("a.mlir", NAMES)
    for cursor, target in {
        "extended %‸a": "@f(«%a»: index",
        "to %‸x": "«%x», %y =",
        "#map(%‸i)": "scf.for «%i» =",
        "%next, %‸p": "iter_args(«%p» =",
        "@f(%‸i,": "«%i» = arith.constant",
        "(%s‸um#1": "«%sum»:2 =",
        "return %‸late": "«%late» = func.call",
        "return %‸r": "^exit(«%r»: index)",
        '"func.call"(%‸a': "^exit(«%a»: i1)",
        "^ex‸it(%sum": "«^exit»(%r: index)",
        "cf.br ^‸use": "«^use»:",
        "apply #‸map": "«#map» = affine_map",
        "@table : !‸cell": "«!cell» = memref",
        "call @‸f": "func.func «@f»(%a: index",
        "@lib::@‸f": "private «@f»(%a: i32)",
        "= @‸lib": "module «@lib»",
        "get_global @‸table": '"private" «@table»',
        "callee = @‸g": 'sym_name = «"g"»',
        "scf.‸yield": "Ops.td: def «",
        "  ‸return %late": "ReturnOp»",
        '"func.‸call"': "CallOp»",
        "‸module @lib": "BuiltinOps.td: def «",
    }.items():
        [found] = editor.definition("a.mlir", cursor)
        assert target in found, cursor
    assert editor.definition("a.mlir", "// %‸r") == []


def test_references(editor):
    editor.open("a.mlir", NAMES)
    assert editor.references("a.mlir", "scf.for %‸i") == ["a.mlir: %next = affine.apply #map(«%i»)"]
    assert editor.references("a.mlir", "^‸exit(%r") == ["a.mlir: «^exit»(%sum#1 : index), ^again"]
    assert [each[8:30] for each in editor.references("a.mlir", "call @‸f", with_definition=True)] == [
        "func.func «@f»(%a: ind",
        "%late = func.call «@f»",
    ]
    assert len(editor.references("a.mlir", "!‸cell =")) == 2


def test_names_resolve_past_a_mistake(editor):
    editor.open("a.mlir", NAMES.replace("%x, %y = arith.addui_extended %a, %a", "%x, %y = what.is (%a"))
    assert editor.errors("a.mlir")
    assert editor.definition("a.mlir", "to %‸x") == ["a.mlir: «%x», %y = what.is (%a : index, i1"]
    assert editor.definition("a.mlir", "cf.br ^‸use") == ["a.mlir: «^use»:"]


def test_hover(editor):
    open_calc(editor)
    editor.open("a.mlir", INPUT)
    assert editor.errors("a.mlir") == []
    assert editor.hover("a.mlir", "calc.‸add") == (
        "### `calc.add`\n\nAdds \\<two> \\*numbers\\*\n\n```text\n`calc.add` $lhs `,` $rhs attr-dict\n```"
    )
    assert editor.hover("a.mlir", "!calc.‸box").startswith("### `!calc.box`\n\nHolds a number")
    assert editor.hover("a.mlir", "re‸turn").startswith("### `func.return`")
    assert editor.hover("a.mlir", "return %‸1") == "```mlir\n%1 = calc.neg - %0\n```"


@pytest.mark.parametrize(
    ("typed", "offered", "not_offered"),
    [
        ("%2 = calc.‸", ["calc.add", "calc.abs"], ["!calc.box", "func.call"]),
        ('%2 = "arith.ad‸', ["arith.addi"], ["calc.add"]),
        ("‸", ["calc", "scf", "calc.add", "func.call", "call"], ["i32"]),
        ("%2 = calc.abs %‸", ["%a", "%1"], ["%3"]),
        ("%2 = ub.poison : !‸", ["!calc", "!calc.box"], ["#calc.tag"]),
        ("%2 = calc.abs %a {tag = #calc.‸", ["#calc.tag"], ["!calc.box"]),
        ("%2 = ub.poison : te‸", ["tensor", "i32"], ["calc.add"]),
        ("%2 = arith.addi %a, %a {over‸", ["overflowFlags"], ["i32"]),
        ("func.call @‸", ["@f"], ["%a"]),
        ("// calc.‸", [], ["calc.add"]),
    ],
)
def test_completion(editor, typed, offered, not_offered):
    open_calc(editor)
    editor.open(
        "a.mlir", INPUT.replace("  return", f"  // Typed:\n  {typed.replace('‸', '')}\n  %3 = calc.abs %a\n  return")
    )
    choices = editor.completions("a.mlir", f"// Typed:\n  {typed}")
    assert [name for name in (*offered, *not_offered) if name in choices] == offered


def test_outline(editor):
    editor.open("a.mlir", NAMES)
    assert editor.symbols("a.mlir") == {"@lib": {"@f": {}}, "@table": {}, "@f": {}, '"g"': {}}
