"""What a resident takes away from a conversation. It comes from the words spoken, and only them."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from townsfolk.language.grammar import ABOUT_ONESELF, I_OR_YOU
from townsfolk.language.places import named_places
from townsfolk.mind import answers
from townsfolk.mind.details import Meeting, PlayerTurn
from townsfolk.mind.identity import Identity
from townsfolk.mind.importance import MAJOR, NOTABLE, ROUTINE, importance_of
from townsfolk.mind.memory import Quote
from townsfolk.mind.perception import at_place
from townsfolk.mind.planning.calendar import book, is_booked, when_and_where
from townsfolk.mind.state import Appointment, Mind, Topic
from townsfolk.mind.thought import Landing, Outcome, Question, Thought, choice
from townsfolk.mind.topics import PRESSING, interest_in, keep_in_mind, news_of
from townsfolk.models.base import LISTENER, Blank, Prompt

_FEWEST_WORDS_OF_NEWS = 5


@dataclass(frozen=True)
class Invitation:
    occasion: Appointment
    accepted: bool
    words: str
    repeated: bool = False


@dataclass
class Heard:
    misgivings: bool
    """Whether what it remembered of the other made it wary."""
    lines: list[str] = field(default_factory=list)
    """All that the other said."""
    news: dict[str, Topic] = field(default_factory=dict)
    """The lines in which the other brought something up."""
    invited: list[Invitation] = field(default_factory=list)
    told: list[Topic] = field(default_factory=list)
    stale: list[Topic] = field(default_factory=list)
    """What it told, only to hear that the other knew."""
    proposed: list[Appointment] = field(default_factory=list)
    """Meetings that it suggested on the spur of the moment, and the other agreed to."""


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

    def hear(self, news: Topic, importance: int, going: bool = False) -> None:
        """It remembers the news, judges any deed in it and, unless it weighs 0, will pass it on."""
        text, occasion, tale = f"{self.other} told me: {news.text}", news.occasion, news.tale
        if occasion:
            text += " I agreed to go." if going else " I said I would not go."
        memory = self.remember(
            text, importance, Quote("news", news.text), tale.deed if tale else None
        )
        if tale:
            self.at.tales.append((self.mind.name, self.other, tale))
        if occasion:
            occasion = replace(occasion, hosting=False, memory=memory)
            if going:
                self.attend(occasion)
        elif news.own and I_OR_YOU.search(news.text):
            news = replace(news, text=f'{self.other} says: "{news.text}"')
        if news.weight and not news.meant_for:
            news = replace(
                news, memory=memory, since=self.at.now, origin="heard", occasion=occasion
            )
            self.has_shared(replace(news, stale=0))

    def has_shared(self, topic: Topic, stale: bool = False) -> None:
        """Both know it now, and it is `stale` if the other said that it knew already."""
        shared = replace(topic, shared_with=(self.other,), stale=topic.stale + stale)
        keep_in_mind(self.mind, shared, self.at.now)

    def attend(self, occasion: Appointment) -> None:
        if not is_booked(self.mind, occasion):
            book(self.at, self.mind, occasion)


async def take_away(
    thought: Thought, mind: Mind, other: Identity, heard: Heard
) -> Callable[[Landing, Mind], None]:
    invitations = {invitation.words for invitation in heard.invited}
    secrets = [line for line, topic in heard.news.items() if topic.confidential]
    told = [line for line in heard.news if line not in (*invitations, *secrets)]
    notes = await asyncio.gather(
        *(_note_news(thought, mind, other.name, s, f'"{s}"') for s in told)
    )
    meeting = Meeting.of(thought.details)

    def land(at: Landing, mind: Mind) -> None:
        me = Listener(at, mind, other.name, meeting.conversation)
        at.misgivings += [(mind.name, other.name)] * heard.misgivings
        public = (place for place in mind.commons.atlas.places.values() if not place.private)
        mind.learn(*(place.name for place in named_places(" ".join(heard.lines), public)))
        talked = f"I talked with {other.name} {at_place(mind, meeting.place)}"
        if remarks := [line for line in heard.lines if line not in heard.news]:
            me.remember(f'{talked}, who said: "{remarks[0]}"', ROUTINE, Quote("remark", remarks[0]))
        elif heard.lines and not told and all(i.repeated for i in heard.invited):
            me.remember(f"{talked}.", ROUTINE)
        for line in secrets:
            me.remember(
                f'{other.name} told me a secret: "{line}"', MAJOR, Quote("confidence", line)
            )
        for topic in heard.told:
            if topic.confidential:
                mind.change(confided=(*mind.state.confided, (other.name, topic.memory)))
            else:
                me.has_shared(topic, topic in heard.stale)
        for line, (news, importance) in zip(told, notes, strict=True):
            tale = heard.news[line].tale
            tale = tale if tale and tale.doer.split()[0] in line else None
            importance = max(importance, NOTABLE) if tale else importance
            # Passing on talk about itself, it would speak of itself as of someone else.
            retold = importance >= NOTABLE and (tale or not mind.identity.is_named_in(news))
            weight = importance + interest_in(mind, news) if retold else 0
            me.hear(Topic(news, 0, weight, at.now, "heard", tale=tale), importance)
        for invitation in heard.invited:
            occasion, going = invitation.occasion, invitation.accepted
            topic = news_of(occasion, occasion.memory or 0, at.now)
            if invitation.repeated:
                me.has_shared(topic)
            else:
                # Someone who is not going mentions it, but does not go about spreading it.
                me.hear(replace(topic, weight=PRESSING if going else NOTABLE), NOTABLE + 1, going)
        for occasion in heard.proposed:
            text = f"{other.name} agreed to join me {when_and_where(occasion)}."
            me.attend(replace(occasion, memory=me.remember(text, NOTABLE), hosting=False))

    return land


async def _note_news(
    thought: Thought, mind: Mind, speaker: str, line: str, otherwise: str = ""
) -> tuple[str, int]:
    """The news in a line, and its importance."""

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
    news = await thought.ask(Question(prompt, read, otherwise), mind)
    return news, await thought.ask(importance_of(news), mind) if news else 0


async def mull(thought: Thought) -> Outcome:
    """What a player's words leave behind once they are answered: a feeling, and perhaps news."""
    turn = PlayerTurn.of(thought.details)
    player, words = turn.player, turn.words
    # An insult must tell on the next reply, so it does not wait behind the town's thoughts.
    going_first = LISTENER.set(lambda _: None)
    manner = await thought.ask(_manner(words))
    LISTENER.reset(going_first)
    tells = manner == "telling" and "?" not in words and len(words.split()) >= _FEWEST_WORDS_OF_NEWS
    # Failing a note, the line itself would go round the town word for word.
    news, importance = await _note_news(thought, thought.mind, player, words) if tells else ("", 0)

    def land(at: Landing) -> None:
        if manner in ("praising", "insulting"):
            at.spoken_to = player, manner == "praising"
        if importance >= NOTABLE:
            me = Listener(at, at.mind, player, turn.conversation)
            me.hear(Topic(news, 0, importance, at.now, "heard"), importance)

    return land


def _manner(words: str) -> Question[str]:
    system = "Say whether the speaker is asking, telling, praising or insulting."
    examples = {
        '"You stupid old goat."': "insulting",
        '"Where does the priest live?"': "asking",
        '"The mill burnt down last night."': "telling",
        '"Thank you, you do fine work."': "praising",
        '"Open the gate at once."': "asking",
        '"Your work is rubbish, and so are you."': "insulting",
        '"I come from the coast."': "telling",
    }
    blank = Blank("manner", "The speaker is", ("asking", "telling", "praising", "insulting"))
    return choice("manner", system, examples, f'"{words}"', blank, "asking")
