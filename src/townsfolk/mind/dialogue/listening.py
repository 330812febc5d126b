"""What a resident makes of a line that it hears, and what it then owes in reply."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from townsfolk.language.places import named_places
from townsfolk.mind.acts import Act
from townsfolk.mind.decide import Situation, decide
from townsfolk.mind.dialogue.belief import BELIEVE, hearsay
from townsfolk.mind.dialogue.telling import Cue, act_for
from townsfolk.mind.game_actions import decide_or_act
from townsfolk.mind.importance import MAJOR, NOTABLE, ROUTINE, news_value
from townsfolk.mind.memory import Quote
from townsfolk.mind.planning import attendance
from townsfolk.mind.planning.calendar import answer_to
from townsfolk.mind.state import Appointment, Mind, Topic
from townsfolk.mind.thought import Landing, Outcome, Thought
from townsfolk.mind.topics import (
    held,
    interest_in,
    keep_in_mind,
    news_of,
    note_shared,
    story_of,
    subjects_of,
    worded_alike,
)
from townsfolk.mind.transcript import Line
from townsfolk.society.deeds import Tale
from townsfolk.text import quoted

_YES = Cue("Say that you agree.", Act("accept"), opening="Yes,")
_NO = Cue("Refuse, and say why.", Act("refuse"), opening="No,")


@dataclass(frozen=True)
class Heard:
    keep: Outcome = lambda _: None
    reply: Cue | None = None


@dataclass(frozen=True)
class Listener:
    """All that is told enters a mind here, whether it is awake or dormant, and whoever spoke."""

    at: Landing
    mind: Mind
    other: str
    conversation: int

    def remember(
        self, text: str, importance: int, quote: Quote | None = None, deed: int | None = None
    ) -> int:
        source = self.other, self.conversation, deed, quote
        return self.mind.remember(
            self.at.now, "conversation", "heard", text, importance, (), *source
        ).id

    def hear(self, line: Line, importance: int, tale: Tale | None = None, verdict: str = "") -> int:
        """Remember what a line told or denied."""
        act, directly = line.act, line.to in ("", self.mind.name)
        how = f"{self.other} told me" if directly else f"I heard {self.other} tell {line.to}"
        how += " that this is not true" * (act.kind == "deny")
        quote = Quote("denial" if act.kind == "deny" else "news", act.about)
        text = f"{how}: {act.about} {verdict}".strip()
        return self.remember(text, importance, quote, tale.deed if tale else None)


async def take_in(thought: Thought, line: Line, conversation: int) -> Heard:
    act = line.act
    if act.occasion:
        return await _occasion(thought, line, conversation, act.occasion)
    if act.small_talk:
        return Heard(partial(_hear_in_passing, line, conversation))
    if act.kind in ("tell", "deny"):
        return await _story(thought, line, conversation)
    if act.kind == "request" and line.to == thought.mind.name:
        return await _request(thought, line, conversation)
    if act.kind != "confide":
        return Heard()

    def keep(at: Landing) -> None:
        text = f"{line.speaker} told me a secret: {quoted(line.words)}"
        me = Listener(at, at.mind, line.speaker, conversation)
        me.remember(text, MAJOR, Quote("confidence", line.words))

    return Heard(keep)


def _hear_in_passing(line: Line, number: int, at: Landing) -> None:
    Listener(at, at.mind, line.speaker, number).hear(line, ROUTINE)


async def _occasion(thought: Thought, line: Line, number: int, occasion: Appointment) -> Heard:
    mind, teller, before = thought.mind, line.speaker, answer_to(thought.mind, occasion)
    answer = None
    if before == "off" and not occasion.off:
        off = news_of(replace(occasion, off=True), 0, thought.now)
        return Heard(reply=Cue(f"Say that it is cancelled: {occasion.title}", act_for(off, mind)))
    if not occasion.off and line.to == mind.name:
        answer = await attendance.consider(thought, mind, occasion, teller)
    elif not occasion.off and before is None:
        overheard = f"You have heard {teller} invite {line.to}."
        answer = await attendance.consider(thought, mind, occasion, words=overheard)
    news = before != "off" if occasion.off else bool(answer and answer.decision)

    def keep(at: Landing) -> None:
        if news:
            memory = Listener(at, at.mind, teller, number).hear(line, NOTABLE + 1)
            if answer:
                answer.keep(at, at.mind, memory)
            else:
                attendance.hear_of(at, at.mind, occasion, memory)
        note_shared(at.mind, news_of(occasion, 0, at.now), (teller, *line.listeners))

    if answer is None:
        return Heard(keep, None if news else Cue("Say that you knew already.", old_news=True))
    knew = "you knew of it already, and that " * (not news)
    cue, will = (_YES, "will come") if answer.going else (_NO, "will not come, and why")
    return Heard(keep, replace(cue, direction=f"Say that {knew}you {will}.", old_news=not news))


async def _story(thought: Thought, line: Line, number: int) -> Heard:
    mind, teller, story, denied = (
        thought.mind,
        line.speaker,
        line.act.about,
        line.act.kind == "deny",
    )
    tale, knowers = line.topic.tale if line.topic else None, (teller, *line.listeners)
    news = Topic(story, 0, 0, thought.now, "heard", tale=tale, denies=denied)
    news = replace(news, story=story_of(line.topic)) if line.topic else news
    before = held(mind, news)
    denial = Cue(f"Say that this is not true: {quoted(story)}", Act("deny", story))
    if before and before.denies == denied:

        def keep_the_wording(at: Landing) -> None:
            note_shared(at.mind, before, knowers)
            if not (before.own or tale or worded_alike(mind, before, news)):
                _hear_in_passing(line, number, at)

        return Heard(keep_the_wording, Cue("Say that you have heard that already.", old_news=True))
    if before and before.denies:
        return Heard(reply=denial)
    importance = max(await news_value(thought, story), NOTABLE * bool(tale or denied))
    decision = None
    if importance >= NOTABLE:
        decision = await decide(thought, hearsay(teller, story, subjects_of(mind, story), denied))
    believes = decision is None or decision.choice == BELIEVE
    its_own = mind.identity.is_named_in(story) and not tale
    denies = not believes and (denied or its_own)
    passes_on = denies or (decision and believes and not (denied or its_own or line.act.person))

    def keep(at: Landing) -> None:
        verdict = "" if believes != denied else "I doubt it." if not denied else "I think it is."
        memory = Listener(at, at.mind, teller, number).hear(line, importance, tale, verdict)
        public = (place for place in mind.commons.atlas.places.values() if not place.private)
        at.mind.learn(*(place.name for place in named_places(line.words, public)))
        if decision:
            at.link(decision, memory)
        if tale and believes:
            at.tales.append((mind.name, teller, tale))
        if passes_on:
            weight = MAJOR if its_own else _worth_retelling(mind, line, importance)
            topic = replace(news, memory=memory, weight=weight, denies=denies)
            keep_in_mind(at.mind, replace(topic, shared_with=knowers), at.now)

    if denies and not denied:
        return Heard(keep, denial)
    return Heard(keep, Cue("Say that you doubt that.") if believes == denied else None)


def _worth_retelling(mind: Mind, line: Line, importance: int) -> int:
    """Hearsay loses a point at each hand, or the whole town would go out of its way to tell it."""
    weight = importance + interest_in(mind, line.act.about)
    return min(weight, line.topic.weight - 1) if line.topic and line.topic.story else weight


def asked(asker: str, words: str) -> Situation:
    text = f"{asker} asks something of you: {quoted(words)}"
    return Situation("request", text, "Do you agree?", ("agree", "refuse"), (words, asker))


async def _request(thought: Thought, line: Line, number: int) -> Heard:
    situation = asked(line.speaker, line.words)
    decision, attempt = await decide_or_act(thought, situation, asker=line.speaker)
    agrees = decision.choice != situation.options[-1]

    def keep(at: Landing) -> None:
        verdict = "I agreed." if agrees else "I refused."
        text = f"{line.speaker} asked me: {quoted(line.words)} {verdict}"
        me = Listener(at, at.mind, line.speaker, number)
        at.link(decision, me.remember(text, NOTABLE, Quote("remark", line.words)))
        at.attempts += filter(None, [attempt])

    return Heard(keep, _YES if agrees else _NO)
