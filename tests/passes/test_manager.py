from dataclasses import dataclass

import pytest

from odsc.passes import Pass, PassManager, option
from odsc.passes.analysis import CallGraph, Dominance, Liveness
from odsc.passes.pipelines import Pipeline
from odsc.passes.registry import bundled_passes, find_pass, pass_names
from odsc.passes.transforms.extract import extract_function
from odsgen.diagnostics import Diagnostic
from odsgen.ir import parse_module, symbols
from odsgen.ir.passes import DEFINED_PASSES

CALLS = """
func.func @main() { call @ping() : () -> ()  call @leaf() : () -> ()  return }
func.func @ping() { call @pong() : () -> ()  return }
func.func @leaf() { call @outside() : () -> ()  return }
func.func @pong() { call @ping() : () -> ()  call @leaf() : () -> ()  return }
func.func private @outside()
"""
LOOP = """func.func @f(%x: i32, %y: i32, %c: i1) -> i32 {
  cf.br ^loop(%x : i32)
^loop(%i: i32):
  %next = scf.execute_region -> i32 { %0 = arith.addi %i, %y : i32  scf.yield %0 : i32 }
  cf.cond_br %c, ^loop(%next : i32), ^exit
^exit:
  return %i : i32
}"""


@dataclass
class Ask(Pass):
    answers: list
    keeps: str

    def run(self, op, analyses):
        self.answers.append(analyses.get(CallGraph))
        if self.keeps == "all":
            analyses.preserve_all()
        else:
            analyses.preserve(CallGraph if self.keeps == "calls" else Dominance)


def test_an_analysis_lasts_until_a_pass_does_not_preserve_it():
    answers = []
    PassManager([Ask(answers, keeps) for keeps in ("all", "calls", "dominance", "all")]).run(parse_module(CALLS))
    assert [answer is answers[0] for answer in answers] == [True, True, True, False]


@pytest.mark.parametrize(("keeps", "is_kept"), [("all", True), ("dominance", False)])
def test_a_change_in_a_function_drops_the_analyses_of_its_module(keeps, is_kept):
    answers = []
    steps = [Ask(answers, "all"), Pipeline("func.func", [Ask([], keeps)]), Ask(answers, "all")]
    PassManager(steps).run(parse_module(CALLS))
    assert (answers[0] is answers[1]) is is_kept


def test_call_graph_puts_callees_first():
    graph = CallGraph(parse_module(CALLS))
    assert [sorted(op.sym_name for op in group) for group in graph.components] == [["leaf"], ["ping", "pong"], ["main"]]
    assert [op.sym_name for op in graph.bodies if graph.is_recursive(op)] == ["ping", "pong"]


def test_liveness_follows_loops_and_nested_regions():
    function = parse_module(LOOP).regions[0].entry.first_op
    entry, loop, exit = function.body.blocks
    (_, y, c), (i,), liveness = entry.arguments, loop.arguments, Liveness(function)
    assert (liveness.live_in(entry), liveness.live_out(entry)) == (set(), {y, c})
    assert (liveness.live_in(loop), liveness.live_out(loop)) == ({y, c}, {y, c, i})
    assert (liveness.live_in(exit), liveness.live_out(exit)) == ({i}, set())


def test_extracting_a_block_passes_what_it_uses_and_returns_what_is_used():
    module = parse_module(LOOP)
    block = module.regions[0].entry.first_op.body.blocks[1]
    assert str(extract_function(block, "step").function_type) == "(i32, i32) -> i32"
    assert "%1 = call @step(%0, %arg1)" in str(module)
    with pytest.raises(Diagnostic, match="redefinition of symbol named 'step'"):
        extract_function(block, "step")


def test_a_subclass_does_not_take_over_the_name_of_a_working_pass():
    bundled = find_pass("cse")
    type("Quiet", (bundled,), {})
    assert find_pass("cse") is bundled


def test_options_without_a_dataclass_are_an_error(monkeypatch):
    monkeypatch.setitem(DEFINED_PASSES, "bare", None)  # so that the pass is forgotten afterwards
    type("Bare", (Pass,), {"NAME": "bare", "count": option(1)})
    with pytest.raises(Diagnostic, match="pass 'bare' has options, so its class needs @dataclass"):
        PassManager.parse("any(bare)")


def test_every_listed_pass_loads_under_its_name():
    assert [find_pass(name).NAME for name in pass_names()] == pass_names()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cse", "1:1: error: expected pass pipeline to be wrapped with the anchor operation type"),
        ("builtin.module(cse, inlin)", "1:21: error: 'inlin' does not refer to .* did you mean 'inline'"),
        ("builtin.module(func.func(cse)", r"1:15: error: missing closing '\)'"),
        ("builtin.module(cse))", "1:20: error: expected ','"),
        ("builtin.module(cse cse)", "1:20: error: expected ','"),
        ("builtin.module({a})", "1:16: error: expected the name of a pass"),
        ("builtin.module(inline{max-iteration=1})", "1:23: error: .* no option .* did you mean 'max-iterations'"),
        ("builtin.module(inline{max-iterations=x})", "invalid value 'x' .* expected an integer"),
        ("builtin.module(print-op-stats{json=2})", "expected one of true, 1, false, 0"),
        ("func.func(cse)", "can't run 'func.func' pass manager on 'builtin.module' op"),
        ("builtin.module(func.func(func.call(cse)))", "not marked as 'IsolatedFromAbove'"),
        ("builtin.module(func.func(symbol-dce))", "does not define a symbol table"),
        pytest.param("any(" * 5000 + ")" * 5000, "nested more than 64 deep", id="deep"),
    ],
)
def test_a_bad_pipeline_is_a_located_error(text, message):
    with pytest.raises(Diagnostic, match=message):
        PassManager.parse(text).run(parse_module(CALLS))


def test_verifying_each_function_reads_the_symbol_table_once(monkeypatch):
    count, names_read = 50, []
    body = "{ %0 = arith.constant 1 : i8  call @f0() : () -> ()  return }"
    module = parse_module("".join(f"func.func @f{number}() {body}" for number in range(count)))
    symbol_name = symbols.symbol_name
    monkeypatch.setattr(symbols, "symbol_name", lambda op: names_read.append(op) or symbol_name(op))
    PassManager.parse("builtin.module(func.func(cse))").run(module)
    assert len(names_read) == count


def test_a_users_pass_takes_the_flag_but_not_the_place_in_the_compiler(monkeypatch):
    monkeypatch.setitem(DEFINED_PASSES, "cse", Ask)
    assert [type(each).__name__ for each in bundled_passes(["cse"])] == ["CSE"]
    assert find_pass("cse") is Ask
