"""From a resident as written to who it is: its hours, what it knows and what it remembers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import datetime

from townsfolk.mind.identity import Identity, Seed
from townsfolk.scenario import daily_hours
from townsfolk.scenario.dates import could_be_either_half
from townsfolk.scenario.document import Document, Where, holds
from townsfolk.scenario.files import folded
from townsfolk.scenario.passages import sources
from townsfolk.scenario.places import Estate
from townsfolk.scenario.quests import condition_of, confidence_of
from townsfolk.scenario.schema import MemorySpec, ResidentSpec
from townsfolk.scenario.society import calling_of
from townsfolk.society.quests import Goal
from townsfolk.text import as_sentence, suggestion
from townsfolk.world.clock import DAY_MINUTES, WEEKDAYS, Hours
from townsfolk.world.places import Place, Spot, place_of

SHORTEST_DAY, LONGEST_DAY, _LONGEST_SHIFT = 8 * 60, 22 * 60, 12 * 60
_NOON, _ANY_TIME = 12 * 60, (None,) * 7


def identity_of(
    document: Document, estate: Estate, where: Where, spec: ResidentSpec, work: str | None, bed: str
) -> Identity:
    config = spec.agent_config
    parts = (spec.persona, config.persona, config.interaction_style)
    persona = " ".join(as_sentence(part) for part in parts if part)
    hours = (spec.hours or _shift(estate.places[folded(work)])) if work else None
    if spec.hours and not work:
        document.problem((*where, "hours"), "`hours:` needs `work:`, the place of work.")
    routine = f"{persona} {spec.habits}"
    known = [*(estate.well_known if spec.knows is None else _known(document, estate, where, spec))]
    for name in filter(None, (place_of(bed), work)):
        place = estate.places[folded(name)]
        known += [Spot(place, room).room_path for room in place.rooms]
    awake = _awake(document, where, spec, routine, hours)
    dinner = daily_hours.dinner_time(routine) if spec.dinner is None else spec.dinner
    # Someone who rises in the morning and dines at 6:30 does so in the evening.
    if max(dinner, awake.start) < _NOON and _lacks_its_half(document, where, "dinner"):
        dinner += _NOON
    return Identity(
        spec.name,
        persona,
        bed,
        awake,
        spec.age,
        " ".join(filter(None, (spec.goal, config.autonomous_goal))),
        spec.habits,
        dinner=dinner,
        work=work,
        work_hours=hours,
        memories=tuple(_seeds(document, (*where, "memories"), spec.memories)),
        knows=tuple(dict.fromkeys(known)),
        inventory=tuple(spec.inventory.items()),
        top_k=config.memory_retrieval,
        sources=tuple(sources(document, (*where, "sources"), spec.sources)),
        confides=tuple(
            confidence_of(estate, (*where, "confides", n), c) for n, c in enumerate(spec.confides)
        ),
        goals=tuple(
            Goal(as_sentence(goal.text), condition_of(estate, (*where, "goals", n), goal.when))
            for n, goal in enumerate(spec.goals)
        ),
        trusts=tuple(spec.trusts),
        calling=calling_of(spec),
        persistent=config.persistence_mode,
        attributes=tuple(spec.attributes.items()),
    )


def check_trusted(
    document: Document, residents: Sequence[Identity], others: Sequence[Identity] = ()
) -> None:
    names = {resident.name for resident in (*residents, *others)}
    for n, resident in enumerate(residents):
        for m, name in enumerate(resident.trusts):
            if name not in names:
                hint = suggestion(name, sorted(names))
                document.problem(
                    ("residents", n, "trusts", m), f"nobody is called '{name}'. {hint}"
                )


def check_memory_times(document: Document, residents: list[ResidentSpec], start: datetime) -> None:
    for n, resident in enumerate(residents):
        for m, memory in enumerate(resident.memories):
            if memory.at and memory.at > start:
                document.problem(
                    ("residents", n, "memories", m, "at"),
                    f"this is after the town starts, at {start}. Set a later `start:`.",
                )


def _shift(place: Place) -> Hours:
    """Someone who works at a place is there while it is open."""
    hours = place.hours or daily_hours.OFFICE_HOURS
    days = map(hours.on, range(7))
    return Hours.weekly([d and Hours(d.start, min(d.end, d.start + _LONGEST_SHIFT)) for d in days])


def _awake(
    document: Document, where: Where, spec: ResidentSpec, routine: str, shifts: Hours | None
) -> Hours:
    """On a day off it keeps the hours of a working day, unless its author says otherwise."""
    worked = [shifts and shifts.on(day) for day in range(7)]
    given = [*zip(spec.wakes or _ANY_TIME, spec.sleeps or _ANY_TIME, worked, strict=True)]
    days = {
        (wakes, sleeps, shift): _waking_day(
            document, where, spec, routine, (wakes, sleeps), shift or shifts, bool(shift)
        )
        for wakes, sleeps, shift in dict.fromkeys(given)
    }
    week = [days[day] for day in given]
    for day, tomorrow, name in zip(week, [*week[1:], week[0]], WEEKDAYS, strict=True):
        if len(days) > 1 and day.end >= tomorrow.start + DAY_MINUTES:
            cause = f"{spec.name} would get no sleep on {name} night. Move `wakes:` or `sleeps:`."
            document.problem(where, cause)
    return Hours.weekly(week)


def _waking_day(
    document: Document,
    where: Where,
    spec: ResidentSpec,
    routine: str,
    given: tuple[int | None, int | None],
    shift: Hours | None,
    working: bool,
) -> Hours:
    wakes, sleeps = given
    # Someone who rises at 6:30 and sleeps at 10:30 does so at night.
    unclear = _lacks_its_half(document, where, "sleeps")
    if unclear and wakes and sleeps and wakes <= sleeps < wakes + SHORTEST_DAY:
        sleeps = (sleeps + _NOON) % (2 * _NOON)
    awake = daily_hours.waking_hours(routine, shift, wakes, sleeps)
    if not SHORTEST_DAY <= awake.end - awake.start <= LONGEST_DAY:
        # A misreading of prose is not the author's to mend.
        awake = daily_hours.waking_hours("", shift, wakes, sleeps)
    if not SHORTEST_DAY <= awake.end - awake.start <= LONGEST_DAY:
        document.problem(
            where,
            f"{spec.name} would be awake {(awake.end - awake.start) / 60:g} hours a day. "
            "Set `wakes:` and `sleeps:`, such as 7am and 11pm, 8 to 22 hours apart.",
        )
    elif spec.hours and working and not daily_hours.awake_for(awake, shift):
        document.problem(
            (*where, "hours"),
            f"{spec.name} would be asleep for some of these hours. Move `wakes:` or `sleeps:`.",
        )
    elif unclear and (sleeps or 0) >= 6 * 60 and wakes is None and not spec.hours:
        cause = "this could be morning or night. Write it like 10:30pm or 22:30."
        document.problem((*where, "sleeps"), f"sleeps: {cause}")
    return awake


def _lacks_its_half(document: Document, where: Where, key: str) -> bool:
    written = document.data
    for part in (*where, key):
        written = written[part] if holds(written, part) else None
    return isinstance(written, str) and could_be_either_half(written)


def _known(document: Document, estate: Estate, where: Where, spec: ResidentSpec) -> Iterator[str]:
    for n, path in enumerate(spec.knows or ()):
        name, _, room = (part.strip() for part in path.partition("/"))
        if (place := estate.find((*where, "knows", n), name)) is None:
            continue
        rooms = {r.name.casefold(): Spot(place, r).room_path for r in place.rooms}
        if found := rooms.get(room.casefold()) if room else place.name:
            yield found
        else:
            hint = suggestion(path, rooms.values())
            document.problem((*where, "knows", n), f"there is no room '{path}'. {hint}")


def _seeds(document: Document, where: Where, memories: list[MemorySpec]) -> Iterator[Seed]:
    earlier: dict[str, int] = {}
    for n, memory in enumerate(memories):
        cited = [earlier[id] for id in memory.evidence if id in earlier]
        if unknown := [id for id in memory.evidence if id not in earlier]:
            message = f"no memory above this one has the id '{unknown[0]}'."
            document.problem(
                (*where, n, "evidence"), f"{message} {suggestion(unknown[0], earlier)}"
            )
        if memory.at and any((memories[m].at or datetime.max) > memory.at for m in cited):
            message = "this rests on a later memory. Give its evidence an earlier `at:`."
            document.problem((*where, n, "evidence"), message)
        if memory.id and earlier.setdefault(memory.id, n) != n:
            document.problem((*where, n, "id"), f"'{memory.id}' is there twice. Change one.")
        yield Seed(memory.text, memory.importance, memory.at, memory.kind, tuple(cited))
