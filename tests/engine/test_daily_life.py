"""What holds of any town's days, checked on the shipped one."""

import itertools
from collections import Counter
from datetime import datetime, timedelta

import pytest
from stories import grouped, history, rows

from townsfolk.scenario.sources import load_scenario
from townsfolk.world.places import OUTDOORS, Atlas

TOWN = load_scenario(None)
ATLAS = Atlas(TOWN.places)
when = datetime.fromisoformat


@pytest.fixture(scope="module")
def lived(wrenmouth):
    return history(wrenmouth)


def test_each_life_has_no_gap_or_overlap(lived):
    lives = grouped(lived["actions"], "resident")
    assert len(lives) == 25
    for actions in lives.values():
        assert actions[0]["start"] == "2026-06-01T06:00:00"
        assert actions[-1]["end"] == "2026-06-03T06:00:00"
        assert all(a["start"] < a["end"] == b["start"] for a, b in itertools.pairwise(actions))


def test_everyone_sleeps_eats_and_goes_to_work(lived):
    lives = grouped(lived["actions"], "resident")
    for resident in TOWN.residents:
        actions = lives[resident.name]
        assert {a["place"] for a in actions if a["activity"] == "sleeping"} == {resident.bed}
        assert {"eating breakfast", "eating lunch", "eating dinner"} <= {
            a["activity"] for a in actions
        }
        at_work = (a for a in actions if a["place"].split("/")[0] == resident.work)
        worked = sum((when(a["end"]) - when(a["start"]) for a in at_work), timedelta())
        assert resident.work is None or worked > timedelta(hours=7)


def test_nobody_changes_place_without_a_walk(lived):
    for actions in grouped(lived["actions"], "resident").values():
        for a, b in itertools.pairwise(action["place"].split("/")[0] for action in actions):
            assert a == b or OUTDOORS in (a, b)


def test_no_customer_is_in_a_closed_place_and_no_stranger_in_a_home(lived):
    visits = [
        (a, ATLAS[a["place"]].place)
        for a in lived["actions"]
        if a["place"] != OUTDOORS and a["resident"] not in ATLAS[a["place"]].place.members
    ]
    assert any(place.hours for _, place in visits)
    for action, place in visits:
        assert not place.private
        if place.hours:
            opens, closes = place.hours.current_or_next(when(action["start"]))
            assert opens <= when(action["start"]) < when(action["end"]) <= closes


def test_a_bathroom_holds_one_and_the_next_waits(lived):
    washing = [
        a | {"room": ATLAS[a["place"]].room_path}
        for a in lived["actions"]
        if "/bathroom" in a["place"]
    ]
    for visits in grouped(washing, "room").values():
        assert all(a["end"] <= b["start"] for a, b in itertools.pairwise(visits))
    assert any(a["activity"] == "waiting for the bathroom" for a in lived["actions"])


def test_each_day_has_a_plan_of_five_to_eight_items(lived):
    planned = [m for m in lived["memories"] if m["source"] == "planned"]
    # News at breakfast can bring a second plan in the same second as the first.
    begun = itertools.accumulate("be getting up" in m["text"] for m in planned)
    plans = Counter((m["resident"], m["time"], n) for m, n in zip(planned, begun, strict=True))
    # A reaction plans one or two things, and second thoughts only what is left of the day.
    days = [key for key, count in plans.items() if count >= 5]
    assert max(plans.values()) <= 8
    for resident in TOWN.residents:
        assert {"2026-06-01", "2026-06-02"} <= {
            t[:10] for name, t, _ in days if name == resident.name
        }


def test_planned_activities_are_split_into_short_actions_that_cite_their_plan(lived):
    memories = {memory["id"]: memory for memory in lived["memories"]}
    planned = [a for a in lived["actions"] if "dummy" in a["activity"] and a["manner"] == "do"]

    assert len(planned) > 1000
    # With no player to watch, an item has five steps at most, however long it is.
    lengths = sorted(when(action["end"]) - when(action["start"]) for action in planned)
    assert lengths[len(lengths) // 2] <= timedelta(minutes=45)
    assert lengths[-1] <= timedelta(hours=8) / 5
    for action in planned:
        assert memories[action["because"]]["kind"] == "plan"
        assert memories[action["because"]]["resident"] == action["resident"]


def test_speakers_take_turns_in_one_room_while_they_are_talking(lived):
    conversations = grouped(lived["utterances"], "conversation")
    talking = grouped((a for a in lived["actions"] if a["manner"] == "talk"), "resident")
    assert len(conversations) > 20
    for lines in conversations.values():
        assert all(a["speaker"] != b["speaker"] for a, b in itertools.pairwise(lines))
        for line in lines:
            for name in (line["speaker"], line["listeners"][0]):
                [action] = [a for a in talking[name] if a["start"] <= line["time"] < a["end"]]
                assert ATLAS[action["place"]].room_path == line["place"]


def test_whatever_was_heard_was_said_in_that_residents_hearing_by_its_teller(lived):
    said = {
        (u["conversation"], u["speaker"], n) for u in lived["utterances"] for n in u["listeners"]
    }
    heard = [memory for memory in lived["memories"] if memory["source"] == "heard"]
    assert heard
    assert all((m["conversation"], m["teller"], m["resident"]) in said for m in heard)


def test_everyone_reflects_on_evidence_of_their_own_and_some_on_insights(lived):
    memories = {memory["id"]: memory for memory in lived["memories"]}
    insights = [memory for memory in lived["memories"] if memory["kind"] == "reflection"]
    assert len({insight["resident"] for insight in insights}) == 25
    cited = [(insight, memories[id]) for insight in insights for id in insight["evidence"]]
    assert all(insight["evidence"] for insight in insights)
    assert all(a["resident"] == b["resident"] and b["time"] < a["time"] for a, b in cited)
    assert any(evidence["kind"] == "reflection" for _, evidence in cited)


def test_nothing_unchanged_or_idle_is_remembered_twice(lived):
    assert all(1 <= memory["importance"] <= 10 for memory in lived["memories"])
    assert not any("idle" in memory["text"] for memory in lived["memories"])
    for memories in grouped(lived["memories"], "resident").values():
        observed = (memory for memory in memories if memory["kind"] == "observation")
        for same in grouped(observed, "text").values():
            times = [when(memory["time"]) for memory in same]
            assert all(b - a >= timedelta(hours=20) for a, b in itertools.pairwise(times))


def test_stats_add_up_and_dummy_answers_are_valid_and_say_what_they_are(wrenmouth, lived):
    stats = wrenmouth.stats()
    assert (stats["residents"], stats["resident_days"], stats["fallbacks"]) == (25, 50, 0)
    assert stats["calls"] == len(lived["calls"])
    assert stats["input_tokens"] == sum(call["input_tokens"] for call in lived["calls"])
    assert stats["by_task"]["speech"]["calls"] == len(rows(wrenmouth, "calls", task="speech"))
    assert stats["models"] == ["dummy"]
    assert all("dummy" in line["text"].lower() for line in lived["utterances"])


def test_prompts_do_not_grow_with_a_residents_age(make):
    town = make()
    town.run("12d")
    days = grouped(({"day": c["time"][:10], **c} for c in town.export("calls")), "day")
    longest = [max(len(call["prompt"]) for call in calls) for calls in days.values()]
    assert max(longest[6:]) < 1.3 * max(longest[:3])
