"""A choice follows from what is remembered, and its record says what that was."""

import asyncio
import itertools
from collections import Counter
from datetime import datetime

import pytest

from townsfolk.mind.decide import Situation, decide
from townsfolk.mind.identity import Identity
from townsfolk.mind.memory import Quote, Stream
from townsfolk.mind.settings import Retrieval, Settings
from townsfolk.mind.state import Commons, Mind, MindState
from townsfolk.mind.thought import Think, Thought
from townsfolk.models.base import TOO_LONG, Answer
from townsfolk.models.dummy import DummyEmbedder
from townsfolk.world.clock import Hours
from townsfolk.world.places import Atlas

NOW = datetime(2026, 5, 4, 9)
INVITED = Situation(
    "attend",
    "Ned Cole invites you to a poetry evening.",
    "Do you go?",
    ("go", "stay away"),
    about=("poetry evening", "Ned Cole"),
)
SIGHTINGS = [f"Ned Cole was counting crate {n}." for n in range(200)]


class Answering:
    def __init__(self, reply):
        self.reply, self.prompts = reply, []

    async def answer(self, key, resident, prompt):
        self.prompts.append(prompt)
        return self.reply(prompt)

    def remembered(self, digest):
        return None

    def tally(self, task, unusable):
        pass


def with_odds(go):
    def reply(prompt):
        chance = go(prompt) if callable(go) else go
        return Answer({"choice": "go"}, odds={"choice": {"go": chance, "stay away": 1 - chance}})

    return Answering(reply)


def mind_with(*memories, seed=0, method="hybrid"):
    people = {n: Identity(n, "A clerk.", n, Hours(420, 1320)) for n in ("Kit Marlow", "Ned Cole")}
    settings, ids = Settings(Retrieval(method=method)), itertools.count(1)
    commons = Commons(Atlas([]), people, settings, seed, NOW, DummyEmbedder().embed, ids)
    mind = Mind(people["Kit Marlow"], commons, MindState(), Stream())
    for text in memories:
        mind.remember(NOW, "observation", "seen", text, 1 if text in SIGHTINGS else 5)
    return mind


def decided(mind, model, situation=INVITED, **options):
    thought = Thought(Think("heed", NOW), NOW, mind, None, model)
    decision = asyncio.run(decide(thought, situation, **options))
    assert thought.decisions == [decision]
    return decision


@pytest.mark.parametrize("method", ["hybrid", "paper"])
def test_a_dislike_and_a_grudge_reach_the_prompt_past_two_hundred_sightings(method):
    reasons = ["I hate poetry.", "Ned Cole cheated my mother."]
    model = with_odds(0.5)
    decision = decided(mind_with(*reasons, *SIGHTINGS, method=method), model)
    assert all(reason in model.prompts[0].text for reason in reasons)
    shown = [line for line in model.prompts[0].text.splitlines() if line.startswith("- ")]
    assert len(shown) == len(decision.memories) < 8
    assert all(any(memory.text in line for line in shown) for memory in decision.memories)


def test_having_been_told_things_by_someone_does_not_bury_what_is_known_of_them():
    mind = mind_with("Ned Cole cheated my mother.")
    for n in range(20):
        news = Quote("news", f"Barge {n} has sunk.")
        text = f"Ned Cole told me: {news.words}"
        mind.remember(NOW, "conversation", "heard", text, 7, (), "Ned Cole", quote=news)
    assert mind.stream[0] in decided(mind, with_odds(0.5)).memories


def test_a_confidence_is_in_no_choice():
    mind, secret = mind_with(), Quote("confidence", "I write poetry.")
    mind.remember(NOW, "seed", "seeded", "A secret: I write poetry.", 9, quote=secret)
    assert not decided(mind, with_odds(0.5)).memories


def test_people_vary_where_it_is_close_and_never_against_a_strong_reason():
    def choices(go):
        return Counter(decided(mind_with(seed=n), with_odds(go)).choice for n in range(60))

    assert 15 < choices(0.5)["go"] < 45
    assert choices(0.1) == {"stay away": 60}
    assert choices(0.9) == {"go": 60}


def test_a_model_that_gives_no_odds_is_asked_once_and_taken_at_its_word():
    model = Answering(lambda _: Answer({"choice": "go"}))
    decision = decided(mind_with(), model)
    assert (decision.choice, decision.odds, decision.by) == ("go", None, "model")
    assert [blank.choices for prompt in model.prompts for blank in prompt.blanks] == [
        ("go", "stay away")
    ]


def test_a_model_that_fails_leaves_the_safe_course_and_says_so():
    decision = decided(mind_with("I love poetry."), Answering(lambda _: Answer({"choice": "?"})))
    assert (decision.choice, decision.by, decision.memories) == ("stay away", "fallback", ())


def test_memories_that_a_short_context_left_out_are_not_recorded_as_seen():
    def reply(prompt):
        return Answer(TOO_LONG if len(prompt.memories) > 1 else {"choice": "go"})

    model = Answering(reply)
    decision = decided(mind_with("I hate poetry.", "Ned Cole owes me.", "I keep bees."), model)
    [seen] = decision.memories
    assert seen.text in model.prompts[-1].text


def test_the_reason_is_asked_for_after_the_choice():
    def reply(prompt):
        return Answer({"choice": "stay away", "reason": "verse bores me."})

    decision = decided(mind_with(), model := Answering(reply), reason=True)
    assert decision.reason == "verse bores me."
    assert model.prompts[-1].blanks[0].lead.startswith("Choice: stay away")


def test_a_leaning_to_the_last_option_is_cancelled():
    leaning = with_odds(lambda prompt: 0.9 if prompt.blanks[0].choices[-1] == "go" else 0.1)
    assert decided(mind_with(), leaning).odds == pytest.approx({"go": 0.5, "stay away": 0.5})
