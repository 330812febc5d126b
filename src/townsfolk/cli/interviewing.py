"""An interview that goes back and forth, a line of standard input at a time."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable

from townsfolk.cli.printing import notice
from townsfolk.errors import InputError
from townsfolk.store.records import Record

_ENDINGS = ("exit", "quit")


def back_and_forth(name: str, ask: Callable[..., Record], show: Callable[[Record], None]) -> None:
    typed = sys.stdin.isatty()
    if typed:
        notice(
            f"{name} is simulated by software, and can be wrong. An empty line ends the interview."
        )
    elif isinstance(sys.stdin, io.TextIOWrapper):
        # Windows would read a file or a pipe in its own code page.
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    earlier: list[tuple[str, str]] = []
    while True:
        if typed:
            print("> ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        if not line or line.strip().lower() in _ENDINGS or (typed and not line.strip()):
            return
        if not line.strip():
            continue
        try:
            reply = ask(line, earlier=earlier)
        except InputError as error:
            if not (typed and earlier):
                raise
            notice(str(error))
            continue
        show(reply)
        sys.stdout.flush()
        earlier.append((reply["question"], reply["answer"] or ""))
