"""A town in a game: serving it, letting time pass, and reading its books."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from townsfolk.cli import findings, printing
from townsfolk.cli.commands.living import Host, Port
from townsfolk.cli.options import BUDGET, MODELS, AsJson, At, World, option, taking

commands = typer.Typer()


@commands.command()
@taking(MODELS, BUDGET)
def serve(
    world: World,
    port: Port = None,
    host: Host = "127.0.0.1",
    speed: Annotated[float, option("--speed", "X", "Times real time. Default: 10.")] = 10,
    saves: Annotated[
        Path | None, option("--saves", "DIR", "The folder of saves. Default: WORLD.saves.")
    ] = None,
    catch_up: Annotated[
        bool | None,
        typer.Option(
            "--catch-up/--no-catch-up",
            help="Live through the time since it was last served. Default: as last time, "
            "which is yes for a new world and no for a save or with --child.",
            show_default=False,
        ),
    ] = None,
    child: Annotated[
        bool,
        typer.Option(
            "--child",
            help="For a game that starts it: print the address as JSON, and end when standard "
            "input closes.",
        ),
    ] = False,
    bundle: Annotated[
        Path | None, option("--bundle", "DIR", "Take models from here, and download nothing.")
    ] = None,
    **models: Any,
) -> None:
    """Run a world against the clock, with an API for players. Only those near one are awake."""
    from townsfolk.cli import playing
    from townsfolk.models.download import BUNDLE

    if bundle:
        os.environ[BUNDLE] = str(bundle)
    where: dict[str, Any] = {"host": host, "port": port, "saves": saves}
    playing.serve(world, speed=speed, catch_up=catch_up, child=child, **where, **models)


@commands.command()
def bundle(
    world: World,
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="It is made if need be.")],
    model: Annotated[str | None, option("--model", "MODEL", "Default: the world's.")] = None,
) -> None:
    """Copy a world's models into a folder that a game can ship, for `serve --bundle`."""
    from townsfolk.cli.playing import bundle_models

    bundle_models(world, folder, model)


@commands.command()
@taking(MODELS, BUDGET)
def advance(
    world: World,
    duration: Annotated[str, option("--for", "SPAN", "From the world's present: 12h, 7d.")],
    **models: Any,
) -> None:
    """Let time pass with nobody watching. Everyone lives by routine, at almost no cost."""
    from townsfolk.cli.playing import advance_town

    advance_town(world, duration, **models)


@commands.command()
def forget(
    world: World,
    player: Annotated[str, typer.Argument(metavar="PLAYER", help="The player's whole name.")],
    as_json: AsJson = False,
) -> None:
    """Erase a player's words for good, with all that was made from them. Its deeds stay."""
    erased = world.forget(player)
    if as_json:
        printing.as_json(erased)
        return
    counts = ", ".join(f"{kind}: {count:,}" for kind, count in erased.items() if kind != "player")
    print(f"Erased what {erased['player']} said, and what was made from it ({counts}).")
    printing.notice("Forks, backups, exports and saves that are kept elsewhere still hold it.")


@commands.command()
def society(world: World, at: At = None, as_json: AsJson = False) -> None:
    """Show prices, offices, factions, goals and debts, and the deeds that were news."""
    (printing.as_json if as_json else findings.society)(world.society(at))
