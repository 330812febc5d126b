"""Choosing one of a game's own actions: when asked, when reacting, or of one's own accord."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from townsfolk.actions.game import Arguments, Attempt, Offer
from townsfolk.language.numbers import number_in
from townsfolk.mind.answers import UnusableAnswerError
from townsfolk.mind.decide import Situation, decide
from townsfolk.mind.decision import Decision
from townsfolk.mind.details import Cue
from townsfolk.mind.importance import NOTABLE, ROUTINE
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Landing, Outcome, Question, Thought, choice
from townsfolk.mind.voice import persona
from townsfolk.models.base import Blank, Prompt
from townsfolk.society.quests import NOTHING, REFUSE, SOMETHING_ELSE
from townsfolk.text import listed

_SHORTLIST = 12
_MAY_HINT = ("question", "chat")
_FILLED_IN = (
    (
        'You are Abe, a potter.\nSam says to you: "Take a dozen jugs to Vera."\n'
        "You do this: deliver: Deliver pots",
        "customer: Vera\npots: 12",
    ),
    (
        'You are Una, a cook.\nEli says to you: "Boil me two eggs, will you?"\n'
        "You do this: cook: Cook for a guest",
        "guest: Eli\namount: 2",
    ),
)


@dataclass(frozen=True)
class Answer:
    """To a request. It is settled before a word is said, so that the words agree with it."""

    direction: str
    start: str
    attempt: Attempt | None = None
    not_on_offer: bool = False

    def land(self, at: Landing) -> None:
        at.attempts += filter(None, [self.attempt])


async def decide_or_act(
    thought: Thought, situation: Situation, mind: Mind | None = None, *, asker: str = ""
) -> tuple[Decision, Attempt | None]:
    """`decide`, with whatever the game has on offer put before the situation's own options."""
    mind = mind or thought.mind
    return await _decide(thought, mind, situation, _on_offer(mind, situation.text, asker), asker)


async def answer_to(
    thought: Thought, asker: str, words: str, intent: str, feeling: str = ""
) -> Answer | None:
    """None for mere talk, and for business about goods, which the books can settle."""
    mind, said = thought.mind, f'{asker} says to you: "{words}"'
    offers = _on_offer(mind, said, asker)
    if not (offers or mind.state.in_a_game):
        return None
    attempt, wanted = None, await thought.ask(_wanted(offers, words))
    # Left to answer "Could you open it?" freely, a model promises what nobody will do.
    some_deed = intent == "order" or (wanted == SOMETHING_ELSE and intent in _MAY_HINT)
    if asked_for := [offer for offer in offers if offer.action.name == wanted]:
        known = any(m.importance >= NOTABLE and asker in m.text for m in mind.stream.newest_first())
        text = f"{feeling or ('' if known else f'{asker} is a stranger.')} {said}".strip()
        about, others = (asker, asked_for[0].action.about or words), mind.commons.players - {asker}
        question = f"Given what you remember of {asker}, do" if known else "Do"
        situation = Situation("act", text, f"{question} you do it, or refuse?", (REFUSE,), about)
        situation = replace(
            situation, where=lambda m: m.importance > ROUTINE and m.teller not in others
        )
        _, attempt = await _decide(thought, mind, situation, asked_for, asker)
    elif not some_deed:
        return None
    if attempt:
        return Answer(f"You agree, and now you {attempt.in_words}. Say so.", "Very well,", attempt)
    refusal = f"You will not do what {asker} asks. Refuse, and say why."
    return Answer(refusal, "No,", not_on_offer=not asked_for)


async def act_unasked(thought: Thought) -> Outcome:
    mind, cue = thought.mind, Cue.of(thought.details)
    given = tuple(m for m in mind.stream.newest_first(thought.now) if m.id in cue.memories)
    text = " ".join(filter(None, (f"You are {cue.doing}.", _company(mind))))
    about = (*mind.state.company[:2], *([memory.text for memory in given] or [cue.doing]))
    attempt = None
    if offers := _on_offer(mind, " ".join(about), ""):
        situation = Situation("act", text, "What do you do now?", ("carry on",), about, given)
        _, attempt = await _decide(thought, mind, situation, offers, "")
    return Answer("", "", attempt).land


async def _decide(
    thought: Thought, mind: Mind, situation: Situation, offers: list[Offer], asker: str
) -> tuple[Decision, Attempt | None]:
    if not offers:
        return await decide(thought, situation, mind), None
    by_name = {offer.action.name: offer for offer in offers}
    text = "\n".join(["You are able to:", *(f"- {offer}" for offer in offers), situation.text])
    options = tuple(dict.fromkeys((*by_name, *situation.options)))
    decision = await decide(thought, replace(situation, text=text, options=options), mind)
    if (offer := by_name.get(decision.choice)) is None or decision.by == "fallback":
        return decision, None
    # What it remembered may say for whom, or how many.
    scene = " ".join([*(memory.text for memory in situation.given), situation.text])
    if (arguments := await _arguments(thought, mind, offer, scene, asker)) is None:
        return replace(decision, choice=situation.options[-1]), None
    return decision, Attempt(mind.name, decision.choice, arguments, asker or None)


def _on_offer(mind: Mind, text: str, asker: str) -> list[Offer]:
    usable = {
        str(offer): offer
        for offer in mind.state.offers
        if not asker or offer.is_open_to(asker)
        if () not in _candidates(mind, offer, text, asker).values()
    }
    return [usable[described] for described in _nearest(mind, text, [*usable])]


def _candidates(mind: Mind, offer: Offer, text: str, asker: str) -> dict[str, tuple[str, ...]]:
    """For each argument that is no number."""
    commons, found = mind.commons, dict[str, tuple[str, ...]]()
    for name, kind in offer.action.takes.items():
        if kind == "person":
            named = (n for n in commons.names.named_in(text) if not commons.residents[n].left)
            people = dict.fromkeys(filter(None, (asker, *named, *mind.state.company)))
            found[name] = tuple(
                p for p in people if p != mind.name and (asker or offer.is_open_to(p))
            )
        elif kind == "place":
            places = [mind.identity.home, *(place.name for place in mind.public_places())]
            found[name] = _nearest(mind, text, [*dict.fromkeys(places)])
        elif kind != "number":
            found[name] = _nearest(mind, text, commons.charter.goods) if kind == "good" else kind
    return found


def _nearest(mind: Mind, text: str, among: Sequence[str]) -> tuple[str, ...]:
    if len(among) <= _SHORTLIST:
        return tuple(among)
    return tuple(sorted(among, key=lambda one: -mind.likeness(text, one))[:_SHORTLIST])


def _company(mind: Mind) -> str:
    return f"With you: {listed(mind.state.company)}." if mind.state.company else ""


def _wanted(offers: list[Offer], words: str) -> Question[str]:
    meanings = [*map(str, offers), f"{SOMETHING_ELSE}: any other deed"]
    meanings.append(f"{NOTHING}: the speaker only asks a question, greets or remarks")
    examples = {'"Where is the mill?"': NOTHING, '"Darn my socks, would you?"': SOMETHING_ELSE}
    for action in (offer.action for offer in offers):
        examples[f'"{action.about or action.name.replace("_", " ")}, please."'] = action.name
    examples |= dict.fromkeys(('"Would a ladder reach it?"', '"Do not touch that."'), NOTHING)
    names = (*(offer.action.name for offer in offers), SOMETHING_ELSE, NOTHING)
    system = "\n".join(["Say what the speaker wants the listener to do.", *meanings])
    return choice(
        "wanted", system, examples, f'"{words}"', Blank("wanted", "Answer:", names), NOTHING
    )


async def _arguments(
    thought: Thought, mind: Mind, offer: Offer, scene: str, asker: str
) -> Arguments | None:
    candidates, takes = _candidates(mind, offer, scene, asker), offer.action.takes
    blanks = tuple(
        Blank(name, f"{name}:", candidates.get(name, ()), number=kind == "number")
        for name, kind in takes.items()
        if len(candidates.get(name, ())) != 1
    )

    def read(answer: dict[str, str]) -> Arguments:
        def value(name: str) -> str | int:
            if name in candidates:
                return answer.get(name, candidates[name][0])
            if (number := number_in(answer[name])) is None or not 0 <= number < 2**31:
                raise UnusableAnswerError
            return round(number)

        return {name: value(name) for name in takes}

    text = f"{persona(mind)}\n{scene}\nYou do this: {offer}"
    prompt = Prompt("arguments", "Fill in the particulars of each deed.", text, blanks, _FILLED_IN)
    return await thought.ask(Question(prompt, read, None), mind) if blanks else read({})
