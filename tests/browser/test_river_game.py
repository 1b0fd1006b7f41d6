"""The page of river puzzles, as a player uses it, and its states against the solver."""

import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import assume, given, settings
from mixed_puzzles import mixed_puzzles
from playwright.sync_api import expect

from dozen_solver.cli.river.play import play
from river_solver import Boat, Puzzle, TooLargeError, load, load_all, solve, verify
from river_solver.browser import states
from river_solver.browser.page import save_page
from river_solver.model.rulebook import check_start
from river_solver.model.values import exact
from river_solver.puzzles.catalog import CATALOG
from river_solver.puzzles.files import from_data

pytestmark = pytest.mark.slow

DATA = Path(__file__).parent / "data"
RIVER_DATA = DATA.parents[1] / "river" / "data"
HOSTILE = ["</script><script>alert(1)//", '"><img src=x onerror=alert(1)>', "$x$ &amp; <!-- ${y}"]


@pytest.fixture
def visit(open_page, tmp_path):
    def visit(*puzzles, link="", **device):
        save_page(puzzles, tmp_path / "game.html")
        return open_page(tmp_path / "game.html", link, **device)

    return visit


def status(page):
    return expect(page.locator("#status"))


def score(page):
    return expect(page.locator("#score"))


def culprits(page):
    return page.locator(".culprit").evaluate_all("all => all.map((token) => token.ariaLabel)")


def click_through(page, plan, press="click"):
    for trip in plan:
        if trip.boat:
            boat = re.compile(f"{trip.boat}, at .*{trip.origin}")
            getattr(page.get_by_role("button", name=boat).first, press)()
        for name in trip.load:
            ashore = re.compile(f"{name}s?, on .*{trip.origin}")
            getattr(page.get_by_role("button", name=ashore).first, press)()
        sail = page.get_by_role("button", name=re.compile(f"(Sail|Cross) to .*{trip.landing}"))
        expect(sail).to_be_in_viewport(ratio=0.99)
        getattr(sail, press)()


def test_a_whole_game_by_clicks(visit, device, copied):
    page = visit(puzzle := load("farmer"), **device)
    score(page).to_contain_text("Par ?")
    click_through(page, solve(puzzle).plan, "tap" if device.get("has_touch") else "click")
    status(page).to_have_text("Solved: 7 crossings! That is par.")
    expect(page.locator("#claim")).to_be_hidden()
    assert verify(puzzle, copied(page, "Copy my moves")).verdict == "optimal"


def test_a_whole_game_by_keys(visit, device):
    page = visit(load("farmer"), **device, reduced_motion="no-preference")
    page.keyboard.type("h\n\nw\nh\nc\nf\nfww\n\nh\n")
    status(page).to_have_text("Solved: 9 crossings! Par is 7 crossings.")
    page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
    middle = page.locator(".scene").bounding_box()
    for token in page.locator(".piece").all():
        assert token.bounding_box()["x"] > middle["x"] + 0.7 * middle["width"]


@pytest.mark.parametrize(
    "puzzle",
    [
        load("couples", couples=2, island="via"),
        load("soldiers", soldiers=7),
        load(RIVER_DATA / "v2" / "fetch-the-punts.toml"),
    ],
    ids=["island", "counted", "boats"],
)
def test_islands_counted_kinds_and_boats_by_clicks(visit, puzzle):
    page, plan = visit(puzzle), solve(puzzle).plan[:8]
    click_through(page, plan)
    done = verify(puzzle, page.evaluate("game.answer")).plan
    assert list(done) == list(plan)


def test_tab_reaches_all_that_a_trip_needs(visit):
    page = visit(load("couples", couples=2, island="direct"))
    for key in ["Tab", "Space", "Tab", "Enter", "ArrowRight"]:
        page.keyboard.press(key)
    page.locator("#courses .primary").focus()
    page.keyboard.press("Enter")
    status(page).to_contain_text("You sent H1 and H2 to the right bank.")
    expect(page.locator("#courses .primary")).to_be_focused()


def test_a_broken_rule_is_shown_with_who_broke_it_and_costs_nothing(visit):
    page = visit(load("farmer"), load("missionaries"), load("torch", deadline=12))
    page.keyboard.type("c\n")
    status(page).to_contain_text("the wolf ate the hen on the left bank")
    assert culprits(page) == ["wolf, on the left bank", "hen, on the left bank"]
    page.keyboard.type("w")
    status(page).to_have_text("No room: the boat holds 2.")
    score(page).to_contain_text("Crossings 0")
    page.get_by_label("Level").select_option("missionaries")
    page.keyboard.type("cc\nc\nmm\n")
    status(page).to_contain_text("outnumbered by 2 cannibals on the left bank")
    assert sorted(name[0] for name in culprits(page)) == ["c", "c", "m"]
    page.get_by_label("Level").select_option("torch")
    page.keyboard.type("25\n5\n25\n")
    status(page).to_have_text("That would make time 15, which is past the deadline.")
    score(page).to_contain_text("Time 10")


def test_only_a_claim_tells_whether_a_puzzle_can_be_solved(visit, copied):
    page = visit(load("couples", couples=3), impossible := load("couples", couples=4))
    seen = page.locator("#score, #status, #choices, .tools").all_inner_texts()
    page.get_by_role("button", name="Impossible").click()
    status(page).to_have_text("No, this puzzle can be solved.")
    score(page).to_contain_text("Hints 1")
    page.get_by_label("Level").select_option(index=1)
    assert page.locator("#score, #status, #choices, .tools").all_inner_texts() == seen
    page.keyboard.type("?")
    status(page).to_contain_text("Try sending")
    score(page).to_contain_text("Par ?")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Impossible").click()
    page.reload()
    status(page).to_contain_text("You are right, with 1 hint")
    assert verify(impossible, copied(page, "Copy my moves")).verdict == "optimal"


def test_hints_solve_every_kind_of_puzzle_in_par(visit):
    files = [*sorted(RIVER_DATA.glob("v2/*.toml")), RIVER_DATA / "puzzles-v1.jsonl"]
    puzzles = [puzzle for source in [*CATALOG, *files] for puzzle in load_all(source)]
    answers = visit(*puzzles).evaluate(
        """async () => {
            const answers = [];
            for (game.pace = 0; answers.length < DATA.levels.length; game.next()) {
                for (let move; (move = !game.isWon && await game.advise()); ) game.play(move);
                if (!game.isWon) game.play(CLAIM);
                answers.push(game.answer);
                history.replaceState = () => {};  // a browser warns of so many
            }
            return answers;
        }"""
    )
    for puzzle, answer in zip(puzzles, answers, strict=True):
        assert verify(puzzle, answer).verdict == "optimal", puzzle.name


def test_show_me_goes_on_from_the_present_position(visit):
    page = visit(load("torch"))
    page.keyboard.type("25\n")
    page.evaluate("game.pace = 0")
    page.get_by_role("button", name="Show me").click()
    status(page).to_have_text("Solved, with 4 hints: time 20! Par is time 17.")
    assert not re.search(r"boat|sail|\brow", page.locator(".stage").aria_snapshot(), re.I)


def test_links_and_ticks_of_version_1_still_open(visit):
    samples = json.loads((DATA / "version-1.json").read_text())
    page = visit(load("farmer"), load("missionaries", island="via"), load("couples", couples=4))
    page.evaluate("items => Object.assign(localStorage, items)", samples["storage"])
    for sample in samples["river"]:
        page.evaluate("link => location.hash = link", sample["link"])
        status(page).to_contain_text(sample["status"])
    assert page.locator("option").all_text_contents()[:2] == ["\u2713 1. farmer", "2. missionaries"]
    for link in ("puzzle=x&v=1", "puzzle=farmer&moves=0.0.1.1.1.0.0&v=1", "puzzle=farmer&moves=0"):
        page.evaluate("link => { game.say(''); location.hash = link }", link)
        status(page).to_contain_text("This link is damaged")


def test_names_stay_text(visit):
    names = {"name": HOSTILE[0], "story": HOSTILE[1], "places": [HOSTILE[2], "<b>"]}
    page = visit(Puzzle(HOSTILE, boats={"<i>": Boat(3)}, **names))
    assert set(HOSTILE) <= set(page.locator(".piece text").all_text_contents())
    page.keyboard.type("?")
    status(page).to_contain_text(HOSTILE[1])
    page.keyboard.press("Enter")
    page.reload()
    status(page).to_contain_text("Solved")
    assert page.locator("img, i, :not(#score *):is(b)").count() == 0


def test_the_command_makes_levels_of_a_file_and_refuses_with_the_limit(open_page, tmp_path):
    out = tmp_path / "game.html"
    for options, limit in [("couples=9", "150,000 trips"), ("couples=13", "24 names")]:
        result = CliRunner().invoke(play, ["couples", "-p", options, "-p", "capacity=4", "-o", out])
        assert result.exit_code == 3 and limit in result.output and not out.exists()
    assert CliRunner().invoke(play, ["-o", tmp_path / "game.png"]).exit_code == 2
    CliRunner().invoke(play, [str(RIVER_DATA / "puzzles-v1.jsonl"), "-o", out])
    page = open_page(out)
    assert page.locator("option").all_inner_texts() == [f"Puzzle {n}" for n in range(1, 7)]
    page.locator("select").focus()
    page.keyboard.type("?")
    expect(page.locator("select")).not_to_be_focused()  # so Enter crosses, and opens no menu


@settings(max_examples=40)
@given(mixed_puzzles())
def test_the_states_give_the_solvers_best_cost(data):
    puzzle = from_data(data)
    assume(not check_start(puzzle))
    with suppress(TooLargeError), pytest.MonkeyPatch.context() as patch:
        patch.setattr(states, "MOST_TRIPS", 2000)
        graph, best = states.States(puzzle), solve(puzzle).cost
        rest = graph.states[0].get("rest")
        if best is not None:
            assert rest == exact(best) * graph.unit
        else:
            assert rest is None or rest > exact(puzzle.deadline) * graph.unit
