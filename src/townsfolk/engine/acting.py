"""The one path of every action: checked, performed, recorded, and told to those who saw it."""

from collections import Counter
from collections.abc import Collection

from townsfolk.actions.action import Action, Refusal, Scene
from townsfolk.actions.pursuit import kind_in
from townsfolk.engine import reacting
from townsfolk.engine.state import State
from townsfolk.errors import InputError
from townsfolk.mind.importance import MAJOR, NOTABLE
from townsfolk.mind.perception import note_once, note_own_action
from townsfolk.mind.topics import keep_if_notable
from townsfolk.society import relations
from townsfolk.society.deeds import NOBODY, Deed, Tale, in_words, moving
from townsfolk.text import as_sentence
from townsfolk.world.clock import MINUTE
from townsfolk.world.places import place_of
from townsfolk.world.world import Body

_LONG_ENOUGH = 5 * MINUTE
_MOST_WITNESSES = 20


def scene_of(sim: State, name: str) -> Scene:
    return Scene(sim.world, sim.books, name, sim.world.bodies[name].spot, sim.now, sim.now)


def perform(
    sim: State, name: str, action: Action, scene: Scene | None = None, because: int | None = None
) -> Scene:
    """If it raises a Refusal, nothing has changed."""
    action.take(scene := scene or scene_of(sim, name))
    for person, was in scene.moved.items():
        if person != name:
            sim.audience.drawn_in(person)
        began(sim, person, was)
    if action.name:
        _carry_out(sim, scene, action.name, because)
    if told := action.told(scene):
        witness(sim, place_of(scene.spot), *_as_memory(*told), but=[name])
    return scene


def began(sim: State, name: str, was: Body) -> None:
    """Record what someone has just begun, and let it remember what it was doing."""
    body = sim.world.bodies[name]
    before, doing = was.action, body.action
    assert doing
    sim.journal.body(name, body)
    sim.audience.acted(name, was)
    conclude(sim, name, was)
    if name not in sim.awake:
        return
    where = "" if body.walking else f" ({doing.place})"
    sim.happenings.append((sim.now, f"{name} is {doing.activity}{where}"))
    if before:
        cut_short = before.end > sim.now and doing.manner in ("talk", "urgent")
        note_own_action(sim.mind(name), before, sim.now, doing.activity if cut_short else None)


def conclude(sim: State, name: str, was: Body) -> None:
    """Whoever has spent a while at a user's own kind of action takes it on stopping."""
    kinds, doing = sim.commons.own.actions, was.action
    if not (kinds and doing and doing.manner == "do" and sim.now - doing.start >= _LONG_ENOUGH):
        return
    kind = kind_in(doing.activity, (kind for kind in kinds if kind.where == was.place))
    scene = Scene(sim.world, sim.books, name, was.spot, doing.start, sim.now)
    if kind and (offers := list(kind.offers(scene))):
        chosen = sim.books.chance("offers", name, sim.now).choice(offers)
        try:
            perform(sim, name, chosen, scene, doing.because)
        except Refusal as no:
            if name in sim.minds:
                note_once(sim.mind(name), sim.now, "seen", no.words, 2, doing.because)


def witness(
    sim: State,
    place: str,
    text: str,
    importance: int | None,
    but: Collection[str],
    deed: Deed | None = None,
) -> None:
    """Those who are there remember it, the awake first. What is grave wakes sleepers too.

    With no `importance`, each who is awake judges whether it is grave.
    """
    unrated, importance = importance is None, importance or NOTABLE
    tale = Tale(deed.id, deed.doer, deed.other, deed.sway) if deed else None
    there = sim.world.in_place(place).difference(sim.commons.players, but)
    bodies, grave = sim.world.bodies, importance >= MAJOR
    roused = (n for n in there if bodies[n].perceiving or (grave and bodies[n].manner == "sleep"))
    seeing = sorted((name not in sim.awake, name) for name in roused)
    for _, name in seeing[:_MOST_WITNESSES]:
        mind, id = sim.mind(name), deed.id if deed else None
        memory = mind.remember(sim.now, "observation", "seen", text, importance, deed=id)
        keep_if_notable(mind, memory, text, tale)
        if tale:
            relations.hear(sim.books, name, None, tale)
        if grave or unrated:
            reacting.startle(sim, name, memory.id, unrated=unrated)
    sim.audience.happened(place, text)
    sim.journal.event("happening", place=place, text=text)


def _carry_out(sim: State, scene: Scene, activity: str, because: int | None) -> None:
    """A user's own kind leaves its changes in the scene, where they can be checked."""
    name = scene.actor
    if not all(isinstance(count, int) and count >= 0 for count in scene.inventory.values()):
        raise InputError(f"{activity} left {name} with {scene.inventory}.")
    had, has = Counter(sim.books[name].goods), Counter(scene.inventory)
    gained, lost = has - had, had - has
    if gained or lost:
        text = f"{name} got {in_words(gained)} by {activity}"
        text += f", and used {in_words(lost)}." if lost else "."
        moved = moving(name, NOBODY, lost) + moving(NOBODY, name, gained)
        sim.books.record("make", name, "", text, moved)
    for said in scene.memories if name in sim.minds else ():
        mind, (text, importance) = sim.mind(name), _as_memory(*said)
        memory = mind.remember(sim.now, "observation", "done", text, importance, [because])
        keep_if_notable(mind, memory, text)
    for path, state in scene.states.items():
        if not (spot := sim.world.atlas.spots.get(path)) or not spot.thing:
            raise InputError(f"{activity} changed '{path}', which is no object.")
        sim.agenda.add_change(sim.now, path, state)


def _as_memory(words: str, weight: int) -> tuple[str, int]:
    return as_sentence(words), min(10, max(1, weight))
