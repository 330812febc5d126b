"""Bringing something up: the act for it, and what the words really passed on."""

from __future__ import annotations

from dataclasses import dataclass, replace

from townsfolk.language.names import first_name_of
from townsfolk.language.sentences import conveys
from townsfolk.mind import answers
from townsfolk.mind.acts import Act, ActKind
from townsfolk.mind.importance import is_small_talk
from townsfolk.mind.state import Appointment, Mind, Topic
from townsfolk.mind.thought import Question, Thought
from townsfolk.mind.transcript import CHAT, Line
from townsfolk.models.base import Blank, Prompt
from townsfolk.text import quoted, words
from townsfolk.world.clock import WEEKDAYS, say_clock

_NEWS = {"own": "your own news", "seen": "what you saw", "heard": "what you have heard"}


@dataclass(frozen=True)
class Cue:
    """What a speaker means to do with its turn."""

    direction: str
    act: Act = CHAT
    topic: Topic | None = None
    sentences: int = 1
    old_news: bool = False
    opening: str = ""
    """Its first words, in English, without which a small model strays from the act."""


def act_for(topic: Topic, teller: Mind) -> Act:
    """As it would be if told word for word."""
    occasion, text = topic.occasion, topic.text
    kind: ActKind = "confide" if topic.confidential else "deny" if topic.denies else "tell"
    if occasion:
        kind = "call_off" if occasion.off else "move" if occasion.replaces else "invite"
        host = teller.name if occasion.hosting else occasion.host
        occasion = replace(occasion, host=host, hosting=False, memory=None, weighed=None)
    elif topic.own and not (topic.denies or teller.identity.is_named_in(text)):
        text = f"{teller.name} says: {quoted(text)}"  # Its "I" must stay the teller's.
    return Act(kind, text, topic.meant_for, occasion=occasion)


def bring_up(topic: Topic, teller: Mind, listener: str) -> Cue:
    act, them, text = act_for(topic, teller), first_name_of(listener), topic.text
    whose = "your event" if topic.own else "this event"
    how = {
        "invite": f"Invite {them} to {whose}, giving the day, time and place",
        "move": f"Tell {them} that {whose} has been moved, giving the new day, time and place",
        "call_off": f"Tell {them} that {whose} is cancelled",
        "deny": f"Tell {them} that this story is not true, saying which story",
        "confide": f"Tell {them} your secret",
        "tell": f"Tell {them} {_NEWS[topic.origin]}, without changing it",
    }[act.kind]
    if topic.meant_for:
        how = f"Say to {them} what you came to say"
    if act.occasion and act.occasion.off:
        text = act.occasion.title
    cue = Cue(f"{how}: {quoted(text)}", act, topic, sentences=2)
    learned = teller.stream.find(topic.memory)
    if act.kind == "tell" and learned and learned.source == "heard":
        # A second sentence is where it invents, and the next teller would build on that.
        return replace(cue, sentences=1, opening=f"{them}, I heard that")
    return cue


async def borne_out(thought: Thought, line: Line, topic: Topic) -> Line:
    """Hearers learn only what was said, so the act is made to hold no more than the words."""
    mind, act, spoken = thought.mind, line.act, line.words
    subject = act.occasion.title if act.occasion else topic.text
    if act.occasion and not act.occasion.off:
        subject += f" at {act.occasion.place}"  # It may call the event something else.
    if not (topic.meant_for or conveys(spoken, subject, mind.commons.settings.language)):
        return replace(line, act=CHAT)
    if act.occasion:
        return line if act.occasion.off else _with_particulars(mind, line, act.occasion)
    if topic.text in mind.identity.aims and await is_small_talk(thought, topic.text):
        # Judged by the aim and not by the words, so that a boast made up on the spot is no news.
        return replace(line, act=replace(act, about=quoted(spoken), small_talk=True))
    verbatim = mind.commons.stems(topic.text) <= mind.commons.stems(spoken)
    if act.kind != "tell" or verbatim:
        return line
    news = await thought.ask(note_of(mind.name, line.to, spoken))
    return replace(line, act=replace(act, about=news or f"{mind.name} says: {quoted(spoken)}"))


def _with_particulars(mind: Mind, line: Line, occasion: Appointment) -> Line:
    """These are added only for a model that left them out."""
    start, said = occasion.start, "".join(words(line.words))
    needed = occasion.place, WEEKDAYS[start.weekday()], say_clock(start)
    if all("".join(words(part)) in said for part in needed):
        return line
    figures = f"({occasion.place}, {start:%Y-%m-%d %H:%M}-{occasion.end:%H:%M})"
    added = f"It's {occasion.when_and_where}." if mind.commons.settings.in_english else figures
    return replace(line, words=f"{line.words} {added}")


def note_of(speaker: str, listener: str, spoken: str) -> Question[str]:
    """The news in a line, in a sentence that anyone could repeat."""
    prompt = Prompt(
        task="note",
        system=(
            'Write the news in what was said as one short sentence. Use names, never "I" or "you". '
            "Keep any day or place, and add nothing that was not said."
        ),
        earlier=(
            (
                'Ruth Bell, to Ned Cole: "Morning, Ned! Guess what, I finally sold my boat."',
                "Ruth Bell has sold her boat.",
            ),
            (
                'Ned Cole, to Ruth Bell: "Ruth, I heard that Ann Roy is opening a bakery. Risky!"',
                "Ann Roy is opening a bakery.",
            ),
        ),
        text=f"{speaker}, to {listener}: {quoted(spoken)}",
        blanks=(Blank("news", sentences=1),),
    )
    return Question(prompt, lambda answer: answers.statement(answer["news"]), "")
