import pytest

from ods_dialects import arith
from odsgen.diagnostics import Diagnostic
from odsgen.ir import IntegerAttr, i32, parse_module
from odsgen.ir.rewrite import apply_patterns, canonicalize, constant_value, pattern


def function(*lines):
    return parse_module("func.func @f(%x: i32, %y: i32) -> i32 {\n" + "\n".join(lines) + "\n}")


def names(module):
    return [op.OPERATION_NAME.partition(".")[2] for op in module.walk()][2:-1]


def turning(old, new, benefit=1):
    def rewrite(op, rewriter):
        rewriter.replace(op, new(*op.operands))
        return True

    rewrite.__name__ = f"{old.__name__}_to_{new.__name__}"
    return pattern(old, benefit=benefit)(rewrite)


def addition():
    return function("%0 = arith.addi %x, %y : i32", "return %0 : i32")


def test_new_ops_are_rewritten_in_turn_and_keep_the_location():
    module = addition()
    assert apply_patterns(module, [turning(arith.SubIOp, arith.MulIOp), turning(arith.AddIOp, arith.SubIOp)])
    assert names(module) == ["muli"]
    assert next(op for op in module.walk() if isinstance(op, arith.MulIOp)).location.line == 2


def test_the_higher_benefit_goes_first():
    module = addition()
    apply_patterns(module, [turning(arith.AddIOp, arith.SubIOp), turning(arith.AddIOp, arith.MulIOp, benefit=2)])
    assert names(module) == ["muli"]


def test_nothing_to_do_is_no_change():
    assert not canonicalize(addition())


def test_patterns_that_undo_each_other_are_named():
    with pytest.raises(Diagnostic, match=r"2:\d+: error: .*never settles.*: 'AddIOp_to_SubIOp', 'SubIOp_to_AddIOp'\n"):
        apply_patterns(addition(), [turning(arith.AddIOp, arith.SubIOp), turning(arith.SubIOp, arith.AddIOp)])


def test_a_pattern_that_only_claims_success_is_named():
    @pattern(arith.AddIOp)
    def boasts(op, rewriter):
        return True

    with pytest.raises(Diagnostic, match=r"never settles.*'boasts'"):
        apply_patterns(addition(), [boasts])


def test_a_pattern_may_build_after_erasing_its_root():
    @pattern(arith.AddIOp)
    def erase_first(op, rewriter):
        users, operands = op.result.users, op.operands
        rewriter.replace(op, op.lhs)
        users[0].set_operand(0, arith.XOrIOp(*operands).result)
        return True

    module = addition()
    apply_patterns(module, [erase_first])
    assert names(module) == ["xori"]


def test_the_wrong_number_of_replacements_is_an_error():
    @pattern(arith.AddIOp)
    def twice(op, rewriter):
        rewriter.replace(op, op.operands)
        return True

    with pytest.raises(Diagnostic, match="has 1 results, but was replaced with 2 values"):
        apply_patterns(addition(), [twice])


def test_ops_outside_the_root_are_left_alone():
    module = function(
        "%0 = arith.addi %x, %y : i32",
        "scf.execute_region { %1 = arith.muli %0, %0 : i32  scf.yield }",
        "return %x : i32",
    )
    apply_patterns(next(op for op in module.walk() if op.OPERATION_NAME == "scf.execute_region"), [])
    assert names(module) == ["addi", "execute_region", "yield"]


def test_a_long_chain_folds_without_recursion():
    chain = [f"%{n + 1} = arith.addi %{n}, %0 : i32" for n in range(3000)]
    module = function("%0 = arith.constant 1 : i32", *chain, "return %3000 : i32")
    canonicalize(module)
    assert names(module) == ["constant"]
    assert constant_value([*module.walk()][-1].operands[0]) is IntegerAttr(i32, 3001)
