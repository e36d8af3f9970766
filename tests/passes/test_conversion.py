import pytest

from ods_dialects import arith, func
from odsc.passes.conversion import Lowerings, TypeConverter, convert
from odsc.passes.retyping import CONTROL_FLOW, retype
from odsgen.diagnostics import Diagnostic
from odsgen.ir import FunctionType, TypeAttr, i32, i64, parse_module, verify

TEXT = """func.func @f(%x: i32) {
  %0 = arith.addi %x, %x : i32
  %1 = arith.addi %0, %x : i32
  %2 = arith.muli %1, %1 : i32
  return
}"""

widen = TypeConverter(lambda type: i64 if type is i32 else None)
lowers = Lowerings()
lowers_the_rest = Lowerings()


@lowers(arith.AddIOp)
def add_to_subtract(op, operands, conversion):
    assert [operand.type for operand in op.operands] == [i32, i32]
    return arith.SubIOp(*operands)


@lowers_the_rest(arith.SubIOp, arith.MulIOp)
def to_xor(op, operands, conversion):
    return arith.XOrIOp(*operands)


@lowers_the_rest(func.FuncOp)
def retype_in_place(op, operands, conversion):
    op.attributes["function_type"] = TypeAttr(FunctionType(conversion.types(op.function_type.inputs), []))
    conversion.retype_arguments(op.body)
    return NotImplemented


def converted(*arguments, **settings):
    module = parse_module(TEXT)
    convert(module, *arguments, **settings)
    verify(module)
    return [f"{op.OPERATION_NAME.partition('.')[2]} {op.result.type}" for op in module.walk() if op.results]


@pytest.mark.parametrize("backwards", [False, True])
def test_casts_stand_only_where_converted_and_unconverted_code_meet(backwards):
    cast = "unrealized_conversion_cast"
    expected = [f"{cast} i64", "subi i64", "subi i64", f"{cast} i32", "muli i32"]
    assert converted(lowers, widen, backwards=backwards) == expected


@pytest.mark.parametrize("backwards", [False, True])
def test_new_ops_are_lowered_in_turn_and_no_cast_stays(backwards):
    assert converted(lowers | lowers_the_rest, widen, backwards=backwards) == ["xori i64"] * 3


def test_the_error_names_the_op_that_stayed_and_not_its_casts():
    with pytest.raises(Diagnostic, match=r"4:8: error: failed to legalize operation 'arith\.muli'"):
        converted(lowers, widen, lambda op: op.OPERATION_NAME.startswith(("func.", "arith.sub")))


def test_lowerings_in_a_cycle_are_an_error():
    back = Lowerings()
    back(arith.SubIOp)(lambda op, operands, conversion: arith.AddIOp(*operands))
    with pytest.raises(Diagnostic, match="the lowerings form a cycle"):
        converted(lowers | back)


def test_a_cast_that_stays_names_its_types_and_its_user():
    with pytest.raises(Diagnostic, match=r"(?s)materialization from \('i32'\) to \('i64'\).*'arith\.subi' uses it"):
        converted(lowers, widen, lambda op: not op.OPERATION_NAME.startswith("builtin."))


def test_control_flow_carries_the_new_type():
    text = """
    func.func private @step(TYPE) -> TYPE
    func.func @f(%x: TYPE, %n: index, %c: i1) -> TYPE {
      %0 = scf.for %i = %n to %n step %n iter_args(%y = %x) -> TYPE {
        %1 = func.call @step(%y) : (TYPE) -> TYPE
        %2 = arith.select %c, %1, %y : TYPE
        scf.yield %2 : TYPE
      }
      cf.cond_br %c, ^again(%0 : TYPE), ^end
    ^again(%z: TYPE):
      %3 = arith.muli %z, %x : TYPE
      cf.br ^again(%3 : TYPE)
    ^end:
      return %0 : TYPE
    }"""
    own, module = Lowerings(), parse_module(text.replace("TYPE", "i32"))
    own(arith.MulIOp)(retype)
    convert(module, CONTROL_FLOW | own, widen)
    assert str(module) == str(parse_module(text.replace("TYPE", "i64")))
