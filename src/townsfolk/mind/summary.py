"""The self-summary: who the author says a resident is, and how its life has been going."""

from __future__ import annotations

from collections.abc import Sequence

from townsfolk.mind import answers
from townsfolk.mind.thought import Question, Thought
from townsfolk.mind.voice import recollections, within_budget
from townsfolk.models.base import Blank, Prompt


async def summarise(thought: Thought, insights: Sequence[str] = ()) -> str:
    """The paper's three parts: character, daily occupation, and feeling about recent progress."""
    identity = thought.mind.identity
    queries = ("my daily work", f"my progress: {identity.goal}")
    recalled = (
        memory
        for query in queries
        for memory in thought.recall(query, 1, lambda m: m.kind not in ("seed", "plan"))
    )
    shown = recollections(within_budget(dict.fromkeys(recalled)), thought.now, identity)
    notes = tuple(dict.fromkeys([*shown, *insights[:2]]))
    if not notes:
        return thought.mind.state.summary
    name = identity.first_name

    def read(answer: dict[str, str]) -> str:
        doing = answers.statement(f"Lately {name} has been {answer['doing']}")
        return f"{doing} {answers.statement(f'{name} feels ' + answer['feeling'])}"

    prompt = Prompt(
        task="summary",
        system="From a person's notes, say in a few words how their life has been going.",
        earlier=(
            (
                "Ruth's notes:\n- I was sewing a gown at home.\n"
                "- I am slow because I want it to be perfect.",
                "Lately Ruth has been absorbed in sewing a gown\nRuth feels anxious about the gown",
            ),
        ),
        text=f"{name}'s notes:\n" + "\n".join(f"- {note}" for note in notes),
        blanks=(Blank("doing", f"Lately {name} has been"), Blank("feeling", f"{name} feels")),
        temperature=0.3,
        memories=notes[1:],
    )
    return await thought.ask(Question(prompt, read, thought.mind.state.summary))
