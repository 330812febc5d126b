"""A meeting as an author wrote it, in a scenario or an experiment, checked against its town."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice

from townsfolk.mind.details import Notice
from townsfolk.mind.identity import Identity
from townsfolk.scenario.dates import write_hours, write_moment
from townsfolk.scenario.files import folded
from townsfolk.scenario.schema import MeetingTerms
from townsfolk.text import suggestion
from townsfolk.world.places import Place

Fault = tuple[tuple[str | int, ...], str]
"""Where in the meeting's entry, and the cause."""
_MOST_SUGGESTED = 1000


def notice_of(
    terms: MeetingTerms,
    start: datetime,
    places: Iterable[Place],
    residents: Sequence[Identity],
    others: Iterable[Notice],
) -> tuple[Notice, list[Fault]]:
    people, faults = {folded(one.name): one.name for one in residents}, list[Fault]()
    standing = {folded(place.name): place for place in places if not place.gone}

    def person(name: str, *where: str | int) -> str:
        if folded(name) not in people:
            hint = suggestion(name, islice(people.values(), _MOST_SUGGESTED))
            faults.append((where, f"nobody is called '{name}'. {hint}"))
        return people.get(folded(name), name)

    chair, everyone = (
        person(terms.chair, "chair"),
        [*map(folded, terms.attend or ())] == ["everyone"],
    )
    named = (
        person(name, "attend", n) for n, name in enumerate(() if everyone else terms.attend or ())
    )
    attend = None if terms.attend is None else tuple(dict.fromkeys(named))
    place, about = standing.get(folded(terms.place)), " ".join(terms.about.split())
    where = place.name if place else terms.place
    notice = Notice(start, where, chair, about, tuple(terms.vote), attend, everyone)
    if place:
        faults += _unfit(
            place, notice, set(people.values()) if everyone else {chair, *(attend or ())}
        )
    else:
        hint = suggestion(terms.place, (p.name for p in islice(standing.values(), _MOST_SUGGESTED)))
        faults.append((("place",), f"there is no place '{terms.place}'. {hint}"))
    if clash := next((other for other in others if _clashes(notice, other)), None):
        cause = f"it needs the place or the people of the meeting at {write_moment(clash.start)}."
        faults.append((("at",), f"{cause} Leave an hour between them."))
    return notice, faults


def _unfit(place: Place, notice: Notice, coming: set[str]) -> Iterator[Fault]:
    if place.hours and not place.open_to(notice.chair, notice.start):
        cause = f"{place.name} is closed then: it is open {write_hours(place.hours)}."
        yield ("at",), f"{cause} Only a chair who lives or works there can open it."
    visitors, seats = len(coming - set(place.members)), place.rooms[0].capacity
    if visitors > (place.capacity or visitors) or len(coming) > (seats or len(coming)):
        yield ("place",), f"{place.name} has no room for all {len(coming):,} who must come."


def _clashes(a: Notice, b: Notice) -> bool:
    shared = {a.chair, *(a.attend or ())} & {b.chair, *(b.attend or ())}
    needed = a.place == b.place or a.everyone or b.everyone or bool(shared)
    return needed and a.start < b.end and b.start < a.end
