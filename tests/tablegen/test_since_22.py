"""What LLVM has added to the language since 22, whose llvm-tblgen therefore cannot be asked."""

import pytest

from odsgen.tablegen.values import spell

PRELUDE = """
def ins;
class Named<string n, int r> { string name = n; int rank = r; }
def b : Named<"b", 1>; def a : Named<"a", 2>; def c : Named<"c", 1>;
class Base<int n> { list<int> v = [n]; string s; code body = [{x}]; dag d = (ins n:$first); int append = 0; }
"""

CASES = [
    ("def X : Base<1> { let append v = [2]; let prepend v = [0]; }", "v", "[0, 1, 2]"),
    ("class Mid<int n> : Base<n> { let append v = [n]; } def X : Mid<4> { let append v = [5]; }", "v", "[4, 4, 5]"),
    ('def X : Base<1> { let append s = "b"; let prepend s = "a"; }', "s", '"ab"'),
    ("def X : Base<1> { let append body = [{y}]; }", "body", "[{xy}]"),
    ("def X : Base<1> { let prepend d = (ins 0:$zero); }", "d", "(ins 0:$zero, 1:$first)"),
    ("let v = [7] in let append v = [8], append = 1 in def X : Base<1> { let append v = [9]; }", "v", "[7, 8, 9]"),
    ('multiclass M { def "" : Base<1>; } let prepend v = [0] in defm X : M;', "v", "[0, 1]"),
    ("def X : Base<1> { let append = 3; }", "append", "3"),
    ("def X { list<Named> v = !sort(x, [b, a, c], x.name); }", "v", "[a, b, c]"),
    ("def X { list<Named> v = !sort(x, [a, c, b], x.rank); }", "v", "[c, b, a]"),
    ("def X { list<int> v = !sort(x, []<int>, x); }", "v", "[]"),
    ("class C<list<int> l> { list<int> v = !sort(x, l, !sub(0, x)); } def X : C<[1, 10, 2]>;", "v", "[10, 2, 1]"),
    ('class C<string k> { int v = !switch(k, "a": 1, "b": 2, "b": 3, 0); } def X : C<"b">;', "v", "2"),
    ("def X { list<int> v = !switch(c, a: [1], b: [2], [3]); }", "v", "[3]"),
    ("class C<int n> { int v = !switch(n, 0: 0, !div(6, n)); } def X : C<0>;", "v", "0"),
]

MISTAKES = [
    ("def X : Base<1> { let apend @v = [2]; }", "expected '=' after 'apend'; did you mean 'append'?"),
    ("def X : Base<1> { let append @append = 2; }", "cannot append to field 'append' of type 'int'"),
    ('def X : Base<1> { let append @v = "s"; }', "field 'v' of type 'list<int>' is incompatible"),
    ("def X : Base<1> { let prepend @w = [1]; }", "value 'w' unknown"),
    ("def X { bits<2> w; let append w{@0} = 1; }", "cannot append to a range of bits"),
    ("defvar x = !sort(x, [a], @x);", "the key of !sort must be a string or a number"),
    ('defvar x = !switch(1, @"a": 1, 0);', "the key and the cases of !switch have incompatible types"),
    ('defvar x = !switch(1, 1: 1, @"s");', "the values of !switch have incompatible types"),
    ("defvar x = !switch(1, 1: 1@);", "expected ','"),
]


@pytest.mark.parametrize(("text", "field", "expected"), CASES)
def test_value(run_td, text, field, expected):
    assert spell(run_td(PRELUDE + text).defs["X"][field]) == expected


@pytest.mark.parametrize(("text", "message"), MISTAKES)
def test_mistake(error_of, text, message):
    error = error_of(PRELUDE + text.replace("@", ""))
    assert message in error.message
    assert error.location.offset == len(PRELUDE) + text.index("@")
