"""Conversation among residents. Each turn is a thought of one mind, with only what it heard."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime, timedelta

from townsfolk.language.names import first_name_of
from townsfolk.language.sentences import repeats
from townsfolk.mind.acts import Act
from townsfolk.mind.details import Conversing
from townsfolk.mind.dialogue import turn
from townsfolk.mind.dialogue.approach import is_willing
from townsfolk.mind.dialogue.discretion import keeps_quiet, speakable, will_tell
from townsfolk.mind.dialogue.listening import Heard, Listener, take_in
from townsfolk.mind.dialogue.telling import Cue, borne_out, bring_up
from townsfolk.mind.dialogue.trust import to_confide
from townsfolk.mind.importance import ROUTINE, news_value
from townsfolk.mind.leanings import Leanings
from townsfolk.mind.memory import Memory, Quote
from townsfolk.mind.perception import at_place
from townsfolk.mind.regard import FEELS, views_of
from townsfolk.mind.state import Mind, Topic
from townsfolk.mind.temper import MANNERS
from townsfolk.mind.thought import Landing, Outcome, Thought
from townsfolk.mind.topics import PRESSING, note_shared, untold, weight_of
from townsfolk.mind.transcript import Line, Transcript
from townsfolk.text import listed, quoted, words
from townsfolk.world.clock import HOUR, say_date, say_part_of_day

MOST_TURNS = 4
"""Of its own choosing, for each speaker. What it is asked, it still answers."""
_A_WORD = timedelta(seconds=3)
_LEAVE = Cue("Say goodbye in a few words.", Act("take_leave"))
_ANSWERED = ("tell", "confide", "deny", "ask", "invite", "move", "call_off", "request")


def time_to_say(line: Line) -> timedelta:
    return max(len(words(line.words)), 5) * _A_WORD


def next_speaker(talk: Transcript, company: list[str], eager: list[str]) -> str:
    """Whoever owes an answer, or else has something to say and has been quiet for longest."""
    last = talk.lines[-1] if talk.lines else Line("", "", to=company[0])
    if last.to in company and (last.act.kind in _ANSWERED or not talk.lines):
        return last.to
    spoke = {line.speaker: n for n, line in enumerate(talk.lines)}
    others = [name for name in company if name != last.speaker]
    return min(others, key=lambda name: (name not in eager, spoke.get(name, -1)))


def to_raise(
    mind: Mind, talk: Transcript, company: list[str], now: datetime
) -> list[tuple[Topic, str]]:
    """Each topic with whom to tell, the weightiest first. One will do, unless another presses."""
    raised = [line.topic.memory for line in talk.of(mind.name) if line.topic]
    found = (
        (topic, name)
        for name in company
        if name != mind.name
        for topic in untold(mind, mind.commons.residents[name], now, of_them=True)
        if topic.memory not in raised and (not raised or weight_of(topic, now) >= PRESSING)
    )
    return sorted(found, key=lambda pair: (not pair[0].meant_for, -weight_of(pair[0], now)))


def has_more_to_say(mind: Mind, talk: Transcript, company: list[str], now: datetime) -> bool:
    topics = to_raise(mind, talk, company, now) if len(talk.of(mind.name)) < MOST_TURNS else []
    return any(not keeps_quiet(mind, *pair) for pair in topics)


async def converse(thought: Thought) -> Outcome:
    """Take in the last line, and say the next."""
    mind, met, leanings = thought.mind, Conversing.of(thought.details), Leanings(thought)
    last = next((line for line in met.talk.lines[-1:] if mind.name in line.listeners), None)
    met = replace(met, talk=met.talk.heard_by(mind.name))
    talk, others = met.talk, [name for name in met.stances if name != mind.name]
    heard = await take_in(thought, last, met.conversation) if last else Heard()
    to = last.speaker if last and last.speaker in others else others[0]
    scene = _scene(thought, met)
    cue, to = (heard.reply, to) if heard.reply else await _cue(leanings, scene, met, to)
    memories, direction = await _in_mind(leanings, met, cue, to), cue.direction
    if not talk.of(mind.name):
        feeling = FEELS[met.stances[to]].format(first_name_of(to))
        direction = " ".join(filter(None, [f"You are with {listed(others)}.", feeling, direction]))
    line = await turn.speak(
        thought,
        scene,
        talk,
        cue.act,
        direction=direction,
        to=to,
        memories=memories,
        sentences=cue.sentences,
        start=cue.opening if mind.commons.settings.in_english else "",
    )
    if line and cue.topic:
        line = await borne_out(thought, line, cue.topic)
    if line and line.act.kind == "tell" and not line.act.small_talk:
        await news_value(thought, line.act.about)  # Once, and its hearers reuse the answer.
    if line and line.act.kind == "chat" and repeats(line.words, [old.words for old in talk.lines]):
        line = None

    def land(at: Landing) -> None:
        heard.keep(at)
        leanings.keep(at.mind)
        asked = [line for line in talk.lines[-2:-1] if line.speaker == mind.name]
        if last and last.old_news and asked and asked[0].topic:
            note_shared(at.mind, asked[0].topic, (), stale=True)
        at.said = line and replace(line, topic=cue.topic, old_news=cue.old_news)

    return land


async def overhear(thought: Thought) -> Outcome:
    met = Conversing.of(thought.details)
    if not met.talk.lines:
        return Heard().keep  # The words have been erased since.
    return (await take_in(thought, met.talk.lines[-1], met.conversation)).keep


def has_said(mind: Mind, line: Line) -> None:
    """It knows who heard."""
    if line.topic and line.act.kind == "confide":
        mind.change(confided=(*mind.state.confided, (line.to, line.topic.memory)))
    elif line.topic and line.act.kind != "chat":
        note_shared(mind, line.topic, line.listeners, stale=True)


def remember_talk(at: Landing, mind: Mind, met: Conversing) -> None:
    """News was remembered as it was heard. Of small talk, one remark is enough."""
    lines = met.talk.lines
    for other in dict.fromkeys(line.speaker for line in lines if line.speaker != mind.name):
        me = Listener(at, mind, other, met.conversation)
        talked = f"I talked with {other} {at_place(mind, met.place)}"
        if any(line.confides for line in lines):
            me.remember(f"{talked}.", ROUTINE)  # Any remark might repeat the secret.
        elif said := [line.words for line in met.talk.of(other) if not line.topic]:
            me.remember(f"{talked}, who said: {quoted(said[0])}", ROUTINE, Quote("remark", said[0]))


def _scene(thought: Thought, met: Conversing) -> str:
    mind, now = thought.mind, thought.now
    return (
        f"It is the {say_part_of_day(now)} of {say_date(now)}, and you are "
        f"{at_place(mind, met.place)}. Speak as yourself, in under 20 words. "
        f"{MANNERS[mind.state.temper]}"
    ).strip()


async def _cue(leanings: Leanings, scene: str, met: Conversing, to: str) -> tuple[Cue, str]:
    """What it does with a turn in which it owes no answer, and to whom."""
    thought, mind, talk = leanings.thought, leanings.mind, met.talk
    turns, them = len(talk.of(mind.name)), first_name_of(to)
    if turns >= MOST_TURNS or (talk.lines and not await is_willing(leanings, to, met.stances[to])):
        return _LEAVE, to
    topics = to_raise(mind, talk, [*met.stances], thought.now)
    alone = len(met.stances) == 2 and not any(line.confides for line in talk.of(mind.name))
    if alone and met.stances[to] in ("warm", "neutral"):
        secrets = to_confide(mind, mind.commons.residents[to], thought.now)
        topics = [*((secret, to) for secret in secrets), *topics]
    for topic, listener in topics:
        if await will_tell(leanings, topic, listener):
            cue = bring_up(topic, mind, listener)
            return await _as_meant(thought, scene, talk, cue) if topic.meant_for else cue, listener
    if not talk.lines:
        return Cue(f"Greet {them}, and make small talk.", sentences=2), to
    if talk.lines[-1].topic or talk.lines[-1].act.kind == "ask" or met.awaited or not turns:
        return Cue(f"Answer {them}."), to
    options = {"ask something": Cue(f"Ask {them} a question.", Act("ask")), "say goodbye": _LEAVE}
    return await turn.choose_act(thought, scene, talk, options), to


async def _as_meant(thought: Thought, scene: str, talk: Transcript, cue: Cue) -> Cue:
    """Something meant for one person may be news, or may ask for an answer."""
    request = replace(cue, act=replace(cue.act, kind="request"))
    options = {"ask a favour": request, "tell them something": cue}
    return await turn.choose_act(thought, scene, talk, options, aside=f"({cue.direction})")


async def _in_mind(leanings: Leanings, met: Conversing, cue: Cue, to: str) -> list[Memory]:
    """What it may draw on for its words. News needs nothing more."""
    thought, talk = leanings.thought, met.talk
    if cue.topic or cue.act.kind == "take_leave":
        return []
    if not talk.lines:
        lately = thought.recall(
            "how my day has gone",
            1,
            lambda m: m.source == "done" and m.importance > 1 and thought.now - m.time < 8 * HOUR,
        )
        return await speakable(leanings, [*views_of(thought, to)[:1], *lately], to)
    if thought.decisions and cue.act.kind in ("refuse", "deny"):
        return await speakable(leanings, thought.decisions[-1].memories[:1], to)
    if cue.act.kind != "chat" or cue.old_news:
        return []

    def fits(memory: Memory) -> bool:
        return memory.kind != "plan" and memory.conversation != met.conversation

    return await speakable(leanings, turn.called_to_mind(thought, talk, 1, fits, bearing=0.5), to)
