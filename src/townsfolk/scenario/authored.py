"""From what an author wrote to a whole town: names are resolved, and gaps are filled."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from datetime import datetime

from townsfolk.errors import InputError
from townsfolk.mind.settings import Retrieval, Settings
from townsfolk.scenario import scheduled
from townsfolk.scenario.document import Document
from townsfolk.scenario.identities import check_memory_times, check_trusted, identity_of
from townsfolk.scenario.layout import lay_out
from townsfolk.scenario.maps.fitting import fit
from townsfolk.scenario.maps.floorplan import Floorplan
from townsfolk.scenario.people import including
from townsfolk.scenario.places import Estate, check_unique
from townsfolk.scenario.quests import lore_of, quests_of
from townsfolk.scenario.schema import ScenarioSpec
from townsfolk.scenario.society import charter_of
from townsfolk.scenario.town import Scenario
from townsfolk.scenario.validation import validated
from townsfolk.text import as_sentence
from townsfolk.world.clock import MINUTE, midnight
from townsfolk.world.places import Place

_FIRST_DAY = datetime(2026, 6, 1)


def build(document: Document, notify: Callable[[str], None]) -> Scenario:
    # A table's cell may name a place on the map, so that is read first.
    name = document.data.get("map") if isinstance(document.data, dict) else None
    plan = _floorplan(document, name) if name and isinstance(name, str) else None
    spec = whole_spec(document, plan.places if plan else ())
    check_unique(document, ("residents",), [resident.name for resident in spec.residents])
    estate = Estate(document, spec.places, plan)
    people = [(("residents", n), resident) for n, resident in enumerate(spec.residents)]
    jobs = [estate.employ(*person) for person in people]
    beds = [estate.house(*person) for person in people]
    estate.add_somewhere_to_meet()
    residents = tuple(
        identity_of(document, estate, *person, job, bed)
        for person, job, bed in zip(people, jobs, beds, strict=True)
    )
    wakes = min((resident.awake.start for resident in residents), default=0)
    start = spec.start or _first_morning(spec, wakes)
    check_memory_times(document, spec.residents, start)
    check_trusted(document, residents)
    events = scheduled.events(document, spec.events, estate, start)
    gatherings = scheduled.gatherings(document, spec.evaluate.gatherings, estate)
    meetings = scheduled.meetings(document, spec.meetings, estate, residents, start)
    board = scheduled.board(spec.board, estate)
    charter = charter_of(document, spec.society, residents)
    lore, quests = lore_of(document, estate, spec), quests_of(document, estate, spec)
    document.refuse_if_faulty()
    unplaced = estate.finished(residents)
    places, ground = (fit(unplaced, plan), plan.ground) if plan else lay_out(unplaced)
    # Such a town is made to be believed, so its author's caution is shown to whoever opens it.
    if spec.about and any(resident.sources or resident.confides for resident in residents):
        document.notes.append(spec.about)
    for note in dict.fromkeys(document.notes):
        notify(note)
    given = spec.settings
    retrieval = Retrieval(**given.retrieval.model_dump())
    return Scenario(
        *(spec.name or document.path.stem, start, places, ground, residents, events),
        settings=Settings(retrieval, given.reflection_threshold, given.sight, given.language),
        models=spec.models,
        topics=tuple(spec.evaluate.topics),
        gatherings=gatherings,
        meetings=meetings,
        charter=charter,
        art=plan.art if plan else None,
        era=as_sentence(spec.era),
        lore=lore,
        quests=quests,
        board=board,
    )


def whole_spec(
    document: Document, standing: Iterable[Place], residents_needed: bool = True
) -> ScenarioSpec:
    """With everyone in it, whether written out, in a table or drawn."""
    data = document.data if isinstance(document.data, dict) else {}
    declared = data.get("places") if isinstance(data.get("places"), list) else [data.get("places")]
    places = [str(p.get("name") if isinstance(p, dict) else p) for p in declared or () if p]
    places += [place.name for place in standing]
    including.read_tables(document, places)
    given = set(data)
    spec = validated(document)
    if spec.population:
        taken = [resident.name for resident in spec.residents]
        including.draw_population(document, spec.population, taken, places)
        spec = validated(document)
    explained = given & {"residents", "population"} and document.is_faulty
    if residents_needed and not spec.residents and not explained:
        document.problem(
            ("residents",), "`residents:` is missing or empty. List some, or name a table of them."
        )
    return spec


def _floorplan(document: Document, name: str) -> Floorplan:
    from townsfolk.scenario.maps.tiled import read_floorplan

    try:
        plan = read_floorplan(path := document.file(name))
    except InputError as error:
        document.problem(("map",), str(error))
        # Without the map, every mention of a room on it would look like another mistake.
        whole_spec(document, ())
        document.refuse_if_faulty()
        raise
    for room in plan.unreachable:
        document.problem(
            ("map",),
            f"nobody can reach '{room}' in {path.name}. Leave a gap in its walls, or remove it.",
        )
    document.notes += plan.notes
    return plan


def _first_morning(spec: ScenarioSpec, wakes: int) -> datetime:
    first = min([e.at for e in spec.events] + [m.at for m in spec.meetings], default=None)
    morning = (midnight(first) if first else _FIRST_DAY) + wakes * MINUTE
    return min(morning, first) if first else morning
