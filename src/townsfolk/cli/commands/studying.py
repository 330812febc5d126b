"""Questioning a world and measuring it."""

from typing import Annotated

import typer

from townsfolk.cli.options import (
    AsJson,
    At,
    BaseUrl,
    Embedder,
    EmbedderUrl,
    MaxCalls,
    MaxCost,
    ModelName,
    Price,
    Resident,
    World,
    option,
)
from townsfolk.errors import InputError

commands = typer.Typer()


@commands.command()
def interview(
    world: World,
    name: Resident,
    question: Annotated[
        str | None, typer.Argument(help="Leave it out for a back-and-forth.", metavar="[QUESTION]")
    ] = None,
    role: Annotated[str | None, option("--role", "ROLE", "Who asks: 'a reporter'.")] = None,
    at: At = None,
    hide: Annotated[
        list[str] | None,
        option("--hide", "KIND", "seed, observation, conversation, reflection, plan or all."),
    ] = None,
    remember: Annotated[
        bool, typer.Option("--remember", help="Let the resident remember the exchange.")
    ] = False,
    as_json: AsJson = False,
    model: ModelName = None,
    base_url: BaseUrl = None,
    embedder: Embedder = None,
    embedder_url: EmbedderUrl = None,
) -> None:
    """Ask a resident anything, and see the memories that it answers from."""
    from functools import partial

    from townsfolk.cli import findings, printing
    from townsfolk.cli.interviewing import back_and_forth
    from townsfolk.cli.unsettled import note_conversations
    from townsfolk.town import Town

    town, show = Town(world), printing.as_json if as_json else findings.answered
    ask = partial(town.interview, name, role=role, at=at, hide=hide or (), remember=remember)
    ask = partial(ask, model=model, base_url=base_url, embedder=embedder, embedder_url=embedder_url)
    if question is None:
        note_conversations(town.path, at, resident := town.why(name, at)["resident"])
        back_and_forth(resident, ask, show)
    else:
        show(reply := ask(question))
        note_conversations(town.path, at, reply["resident"])


@commands.command(context_settings={"allow_extra_args": True})
def why(
    context: typer.Context,
    world: World,
    name: Annotated[str, typer.Argument(help="A resident, or a deed's number.", metavar="NAME")],
    at: At = None,
    about: Annotated[
        str | None, option("--about", "NAME", "Explain what it thinks of this person instead.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show what a resident was doing, and the plan, memories and deeds behind it."""
    from townsfolk.cli import findings, printing
    from townsfolk.town import Town

    if context.args or name.endswith("?"):
        raise InputError(
            "`why` takes one name, in quotes if it has spaces, and explains what they were doing "
            "--at a time. To ask a question, use `interview WORLD NAME QUESTION`."
        )
    subject = int(name) if name.isdecimal() and len(name) < 10 else name
    (printing.as_json if as_json else findings.reasons)(Town(world).why(subject, at, about=about))


@commands.command()
def trace(
    world: World,
    topic: Annotated[str, typer.Argument(help="In your own words.")],
    at: At = None,
    as_json: AsJson = False,
    embedder: Embedder = None,
    embedder_url: EmbedderUrl = None,
) -> None:
    """Show who knows of something, since when, from whom and in which words."""
    from townsfolk.cli import findings, printing
    from townsfolk.cli.unsettled import note_conversations
    from townsfolk.town import Town

    town = Town(world)
    found = town.trace(topic, at, embedder=embedder, embedder_url=embedder_url)
    (printing.as_json if as_json else findings.traced)(found)
    note_conversations(town.path, at)


@commands.command()
def evaluate(
    world: World,
    topic: Annotated[
        list[str] | None, option("--topic", "TEXT", "News to ask about. Default: the scenario's.")
    ] = None,
    gathering: Annotated[
        list[str] | None,
        option("--gathering", "PLACE@TIME", "Where to count heads. Default: the scenario's."),
    ] = None,
    sample: Annotated[
        int, option("--sample", "N", "Residents given the long interview. Default: 5.", min=0)
    ] = 5,
    as_json: AsJson = False,
    model: ModelName = None,
    base_url: BaseUrl = None,
    embedder: Embedder = None,
    embedder_url: EmbedderUrl = None,
    max_calls: MaxCalls = None,
    max_cost: MaxCost = None,
    price: Price = None,
) -> None:
    """Take the paper's measures: spread, attendance, acquaintance, interviews and cost."""
    from townsfolk.cli import measures, printing
    from townsfolk.cli.run import prices
    from townsfolk.town import Town

    found = Town(world).evaluate(
        topic or (),
        gathering or (),
        sample=sample,
        on_progress=measures.counter(),
        model=model,
        base_url=base_url,
        embedder=embedder,
        embedder_url=embedder_url,
        max_calls=max_calls,
        max_cost=max_cost,
        prices=prices(price or []),
    )
    (printing.as_json if as_json else measures.evaluation)(found)
