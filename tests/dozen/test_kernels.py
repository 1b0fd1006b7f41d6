"""The packed board, the network and the beam's kernels, against plain Python."""

import itertools
import math
import platform
import re

import numba
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_network import plain_network
from support import boards, children, python, symmetries

from dozen_solver import EXAMPLE, MOVES, InputError, deal, legal_move_mask, solve
from dozen_solver.analysis.speed import numpy_mask
from dozen_solver.beam import layer as beam
from dozen_solver.beam import learned
from dozen_solver.beam import novelty as plateau
from dozen_solver.beam import scored_kernels as scored
from dozen_solver.board import CELLS_OF, LINES
from dozen_solver.network import forward as network
from dozen_solver.network import layout, weights
from dozen_solver.packed import boards as packed
from dozen_solver.packed.boards import pack, unpack
from dozen_solver.simd.vectors import aligned

PHASES = [
    {name: array.astype(np.int64) for name, array in arrays.items()}
    for arrays in weights.read(weights.SHIPPED)
]


@given(st.lists(boards, min_size=1, max_size=3))
def test_masks_match_the_rules(some):
    expected = [[board.allows(move) for move in MOVES] for board in some]
    assert legal_move_mask(some).tolist() == numpy_mask(np.array(some)).tolist() == expected


def test_masks_take_any_batch_shape_and_name_a_bad_board():
    assert legal_move_mask(EXAMPLE).shape == legal_move_mask(EXAMPLE.cells).shape == (340,)
    assert legal_move_mask(np.empty((0, 5, 5), int)).shape == (0, 340)
    for bad in (0, 268, 1.5, np.nan):
        with pytest.raises(InputError, match=r"boards\[1\]: cell FA"):
            legal_move_mask([[12] * 25, [bad] + [12] * 24])
    with pytest.raises(InputError, match="shaped"):
        legal_move_mask(np.ones((4, 4)))


def expanded(board):
    out, links = np.zeros((340, 32), np.uint8), np.zeros(340, np.int64)
    count = packed.expand(pack([board]), out, links)
    return out[:count], links[:count]


@given(boards)
def test_children_match_the_rules(board):
    out, links = expanded(board)
    assert [MOVES[link] for link in links] == board.legal_moves()
    assert [unpack(row) for row in out] == children(board)
    assert not out[:, 25:].any()


def shape(board):
    lines = [sorted(board.cells[at] for at in CELLS_OF[line]) for line in LINES]
    return str(sorted([sorted(lines[:5]), sorted(lines[5:])]))


@given(boards)
def test_admit_keeps_the_first_child_of_each_shape(board):
    expected = {}
    for child in children(board):
        expected.setdefault(shape(child), child)
        if child.is_solved:
            break
    layer, kept = np.zeros((340, 32), np.uint8), np.zeros(340, np.int64)
    count = scored.admit(
        pack([board]), expanded(board)[1], np.zeros(1 << 22, np.int32), layer, kept
    )
    assert [unpack(row) for row in layer[:count]] == list(expected.values())


@given(boards)
def test_the_handmade_score(board):
    rows, twos = board.rows, list(itertools.combinations(range(5), 2))
    lines = [*rows, *zip(*rows, strict=True)]
    expected = sum(scored.CELL[value] for value in board.cells)
    expected += sum(scored.DIFFERENCE[abs(line[i] - line[j])] for line in lines for i, j in twos)
    for (r, s), (i, j) in itertools.product(twos, twos):
        a, b, c, d = rows[r][i], rows[r][j], rows[s][i], rows[s][j]
        expected += scored.RECTANGLE[abs(a - b - c + d)]
        sides = ((a - b, c - d), (c - d, a - b), (a - c, b - d), (b - d, a - c))
        expected -= scored.DOUBLE * sum(p == 2 * q != 0 for p, q in sides)
    scores = np.zeros(1, np.float32)
    scored.handmade(pack([board]), scores)
    assert scores[0] == expected


def evaluated(board):
    values, scores = np.zeros(1, np.int32), np.zeros((1, 340), np.int16)
    work = aligned(layout.WORK_SIZE, np.int16)
    network.evaluate(pack([board]), weights.load(), work, values, scores)
    return int(values[0]), scores[0]


@given(boards)
def test_the_network_matches_plain_integers(board):
    rough = plain_network(board, PHASES[len(PHASES) // 2])[0]
    phase = sum(rough >= border * layout.ONE for border in layout.BORDERS)
    _, plain_value, plain_scores = plain_network(board, PHASES[phase])
    value, scores = evaluated(board)
    assert value == plain_value
    assert scores.tolist() == plain_scores.tolist()


@given(boards, symmetries())
def test_symmetries_keep_the_value(board, image):
    assert evaluated(board)[0] == evaluated(image(board))[0]


@numba.njit
def family(packed_boards):
    return packed.family_hash(packed_boards, 0)


@given(boards)
@settings(max_examples=20)
def test_a_family_is_the_boards_with_the_same_twists(board):
    def twists(other):
        cells = np.asarray(other)
        return (cells - cells[0] - cells[:, :1] + cells[0, 0]).tolist()

    for child in (board.after(move) for move in board.legal_moves()):
        assert (family(pack([child])) == family(pack([board]))) == (twists(child) == twists(board))


@given(boards, st.integers(1, 40))
@settings(max_examples=40)
def test_a_layer_holds_the_cheapest_offers_of_the_best_scored_moves(board, width):
    state = learned._new_beam(board, width)
    beam.appraise(state, weights.load(), *learned._scratch(), 0, 1)
    prices = {int(o) & 511: int(o) >> 9 for o in state.offers[: state.offered[0]]}
    scores = evaluated(board)[1]
    left_out = {MOVES.index(move) for move in board.legal_moves()} - set(prices)
    assert all(board.allows(MOVES[move]) for move in prices)
    assert bool(prices) == bool(board.legal_moves())
    assert all(scores[move] >= scores[other] for move in prices for other in left_out)

    beam.select(state, np.full(64, width))
    taken = state.trail[: state.state[beam.COUNT]].tolist()
    layer = [unpack(row) for row in state.boards[len(state.offered) :][: len(taken)]]
    assert layer == [board.after(MOVES[move]) for move in taken]
    assert len(set(map(shape, layer))) == len(layer) <= width
    ended = len(layer) == width or state.state[beam.SOLVED]
    dearest = max(prices[move] for move in taken) if ended else math.inf
    for move, price in prices.items():
        if price < min(dearest - 4, min(prices.values()) + 4000):
            assert shape(board.after(MOVES[move])) in set(map(shape, layer))


@numba.njit
def novel(packed_boards, depth, met):
    return plateau.is_novel(packed_boards, 0, depth, met)


@given(boards, st.data())
@settings(max_examples=40)
def test_a_board_is_novel_while_one_of_its_values_is_new(board, data):
    met, firsts, walk, depth = np.zeros((25, 100), np.uint8), {}, [board], 1
    for _ in range(12):
        depth += data.draw(st.integers(0, 2))
        walk.append(data.draw(st.sampled_from(walk + [*map(board.after, board.legal_moves())][:3])))
        ages = [depth - firsts.setdefault(pair, depth) for pair in enumerate(walk[-1].cells)]
        assert novel(pack(walk[-1:]), depth, met) == (min(ages) < plateau.FRESH)


@pytest.mark.parametrize(
    "board",
    [
        "1 98 99 6 2 / 99 98 97 15 1 / 99 3 95 1 99 / 2 1 51 98 49 / 8 51 3 3 4",
        "1 98 99 6 2 / 99 98 97 15 1 / 99 3 13 1 99 / 2 1 97 98 49 / 8 51 1 3 4",
    ],
)
def test_a_beam_leaves_the_plateau_of_a_sliding_column(board):
    alone, together = (solve(board, width=512, method="beam", threads=n) for n in (1, 2))
    assert alone.length < 65
    assert alone.moves == together.moves


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the mnemonics are x86's")
def test_the_assembly_is_vectorised():
    def assembly(kernel, *args):
        fresh = numba.njit(kernel.py_func, _nrt=False)  # cached code cannot be inspected
        fresh(*args)
        return fresh.inspect_asm(fresh.signatures[0])

    board, work = pack([EXAMPLE]), aligned(layout.WORK_SIZE, np.int16)
    assert re.search(
        "pmaddwd|vpdpwssd", assembly(network.coarse_value, board, 0, weights.load()[0], work)
    )
    out, links = np.zeros((340, 32), np.uint8), np.zeros(340, np.int64)
    moves = assembly(packed.expand, board, out, links)
    assert "pmullw" in moves
    assert not re.search(r"\bi?div[bwlq]\b", moves)


def test_a_generic_processor_gives_the_same_results():
    code = """if True:
        from dozen_solver import deal, solve
        boards = deal(3, seed=4) + deal(3, seed=4, kind="scramble", depth=12)
        print([(s.moves, s.nodes, s.lower_bound) for s in (solve(b, width=30) for b in boards)])
    """
    some = deal(3, seed=4) + deal(3, seed=4, kind="scramble", depth=12)
    native = [(s.moves, s.nodes, s.lower_bound) for s in (solve(b, width=30) for b in some)]
    assert python(code, NUMBA_CPU_NAME="generic").strip() == str(native)
