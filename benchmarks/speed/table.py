"""Measure Townsfolk's speed, and print each figure beside what it is compared with."""

import argparse
import platform
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

from speed.figures import HEADING, Options
from townsfolk import TownsfolkError

USUAL = ("tokens", "retrieval", "scale", "age", "commands")
ON_REQUEST = ("real", "backends", "start", "overlap", "check")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python benchmarks", description=__doc__)
    add = parser.add_argument
    add("rows", nargs="*", help=f"default: {' '.join(USUAL)}; also {' '.join(ON_REQUEST)}")
    add("--keep", type=Path, metavar="DIR", help="keep long-lived worlds here, and reuse them")
    add("--residents", type=int, nargs="+", default=[25, 250, 2500], help="for scale, in 25s")
    add("--hours", type=float, help="game hours, for start (1), scale (3), real and overlap (24)")
    add("--model", default="embedded", help="for real, backends and start")
    given = parser.parse_args()
    if unknown := set(given.rows) - {*USUAL, *ON_REQUEST}:
        parser.error(f"no row is called {min(unknown)}: {', '.join(USUAL + ON_REQUEST)}")
    if any(count < 25 or count % 25 for count in given.residents):
        parser.error("--residents takes multiples of 25")
    if given.hours is not None and given.hours < 1 / 60:
        parser.error("--hours must come to a minute or more")
    print(f"Python {platform.python_version()} on {platform.platform(terse=True)}\n\n{HEADING}")
    with tempfile.TemporaryDirectory() as scratch:
        options = Options(Path(scratch), given.keep, given.residents, given.hours, given.model)
        try:
            for row in given.rows or USUAL:
                began = time.monotonic()
                for figure in import_module(f"speed.{row}").measure(options):
                    print(figure.line(row), flush=True)
                print(f"({row} took {time.monotonic() - began:.0f} s)", file=sys.stderr)
        except TownsfolkError as error:
            print(error, file=sys.stderr)
            sys.exit(error.exit_status)
        except KeyboardInterrupt:
            sys.exit(130)
