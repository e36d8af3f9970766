"""Each mistake in a Toy program gets one error, at its place."""

import pytest

from odsc.tools import toyc

# The place of the error is marked with a `$`.
MISTAKES = {
    "def main() { var a = 1 $}": "expected '*', '+', '-', '.' or ';', but found '}'",
    "def main() { print(1);$": "but found the end of the file",
    "def main() { print($“1”); }": "U+201C LEFT DOUBLE QUOTATION MARK",
    "def main() { var value = 1; print($valeu); }": "unknown variable 'valeu'; did you mean 'value'?",
    "def main() { $missing(); }": "unknown function 'missing'",
    "def main() { $Pair p = {1}; }": "unknown struct 'Pair'",
    "struct P { var left; } def main() { P p = {1}; print(p.$right); }": "unknown member 'right'",
    "struct P { var left; } def main() { P p = ${1, 2}; }": "expected '!toy.struct<tensor<*xf64>>', but this is",
    "struct P { var left; } def main() { P p = {1}; print($p); }": "expected a tensor, but this is '!toy.struct",
    "struct P { $P inner; }": "struct 'P' contains itself",
    "def main() { var a = 1; print(a.$b); }": "cannot take 'b' from what is not declared as a struct",
    "def main() { var a = 1; $var a = 2; }": "variable 'a' is already defined",
    "def f() {} $def f() {}": "function 'f' is already defined",
    "def f(a) {} def main() { $f(); }": "'f' takes 1 argument, but got 0",
    "def f() {} def main() { print($f()); }": "this call gives no value",
    "def main() { print(2 - $1); }": "invalid binary operator '-'",
    "def main() { print([[1, 2], $[3]]); }": "must all have the same shape",
    "def main() { var a<$1.5> = 1; }": "must be a whole number",
    "def main() { var a<100000, $100000000> = 1; }": "a tensor has at most",
    "def f(a) { return g(a); } def g(a) { return $f(a); }": "recursive call to 'f'",
    "def main() { $var a<2, 2> = [1, 2, 3]; }": "cannot reshape 3 elements into 'tensor<2x2xf64>', which has 4",
    "def main() { $var a<3> = [1, 2] * [1, 2]; var b<1, 3> = a; print(b); }": "cannot reshape 2 elements",
    "def main() { print([1, 2] + $[1, 2, 3]); }": "different shapes: 'tensor<2xf64>' and 'tensor<3xf64>'",
    "def f(a) { return a * $transpose(a); } def main() { var unused = f([[1, 2]]); }": "different shapes",
    "$def main(a) { print(a); }": "expected 'main' to have 0 inputs and 0 results",
}


@pytest.mark.parametrize(("marked", "message"), MISTAKES.items())
def test_mistake(tmp_path, capsys, marked, message):
    source, output = tmp_path / "bad.toy", tmp_path / "kept.mlir"
    source.write_text(marked.replace("$", ""), encoding="utf-8")
    output.write_text("kept")
    assert toyc.main([str(source), "-emit=mlir-affine", "-o", str(output)]) == 1
    error, line, caret = capsys.readouterr().err.splitlines()[:3]
    assert error.startswith(f"{source}:1:{marked.index('$') + 1}: error: ")
    assert message in error
    assert (line, caret) == (marked.replace("$", ""), " " * marked.index("$") + "^")
    assert output.read_text() == "kept"


@pytest.mark.parametrize(
    "source",
    [
        "def main() { print(" + "transpose(" * 50_000 + "1" + ")" * 50_001 + "; }",
        "def main() { print(" + "[" * 10_000 + "1" + "]" * 10_000 + "); }",
        "def main() { print(" + "9" * 1_000_000 + "); }",
        "def f0(a) { return a + a; }"
        + "".join(f"def f{n + 1}(a) {{ return f{n}(f{n}(a)); }}" for n in range(60))
        + "def main() { print(f60(1)); }",
        "struct S0 { var a; }" + "".join(f"struct S{n + 1} {{ S{n} a; S{n} b; }}" for n in range(60)),
    ],
    ids=["calls", "brackets", "digits", "doubling", "structs"],
)
def test_past_a_limit(tmp_path, capsys, source):
    (tmp_path / "big.toy").write_text(source)
    assert toyc.main([str(tmp_path / "big.toy"), "-emit=mlir", "-opt"]) == 1
    assert "big.toy:1:" in capsys.readouterr().err


def test_a_tree_too_deep_to_print(tmp_path, capsys):
    (tmp_path / "sum.toy").write_text("def main() { print(1" + " + 1" * 3000 + "); }")
    assert toyc.main([str(tmp_path / "sum.toy"), "-emit=ast"]) == 1
    assert "too deep to print" in capsys.readouterr().err


def test_a_file_cut_short_anywhere(tmp_path, capsys):
    whole = "struct P { var x; }\ndef main() { P p = {[1.5]}; var a<1> = p.x; print(a + a); }"
    for length in range(1, len(whole)):
        (tmp_path / "cut.toy").write_text(whole[:length])
        is_complete = whole[:length].strip() == "struct P { var x; }"
        assert toyc.main([str(tmp_path / "cut.toy"), "-emit=mlir"]) == (0 if is_complete else 1)
        assert is_complete or "error: " in capsys.readouterr().err
