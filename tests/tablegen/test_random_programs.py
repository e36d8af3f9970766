"""Seeded random expressions, resolved in stages through classes, loops and multiclasses, against llvm-tblgen."""

import random
import re

import pytest

# In each form, a capital stands for a value of that kind: Int, String, List of ints, Dag.
LEAVES = {
    "I": ["0", "1", "-3", "42", "0x7FFFFFFFFFFFFFFF", "i", "late"],
    "S": ['""', '"ab"', '"b a"', "[{c}]", "s"],
    "L": ["[1, 2]", "[]<int>", "l"],
    "D": ["(op)", "d"],
}
# !listremove is left out: llvm-tblgen folds it too early, and keeps the elements that are not known yet.
FORMS = {
    "I": [
        *(f"!{name}(I, I)" for name in ("add", "sub", "mul", "and", "or", "xor")),
        "!shl(I, !and(I, 63))",
        "!srl(I, !and(I, 63))",
        "!div(I, 7)",
        "!if(!lt(I, I), I, I)",
        "!cond(!eq(S, S): I, true: I)",
        "!size(S)",
        "!size(L)",
        "!size(D)",
        "!find(S, S)",
        "!head(!listconcat(L, [9]))",
        "!foldl(I, L, total, x, !add(total, x))",
        "Box<I>.doubled",
    ],
    "S": ["!strconcat(S, S)", "!cast<string>(I)", "!toupper(S)", '!subst("a", S, S)', "!interleave(L, S)", "!repr(D)"],
    "L": [
        "[I, I]",
        "!listconcat(L, L)",
        "!range(!and(I, 3))",
        "!foreach(x, L, !add(x, I))",
        "!filter(x, L, !gt(x, I))",
        "!if(I, L, L)",
    ],
    "D": ["(op I:$a, S)", "(op D, L)", "!con(D, D)", "!dag(op, L, ?)"],
}
TYPES = {"I": "int", "S": "string", "L": "list<int>", "D": "dag"}
PARAMETERS = "int i, string s, list<int> l, dag d"


def expression(rng, kind, depth):
    if depth == 0:
        return rng.choice(LEAVES[kind])
    form = re.sub(r"\b(x|total)\b", rf"\g<1>{depth}", rng.choice(FORMS[kind]))
    return re.sub(r"\b[ISLD]\b", lambda hole: expression(rng, hole[0], rng.randrange(depth)), form)


def program(rng):
    kinds = rng.choices(list(TYPES), k=40)
    fields = "\n".join(f"{TYPES[kind]} v{index} = {expression(rng, kind, 4)};" for index, kind in enumerate(kinds))
    inner, outer = (", ".join(expression(rng, kind, 2) for kind in TYPES) for _ in range(2))
    return f"""
    def op; class Box<int n> {{ int doubled = !add(n, n); }} class Late {{ int late = 0; }}
    class Base<{PARAMETERS}> : Late {{ {fields} }}
    class Derived<{PARAMETERS}, int late = 5> : Base<{inner}>;
    multiclass M<{PARAMETERS}> {{
      defvar late = 7;
      foreach n = 0...1 in def _#n : Derived<{outer}> {{ let late = !add(i, n); }}
    }}
    defm X : M<{rng.randrange(-5, 99)}, "a", [3, 4], (op 1)>;
    """


@pytest.mark.parametrize("seed", range(15))
def test_same_records_as_llvm(both_dumps, seed):
    ours, theirs = both_dumps(program(random.Random(seed)))
    assert (ours["X_0"], ours["X_1"]) == (theirs["X_0"], theirs["X_1"])
