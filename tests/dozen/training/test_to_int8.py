"""Rounding a network's layers to int8."""

import numpy as np
import pytest
from plain_network import plain_network

from dozen_solver import deal
from dozen_solver.network import weights
from dozen_solver.network.layout import ONE
from dozen_solver.packed.boards import pack
from dozen_solver.training.to_int8 import with_int8_layers


@pytest.mark.slow
def test_the_rounded_network_agrees_on_boards_that_it_was_not_fitted_on():
    int16 = weights.quantise(weights.dequantise(weights.read(weights.SHIPPED)[-1]))
    rounded = with_int8_layers(int16, pack(deal(300, seed=1)))
    arrays = {name: array.astype(np.int64) for name, array in rounded.items()}
    errors = [
        plain_network(board, arrays, int8=True)[1] - plain_network(board, arrays)[1]
        for board in deal(50, seed=2)
    ]
    assert 0 < np.abs(errors).mean() < 0.1 * ONE
