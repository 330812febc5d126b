"""What a survey reads, beside the least that it could: `python benchmarks/survey_tokens.py`.

A hundred shipped customers answer ten closed questions. The default model's tokenizer and template
are used, and the product's own account of the cache, but no weights: every option gets even odds.
"""

import tempfile
from pathlib import Path

from survey import hundred_customers

from townsfolk import Town
from townsfolk.models.base import Answer, Prompt
from townsfolk.models.choose import embedded_source
from townsfolk.models.embedded.backend import OPENVINO, Weighed, Writing, Written
from townsfolk.models.embedded.chat import Chat, chat_in
from townsfolk.models.embedded.model import EmbeddedModel
from townsfolk.models.embedded.on_openvino import OpenVino, _CacheTally
from townsfolk.models.embedded.sources import runnable
from townsfolk.models.roster import Choice
from townsfolk.study.questions import Question
from townsfolk.study.survey import survey

AGREE = "strongly disagree|disagree|neither|agree|strongly agree"
ASKED = {
    "How often do you buy a hot drink on your way to work?": "never|monthly|weekly|daily",
    "Which of these matters most when you choose a cafe?": "price|speed|quality|the staff",
    "Would you order through an app if it saved you from queueing?": "yes|no",
    "How far do you agree that coffee has become too expensive?": AGREE,
    "How far do you agree that paying in cash should always be possible?": AGREE,
    "How satisfied are you with the cafes near you?": "dissatisfied|neutral|satisfied",
    "Where do you usually eat your lunch?": "at home|in the office|out of doors|cafe",
    "Have you ever complained to a shop in writing?": "yes|no",
    "How likely are you to join a loyalty scheme this year?": "unlikely|perhaps|likely|certain",
    "What do you drink most?": "coffee|tea|water|juice|something else",
}


class Counting:
    """A back end that has only a cache."""

    slots, room = OpenVino.slots, OpenVino.room

    def __init__(self, chat: Chat) -> None:
        self.chat, self.block, self._cache = chat, OpenVino.block, _CacheTally()

    def can_share(self, opening: list[int]) -> bool:
        return True

    async def write(self, writing: Writing) -> Written:
        raise AssertionError("a closed question writes nothing")

    async def weigh(self, tokens: list[int], candidates: list[int]) -> Weighed:
        cached = self._cache.held(tokens)
        self._cache.add(tokens)
        return Weighed(dict.fromkeys(candidates, 1.0), cached)


class Recording:
    name = "counting"

    def __init__(self, chat: Chat) -> None:
        self._model, self.calls = EmbeddedModel(Counting(chat)), list[tuple[Prompt, Answer]]()

    async def answer(self, prompt: Prompt, seed: int) -> Answer:
        self.calls.append((prompt, answer := await self._model.answer(prompt, seed)))
        return answer


def main() -> None:
    chat = chat_in(runnable(embedded_source("embedded"), OPENVINO))
    assert chat
    model = Recording(chat)
    questions = [Question.model_validate({"question": q, "choices": c}) for q, c in ASKED.items()]
    with tempfile.TemporaryDirectory() as folder:
        town = hundred_customers(Path(folder))
        world = Town.create(Path(folder) / "world.db", town, model="dummy").path
        survey(world, questions, Choice(model))
    # All but the first line of the system text is the persona and the memories.
    known = {(p.resident, line) for p, _ in model.calls for line in p.system.split("\n")[1:]}
    personas = sum(len(chat.encode(line)) for _, line in known)
    asked = sum(len(chat.encode(prompt.text)) for prompt, _ in model.calls)
    uncached = sum(answer.input_tokens - answer.cached_tokens for _, answer in model.calls)
    print(
        f"{len(model.calls):,} calls read {uncached:,} uncached tokens, which is "
        f"{uncached / (personas + asked):.2f} times the {personas:,} of the personas and memories "
        f"and the {asked:,} of the questions."
    )


if __name__ == "__main__":
    main()
