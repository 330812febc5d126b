"""Letting a town live, and watching it."""

from pathlib import Path
from typing import Annotated

import typer

from townsfolk.cli.options import BaseUrl, Embedder, EmbedderUrl, ModelName, option

commands = typer.Typer()


@commands.command()
def run(
    scenario: Annotated[
        str | None,
        typer.Argument(
            help="A shipped town, a YAML file, a folder with town.yaml, or a Smallville "
            "simulation folder. Default: the shipped town.",
            metavar="[SCENARIO]",
        ),
    ] = None,
    world: Annotated[
        Path | None,
        option("--world", "FILE", "Made if missing, else continued. Default: NAME.db."),
    ] = None,
    duration: Annotated[
        str | None, option("--for", "SPAN", "From the world's start: 6h, 2d. Default: 1d.")
    ] = None,
    until: Annotated[str | None, option("--until", "TIME", "Such as '2026-06-02 19:00'.")] = None,
    seed: Annotated[int | None, option("--seed", "N", "For a new world. Default: 0.")] = None,
    model: ModelName = None,
    base_url: BaseUrl = None,
    task_model: Annotated[
        list[str] | None, option("--task-model", "TASK=MODEL", "Another model for one task.")
    ] = None,
    embedder: Embedder = None,
    embedder_url: EmbedderUrl = None,
    max_cost: Annotated[
        float | None, option("--max-cost", "USD", "Save and stop rather than spend more.")
    ] = None,
    price: Annotated[
        list[str] | None, option("--price", "[MODEL=]IN,OUT", "Dollars for a million tokens.")
    ] = None,
    timeout: Annotated[
        float | None, option("--timeout", "SECONDS", "For one request. Default: adapts.")
    ] = None,
    max_calls: Annotated[
        int | None, option("--max-calls", "N", "Save and stop after this many calls.", min=0)
    ] = None,
    history: Annotated[
        Path | None, option("--history", "CSV", "First memories, as Name,Whisper rows.")
    ] = None,
    map: Annotated[Path | None, option("--map", "DIR", "A Smallville map's matrix folder.")] = None,
    no_viewer: Annotated[bool, typer.Option("--no-viewer", help="Serve no web page.")] = False,
) -> None:
    """Make a world from a scenario, or continue it."""
    from townsfolk.cli.run import Request, prices, run_town, task_models
    from townsfolk.models.roster import Choice

    choice = Choice(
        model=model,
        task_models=task_models(task_model or []),
        base_url=base_url,
        embedder=embedder,
        embedder_url=embedder_url,
        max_calls=max_calls,
        max_cost=max_cost,
        prices=prices(price or []),
        timeout=timeout,
    )
    run_town(Request(scenario, world, duration, until, seed, history, map, choice))
