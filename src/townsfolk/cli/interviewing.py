"""An interview that goes back and forth, a line of standard input at a time."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from townsfolk.cli import findings
from townsfolk.cli.printing import as_json, notice, printable
from townsfolk.errors import InputError
from townsfolk.store.records import Record
from townsfolk.study.rubric import OPINION, Criterion, in_words
from townsfolk.study.session import Session
from townsfolk.text import listed

_ENDINGS = ("exit", "quit")


@dataclass
class Console:
    session: Session
    out: Path | None
    json: bool
    trust: bool
    _speaker: str = ""
    _written: str = ""

    def back_and_forth(self) -> None:
        typed, names = sys.stdin.isatty(), self.session.residents
        if typed:
            who = f"{listed(names)} {'are' if names[1:] else 'is'}"
            notice(
                f"{who} simulated by software, and can be wrong. An empty line ends the interview."
            )
        for line in _lines(typed):
            try:
                self.ask(line)
            except InputError as error:
                if not (typed and self.session.transcript):
                    raise
                notice(str(error))

    def ask(self, question: str) -> None:
        streamed = sys.stdout.isatty() and not self.json
        try:
            replies = self.session.ask(question, self._write if streamed else None)
        finally:
            self._end_line()
            # After every turn, so that an interruption loses nothing.
            if self.out and self.session.transcript:
                self.session.save(self.out)
        for reply in replies:
            if self.json:
                as_json(reply)
            else:
                self._show(reply, streamed)
        sys.stdout.flush()

    def give_feedback(self, rubric: list[Criterion]) -> None:
        feedback = self.session.feedback(rubric)
        if self.out:
            self.session.save(self.out)
        if self.json:
            as_json({"note": OPINION, "feedback": feedback})
        else:
            print("", OPINION, *(f"- {printable(in_words(one))}" for one in feedback), sep="\n")

    def _show(self, reply: Record, streamed: bool) -> None:
        name, several = reply["resident"], len(self.session.residents) > 1
        if not (streamed and reply["answer"]):
            print(printable(f"{name}: {reply['answer'] or '(The model gave no usable answer.)'}"))
        if self.trust and reply["trust"] is not None:
            confided = ", and has told a confidence" * reply["confided"]
            print(printable(f"  ({name} has trust {reply['trust']}{confided}.)"))
        if reply["convinced"]:
            print(printable(f"  ({name} was convinced.)"))
        # Streamed, a group's answers come together, and it would not be clear whose these were.
        if not (streamed and several):
            findings.grounds(reply)

    def _write(self, speaker: str, words: str) -> None:
        """Words that were taken back stay on the screen, and the new ones begin a line."""
        if speaker != self._speaker or not words.casefold().startswith(self._written.casefold()):
            self._end_line()
            print(printable(f"{speaker}: "), end="")
        print(printable(words[len(self._written) :]), end="", flush=True)
        self._speaker, self._written = speaker, words

    def _end_line(self) -> None:
        if self._speaker:
            print()
        self._speaker = self._written = ""


def _lines(typed: bool) -> Iterator[str]:
    if not typed and isinstance(sys.stdin, io.TextIOWrapper):
        # Windows would read a file or a pipe in its own code page.
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    while True:
        if typed:
            print("> ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        if not line or line.strip().lower() in _ENDINGS or (typed and not line.strip()):
            return
        if line.strip():
            yield line
