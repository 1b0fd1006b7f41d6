"""Dozen's page, as a player uses it, and its scripts against Python."""

import json
import random
import re
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from plain_network import plain_network
from playwright.sync_api import expect
from support import is_classic

import dozen_solver
from dozen_solver import EXAMPLE, GOAL, MOVES, Board, Move
from dozen_solver.browser.page import save_page
from dozen_solver.cli.dozen.play import play
from dozen_solver.game.state import FULL_DEAL, Game, level_board
from dozen_solver.network import weights
from dozen_solver.views.boards import SIGNS
from solver_common.views.page import MOST_BYTES

pytestmark = pytest.mark.slow

DATA = Path(__file__).parent / "data"
TIGHT = list(map(json.loads, (DATA.parents[1] / "dozen/data/tight.jsonl").read_text().splitlines()))
WAY = tuple(map(Move.parse, ["C+5", "G/4", "A-3", "H*2"]))
BOARD = GOAL.after([move.inverse for move in reversed(WAY)])


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    save_page(Game.new(BOARD), path := tmp_path_factory.mktemp("dozen") / "game.html")
    return path


def shown(page):
    return Board(map(int, page.locator(".piece text").all_text_contents()))


def link_to(board):
    return f"#board={''.join(f'{value:02}' for value in board.cells)}&v=1"


def follow(page, link):
    """Give an open page another link, and wait until the page has read it."""
    script = """link => new Promise((resolve) => {
        addEventListener("hashchange", () => resolve());
        location.hash = link;
    })"""
    page.evaluate(script, link)


def status(page):
    return expect(page.locator("#status"))


def score(page):
    return expect(page.locator("#score"))


def test_a_whole_game_by_clicks(open_page, file, device, copied):
    page, board = open_page(file, **device), BOARD
    press = "tap" if device.get("has_touch") else "click"
    expect(page.get_by_text("whole number from 1 to 99").first).to_be_in_viewport(ratio=1)
    score(page).to_contain_text("Par 4")
    for move in WAY:
        getattr(page.get_by_role("button", name=re.compile(f"(Row|Column) {move.line}")), press)()
        getattr(page.locator(".op", has_text=SIGNS[move.op]), press)()
        step = page.locator(".digit", has_text=f"{SIGNS[move.op]}{move.digit}")
        board = board.after(move)
        cells = [board.cells[at] for at in dozen_solver.board.CELLS_OF[move.line]]
        expect(step).to_contain_text(" ".join(map(str, cells)))
        for part in (step, page.locator(".scene"), page.locator("#show")):
            expect(part).to_be_in_viewport(ratio=0.99)
        getattr(step, press)()
    status(page).to_have_text("All twelves in 4 moves! That is par.")
    expect(page.locator("#steps, #rules").first).to_be_hidden()
    assert dozen_solver.verify(BOARD, copied(page, "Copy my moves")).verdict == "solved"


def test_a_whole_game_by_the_keys_of_either_program(open_page, file, device):
    page = open_page(file, **device)
    for keys in ("c+5g/4a-3h*2", "ca5gd4as3hm2", "C=23g/22a-3h.2"):
        page.keyboard.press("Home")
        assert shown(page) == BOARD
        page.keyboard.type(keys)
        assert shown(page) == GOAL
    page.keyboard.press("Enter")
    assert is_classic(shown(page))


def test_an_illegal_move_is_refused_and_costs_nothing(open_page, file):
    page = open_page(file, link_to(EXAMPLE))
    page.keyboard.type("f+4")
    status(page).to_have_text("F+4 is illegal: cell FE would go from 96 to 100.")
    legal = page.locator(".digit[aria-disabled=false] b").all_text_contents()
    moves = [move for move in EXAMPLE.legal_moves() if move.line == "F"]
    assert legal == [f"{SIGNS[op]}{digit}" for _, op, digit in moves]
    page.locator(".digit", has_text="\u00f73").click(force=True)
    status(page).to_contain_text("cell FC holds 56, which 3 does not divide")
    score(page).to_contain_text("Moves 0")
    assert shown(page) == EXAMPLE


def test_undo_redo_and_hints_outlast_a_reload_and_travel_in_links(open_page, file, copied):
    page = open_page(file)
    page.keyboard.type("?")
    score(page).to_contain_text("Hints 1")
    page.keyboard.type("?c+5g/4a-3")
    page.keyboard.press("Backspace")
    page.reload()
    assert shown(page) == BOARD.after(WAY[:2])
    score(page).to_contain_text("Hints 1")
    links = [copied(page, name) for name in ("Link to the puzzle", "Link with my moves")]
    expect(page.locator("#copied span")).to_contain_text("put this page on the web")
    for button, moves in [("Redo", 3), ("Undo", 2), ("Restart", 0), ("Redo", 1)]:
        page.get_by_role("button", name=button).click()
        assert shown(page) == BOARD.after(WAY[:moves])
    for link, moves in zip(links, (0, 2), strict=True):
        assert shown(open_page(file, link[link.index("#") :])) == BOARD.after(WAY[:moves])


def test_the_command_writes_the_level_and_the_seed(open_page, tmp_path):
    CliRunner().invoke(play, ["--level", "4", "--seed", str(2**64 - 1), "-o", tmp_path / "a.html"])
    page = open_page(tmp_path / "a.html")
    assert shown(page) == level_board(4, 2**64 - 1)
    expect(page.get_by_label("Level")).to_have_value("4")
    assert CliRunner().invoke(play, ["-o", tmp_path / "a.txt"]).exit_code == 2


def test_links_and_scores_of_version_1_still_open(open_page, file):
    samples = json.loads((DATA / "version-1.json").read_text())
    page = open_page(file)
    page.evaluate("items => Object.assign(localStorage, items)", samples["storage"])
    for sample in samples["dozen"]:
        follow(page, sample["link"])
        score(page).to_have_text(re.compile(sample["score"]))
        assert str(shown(page)) == sample["board"]


def test_a_damaged_link_gets_a_message(open_page, file):
    whole = link_to(EXAMPLE).replace("&", "&moves=Fa2_Bs1&")
    changes = [("Fa2", "Fa9"), ("Fa2", "<b>"), ("=06", "=00"), ("=06", "=6"), ("board", "b")]
    changes += [("&v", f"&{field}&v") for field in ("undone=3", "hints=x", "level=11", "level=1")]
    page = open_page(file)
    for link in [whole[:30], whole[:-8], "#%", *(whole.replace(*change) for change in changes)]:
        page.evaluate("game.say('')")
        follow(page, link)
        status(page).to_contain_text("This link is damaged")
        assert shown(page) == BOARD
    follow(page, whole.replace("v=1", "v=2"))
    status(page).to_contain_text("needs a newer page")


def test_levels_the_deal_of_the_day_and_the_best_score(open_page, file):
    page = open_page(file, timezone_id="Pacific/Auckland")
    page.clock.set_fixed_time("2031-03-04T20:00:00Z")
    page.get_by_label("Level").select_option("Deal of the day")
    assert shown(page) == dozen_solver.deal(1, seed=20310304)[0]
    page.get_by_label("Level").select_option("Level 1")
    assert shown(page) == level_board(1, int(re.search(r"seed=(\d+)", page.url)[1]))
    follow(page, "#level=1&seed=7&v=1")
    score(page).to_contain_text("Par 2")
    way = "".join(map(str, dozen_solver.solve(level_board(1, 7), width=16).moves))
    for keys, best in [(f"{way[:3]}j*1{way[3:]}", 3), (way, 2), (f"j*1{way}", 2)]:
        page.keyboard.press("Home")
        page.keyboard.type(keys)
        score(page).to_contain_text(f"Best {best}")
    page.get_by_role("button", name="New").click()
    page.reload()
    score(page).to_have_text(re.compile("Moves 0 .* Best 2"))


def follow_hints(page):
    """The moves that hints give, to the end, without the pauses of Show me."""
    page.evaluate("async () => { game.pace = 0; await game.showTheWay() }")
    return page.evaluate("game.answer")


def test_hints_solve_a_deal_in_par(open_page, file):
    page = open_page(file, "#level=10&seed=5&v=1")
    verdict = dozen_solver.verify(level_board(FULL_DEAL, 5), follow_hints(page))
    assert verdict.verdict == "solved" and verdict.length < 46
    score(page).to_contain_text(f"Par {verdict.length} Best \u2013 Hints {verdict.length}")


def test_show_me_goes_on_from_anywhere_and_can_be_stopped(open_page, file):
    page, board, chance = open_page(file), BOARD, random.Random(1)
    for _ in range(12):
        board = board.after(move := chance.choice(board.legal_moves()))
        page.keyboard.type(str(move))
    page.get_by_role("button", name="Show me").click()
    expect(page.locator("#score b").first).not_to_have_text("12")
    page.get_by_role("button", name="Stop").click()
    stopped = shown(page)
    page.wait_for_timeout(1200)
    assert shown(page) == stopped
    assert dozen_solver.verify(BOARD, follow_hints(page)).verdict == "solved"


def test_a_tight_board_has_hints_and_a_dead_one_says_so(open_page, tmp_path):
    dead = next(Board(case["board"]) for case in TIGHT if case["verdict"] == "unsolvable")
    tight = Board.parse("97 97 2 1 97 1 20 47 26 99 2 99 1 99 96 4 25 99 99 1 97 1 1 60 97")
    file, saved = tmp_path / "game.html", tmp_path / "game.json"
    assert CliRunner().invoke(play, [str(dead), "-o", file]).exit_code == 1 and not file.exists()
    saved.write_text(Game.new(tight).play(move := tight.legal_moves()[0]).to_json())
    CliRunner().invoke(play, ["--resume", saved, "-o", file])
    page = open_page(file)
    assert shown(page) == tight.after(move)
    assert dozen_solver.verify(tight, follow_hints(page)).verdict == "solved"
    follow(page, link_to(dead))
    page.keyboard.type("?")
    status(page).to_contain_text("No way out")


def test_the_script_has_the_rules_and_the_deals_of_python(open_page, file):
    page = open_page(file)
    seeds = [0, 1, 2**53 + 1, 2**64 - 1, *range(100, 116)]
    pairs = [(level, seed) for level in range(1, FULL_DEAL + 1) for seed in seeds]
    deal = "pairs => pairs.map(([level, seed]) => levelBoard(DATA.levels[level], BigInt(seed)))"
    boards = [level_board(*pair) for pair in pairs]
    assert list(map(Board, page.evaluate(deal, [[n, str(seed)] for n, seed in pairs]))) == boards

    boards = boards[::7] + [Board(case["board"]) for case in TIGHT]
    children = """boards => JSON.stringify(boards.map((board) =>
        MOVES.map((move) => allows(board, move) && moved(board, move))))"""
    cells = [list(board.cells) for board in boards]
    assert json.loads(page.evaluate(children, cells)) == [
        [board.allows(move) and list(board.after(move).cells) for move in MOVES] for board in boards
    ]


def test_the_script_has_the_network_of_python(open_page, file):
    boards = [GOAL, BOARD, EXAMPLE, *(Board(case["board"]) for case in TIGHT[:5])]
    passes = open_page(file).evaluate(
        """boards => {
            const { phases, kinds } = unpackNetwork(DATA.network);
            return phases.map((w) => boards.map((board) => evaluate(board, w, kinds)));
        }""",
        [list(board.cells) for board in boards],
    )
    for phase, found in zip(weights.read(weights.SHIPPED), passes, strict=True):
        exact = {name: array.astype(np.int64) for name, array in phase.items()}
        plain = (plain_network(board, exact) for board in boards)
        assert found == [{"value": value, "scores": list(scores)} for _, value, scores in plain]
    assert file.stat().st_size < MOST_BYTES
