"""The games in a real browser: how good and how quick Dozen's hints are, and the README's picture.

python benchmarks/pages.py hints [DEALS]
python benchmarks/pages.py picture
"""

import io
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from figures import DOCS, rewrite, say
from PIL import Image
from playwright.sync_api import Browser, expect, sync_playwright

import dozen_solver
import river_solver
from dozen_solver.browser.page import save_page as save_dozen
from dozen_solver.game.state import FULL_DEAL, Game, level_board
from river_solver.browser.page import save_page as save_river

# The first hint is the slowest, since it waits for the search. The others follow its solution.
FOLLOW_HINTS = """async (seed) => {
    const began = performance.now();
    game.visit({ level: 10, seed });
    let move = await game.advise();
    const wait = performance.now() - began;
    for (game.keep = () => {}; move; move = !game.isWon && await game.advise()) game.play(move);
    return [game.answer, wait];
}"""


def hints(browser: Browser, folder: Path, deals: int = 200) -> None:
    save_dozen(Game.dealt(1, 0), folder / "dozen.html")
    page = browser.new_page(reduced_motion="reduce")
    page.goto((folder / "dozen.html").as_uri())
    lengths, waits = [], []
    for seed in range(1, deals + 1):
        moves, wait = page.evaluate(FOLLOW_HINTS, seed)
        verdict = dozen_solver.verify(level_board(FULL_DEAL, seed), moves)
        assert verdict.verdict == "solved"
        lengths.append(verdict.length)
        waits.append(wait / 1000)
        say(f"seed {seed}: {verdict.length} moves, {wait:.0f} ms")
    rewrite(
        "hints",
        f"Following the page's hints takes {statistics.mean(lengths):.1f} moves on average and "
        f"{max(lengths)} at most, on the deals of seeds 1 to {deals}.\nThe first hint takes "
        f"{statistics.mean(waits):.2f} s on average and {max(waits):.2f} s at most, in Chromium "
        f"{browser.version.partition('.')[0]}. Run `benchmarks/pages.py hints`.",
    )


def picture(browser: Browser, folder: Path) -> None:
    save_dozen(Game.new(dozen_solver.EXAMPLE), folder / "dozen.html")
    save_river([river_solver.load("farmer")], folder / "river.html")
    sheet = Image.new("RGB", (1400, 640))
    for name, left, width, scheme, keys in [
        ("dozen", 0, 1010, "light", "a+6b-7h/"),
        ("river", 1010, 390, "dark", "h\n\nw\nhf"),
    ]:
        size = {"width": width, "height": sheet.height}
        page = browser.new_page(viewport=size, color_scheme=scheme, reduced_motion="reduce")
        page.goto((folder / f"{name}.html").as_uri())
        page.keyboard.type(keys)
        expect(page.locator("#score")).not_to_contain_text("\u2026", timeout=60_000)
        sheet.paste(Image.open(io.BytesIO(page.screenshot())), (left, 0))
    sheet.save(DOCS / "img" / "games.png", optimize=True)


if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        task = {"hints": hints, "picture": picture}[sys.argv[1]]
        task(chromium, Path(scratch), *map(int, sys.argv[2:]))
