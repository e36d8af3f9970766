import pytest

from odsgen.diagnostics import Diagnostic, Source, SourceLocation, collect, suggest, unexpected_character, warn
from odsgen.tablegen import evaluate

CLEAN = '#ifndef GUARD\n// résumé\ndef X {\n  code text = [{one\ntwo}];\n  string word = "a";\n}\n#endif\n'
SAVED_AS = {
    "BOM": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "UTF-32": CLEAN.encode("utf-32"),
    "Latin-1 comment": CLEAN.encode("latin-1"),
    "GBK comment that ends in a backslash byte": CLEAN.replace("résumé", "注释乗").encode("gbk"),
    "tabs": CLEAN.replace("  ", "\t").encode(),
    "no last newline": CLEAN.rstrip().encode(),
}


@pytest.mark.parametrize("variant", SAVED_AS)
def test_a_file_gives_the_same_records_however_it_was_saved(variant):
    (record,) = evaluate(Source.from_bytes("a.td", SAVED_AS[variant])).defs.values()
    assert (record["text"], record["word"], str(record.location)) == ("one\ntwo", "a", "a.td:3:5")


def test_the_caret_stands_under_its_character():
    source = Source("f", "first\n\t名 x y\n")
    error = Diagnostic("bad", SourceLocation(source, source.text.index("x"))).note("see", "g:1:1").note("bare")
    assert error.render() == "f:2:4: error: bad\n\t名 x y\n\t   ^\ng:1:1: note: see\nnote: bare"


def test_a_long_line_is_cut_around_the_place():
    _, line, caret = (
        Diagnostic("bad", SourceLocation(Source("f", "a" * 9999 + "X" + "b" * 9999), 9999)).render().split("\n")
    )
    assert len(line) < 300
    assert line[caret.index("^")] == "X"


def test_input_cannot_drive_the_terminal():
    error = Diagnostic("\x1b[2J", SourceLocation(Source.from_bytes("f", b"\x1b[2J\xff"), 0))
    assert b"\x1b" not in error.render().encode()
    assert "\x1b[1;31merror: " in error.render(color=True)


def test_offset_undoes_line_column():
    source = Source("f", "ab\n\ncd")
    assert [source.offset(*source.line_column(offset)) for offset in range(7)] == list(range(7))
    assert source.offset(4, 1) is None


def test_a_byte_that_is_not_utf8_is_named():
    assert "byte 0x93" in unexpected_character(SourceLocation(Source.from_bytes("f", b"\x93"), 0)).message


def test_suggestions_ignore_case_and_distant_names():
    assert suggest("f32", ["F32", "I1"]) == "; did you mean 'F32'?"
    assert suggest("tensor", ["F32"]) == ""


def test_warnings_are_collected_or_printed(capsys):
    with collect() as found:
        warn("kept")
    warn("shown")
    assert ([each.message for each in found], capsys.readouterr().err) == (["kept"], "warning: shown\n")
