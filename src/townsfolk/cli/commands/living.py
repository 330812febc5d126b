"""Letting a town live, and watching it."""

from pathlib import Path
from typing import Annotated, Any, cast

import typer

from townsfolk.cli.options import BUDGET, MODELS, TASKS, History, Matrix, World, option, taking
from townsfolk.errors import InputError
from townsfolk.store.address import locate

commands = typer.Typer()

_PORT = "The viewer's port, or else the next free one. Default: 8642."
Port = Annotated[int | None, option("--port", "N", _PORT, min=0, max=65535)]
Host = Annotated[
    str, option("--host", "IP", "Default: 127.0.0.1. Beyond loopback, a token is needed.")
]


@commands.command()
@taking(MODELS, TASKS, BUDGET)
def run(
    scenario: Annotated[
        str | None,
        typer.Argument(
            help="A shipped town, a YAML file, a folder with town.yaml, a table of people, a "
            "Smallville simulation folder, or a world. Default: the shipped town.",
            metavar="[SCENARIO]",
        ),
    ] = None,
    world: Annotated[
        str | None,
        option(
            "--world",
            "WORLD",
            "A file or a postgresql:// address. Made if missing, else continued. Default: NAME.db.",
        ),
    ] = None,
    duration: Annotated[
        str | None, option("--for", "SPAN", "From the world's start: 6h, 2d. Default: 1d.")
    ] = None,
    until: Annotated[str | None, option("--until", "TIME", "Such as '2026-06-02 19:00'.")] = None,
    seed: Annotated[int | None, option("--seed", "N", "For a new world. Default: 0.")] = None,
    timeout: Annotated[
        float | None, option("--timeout", "SECONDS", "For one request. Default: adapts.")
    ] = None,
    history: History = None,
    map: Matrix = None,
    no_viewer: Annotated[bool, typer.Option("--no-viewer", help="Serve no web page.")] = False,
    port: Port = None,
    host: Host = "127.0.0.1",
    **models: Any,
) -> None:
    """Make a world from a scenario, or continue it."""
    from townsfolk.cli.run import Request, run_town
    from townsfolk.models.roster import Choice

    choice = Choice(**models, timeout=timeout)
    viewer = None if no_viewer else (host, port)
    address = None if world is None else locate(world)
    run_town(Request(scenario, address, duration, until, seed, history, map, choice, viewer))


@commands.command()
@taking(MODELS)
def view(
    world: World,
    port: Port = None,
    host: Host = "127.0.0.1",
    export: Annotated[
        Path | None, option("--export", "DIR", "Write a replay for a static host instead.")
    ] = None,
    with_private: Annotated[
        bool,
        typer.Option("--with-private", help="Put players' words and confidences in the replay."),
    ] = False,
    **models: Any,
) -> None:
    """Watch a saved world in a browser. No model is loaded until you ask someone a question."""
    from townsfolk.cli.view import export_town, view_town
    from townsfolk.models.choose import check_model_name
    from townsfolk.server.visit import Visit
    from townsfolk.town import Models

    if with_private and not export:
        raise InputError("--with-private is for a replay, so give --export too.")
    if model := models["model"]:
        check_model_name(model)
    visit = Visit(world, cast(Models, models))
    if export:
        export_town(visit, export, with_private)
    else:
        view_town(visit, host, port)
