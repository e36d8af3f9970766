import pytest

from odsgen.cli.commandline import ArgumentParser, run


@pytest.fixture
def parser():
    parser = ArgumentParser(prog="tool")
    parser.add_argument("file", nargs="?")
    parser.add_argument("-I", action="append")
    parser.add_argument("-o")
    parser.add_argument("--output-kind")
    parser.add_argument("--opt", action="store_true")
    parser.add_argument("--unroll", nargs="?", const="")
    return parser


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("-Ia -I b -I=c --I d", {"I": ["a", "b", "c", "d"]}),
        ("-output-kind=x", {"output_kind": "x"}),
        ("--output-kind -x", {"output_kind": "-x"}),
        ("-opt -o - -", {"opt": True, "o": "-", "file": "-"}),
        ("--opt=false", {}),
        ("-unroll f", {"unroll": "", "file": "f"}),
        ("--unroll=factor=2", {"unroll": "factor=2"}),
        ("-- -opt", {"file": "-opt"}),
    ],
)
def test_flags_are_read_as_llvm_reads_them(parser, words, expected):
    values = vars(parser.parse_args(words.split()))
    assert {name: value for name, value in values.items() if value not in (None, False)} == expected


def test_a_mistyped_flag_is_not_a_short_flag_with_a_value(parser, capsys):
    with pytest.raises(SystemExit) as stop:
        parser.parse_args(["-outptu-kind=x"])
    assert stop.value.code == 2
    assert "unknown option '-outptu-kind'; did you mean '--output-kind'?" in capsys.readouterr().err


def test_ctrl_c_ends_quietly(capsys):
    def interrupted():
        raise KeyboardInterrupt

    assert (run(interrupted), capsys.readouterr().err) == (130, "")
