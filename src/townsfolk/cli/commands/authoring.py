"""Writing, checking and importing scenarios."""

from pathlib import Path
from typing import Annotated

import typer

from townsfolk.cli.options import AsJson, BaseUrl, History, Matrix, option

commands = typer.Typer()


@commands.command()
def new(
    folder: Annotated[Path, typer.Argument(help="Where town.yaml goes.", metavar="DIR")],
    about: Annotated[
        str | None, option("--about", "TEXT", "A setting, for the model to write a town from.")
    ] = None,
    residents: Annotated[
        int | None, option("--residents", "N", "How many the model writes. Default: 6.")
    ] = None,
    seed: Annotated[int | None, option("--seed", "N", "Another gives another town.")] = None,
    model: Annotated[
        str | None, option("--model", "MODEL", "As for `run`. Default: embedded.")
    ] = None,
    base_url: BaseUrl = None,
) -> None:
    """Write a scenario to edit: a short example, or a town from one sentence."""
    from townsfolk.cli.authoring import write_new
    from townsfolk.models.roster import Choice

    write_new(folder.expanduser(), about, residents, seed, Choice(model, base_url=base_url))


@commands.command()
def check(
    scenario: Annotated[str, typer.Argument(help="Anything that `run` takes.", metavar="SCENARIO")],
    as_json: AsJson = False,
    history: History = None,
    map: Matrix = None,
) -> None:
    """Report every problem in a scenario, or else show it as understood."""
    from townsfolk.cli import checking, printing
    from townsfolk.scenario.sources import load_scenario
    from townsfolk.scenario.town import uncollected

    report = checking.as_json if as_json else checking.show
    with uncollected():
        report(load_scenario(scenario, history, map, printing.notice))


@commands.command("import")
def import_(
    source: Annotated[
        Path,
        typer.Argument(
            help="A table, a TinyTroupe persona, a character card, a Tiled map, a folder of "
            "those, or a Smallville simulation folder.",
            metavar="SOURCE",
        ),
    ],
    out: Annotated[Path, option("--out", "DIR", "Where the scenario goes.")],
    history: History = None,
    map: Matrix = None,
) -> None:
    """Make a scenario from another program's files."""
    from townsfolk.cli.authoring import write_imported

    write_imported(source.expanduser(), out.expanduser(), history, map)
