"""The `townsfolk` command: its subcommands, and how failures become exit statuses."""

import io
import os
import signal
import sys
from typing import Annotated

import typer

from townsfolk.cli.commands import (
    authoring,
    experimenting,
    intervening,
    living,
    playing,
    reading,
    studying,
)
from townsfolk.cli.redaction import redacting
from townsfolk.errors import TownsfolkError

app = typer.Typer(
    help="Generative agents who remember, reflect, plan and talk.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for group in (living, playing, reading, studying, intervening, experimenting, authoring):
    app.add_typer(group.commands)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"townsfolk {version('townsfolk')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    sys.stderr = redacting(sys.stderr, sys.argv)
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
