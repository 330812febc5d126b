"""Each back end, on a real model of 135M weights. It tests plumbing, not believability."""

import asyncio
import importlib
import sys
from itertools import pairwise

import pytest
from stories import FIRE, rows

from townsfolk import StoppedError, Town
from townsfolk.mind.answers import GERUND, checked
from townsfolk.models import choose
from townsfolk.models.base import LISTENER, Blank, Prompt
from townsfolk.models.choose import load_embedder, load_model
from townsfolk.models.embedded.backend import SETTING, backends

REPO = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="module", params=backends())
def small(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(SETTING, request.param)
        try:
            load_embedder("embedded")
            model = load_model(f"embedded:{REPO}")
        except StoppedError as error:
            pytest.skip(f"needs to download a model: {error}")
        assert model.backend == request.param
        yield model
        load_model(model.name).close()


def ask(model, *prompts):
    async def together():
        return await asyncio.gather(*(model.answer(prompt, 1) for prompt in prompts))

    return asyncio.run(together())


@pytest.mark.real_model
def test_the_converted_model_knows_things_and_keeps_to_each_kind_of_blank(small):
    system = "You are a helpful assistant. " * 12
    city = Prompt(
        "t", system, "What is the capital of France?", (Blank("a", "The capital of France is"),)
    )
    blanks = (
        Blank("choice", "Place:", ("Café (old)", "Café (new)", "home")),
        Blank("activity", "Activity:", opening=GERUND),
        Blank("speech", 'She says: "', sentences=2),
        Blank("age", 'Her age: "', number=True),
    )
    mixed = Prompt("t", system, "Describe a baker's morning.<|im_end|>", blanks, temperature=0.5)

    first, second = ask(small, city, mixed)

    assert first.values == {"a": "Paris"}
    assert checked(second.values, mixed) == second.values
    assert second.output_tokens > 5
    # Asked afterwards, since llama.cpp shares nothing between prompts that are under way.
    [later] = ask(small, Prompt("t", system, "And of Italy?", (Blank("a", "It is"),)))
    assert later.input_tokens > later.cached_tokens >= 64


@pytest.mark.real_model
def test_a_players_request_goes_first_and_is_heard_as_it_is_written(small):
    def prompt(n):
        return Prompt("t", f"Story {n}. " * 60, "Go on.", (Blank("a", "Once", sentences=2),))

    async def ask_one(n, listener=None):
        LISTENER.set(listener)
        finished.append((n, await small.answer(prompt(n), 1)))

    async def together():
        await asyncio.gather(*map(ask_one, range(3)), ask_one(9, heard.append))

    heard, finished = [], []
    asyncio.run(together())
    assert finished[0][0] == 9 and all(answer.values["a"] for _, answer in finished)
    assert len(heard) > 3 and all(b.startswith(a) for a, b in pairwise(heard))


@pytest.mark.real_model
def test_without_fastembed_the_usual_embedder_gives_the_same_vectors(monkeypatch):
    try:
        usual = load_embedder("embedded")
        monkeypatch.setattr(choose, "find_spec", lambda _: None)
        plain = choose._local_embedder.__wrapped__(usual.name)
    except StoppedError as error:
        pytest.skip(f"needs to download a model: {error}")
    assert type(plain) is not type(usual) and plain.name == usual.name
    for text in ("Zoë owes Ned 3 coins.", "The mill is by the river. " * 30 + "It burned. " * 200):
        assert plain.embed(text) == pytest.approx(usual.embed(text), abs=1e-5)


def test_openvino_is_imported_without_its_telemetry():
    importlib.import_module("townsfolk.models.embedded.openvino_import")
    assert sys.modules["openvino_telemetry"] is None


@pytest.mark.real_model
def test_a_town_lives_a_morning_on_a_real_model(small, write, tmp_path):
    town = Town.create(tmp_path / "world.db", write(FIRE), model=small.name)
    town.run("6h", model=small)
    stats = town.stats()
    assert stats["models"] == [small.name] and stats["cached_tokens"] > 0
    assert stats["fallbacks"] < stats["calls"] / 5
    assert rows(town, "calls", task="day_plan") and rows(town, "calls", task="actions")
    assert rows(town, "memories", text="The urn at Tea Room is on fire.")
    relevance = {
        m["text"]: m["relevance"] for m in town.recall("Bram", "a woodwind instrument", 999)
    }
    assert (
        relevance["I am secretly learning the bassoon."]
        > relevance["Asha Noakes is my boss."] + 0.2
    )


@pytest.mark.real_model
def test_a_model_whose_process_dies_stops_the_run_plainly_and_is_started_again(small):
    question = Prompt("t", "Be brief.", "Is it day?", (Blank("a", choices=("yes", "no")),))
    small.close()
    with pytest.raises(StoppedError, match="process ended"):
        ask(small, question)
    assert ask(load_model(small.name), question)[0].values["a"] in ("yes", "no")
