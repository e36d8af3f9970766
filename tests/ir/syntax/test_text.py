"""Printing from Python: single ops, IR that does not verify, and resources."""

import gc

from ods_dialects import arith
from odsgen import ir

FUNCTION = "func.func @f(%a: i32) {\n  %b = arith.addi %a, %a : i32\n  %c = arith.muli %b, %a : i32\n  return\n}"


def find(module, cls):
    return next(op for op in module.walk() if isinstance(op, cls))


def test_a_nested_op_has_the_names_that_its_function_gives():
    assert str(find(ir.parse_module(FUNCTION), arith.MulIOp)) == "%1 = arith.muli %0, %arg0 : i32"


def test_ir_that_does_not_verify_is_printed_in_generic_form():
    module = ir.parse_module(FUNCTION)
    find(module, arith.MulIOp).result.type = ir.f32
    assert str(module).startswith('"builtin.module"() ({\n  "func.func"()')


def test_a_value_from_elsewhere_is_marked():
    outside = ir.Block([ir.i32]).arguments[0]
    assert "<<UNKNOWN SSA VALUE>>, <<UNKNOWN SSA VALUE>>" in str(arith.AddIOp(outside, outside))


def test_resources_of_one_name_stay_apart():
    type = ir.RankedTensorType([1], ir.i8)
    module = ir.parse_module("")
    with ir.InsertionPoint(module.regions[0].entry):
        for data in (b"\1", b"\2"):
            arith.ConstantOp(ir.DenseResourceElementsAttr(type, ir.Resource("blob", data)))
    read_back = ir.parse_module(str(module)).regions[0].entry
    assert [op.value.to_dense().values for op in read_back] == [[1], [2]]


def test_ops_with_the_same_text_share_no_attributes():
    first, second, _ = ir.parse_module("module attributes {a.b} {}\n" * 3).regions[0].entry
    first.attributes.clear()
    assert list(second.attributes) == ["a.b"]


def test_reading_leaves_the_collector_running():
    ir.parse_module(FUNCTION)
    assert gc.isenabled()
