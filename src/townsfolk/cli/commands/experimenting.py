"""Forks, surveys, experiments and their reports."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from townsfolk.cli import evaluation
from townsfolk.cli.options import (
    BUDGET,
    EMBEDDING,
    MODELS,
    TASKS,
    At,
    Located,
    World,
    option,
    taking,
    world_argument,
)
from townsfolk.cli.printing import notice, printable
from townsfolk.errors import InputError

commands = typer.Typer()


@commands.command()
def fork(
    world: World,
    new: Annotated[Located, world_argument("NEW", "The copy's file or postgresql:// address.")],
    at: At = None,
    seed: Annotated[
        int | None, option("--seed", "N", "For what happens next. Default: the parent's.")
    ] = None,
) -> None:
    """Make an independent copy of a world, as it is now or as it was."""
    moment = world.fork(new, at, seed=seed).time
    notice(f"{new} is {world.path} as it was at {moment:%Y-%m-%d %H:%M}.")


@commands.command()
@taking(MODELS, BUDGET)
def survey(
    world: World,
    questions: Annotated[Path, typer.Argument(help="A YAML file or a table.", metavar="QUESTIONS")],
    who: Annotated[
        list[str] | None,
        option("--who", "FILTER", "A name, or such as age=18-29 or work=Mill. Repeatable."),
    ] = None,
    sample: Annotated[int | None, option("--sample", "N", "Draw this many of them.", min=1)] = None,
    at: At = None,
    out: Annotated[
        Path | None,
        option("--out", "FILE", "A .csv, .tsv, .parquet, .json or .jsonl file. Default: print."),
    ] = None,
    against: Annotated[
        Path | None,
        option("--against", "REAL.csv", "Real answers: a row a person, a column a question."),
    ] = None,
    agreement: Annotated[
        Path | None, option("--agreement", "FILE", "Also write the comparison's figures here.")
    ] = None,
    **models: Any,
) -> None:
    """Put the same questions to everyone, or to a sample. Nobody remembers being asked."""
    from townsfolk.experiment import publishing
    from townsfolk.models.roster import Choice
    from townsfolk.store import formats
    from townsfolk.study.against.report import report
    from townsfolk.study.against.survey import survey_against
    from townsfolk.study.questions import doubts_about, read_questions
    from townsfolk.study.survey import survey, totals

    asked = read_questions(questions, notice)
    for doubt in doubts_about(asked):
        notice(doubt)
    if agreement and (not against or (out and out.resolve() == agreement.resolve())):
        raise InputError("--agreement needs --against, and a file of its own.")
    for file, holding in ((out, "answers"), (agreement, "agreement")):
        if file:
            publishing.check_destination(file, publishing.ROW_ENDINGS, questions)
            publishing.check_holds_only(holding, file)
    how = Choice(**models), who or (), sample, at, evaluation.counter()
    if against:
        rows, records = survey_against(world.path, asked, against, *how, notice)
    else:
        rows, records = survey(world.path, asked, *how), []
    formats.write(rows, out)
    if agreement:
        formats.write(records, agreement)
    for line in totals(asked, rows):
        notice(line)
    for line in report(records) if against else ():
        # Without --out, standard output holds the rows and nothing else.
        print(printable(line), file=sys.stdout if out else sys.stderr)
    if rows[0]["model"] == "dummy":
        notice("The dummy model's answers are meaningless: add `--model embedded` for real ones.")


@commands.command()
@taking(MODELS, TASKS, BUDGET)
def experiment(
    file: Annotated[str, typer.Argument(help="A YAML file, or a shipped study.", metavar="FILE")],
    out: Annotated[
        Path | None,
        option("--out", "DIR", "Made if missing, else continued. Default: NAME-results."),
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Check it and give its size.")] = False,
    ray: Annotated[str | None, option("--ray", "ADDRESS", "Run on this Ray cluster.")] = None,
    **models: Any,
) -> None:
    """Run a town under several conditions and seeds, and compare them."""
    from townsfolk.cli.experimenting import run_experiment
    from townsfolk.models.roster import Choice

    run_experiment(file, out, Choice(**models), ray, check)


@commands.command()
@taking(EMBEDDING)
def report(
    source: Annotated[Located, world_argument("WORLD|DIR", "A world, or an experiment's folder.")],
    out: Annotated[Path, option("--out", "FILE.html", "The page to write.")],
    tables: Annotated[
        Path | None, option("--tables", "DIR", "Also write CSV, Parquet and GraphML here.")
    ] = None,
    topic: Annotated[
        list[str] | None, option("--topic", "TEXT", "News to follow in a world. Repeatable.")
    ] = None,
    **models: Any,
) -> None:
    """Write one page on a world or an experiment. It asks no language model."""
    from townsfolk.experiment.public import Report
    from townsfolk.experiment.publishing import PAGE_ENDINGS, check_destination
    from townsfolk.store.notebook import bills, notebook_of

    check_destination(out, PAGE_ENDINGS)
    found = Report(source, topic or (), **models)
    if tables:
        found.write_tables(tables)
    found.write_page(out)
    notice(f"Wrote {out}.")
    is_world = not (isinstance(source, Path) and source.is_dir())
    if is_world and bills(notebook_of(source))["surveys"]["calls"]:
        notice("It holds no survey answers: `survey --out` writes them; an experiment plots them.")
