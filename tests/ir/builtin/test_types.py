import pytest

from odsgen import ir
from odsgen.ir import DYNAMIC, AffineDim, AffineMap, AffineSymbol


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("memref<2x3x4xf32>", ((12, 4, 1), 0)),
        ("memref<2x?x4xf32>", ((DYNAMIC, 4, 1), 0)),
        ("memref<f32>", ((), 0)),
        ("memref<2x2xf32, strided<[?, 2], offset: 5>>", ((DYNAMIC, 2), 5)),
        ("memref<2x2xf32, affine_map<(i, j)[n] -> ((i * n + j + 1) * 2)>>", ((DYNAMIC, 2), 2)),
        ("memref<2x2xf32, affine_map<(i, j) -> (i mod 2 + j)>>", None),
        ("memref<2x2xf32, affine_map<(i, j) -> (j, i)>>", None),
    ],
)
def test_strides_and_offset(text, expected):
    assert ir.parse_type(text).strides_and_offset() == expected


def test_a_strided_layout_as_a_map():
    layout = ir.StridedLayoutAttr(DYNAMIC, [DYNAMIC, 1])
    assert str(layout.affine_map) == "(d0, d1)[s0, s1] -> (d0 * s1 + s0 + d1)"


@pytest.mark.parametrize(
    "form", ["tensor<?x{}, 7 : i8>", "tensor<*x{}>", "vector<[2]x{}>", "memref<2x{}, strided<[3]>, 1>"]
)
def test_a_new_element_type_changes_nothing_else(form):
    assert ir.parse_type(form.format("i8")).with_element_type(ir.f32) is ir.parse_type(form.format("f32"))


def test_maps_compose_and_evaluate():
    d0, d1, s0 = AffineDim(0), AffineDim(1), AffineSymbol(0)
    outer, inner = AffineMap(2, 1, [d0 + s0, d1.ceildiv(4)]), AffineMap(1, 1, [d0 % 3, s0 - d0 // 2])
    composed = outer.compose(inner)
    assert str(composed) == "(d0)[s0, s1] -> (d0 mod 3 + s0, (-(d0 floordiv 2) + s1) ceildiv 4)"
    assert composed.evaluate([-7, 100, 1]) == outer.evaluate([*inner.evaluate([-7, 1]), 100]) == (102, 2)


def test_a_set_contains_the_points_that_meet_every_constraint():
    evens = ir.parse_attribute("affine_set<(i)[n] : (i <= n, i mod 2 == 0)>").value
    assert [point for point in range(7) if evens.contains([point, 4])] == [0, 2, 4]
