"""``cache``: where the compiled code is kept, and clearing it."""

import shutil

import click

from dozen_solver.cli.commands import command, json_option
from dozen_solver.cli.console import say_result
from dozen_solver.cli.exits import DONE
from dozen_solver.runtime.cache import CACHE_PARTS, cache_root


@command(examples=["dozen-solve cache", "dozen-solve cache --clear"])
@click.option("--clear", is_flag=True, help="Delete it. The next run makes it again.")
@json_option
def cache(clear: bool, as_json: bool) -> int:
    """Show or clear the compiled code and the block table. DOZEN_CACHE_DIR moves them."""
    # The root may be a folder that holds other things too.
    parts = [folder for part in CACHE_PARTS if (folder := cache_root() / part).is_dir()]
    size = sum(file.stat().st_size for part in parts for file in part.rglob("*") if file.is_file())
    if clear:
        for part in parts:
            shutil.rmtree(part)
    text = f"{'Cleared ' if clear else ''}{size / 1e6:.0f} MB in {cache_root()}"
    say_result(as_json, {"folder": str(cache_root()), "bytes": size, "cleared": clear}, text)
    return DONE
