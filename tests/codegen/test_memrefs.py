"""Views, copies, allocation, atomics and vector accesses in machine code, against NumPy."""

from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import odsc


@pytest.fixture(scope="module", params=[True, False], ids=["optimized", "as written"])
def program(request):
    return odsc.compile(Path(__file__).with_name("memrefs.mlir").read_text(), optimize=request.param)


def counting(*shape, dtype=np.float32):
    return np.arange(np.prod(shape, dtype=int)).astype(dtype).reshape(shape)


def test_subview_drops_a_dimension_and_steps(program):
    a = counting(3, 7, 9)
    assert_array_equal(program.subview(a, 2, 3, 2), a[2, 1:7:2, 3:9:2])


def test_transpose_and_strided_copy(program):
    a = counting(3, 5)
    result = program.transposed_copy(a)
    assert result.flags.c_contiguous
    assert_array_equal(result, a.T)


def test_expand_then_collapse(program):
    a = counting(6, 4)
    expanded, collapsed = program.reassociate(a, 2)
    assert_array_equal(expanded, a.reshape(2, 3, 4))
    assert_array_equal(collapsed, a.reshape(2, 12))


def test_collapse_ignores_the_stride_of_a_lone_element(program):
    column = counting(4, 6)[:, ::3][:, :1]
    assert_array_equal(program.collapse_strided(column), [0, 6, 12, 18])


def test_view_of_bytes(program):
    data = counting(10).view(np.int8)
    assert_array_equal(program.view(data, 3), [[2, 3], [4, 5], [6, 7]])


def test_metadata_of_a_reversed_array(program):
    assert program.metadata(counting(4, 6)[::-1, ::2]) == (4, 3, -6, 2)


def test_reshape_to_a_known_and_an_unknown_rank(program):
    a = counting(24)
    ranked, unranked = program.reshape(a, np.array([4, 6], np.int32), np.array([2, 3, 4]))
    assert_array_equal(ranked, a.reshape(4, 6))
    assert_array_equal(unranked, a.reshape(2, 3, 4))


@pytest.mark.parametrize("shape", [(5,), (2, 3, 4), (2, 0)])
def test_unranked_copy_rank_and_size(program, shape):
    source, target = counting(*shape), np.zeros(shape, np.float32)
    assert program.unranked(source, target) == (len(shape), shape[-1])
    assert_array_equal(target, source)


def test_unranked_memref_outlives_the_function_that_made_it(program):
    assert program.through_unranked() == 7


def test_realloc_keeps_the_elements(program):
    assert_array_equal(program.grow(1000)[:3], [1, 2, 3])


def test_alignment(program):
    assert [program.aligned(size).ctypes.data % 256 for size in (1, 17, 1000)] == [0, 0, 0]


def test_globals_keep_their_state_and_are_returned_as_copies(program):
    first, second = program.count(), program.count()
    assert_array_equal(second - first, [1, 0])
    assert first[1] == 20


def test_alloca_in_a_long_loop_does_not_exhaust_the_stack(program):
    assert program.scratch(100_000, 1024) == 2 * sum(range(100_000))
    assert program.unscoped_scratch(100_000, 1024) == sum(range(100_000))


def test_atomics(program):
    integers, reals = np.array([5, 5, 5], np.int32), np.array([2, np.nan, 2], np.float32)
    assert program.atomics(integers, reals) == (5, 2)
    assert_array_equal(integers, [8, 15, 3])
    assert_array_equal(reals, [5, 3, 4])


@pytest.mark.parametrize("count", [-1, 0, 3, 8, 2**40])
def test_masked_accesses(program, count):
    source, target = counting(8) + 1, np.full(8, -1, np.float32)
    kept = np.clip(count, 0, 8)
    assert program.masked(source, target, count) == source[:kept].sum()
    assert_array_equal(target, [*source[:kept] * source[:kept] + source[:kept], *[-1] * (8 - kept)])


def test_gather_and_scatter(program):
    source, target = counting(2, 8), np.zeros(8, np.float32)
    program.permute(source, target)
    assert_array_equal(target, [-1, 0, 12, 0, 10, 0, 8, 0])


def test_lanes(program):
    out = np.zeros(4, np.int32)
    assert program.lanes(out, 1) == (30, 99, 3, 0x0000000A_00000002)
    assert_array_equal(out, [2, 10, 99, 1])


def test_float_reduction_keeps_its_order(program):
    assert program.ordered_sum(np.array([1e8, 1, -1e8, 1], np.float32)) == 1


def test_float_reduction_starts_from_positive_zero(program):
    assert not np.signbit(program.sum_of_negative_zeros())


def test_complex_elements(program):
    a = np.array([1 + 2j, 3 - 4j], np.complex64)
    program.duplicate_first(a)
    assert_array_equal(a, [1 + 2j, 1 + 2j])
