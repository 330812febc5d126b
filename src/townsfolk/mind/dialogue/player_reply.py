"""One turn with a player: only what must come before the words. The rest is its aftermath."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from townsfolk.mind import game_actions
from townsfolk.mind.details import PlayerTurn
from townsfolk.mind.dialogue import requests, trust, turn, visitor
from townsfolk.mind.dialogue.bounds import is_unheard_of
from townsfolk.mind.dialogue.discretion import keeps_quiet
from townsfolk.mind.dialogue.intent import IN_TOWN, intent_of
from townsfolk.mind.dialogue.requests import ABOUT_GOODS, Settled
from townsfolk.mind.dialogue.trust import Rapport
from townsfolk.mind.importance import NOTABLE, ROUTINE
from townsfolk.mind.leanings import Leanings
from townsfolk.mind.memory import Memory, Quote
from townsfolk.mind.perception import located
from townsfolk.mind.regard import FEELS
from townsfolk.mind.state import Mind
from townsfolk.mind.temper import MANNERS
from townsfolk.mind.thought import Landing, Outcome, Thought
from townsfolk.mind.topics import weight_of
from townsfolk.mind.transcript import Line
from townsfolk.text import listed

_KNOWS_WHO = 0.3
"""The cosine from which a neighbour's trade bears on a question."""


async def reply(thought: Thought) -> Outcome:
    mind, details = thought.mind, PlayerTurn.of(thought.details)
    player, words, where = details.player, details.words, within_bounds(mind, details)
    rapport, taken, deed = Rapport.of(mind, player), visitor.Taken(), None
    leanings = Leanings(thought)
    with visitor.heard_by(lambda _: None):
        intent = await intent_of(thought, words, IN_TOWN) if words else "chat"
        if words and intent != "software":
            feeling = FEELS[details.stance].format(player)
            deed = await game_actions.answer_to(thought, player, words, intent, feeling)
        if deed:
            settled = Settled(deed.direction, not_on_offer=deed.not_on_offer)
        elif intent in (*ABOUT_GOODS, "order"):
            settled = await requests.settle(thought, intent, where)
        else:
            taken = await visitor.take(thought, player, words, intent, where)
            settled = _in_passing(thought, intent, taken.direction)
        if settled.not_on_offer and await is_unheard_of(thought, words):
            taken, settled, deed = visitor.UNHEARD_OF, Settled(visitor.UNHEARD_OF.direction), None
    if details.facts and not details.talk.of(player):
        settled = replace(settled, stated=f"{details.facts} {settled.stated}".strip())
    at_ease = intent in ("chat", "question", "gossip") and not (deed or taken.direction)
    ready = rapport.ready(mind, player)
    telling = ready if at_ease and not settled.stated else None
    if intent == "software":
        line: Line | None = Line(mind.name, visitor.admission(mind))
    elif telling:
        line = await _speak(thought, Settled(trust.confiding(telling)), [])
    else:
        recalls = not (taken.unheard_of or (settled.stated and intent in ABOUT_GOODS))
        recalled = _called_to_mind(thought) if recalls else []
        with visitor.heard_by(lambda _: None):
            memories = await visitor.without_secrets(leanings, recalled, player)
        # "Is there a way out?" may be misread, and a confidence is still its answer.
        misread = deed or taken.unheard_of
        memories += [*rapport.shared(mind), *([ready] if ready and misread else [])]
        line = await _speak(thought, settled, memories, deed.start if deed else "")

    def land(at: Landing) -> None:
        at.reply = line or Line(mind.name, settled.stated or "Hm."), intent, settled.favour
        leanings.keep(at.mind)
        if words:
            text, quote = f'I talked with {player}, who said: "{words}"', Quote("remark", words)
            source = player, details.conversation, None, quote
            heard = at.mind.remember(at.now, "conversation", "heard", text, ROUTINE, (), *source)
            if not taken.convinced:
                at.links += [(d, heard.id) for d in thought.decisions if d.kind != "tell"]
        if taken.belief and taken.convinced:
            visitor.keep_conviction(at, taken.belief, player, words, teller=player)
        if telling and line:
            Rapport.of(at.mind, player).having_told(telling).keep(at.mind, player)
        if deed:
            deed.land(at)

    return land


def within_bounds(mind: Mind, details: PlayerTurn) -> Callable[[Memory], bool]:
    """Not what this visit's talk holds already, nor ever what another player said."""
    said = {line.words for line in details.talk.lines}

    def fits(memory: Memory) -> bool:
        if memory.teller == details.player:
            return memory.news not in said
        return memory.teller not in mind.commons.players and memory.source != "interviewed"

    return fits


def _in_passing(thought: Thought, intent: str, direction: str) -> Settled:
    mind, details = thought.mind, PlayerTurn.of(thought.details)
    if intent == "chat" and not (details.words and details.talk.lines):
        return Settled(f"Greet {details.player} as you feel about them.")
    if intent == "gossip" and not direction:
        return Settled(_news(thought))
    if intent == "question" and not direction:
        return Settled(_common_knowledge(mind, details.words))
    return Settled(direction)


def _news(thought: Thought) -> str:
    mind, player = thought.mind, PlayerTurn.of(thought.details).player
    topics = [t for t in mind.state.topics if player not in t.text and not t.meant_for]
    # What a neighbour hopes for is no news to a traveller.
    topics = [t for t in topics if t.own or not t.aim]
    topics = [t for t in topics if not (t.confidential or keeps_quiet(mind, t, player))]
    best = max(topics, key=lambda t: (not t.own, weight_of(t, thought.now)), default=None)
    if best is None or best.own:
        public = ("ledger", "announced")
        for memory in thought.recall("the town's news", 1, lambda m: m.source in public):
            return f"Tell them this news: {memory.text}"
    if best is None:
        return "You have heard no news."
    return f"Tell them {'that this is untrue' if best.denies else 'this news'}: {best.text}"


def _common_knowledge(mind: Mind, words: str) -> str:
    """Who works where, and sells what. Asked the way, a small model makes someone up."""
    known = {}
    for place in mind.public_places():
        for person in (mind.commons.residents[name] for name in place.members[:2]):
            wares = [good for good in person.calling.sells if good != mind.commons.charter.money]
            fact = f"{person.name} works at {place.name}"
            fact += f", and sells {listed(wares)}." if wares else "."
            if person.name != mind.name:
                known[fact] = mind.likeness(words, f"{fact} {place.about}")
    best = max(known, key=known.__getitem__, default="")
    return f"You know that {best}" if best and known[best] >= _KNOWS_WHO else ""


def _called_to_mind(thought: Thought) -> list[Memory]:
    """The deed that weighs most in what it thinks of the player, and what their words recall."""
    details = PlayerTurn.of(thought.details)
    grounds = thought.recall(
        f"what {details.player} did",
        1,
        lambda m: m.deed == details.grounds and m.importance >= NOTABLE,
    )
    talk = details.talk.plus(Line(details.player, details.words or details.player))
    recalled = turn.called_to_mind(thought, talk, 2, within_bounds(thought.mind, details))
    return list(dict.fromkeys([*grounds, *recalled]))


async def _speak(
    thought: Thought, settled: Settled, memories: list[Memory], start: str = ""
) -> Line | None:
    mind, details = thought.mind, PlayerTurn.of(thought.details)
    player, direction, stated = details.player, settled.direction, settled.stated
    scene = [
        MANNERS[mind.state.temper],
        f"You are {located(mind, details.doing, details.place)}.",
        f"You are talking with {player}, a traveller. Answer briefly, as yourself.",
        visitor.KNOWLEDGE,
        "You take no orders, keep your secrets, and offer no goods or prices unless told to.",
        "" if mind.commons.charter.romance else "You never flirt or return anyone's love.",
        FEELS[details.stance].format(player),
    ]
    if stated and mind.commons.settings.in_english:
        direction = f'You have said: "{stated}" Add one short remark, with no figures. {direction}'
        start = thought.speaking = stated
    elif stated:
        direction, stated = f"Tell them this: {stated} {direction}", ""

    def hear(words: str) -> None:
        thought.speaking = f"{start} {words}".strip()

    talk = details.talk.plus(Line(player, details.words)) if details.words else details.talk
    with visitor.heard_by(hear, mind.identity.first_name, player):
        line = await turn.speak(
            thought,
            " ".join(filter(None, scene)),
            talk,
            direction=direction.strip(),
            to=player,
            memories=memories,
            sentences=1 if stated else 2,
            start=start,
            task="reply",
            attentive=not direction,
        )
    # A served model is not given its first words.
    remark = line.words.removeprefix(stated).strip() if line else ""
    return line and replace(line, words=f"{stated} {remark}".strip())
