"""`trace_patterns`, and the names of values from Python."""

import subprocess
import sys
from pathlib import Path

import pytest

from ods_dialects import arith
from odsgen.diagnostics import Diagnostic, collect
from odsgen.ir import Context, parse_module
from odsgen.ir.rewrite import apply_patterns, canonicalize, pattern, trace_patterns


def function(*lines):
    return parse_module("func.func @f(%x: i32, %y: i32) -> i32 {\n" + "\n".join(lines) + "\n}")


@pattern(arith.AddIOp)
def doubling(op, rewriter):
    if op.lhs is not op.rhs:
        return False
    rewriter.replace(op, arith.MulIOp(op.lhs, op.lhs))
    return True


def test_a_python_pattern_is_explained_by_its_own_condition():
    module = function("%0 = arith.addi %x, %y : i32", "%1 = arith.addi %0, %0 : i32", "return %1 : i32")
    with collect() as remarks, trace_patterns("doubling"):
        apply_patterns(module, [doubling])
    missed, fired = remarks
    assert (str(missed.location), missed.message) == ("<string>:2:6", "'doubling' did not match 'arith.addi'")
    assert missed.notes[0].location == f"{__file__}:{doubling.rewrite.__code__.co_firstlineno + 2}"
    values = "op.lhs is block argument #0, op.rhs is block argument #1"
    assert missed.notes[0].message == f"`op.lhs is not op.rhs` holds; {values}"
    assert [note.message for note in fired.notes] == [
        "before: %1 = arith.addi %0, %0 : i32",
        "after: %1 = arith.muli %0, %0 : i32",
    ]


def test_an_op_shows_its_folds():
    module = function("%0 = arith.subi %x, %x : i32", "return %0 : i32")
    with collect() as remarks, trace_patterns("arith.subi"):
        canonicalize(module)
    assert [each.message for each in remarks] == ["'arith.subi.fold' rewrote 'arith.subi'"]
    assert remarks[0].notes[1].message == "after: %c0_i32 = arith.constant 0 : i32"


def test_tracing_ends_with_its_block_even_after_an_error():
    @pattern(arith.AddIOp)
    def failing(op, rewriter):
        raise op.error("no")

    module, debugger = function("%0 = arith.addi %x, %y : i32", "return %0 : i32"), sys.gettrace()
    with pytest.raises(Diagnostic, match="in the pattern 'failing'"), trace_patterns():
        apply_patterns(module, [failing])
    with collect() as remarks:
        apply_patterns(module, [doubling])
    assert (remarks, sys.gettrace()) == ([], debugger)


def test_a_module_of_the_first_release_is_traced_by_its_code():
    case = Path(__file__).parents[1] / "stored/1/patterns"
    loads = [word for module in sorted(case.glob("*.py.txt")) for word in ("--load", module)]
    command = ["ods-opt", "--allow-unregistered-dialect", "--apply-patterns", "--trace-patterns", *loads]
    done = subprocess.run([*command, case / "input.mlir"], capture_output=True, text=True, check=True)
    assert done.stdout == (case / "output.mlir").read_text()
    assert "' rewrote '" in done.stderr and ": note: `not isinstance(" in done.stderr


def test_a_name_that_is_used_early_is_not_given_again_before_its_definition():
    with Context(keep_value_names=True, allow_unregistered=True):
        module = parse_module("""
            "a.holder"() ({ %x = "a.inner"() : () -> i1 }) : () -> ()
            %x = "a.outer"() : () -> i32
            "a.user"(%x) : (i32) -> ()""")
        assert str(module).count("%x = ") == 2
        holder, _, user = module.regions[0].entry
        user.move_before(holder)
        text = str(module)
    assert '%x_0 = "a.inner"' in text
    assert str(parse_module_unregistered(text)) == str(module)


def parse_module_unregistered(text):
    with Context(allow_unregistered=True):
        return parse_module(text)
