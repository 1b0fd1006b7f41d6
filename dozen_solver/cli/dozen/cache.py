from __future__ import annotations

import shutil

import click

from dozen_solver.runtime.cache import CACHE_PARTS, cache_root

from . import common


@click.command()
@click.option("--clear", is_flag=True, help="Delete it. The next run makes it again.")
@common.json_option
def cache(clear: bool, as_json: bool) -> None:
    """Show or clear the compiled code and the block table. DOZEN_CACHE_DIR moves them."""
    # The root may be a folder that holds other things too.
    parts = [folder for part in CACHE_PARTS if (folder := cache_root() / part).is_dir()]
    size = sum(file.stat().st_size for part in parts for file in part.rglob("*") if file.is_file())
    for part in parts if clear else ():
        shutil.rmtree(part)
    if as_json:
        common.echo_json({"folder": str(cache_root()), "bytes": size, "cleared": clear})
    else:
        common.echo(f"{'Cleared ' * clear}{size / 1e6:.0f} MB in {cache_root()}")
