"""The vector operations, against numpy."""

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from dozen_solver.simd import vectors as v

shorts = arrays(np.int16, v.LANES)
masks = st.integers(1, 2**32 - 1)


def chosen(bits):
    return np.array([(bits >> lane) & 1 for lane in range(v.LANES)], bool)


@numba.njit
def lane_by_lane(left, right, bits, out):
    a, b = v.load(left, 0), v.load(right, 0)
    v.store(out[0], 0, a + b)
    v.store(out[1], 0, v.relu(a))
    v.store(out[2], 0, v.larger(a, b))
    v.store(out[3], 0, v.where_positive(a, b))
    v.store(out[4], 0, v.raised(a, b, bits))
    v.store(out[5], 0, v.excess(a, 6000, 128))
    v.store(out[6], 0, v.product(a, b, 0))
    v.store(out[7], 0, v.product(a, b, 16))


@numba.njit
def to_words(left, right, floor, bits):
    a, b = v.load(left, 0), v.load(right, 0)
    of_vectors = v.highest(a), v.sum_of_lanes(a), v.at_least(a, floor), v.same(a, b)
    return of_vectors, v.count_bits(bits), v.lowest_bit(bits)


@pytest.mark.slow
@given(shorts, shorts, masks)
def test_arithmetic_is_lane_by_lane_and_sums_saturate(left, right, bits):
    out = np.zeros((8, v.LANES), np.int16)
    lane_by_lane(left, right, bits, out)
    a, b = left.astype(int), right.astype(int)
    total, relu, larger, where_positive, raised, excess, low, high = out
    assert np.array_equal(total, (a + b).clip(-32768, 32767))
    assert np.array_equal(relu, np.maximum(a, 0))
    assert np.array_equal(larger, np.maximum(a, b))
    assert np.array_equal(where_positive, np.where(a > 0, b, 0))
    assert np.array_equal(raised, np.where(chosen(bits), np.maximum(a, b), a))
    assert np.array_equal(excess, ((a - a.clip(-6000, 6000)) // 16).clip(-128, 128))
    assert np.array_equal(low, (a * b).astype(np.int16))
    assert np.array_equal(high, a * b >> 16)


@pytest.mark.slow
@given(shorts, st.integers(0, v.LANES - 1), st.booleans(), masks)
def test_reductions_to_a_word(left, lane, differs, bits):
    right = left.copy()
    right[lane] ^= differs
    (highest, total, at_least, same), count, lowest = to_words(left, right, int(left[lane]), bits)
    assert (highest, total) == (left.max(), left.sum())
    assert np.array_equal(chosen(at_least), left >= left[lane])
    assert same != differs
    assert (count, lowest) == (chosen(bits).sum(), chosen(bits).argmax())


@pytest.mark.parametrize("shape", [1, (3, 5), 1000])
def test_aligned_arrays_are_zeros_on_a_cache_line(shape):
    array = v.aligned(shape, np.int16)
    assert array.ctypes.data % 64 == 0
    assert np.array_equal(array, np.zeros(shape))
