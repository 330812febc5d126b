"""A game's own actions as the world has them: offered, attempted, and done or not done."""

from __future__ import annotations

from townsfolk.actions.action import Refusal
from townsfolk.actions.game import Attempt, in_words, offers
from townsfolk.engine import acting, unlocking
from townsfolk.engine.agenda import OUTCOME, Due
from townsfolk.engine.state import State
from townsfolk.mind.details import Attempted, Cue
from townsfolk.mind.importance import NOTABLE, ROUTINE
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Landing, Think, Thought
from townsfolk.text import as_sentence
from townsfolk.world.clock import HOUR, MINUTE
from townsfolk.world.places import place_of

_STIRRING = NOTABLE + 1
"""From this importance a new memory is a reason to act unasked. Seeing an action is not."""
_SUGGESTS, _SUGGESTS_AGAIN = 0.5, 2 * HOUR
"""The cosine from which what a resident is doing calls an action to mind, and how often."""


def keep_offers(sim: State, mind: Mind) -> None:
    """A thought cannot look at the world, so what is on offer is kept in the mind."""
    state, body = mind.state, sim.world.bodies[mind.name]
    in_a_game = bool(sim.books.town.quests.actions)
    if not (in_a_game or state.in_a_game) or mind.name not in sim.awake:
        return
    company = unlocking.company_of(sim, mind.name)
    on_offer = tuple(offers(sim.books, mind.name, body.place, company))
    mind.change(in_a_game=in_a_game, offers=on_offer, company=company if on_offer else ())
    busy = sim.thinking.of(mind.name, "react")
    if on_offer and body.perceiving and not busy and (cue := _cue(sim, mind)):
        sim.think(mind.name, Think("act_unasked", sim.now + MINUTE, details=cue))


def land(sim: State, thought: Thought, at: Landing) -> None:
    for mind in (sim.minds[decision.resident] for decision in thought.decisions):
        options = {o for d in thought.decisions if d.resident == mind.name for o in d.options}
        if any(offer.action.name in options for offer in mind.state.offers):
            sim.mind(mind.name).change(offers_weighed=sim.now)
    for attempt in at.attempts:
        made = (
            d for d in thought.decisions if (d.resident, d.choice) == (attempt.who, attempt.action)
        )
        text = f"I decided to {attempt.in_words}"
        text += f", as {attempt.asked_by} asked." if attempt.asked_by else "."
        _begin(sim, attempt, next(made).keep(at, sim.mind(attempt.who), text, ROUTINE).id)


def settle(sim: State, due: Due, done: bool, text: str = "") -> None:
    """`due` is the attempt's time-out, which is off the agenda by now."""
    name, tried, body = due.resident, Attempted.of(due.details), sim.world.bodies[due.resident]
    what = in_words(due.subject, tried.arguments)
    ending = f"managed to {what}." if done else f"tried to {what}, but it was not done."
    text = as_sentence(text)
    told = {"id": due.id, "who": name, "action": due.subject, "done": done, "text": text}
    sim.journal.event("outcome", **told)
    sim.audience.tell_game("outcome", **told)
    if not body.gone:
        own = f"I {ending} {text}".strip()
        sim.mind(name).remember(sim.now, "observation", "done", own, NOTABLE, [tried.because])
        seen = text if text and done else f"{name} {ending} {text}".strip()
        acting.witness(sim, place_of(body.spot), seen, NOTABLE if done else ROUTINE, but=[name])
    if done and tried.sets:
        unlocking.set_flags(sim, tried.sets)


def _begin(sim: State, attempt: Attempt, because: int) -> None:
    name = attempt.who
    try:
        acting.perform(sim, name, attempt)
    except Refusal as no:
        sim.mind(name).remember(sim.now, "observation", "done", no.words, ROUTINE, [because])
        return
    action = sim.books.town.quests.actions[attempt.action]
    tried = Attempted(attempt.arguments, attempt.asked_by, action.sets, because)
    patience = max(action.timeout * MINUTE, sim.audience.least_patience)
    due = sim.agenda.add(Due(sim.now + patience, OUTCOME, name, action.name, tried))
    told = {"id": due.id, "who": name, "action": action.name, "args": attempt.arguments}
    sim.journal.event("action", **told, asked_by=attempt.asked_by)
    sim.audience.tell_game("action", **told, asked_by=attempt.asked_by)
    sim.happenings.append((sim.now, f"{name} sets out to {attempt.in_words}"))
    if not sim.audience.live:
        # With no game to say otherwise, it is done.
        sim.agenda.remove(due)
        settle(sim, due, done=True)


def _cue(sim: State, mind: Mind) -> Cue | None:
    """Something weighty that it has just learnt, or an activity that suggests an action."""
    doing, weighed = sim.world.bodies[mind.name].action, mind.state.offers_weighed
    if doing is None or weighed == sim.now:
        return None
    news = tuple(
        memory.id
        for memory in mind.stream.newest_first(sim.now)
        if memory.importance >= _STIRRING
        and memory.source in ("seen", "heard", "whispered", "announced", "inferred")
        # It has answered a player's words already, and must not go back on that.
        and memory.teller not in sim.commons.players
    )
    fresh = doing.start == sim.now and doing.manner == "do"
    if news or (
        fresh
        and (weighed is None or sim.now - weighed >= _SUGGESTS_AGAIN)
        and any(mind.likeness(doing.activity, str(o)) >= _SUGGESTS for o in mind.state.offers)
    ):
        return Cue(doing.activity, news[:3])
    return None
