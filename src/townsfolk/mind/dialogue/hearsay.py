"""What a resident takes away from a conversation. It comes from the words spoken, and only them."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from townsfolk.language.grammar import ABOUT_ONESELF
from townsfolk.language.places import named_places
from townsfolk.mind import answers
from townsfolk.mind.details import Meeting
from townsfolk.mind.identity import Identity
from townsfolk.mind.importance import MAJOR, NOTABLE, ROUTINE, importance_of
from townsfolk.mind.perception import at_place
from townsfolk.mind.planning.calendar import book, describe, when_and_where
from townsfolk.mind.state import Appointment, Mind, Topic
from townsfolk.mind.thought import Landing, Question, Thought
from townsfolk.mind.topics import PRESSING, interest_in, keep_in_mind, news_of
from townsfolk.mind.voice import CONFIDED, names
from townsfolk.models.base import Blank, Prompt
from townsfolk.society.deeds import Tale


@dataclass(frozen=True)
class Invitation:
    occasion: Appointment
    accepted: bool
    words: str
    repeated: bool = False


@dataclass
class Takeaway:
    lines: list[str] = field(default_factory=list)
    """All that the other said."""
    news: list[str] = field(default_factory=list)
    """The lines in which the other brought something up."""
    secrets: list[str] = field(default_factory=list)
    """Those of them that were told in confidence."""
    tales: dict[str, Tale] = field(default_factory=dict)
    """Those of them that told of someone's deed."""
    invited: list[Invitation] = field(default_factory=list)
    told: list[Topic] = field(default_factory=list)
    stale: list[Topic] = field(default_factory=list)
    """What it told, only to hear that the other knew."""
    proposed: list[Appointment] = field(default_factory=list)
    """Meetings that it suggested on the spur of the moment, and the other agreed to."""


async def take_away(
    thought: Thought, mind: Mind, other: Identity, heard: Takeaway
) -> Callable[[Landing, Mind], None]:
    invitations = {invitation.words for invitation in heard.invited}
    told = [line for line in heard.news if line not in (*invitations, *heard.secrets)]
    notes = await asyncio.gather(*(_noted(thought, mind, other, line) for line in told))
    details = Meeting.of(thought.details)

    def land(at: Landing, mind: Mind) -> None:
        def remember(text: str, importance: int, deed: int | None = None) -> int:
            source = other.name, details.conversation, deed
            return mind.remember(at.now, "conversation", "heard", text, importance, (), *source).id

        def keep(occasion: Appointment) -> None:
            if not any(occasion.same_as(booked) for booked in mind.state.calendar):
                book(mind, occasion, at.now)
                at.events.append(("appointment", {"resident": mind.name, **describe(occasion)}))

        public = (place for place in mind.commons.atlas.places.values() if not place.private)
        mind.learn(*(place.name for place in named_places(" ".join(heard.lines), public)))
        if remarks := [line for line in heard.lines if line not in heard.news]:
            where = at_place(mind, details.place)
            remember(f'I talked with {other.name} {where}, who said: "{remarks[0]}"', ROUTINE)
        elif heard.lines and not told and all(i.repeated for i in heard.invited):
            remember(f"I talked with {other.name} {at_place(mind, details.place)}.", ROUTINE)
        for line in heard.secrets:
            remember(f'{other.name}{CONFIDED}"{line}"', MAJOR)
        confided = ((other.name, topic.memory) for topic in heard.told if topic.confidential)
        mind.change(confided=(*mind.state.confided, *confided))
        for topic in (topic for topic in heard.told if not topic.confidential):
            stale = topic.stale + (topic in heard.stale)
            keep_in_mind(mind, replace(topic, shared_with=(other.name,), stale=stale), at.now)
        for line, (news, importance) in ((s, n) for s, n in zip(told, notes, strict=True) if n):
            if tale := heard.tales.get(line):
                importance = max(importance, NOTABLE)
                at.tales.append((mind.name, other.name, tale))
            memory = remember(
                f"{other.name} told me: {news}", importance, tale.deed if tale else None
            )
            # Passing on talk about itself, it would speak of itself as of someone else.
            if importance >= NOTABLE and (tale or not names(news, mind.identity)):
                weight = importance + interest_in(mind, news)
                topic = Topic(news, memory, weight, at.now, "heard", None, (other.name,), tale=tale)
                keep_in_mind(mind, topic, at.now)
        for invitation in heard.invited:
            occasion = invitation.occasion
            topic = replace(
                news_of(occasion, occasion.memory or 0, at.now), shared_with=(other.name,)
            )
            if not invitation.repeated:
                reply = "I agreed to go." if invitation.accepted else "I said I would not go."
                memory = remember(f"{other.name} told me: {topic.text} {reply}", NOTABLE + 1)
                occasion = replace(occasion, memory=memory)
                # Someone who is not going mentions it, but does not go about spreading it.
                weight = PRESSING if invitation.accepted else NOTABLE
                topic = replace(topic, memory=memory, weight=weight, occasion=occasion)
            keep_in_mind(mind, topic, at.now)
            if invitation.accepted:
                keep(occasion)
        for occasion in heard.proposed:
            text = f"{other.name} agreed to join me {when_and_where(occasion)}."
            keep(replace(occasion, memory=remember(text, NOTABLE), hosting=False))

    return land


async def _noted(
    thought: Thought, mind: Mind, other: Identity, line: str
) -> tuple[str, int] | None:
    news = await thought.ask(news_in_line(other.name, line), mind)
    return (news, await thought.ask(importance_of(news), mind)) if news else None


def news_in_line(speaker: str, line: str) -> Question[str]:
    def read(answer: dict[str, str]) -> str:
        if ABOUT_ONESELF.match(answer["news"]):
            raise answers.UnusableAnswerError
        return answers.statement(answer["news"])

    prompt = Prompt(
        task="note",
        system=(
            'Write the news in what was said as one short sentence. Use names, never "I" or "you". '
            "Keep any day or place, and add nothing that was not said."
        ),
        earlier=(
            (
                'Ruth Bell: "Morning, Ned! Guess what, I finally sold my boat. How are you?"',
                "Ruth Bell has sold her boat.",
            ),
            (
                'Ned Cole: "By the way, I heard that Ann Roy is opening a bakery. Sounds risky."',
                "Ann Roy is opening a bakery.",
            ),
        ),
        text=f'{speaker}: "{line}"',
        blanks=(Blank("news", sentences=1),),
    )
    return Question(prompt, read, f'"{line}"')
