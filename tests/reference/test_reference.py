import re
from pathlib import Path

import pytest

import odsgen
from odsgen.cli import main
from odsgen.files import defs_dir
from odsgen.ir import Context
from odsgen.reference import markdown

SHOP = Path(__file__).with_name("Shop.td")


def written(capsys, subject, path=SHOP):
    assert main([f"--gen-{subject}-doc", str(path)]) == 0
    return capsys.readouterr().out


def test_a_dialect_that_this_process_has_loaded(capsys):
    with Context():
        odsgen.load(SHOP)
    assert written(capsys, "dialect") == SHOP.with_name("dialect.md").read_text()


@pytest.mark.parametrize("subject", ["dialect", "pass"])
def test_whole_page(capsys, golden, subject):
    golden(SHOP.with_name(f"{subject}.md"), written(capsys, subject))


@pytest.mark.parametrize(
    ("subject", "entry"),
    [("op", "shop.check_out"), ("typedef", "!shop.cart"), ("attrdef", "#shop.pay"), ("enum", "Pay")],
)
def test_a_narrower_action_writes_one_chapter(capsys, subject, entry):
    assert re.findall("(?m)^### `(.*)`", written(capsys, subject)) == [entry]


def test_a_file_with_no_passes_gets_a_warning(capsys):
    main(["--gen-pass-doc", str(defs_dir() / "ub/Ops.td")])
    assert "defines no passes" in capsys.readouterr().err


def test_an_installed_dialects_hooks_choose_its_examples(capsys):
    assert main(["--gen-op-doc", str(defs_dir() / "cf/Ops.td")]) == 0
    assert "Example:\n\n```mlir\ncf.switch %arg0 : i32, [" in capsys.readouterr().out


def test_an_instance_that_the_ops_syntax_cannot_express_is_no_example(capsys):
    assert main(["--gen-op-doc", "--op-include-regex=linalg.add$", str(defs_dir() / "linalg/Ops.td")]) == 0
    page = capsys.readouterr().out
    assert "`linalg.add`" in page
    assert '"linalg.add"(' not in page


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a <b> & [c](d)\n*e*", r"a \<b> \& \[c\](d) \*e\*"),
        ("snake_case _word_", r"snake_case \_word\_"),
        ("`a<b>` and `open", r"`a<b>` and \`open"),
        ("# no heading", r"\# no heading"),
        ("1. no list", r"1\. no list"),
        ("64) no list", r"64\) no list"),
    ],
)
def test_a_summary_stays_text(source, expected):
    assert markdown.text(source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<script>x</script> <!-- y", r"\<script>x\</script> \<!-- y"),
        ("`a<\nb>` <https://example.org>", "`a<\nb>` <https://example.org>"),
        ("\n# Title\n```\n# <code>\n```", "#### Title\n```\n# <code>\n```"),
        ("\n~~~~\n~~~\n<open>", "~~~~\n~~~\n<open>\n\n~~~~"),
        ("\ntext\n\n    code<i32>", "text\n\n    code<i32>"),
        ("\n- item\n\n    more<b>", "- item\n\n    more\\<b>"),
    ],
)
def test_a_description_stays_in_its_section(source, expected):
    assert markdown.description(source, level=3) == expected


def test_code_can_hold_backticks_and_bars():
    assert markdown.table([[markdown.code("`a|b")]], "h").endswith(r"| `` `a\|b `` |")
    assert markdown.fenced("```") == "````\n```\n````"
