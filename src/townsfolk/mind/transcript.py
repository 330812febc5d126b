"""The talk so far, among any number of people."""

from __future__ import annotations

from dataclasses import dataclass, replace

from townsfolk.mind.acts import Act
from townsfolk.mind.state import Topic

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
    listeners: tuple[str, ...] = ()
    topic: Topic | None = None
    """What the speaker meant to pass on."""
    old_news: bool = False
    """Whether it says that the last line was no news."""

    @property
    def confides(self) -> bool:
        return bool(self.topic and self.topic.confidential)


@dataclass(frozen=True)
class Transcript:
    lines: tuple[Line, ...] = ()
    summary: str = ""
    """Of what was said before `lines`."""

    def plus(self, *lines: Line) -> Transcript:
        return replace(self, lines=(*self.lines, *lines))

    def of(self, speaker: str) -> list[Line]:
        return [line for line in self.lines if line.speaker == speaker]

    def heard_by(self, name: str) -> Transcript:
        lines = (line for line in self.lines if name in (line.speaker, *line.listeners))
        return replace(self, lines=tuple(lines))
