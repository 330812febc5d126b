"""One turn of talk: whether to bring something up, answer or take leave, and in what words."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from townsfolk.language.dates import speaks_of_time
from townsfolk.language.goods import claims_a_handover
from townsfolk.language.grammar import as_you
from townsfolk.language.sentences import addresses, conveys, own_turn, repeats, sentences
from townsfolk.mind.answers import UnusableAnswerError
from townsfolk.mind.dialogue.listening import Heard, Invitation
from townsfolk.mind.gist import Gist
from townsfolk.mind.identity import Identity
from townsfolk.mind.memory import Memory
from townsfolk.mind.planning.calendar import (
    accepts,
    appointment_in,
    is_booked,
    occasion_in,
    when_and_where,
)
from townsfolk.mind.state import Appointment, Mind, Topic
from townsfolk.mind.temper import Manners
from townsfolk.mind.thought import Question, Thought
from townsfolk.mind.topics import BEARS_ON, PRESSING, first_words, weight_of
from townsfolk.mind.voice import is_withheld, recollections, within_budget
from townsfolk.models.base import Blank, Prompt
from townsfolk.text import as_sentence
from townsfolk.world.clock import HOUR

_MOST_RAISED = 2
_CHANGES_OF_SUBJECT = ("By the way,", "Oh, and", "Listen,", "You know,")
_KINDS_OF_NEWS = {"own": "your own news", "seen": "what you saw", "heard": "what you heard"}


@dataclass(frozen=True)
class Cue:
    """What the speaker means to do with its turn."""

    direction: str
    opening: str = ""
    """Its first words. Mid-conversation, a small model follows these and ignores directions."""
    sentences: int = 2
    topic: Topic | None = None
    final: bool = False


@dataclass
class Speaker:
    """Its own view of the conversation."""

    thought: Thought
    mind: Mind
    other: Identity
    setting: str
    manners: Manners
    regard: list[Memory]
    untold: list[Topic]
    used: list[Memory]
    heard: Heard
    exchanges: list[tuple[str, str]] = field(default_factory=list)
    raised: int = 0
    follow_ups: int = 0

    def next_topic(self) -> Topic | None:
        """One piece of news will do, unless another is pressing or the first was no news."""
        invited = [invitation.occasion for invitation in self.heard.invited]
        for topic in self.untold if self.raised < _MOST_RAISED else ():
            wanted = self.raised == len(self.heard.stale) or self.presses(topic)
            if wanted and not any(occasion.same_as(topic.occasion) for occasion in invited):
                return topic
        return None

    def presses(self, topic: Topic | None) -> bool:
        return topic is not None and weight_of(topic, self.thought.now) >= PRESSING

    def pick(self, wordings: tuple[str, ...]) -> str:
        return self.mind.chance(self.thought.now, len(self.exchanges)).choice(wordings)

    def appointment_in(self, spoken: str) -> Appointment | None:
        return appointment_in(self.mind, spoken, self.thought.wish.due)


def first_cue(side: Speaker) -> Cue:
    them, now = side.other.first_name, side.thought.now
    greeting = side.pick(side.manners.greetings).format(them)
    if topic := side.next_topic():
        return _bring_up(side, topic, f"Greet {them} and", greeting)
    lately = side.thought.recall(
        "how my day has gone",
        1,
        lambda m: m.source == "done" and m.importance > 1 and now - m.time < 8 * HOUR,
        side.mind,
    )
    if lately:
        [done] = recollections(lately, now, side.mind.identity)
        return Cue(f"Greet {them} and talk about your own day: {done}", f"{greeting} Earlier I")
    return Cue(f"Greet {them} and ask about the day ahead.", f"{greeting} What")


async def next_cue(side: Speaker, theirs: Heard, last: str, before: Cue) -> Cue:
    them, manners = side.other.first_name, side.manners
    if answer := await _answer_invitation(side, theirs, last):
        return answer
    if before.topic and (known := _already_heard(side, last)):
        side.untold = [topic for topic in side.untold if topic is not known]
        side.heard.news.pop(last, None)
        side.heard.told.append(known)
        return _say_it_is_known(side, theirs)
    if before.topic and (topic := _brought_to_mind(side, last)):
        return _bring_up(side, topic, "Answer, and", "Well,")
    if before.topic or not side.exchanges:
        direction = f"{_called_to_mind(side, last)}Tell {them} what you think of that."
        return Cue(direction, side.pick(manners.retorts), sentences=1 if manners.direction else 2)
    if last.endswith("?") and side.follow_ups < 1:
        side.follow_ups += 1
        return Cue(f"{_called_to_mind(side, last)}Answer {them}.", sentences=1)
    if topic := side.next_topic():
        return _bring_up(side, topic, "Change the subject and", side.pick(_CHANGES_OF_SUBJECT))
    if len(side.exchanges) < 2:
        return Cue(f"Reply to {them}.", side.pick(manners.retorts), sentences=1)
    return Cue("End the conversation.", side.pick(manners.partings), sentences=1, final=True)


async def speak(side: Speaker, cue: Cue, said: list[str]) -> str:
    """Its words: empty if it would only repeat what has been said."""
    me, them, goods = side.mind.identity, side.other, side.mind.commons.charter.goods
    occasion = cue.topic.occasion if cue.topic else None

    def read(answer: dict[str, str]) -> str:
        spoken = own_turn(answer["words"], me.name, me.first_name, them.name, them.first_name)
        to_itself = addresses(spoken, me.first_name) and me.first_name != them.first_name
        if to_itself or spoken in ("", cue.opening):
            raise UnusableAnswerError
        if occasion and not conveys(spoken, occasion.title, side.mind.commons.settings.language):
            raise UnusableAnswerError
        new = (s for s in sentences(as_sentence(spoken)) if not repeats(s, said))
        return " ".join(s for s in new if not (goods and claims_a_handover(s, goods)))

    prompt = Prompt(
        task="speech",
        system=side.setting,
        earlier=tuple(side.exchanges),
        text=(f'{them.first_name}: "{said[-1]}"\n' if said else "") + f"({cue.direction})",
        blanks=(Blank("words", f'{me.first_name}: "', (), cue.sentences, start=cue.opening),),
        temperature=0.6,
        memories=recollections(side.used, side.thought.now, me),
    )
    if spoken := await side.thought.ask(Question(prompt, read, ""), side.mind):
        spoken = _with_particulars(side, spoken, occasion) if occasion else spoken
        side.exchanges.append((prompt.text, f'{me.first_name}: "{spoken}"'))
    return spoken


def _with_particulars(side: Speaker, spoken: str, occasion: Appointment) -> str:
    """The listener learns only what is said, so the day, time and place must be said rightly."""
    if occasion.same_as(side.appointment_in(spoken)):
        return spoken
    english = side.mind.commons.settings.in_english
    figures = f"({occasion.place}, {occasion.start:%Y-%m-%d %H:%M}-{occasion.end:%H:%M})"
    particulars = f"It's {when_and_where(occasion)}." if english else figures
    if occasion.same_as(side.appointment_in(f"{spoken} {particulars}")):
        return f"{spoken} {particulars}"
    if not english:
        return f"{as_sentence(occasion.title)} {particulars}"
    sound = [sentence for sentence in sentences(spoken) if not speaks_of_time(sentence)]
    return " ".join([*sound[:1], f"There's {occasion.title} {when_and_where(occasion)}."])


def _bring_up(side: Speaker, topic: Topic, how: str, lead_in: str) -> Cue:
    side.untold.remove(topic)
    side.raised += 1
    them = side.other.first_name
    if topic.meant_for:
        return Cue(f"{how} say to {them} what you meant to: {as_you(topic.text)}", topic=topic)
    if topic.occasion and topic.own:
        telling = f"invite {them} to your event: {topic.text}"
    else:
        telling = f"tell {them} {_KINDS_OF_NEWS[topic.origin]}: {as_you(topic.text)}"
    if topic.confidential:
        telling, lead_in = f"tell {them} your secret: {topic.text}", f"{lead_in} Between us,"
    start = f"{lead_in} {first_words(topic, side.mind.identity)}"
    return Cue(f"{how} {telling}", start, topic=topic)


def _say_it_is_known(side: Speaker, theirs: Heard) -> Cue:
    """Saying so is what lets a teller find out that its news has gone stale."""
    theirs.stale += theirs.told[-1:]
    direction = "Say that you have heard that already, and what you think of it."
    return Cue(direction, side.pick(side.manners.knowing), sentences=1)


def _already_heard(side: Speaker, last: str) -> Topic | None:
    held = (t for t in side.mind.state.topics if not t.own and not t.occasion)
    commons = side.mind.commons
    return next((t for t in held if Gist(t.text, commons).is_in(last, side.other.name)), None)


def _brought_to_mind(side: Speaker, last: str) -> Topic | None:
    """News of its own on the same subject, such as the answer to what the other wonders."""
    mind, bare = side.mind, side.mind.commons.names.without_names
    news = (
        t
        for t in side.untold
        if not (t.occasion or t.confidential) and (not t.own or side.presses(t))
    )
    related = (t for t in news if mind.likeness(bare(t.text), bare(last)) >= BEARS_ON)
    return next(related, None) if side.raised < _MOST_RAISED else None


async def _answer_invitation(side: Speaker, theirs: Heard, last: str) -> Cue | None:
    """Decide first and speak after: left to speak freely, a model accepts everything."""
    mind, thought, manners = side.mind, side.thought, side.manners
    found = side.appointment_in(last)
    settled = [*(i.occasion for i in (*side.heard.invited, *theirs.invited))]
    settled += [topic.occasion for topic in side.heard.told if topic.occasion]
    if found is None or any(found.same_as(occasion) for occasion in settled):
        return None
    known = (*mind.state.calendar, *(topic.occasion for topic in mind.state.topics))
    if occasion := next((o for o in known if o and found.same_as(o)), None):
        going = is_booked(mind, found)
        # Only the host's own asking reopens a decision, or everyone would give in at last.
        if going or not any(t.own and found.same_as(t.occasion) for t in theirs.told):
            side.heard.invited.append(Invitation(occasion, going, last, repeated=True))
            theirs.stale += theirs.told[-1:]
            start = manners.accepting if going else manners.declining
            direction = f"Say that you know of it, and will{'' if going else ' not'} come."
            return Cue(direction, f"I've heard. {start}", sentences=1)
    else:
        title, for_guests = await thought.ask(occasion_in(mind, side.other.name, last), mind)
        if not for_guests:
            return None
        occasion = replace(found, title=title)
    going = await accepts(thought, mind, side.other.first_name, last, occasion, side.regard)
    side.heard.invited.append(Invitation(occasion, going, last))
    if going and not any(found.same_as(topic.occasion) for topic in theirs.told):
        theirs.proposed.append(occasion)
    if going:
        return Cue("Say that you will come.", manners.accepting, sentences=1)
    return Cue("Say that you will not come, and why.", manners.declining, sentences=1)


def _called_to_mind(side: Speaker, last: str) -> str:
    mind = side.mind
    found = side.thought.recall(
        last,
        1,
        lambda m: (
            m.kind != "plan"
            and m not in side.used
            and m.text not in side.setting
            and not is_withheld(m)
            # What it recalled on earlier turns is still in the prompt.
            and m in within_budget([*side.used, m])
        ),
        mind,
        bearing=0.5,
    )
    side.used += found
    shown = recollections(found, side.thought.now, mind.identity)
    return "".join(f"You remember: {text} " for text in shown)
