"""A wrong argument is an error, and never gives some other type, attribute or IR."""

import numpy as np
import pytest

from ods_dialects import arith, llvm
from odsc.dialects import builders
from odsgen import ir
from odsgen.tablegen import evaluate


def tensor(*shape, element=ir.i32):
    return ir.RankedTensorType(shape, element)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: tensor(-1, 3), "a size cannot be -1; DYNAMIC"),
        (lambda: ir.MemRefType([2.5], ir.f32), "expected an integer, but got 2.5"),
        (lambda: ir.MemRefType("23", ir.f32), "expected an integer, but got '2'"),
        (lambda: ir.MemRefType([2], ir.f32, None, 3), "instance of Attribute, but got 3"),
        (lambda: ir.MemRefType([2], ir.f32, ir.IntegerAttr(ir.i64, 3)), "is no layout"),
        (lambda: arith.CmpIOp(arith.CmpFPredicate.OEQ, *ir.Block([ir.i1] * 2).arguments), "not a valid CmpIPredicate"),
        (lambda: builders.constant(ir.i32, 1.5), "expected an integer, but got 1.5"),
        (lambda: ir.VectorType([2, 2], ir.f32, [True]), "a flag for each of 2 dimensions"),
        (lambda: tensor(2, element="f32"), "instance of Type, but got 'f32'"),
        (lambda: tensor(2).with_element_type(np.float32), "instance of Type"),
        (lambda: ir.IntegerType(-8), "not negative"),
        (lambda: ir.IntegerType(8, True), "instance of Signedness"),
        (lambda: ir.FunctionType([ir.i32], ["i32"]), "instance of Type"),
        (lambda: ir.StringAttr(5), "instance of str"),
        (lambda: ir.BoolAttr("false"), "True or False"),
        (lambda: ir.BoolAttr(ir.BoolAttr(False)), "True or False"),
        (lambda: ir.ArrayAttr([1, 2]), "instance of Attribute, but got 1"),
        (lambda: ir.DictionaryAttr({"a": ir.i32}), "instance of Attribute"),
        (lambda: ir.SymbolRefAttr("a", "bc"), "a list of str, but got 'bc'"),
        (lambda: ir.AffineConstant(1.5), "expected an integer"),
        (lambda: ir.AffineDim(-1), "not negative"),
        (lambda: ir.AffineMap(1, 0, [ir.AffineDim(0) + ir.AffineSymbol(0)]), r"not among \(d0\)"),
        (lambda: ir.IntegerSet(1, 0, [ir.AffineDim(0)], []), "a flag for each of 1 constraints"),
        (lambda: ir.NameLoc("a", "b"), "instance of Location"),
        (lambda: ir.DenseElementsAttr(tensor(2, 3), np.zeros((3, 2), np.int32)), r"shape \(3, 2\) do not fit"),
        (lambda: ir.DenseElementsAttr(tensor(2, 3), [[1, 2], [3, 4], [5, 6]]), r"shape \(3, 2\) do not fit"),
        (lambda: ir.DenseElementsAttr(tensor(2, 2), [[1], [2, 3, 4]]), "equally long"),
        (lambda: ir.DenseElementsAttr(tensor(2), np.array([1.5, 2])), "expected an integer, but got 1.5"),
        (lambda: ir.DenseElementsAttr(tensor(2), [1, float("nan")]), "expected an integer, but got nan"),
        (lambda: ir.DenseElementsAttr(tensor(1, element=ir.f32), np.array([1j])), "1j is no value of 'f32'"),
        (lambda: ir.DenseElementsAttr(tensor(1), "1"), "'1' is no value of 'i32'"),
        (lambda: ir.DenseStringElementsAttr(tensor(3), ["a", "b"]), "has 3 elements, not 2"),
        (lambda: ir.parse_module(None), "expected MLIR's text"),
        (lambda: ir.to_text(ir.Block()), "not a Block"),
        (lambda: evaluate("any.td", defines=["BIG=1"]), "a TableGen macro has no value"),
    ],
)
def test_a_wrong_argument_is_named(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_an_integer_parameter_takes_nothing_else():
    with pytest.raises(TypeError, match="'str' object cannot be interpreted as an integer"):
        llvm.LLVMPointerType("3")


@pytest.mark.parametrize("values", [np.eye(2), [1, 0, 0, 1.0], np.eye(2, dtype=bool).ravel(), [[[1, 0], [0, 1]]]])
def test_values_that_can_mean_one_thing_are_taken(values):
    assert str(ir.DenseElementsAttr(tensor(2, 2), values)) == "dense<[[1, 0], [0, 1]]> : tensor<2x2xi32>"


def test_one_name_or_folder_stands_for_a_list_of_one(tmp_path):
    (tmp_path / "far").mkdir()
    (tmp_path / "far/base.td").write_text("#ifdef BIG\ndef Big;\n#endif\n")
    (tmp_path / "main.td").write_text('include "base.td"\n')
    assert list(evaluate(tmp_path / "main.td", str(tmp_path / "far"), "BIG").defs) == ["Big"]


def test_an_op_is_not_put_where_it_would_be_lost():
    module = ir.parse_module("func.func @f() { return }  func.func @g() { return }")
    first, second = module.regions[0].entry
    with pytest.raises(ValueError, match="cannot move into itself"):
        first.move_before(first.regions[0].entry.terminator)
    with pytest.raises(ValueError, match="is not in this block"):
        first.regions[0].entry.insert(second.clone(), before=second)
    assert module.regions[0].entry.operations == [first, second]
