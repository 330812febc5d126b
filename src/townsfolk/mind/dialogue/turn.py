"""One turn of talk, with anyone: a speech act, and then the words for it.

A speaker's prompt is its persona, the scene and the whole talk. From turn to turn it only grows
at the end, so a model that caches reads just what is new.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from townsfolk.language.names import first_name_of
from townsfolk.language.sentences import own_turn, repeats, statements
from townsfolk.mind.acts import Act
from townsfolk.mind.answers import UnusableAnswerError
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import BEARS_ON, Question, Thought
from townsfolk.mind.transcript import CHAT, Line, Transcript
from townsfolk.mind.voice import persona, recollections, within_budget
from townsfolk.models.base import LISTENER, Blank, Prompt
from townsfolk.text import as_sentence

T = TypeVar("T")
WORD_FOR_WORD = 24
"""The lines that a summary always leaves: twelve exchanges."""
_HARKS_BACK = 0.15


async def speak(
    thought: Thought,
    scene: str,
    talk: Transcript,
    act: Act = CHAT,
    *,
    direction: str = "",
    to: str = "",
    memories: Sequence[Memory] | None = None,
    sentences: int = 2,
    start: str = "",
    task: str = "speech",
    temperature: float = 0.6,
    mind: Mind | None = None,
    attentive: bool = False,
) -> Line | None:
    """The speaker's next line, or None if the model fails.

    `scene` must not change during a talk. `direction` says what to do with this turn, and
    `memories` are those to show, if not what the last line calls to mind. An `attentive` speaker
    is also shown again what it was told earlier, if the last line asks about that.
    """
    mind = mind or thought.mind
    me, names = mind.identity.first_name, {mind.name, to, *(line.speaker for line in talk.lines)}
    labels = [label for name in names if name for label in (name, first_name_of(name))]
    if memories is None:
        memories = called_to_mind(thought, talk, mind=mind)
    seen = " ".join([scene, *(line.aside for line in talk.of(mind.name))])
    shown = [m for m in recollections(memories, thought.now, mind.identity) if m not in seen]
    recalled = ["You remember:", *(f"- {text}" for text in shown)] if shown else []
    recalled += _harked_back_to(mind, talk) if attentive else []

    def read(answer: dict[str, str]) -> str:
        if not (words := own_turn(answer["words"], *labels)):
            raise UnusableAnswerError
        return as_sentence(words)

    async def line(direction: str, temperature: float) -> Line | None:
        aside = "\n".join([*recalled, *([f"({direction})"] if direction else [])])
        blank = Blank("words", f'{me}: "', sentences=sentences, start=start)
        prompt = prompt_for(mind, task, scene, talk, aside, blank)
        prompt = replace(prompt, temperature=temperature, memories=tuple(shown))
        words = await thought.ask(Question(prompt, read, ""), mind)
        return Line(mind.name, words, act, to, aside) if words else None

    said = await line(direction, temperature)
    if said and repeats(said.words, [earlier.words for earlier in talk.lines]):
        return await line(f"{direction} Do not repeat what has been said.".strip(), 0.9) or said
    return said


def _harked_back_to(mind: Mind, talk: Transcript) -> list[str]:
    """A small model overlooks what was said many turns ago, unless it stands by the question."""
    if not talk.lines:
        return []
    last = talk.lines[-1]
    told = (s for line in talk.of(last.speaker)[:-1] for s in statements(line.words))
    near = {s: mind.likeness(last.words, s) for s in told}
    best = [s for s in sorted(near, key=lambda s: -near[s])[:2] if near[s] >= _HARKS_BACK]
    return [f'{last.speaker} told you earlier: "{said}"' for said in best[::-1]]


async def choose_act(
    thought: Thought,
    scene: str,
    talk: Transcript,
    options: Mapping[str, T],
    mind: Mind | None = None,
    aside: str = "",
) -> T:
    """What it does with its turn. Each option finishes "I ...", and the last is the default."""
    mind = mind or thought.mind
    question = f"{aside} (What do you do now: {', or '.join(options)}?)".strip()
    prompt = prompt_for(mind, "turn", scene, talk, question, Blank("choice", "I", tuple(options)))
    asked = Question(replace(prompt, temperature=0.8), lambda a: a["choice"], [*options][-1])
    # It still goes first if a player waits, but the player is not shown it.
    waiting = LISTENER.set(LISTENER.get() and (lambda _: None))
    try:
        return options[await thought.ask(asked, mind)]
    finally:
        LISTENER.reset(waiting)


def called_to_mind(
    thought: Thought,
    talk: Transcript,
    count: int = 2,
    where: Callable[[Memory], bool] = lambda _: True,
    mind: Mind | None = None,
    bearing: float = BEARS_ON,
) -> list[Memory]:
    """The memories that bear on the last line, besides what its persona says."""
    mind = mind or thought.mind
    if not talk.lines:
        return []
    known = persona(mind)
    found = thought.recall(
        talk.lines[-1].words, count, lambda m: m.text not in known and where(m), mind, bearing
    )
    return within_budget(found)


async def condensed(thought: Thought, talk: Transcript, keep: int = WORD_FOR_WORD) -> Transcript:
    """Once there are twice `keep` lines, all but the last `keep` go into the summary.

    Many go at once, since the next prompt must then be read afresh.
    """
    if len(talk.lines) < 2 * keep:
        return talk
    old = [f'{line.speaker}: "{line.words}"' for line in talk.lines[:-keep]]
    prompt = Prompt(
        task="recap",
        system=(
            "Sum up this conversation for someone who must carry it on. Keep each person's name, "
            "what they said of themselves, and any figures, evidence or promises."
        ),
        text="\n".join(filter(None, [talk.summary, *old])),
        blanks=(Blank("summary", "Summary:", sentences=6),),
    )
    summary = await thought.ask(Question(prompt, lambda a: a["summary"], talk.summary))
    return Transcript(talk.lines[-keep:], summary)


def prompt_for(
    mind: Mind, task: str, scene: str, talk: Transcript, aside: str, blank: Blank
) -> Prompt:
    """The talk as this speaker has it, ending with `aside`."""
    earlier: list[tuple[str, str]] = []
    heard = [f"(Earlier in this conversation: {talk.summary})"] if talk.summary else []
    for line in talk.lines:
        if line.speaker == mind.name:
            earlier.append((_cue(heard, line.aside), f'{mind.identity.first_name}: "{line.words}"'))
            heard = []
        else:
            heard.append(f'{line.speaker}: "{line.words}"')
    system = f"{persona(mind)}\n{scene}".strip()
    return Prompt(task, system, _cue(heard, aside), (blank,), tuple(earlier))


def _cue(heard: list[str], aside: str) -> str:
    return "\n".join(filter(None, [*heard, aside])) or "(Speak.)"
