"""odsgen --format."""

import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from odsgen.cli import main
from odsgen.diagnostics import Diagnostic, Source, collect
from odsgen.tablegen.formatter import format_source

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
TIDY = (HERE / "tidy.td").read_text()


def formatted(text):
    return format_source(Source("x.td", text))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_style(golden):
    golden(HERE / "tidy.td", formatted((HERE / "untidy.td").read_text()))
    assert formatted(TIDY) == TIDY


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", ""),
        (" \n\n", ""),
        ("// only  \n\n", "// only  \n"),
        ("def X // why\n;", "def X // why\n    ;\n"),
        ("def X // why\n{\n}", "def X // why\n{\n}\n"),
        ("defvar x = [ { 1 } ];", "defvar x = [ {1}];\n"),
        ("defvar x = y{3 - 1, 5 -4};", "defvar x = y{3 - 1, 5 -4};\n"),
        ("defvar x = a\n# define;", "defvar x = a\n           # define;\n"),
        ("if a then if b then def X; else def Y;", "if a then if b then def X;\nelse def Y;\n"),
        ("def X {\n#ifdef A\nint a;\n#endif\n}", "def X {\n#ifdef A\n  int a;\n#endif\n}\n"),
        (
            "#ifdef A\n#ifdef B\n def  X;\n#else\n def  Y;\n#endif\n#endif",
            "#ifdef A\n#ifdef B\ndef X;\n#else\ndef Y;\n#endif\n#endif\n",
        ),
        ('def X {\ninclude "fields.td"\nint a;}', 'def X {\n  include "fields.td"\n  int a;\n}\n'),
    ],
)
def test_corners(before, after):
    assert (formatted(before), formatted(after)) == (after, after)


def test_a_conditional_part_that_does_not_parse_is_named_and_left():
    with collect() as warnings:
        text = formatted("def  A;\n#ifdef NEVER\n  it's   prose\n#else\ndef  B;\n#endif\n")
    assert text == "def A;\n#ifdef NEVER\n  it's   prose\n#else\ndef B;\n#endif\n"
    assert [(each.severity, str(each.location)) for each in warnings] == [("warning", "x.td:3:3")]
    assert "-DNEVER" in warnings[0].message


@pytest.mark.parametrize("text", ["def X", 'def X : Y<"a>;', "def X { code c = [{ }", "/* def", "#ifdef A\n", "#endif"])
def test_text_that_does_not_parse_is_refused(text):
    with pytest.raises(Diagnostic) as problem:
        formatted(text)
    assert str(problem.value.location).startswith("x.td:1:")


@pytest.mark.parametrize("seed", range(40))
def test_any_white_space_and_comments_settle_and_lose_nothing(seed):
    choose = random.Random(seed)
    word = re.compile(
        r'^#\w.*|//.*|/\*(?s:.*?)\*/(?:\s+of two lines \*/)?|\[\{(?s:.*?)\}\]|".*?"|[-$!]?\w+|\.\.\.|\S', re.M
    )
    gaps = [" "] * choose.choice([10, 400]) + ["   ", "\t", "\n", "\n\n\n   ", " /*c*/", " // c\n", "\n/* c\n c */ "]
    words = word.findall(TIDY)
    assert len(words) > 400
    is_line = re.compile(r"#\w|//").match
    text = "".join(f"\n{each}\n" if is_line(each) else each + choose.choice(gaps) for each in words)
    result = formatted(text)
    assert word.findall(result) == word.findall(text)
    assert formatted(result) == result


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"def  X{\r\ncode c=[{a\r\nb}];} // c\r\n", b"def X {\r\n  code c = [{a\r\nb}];\r\n} // c\r\n"),
        (b"#ifdef A\r\ndef  X;\r\n#endif\r\n", b"#ifdef A\r\ndef X;\r\n#endif\r\n"),
        (b"def  X;\ndefvar c=[{a\r\nb}];\r\n", b"def X;\ndefvar c = [{a\r\nb}];\n"),
        (b"// c\rdef  X;\r", b"// c\rdef X;\r"),
        (b'\xef\xbb\xbfdefvar  s="\xc3\xa9";', b'\xef\xbb\xbfdefvar s = "\xc3\xa9";\n'),
        (b"def  X; // caf\xe9\n", b"def X; // caf\xe9\n"),
    ],
)
def test_in_place_keeps_encoding_and_line_endings(before, after):
    Path("a.td").write_bytes(before)
    assert main(["--format", "-i", "a.td"]) == 0
    assert Path("a.td").read_bytes() == after


def test_in_place_leaves_bad_and_tidy_files_and_goes_on(capsys):
    kept = {"bad.td": b"def  X", "wide.td": "def  X;".encode("utf-16"), "tidy.td": b"def X;\n"}
    for name, content in {**kept, "untidy.td": b"def  X;"}.items():
        Path(name).write_bytes(content)
    inode = Path("tidy.td").stat().st_ino
    assert main(["--format", "-i", *kept, "absent.td", "untidy.td"]) == 1
    assert {name: Path(name).read_bytes() for name in kept} == kept
    assert (Path("untidy.td").read_text(), Path("tidy.td").stat().st_ino) == ("def X;\n", inode)
    assert re.search(r"(?s)bad.td:1:7: error.*wide.td: error.*UTF-8.*cannot open .*absent.td", capsys.readouterr().err)


def test_check_names_the_first_change_and_writes_nothing(capsys):
    Path("tidy.td").write_text("def X;\n")
    Path("untidy.td").write_text("def X;\ndef  Y;\n")
    assert main(["--format", "--check", "tidy.td"]) == 0
    assert main(["--format", "--check", "untidy.td", "tidy.td"]) == 1
    output, messages = capsys.readouterr()
    assert (output, messages.partition(": not formatted")[0]) == ("", "untidy.td:2:5: error")
    assert Path("untidy.td").read_text() == "def X;\ndef  Y;\n"


def test_standard_input():
    assert subprocess.check_output(["odsgen", "--format"], input=b"def  X;") == b"def X;\n"


@pytest.mark.parametrize(
    "flags",
    ["--format -i", "--format -i --check a.td", "--format a.td b.td -o c.td", "--report -i a.td", "--report a b"],
)
def test_bad_usage(flags):
    with pytest.raises(SystemExit, match="2"):
        main(flags.split())


def test_the_pre_commit_hook_rewrites_the_files_that_it_selects():
    hook = dict(re.findall(r"(\w+): (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text()))
    Path("a.td").write_text("def  X;")
    subprocess.run([*hook["entry"].split(), *filter(re.compile(hook["files"]).search, ["a.td", "a.tdx"])], check=True)
    assert Path("a.td").read_text() == "def X;\n"


def test_upstreams_files_lose_nothing(mlir):
    flags = ["--tblgen", mlir.tool("llvm-tblgen"), "-I", mlir.include_dir, mlir.include_dir / "mlir/IR"]
    summary = subprocess.check_output([sys.executable, ROOT / "benchmarks/formatting.py", *flags], text=True)
    assert re.search(r" 0 failed, .* \d\d records compared", summary)
