"""Reading a world's records."""

from pathlib import Path
from typing import Annotated, Any

import typer

from townsfolk.cli import printing
from townsfolk.cli.options import EMBEDDING, AsJson, At, Resident, World, option, taking

commands = typer.Typer()


@commands.command()
def stats(world: World, as_json: AsJson = False) -> None:
    """Show how far a world has come, and its calls and tokens by task."""
    (printing.as_json if as_json else printing.stats)(world.stats())


@commands.command()
def export(
    world: World,
    table: Annotated[
        str,
        typer.Argument(
            help="residents, actions, utterances, memories, decisions, deeds, calls or events."
        ),
    ],
    format: Annotated[
        str | None,
        option(
            "--format",
            "FORMAT",
            "jsonl, json, csv, tsv or parquet. Default: by --out's ending, or jsonl.",
        ),
    ] = None,
    out: Annotated[Path | None, option("--out", "FILE", "Default: standard output.")] = None,
) -> None:
    """Write one table of a world's history."""
    from townsfolk.store import formats, records

    formats.write(world.export(table := table.lower()), out, format, records.FIELDS[table])


@commands.command()
@taking(EMBEDDING)
def recall(
    world: World,
    name: Resident,
    query: str,
    top: Annotated[
        int | None, option("--top", "K", "Default: the scenario's top_k.", min=1)
    ] = None,
    at: At = None,
    as_json: AsJson = False,
    **models: Any,
) -> None:
    """Show what a query brings to a resident's mind. Looking changes nothing."""
    found = world.recall(name, query, top, at=at, **models)
    (printing.as_json if as_json else printing.recalled)(found)
