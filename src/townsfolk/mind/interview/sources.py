"""Source texts as the bounds of what a resident knows."""

from __future__ import annotations

from collections.abc import Sequence

from townsfolk.language.names import names_and_years
from townsfolk.language.phrases import SMALL_TALK
from townsfolk.mind.interview.questions import Asked
from townsfolk.mind.memory import Memory
from townsfolk.mind.state import Mind
from townsfolk.mind.thought import Question, Thought
from townsfolk.mind.voice import recollections
from townsfolk.models.base import Blank, Prompt
from townsfolk.text import words

_PLAINLY_COVERED = 0.65


async def is_beyond(thought: Thought, asked: Asked, memories: Sequence[Memory]) -> bool:
    """Whether the question names something unheard of, or nothing that it knows answers it.

    Asked anyway, a model would answer from its own knowledge, which has no such bounds.
    """
    mind, identity, question = thought.mind, thought.mind.identity, asked.question
    texts = (identity.name, identity.persona, *(m.text for m in mind.stream.oldest_first()))
    known = {*words(" ".join([*texts, *mind.state.known])), str(mind.commons.start.year)}
    if mind.commons.settings.in_english and not names_and_years(question) <= known:
        return True
    if SMALL_TALK.search(question):
        return False
    vector = mind.commons.embed(asked.in_full)
    if any(mind.stream.vector(memory) @ vector >= _PLAINLY_COVERED for memory in memories):
        return False
    notes = recollections(memories, thought.now, identity, addressed=False)
    return not notes or not await thought.ask(_is_covered(asked.in_full, notes))


def _is_covered(question: str, notes: tuple[str, ...]) -> Question[bool]:
    wool = "Notes:\nI sell wool at the fair in June.\nI have two sons, and the elder is a sailor.\n"
    mill = "Notes:\nThe mill burned because a lamp fell.\n"
    prompt = Prompt(
        task="bounds",
        system="Say whether the notes tell of what the question asks about: covered or missing.",
        earlier=(
            (f"{wool}Question: Do you have any children?", "covered"),
            (f"{wool}Question: Is nylon better than wool?", "missing"),
            (f"{mill}Question: Did the fire engines come to the mill?", "missing"),
            (f"{mill}Question: What caused the blaze?", "covered"),
            (f"{wool}Question: When did you retire?", "missing"),
            (f"{wool}Question: How do you earn your living?", "covered"),
        ),
        text="\n".join(["Notes:", *notes, f"Question: {question}"]),
        blanks=(Blank("verdict", choices=("covered", "missing")),),
        memories=notes[1:],
    )
    return Question(prompt, lambda answer: answer["verdict"] == "covered", False)


def cited(mind: Mind, said: str, memories: Sequence[Memory]) -> list[tuple[str, str]]:
    """Of the passages that it was given, as (title, passage), those that its answer draws on."""
    titles = {text: source.title for source in mind.identity.sources for text in source.passages}
    stems = mind.commons.stems
    shared = {m.text: len(stems(m.text) & stems(said)) for m in memories if m.text in titles}
    best = max([1, *shared.values()])
    drawn_on = sorted(
        (text for text in shared if shared[text] >= 0.6 * best), key=lambda t: -shared[t]
    )
    return [(titles[text], text) for text in drawn_on]
