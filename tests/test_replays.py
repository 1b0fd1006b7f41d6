"""Both puzzles' replays, in a real browser: as pages, and as outputs of a notebook."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

import dozen_solver
import river_solver
from dozen_solver import GOAL, Move
from dozen_solver.explanation import explain
from river_solver import Boat, Puzzle, Trip, load
from river_solver.model.plans import replayed

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")]

MOVES = tuple(map(Move.parse, ["C+5", "G/4", "A-3", "H*2", "B+2"]))
BOARD = GOAL.after([move.inverse for move in reversed(MOVES)])
HOSTILE = ["</script><script>alert(1)//", '"><img src=x onerror=alert(1)>', "$x$ &amp; <!-- ${y}"]


def dozen():
    return dozen_solver.Solution(BOARD, MOVES, lower_bound=1, nodes=0, seconds=0)


def farmer():
    return river_solver.solve(load("farmer"))


def hostile():
    names = {"name": HOSTILE[0], "story": HOSTILE[1], "places": [HOSTILE[2], "<b>"]}
    puzzle = Puzzle(HOSTILE, boats={"<i>": Boat(3)}, **names)
    return replayed(puzzle, [Trip(*puzzle.places, tuple(HOSTILE), "<i>")])


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, tmp_path):
    """Open a solution's page, or some HTML. An error, a dialog or any request fails the test."""
    file, faults, contexts = tmp_path / "replay.html", [], []

    def open_page(content, **device):
        if isinstance(content, str):
            file.write_text(f'<!DOCTYPE html><meta charset="utf-8">{content}', "utf-8")
        else:
            is_dozen = isinstance(content, dozen_solver.Solution)
            (dozen_solver if is_dozen else river_solver).save_solution(content, file)
        contexts.append(browser.new_context(offline=True, **{"reduced_motion": "reduce", **device}))
        page = contexts[-1].new_page()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
        page.on("request", lambda it: it.url == file.as_uri() or faults.append(it.url))
        page.goto(file.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def cells_on_show(page):
    return [int(text) for text in page.locator("figure:visible text").all_text_contents()[:25]]


def banks_on_show(page):
    """Who is seen on each bank: for a name drawn twice, the drawing that lies on top."""
    return page.locator("figure:visible").evaluate(
        """figure => {
            const frame = figure.querySelector("svg").getBoundingClientRect(), spots = {};
            for (const text of figure.querySelectorAll("text:not([font-weight])")) {
                const box = text.getBoundingClientRect(), x = box.x + box.width / 2 - frame.x;
                spots[[Math.round(x), Math.round(box.y)]] = [x / frame.width, text.textContent];
            }
            const on = (side) => Object.values(spots).filter(([x]) => side(x)).map((s) => s[1]);
            return { left: on((x) => x < 0.25).sort(), right: on((x) => x > 0.75).sort() };
        }"""
    )


@pytest.fixture(params=["buttons", "keys"])
def press(request):
    controls = {"ArrowRight": "Next", "ArrowLeft": "Previous", "Home": "start", "End": "the end"}

    def press(page, key):
        if request.param == "keys":
            page.keyboard.press(key)
        else:
            page.get_by_role("button", name=controls[key]).click(force=True)

    return press


def test_dozen_steps_to_the_goal(visit, press):
    page, board = visit(dozen()), BOARD
    said = [group.text for group in explain(BOARD, MOVES).groups for _ in group.moves]
    for number, (move, explanation) in enumerate(zip(MOVES, said, strict=True), 1):
        assert cells_on_show(page) == list(board.cells)
        press(page, "ArrowRight")
        board = board.after(move)
        expect(page.get_by_role("status")).to_contain_text(f"Move {number} of 5: {move}")
        expect(page.get_by_role("status")).to_contain_text(explanation)
    for key, moves in [("ArrowRight", 5), ("ArrowLeft", 4), ("Home", 0), ("ArrowLeft", 0)]:
        press(page, key)
        assert cells_on_show(page) == list(BOARD.after(MOVES[:moves]).cells)
    press(page, "End")
    assert cells_on_show(page) == [12] * 25
    expect(page.get_by_role("img")).to_have_accessible_name(
        " ".join(f"Row {row}: 12, 12, 12, 12, 12." for row in "FGHIJ")
    )


def test_the_farmer_steps_to_the_goal(visit, press):
    page = visit(solution := farmer())
    for position in solution.plan.positions():
        assert banks_on_show(page) == {at: sorted(group) for at, group in position.banks.items()}
        press(page, "ArrowRight")
    expect(page.get_by_role("status")).to_contain_text("Solved!")


def test_a_counted_token_joins_its_kind(visit):
    page = visit(river_solver.solve(load("soldiers", soldiers=9)))
    page.keyboard.press("End")
    assert banks_on_show(page) == {"left": ["boy", "boy"], "right": ["9 soldiers"]}


def test_the_boat_sails(visit):
    page = visit(farmer(), reduced_motion="no-preference")
    page.keyboard.press("ArrowRight")
    seek = "t => document.getAnimations().forEach(a => { a.pause(); a.currentTime = t })"
    page.evaluate(seek, 0)
    assert banks_on_show(page) == {"left": ["corn", "farmer", "hen", "wolf"], "right": []}
    page.evaluate(seek, 900)
    assert banks_on_show(page) == {"left": ["corn", "wolf"], "right": []}


def test_it_plays_pauses_and_stops_at_the_end(visit):
    page = visit(dozen())
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    page.keyboard.press("Space")
    page.clock.run_for(1300)
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(10_000)
    expect(page.get_by_role("status")).to_contain_text("Move 2 of 5")
    page.keyboard.press("Space")
    page.clock.run_for(10_000)
    assert cells_on_show(page) == [12] * 25
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    page.get_by_role("button", name="A-3").click()
    expect(page.get_by_role("slider")).to_have_value("3")


@pytest.mark.parametrize("solution", [dozen, hostile])
def test_a_phone_shows_it_without_sideways_scrolling(visit, solution):
    page = visit(solution(), viewport={"width": 320, "height": 640}, has_touch=True)
    page.get_by_role("button", name="Next").tap()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    expect(page.get_by_role("slider")).to_have_value("1")


def test_paper_and_a_browser_with_no_script_show_every_step(visit):
    printed = visit(farmer())
    printed.emulate_media(media="print")
    for page in (printed, visit(farmer(), java_script_enabled=False)):
        assert page.locator("figure:visible").count() == 9
        expect(page.get_by_role("button", name="Play")).to_be_hidden()


@pytest.mark.parametrize("in_notebook", [False, True])
def test_names_stay_text(visit, in_notebook):
    page = visit(hostile()._repr_html_() if in_notebook else hostile())
    page.get_by_role("button", name="the end").click()
    assert set(HOSTILE) <= set(page.locator("figure:visible text").all_text_contents())
    expect(page.get_by_role("heading", level=1)).to_contain_text(HOSTILE[0])
    assert page.locator("img, b, i").count() == 0


def test_replays_in_a_notebook_disturb_neither_each_other_nor_its_keys(visit):
    notebook = "<script>heard = []; onkeydown = (event) => heard.push(event.key)</script><h1>A</h1>"
    page = visit(notebook + "".join(s._repr_html_() for s in (dozen(), dozen(), farmer())))
    page.keyboard.press("End")
    page.get_by_role("img").nth(1).click()
    for key in ("ArrowRight", "ArrowRight", "ArrowDown", "a"):
        page.keyboard.press(key)
    assert [slider.input_value() for slider in page.get_by_role("slider").all()] == ["0", "2", "0"]
    assert page.evaluate("heard") == ["End", "ArrowDown", "a"]
    expect(page.get_by_role("heading", name="A", exact=True)).to_have_css("font-size", "32px")
    assert page.locator("table:visible").count() == 0


def test_an_untrusted_notebook_shows_a_table(visit):
    page = visit(farmer()._repr_html_(), java_script_enabled=False)
    assert "farmer, hen \u2192" in page.get_by_role("table").inner_text()
