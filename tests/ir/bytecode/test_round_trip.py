"""What we write, we read back whole."""

import pickle
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from odsgen import ir
from odsgen.diagnostics import Diagnostic, collect
from odsgen.ir.bytecode.cursor import Cursor
from odsgen.ir.bytecode.emitter import Emitter


def first_op(module):
    return module.regions[0].entry.first_op


@pytest.mark.parametrize("version", range(7))
def test_each_version_keeps_everything(sample, version):
    data = sample.bytecode(version)
    assert data[:5] == b"ML\xefR" + bytes([2 * version + 1])
    assert sample.show_bytecode(data) == sample.text


@given(st.integers(0, 64).flatmap(lambda bits: st.integers(0, 2**bits - 1)), st.integers(-(2**63), 2**63 - 1))
def test_varints(unsigned, signed):
    emitter = Emitter()
    emitter.varint(unsigned)
    emitter.signed_varint(signed)
    with Cursor("", emitter.getvalue(), 0, emitter.size) as cursor:
        assert (cursor.varint(), cursor.signed_varint()) == (unsigned, signed)


def test_distinct_attributes_inside_texts_keep_their_identity(context, tmp_path):
    import odsgen

    (tmp_path / "Ids.td").write_text("""
        include "mlir/IR/OpBase.td"
        def Ids : Dialect { let name = "ids"; }
        def Id : AttrDef<Ids, "Id"> {
          let mnemonic = "id";
          let parameters = (ins "::mlir::Attribute":$id, "int":$n);
          let assemblyFormat = "`<` $id `,` $n `>`";
        }""")
    odsgen.load(tmp_path / "Ids.td")
    text = (
        '"a.b"() {x = [#ids.id<distinct[0]<>, 1>, #ids.id<distinct[1]<>, 1>, #ids.id<distinct[0]<>, 2>, distinct[1]<>]}'
    )
    one, other, again, bare = first_op(
        ir.parse_module(ir.to_bytecode(ir.parse_module(f"{text} : () -> ()")))
    ).attributes["x"]
    assert one.id is again.id
    assert other.id is bare is not one.id


def test_large_constants_are_views_of_the_file(context):
    values = np.arange(2**21, dtype=np.int32)
    type = ir.RankedTensorType(values.shape, ir.i32)
    module = ir.parse_module('"a.b"() : () -> ()')
    first_op(module).attributes["dense"] = ir.DenseElementsAttr(type, values)
    first_op(module).attributes["blob"] = ir.DenseResourceElementsAttr(type, ir.Resource("w", values.tobytes(), 64))
    # In other values, or the reader would find the constant that exists, and share that.
    data = ir.to_bytecode(module).replace(values.tobytes(), (values := values + 1).tobytes())

    tracemalloc.start()
    try:
        module = ir.parse_module(data)
        arrays = [
            first_op(module).attributes["dense"].to_numpy(),
            first_op(module).attributes["blob"].to_dense().to_numpy(),
        ]
        reading = tracemalloc.get_traced_memory()[1]
        again = ir.to_bytecode(module)
        writing = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert reading < values.nbytes / 4
    assert writing < len(data) + values.nbytes / 4
    assert again == data
    assert all(
        np.array_equal(array, values) and np.shares_memory(array, np.frombuffer(data, np.uint8)) for array in arrays
    )

    attributes = first_op(pickle.loads(pickle.dumps(module))).attributes
    assert attributes["dense"] is ir.DenseElementsAttr(type, values)
    assert attributes["dense"].data + attributes["blob"].resource.data == 2 * values.tobytes()


def test_an_error_points_at_the_location_that_the_file_has():
    module = ir.parse_module('func.func @f() {\n  return loc("model.py":12:3)\n}')
    first_op(module).attributes["function_type"] = ir.TypeAttr(ir.FunctionType([], [ir.i32]))
    with pytest.raises(Diagnostic, match="has 0 operands"):
        ir.to_bytecode(module)
    with pytest.raises(Diagnostic, match=r"model.py:12:3: error: 'func.return' op has 0 operands"):
        ir.parse_module(ir.to_bytecode(module, assume_verified=True))


def test_one_function_is_read_back_inside_a_module():
    module = ir.parse_module("func.func @f(%a: i32) -> i32 { return %a : i32 }")
    assert str(ir.parse_module(ir.to_bytecode(first_op(module)))) == str(module)
    with pytest.raises(Diagnostic, match="uses a value or a block from outside"):
        ir.to_bytecode(first_op(first_op(module)))


def test_properties_are_never_dropped_by_an_old_version(context):
    with pytest.raises(Diagnostic, match="has properties, which version 4 of the bytecode cannot hold"):
        ir.to_bytecode(ir.parse_module('"a.b"() <{x}> : () -> ()'), 4)
    text = "func.func @f(%%i: index) { %%0 = affine.linearize_index %s [%%i, %%i] by (2, 3) : index\n return }"
    for word, count in (("disjoint", 1), ("", 0)):
        module = ir.parse_module(text % word)
        with collect() as warnings:
            assert str(ir.parse_module(ir.to_bytecode(module, 4))) == str(module)
        assert ["'disjoint' of 'affine.linearize_index' goes as an attribute" in it.message for it in warnings] == [
            True
        ] * count


def test_the_properties_of_an_unknown_op_are_an_error():
    data = ir.to_bytecode(ir.parse_module("%0 = arith.constant 1 : i8"))
    with ir.Context(allow_unregistered=True, bundled=False), pytest.raises(Diagnostic, match="--defs") as problem:
        ir.parse_module(data)
    assert problem.value.message == "the properties of 'arith.constant' can only be decoded with the op's definition"


def test_an_op_that_the_writer_did_not_know_gets_its_properties():
    with ir.Context(allow_unregistered=True, bundled=False):
        data = ir.to_bytecode(ir.parse_module('%0 = "arith.constant"() <{value = 5 : i8}> : () -> i8'))
    assert "arith.constant 5 : i8" in str(ir.parse_module(data))


def test_unknown_dialects_need_the_flag(sample):
    data = sample.bytecode()
    with ir.Context(), pytest.raises(Diagnostic, match="allow-unregistered-dialect"):
        ir.parse_module(data)


def test_text_imports_nothing_for_bytecode():
    script = (
        "from odsc.tools.ods_opt import main; import sys; main([]); print([m for m in sys.modules if 'bytecode' in m])"
    )
    text = "func.func @f() { %0 = arith.constant 1 : i8\n return }"
    assert subprocess.check_output([sys.executable, "-c", script], input=text, text=True).endswith("\n[]\n")
