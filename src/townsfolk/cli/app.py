"""The `townsfolk` command: its flags, and how failures become exit statuses."""

import io
import os
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from townsfolk.errors import TownsfolkError

app = typer.Typer(
    help="Generative agents who remember, reflect, plan and talk.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
World = Annotated[Path, typer.Argument(help="A world file made by `run`.", metavar="WORLD")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def _option(name: str, metavar: str, help: str, **more: int) -> object:
    return typer.Option(name, metavar=metavar, help=help, show_default=False, min=more.get("min"))


Embedder = Annotated[
    str | None,
    _option(
        "--embedder",
        "NAME",
        "embedded, openai:NAME, ollama:NAME or dummy. Given a new one, `run` embeds again.",
    ),
]
EmbedderUrl = Annotated[
    str | None, _option("--embedder-url", "URL", "The address of --embedder's server.")
]


@app.command()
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
        _option("--world", "FILE", "Made if missing, else continued. Default: NAME.db."),
    ] = None,
    duration: Annotated[
        str | None, _option("--for", "SPAN", "From the world's start: 6h, 2d. Default: 1d.")
    ] = None,
    until: Annotated[str | None, _option("--until", "TIME", "Such as '2026-06-02 19:00'.")] = None,
    seed: Annotated[int | None, _option("--seed", "N", "For a new world. Default: 0.")] = None,
    model: Annotated[
        str | None,
        _option(
            "--model",
            "MODEL",
            "embedded, embedded:REPO_OR_PATH, openai:NAME, anthropic:NAME, google:NAME, "
            "ollama:NAME or dummy. Default: the world's last, or embedded.",
        ),
    ] = None,
    base_url: Annotated[
        str | None, _option("--base-url", "URL", "The address of --model's server.")
    ] = None,
    task_model: Annotated[
        list[str] | None, _option("--task-model", "TASK=MODEL", "Another model for one task.")
    ] = None,
    embedder: Embedder = None,
    embedder_url: EmbedderUrl = None,
    max_cost: Annotated[
        float | None, _option("--max-cost", "USD", "Save and stop rather than spend more.")
    ] = None,
    price: Annotated[
        list[str] | None, _option("--price", "[MODEL=]IN,OUT", "Dollars for a million tokens.")
    ] = None,
    timeout: Annotated[
        float | None, _option("--timeout", "SECONDS", "For one request. Default: adapts.")
    ] = None,
    max_calls: Annotated[
        int | None, _option("--max-calls", "N", "Save and stop after this many calls.", min=0)
    ] = None,
    history: Annotated[
        Path | None, _option("--history", "CSV", "First memories, as Name,Whisper rows.")
    ] = None,
    map: Annotated[
        Path | None, _option("--map", "DIR", "A Smallville map's matrix folder.")
    ] = None,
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


@app.command()
def stats(world: World, as_json: AsJson = False) -> None:
    """Show how far a world has come, and its calls and tokens by task."""
    from townsfolk.cli import printing
    from townsfolk.engine.town import Town

    (printing.as_json if as_json else printing.stats)(Town(world).stats())


@app.command()
def export(
    world: World,
    table: Annotated[
        str, typer.Argument(help="residents, actions, utterances, memories, calls or events.")
    ],
    format: Annotated[
        str | None,
        _option(
            "--format", "FORMAT", "jsonl, csv or parquet. Default: by --out's ending, or jsonl."
        ),
    ] = None,
    out: Annotated[Path | None, _option("--out", "FILE", "Default: standard output.")] = None,
) -> None:
    """Write one table of a world's history."""
    from townsfolk.cli.exporting import write_table
    from townsfolk.engine.town import Town

    write_table(Town(world), table.lower(), format, out)


@app.command()
def recall(
    world: World,
    name: Annotated[str, typer.Argument(help="A resident.")],
    query: str,
    top: Annotated[
        int | None, _option("--top", "K", "Default: the scenario's top_k.", min=1)
    ] = None,
    as_json: AsJson = False,
    embedder: Embedder = None,
    embedder_url: EmbedderUrl = None,
) -> None:
    """Show what a query brings to a resident's mind. Looking changes nothing."""
    from townsfolk.cli import printing
    from townsfolk.engine.town import Town

    found = Town(world).recall(name, query, top, embedder=embedder, embedder_url=embedder_url)
    (printing.as_json if as_json else printing.recalled)(found)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # A request to terminate gets the same orderly stop as Ctrl-C.
    # A shell starts background jobs with Ctrl-C ignored, so that is undone first.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        app(prog_name="townsfolk")
    except TownsfolkError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
    except OSError as error:
        print(f"{error.filename or 'Cannot go on'}: {error.strerror or error}.", file=sys.stderr)
        # Whatever standard output still holds would fail again, noisily, at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(2)
