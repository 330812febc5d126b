"""Which of a resident's source texts an answer drew on."""

from __future__ import annotations

from collections.abc import Sequence

from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind


def cited(mind: Mind, said: str, memories: Sequence[Memory]) -> list[tuple[str, str]]:
    """Of the passages that it was given, as (title, passage), those that its answer draws on."""
    titles = {text: source.title for source in mind.identity.sources for text in source.passages}
    stems = mind.commons.stems
    shared = {m.text: len(stems(m.text) & stems(said)) for m in memories if m.text in titles}
    best = max([1, *shared.values()])
    drawn_on = sorted(
        (text for text in shared if shared[text] >= 0.6 * best), key=lambda t: -shared[t]
    )
    return [(titles[text], text) for text in drawn_on]
