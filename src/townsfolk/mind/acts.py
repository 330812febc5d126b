"""What words mean. Hearers get the act with the words, so no code reads meaning out of prose."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from townsfolk.mind.state import Appointment

ActKind = Literal[
    "chat",
    "tell",
    "confide",
    "deny",
    "ask",
    "invite",
    "accept",
    "refuse",
    "call_off",
    "move",
    "request",
    "warn",
    "aim",
    "take_leave",
]


@dataclass(frozen=True)
class Act:
    kind: ActKind
    about: str = ""
    """What is told, asked for or denied, in a sentence that stands alone."""
    person: str | None = None
    place: str | None = None
    occasion: Appointment | None = None
    time: datetime | None = None
    """When what is asked for is to be done."""
    vague: bool = False
    """Whether it speaks of an occasion, but not so that anyone could tell when and where."""
    small_talk: bool = False
    """Whether what is told is only the teller's own interests, which nobody weighs or passes on."""
