import pytest

from odsc.passes import PassManager
from odsgen.diagnostics import Diagnostic
from odsgen.ir import parse_module


def doubling_calls(depth, attributes=""):
    lines = ["func.func @f0() { return }"]
    for level in range(1, depth):
        call = f"call @f{level - 1}() {attributes} : () -> ()"
        lines.append(f"func.func @f{level}() {{ {call} {call} return }}")
    return parse_module("\n".join(lines))


def test_exponential_growth_is_refused_before_it_starts():
    with pytest.raises(Diagnostic, match=r":18:\d+: error: inlining this call would give more than 500000 ops"):
        PassManager.parse("builtin.module(inline)").run(doubling_calls(60))


def test_calls_that_stay_do_not_count():
    module = doubling_calls(60, "{no_inline}")
    PassManager.parse("builtin.module(inline)").run(module)
    assert str(module).count("call @") == 118
