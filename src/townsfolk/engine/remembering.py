"""From the books to the minds: the deeds of a step become memories, and some become news."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from townsfolk.engine.agenda import PROMISE, Due
from townsfolk.mind.importance import MAJOR, NOTABLE, ROUTINE
from townsfolk.mind.state import Topic
from townsfolk.mind.topics import keep_in_mind
from townsfolk.society import relations
from townsfolk.society.deeds import PUBLIC, Deed, Tale
from townsfolk.text import whole

if TYPE_CHECKING:
    from townsfolk.engine.life import Life

_UNNOTICED = ("use", "chat", "gossip", "tax_felt", "arrival", "lapsed")
_PRIVATE = ("vote", "sided")
_WEIGHTY = ("faction", "sided", "fine", "amends")
_GRAVE = 30


def take_to_heart(life: Life) -> None:
    """The awake remember each of their deeds, and the dormant only those that are news."""
    for deed in life.books.fresh:
        life.audience.done(deed)
        if deed.kind == "promise":
            for promise in (p for p in life.books[deed.doer].owes if p.id == deed.id):
                life.agenda.add(Due(promise.due, PROMISE, deed.doer, str(deed.id)))
        if deed.kind in PUBLIC:
            life.happenings.append((life.now, deed.text))
            for name in sorted(name for name in life.awake if not life.world.bodies[name].gone):
                life.mind(name).remember(
                    life.now, "observation", "announced", deed.text, NOTABLE + 1, deed=deed.id
                )
        elif deed.kind == "tax_felt" and deed.doer in life.awake:
            _have_it_out(life, deed)
        elif deed.kind not in _UNNOTICED:
            _remember(life, deed)


def _remember(life: Life, deed: Deed) -> None:
    news = abs(deed.sway) >= relations.NEWSWORTHY
    weighty = news or deed.kind in _WEIGHTY
    parties = (deed.doer,) if deed.kind in _PRIVATE else (deed.doer, deed.other)
    # A stranger's doings are better gossip than a neighbour's.
    strange = deed.doer not in life.minds
    importance = (
        MAJOR if abs(deed.sway) >= _GRAVE else NOTABLE + 1 if weighty else ROUTINE + strange
    )
    if weighty or not life.awake.isdisjoint(parties):
        life.happenings.append((life.now, deed.text))
    for name in (n for n in parties if n in life.minds and (weighty or n in life.awake)):
        mind, text = life.mind(name), _as_its_own(deed.text, name)
        memory = mind.remember(
            life.now,
            "observation",
            "done" if name == deed.doer else "seen",
            text,
            importance,
            deed=deed.id,
        )
        if news and name == deed.other:
            tale = Tale(deed.id, deed.doer, deed.other, deed.sway)
            topic = Topic(
                deed.text, memory.id, importance + 2 * strange, life.now, "seen", tale=tale
            )
            keep_in_mind(mind, topic, life.now)


def _have_it_out(life: Life, deed: Deed) -> None:
    mind, text = life.mind(deed.doer), _as_its_own(deed.text, deed.doer)
    memory = mind.remember(life.now, "observation", "done", text, NOTABLE, deed=deed.id)
    if any(shift.by < 0 for shift in deed.shifts):
        grievance = Topic(
            "The tax is too high.", memory.id, MAJOR, life.now, "own", meant_for=deed.other
        )
        keep_in_mind(mind, grievance, life.now)


def _as_its_own(text: str, name: str) -> str:
    text = re.sub(rf"^{whole(name)}(?:, the [^,]+,)?(?= )", "I", text)
    return re.sub(rf"{whole(name)}(?!['’]s)", "me", text)
