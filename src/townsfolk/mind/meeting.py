"""A resident's part in a meeting: calling it to order, having its say, and voting.

It has the discussion from its own memories, so a latecomer knows only what it has heard.
"""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

from townsfolk.mind.acts import Act
from townsfolk.mind.decide import Situation, bearing_on, decide
from townsfolk.mind.decision import Decision
from townsfolk.mind.details import Sitting
from townsfolk.mind.dialogue import turn
from townsfolk.mind.importance import NOTABLE, ROUTINE
from townsfolk.mind.memory import Memory, Quote
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import BEARS_ON, Landing, Outcome, Question, Thought, choice
from townsfolk.mind.transcript import CHAT, Line, Transcript
from townsfolk.mind.voice import persona
from townsfolk.models.base import Blank, Prompt
from townsfolk.text import as_sentence

FOR_AND_AGAINST = ("for", "against")
_SPEECHES_WEIGHED = 8
_SUITS, _IF_DONE = "Which would suit you better?", "If that is done,"
_WOULD_FOLLOW = (
    (
        "You are Joan, a dressmaker.\n- Half my customers come over on the ferry.\n"
        'Proposed: "Should the ferry be given up?"',
        f"{_IF_DONE} I lose half my customers, which is bad for me.",
    ),
    (
        "You are Abe, a potter.\n- My mother fell in the dark lane last winter.\n"
        'Proposed: "Should the lane have lamps?"',
        f"{_IF_DONE} my mother can see her way, which is good for me.",
    ),
)
_DIRECTIONS = {
    "open": "Open the meeting. Put the subject to them, and take no side yet.",
    "view": "It is your turn. {stand}Tell them what this means for your own life.",
    "reply": "Answer {to} directly. Say whether you agree, and why.",
    "close": "Close the discussion. Say briefly what you make of it.",
}


async def convene(thought: Thought) -> Outcome:
    """Whether what it is about to host is a meeting and, if so, on what."""
    mind, notice = thought.mind, Sitting.of(thought.details).notice
    occasion = next(o for o in mind.state.calendar if o.key == (notice.start, notice.place))
    called = (m.text for m in mind.stream.newest_first() if m.id == occasion.memory)
    words, subject = next(called, occasion.title), None
    if await thought.ask(_is_a_meeting(words)) == "discussion":
        subject = await thought.ask(_subject(words))

    def land(at: Landing) -> None:
        if subject:
            vote = FOR_AND_AGAINST if subject["vote"] == "a vote" else ()
            held = {"place": notice.place, "start": notice.start.isoformat()}
            at.events.append(
                ("meeting_convened", {**held, "about": subject["about"], "vote": vote})
            )

    return land


async def take_the_floor(thought: Thought) -> Outcome:
    mind, sitting = thought.mind, Sitting.of(thought.details)
    notice, heard = sitting.notice, heard_at(mind, sitting)
    lines = (Line(m.teller or mind.name, m.news) for m in heard)
    talk, said, opinion = Transcript(tuple(lines)), None, None
    chair = "You are chairing" if notice.chair == mind.name else f"{notice.chair} is chairing"
    scene = f"{chair} a meeting at {notice.place}. The subject: {notice.about}\n"
    scene += "Speak as yourself, plainly, in under 25 words."
    to = sitting.to
    if sitting.stage == "reply" and not to:
        others = dict.fromkeys(line.speaker for line in talk.lines[1:] if line.speaker != mind.name)
        options = {f"answer {name}": name for name in [*others][-_SPEECHES_WEIGHED:]}
        to = (
            await turn.choose_act(thought, scene, talk, {**options, "keep quiet": ""})
            if options
            else ""
        )
    if to or sitting.stage != "reply":
        stake = _stake(thought, sitting)
        if sitting.stage == "view" and notice.options:
            # Left to find its side as it speaks, a model agrees with whoever spoke last.
            opinion = await _take_a_side(thought, sitting, stake)
        stand = f'Argue for this, whatever others say: "{opinion.choice}". ' if opinion else ""
        said = await turn.speak(
            thought,
            scene,
            talk,
            Act("ask") if sitting.stage == "open" else CHAT,
            direction=_DIRECTIONS[sitting.stage].format(to=to, stand=stand),
            memories=() if sitting.stage == "open" else stake,
        )

    def land(at: Landing) -> None:
        if opinion:
            text = f'On "{notice.about}" I want: {opinion.choice}.'
            origin = (memory.id for memory in opinion.memories), None, sitting.conversation
            at.link(
                opinion, at.mind.remember(at.now, "plan", "inferred", text, NOTABLE, *origin).id
            )
        if said:
            at.memory = remember_saying(at, said.words, sitting).id
            at.addressed = to

    return land


async def vote(thought: Thought) -> Outcome:
    sitting = Sitting.of(thought.details)
    notice, asked = sitting.notice, _question(sitting)
    # Its own stake counts as the best, so that no number of speeches can crowd it out.
    given = *_stake(thought, sitting), *_speeches(thought.mind, sitting)
    decision = await decide(thought, replace(asked, given=given, where=lambda _: False))

    def land(at: Landing) -> None:
        decision.keep(at, at.mind, f'On "{notice.about}" I voted: {decision.choice}.', NOTABLE)

    return land


def ballot(about: str) -> tuple[str, str]:
    return f'A meeting votes on this: "{about}"', "How do you vote?"


def stake_in(mind: Mind, about: str) -> int:
    """How much it remembers that is near to the subject."""
    return sum(m.importance for m in mind.stream.near(mind.commons.embed(about), BEARS_ON))


def remember_saying(at: Landing, words: str, sitting: Sitting) -> Memory:
    text, quote = f'At the meeting I said: "{words}"', Quote("remark", words)
    return at.mind.remember(
        at.now,
        "conversation",
        "done",
        text,
        ROUTINE,
        conversation=sitting.conversation,
        quote=quote,
    )


def remember_hearing(mind: Mind, said: Memory) -> None:
    text = f'At the meeting {said.resident} said: "{said.news}"'
    origin = said.resident, said.conversation
    mind.remember(
        said.time, "conversation", "heard", text, ROUTINE + 1, (), *origin, quote=said.quote
    )


def _question(sitting: Sitting) -> Situation:
    notice = sitting.notice

    def is_a_stake(memory: Memory) -> bool:
        its_notice = memory.source == "announced" and f'"{notice.about}"' in memory.text
        of_the_meeting = its_notice or memory.conversation == sitting.conversation
        return not of_the_meeting and memory.kind != "plan" and memory.importance > ROUTINE

    asked = *ballot(notice.about), notice.options
    return Situation("vote", *asked, (notice.about,), where=is_a_stake)


def _stake(thought: Thought, sitting: Sitting) -> list[Memory]:
    """The side that it has taken here, if any, and what it remembers of the subject."""
    side = [memory for memory in _of_the_meeting(thought.mind, sitting) if not memory.quote]
    return [*side, *bearing_on(thought, thought.mind, _question(sitting))]


async def _take_a_side(thought: Thought, sitting: Sitting, stake: list[Memory]) -> Decision:
    """A small model sees which side is its own only once it has spelt out what would follow."""
    asked, notes = _question(sitting), [f"- {memory.text}" for memory in stake[::-1]]
    text = "\n".join([persona(thought.mind), *notes, f'Proposed: "{sitting.notice.about}"'])
    system = "Say in a few words what the proposal would mean for this person."
    prompt = Prompt("stake", system, text, (Blank("then", _IF_DONE, sentences=1),), _WOULD_FOLLOW)
    if stake and len(asked.options) == len(FOR_AND_AGAINST):
        then = await thought.ask(Question(prompt, lambda a: f"{_IF_DONE} {a['then']}", ""))
        asked = replace(asked, text=f"{asked.text} {as_sentence(then)}" if then else asked.text)
    return await decide(thought, replace(asked, kind="opinion", question=_SUITS))


def heard_at(mind: Mind, sitting: Sitting) -> list[Memory]:
    """Its own words too, oldest first."""
    return [memory for memory in _of_the_meeting(mind, sitting) if memory.quote]


def _of_the_meeting(mind: Mind, sitting: Sitting) -> list[Memory]:
    since = takewhile(lambda m: m.time >= sitting.notice.start, mind.stream.newest_first())
    return [memory for memory in since if memory.conversation == sitting.conversation][::-1]


def _speeches(mind: Mind, sitting: Sitting) -> list[Memory]:
    """The first that each of the others made, or a fair sample of those. The latest first."""
    first: dict[str, Memory] = {}
    for memory in heard_at(mind, sitting):
        if memory.teller and memory.teller != sitting.notice.chair:
            first.setdefault(memory.teller, memory)
    count = min(len(first), _SPEECHES_WEIGHED)
    kept = mind.chance("speeches", sitting.conversation).sample([*first.values()], count)
    return sorted(kept, key=lambda memory: -memory.id)


def _is_a_meeting(words: str) -> Question[str]:
    system = "Say what the gathering is for: a discussion of some matter, or anything else."
    examples = {
        "Give a concert at the hall on Sunday night.": "anything else",
        "Get the tenants together on Friday to decide about the rent.": "discussion",
        "Invite everyone to a supper, to meet and chat.": "anything else",
        "Ask some customers in at noon, to hear what they make of the new menu.": "discussion",
    }
    blank = Blank("purpose", choices=("discussion", "anything else"))
    return choice("meeting", system, examples, words, blank, "anything else")


def _subject(words: str) -> Question[dict[str, str]]:
    prompt = Prompt(
        task="meeting",
        system="Give the question before the meeting, and say whether it ends in a vote.",
        earlier=(
            (
                "Get the tenants together on Friday to decide about a rent strike.",
                "Question: Should the tenants hold a rent strike?\nEnds in: a vote",
            ),
            (
                "Ask some customers in at noon, to hear what they make of the new menu.",
                "Question: What do you make of the new menu?\nEnds in: talk only",
            ),
        ),
        text=words,
        blanks=(
            Blank("about", "Question:", sentences=1),
            Blank("vote", "Ends in:", ("a vote", "talk only")),
        ),
    )
    return Question(prompt, dict, {}, reusable=True)
