"""Each sentence is read back, clause by clause, and checked on arrays with none of its code."""

import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import DATA, boards

from dozen_solver import EXAMPLE, GOAL, IllegalMoveError, deal, explain, solve

MOVE = r"[A-J][-+*/]\d"
MOVES = rf"({MOVE}(?:(?:, | and ){MOVE})*)"
LINES = r"((?:row|column)s? [A-J](?:(?:, | and )[A-J])*)"
CHECKS = {}


def clause(pattern):
    return lambda check: CHECKS.setdefault(pattern, check)


def played(grid, moves):
    """The array after the moves, or None if one of them is illegal."""
    grid = grid.astype(float)
    for name, op, digit in re.findall(MOVE, moves):
        cells, k = line(grid, name), int(digit)
        cells[:] = {"+": cells + k, "-": cells - k, "*": cells * k, "/": cells / k}[op]
        if not np.isin(cells, range(1, 100)).all():
            return None
    return grid


def line(grid, name):
    at = "ABCDEFGHIJ".index(name)
    return grid[:, at] if at < 5 else grid[at - 5]


def letters(words):
    names = re.findall(r"\b[A-J]\b", words)
    assert all((name in "FGHIJ") == words.startswith("row") for name in names)
    assert (len(names) > 1) == words.split()[0].endswith("s")
    return names


def in_step(grid, names):
    return all(np.ptp(line(grid, n) - line(grid, names[0])) == 0 for n in names)


class Group:
    def __init__(self, start, moves):
        self.moves = [str(move) for move in moves]
        self.start = start
        self.ready = played(start, " ".join(self.moves[:-1]))
        self.end = played(start, " ".join(self.moves))

    def without(self, moves):
        return " ".join(move for move in self.moves[:-1] if move not in moves)


@clause(rf"{MOVES} leaves? the board as it was")
def unchanged(group, moves):
    return (played(group.start, moves) == group.start).all()


@clause(rf"(?:{MOVES} makes? every cell|every cell is now) 12")
def solved(group, moves):
    return (group.end == 12).all() and not (group.start == 12).all()


@clause(rf"{MOVES} takes? the number of twelves from (\d+) to (\d+)")
def twelves(group, moves, old, new):
    counts = (group.start == 12).sum(), (played(group.start, moves) == 12).sum()
    return counts == (int(old), int(new))


@clause(rf"{MOVES} shifts? {LINES}(?:, and {LINES})?")
def shifts(group, moves, some, more):
    named = letters(some) + (letters(more) if more else [])
    return {move[0] for move in re.findall(r"[A-J][-+]", moves)} == set(named)


@clause(rf"{MOVES} makes? room")
def room(group, moves):
    return played(group.start, group.without(moves)) is None


@clause(rf"{MOVES} makes? {LINES} (divisible|small enough to multiply) by (\d)")
def prepared(group, moves, what, how, digit):
    [name], k = letters(what), int(digit)
    shifted = group.start.copy()
    for moved, sign, amount in re.findall(MOVE, moves):
        line(shifted, moved)[:] += int(sign + amount)

    def holds(cells):
        return (cells % k == 0).all() if how == "divisible" else (cells * k <= 99).all()

    return holds(line(shifted, name)) and not holds(line(group.start, name))


@clause(rf"{MOVES} makes? {LINES} (?:exactly )?(twice|\d times) {LINES}(?: (plus|less) (\d+))?")
def multiple(group, moves, large, times, small, sign, rest):
    factor = 2 if times == "twice" else int(times[0])
    rest = int(rest or 0) * (-1 if sign == "less" else 1)

    def holds(grid):
        return (line(grid, *letters(large)) == factor * line(grid, *letters(small)) + rest).all()

    return holds(played(group.start, moves)) and not holds(group.start)


@clause(rf"({MOVE}) changes nothing")
def idle(group, move):
    return move == group.moves[-1] and (group.ready == group.end).all()


@clause(rf"({MOVE}) takes (the largest cell of )?{LINES} from (\d+) (up|down) to (\d+)")
def scales(group, move, largest, what, old, way, new):
    before, after = (line(grid, *letters(what)) for grid in (group.ready, group.end))
    return (
        move == group.moves[-1]
        and (before.max(), after.max()) == (int(old), int(new))
        and (way == "up") == (int(new) > int(old))
        and bool(largest or np.ptp(before) == 0)
    )


@clause(r"all five (row|column)s are now in step, so additions can finish")
def all_in_step(group, kind):
    names = "FGHIJ" if kind == "row" else "ABCDE"
    return in_step(group.end, names) and not in_step(group.start, names)


@clause(rf"{LINES} are now in step")
def now_in_step(group, what):
    return in_step(group.end, letters(what)) and not in_step(group.start, letters(what))


@clause(rf"{LINES} is no longer in step with {LINES}")
def out_of_step(group, one, others):
    pairs = [[*letters(one), other] for other in letters(others)]
    return all(in_step(group.start, pair) and not in_step(group.end, pair) for pair in pairs)


def check(board, moves):
    """Assert that the explanation is true and names every move. Returns the checks it needed."""
    grid, done, used = np.array(board.rows), [], set()
    for first, group_moves, text in explain(board, moves).groups:
        group = Group(grid, group_moves)
        assert first == len(done) + 1
        assert sorted(re.findall(MOVE, text)) == sorted(group.moves)
        for words in text.removesuffix(".").split("; "):
            [(is_true, match)] = [
                (f, m) for p, f in CHECKS.items() if (m := re.fullmatch(p, words))
            ]
            assert is_true(group, *match.groups()), words
            used.add(is_true)
        grid, done = group.end, done + group.moves
    assert done == [str(move) for move in moves]
    return used


@given(boards, st.data())
@pytest.mark.slow
def test_what_is_said_of_any_game_is_true(board, data):
    moves, now = [], board
    for _ in range(data.draw(st.integers(0, 8))):
        legal = now.legal_moves() or ["A*1"]
        scalings = [move for move in legal if str(move)[1] in "*/"] or legal
        moves.append(data.draw(st.sampled_from(legal) | st.sampled_from(scalings)))
        now = now.after(moves[-1])
    check(board, moves)
    check(now, [move.inverse for move in reversed(moves) if move != "A*1"])


def test_every_kind_of_statement_is_made_and_true():
    pin, deals = json.loads((DATA / "pin.json").read_text()), deal(4, seed=2026)
    games = [(deals[at], pin[f"deal {at}, width 16"]["moves"].split()) for at in range(4)]
    games += [(GOAL, [move]) for move in ("A*1", "F*2", "A+1")]
    games += [(EXAMPLE, ["A+1", "A-1"]), (GOAL.after("G+3 A-6"), ["G-3", "A+6"])]
    games += [(GOAL.after("G-9 G-2 B+2 A+1"), ["G+9", "A-3", "F/2"])]
    used = set().union(*(check(board, moves) for board, moves in games))
    assert used == set(CHECKS.values())


def test_an_example():
    found = explain(GOAL.after("G*8 A-3 C+2"), "A+3 C-2 G/8")
    assert str(found) == (
        "1-3. A+3 and C-2 make row G exactly 8 times row F; "
        "G/8 takes row G from 96 down to 12; every cell is now 12."
    )
    assert found.to_list()[0]["moves"] == ["A+3", "C-2", "G/8"]


def test_an_illegal_move_is_named_by_its_number():
    with pytest.raises(IllegalMoveError, match="move 2: F/5"):
        explain(EXAMPLE, "F+2 F/5")


def test_a_pencil_solution_is_explained_by_the_lessons_own_models():
    models = []
    for board in [*deal(seed=4711), *deal(30)]:
        solution = solve(board, method="pencil")
        for first, moves, text in explain(board, solution.moves).groups:
            purpose = solution.reasons[first + len(moves) - 2].purpose
            chosen = re.search(r"into step with row (.)", purpose)
            if chosen and (named := re.search(r"twice row (.)", text)):
                assert named[1] == chosen[1], text
                models.append(named[1])
    assert models[:4] == list("GHJJ")
