"""Reaching into a world, at its present."""

from pathlib import Path
from typing import Annotated, Any

import typer

from townsfolk.cli import findings, printing
from townsfolk.cli.options import EMBEDDING, MODELS, AsJson, Resident, World, taking

commands = typer.Typer()
Words = Annotated[str, typer.Argument(metavar="TEXT")]


@commands.command()
@taking(MODELS)
def whisper(
    world: World, name: Resident, text: Words, as_json: AsJson = False, **models: Any
) -> None:
    """Speak as a resident's inner voice. It becomes a memory, and may change its plans."""
    done = world.whisper(name, text, **models)
    (printing.as_json if as_json else findings.whispered)(done)


@commands.command()
@taking(MODELS)
def announce(world: World, text: Words, as_json: AsJson = False, **models: Any) -> None:
    """Tell the whole town something."""
    done = world.announce(text, **models)
    (printing.as_json if as_json else findings.announced)(done)


@commands.command()
@taking(EMBEDDING)
def set_state(
    world: World,
    thing: Annotated[str, typer.Argument(help="Such as 'Inn/stove'.", metavar="OBJECT")],
    state: Annotated[str, typer.Argument(help="Such as 'on fire'; 'idle' is normal.")],
    as_json: AsJson = False,
    **models: Any,
) -> None:
    """Change an object, for whoever sees it."""
    done = world.set_state(thing, state, **models)
    (printing.as_json if as_json else findings.changed)(done)


@commands.command()
@taking(EMBEDDING)
def set_flag(
    world: World,
    name: Annotated[str, typer.Argument(help="Such as bridge_mended.")],
    value: Annotated[str, typer.Argument(help="true, false, a number or a word.")] = "true",
    as_json: AsJson = False,
    **models: Any,
) -> None:
    """Set one of a game's flags, which may unlock confidences, goals, lore and actions."""
    done = world.set_flag(name, value, **models)
    if as_json:
        printing.as_json(done)
    else:
        print(printing.printable(f"{done['name']} is {str(done['value']).lower()}."))


@commands.command()
@taking(EMBEDDING)
def add(
    world: World,
    file: Annotated[Path, typer.Argument(help="A scenario or a table, of only what is new.")],
    as_json: AsJson = False,
    **models: Any,
) -> None:
    """Bring residents or places into a world."""
    done = world.add(file, on_notice=printing.notice, **models)
    (printing.as_json if as_json else findings.moved)(done)


@commands.command()
@taking(EMBEDDING)
def remove(
    world: World,
    name: Annotated[str, typer.Argument(help="The whole name of a resident or a place.")],
    as_json: AsJson = False,
    **models: Any,
) -> None:
    """Have a resident leave town, or a place close for good. The world's past keeps them."""
    done = world.remove(name, **models)
    (printing.as_json if as_json else findings.moved)(done)
