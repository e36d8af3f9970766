"""Classes, multiclasses, loops and scopes: which records they make."""

import pytest

from odsgen.diagnostics import collect
from odsgen.tablegen.values import spell

CASES = {
    "fields are bound late": (
        "class A { int x = 1; int y = !add(x, 1); } class B<int n> { int z = n; } def X : A, B<x> { let x = 7; }",
        "X(x=7 y=8 z=7)",
    ),
    "defaults see earlier arguments, and names pick them": (
        "class A<int x, int y = !add(x, 1), int z = 0> { list<int> v = [x, y, z]; } def X : A<1>; def Y : A<2, z = 9>;",
        "X(v=[1, 2, 0]) Y(v=[2, 3, 9])",
    ),
    "the last parent wins": ("class A { int x = 1; } class B { int x; } def X : A, B;", "X(x=?)"),
    "a field hides a template argument": (
        "class A<int x> { int y = x; int x = 3; int z = x; } def X : A<1>;",
        "X(y=1 x=3 z=3)",
    ),
    "equal arguments give one anonymous record": (
        "class A<int i>; def X { list<A> l = [A<1>, A<2>, A<1>]; }",
        "anonymous_0() anonymous_1() X(l=[anonymous_0, anonymous_1, anonymous_0])",
    ),
    "an anonymous def knows its name": (
        "class A { string n = NAME; } foreach i = 0...1 in def : A;",
        'anonymous_0(n="anonymous_0") anonymous_1(n="anonymous_1")',
    ),
    "a def may name itself": ("class A; def X : A { A me = X; }", "X(me=X)"),
    "a class may be declared first": ("class A; class B { A a; } class A { int x = 1; } def X : A;", "X(x=1)"),
    "let applies after parents and before the body": (
        "class A { bits<3> b = 0; int i = 0; } let b<1-0> = 3, i = 2 in { def X : A; def Y : A { let i = 4; } }",
        "X(b={ 0, 1, 1 } i=2) Y(b={ 0, 1, 1 } i=4)",
    ),
    "bits keep referring to an unset field": (
        "class I { bits<2> r; bits<3> c; let c{1-0} = r; } def X : I; def Y : I { let r = 2; }",
        "X(r={ ?, ? } c={ ?, r{1}, r{0} }) Y(r={ 1, 0 } c={ ?, 1, 0 })",
    ),
    "names in a multiclass": (
        'multiclass M { def _a; def NAME#b; def "c"#NAME; def ""; } defm X : M;',
        "X_a() Xb() cX() X()",
    ),
    "multiclasses nest and inherit, and defm adds classes and lets": (
        """class C { int z = 1; } multiclass M<int x> { def a { int v = x; int w = 0; } }
        multiclass N<int y> : M<y> { defm b : M<!add(y, 1)>; } let w = 9 in defm X : N<1>, C;""",
        "Xa(v=1 w=9 z=1) Xba(v=2 w=9 z=1)",
    ),
    "a multiclass loops, branches and refers to its own defs": (
        """class C; multiclass M<int n> {
          foreach i = !range(n) in def _#i : C;
          if !gt(n, 1) then def _last { C c = !cast<C>(NAME # "_" # !sub(n, 1)); } else def _only;
        } defm A : M<2>; defm B : M<1>;""",
        "A_0() A_1() A_last(c=A_1) B_0() B_only()",
    ),
    "if can ask whether a def exists": (
        'class C; def q : C; foreach s = ["q", "r"] in if !exists<C>(s) then def yes#s; else def no#s;',
        "q() yesq() nor()",
    ),
    "a loop variable takes the place of a field of its name": (
        "class A { int n = 0; int m = n; } foreach n = [5] in def X : A;",
        "X(n=0 m=5)",
    ),
    "else goes with the nearest if": ("if 1 then if 0 then def A; else def B;", "B()"),
    "ranges": (
        "foreach i = {1-2, 7} in def X#i; foreach i = 1-0 in def Y#i; foreach i = 5 in def Z#i;",
        "X1() X2() X7() Y1() Y0() Z5()",
    ),
    "a global is only text after a paste": (
        'defvar g = "q"; def X#g { string s = "a" # g; string t = g # "a"; }',
        'Xg(s="ag" t="qa")',
    ),
    "instances come in numeric order": (
        "class A; def r16 : A; def r2 : A; def X { list<A> l = !instances<A>(); }",
        "r16() r2() X(l=[r2, r16])",
    ),
    "an index out of range does no harm until it is needed": (
        "class A<int i> { int unused = !range(1)[i]; int v = i; } def X { int v = A<3>.v; }",
        "anonymous_0(unused=[0][3] v=3) X(v=3)",
    ),
    "sets nest": (
        """class A; defset list<A> S = { def a : A; defset list<A> T = { foreach i = [1] in def b#i : A; } }
        def X { list<A> s = S; list<A> t = T; }""",
        "a() b1() X(s=[a, b1] t=[b1])",
    ),
    "deftype and defvar": (
        "deftype T = list<int>; defvar v = 1; def X { defvar v = 2; T l = [v]; } def Y { T l = [v]; }",
        "X(l=[2]) Y(l=[1])",
    ),
    "a name may begin with digits": ("def 4x { int 1a = 0x1; }", "4x(1a=1)"),
    "conditionals and nested comments": (
        '#define A\n#ifdef A // c\ndef X;\n#else\n" [{\n#ifndef B\n#endif\n#endif\n/* a /* b */ def Y; */ def Z;',
        "X() Z()",
    ),
    "directives and includes are plain text in strings": (
        'def X { code c = [{\n#else /* include }]; string s = "/* include"; }',
        'X(c=[{\n#else /* include }] s="/* include")',
    ),
}


def summary(records):
    return " ".join(
        f"{name}({' '.join(f'{field}={spell(value)}' for field, value in record.values.items())})"
        for name, record in records.defs.items()
    )


@pytest.mark.parametrize("case", CASES)
def test_records(run_td, case):
    text, expected = CASES[case]
    assert summary(run_td(text)) == expected


@pytest.mark.parametrize("case", CASES)
def test_llvm_gives_the_same_records(both_dumps, case):
    ours, theirs = both_dumps(CASES[case][0])
    assert ours == theirs


def test_defines_select_text(run_td):
    text = "#ifdef A\ndef X;\n#else\ndef Y;\n#endif"
    assert (summary(run_td(text, defines=["A"])), summary(run_td(text))) == ("X()", "Y()")


def test_an_include_may_stand_inside_a_statement(run_td):
    text = 'class A { int v = 0; }\nlet v = 1 in {\ninclude "defs.td"\n}\ndef Y : A { let v = include "two.td"; }'
    assert summary(run_td(text, defs="def X : A;", two="2")) == "X(v=1) Y(v=2)"


def test_an_edited_include_is_read_again(run_td):
    for name in "XYX":
        assert summary(run_td('include "other.td"', other=f"def {name};")) == f"{name}()"


def test_dump_prints_a_note_for_each_def(run_td):
    with collect() as notes:
        run_td('class A<int i> { dump "i is " # i; } def X : A<1>; def Y : A<2>;')
    assert [(note.severity, note.message) for note in notes] == [("note", "i is 1"), ("note", "i is 2")]


def test_subst_of_three_variables_does_nothing_as_in_llvm_and_warns(run_td):
    with collect() as warnings:
        records = run_td(
            'class A<string a, string b, string c> { string s = !subst(a, b, c); } def X : A<"a", "b", "a">;'
        )
    assert (records.defs["X"]["s"], len(warnings)) == ("a", 1)


def test_a_record_knows_its_classes_and_places(run_td):
    text = 'include "base.td"\ndef X : B<"m"> {\n  let quoted = "a\\tb";\n  let block = [{\n xy}];\n}'
    base = "class A { string quoted; code block; int kept = 1; } class B<string s> : A { string passed = s; }"
    records = run_td(text, base=base)
    (record,) = records.derived_from("A")
    assert (record.superclasses, record.is_a("A"), record.is_a("C")) == (("A", "B"), True, False)
    assert records.files == ["main.td", "base.td"]
    locations = [record.field_location(field) for field in ("quoted", "passed", "kept")]
    locations += [record.text_location("quoted", 2), record.text_location("block", 3)]
    assert [str(location)[len("main.td:") :] for location in locations] == ["3:7", "2:12", "2:5", "3:20", "5:3"]
