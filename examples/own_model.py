"""A model of your own: anything with a `name` and an `answer`. This one needs no weights."""

import random

from townsfolk import Answer, Prompt, Town


class Gardener:
    """Whatever it is asked, it thinks of the garden."""

    name = "gardener"

    async def answer(self, prompt: Prompt, seed: int) -> Answer:
        # A real one would send `prompt.messages()` somewhere, and fill each blank from the reply.
        chance, values = random.Random(seed), {}
        for blank in prompt.blanks:
            plant = chance.choice(["beans", "roses", "leeks", "onions", "pears", "marrows"])
            if blank.choices:
                values[blank.name] = chance.choice(blank.choices)
            elif blank.sentences:
                values[blank.name] = f"{blank.start} the {plant} are coming on well."
            else:
                values[blank.name] = f"watering the {plant}"
        return Answer(values, input_tokens=len(prompt.transcript()) // 4)


town = Town.create("gardeners.db", "alderford", model=Gardener(), embedder="dummy")
town.run("2h", model=Gardener())
print(list(town.export("actions"))[-1]["activity"], town.stats()["models"])
