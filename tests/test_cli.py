"""The odsgen command's own flags."""

import json
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from odsgen.cli import main

DIALECT = """
include "mlir/IR/OpBase.td"
def Demo : Dialect { let name = "demo"; }
def PrintOp : Op<Demo, "print">;
def PrintAllOp : Op<Demo, "print_all">;
def Add2Op : Op<Demo, "add2">;
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("demo.td").write_text(DIALECT)
    Path("small.td").write_text("def X;")


@pytest.mark.parametrize(
    ("flags", "ops"),
    [
        (["--op-include-regex=print"], ["print", "print_all"]),
        (["-op-include-regex", r"^demo\.print$"], ["print"]),
        (["--op-include-regex=print", "--op-exclude-regex=all"], ["print"]),
        (["--op-include-regex=[[:alpha:]][[:digit:]]$"], ["add2"]),
        (["--op-exclude-regex=[^[:alnum:].]"], ["add2", "print"]),
    ],
)
def test_regexes_search_the_full_op_name(capsys, flags, ops):
    assert main(["--gen-op-decls", "demo.td", *flags]) == 0
    output, messages = capsys.readouterr()
    assert (sorted(re.findall(r'OPERATION_NAME = "demo\.(\w+)"', output)), messages) == (ops, "")


def test_a_regex_that_selects_nothing_lists_the_ops(capsys):
    assert main(["--gen-op-decls", "demo.td", "--op-include-regex=PrintOp"]) == 0
    assert re.fullmatch("warning: .*: demo.add2, demo.print, demo.print_all\n", capsys.readouterr().err)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("demo.td", "choose an action"),
        ("--gen-op-decls --op-include-regex=( demo.td", "invalid regex '('"),
        ("--gen-op-decls --op-exclude-regex=[[:word:]] demo.td", "unknown character class '[:word:]'"),
        ("--gen-op-decl demo.td", "did you mean '--gen-op-decls'?"),
        ("--dump-json -d deps demo.td", "-d must be used together with -o"),
        ("--dump-json -DA=1 demo.td", "invalid macro name"),
        ("--gen-op-decls --dialect-module demo demo.td", "expected NAME=MODULE"),
    ],
)
def test_bad_usage(capsys, words, message):
    with pytest.raises(SystemExit) as stop:
        main(words.split())
    assert stop.value.code == 2
    assert message in capsys.readouterr().err


def test_includes_are_searched_in_the_flags_then_beside_the_file(capsys):
    for name in ("first", "second", "src"):
        Path(name).mkdir()
        Path(name, "other.td").write_text(f"#ifdef WANTED\ndef {name};\n#endif")
    Path("src/main.td").write_text('include "other.td"')
    for flags, found in ([["-Ifirst", "-I", "second"], "first"], [[], "src"]):
        main(["--dump-json", "-DWANTED", *flags, "src/main.td"])
        assert found in json.loads(capsys.readouterr().out)


def test_includedir_holds_the_base_files(capsys):
    main(["--includedir"])
    assert Path(capsys.readouterr().out.strip(), "mlir/IR/OpBase.td").is_file()


def test_an_error_leaves_the_output_as_it_was(capsys):
    Path("bad.td").write_text("def X : Missing;")
    Path("out").write_text("old")
    assert (main(["--dump-json", "bad.td", "-o", "out"]), Path("out").read_text()) == (1, "old")
    assert capsys.readouterr().err == "bad.td:1:9: error: couldn't find class 'Missing'\ndef X : Missing;\n        ^\n"


def test_an_input_is_never_overwritten():
    assert (main(["--dump-json", "small.td", "-o", "./small.td"]), Path("small.td").read_text()) == (1, "def X;")


def test_write_if_changed_keeps_the_timestamp():
    def rewrites():
        os.utime("out", (0, 0))
        main(["--dump-json", "small.td", "-o", "out", "--write-if-changed"])
        return os.stat("out").st_mtime != 0

    Path("out").write_text("old")
    assert [rewrites(), rewrites()] == [True, False]


@pytest.mark.parametrize(
    ("tool", "file", "rules"),
    [
        ("make", "Makefile", "out:\n\t{}\n-include out.d\n"),
        ("ninja", "build.ninja", "rule gen\n  command = {}\n  depfile = out.d\nbuild out: gen\n"),
    ],
)
def test_a_build_tool_reads_the_depfile(tool, file, rules):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    included = Path("a b#é$x:y.td")
    included.write_text("def Old;")
    Path("main.td").write_text(f'include "{included}"', encoding="utf-8")
    Path(file).write_text(rules.format("odsgen --dump-json main.td -o out -d out.d"))

    def runs():
        return b"odsgen" in subprocess.check_output([tool])

    assert [runs(), runs()] == [True, False]
    os.utime(included, (os.stat("out").st_mtime + 5,) * 2)
    assert runs()


def test_a_path_that_no_depfile_can_hold_is_refused(capsys):
    Path("a;b.td").write_text("")
    assert main(["--dump-json", "a;b.td", "-o", "out", "-d", "out.d"]) == 1
    assert "a depfile cannot name" in capsys.readouterr().err
    assert not Path("out").exists()


def test_accents_survive_an_ascii_locale():
    Path("mes défs").mkdir()
    Path("mes défs/é.td").write_text('def X { string s = "é"; }', encoding="utf-8")
    Path("mes défs/main.td").write_text('include "é.td"', encoding="utf-8")
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    output = subprocess.check_output(["odsgen", "--dump-json", "mes défs/main.td"], env=environment)
    assert json.loads(output)["X"]["s"] == "é"


def test_a_closed_pipe_ends_quietly_and_a_full_disk_does_not():
    def ending(output):
        done = subprocess.run(["odsgen", "--dump-json"], input=b"def X;", stdout=output, stderr=subprocess.PIPE)
        return done.returncode, done.stderr

    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe, open("/dev/full", "wb") as full:
        assert [ending(pipe), ending(full)] == [(141, b""), (1, b"error: No space left on device\n")]


def test_watch_follows_includes_and_outlives_errors():
    def save(text):
        Path("draft").write_text(text)
        os.replace("draft", "other.td")

    def outcome():
        return next(match[1] for line in watcher.stderr if (match := re.search(r"(\w+); watching", line)))

    Path("main.td").write_text('include "other.td"')
    command = ["timeout", "60", "odsgen", "--dump-json", "main.td", "-o", "out", "--watch"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as watcher:
        try:
            assert outcome() == "failed"
            for text, expected, kept in [
                ("def A;", "done", "A"),
                ("def", "failed", "A"),
                ("def B;", "done", "B"),
            ]:
                save(text)
                assert (outcome(), kept in json.loads(Path("out").read_text())) == (expected, True)
        finally:
            watcher.send_signal(signal.SIGTERM)
