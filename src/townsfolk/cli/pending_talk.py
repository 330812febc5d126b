"""A conversation is recorded some time after it begins, and its absence must not mislead."""

from __future__ import annotations

from townsfolk.cli.printing import notice
from townsfolk.store import file, past
from townsfolk.store.address import Address
from townsfolk.study.lens import Lens

_MOST_NAMED = 3


def note_conversations(world: Address, at: str | None = None, of: str | None = None) -> None:
    """Those that have begun and are in no memory yet: everyone's, or one resident's."""
    with file.reading(world) as connection:
        step = past.header(connection).step
        if at:
            lens = Lens(connection)
            step = lens.step(lens.moment(at))
        waiting = [
            talk
            for talk in past.agenda(connection, step)
            if talk.kind == "converse" and of in (None, talk.resident, talk.subject)
        ]
    if waiting:
        named = [f"{t.resident} and {t.subject} at {t.time:%H:%M}" for t in waiting[:_MOST_NAMED]]
        more = [f"{len(waiting) - _MOST_NAMED:,} more"] * (len(waiting) > _MOST_NAMED)
        last = max(talk.due for talk in waiting)
        notice(
            f"Talk that is not yet in words or memories: {'; '.join(named + more)}. "
            f"It will be once the world is past {last:%Y-%m-%d %H:%M}."
        )
