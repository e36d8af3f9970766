import gc
import math
import subprocess
import sys
import weakref

import ml_dtypes
import numpy as np
import pytest

from odsgen import ir
from odsgen.ir.builtin.floats import FORMATS


def test_integers_wrap_to_their_type():
    assert ir.IntegerAttr(ir.i8, 255) is ir.IntegerAttr(ir.i8, -1)
    assert ir.IntegerAttr(ir.i8, 255).unsigned_value == 255
    assert ir.IntegerAttr(ir.IntegerType(8, ir.Signedness.UNSIGNED), -1).value == 255
    assert ir.IntegerAttr(ir.index, 2**63).value == -(2**63)
    assert ir.IntegerAttr(ir.i1, -1) is ir.BoolAttr(True)
    assert ir.BoolAttr(True).signed_value == -1


def test_floats_are_told_apart_by_their_bits():
    assert ir.FloatAttr(ir.f32, 0.0) is not ir.FloatAttr(ir.f32, -0.0)
    assert ir.FloatAttr(ir.f32, math.nan) is ir.FloatAttr(ir.f32, math.nan)
    assert ir.FloatAttr(ir.f16, 1e9).value == math.inf
    assert ir.DenseArrayAttr(ir.f64, [0.0]) is not ir.DenseArrayAttr(ir.f64, [-0.0])


@pytest.mark.parametrize("name", [name for name, format in FORMATS.items() if format.dtype and format.width <= 16])
def test_float_formats_agree_with_numpy(name):
    format = FORMATS[name]
    patterns = np.arange(0, 2**format.width, 1 if format.width <= 8 else 29, dtype=f"u{math.ceil(format.width / 8)}")
    with np.errstate(invalid="ignore"):
        expected = patterns.view(getattr(ml_dtypes, format.dtype, np.float16)).astype(float)
    np.testing.assert_array_equal([format.decode(bits) for bits in patterns.tolist()], expected)
    numbers = ~np.isnan(expected)
    assert [format.encode(value) for value in expected[numbers].tolist()] == patterns[numbers].tolist()


def test_empty_collections_are_still_attributes():
    assert ir.ArrayAttr([]) and ir.DictionaryAttr({}) and ir.DenseArrayAttr(ir.i32, [])
    assert dict(ir.DictionaryAttr({"b": ir.UnitAttr(), "a": ir.UnitAttr()})) == dict.fromkeys("ab", ir.UnitAttr())


@pytest.mark.parametrize(
    ("element", "dtype"),
    [("i1", bool), ("i4", np.int8), ("ui16", np.uint16), ("i24", np.int32), ("index", np.int64), ("tf32", np.float32),
     ("bf16", ml_dtypes.bfloat16), ("f4E2M1FN", ml_dtypes.float4_e2m1fn), ("complex<f16>", np.complex64),
     ("complex<f64>", np.complex128)],
)  # fmt: skip
def test_dense_elements_go_to_numpy_and_back(element, dtype):
    type = ir.parse_type(f"tensor<2x2x{element}>")
    array = np.array([[1, 0], [-2, 3]]).astype(dtype).T
    attribute = ir.DenseElementsAttr(type, array)
    assert attribute is ir.DenseElementsAttr(type, array.tolist()) is ir.parse_attribute(str(attribute))
    assert attribute.values == array.ravel().tolist()
    np.testing.assert_array_equal(attribute.to_numpy(), array, strict=True)
    assert not attribute.to_numpy().flags.writeable


def test_equal_elements_are_one_splat():
    huge = ir.DenseElementsAttr(ir.RankedTensorType([10**9, 10**9], ir.i8), 3)
    assert huge.splat_value is ir.IntegerAttr(ir.i8, 3)
    assert huge.to_numpy()[-1, -1] == 3
    small = ir.RankedTensorType([2], ir.i8)
    assert ir.DenseElementsAttr(small, [3, 3]) is huge.resized(small)


def test_dense_elements_must_fill_their_type():
    with pytest.raises(ValueError, match="'tensor<3xi8>' has 3 elements, not 2"):
        ir.DenseElementsAttr(ir.RankedTensorType([3], ir.i8), [1, 2])


def test_dense_data_is_freed_with_its_last_user():
    reference = weakref.ref(ir.DenseElementsAttr(ir.RankedTensorType([2], ir.i32), [123, 456]))
    gc.collect()
    assert reference() is None


def test_a_resource_gives_its_elements():
    type = ir.RankedTensorType([2], ir.i8)
    assert ir.DenseResourceElementsAttr(type, ir.Resource("a", b"\1\2")).to_dense().values == [1, 2]
    with pytest.raises(ir.Diagnostic, match="no data for the resource 'a'"):
        ir.DenseResourceElementsAttr(type, ir.Resource("a")).to_dense()


def test_text_needs_neither_numpy_nor_the_generator():
    script = "import sys, odsgen.ir as ir; str(ir.parse_attribute('dense<1> : tensor<i8>')); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "lark", "jinja2", "llvmlite"} & set(imported)
