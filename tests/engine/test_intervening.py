import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from stories import HAMLET, command, doing, faithful, history, reader, rows

from townsfolk import InputError, StoppedError

QUIET = HAMLET.replace("    goal:", "    #")


def willing():
    return faithful(reading=reader("errand"), request="do it")


def test_a_whisper_is_a_memory_at_once_and_an_errand_changes_todays_plan(make):
    town, model = make(), willing()
    town.run("4h", model=model)
    done = town.whisper("Cleo", "Go to the Tea Room at 2pm and buy scones.", model=model)
    [memory] = rows(town, "memories", source="whispered")
    assert (memory["id"], memory["time"]) == (done["memory"], "2026-03-02T10:00:00")
    assert done["effects"] == ["Plans to be buying scones at Tea Room, from 2026-03-02 14:00."]
    town.run("10h", model=model)
    assert doing(town, "Cleo Wynn", "2026-03-02T14:50:00")["place"].startswith("Tea Room")
    [errand, *_] = rows(town, "actions", activity="buying scones")
    [plan] = town.why("Cleo", errand["start"])["because"]
    assert plan["because"][0]["id"] == done["memory"]


def test_an_errand_waits_for_morning_and_for_the_place_to_open(make):
    town, model = make(), willing()
    town.run("20h", model=model)
    [effect] = town.whisper("Cleo", "Go to the Tea Room.", model=model)["effects"]
    assert effect.endswith("2026-03-03 08:00.")


def test_a_word_meant_for_one_person_is_said_to_them_alone(make):
    town, model = make(QUIET), willing()
    town.run("4h", model=model)
    town.whisper("Asha", "You should apologise to Bram.", model=model)
    town.run("1d", model=model)
    said = [u for u in rows(town, "utterances", speaker="Asha Noakes") if "apologise" in u["text"]]
    assert [u["listeners"] for u in said] == [["Bram Ødegård"]]


def test_a_whispered_idea_becomes_a_gathering(make):
    town, model = make(QUIET), faithful()
    town.whisper("Asha", "You are hosting a poetry evening on March 3 at 5pm.", model=model)
    assert {call["task"] for call in town.export("calls")} == {"reading", "occasion"}
    town.run("2d", model=model)
    [evening] = town.evaluate(sample=0, model=model)["gatherings"]
    assert evening["place"] == "Tea Room" and "Bram Ødegård" in evening["guests"]


def test_everyone_hears_an_announcement_and_each_decides_for_itself(make):
    town = make(QUIET)
    model = faithful(
        attend=lambda prompt, _: "stay away" if prompt.resident == "Cleo Wynn" else "go"
    )
    done = town.announce("There is a poetry evening at the Mill on March 2 at 8pm.", model=model)
    assert (done["heard"], done["going"]) == (3, ["Asha Noakes", "Bram Ødegård"])
    assert len(rows(town, "memories", source="announced")) == 3
    assert (
        len(rows(town, "calls", task="importance"))
        == len(rows(town, "calls", task="occasion"))
        == 1
    )
    town.run("16h", model=model)
    assert doing(town, "Bram Ødegård", "2026-03-02T21:00:00")["place"].startswith("Mill")


def test_a_changed_object_is_reacted_to_when_the_town_goes_on(make):
    town, model = (
        make(),
        faithful(importance="major", react="tackle it myself", reaction="dousing it"),
    )
    town.run("5h", model=model)
    assert "Tea Room/urn is on fire" in command("set-state", town.path, "urn", "on fire").stdout
    town.run("6h", model=model)
    assert rows(town, "actions", resident="Asha Noakes", activity="dousing it")
    with pytest.raises(InputError, match="Did you mean 'Tea Room/urn'"):
        town.set_state("urns", "cold")


def test_the_same_inputs_give_the_same_history_however_the_run_is_cut(make):
    histories = []
    for stops in ([], ["5h", "9h"]):
        town = make(name=f"{len(stops)}.db")
        town.run("4h")
        town.whisper("Bram", "The millstone is cracked.")
        for span in (*stops, "12h"):
            town.run(span)
        histories.append(history(town))
    assert histories[0] == histories[1]


def test_a_whisper_that_cannot_be_finished_changes_nothing(make):
    town = make()
    before = history(town)
    with pytest.raises(StoppedError):
        town.whisper("Asha", "You should bake a cake.", max_calls=0)
    assert history(town) == before


def test_a_running_town_takes_a_whisper_and_a_question_from_another_thread(make):
    town, model = make(), faithful()
    stuck, release, answer = threading.Event(), threading.Event(), model.answer

    async def slow(prompt, seed):
        while prompt.task == "speech" and not release.is_set():
            stuck.set()
            await asyncio.sleep(0.01)
        return await answer(prompt, seed)

    model.answer = slow
    with ThreadPoolExecutor() as pool:
        run = pool.submit(town.run, "12h", model=model)
        try:
            assert stuck.wait(60)
            done = town.whisper("Cleo", "A wolf was seen behind the chapel.")
            assert rows(town, "memories", id=done["memory"], source="whispered")
            assert "wolf" in town.interview("Cleo", "What was seen behind the chapel?")["answer"]
        finally:
            release.set()
        run.result()
    assert town.time.hour == 18 and len(rows(town, "events", kind="whisper")) == 1


def test_a_call_from_the_runs_own_thread_is_refused_rather_than_left_waiting(make):
    town = make()
    with pytest.raises(InputError, match="another thread"):
        town.run("1h", on_progress=lambda _: town.whisper("Asha", "Hello."))
