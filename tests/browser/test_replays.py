"""Both puzzles' replays, in a real browser: as pages, and as outputs of a notebook."""

import pytest
from playwright.sync_api import expect

import dozen_solver
import river_solver
from dozen_solver import GOAL, Move
from dozen_solver.explanation import explain
from dozen_solver.views.solutions import save_game
from river_solver import Boat, Puzzle, Trip, load
from river_solver.model.plans import replayed

pytestmark = pytest.mark.slow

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


@pytest.fixture
def visit(open_page, tmp_path):
    """Open a solution's page, or some HTML."""

    def visit(content, **device):
        file = tmp_path / "replay.html"
        if isinstance(content, str):
            file.write_text(f'<!DOCTYPE html><meta charset="utf-8">{content}', "utf-8")
        else:
            is_dozen = isinstance(content, dozen_solver.Solution)
            (dozen_solver if is_dozen else river_solver).save_solution(content, file)
        return open_page(file, **device)

    return visit


def cells_on_show(page):
    return [int(text) for text in page.locator("figure:visible text").all_text_contents()[:25]]


def banks_on_show(page):
    """Who is seen on each bank: for a name drawn twice, the drawing that lies on top."""
    return page.locator("figure:visible").evaluate(
        """figure => {
            const frame = figure.querySelector("svg").getBoundingClientRect(), spots = {};
            for (const text of figure.querySelectorAll("text[font-size='14']")) {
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
    assert page.locator("pre:visible").count() == 0


def test_an_untrusted_notebook_shows_a_table(visit):
    page = visit(farmer()._repr_html_(), java_script_enabled=False)
    assert "farmer, hen ->" in page.locator("pre").inner_text()


def test_keys_go_to_the_replay_after_a_control_is_used(visit):
    page = visit(dozen())
    page.get_by_role("combobox").focus()
    page.get_by_role("combobox").select_option("0.5")
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    expect(page.get_by_role("slider")).to_have_value("2")
    expect(page.get_by_role("combobox")).to_have_value("0.5")
    page.get_by_role("button", name="Previous").click()
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()


def test_a_double_click_chooses_one_step(visit):
    page = visit(river_solver.solve(load("soldiers", soldiers=9)))
    page.locator("[data-step='13']").dblclick(delay=30)
    expect(page.get_by_role("slider")).to_have_value("13")


def test_the_controls_and_the_caption_are_in_sight(visit):
    for solution in (dozen(), river_solver.solve(load("couples", couples=4, island="direct"))):
        page = visit(solution)
        page.keyboard.press("ArrowRight")
        for width, height in [(390, 720), (1366, 625), (844, 340)]:
            page.set_viewport_size({"width": width, "height": height})
            for part in (".figures", ".controls", ".status span"):
                expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("places", ["abcd", "abcdefgh"])
def test_names_can_be_read_among_many_places(visit, places):
    puzzle = Puzzle(["farmer", "wolf", "hen", "corn"], Boat(2), places=list(places))
    page = visit(river_solver.solve(puzzle), viewport={"width": 390, "height": 720})
    assert 14 * page.locator("figure:visible svg").evaluate("svg => svg.getScreenCTM().a") > 9


def test_those_who_sailed_are_marked(visit):
    page = visit(farmer())
    for key in ("End", "ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    marked = page.locator("figure:visible rect[stroke-width='3'] + text").all_text_contents()
    assert marked == list(farmer().plan[4].load)


def test_hebrew_names_do_not_turn_the_arrow(visit):
    names = ("\u05d3\u05df", "\u05e9\u05e8\u05d4")
    puzzle = Puzzle(names, Boat(2), places=["\u05d0\u05d9", "b", "\u05d7\u05d5\u05e3"])
    page = visit(river_solver.solve(puzzle))
    lefts = page.locator("[data-step]").evaluate(
        """(button, marks) => marks.map((mark) => {
            const range = new Range(), at = button.lastChild.data.indexOf(mark);
            range.setStart(button.lastChild, at);
            range.setEnd(button.lastChild, at + 1);
            return range.getBoundingClientRect().left;
        })""",
        [*names, "\u2192", puzzle.places[-1]],
    )
    assert lefts == sorted(lefts)


def test_the_pencil_stages_are_headings_and_are_explained(visit):
    page = visit(dozen_solver.solve(dozen_solver.EXAMPLE, method="pencil"))
    assert page.locator(".outline h2").all_text_contents() == ["Shrink", "Match", "Level"]
    assert "twice a model row" in page.locator(".outline h2 + p").nth(1).inner_text()


def test_an_unsolvable_puzzle_ends_stuck_in_plain_words(visit):
    for puzzle in (load("couples", couples=4), load("barge").with_boats(weight_step=0)):
        page = visit(river_solver.solve(puzzle))
        page.keyboard.press("End")
        expect(page.get_by_role("status")).to_contain_text("Stuck")
        assert not {"_", "|", ">"} & set(page.locator("main").inner_text())


def test_a_name_keeps_its_own_article(visit):
    puzzle = Puzzle(["Ann", "the big bad wolf"], Boat(2, rowers="Ann"))
    assert "the the" not in visit(river_solver.solve(puzzle)).content().lower()


def test_a_game_shows_its_notes(open_page, tmp_path):
    save_game(BOARD, MOVES[:2], ["", "<b>Why?"], ["Two moves."], tmp_path / "game.html")
    page = open_page(tmp_path / "game.html")
    page.keyboard.press("End")
    expect(page.get_by_role("status")).to_contain_text("<b>Why?")
