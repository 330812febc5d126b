import asyncio
import itertools

from stories import Scripted

from townsfolk.mind.acts import Act
from townsfolk.mind.dialogue import turn
from townsfolk.mind.thought import Think, Thought
from townsfolk.mind.transcript import Line, Transcript
from townsfolk.models.dummy import DummyEmbedder
from townsfolk.store import file
from townsfolk.study.lens import Lens

SCENE = "You are talking with Priya."


class Direct:
    def __init__(self, model):
        self.model, self.seeds = model, itertools.count()

    async def answer(self, key, resident, prompt):
        return await self.model.answer(prompt, next(self.seeds))

    def remembered(self, digest):
        return None

    def tally(self, task, unusable):
        pass


def thought_of(town, name, model):
    with file.reading(town.path) as connection:
        lens = Lens(connection, DummyEmbedder().embed)
        now = lens.moment(None)
        return Thought(
            Think("heed", now), now, lens.mind(name, lens.step(now)), None, Direct(model)
        )


def chat(thought, *questions):
    async def session():
        talk = Transcript()
        for question in questions:
            talk = talk.plus(Line("Priya", question))
            talk = await turn.condensed(thought, talk.plus(await turn.speak(thought, SCENE, talk)))
        return talk

    return asyncio.run(session())


def counting():
    numbers = itertools.count()
    return lambda *_: f"Answer {next(numbers)}."


def test_a_prompt_only_grows_at_its_end_and_shows_a_memory_once(make):
    model = Scripted(speech=counting())
    chat(thought_of(make(), "Bram Ødegård", model), "Who is your boss?", "Asha Noakes?", "Hello?")
    first, second, third = (prompt.messages() for prompt in model.prompts)
    assert second[: len(first)] == first and third[: len(second)] == second
    assert model.prompts[-1].transcript().count("Asha Noakes is my boss") == 1


def test_a_long_talk_keeps_twelve_exchanges_and_a_summary_of_the_rest(make):
    model = Scripted(speech=counting(), recap="Priya keeps bees.")
    chat(thought_of(make(), "Cleo Wynn", model), *(f"Question {n}?" for n in range(26)))
    [recap] = (prompt for prompt in model.prompts if prompt.task == "recap")
    last = model.prompts[-1].transcript()
    assert "Priya keeps bees." in last
    assert all((f"Question {n}?" in recap.text) != (f"Question {n}?" in last) for n in range(26))
    assert all(f"Question {n}?" in last for n in range(13, 26))


def test_what_one_speaker_had_in_mind_is_in_no_other_prompt(make):
    model = Scripted()
    talk = Transcript((Line("Bram Ødegård", "Good day.", aside="- You owe ninety pounds."),))
    said = asyncio.run(turn.speak(thought_of(make(), "Cleo Wynn", model), SCENE, talk, Act("ask")))
    assert said.act.kind == "ask"
    assert "Good day." in model.prompts[0].text and "ninety" not in model.prompts[0].transcript()


def test_a_speaker_who_repeats_itself_is_asked_once_more(make):
    replies = iter(["The mill grinds all day.", "The mill grinds all day.", "I am tired of it."])
    model = Scripted(speech=lambda *_: next(replies))
    talk = chat(thought_of(make(), "Cleo Wynn", model), "How is work?", "And otherwise?")
    assert talk.lines[-1].words == "I am tired of it."
