"""What a study does to a notice board or feed: it places posts, and labels or removes them."""

from __future__ import annotations

from collections.abc import Sequence

from townsfolk.engine.agenda import Due
from townsfolk.engine.board import record
from townsfolk.engine.simulation import Simulation
from townsfolk.mind.details import Message
from townsfolk.society.posts import MODERATED, PLACED, holds
from townsfolk.store.records import Record, iso


async def post(
    sim: Simulation, text: str, sender: str = "", to: Sequence[str] | None = None
) -> Record:
    """With `to` None, anyone who looks may see it."""
    message, reader = Message("announced", text, sender=sender), min(sim.living())
    sim.journal.step += 1
    [at] = await sim.think_out([Due(sim.now, "read_post", reader, str(sim.journal.step), message)])
    whom = None if to is None else [*to]
    with sim.step():
        record(sim, PLACED, text=text, sender=sender, to=whom, denies=at.understood["denies"])
    return {"time": iso(sim.now), "to": whom, "understood": at.understood["meaning"]}


async def moderate(sim: Simulation, words: str, label: str | None) -> Record:
    """Label each post that holds these words, now or later. With no label, remove it."""
    with sim.step():
        record(sim, MODERATED, words=words, label=label)
    count = sum(holds(post, words) for post in sim.posts.all)
    return {"time": iso(sim.now), "words": words, "label": label, "posts": count}
