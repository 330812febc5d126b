"""Questioning a world and measuring it."""

from pathlib import Path
from typing import Annotated, Any

import typer

from townsfolk.cli import evaluation, findings, printing
from townsfolk.cli.options import (
    BUDGET,
    EMBEDDING,
    MODELS,
    AsJson,
    At,
    Resident,
    World,
    option,
    taking,
)
from townsfolk.errors import InputError

commands = typer.Typer()


@commands.command()
@taking(MODELS)
def interview(
    world: World,
    name: Resident,
    question: Annotated[
        str | None, typer.Argument(help="Leave it out for a back-and-forth.", metavar="[QUESTION]")
    ] = None,
    others: Annotated[
        list[str] | None,
        option("--with", "NAME", "Another resident, to make it a group. Repeatable."),
    ] = None,
    interviewer: Annotated[str | None, option("--as", "NAME", "Your own name.")] = None,
    role: Annotated[str | None, option("--role", "ROLE", "Who asks: 'a reporter'.")] = None,
    at: At = None,
    hide: Annotated[
        list[str] | None,
        option(
            "--hide",
            "KIND",
            "seed, observation, conversation, reflection, plan or all. Repeatable.",
        ),
    ] = None,
    remember: Annotated[
        bool, typer.Option("--remember", help="Let the resident remember the exchange.")
    ] = False,
    trust: Annotated[
        bool, typer.Option("--trust", help="Show the resident's trust after each turn.")
    ] = False,
    out: Annotated[
        Path | None, option("--out", "FILE", "Write the transcript: .md, .csv or .jsonl.")
    ] = None,
    rubric: Annotated[
        str | None,
        option("--rubric", "FILE", "End with feedback on you. first-session is shipped."),
    ] = None,
    as_json: AsJson = False,
    **models: Any,
) -> None:
    """Ask a resident or a group anything, and see the memories that they answer from."""
    from townsfolk.cli.interviewing import Console
    from townsfolk.study import transcripts
    from townsfolk.study.rubric import read_rubric

    criteria = read_rubric(rubric) if rubric else None
    if out:
        transcripts.check(out.expanduser())
    session = world.session(
        [name, *(others or ())],
        at=at,
        hide=hide or (),
        remember=remember,
        trust=trust,
        interviewer=interviewer,
        role=role,
        **models,
    )
    console = Console(session, out, as_json, trust)
    if question is None:
        console.back_and_forth()
    else:
        console.ask(question)
    if criteria:
        console.give_feedback(criteria)


@commands.command(context_settings={"allow_extra_args": True})
@taking(MODELS)
def why(
    context: typer.Context,
    world: World,
    name: Annotated[str, typer.Argument(help="A resident, or a deed's number.", metavar="NAME")],
    at: At = None,
    about: Annotated[
        str | None, option("--about", "NAME", "Explain what it thinks of this person instead.")
    ] = None,
    decision: Annotated[
        int | None, option("--decision", "ID", "Explain this choice of theirs instead.")
    ] = None,
    without: Annotated[
        str | None,
        option("--without", "MEMORY", "Ask a choice again without this memory: its id, or words."),
    ] = None,
    as_json: AsJson = False,
    **models: Any,
) -> None:
    """Show what a resident was doing, and the choices, memories and deeds behind it."""
    if context.args or name.endswith("?"):
        raise InputError(
            "`why` takes one name, in quotes if it has spaces, and explains what they were doing "
            "--at a time. To ask a question, use `interview WORLD NAME QUESTION`."
        )
    memory = None if without is None else _number_or(without)
    found = world.why(
        _number_or(name), at, about=about, decision=decision, without=memory, **models
    )
    (printing.as_json if as_json else findings.explanation)(found)


def _number_or(text: str) -> int | str:
    return int(text) if text.isdecimal() and len(text) < 10 else text


@commands.command()
@taking(EMBEDDING)
def trace(
    world: World,
    topic: Annotated[str, typer.Argument(help="In your own words.")],
    at: At = None,
    as_json: AsJson = False,
    **models: Any,
) -> None:
    """Show who knows of something, since when, from whom and in which words."""

    found = world.trace(topic, at, **models)
    (printing.as_json if as_json else findings.traced)(found)


@commands.command()
@taking(MODELS, BUDGET)
def evaluate(
    world: World,
    topic: Annotated[
        list[str] | None,
        option("--topic", "TEXT", "News to ask about. Repeatable. Default: the scenario's."),
    ] = None,
    gathering: Annotated[
        list[str] | None,
        option(
            "--gathering",
            "PLACE@TIME",
            "Where to count heads. Repeatable. Default: the scenario's.",
        ),
    ] = None,
    sample: Annotated[
        int, option("--sample", "N", "Residents given the long interview. Default: 5.", min=0)
    ] = 5,
    pairs: Annotated[
        int | None,
        option("--pairs", "N", "Pairs asked if they know each other. Default: all.", min=0),
    ] = None,
    as_json: AsJson = False,
    **models: Any,
) -> None:
    """Take the paper's measures: spread, attendance, acquaintance, interviews and cost."""
    counter = evaluation.counter()
    found = world.evaluate(
        topic or (), gathering or (), sample=sample, pairs=pairs, on_progress=counter, **models
    )
    (printing.as_json if as_json else evaluation.evaluation)(found)
