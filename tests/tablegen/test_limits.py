"""Input that would never end, or would fill the memory, gets a located error."""

import pytest

from odsgen.tablegen import limits


def doubled(first, step, times=60):
    return f"defvar v0 = {first};" + "".join(f"defvar v{i + 1} = {step.replace('V', f'v{i}')};" for i in range(times))


RUNAWAYS = {
    "include cycle": ('include "main.td"', "includes itself without end"),
    "endless instantiation": ("class A<int n> { int v = A<!add(n, 1)>.v; } def X : A<0>;", "does its recursion end?"),
    "instantiation of itself": ("class A<int n> { int v = A<n>.v; } def X : A<0>;", "does its recursion end?"),
    "range": ("defvar r = !range(1000000000);", "elements"),
    "widest range": ("defvar r = !range(-9223372036854775808, 9223372036854775807);", "elements"),
    "span": ("foreach i = 0...1000000000 in def X#i;", "elements"),
    "splat of splats": ("defvar r = !listsplat(!listsplat(0, 100000), 100000);", "elements"),
    "doubled string": (doubled('"ab"', "!strconcat(V, V)"), "longer than"),
    "squared string": (doubled('"aa"', '!subst("a", V, V)'), "longer than"),
    "doubled list": (doubled("[1]", "V # V"), "elements"),
    "list of itself twice": (doubled("[1]", "[V, V]"), "elements"),
    "dag of itself twice": (doubled("(? 1)", "(? V, V)"), "elements"),
    "deep dag": ("defvar d = !foldl((? 1), !range(10000), d, i, (? d));", "deep"),
    "brackets": ("defvar l = " + "[" * 10_000 + "]" * 10_000 + ";", "nested too deeply"),
    "types": ("deftype T = " + "list<" * 10_000 + "int" + ">" * 10_000 + ";", "nested too deeply"),
    "blocks": ("if 1 then {" * 10_000 + "}" * 10_000, "nested too deeply"),
    "suffixes": ("defvar b = 1" + "{0}" * 30_000 + ";", "nested too deeply"),
    "digits": ("defvar i = " + "9" * 1_000_000 + ";", "number out of range"),
    "binary digits": ("defvar i = 0b" + "1" * 1_000_000 + ";", "number out of range"),
    "width": ("def X { bits<1000000000> b; }", "width of bits"),
}

ENDLESS_WORK = {
    "nested loops": "foreach i = 0...999 in foreach j = 0...999 in foreach k = 0...999 in def X#i#_#j#_#k;",
    "nested folds": "defvar r = !range(9999); defvar n = !foldl(0, r, a, i, !foldl(a, r, b, j, !add(b, 1)));",
    "doubled expression": "class A<int n> {" + doubled("n", "!add(V, V)") + "int v = v60; } def X : A<1>;",
    "doubled choice": "class A<int n> {" + doubled("n", "!cond(V: V)") + "int v = v60; } def X : A<1>;",
    "doubled multiclass": "multiclass M0 { def a; }"
    + "".join(f"multiclass M{i + 1} {{ defm a : M{i}; defm b : M{i}; }}" for i in range(60)),
}


@pytest.mark.parametrize("case", RUNAWAYS)
def test_runaway(error_of, case):
    text, message = RUNAWAYS[case]
    error = error_of(text)
    assert message in error.message
    assert error.location.source.name == "main.td"
    assert len(error.render()) < 5000


@pytest.mark.parametrize("case", ENDLESS_WORK)
def test_endless_work(error_of, monkeypatch, case):
    monkeypatch.setattr(limits, "MAX_STEPS", 50_000)
    assert "more than 50000 steps" in error_of(ENDLESS_WORK[case]).message


def test_a_message_about_a_vast_expression_is_short(error_of):
    text = "class A<int n> {" + doubled("n", "!add(V, V)") + "string s = v60; }"
    assert len(error_of(text).message) < 300


def test_includes_that_double(error_of, monkeypatch):
    monkeypatch.setattr(limits, "MAX_INCLUDES", 1000)
    files = {f"f{i}": f'include "f{i + 1}.td"\n' * 2 for i in range(60)}
    assert "more than 1000 includes" in error_of('include "f0.td"', **files, f60="").message


def test_recursion_within_the_limit_works(run_td):
    text = "class A<int n> { int v = !if(n, !add(1, A<!sub(n, 1)>.v), 0); } def X : A<990>;"
    assert run_td(text).defs["X"]["v"] == 990


def test_the_budget_is_for_each_statement(run_td, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STEPS", 1000)
    defs = "".join(f"def X{i} : A;" for i in range(1000))
    assert len(run_td(f"class A {{ int v; }} let v = 1 in {{ {defs} }}").defs) == 1000
