"""One layer of the learned beam against plain Python, and whole beams on other processors."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kernel_support import shape
from support import boards, python, unpack

from dozen_solver import EXAMPLE, MOVES, deal, solve
from dozen_solver.beam import candidates, selection
from dozen_solver.beam.state import BYTES_A_BOARD, NARROW, new_beam, new_scratch
from dozen_solver.network import weights
from dozen_solver.network.forward import evaluate
from dozen_solver.packed.boards import pack
from dozen_solver.runtime.compile import kernel

expand_boards = kernel(candidates.expand_boards.py_func)
select_layer = kernel(selection.select_layer.py_func)


def policy(board):
    values, scores = np.zeros(1, np.int32), np.zeros((1, 340), np.int16)
    evaluate(pack([board]), weights.load(), new_scratch().activations, values, scores)
    return scores[0]


def expanded_beam(board, width):
    """A beam whose first board is expanded, and the priority of each of its candidates."""
    beam = new_beam(board, width)
    expand_boards(beam, weights.load(), new_scratch(), 0, 1)
    packed = beam.candidates[: beam.candidate_counts[0]].tolist()
    return beam, {candidate % 512: candidate // 512 for candidate in packed}


@given(boards, st.integers(1, 40))
@settings(max_examples=40)
def test_the_candidates_are_the_legal_moves_that_the_policy_likes_best(board, width):
    _, priorities = expanded_beam(board, width)
    scores = policy(board)
    left_out = {MOVES.index(move) for move in board.legal_moves()} - set(priorities)
    assert all(board.allows(MOVES[move]) for move in priorities)
    assert bool(priorities) == bool(board.legal_moves())
    assert all(scores[move] >= scores[other] for move in priorities for other in left_out)


@given(boards, st.integers(1, NARROW - 1))
@settings(max_examples=40)
def test_a_narrow_beam_ranks_a_boards_moves_as_the_policy_does(board, width):
    _, priorities = expanded_beam(board, width)
    scores = policy(board)
    ranked = [priorities[move] for move in sorted(priorities, key=lambda move: -scores[move])]
    assert ranked == sorted(ranked)


def test_a_wider_beam_favours_scalings_and_nothing_else():
    _, narrow = expanded_beam(EXAMPLE, NARROW - 1)
    _, wider = expanded_beam(EXAMPLE, NARROW)
    favoured = {move for move in narrow if wider[move] < narrow[move]}
    assert favoured == {move for move in narrow if str(MOVES[move])[1] in "*/"} != set()


@given(boards, st.integers(1, 40))
@settings(max_examples=40)
def test_a_layer_holds_the_best_candidates_of_each_shape(board, width):
    beam, priorities = expanded_beam(board, width)
    select_layer(beam, np.full(64, width))
    taken = beam.links[: beam.status["count"]].tolist()
    layer = [unpack(row) for row in beam.boards[len(beam.boards) // 2 :][: len(taken)]]
    shapes = set(map(shape, layer))
    assert layer == [board.after(MOVES[move]) for move in taken]
    assert len(shapes) == len(layer) <= width

    ended = len(layer) == width or beam.status["solved"]
    worst = max(priorities[move] for move in taken) if ended else math.inf
    for move, priority in priorities.items():
        if priority < min(
            worst - 4, min(priorities.values()) + 4000
        ):  # the sort's precision and span
            assert shape(board.after(MOVES[move])) in shapes


def test_the_memory_that_a_width_is_charged_is_what_it_takes():
    def size(width):
        return sum(part.nbytes for part in new_beam(deal()[0], width))

    assert size(30_000) - size(20_000) == 10_000 * BYTES_A_BOARD


@pytest.mark.slow
def test_a_generic_processor_gives_the_same_results():
    code = """if True:
        from dozen_solver import deal, solve
        boards = deal(3, seed=4) + deal(3, seed=4, kind="scramble", depth=12)
        print([(s.moves, s.nodes, s.lower_bound) for s in (solve(b, width=30) for b in boards)])
    """
    some = deal(3, seed=4) + deal(3, seed=4, kind="scramble", depth=12)
    native = [(s.moves, s.nodes, s.lower_bound) for s in (solve(b, width=30) for b in some)]
    assert python(code, NUMBA_CPU_NAME="generic").strip() == str(native)
