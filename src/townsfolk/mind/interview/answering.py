"""Answering an interviewer, from memory alone."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from townsfolk.language.grammar import as_you
from townsfolk.language.names import invents_a_name
from townsfolk.language.sentences import own_turn, start_of
from townsfolk.mind import answers
from townsfolk.mind.dialogue.disclosure import disclosure
from townsfolk.mind.dialogue.trust import Rapport, rapport
from townsfolk.mind.interview import sources
from townsfolk.mind.interview.questionnaire import closed_question
from townsfolk.mind.interview.questions import Asked, bearing_on
from townsfolk.mind.memory import Memory
from townsfolk.mind.perception import located
from townsfolk.mind.state import Mind
from townsfolk.mind.summary import self_description
from townsfolk.mind.temper import MANNERS
from townsfolk.mind.thought import Question, Thought
from townsfolk.mind.voice import recollections, within_budget
from townsfolk.models.base import Blank, Prompt
from townsfolk.text import as_sentence
from townsfolk.world.clock import say_clock, say_date

__all__ = ["Asked", "Reply", "answer", "answer_from"]
_EARLIER_TURNS, _MANY = 4, 6
_NO_RAPPORT = Rapport()


@dataclass(frozen=True)
class Reply:
    text: str
    by: Literal["model", "rule", "fallback"]
    memories: tuple[Memory, ...] = ()
    confided: bool = False


async def answer(thought: Thought, asked: Asked) -> Reply:
    mind, question = thought.mind, asked.question
    if not asked.choices and (admission := disclosure(question, mind)):
        return Reply(admission, "rule")
    memories, denial = bearing_on(thought, asked)
    bounded = mind.identity.sources and not denial
    if bounded and await sources.is_beyond(thought, asked, memories):
        denial = "I know nothing about that."
    by: Literal["model", "rule"] = "model" if thought.has_asked else "rule"
    # With nothing to go on, a small model plays along one time in five.
    if denial and not asked.choices:
        return Reply(denial, by)
    if denial and (no := next((c for c in asked.choices if c.casefold() == "no"), None)):
        return Reply(no, by)
    if asked.choices or asked.offer:
        return await answer_from(thought, asked, memories)
    return await answer_from(
        thought, asked, memories, await rapport(thought, asked.role, asked.earlier, question)
    )


async def answer_from(
    thought: Thought, asked: Asked, memories: list[Memory], terms: Rapport = _NO_RAPPORT
) -> Reply:
    memories = [terms.telling] if terms.telling else within_budget([*memories, *terms.told])
    # In the order that they were made, so that a correction comes after what it corrects.
    in_order = sorted(memories, key=lambda memory: memory.id)
    about = thought.mind, thought.now, asked, in_order
    text = await thought.ask(closed_question(*about) if asked.offer else _question(*about, terms))
    return Reply(
        text or "", "model" if text else "fallback", tuple(memories), bool(text and terms.telling)
    )


def _occupied(mind: Mind, now: datetime) -> str:
    doing = [entry for entry in (*mind.state.plan, *mind.state.revisions) if entry.covers(now)]
    return "".join(f" You are {located(mind, e.activity, e.place)}." for e in doing[-1:])


def _question(
    mind: Mind, now: datetime, asked: Asked, memories: list[Memory], terms: Rapport
) -> Question[str | None]:
    me, them = mind.identity.first_name, as_sentence(asked.role or "Visitor").rstrip(".")
    remembered = [f"- {text}" for text in recollections(memories, now, mind.identity)]
    # Told to be rude, a small model answers no to whatever it is asked.
    manner = "" if asked.choices else MANNERS[mind.state.temper].direction
    lines = [
        f"You are {self_description(mind)} {manner}".strip(),
        f"It is {say_clock(now)} on {say_date(now)}.{_occupied(mind, now)}",
        *(["You remember:", *remembered] if memories else []),
        *(
            f'{them}: "{question}"\n{me}: "{reply}"'
            for question, reply in asked.earlier[-_EARLIER_TURNS:]
        ),
        f'{them}: "{asked.question}"',
    ]
    start = ""
    if terms.telling:
        secret = terms.telling.confidence
        lines.append(f"(You trust them now. Tell them your secret: {as_you(secret)})")
        start = f"There's something I haven't said. {start_of(secret, 5)}"
    elif terms.guarded:
        lines.append("(You feel judged. Answer in a few guarded words, and give nothing away.)")
    ruth = "You are Ruth Bell, 58. A dressmaker.\n"
    examples: tuple[tuple[str, str], ...]
    if asked.choices:
        blank = Blank("answer", choices=asked.choices)
        seen = f"{ruth}You remember:\n- Ned Cole was eating lunch at Bell Inn.\n"
        examples = (
            (f'{seen}Visitor: "Do you know of Ned Cole?"', "yes"),
            (f'{seen}Visitor: "Have you heard that Ned Cole is ill?"', "no"),
            (
                f"{ruth}You remember:\n- Ann Roy told you: Bill is selling his farm.\n"
                'Visitor: "Have you heard that Bill Hart is selling up?"',
                "yes",
            ),
            (f'{ruth}Visitor: "Do you sew by day or by night?"', "by day"),
        )
    else:
        # An account of a day takes longer than a fact.
        length = 1 if terms.guarded else 4 if len(memories) > _MANY else 2
        blank = Blank("answer", f'{me}: "', sentences=length, start=start)
        changed = (
            f"{ruth}It is 9am on Monday, July 7.\nYou remember:\n"
            "- (Friday, February 7) Ann Roy told you: Ned Cole studies law at the college.\n"
            "- (Monday, May 12) Ned Cole gave that up yesterday, and is apprenticed to a potter."
            ' ("yesterday" then meant Sunday, May 11.)\n'
        )
        examples = (
            (f'{changed}Visitor: "What does Ned study?"', 'Ruth: "He is learning pottery now."'),
            (
                f'{changed}Visitor: "What did Ned do before, and when did he stop?"',
                'Ruth: "He studied law, until May 11."',
            ),
            (f'{ruth}Visitor: "Who won the boat race?"', 'Ruth: "I don\'t know."'),
            (f'{ruth}Visitor: "What is your trade?"', 'Ruth: "I\'m a dressmaker."'),
        )
    prompt = Prompt(
        task="interview",
        system=(
            "Answer as the person described, briefly, from who you are and what you remember. "
            "Memories are listed oldest first, and where they disagree the latest is true now. "
            "Invent no names or events. If you do not remember something, say that you don't know."
        ),
        earlier=examples,
        text="\n".join(lines),
        blanks=(blank,),
        memories=tuple(remembered[1:]),
    )

    def read(values: dict[str, str]) -> str:
        if asked.choices:
            return values["answer"]
        spoken = own_turn(values["answer"], them, me)
        english = mind.commons.settings.in_english
        if not spoken.strip(' "') or (english and invents_a_name(spoken, prompt.text)):
            raise answers.UnusableAnswerError
        return as_sentence(spoken.strip(' "'))

    return Question(prompt, read, None)
