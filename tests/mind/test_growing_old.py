import shutil
from collections import Counter

import pytest
from stories import HAMLET, faithful, history, rows

from townsfolk import Town

BRAM = "Bram Ødegård"


@pytest.fixture(scope="module")
def aged(tmp_path_factory):
    """Four days of the hamlet, with a copy of it made just before anything was folded."""
    folder = tmp_path_factory.mktemp("aged")
    (folder / "town.yaml").write_text(HAMLET, encoding="utf-8")
    town = Town.create(folder / "world.db", folder / "town.yaml", model="dummy")
    town.run("4h")
    town.whisper("Bram", "The spare key is under the churn.")
    town.run("38h")
    shutil.copy(town.path, folder / "young.db")
    town.run("4d")
    return town


def test_old_routine_leaves_the_search_and_stays_in_the_history(aged):
    memories = {m["id"]: m for m in rows(aged, "memories", resident=BRAM)}
    summaries = [m for m in memories.values() if m["source"] == "summarised"]
    folded = {id for summary in summaries for id in summary["evidence"]}
    assert {m["id"] for m in aged.recall("Bram", "my day", 10_000)} == set(memories) - folded
    assert len(folded) > len(memories) / 4
    assert {memories[id]["source"] for id in folded} == {"done", "seen", "planned"}
    assert all(memories[id]["importance"] <= 3 or memories[id]["kind"] == "plan" for id in folded)
    days = Counter(frozenset(memories[id]["time"][:10] for id in s["evidence"]) for s in summaries)
    assert all(len(day) == count == 1 for day, count in days.items())
    assert "churn" in aged.recall("Bram", "Where is the spare key?")[0]["text"]


def test_a_folded_day_can_still_be_told_and_a_recent_one_is_told_from_start_to_end(aged):
    first = min(m["time"][:10] for m in rows(aged, "memories", resident=BRAM, source="done"))
    old = aged.interview("Bram", f"What did you do on {first}?", model=faithful())
    assert any(m["text"].startswith("My day on Monday") for m in old["memories"])
    recent = aged.interview("Bram", "What did you do yesterday?", model=faithful())
    hours = [int(m["time"][11:13]) for m in recent["memories"] if m["text"].startswith("I was")]
    assert len(hours) >= 8 and min(hours) < 11 and max(hours) > 18


def test_the_past_reads_as_it_was_before_it_was_folded(aged):
    young = Town(aged.path.with_name("young.db"))
    then, now = (
        town.interview(
            "Bram", "Where did you eat breakfast?", at=young.time.replace(hour=12, day=3)
        )
        for town in (young, aged)
    )
    assert then["memories"] == now["memories"] != []


def test_stopping_on_either_side_of_a_fold_changes_nothing(make):
    whole, halting = make(name="whole.db"), make(name="halting.db")
    whole.run("60h")
    for minutes in range(47 * 60, 50 * 60, 20):
        halting.run(f"{minutes}m")
    halting.run("60h")
    assert rows(whole, "memories", source="summarised")
    assert history(halting) == history(whole)


def test_a_small_thing_that_is_unlike_the_days_routine_is_kept(make):
    event = (
        "events:\n  - {at: 2026-03-02 09:30, object: Tea Room/urn, state: oddly mottled violet}\n"
    )
    town = make(HAMLET + event)
    town.run("3d", model=faithful(importance="trivial", problem="no"))
    [seen] = [m for m in rows(town, "memories", resident=BRAM) if "violet" in m["text"]][:1]
    assert seen["importance"] <= 3 and rows(town, "memories", source="summarised")
    assert seen["id"] in [m["id"] for m in town.recall("Bram", "mottled violet")]


def test_the_papers_method_folds_nothing(make):
    town = make(HAMLET + "settings: {retrieval: {method: paper}}\n")
    town.run("3d")
    assert not rows(town, "memories", source="summarised")


def test_a_question_about_an_hour_is_given_only_that_hour(aged):
    given = aged.interview("Bram", "What were you doing at 10am yesterday?")["memories"]
    done = [m["time"][8:16] for m in given if m["text"].startswith("I was")]
    assert done and all("05T10:00" <= time <= "05T10:31" for time in done)
