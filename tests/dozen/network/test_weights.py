"""The weights file and the layout that it is read into."""

import numpy as np

from dozen_solver.network import layout, rectangles, weights
from dozen_solver.simd.dense_int8 import MOST_WEIGHT
from dozen_solver.simd.vectors import LANES


def test_no_int8_weight_is_so_large_that_processors_would_disagree():
    for arrays in weights.read(weights.SHIPPED):
        for name in layout.LAYERS:
            assert abs(arrays[f"{name}_int8"].astype(int)).max() <= MOST_WEIGHT


def test_saved_weights_load_as_they_were(tmp_path):
    weights.save(weights.read(weights.SHIPPED), tmp_path / "copy.npz")
    assert np.array_equal(weights.load(tmp_path / "copy.npz"), weights.load())


def test_quantising_rounds_to_the_scale_of_each_array_and_saturates():
    floats = np.array([1.0, -0.3, 1000.0])
    quantised = weights.quantise({"pair": floats, "pair_bias": floats})
    assert quantised["pair"].tolist() == [4096, -1229, 32767]
    assert quantised["pair_bias"].tolist() == [256, -77, 32767]


def test_small_rectangles_keep_their_ratio_and_large_ones_only_their_gap():
    def kind(p, q):
        return rectangles.KINDS[p + 98, q + 98]

    assert kind(3, 6) == kind(6, 3) != kind(4, 7)
    assert kind(60, 63) == kind(-70, -73) == 3


def test_every_layer_has_a_shape_that_the_generators_can_handle():
    for name, layer in layout.LAYERS.items():
        assert layer.source.rows == layer.target.rows, name
        assert layer.rows % 2 == layer.inputs % LANES == layer.outputs % 16 == 0, name
        assert layer.source.start % LANES == layer.target.start % LANES == 0, name
