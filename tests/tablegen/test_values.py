"""Each kind of value and operator, folded at once and through a class."""

import pytest

from odsgen.tablegen.values import spell

PRELUDE = """
def op; def op2;
class A; class B : A { int v = 1; } def a : A; def b : B;
class Sum<int n> { int v = !if(!eq(n, 0), 0, !add(n, Sum<!sub(n, 1)>.v)); }
"""

CASES = [
    ("int", "0xFFFFFFFFFFFFFFFF", "-1"),
    ("int", "!add(007, +1, -2, true)", "7"),
    ("int", "!mul(0x7FFFFFFFFFFFFFFF, 2)", "-2"),
    ("int", "!div(-7, 2)", "-3"),
    ("list<int>", "[!shl(1, 63), !sra(-8, 1), !srl(-1, 62)]", "[-9223372036854775808, -4, 3]"),
    ("list<int>", "[!and(6, 3), !or(4, 1, 2), !xor(1, 2, 7), !not(5), !logtwo(9)]", "[2, 7, 4, 0, 3]"),
    ("list<bit>", '[!lt("B", "a"), !eq(a, b), !eq(0b11, 3), !ne(a, a), !ge(2, 2)]', "[1, 0, 1, 0, 1]"),
    ("bits<4>", "-8", "{ 1, 0, 0, 0 }"),
    ("bits<5>", "{0b10, ?, 1, false}", "{ 1, 0, ?, 1, 0 }"),
    ("bits<4>", "0b0011{0...1, 3-2}", "{ 1, 1, 0, 0 }"),
    ("bits<3>", "13{3, 1, 0}", "{ 1, 0, 1 }"),
    ("int", "{1, 0}", "2"),
    ("string", r'"a\t" "\"b\\"', '"a\t"b\\"'),
    ("string", '"n" # 1 # 0b11 # word', '"n13word"'),
    ("string", 'a # "!" #', '"a!"'),
    ("code", '[{x}] # "y"', "[{xy}]"),
    ("string", '!subst("a", "bb", "cac")', '"cbbc"'),
    ("string", '!toupper("éa") # !tolower("B")', '"éAb"'),
    ("list<int>", '[!size("é"), !find("éa", "a"), !find("aba", "a", 1), !find("a", "b")]', "[2, 2, 2, -1]"),
    ("list<string>", '[!substr("héllo", 1, 2), !substr("abc", 1), !substr("abc", 3)]', '["é", "bc", ""]'),
    ("string", '!interleave([1, 2], ", ")', '"1, 2"'),
    ("list<bit>", r'[!match("ab", "^[[:alpha:]]+$"), !match("1", "\\d"), !match("]", "[]]")]', "[1, 0, 1]"),
    ("string", "!repr([a, b]) # !repr(b)", '"[a, b]b {\t// A B\n  int v = 1;\n}\n"'),
    ("list<int>", "[10, 11, 12, 13][0, 2...3, 3-1]", "[10, 12, 13, 13, 12, 11]"),
    ("list<int>", "[5, 6][1,] # [!range(5, 7)[0]] # [5, 6][!range(2)]", "[6, 5, 5, 6]"),
    ("list<int>", '!range(5, 1, -2) # !range(["a"]) # !range(2, 1)', "[5, 3, 0]"),
    ("list<int>", "!listflatten([[1], [2, 3]]) # !listremove([1, 2, 1], [1]) # !listsplat(7, 2)", "[1, 2, 3, 2, 7, 7]"),
    ("list<int>", '[!head([3, 4]), !size(!tail([3, 4])), !empty(""), !empty((op 1))]', "[3, 1, 1, 0]"),
    ("list<int>", "!filter(x, !foreach(y, [1, 2, 3], !mul(y, y)), !gt(x, 1))", "[4, 9]"),
    ("string", '!foldl("", ["a", "b"], text, x, x # text)', '"ba"'),
    ("int", "!cond(0: 1, 1: 2, true: 3)", "2"),
    ("int", "Sum<100>.v", "5050"),
    ("dag", "(op:$o -1:$x, $y, (op2))", "(op:$o -1:$x, ?:$y, (op2))"),
    ("dag", "!con((op 1), (op:$m 2:$b), (? 3))", "(op:$m 1, 2:$b, 3)"),
    ("dag", '!dag(op, [1, 2], ["a", ?])', "(op 1:$a, 2)"),
    ("dag", "!foreach(x, (op:$n a:$k, (op b, a)), !subst(a, b, x))", "(op:$n b:$k, (op b, b))"),
    ("dag", '!setdagname(!setdagarg((op 1:$a, 2), "a", "x"), 1, "q")', '(op "x":$a, 2:$q)'),
    ("dag", '!setdagopname(!setdagop((op 1), op2), "n")', "(op2:$n 1)"),
    ("list<A>", '[!getdagop<A>((b)), !getdagarg<A>((op a:$k), "k"), !getdagarg<B>((op a), 0)]', "[b, a, ?]"),
    ("list<string>", "[!getdagname((op 1:$k), 0), !getdagname((op 1), 0), !getdagopname((op:$n))]", '["k", ?, "n"]'),
    ("list<int>", '[!isa<A>(b), !isa<B>(a), !isa<string>("x"), !isa<list<B>>([a])]', "[1, 0, 1, 0]"),
    ("list<int>", '[!exists<A>("b"), !exists<B>("a"), !exists<A>("c")]', "[1, 0, 0]"),
    ("list<int>", "[!initialized(?), !initialized(0)]", "[0, 1]"),
    ("list<A>", '!instances<A>() # !instances<A>("^b")', "[a, b, b]"),
    ("int", '!cast<B>("b").v', "1"),
    ("int", "!size([unset, 1])", "2"),
    ("int", "!head(!foreach(x, [1, unset], x))", "1"),
    ("int", "!and(0, unset)", "0"),
]


def program(type_, value):
    # `late` is bound last, so the value stays an expression through the class and the def.
    return f"""{PRELUDE}
    def Direct {{ int unset; {type_} value = {value}; }}
    class Deferred {{ int unset; bit late = 0; {type_} value = !if(late, {value}, ?); }}
    def Inherited : Deferred {{ let late = 1; }}
    """


@pytest.mark.parametrize(("type_", "value", "expected"), CASES)
def test_value(run_td, type_, value, expected):
    defs = run_td(program(type_, value)).defs
    assert [spell(defs[name]["value"]) for name in ("Direct", "Inherited")] == [expected, expected]


def test_llvm_gives_the_same_values(both_dumps):
    fields = "\n".join(f"{type_} v{index} = {value};" for index, (type_, value, _) in enumerate(CASES))
    ours, theirs = both_dumps(f"{PRELUDE} def X {{ int unset; {fields} }}")
    assert ours["X"] == theirs["X"]
