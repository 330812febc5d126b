import itertools
from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stories import HAMLET, doing, history, rows, sociable

from townsfolk.mind.identity import Identity
from townsfolk.mind.planning.outline import WINDING_DOWN, outline, waking_day
from townsfolk.mind.state import Appointment, Commons, Mind, MindState
from townsfolk.store import file, past
from townsfolk.world.clock import Hours

DAY = datetime(2026, 3, 2)
half_hours = st.integers(0, 47).map(lambda n: 30 * n)


@given(half_hours, st.integers(12, 19), half_hours, st.integers(0, 12), half_hours, st.booleans())
def test_any_routine_gives_five_to_eight_slots_that_fill_the_day(
    wakes, awake, starts, shift, dinner, invited
):
    identity = Identity("A", "", "Home", Hours(wakes, wakes + 60 * awake), dinner=dinner)
    identity = replace(identity, work_hours=Hours(starts, starts + 60 * shift) if shift else None)
    start = DAY + timedelta(minutes=wakes, hours=7)
    calendar = (Appointment(start, start + timedelta(hours=2), "Inn"),) if invited else ()
    commons = Commons(None, {}, None, 0, DAY - timedelta(days=9), None, None)
    mind = Mind(identity, commons, MindState(calendar=calendar), None)
    wake, bed = waking_day(mind, DAY + timedelta(minutes=wakes))

    slots = outline(mind, wake, bed)

    assert 5 <= len(slots) <= 8
    assert (slots[0].start, slots[-1].end) == (wake, bed - WINDING_DOWN)
    assert all(a.start < a.end == b.start for a, b in itertools.pairwise(slots))
    assert [s.start for s in slots if s.appointment] == [a.start for a in calendar]


def test_items_are_split_into_blocks_of_30_to_60_minutes_only_as_they_draw_near(make):
    town = make()
    town.run("4h", model=sociable())
    with file.reading(town.path) as connection:
        plan = past.mind_state(connection, "Cleo Wynn", past.header(connection).step).plan
    [morning] = [item for item in plan if item.covers(town.time)]
    assert len(morning.parts) > 2
    assert all(30 <= block.minutes <= 60 for block in morning.parts)
    assert morning.parts[0].parts and not morning.parts[-1].parts
    assert plan[-1].rough


def evenings(first, when_asked_again=None):
    def script(prompt, blank):
        if "Cleo" in prompt.text and "evening" in blank.lead:
            return first if len(prompt.blanks) > 1 else when_asked_again
        return None

    return sociable(day_plan=script)


@pytest.mark.parametrize(
    "absurd",
    [
        "sipping tea at the Tea Room",
        "walking home",
        "having dinner",
        "dancing with Asha",
        "attending a rally",
    ],
)
def test_a_closed_place_a_journey_or_unagreed_company_is_asked_about_again(make, absurd):
    town = make()
    town.run("1d", model=evenings(absurd, "whittling at home"))
    action = doing(town, "Cleo Wynn", "2026-03-02T20:30:00")
    [plan] = rows(town, "memories", id=action["because"])
    assert plan["text"].startswith("I plan to be whittling at home")
    assert town.stats()["fallbacks"] == 0


def test_a_place_that_does_not_exist_never_becomes_one(make):
    town = make()
    town.run("1d", model=evenings("sunbathing at Moon Beach"))
    lived = history(town)
    assert any("sunbathing at home" in memory["text"] for memory in lived["memories"])
    assert "Moon Beach" not in str([lived["actions"], lived["memories"]])


@pytest.mark.parametrize(
    "garbage",
    [
        "",
        "Error: 429 Too Many Requests",
        "Sure! Here is the plan you asked for",
        "As an AI language model I have no day",
        '{"activity": "swimm',
        "<think>hmm</think>",
        "rambling " * 200,
    ],
)
def test_unusable_answers_never_become_content_and_are_counted(make, monkeypatch, garbage):
    # A run would stop at so many. Here it goes on, to show that every default is harmless.
    monkeypatch.setattr("townsfolk.engine.asker._FEWEST_FAILURES", 1000)
    tasks = "day_plan blocks actions speech note insight summary goal importance occasion approach"
    town = make()
    town.run(
        "1d", model=sociable(**dict.fromkeys([*tasks.split(), "reflection_questions"], garbage))
    )
    lived = history(town)
    calls = lived.pop("calls")
    assert not garbage or garbage[:12] not in str(lived)
    assert {"working", "eating lunch", "sleeping"} <= {a["activity"] for a in lived["actions"]}
    fallbacks = town.stats()["fallbacks"]
    assert fallbacks == len(rows(town, "events", kind="fallback")) > 0
    assert len(calls) >= 3 * fallbacks


def test_a_night_worker_sleeps_by_day(make):
    town = make(HAMLET + "    hours: 22:00-06:00\n")
    town.run("2d", model=sociable())
    assert doing(town, "Cleo Wynn", "2026-03-03T04:30:00")["place"].startswith("Mill")
    assert doing(town, "Cleo Wynn", "2026-03-03T12:00:00")["activity"] == "sleeping"
