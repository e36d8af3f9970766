"""Each mistake is reported at its token, which `@` marks here."""

import pytest

from odsgen.diagnostics import Diagnostic

MISTAKES = [
    ("class Shape; def X : @Shpae;", "couldn't find class 'Shpae'; did you mean 'Shape'?"),
    ("def Shape; def X : @Shape;", "couldn't find class 'Shape'; it is a def"),
    ("class A { int width; } def X : A { let @widht = 1; }", "value 'widht' unknown; did you mean 'width'?"),
    ("def Pure; def X { dag d = (@Prue); }", "variable not defined: 'Prue'; did you mean 'Pure'?"),
    ("class A; def X { A a = @A; }", "an instance is written 'A<...>'"),
    ("def a { int width = 1; } defvar x = a.@widht;", "did you mean 'width'?"),
    ("multiclass Many { def a; } defm X : @Mnay;", "couldn't find multiclass 'Mnay'; did you mean 'Many'?"),
    ('class A; def First : A; def X { A a = @!cast<A>("Frist"); }', "record: 'Frist'; did you mean 'First'?"),
    ('defvar x = @!strconact("a", "b");', "unknown operator '!strconact'; did you mean '!strconcat'?"),
    ("class A<int count>; def X : A<@cuont = 1>;", "did you mean 'count'?"),
    ("class A<int x>; def X : A<1, @2>;", "too many template arguments: 'A' takes 1"),
    ("class A<int x>; def X : @A;", "value not specified for template argument 'A:x'"),
    ("class A<int x = ?>; def X : @A;", "value not specified for template argument 'A:x'"),
    ('class A<int x>; def X : A<@"s">;', "template argument 'A:x' must be of type 'int'"),
    ("class A<int x, int y>; def X : A<x = 1, @2>;", "positional argument should be put before named argument"),
    ("class A<int x, int y>; def X : A<1, x = @2>;", "specified more than once"),
    ('class Unused { int @x = "s"; }', "field 'x' of type 'int' is incompatible with value '\"s\"' of type 'string'"),
    ("class A; class B; def b : B; def X { list<A> @l = [b]; }", "of type 'list<B>'"),
    ("def X { bits<2> @b = 4; }", "incompatible with value '4'"),
    ("class A<int i> { bit @b = i; } def X : A<2>;", "value '2' of type 'int' does not fit the type 'bit'"),
    ("def X { int x; int @y = x; }", "initializer of 'y' in 'X' could not be fully resolved: x"),
    ("def X { int x; int y = x; let @x = y; }", "could not be fully resolved"),
    ("def X; def @X;", "def already exists: X"),
    ("class A { int x; } class @A;", "class 'A' already defined"),
    ("class A; def X : A, @A;", "already subclass of 'A'"),
    ("class A : @A;", "cannot derive from itself"),
    ('class A { int x; } class B { string x = ""; } def X : A, @B;', "new definition of 'x' of type 'string'"),
    ("class A; defset list<A> S = { def @X; }", "adding record of incompatible type"),
    ("foreach i = [1] in @class A;", "a class cannot be defined inside"),
    ('defvar x = [1, @"a"];', "incompatible types: 'int' and 'string'"),
    ('defvar x = !if(1, [1], @["a"]);', "incompatible types: 'list<int>' and 'list<string>'"),
    ('defvar x = !add(1, @"a");', "this operand of !add must be an int or bits"),
    ("defvar x = @!sub(1, 2, 3);", "!sub takes 2 operands, but has 3"),
    ("defvar x = @!div(1, 0);", "division by zero"),
    ("def X { int @x = [7][1]; }", "could not be fully resolved: [7][1]"),
    ("defvar x = @!cond(0: 1);", "does not have any true condition"),
    ("def a; def b; defvar x = @!con((a), (b));", "operators do not match: 'a' vs. 'b'"),
    ('defvar x = @!match("a", "(");', "invalid regex"),
    ('def a { int v = 1; } defvar x = "s" # @a.v;', "only text, not the global of that name"),
    ('assert @!eq(1, 2), "one is " # 1;', "assertion failed: one is 1"),
    (
        "class A { int x; } let x = 1 in {\n def X : A;\n def Y : A @def Z;\n}",
        "expected ',', ';', '<' or '{', found 'def'",
    ),
    ("def X { int x = 1 @}", "expected ';', found '}'"),
    ("def X { int x = @; }", "expected a value, found ';'"),
    ("def op; defvar d = (op 1:$a @2:$b);", "expected ')' or ',', found '2'"),
    ("@calss A;", "did you mean 'class'?"),
    ("def X {@\n", "expected a field or '}', found the end of the file"),
    ('defvar s = @"abc\n";', "unterminated string"),
    ('defvar s = "a@\\q";', "invalid escape '\\q'"),
    ("defvar s = @[{ abc", "unterminated code block"),
    ("@/* a /* b */", "unterminated comment"),
    ("defvar s = @\u201cabc\u201d;", "U+201C LEFT DOUBLE QUOTATION MARK; did you mean '\"'?"),
    ("defvar s = [1@\uff0c2];", "U+FF0C FULLWIDTH COMMA; did you mean ','?"),
    ("def@\xa0X;", "NO-BREAK SPACE"),
    ("@#ifdef A\n", "without a matching #endif"),
    ("@#endif", "#endif without #ifdef"),
    ("#ifdef A\n#else\n@#else\n#endif", "double #else"),
    ("#define A@ 1", "only a comment may follow #define"),
    ('include @"mlir/IR/OpBsae.td"', "did you mean 'mlir/IR/OpBase.td'?"),
    ('include @"mlir/IR/SideEffectInterfaces.td"', "did you mean 'mlir/Interfaces/SideEffectInterfaces.td'?"),
    ('include @"mlir/Dialect/Shape/IR/ShapeOps.td"', "it needs an MLIR install, and -I"),
    ('include @"mlir/Target/Elsewhere.td"', "it needs an MLIR install, and -I"),
]


@pytest.mark.parametrize(("marked", "message"), MISTAKES)
def test_mistake(error_of, marked, message):
    error = error_of(marked.replace("@", ""))
    assert message in error.message
    assert error.location.offset == marked.index("@")


def test_a_base_class_blames_the_file_that_uses_it(error_of):
    base = 'class Width<int n> { assert !gt(n, 0), "no bits"; }\nclass Int<int n> { Width w = Width<n>; }'
    error = error_of('include "ops.td"', ops='include "base.td"\ndef I0 : Int<0>;', base=base)
    assert [f"{each.location}: {each.message}" for each in (error, *error.notes)] == [
        "ops.td:2:10: assertion failed: no bits",
        "base.td:1:29: the error arises here",
        "base.td:2:30: while instantiating 'Width'",
        "main.td:1:9: included from here",
    ]


def test_an_unresolved_field_of_an_anonymous_record_is_an_error_when_it_is_read(run_td):
    record = run_td("class A { string unset; string copy = unset; } def X { A a = A<>; }").defs["X"]["a"]
    assert record["unset"] is None
    with pytest.raises(Diagnostic, match="'copy' in 'anonymous_0' could not be fully resolved"):
        record["copy"]


def test_a_multiclass_blames_its_use(error_of):
    error = error_of('include "base.td"\ndefm X : M<0>;', base="multiclass M<int n> { def a { int v = !div(1, n); } }")
    assert (str(error.location), str(error.notes[0].location)) == ("main.td:2:10", "base.td:1:39")


def test_a_file_cut_short_anywhere_gives_records_or_a_located_error(run_td):
    text = """#ifndef G\n#define G\ninclude "base.td" /* c */
    multiclass M<int n = 0x1> { foreach i = {0-1} in if n then def _#i : A<[{a}], (? "s\\n":$x)>; }
    let b<0> = 0b1 in defm X : M<!cond(true: [1][0])>;\n#endif\n"""
    refused = 0
    for length in range(len(text) + 1):
        try:
            records = run_td(text[:length], base="class A<code c, dag d> { bits<1> b; }")
        except Diagnostic as error:
            assert error.location.offset <= length
            refused += 1
    assert (refused, list(records.defs)) == (len(text) - 2, ["X_0", "X_1"])
