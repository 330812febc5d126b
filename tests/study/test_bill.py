"""Questions put to a world are paid for too, and `stats` shows them apart from the town's own."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from servers import Server, error
from stories import command

QUESTION = "What is on your mind?"


@pytest.fixture
def town(make):
    town = make()
    town.run("1h")
    return town


def served(server):
    return {"model": "openai:m", "base_url": server.url(), "prices": {"*": (1.0, 2.0)}}


def test_every_request_for_an_interview_is_counted_and_its_words_are_not_kept(town):
    before, faults = town.stats(), [error(500)]
    with Server(lambda _: faults.pop() if faults else None) as server:
        answers = [town.interview("Bram", QUESTION, **served(server))["answer"] for _ in range(2)]
    bill = town.stats()["interviews"]
    assert (bill["calls"], bill["failed_calls"]) == (len(server.asked), 1)
    assert bill["calls"] >= 3 and bill["input_tokens"] > 0
    assert bill["cost_usd"] == pytest.approx(
        (bill["input_tokens"] + 2 * bill["output_tokens"]) / 1e6
    )
    assert town.stats() == before | {"interviews": bill}
    kept = town.path.with_name("world.db.answers").read_text()
    assert QUESTION not in kept and answers[0] not in kept


def test_surveys_and_evaluations_are_counted_once_however_often_they_are_read(town, write):
    questions = write(f"- {QUESTION}", "questions.yaml")
    with Server() as server:
        for _ in range(2):
            town.survey(questions, **served(server))
    for _ in range(2):
        found = town.evaluate(sample=1)
    stats = town.stats()
    assert stats["surveys"]["calls"] == len(server.asked) > 0
    assert stats["interviews"]["calls"] == found["evaluation"]["calls"] > 0


def test_an_interview_during_a_run_is_counted_apart_too(town):
    with ThreadPoolExecutor(1) as page:
        asked = []

        def ask(_):
            asked[:] = asked or [page.submit(town.interview, "Bram", QUESTION)]

        town.run("12h", on_progress=ask)
        asked[0].result()
    stats = town.stats()
    assert stats["interviews"]["calls"] > 0 and "interview" not in stats["by_task"]


def test_a_new_world_does_not_inherit_the_bill_of_a_deleted_one(town, make):
    town.interview("Bram", QUESTION)
    assert town.stats()["interviews"]["calls"]
    town.path.unlink()
    assert make().stats()["interviews"]["calls"] == 0


def test_a_search_through_a_served_embedder_is_counted(town):
    with Server() as server:
        embedder = {"embedder": "openai:e", "embedder_url": server.url()}
        town.run("1h", **embedder)
        its_own = len(server.asked)
        town.recall("Bram", "a bassoon", **embedder)
    stats = town.stats()
    assert stats["searches"]["calls"] == len(server.asked) - its_own > 0
    assert stats["by_task"]["embedding"]["calls"] == its_own


def test_the_command_shows_them_beneath_the_towns_total(town):
    town.interview("Bram", QUESTION)
    calls = town.stats()["interviews"]["calls"]
    lines = [line.split()[:2] for line in command("stats", town.path).stdout.splitlines()]
    assert lines[-1] == ["interviews", str(calls)]
