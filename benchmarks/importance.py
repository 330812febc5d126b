"""Whether ratings use the scale: `python benchmarks/importance.py [MODEL]`, for a local model."""

import asyncio
import sys

from townsfolk.mind.importance import importance_of
from townsfolk.models.base import Model
from townsfolk.models.choose import load_model

# None of these is among the question's own examples.
ROUTINE = (
    *("making the bed", "washing the dishes", "eating lunch", "reading the newspaper"),
    *("sweeping the shop floor", "walking the dog", "answering emails", "watering the plants"),
    *("Tom Hale was buying bread.", "Sara Lund was waiting for the bus."),
)
LIFE_EVENTS = (
    *("My wife has asked for a divorce.", "I have been diagnosed with cancer."),
    *("My daughter was born this morning.", "I was sacked after twenty years."),
    *("My house has burned down.", "I have been accepted by the university."),
    *("My mother has died.", "I have won the lottery.", "My partner proposed to me."),
    "My son has been arrested.",
)


async def report(model: Model) -> None:
    for texts, low, high in ((ROUTINE, 1, 3), (LIFE_EVENTS, 7, 10)):
        questions = [importance_of(text) for text in texts]
        answers = await asyncio.gather(*(model.answer(q.prompt, 0) for q in questions))
        ratings = [q.read(answer.values) for q, answer in zip(questions, answers, strict=True)]
        print(dict(zip(texts, ratings, strict=True)))
        print(f"{sum(low <= r <= high for r in ratings)} of {len(texts)} from {low} to {high}.")


if __name__ == "__main__":
    asyncio.run(report(load_model(sys.argv[1] if sys.argv[1:] else "embedded")))
