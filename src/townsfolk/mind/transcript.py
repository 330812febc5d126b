"""The talk so far, among any number of people."""

from __future__ import annotations

from dataclasses import dataclass, replace

from townsfolk.mind.acts import Act

CHAT = Act("chat")


@dataclass(frozen=True)
class Line:
    speaker: str
    """Anyone: a resident's whole name, a player's, or "Priya, a student"."""
    words: str
    act: Act = CHAT
    to: str = ""
    aside: str = ""
    """What the speaker was shown before it spoke. Its own later prompts repeat this, so that they
    only ever grow at the end, and nobody else's hold it."""


@dataclass(frozen=True)
class Transcript:
    lines: tuple[Line, ...] = ()
    summary: str = ""
    """Of what was said before `lines`."""

    def plus(self, *lines: Line) -> Transcript:
        return replace(self, lines=(*self.lines, *lines))
