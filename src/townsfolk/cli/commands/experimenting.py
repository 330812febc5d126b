"""Forks, surveys, experiments and their reports."""

from pathlib import Path
from typing import Annotated

import typer

from townsfolk.cli.options import At, World, option

commands = typer.Typer()


@commands.command()
def fork(
    world: World,
    new: Annotated[Path, typer.Argument(help="The copy's file.", metavar="NEW")],
    at: At = None,
    seed: Annotated[
        int | None, option("--seed", "N", "For what happens next. Default: the parent's.")
    ] = None,
) -> None:
    """Make an independent copy of a world, as it is now or as it was."""
    from townsfolk.cli.printing import notice
    from townsfolk.store import file, forking
    from townsfolk.study.lens import Lens

    with file.reading(world) as connection:
        moment = Lens(connection).moment(at)
    forking.fork(world, new, moment, seed)
    notice(f"{new} is {world} as it was at {moment:%Y-%m-%d %H:%M}.")
