"""Reaching into a world, at its present."""

from pathlib import Path
from typing import Annotated, Any

import typer

from townsfolk.cli import findings, printing
from townsfolk.cli.options import EMBEDDING, MODELS, AsJson, Resident, World, option, taking
from townsfolk.errors import InputError

commands = typer.Typer()
Words = Annotated[str, typer.Argument(metavar="TEXT")]
Sender = Annotated[str | None, option("--from", "SENDER", "A resident, or such as 'the council'.")]
To = Annotated[
    list[str] | None,
    option("--to", "FILTER", "A name, or such as age=65+. Repeatable. Default: everyone."),
]
Sample = Annotated[int | None, option("--sample", "N", "Draw this many of them.", min=1)]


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
def announce(
    world: World,
    text: Words,
    sender: Sender = None,
    to: To = None,
    sample: Sample = None,
    times: Annotated[int, option("--times", "N", "How many times in all. Default: 1.")] = 1,
    every: Annotated[str, option("--every", "SPAN", "The time between. Default: 1h.")] = "1h",
    as_json: AsJson = False,
    **models: Any,
) -> None:
    """Tell the whole town something, or a part of it."""
    done = world.announce(
        text, sender=sender, to=to or (), sample=sample, times=times, every=every, **models
    )
    (printing.as_json if as_json else findings.announced)(done)


@commands.command()
@taking(MODELS)
def post(
    world: World,
    text: Words,
    sender: Sender = None,
    to: To = None,
    sample: Sample = None,
    as_json: AsJson = False,
    **models: Any,
) -> None:
    """Put something on the town's notice board or feed."""
    done = world.post(text, sender=sender, to=to or (), sample=sample, **models)
    (printing.as_json if as_json else findings.posted)(done)


@commands.command()
@taking(EMBEDDING)
def moderate(
    world: World,
    words: Annotated[str, typer.Argument(help="What the posts hold.", metavar="WORDS")],
    label: Annotated[str | None, option("--label", "TEXT", "Show this beside them.")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take them down.")] = False,
    as_json: AsJson = False,
    **models: Any,
) -> None:
    """Label or remove each post that holds some words, now or later."""
    if remove == (label is not None):
        raise InputError("Give either --label TEXT or --remove.")
    done = world.moderate(words, label, **models)
    (printing.as_json if as_json else findings.moderated)(done)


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
