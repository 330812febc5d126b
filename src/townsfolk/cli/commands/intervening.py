"""Reaching into a world, at its present."""

from pathlib import Path
from typing import Annotated

import typer

from townsfolk.cli.options import AsJson, BaseUrl, Embedder, EmbedderUrl, ModelName, Resident, World

commands = typer.Typer()
Words = Annotated[str, typer.Argument(metavar="TEXT")]


@commands.command()
def whisper(
    world: World,
    name: Resident,
    text: Words,
    as_json: AsJson = False,
    model: ModelName = None,
    base_url: BaseUrl = None,
    embedder: Embedder = None,
    embedder_url: EmbedderUrl = None,
) -> None:
    """Speak as a resident's inner voice. It becomes a memory, and may change its plans."""
    from townsfolk.cli import findings, printing
    from townsfolk.town import Town

    done = Town(world).whisper(
        name, text, model=model, base_url=base_url, embedder=embedder, embedder_url=embedder_url
    )
    (printing.as_json if as_json else findings.whispered)(done)


@commands.command()
def announce(
    world: World,
    text: Words,
    as_json: AsJson = False,
    model: ModelName = None,
    base_url: BaseUrl = None,
    embedder: Embedder = None,
    embedder_url: EmbedderUrl = None,
) -> None:
    """Tell the whole town something."""
    from townsfolk.cli import findings, printing
    from townsfolk.town import Town

    done = Town(world).announce(
        text, model=model, base_url=base_url, embedder=embedder, embedder_url=embedder_url
    )
    (printing.as_json if as_json else findings.announced)(done)


@commands.command()
def set_state(
    world: World,
    thing: Annotated[str, typer.Argument(help="Such as 'Inn/stove'.", metavar="OBJECT")],
    state: Annotated[str, typer.Argument(help="Such as 'on fire'; 'idle' is normal.")],
    as_json: AsJson = False,
    embedder: Embedder = None,
    embedder_url: EmbedderUrl = None,
) -> None:
    """Change an object, for whoever sees it."""
    from townsfolk.cli import findings, printing
    from townsfolk.town import Town

    done = Town(world).set_state(thing, state, embedder=embedder, embedder_url=embedder_url)
    (printing.as_json if as_json else findings.changed)(done)


@commands.command()
def add(
    world: World,
    file: Annotated[Path, typer.Argument(help="A scenario or a table, of only what is new.")],
    as_json: AsJson = False,
    embedder: Embedder = None,
    embedder_url: EmbedderUrl = None,
) -> None:
    """Bring residents or places into a world."""
    from townsfolk.cli import findings, printing
    from townsfolk.town import Town

    done = Town(world).add(
        file, on_notice=printing.notice, embedder=embedder, embedder_url=embedder_url
    )
    (printing.as_json if as_json else findings.moved)(done)


@commands.command()
def remove(
    world: World,
    name: Annotated[str, typer.Argument(help="The whole name of a resident or a place.")],
    as_json: AsJson = False,
    embedder: Embedder = None,
    embedder_url: EmbedderUrl = None,
) -> None:
    """Have a resident leave town, or a place close for good. The world's past keeps them."""
    from townsfolk.cli import findings, printing
    from townsfolk.town import Town

    done = Town(world).remove(name, embedder=embedder, embedder_url=embedder_url)
    (printing.as_json if as_json else findings.moved)(done)
