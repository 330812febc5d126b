"""Writing, checking and importing scenarios."""

import typer

commands = typer.Typer()
