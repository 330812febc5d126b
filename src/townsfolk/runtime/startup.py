"""A new world from a scenario, and a saved one brought back to life."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Collection
from functools import cache, lru_cache

from townsfolk.engine import meetings
from townsfolk.engine.agenda import ACT, BOARD, Agenda, Due
from townsfolk.engine.asker import Asker
from townsfolk.engine.simulation import Simulation
from townsfolk.engine.thoughts import Thinking
from townsfolk.engine.unlocking import has_locks, unlock
from townsfolk.errors import InputError
from townsfolk.mind.importance import MAJOR, NOTABLE
from townsfolk.mind.lore import Lore
from townsfolk.mind.memory import Memory, Stream
from townsfolk.mind.seeding import seed
from townsfolk.mind.state import Commons, Mind, MindState
from townsfolk.models.base import Embedder, Vector
from townsfolk.models.choose import LOCAL_EMBEDDER, MULTILINGUAL_EMBEDDER, embedder_name
from townsfolk.models.own import Own
from townsfolk.scenario.town import Scenario
from townsfolk.store import history, ledgers, past, players, vectors
from townsfolk.store.file import Connection
from townsfolk.store.header import begin
from townsfolk.store.journal import Journal
from townsfolk.text import suggestion
from townsfolk.world.clock import MINUTE
from townsfolk.world.paths import Paths
from townsfolk.world.places import Atlas, place_of
from townsfolk.world.world import World

_REMEMBERED_VECTORS = 20_000


def embedder_for(town: Scenario, name: str) -> str:
    """The usual embedder knows only English, so a town with another language gets its twin."""
    name = embedder_name(name)
    foreign = name == LOCAL_EMBEDDER and not town.settings.in_english
    return MULTILINGUAL_EMBEDDER if foreign else name


def found(
    connection: Connection,
    town: Scenario,
    world_seed: int,
    model: str,
    embedder: Embedder,
    own: Own | None = None,
) -> None:
    begin(connection, town, world_seed, model, embedder.name, own or Own())
    journal = Journal(connection, 0, town.start)
    agenda = Agenda(journal)
    commons = commons_of(connection, town, world_seed, embedder.embed)
    _write_lore(commons, journal)
    books = cache(lambda: ledgers.books(connection, town, 0))
    for identity in town.residents:
        settle(mind := Mind(identity, commons, MindState(), Stream()), journal, agenda)
        if has_locks(mind):
            # An interview needs no step to have been taken.
            for goal in unlock(mind, books(), identity.home, ()):
                mind.remember(town.start, "seed", "seeded", goal, MAJOR)
            journal.mind(mind)
    for event in town.events:
        agenda.add_change(event.time, event.thing, event.state)
    for notice in town.meetings:
        meetings.schedule(agenda, notice, town.start)
    if town.board:
        agenda.add(Due(town.start, BOARD, details=town.board))
    journal.commit()


def _write_lore(commons: Commons, journal: Journal) -> None:
    """Once for the whole town, as memories of nobody's."""
    for fact in commons.lore.facts:
        id, vector = next(commons.memory_ids), vectors.pack(commons.embed(fact.text))
        memory = Memory(id, "", journal.now, "seed", "seeded", fact.text, NOTABLE)
        journal.add("memories", vector=vector, **vars(memory))


def settle(mind: Mind, journal: Journal, agenda: Agenda) -> None:
    """Begin a resident's life, at the journal's present."""
    seed(mind, journal.now)
    journal.mind(mind)
    agenda.add(Due(journal.now, ACT, mind.name))
    agenda.add(Due(journal.now + 20 * MINUTE, "take_stock", mind.name))


def revive(
    connection: Connection,
    asker: Asker,
    embedder: Embedder,
    held_back: Collection[str] = (),
    changed: Scenario | None = None,
) -> Simulation:
    """Thoughts that were under way begin again from their snapshots, and find their answers."""
    header, town = past.header(connection), changed or past.scenario(connection)
    commons = commons_of(connection, town, header.seed, embedder.embed, asker.roster.choice.own)
    for kind in commons.own.actions:
        if kind.where not in commons.atlas.places:
            hint = suggestion(kind.where, commons.atlas.places)
            raise InputError(f"There is no place '{kind.where}' for {kind.name}. {hint}")
    journal = Journal(connection, header.step, header.time)
    minds = past.minds(connection, commons, header.step)
    for mind in minds.values():
        journal.mark_saved(mind)
    world = World(
        commons.atlas,
        Paths(town.ground),
        past.bodies(connection, town, header.step),
        past.thing_states(connection, header.step),
        town.settings.sight,
    )
    agenda, thinking = Agenda(journal), Thinking(asker, held_back)
    for due in agenda.waiting.values():
        if due.is_thought:
            thinking.expect(due)

    def mind_after(name: str, step: int) -> Mind:
        now = step == header.step
        return minds[name].snapshot() if now else past.rewound(connection, minds[name], step)

    thinking.begin(mind_after)

    def where(name: str) -> str:
        return place_of(world.bodies[name].spot) if name else ""

    books = ledgers.books(connection, town, header.step, lambda: journal.now, where)
    journal.mark_books_saved(books)
    return Simulation(world, books, minds, agenda, thinking, journal)


def commons_of(
    connection: Connection,
    town: Scenario,
    world_seed: int,
    embed: Callable[[str], Vector],
    own: Own | None = None,
) -> Commons:
    return Commons(
        Atlas(town.places),
        {resident.name: resident for resident in town.residents},
        town.settings,
        world_seed,
        town.start,
        lru_cache(maxsize=_REMEMBERED_VECTORS)(lambda text: vectors.rounded(embed(text))),
        itertools.count(history.last_id(connection, "memories") + 1),
        town.charter,
        set(players.names(connection)),
        own or Own(),
        town.era,
        Lore(town.lore, past.stream(connection, "", 0) if town.lore else Stream()),
    )
