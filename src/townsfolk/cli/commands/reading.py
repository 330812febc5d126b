"""Reading a world's records."""

from pathlib import Path
from typing import Annotated

import typer

from townsfolk.cli.options import AsJson, Embedder, EmbedderUrl, Resident, World, option

commands = typer.Typer()


@commands.command()
def stats(world: World, as_json: AsJson = False) -> None:
    """Show how far a world has come, and its calls and tokens by task."""
    from townsfolk.cli import printing
    from townsfolk.town import Town

    (printing.as_json if as_json else printing.stats)(Town(world).stats())


@commands.command()
def export(
    world: World,
    table: Annotated[
        str,
        typer.Argument(help="residents, actions, utterances, memories, deeds, calls or events."),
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
    from townsfolk.cli.exporting import write_table
    from townsfolk.town import Town

    write_table(town := Town(world), table.lower(), format, out)
    if table.lower() in ("utterances", "memories"):
        from townsfolk.cli.unsettled import note_conversations

        note_conversations(town.path)


@commands.command()
def recall(
    world: World,
    name: Resident,
    query: str,
    top: Annotated[
        int | None, option("--top", "K", "Default: the scenario's top_k.", min=1)
    ] = None,
    as_json: AsJson = False,
    embedder: Embedder = None,
    embedder_url: EmbedderUrl = None,
) -> None:
    """Show what a query brings to a resident's mind. Looking changes nothing."""
    from townsfolk.cli import printing
    from townsfolk.town import Town

    found = Town(world).recall(name, query, top, embedder=embedder, embedder_url=embedder_url)
    (printing.as_json if as_json else printing.recalled)(found)
