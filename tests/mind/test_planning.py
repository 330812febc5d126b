import itertools
from dataclasses import replace
from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stories import HAMLET, doing, history, reader, rows, sociable
from telltales import play

from townsfolk.mind.identity import Identity
from townsfolk.mind.memory import Stream
from townsfolk.mind.planning.outline import WINDING_DOWN, outline, waking_day
from townsfolk.mind.state import Appointment, Commons, Mind, MindState
from townsfolk.store import file, past
from townsfolk.world.clock import Hours

DAY, BRAM = datetime(2026, 3, 2), "Bram Ødegård"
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
    mind = Mind(identity, commons, MindState(calendar=calendar), Stream())
    wake, bed = waking_day(mind, DAY + timedelta(minutes=wakes))

    slots = outline(mind, wake, bed)

    assert 5 <= len(slots) <= 8
    assert (slots[0].start, slots[-1].end) == (wake, bed - WINDING_DOWN)
    assert all(a.start < a.end == b.start for a, b in itertools.pairwise(slots))
    assert [s.start for s in slots if s.appointment] == [a.start for a in calendar]


def test_an_item_is_split_in_one_call_and_only_as_it_draws_near(make):
    town = make()
    town.run("4h", model=sociable())
    with file.reading(town.path) as connection:
        plan = past.mind_state(connection, "Cleo Wynn", past.header(connection).step).plan
    [morning] = [item for item in plan if item.covers(town.time)]
    assert len(morning.parts) > 2
    assert all(20 <= step.minutes <= 60 and not step.parts for step in morning.parts)
    assert plan[-1].rough
    asked = [call["prompt"] for call in rows(town, "calls", resident="Cleo Wynn")]
    assert sum(f"{morning.activity}, working at Mill" in prompt for prompt in asked) == 1


def fond_of(haunt, **scripts):
    def plan(_, blank):
        return (haunt if haunt in blank.choices else blank.choices[-1]) if blank.choices else None

    usual = {"day_plan": plan, "sway": "neither", "replan": "keep them", "reading": reader("news")}
    return sociable(**usual | scripts)


def places_of(town, name, since):
    actions = rows(town, "actions", resident=name)
    return {action["place"].split("/")[0] for action in actions if action["start"] >= since}


def test_where_to_eat_and_idle_is_chosen_among_open_places_and_recorded(make):
    town = make(HAMLET + "    memories: [The scones at the Tea Room are the best I ever ate.]\n")
    town.run("16h", model=fond_of("Tea Room"))
    [scones] = [m for m in rows(town, "memories", kind="seed") if "scones" in m["text"]]
    chosen = rows(town, "decisions", resident="Cleo Wynn", kind="place")
    [lunch] = [decision for decision in chosen if "lunch" in decision["question"]]
    assert (lunch["options"], lunch["choice"]) == (["Tea Room", "Mill"], "Tea Room")
    assert scones["id"] in lunch["memories"]
    assert doing(town, "Cleo Wynn", "2026-03-02T12:45:00")["place"].startswith("Tea Room")
    assert doing(town, "Cleo Wynn", "2026-03-02T21:00:00")["place"].startswith("Cleo")


@pytest.mark.parametrize("name", [BRAM, "Cleo Wynn"])
@pytest.mark.parametrize(("answer", "goes"), [("keep away", False), ("still go there", True)])
def test_a_warning_keeps_it_from_a_place_only_if_it_so_chooses(make, name, answer, goes):
    def sway(prompt, _):
        return "warning" if "haunted" in prompt.text else "neither"

    town, model = make(), fond_of("Mill", sway=sway, place=answer, attend="stay away")
    town.run("2h", model=model)
    whisper = town.whisper(name, "The Mill is haunted.", model=model)
    town.run("32h", model=model)
    assert ("Mill" in places_of(town, name, "2026-03-02T08:10")) == goes
    [first, *_] = rows(town, "decisions", resident=name, choice=answer)
    assert whisper["memory"] in first["memories"]


def test_an_errand_that_follows_a_warning_at_once_does_not_bury_it(make):
    def reading(prompt, blank):
        return reader("errand" if "scones" in prompt.text else "avoid")(prompt, blank)

    town = make()
    model = fond_of("Mill", sway="warning", place="keep away", request="leave it", reading=reading)
    town.run("2h", model=model)
    warning = town.whisper("Cleo Wynn", "Stay out of the Mill.", model=model)
    town.whisper("Cleo Wynn", "Buy scones at the Tea Room.", model=model)
    town.run("3h", model=model)
    assert any(warning["memory"] in d["memories"] for d in rows(town, "decisions", kind="place"))


def test_a_place_that_was_shunned_awake_stays_shunned_while_dormant(make):
    visited = []
    for answer in ("keep away", "still go there"):
        town, model = make(name=f"{answer}.db"), fond_of("home", sway="warning", place=answer)
        town.whisper("Cleo Wynn", "There are rats at the Tea Room.", model=model)
        town.run("1h", model=model)
        calls = town.stats()["calls"]
        town.advance("10d")
        visited.append("Tea Room" in places_of(town, "Cleo Wynn", "2026-03-04"))
        assert town.stats()["calls"] == calls
    assert visited == [False, True]


def test_an_announcement_can_change_today_and_is_in_mind_tomorrow(make):
    town = make()
    model = fond_of("home", sway="attraction", place="go", attend="stay away")
    town.run("4h", model=model)
    town.announce("The Tea Room has a new app.", model=model)
    town.run("26h", model=model)
    assert doing(town, "Cleo Wynn", "2026-03-02T12:45:00")["place"].startswith("Tea Room")
    plans = rows(town, "calls", resident="Cleo Wynn", task="day_plan")
    assert ["new app" in call["prompt"] for call in plans] == [False, True, True]


@pytest.mark.parametrize(
    ("answer", "lunch"), [("go elsewhere", "Mill"), ("go as planned", "Tea Room")]
)
def test_a_drawback_of_a_place_lets_it_choose_whether_it_still_goes_today(make, answer, lunch):
    town, model = make(), fond_of("Tea Room", sway="drawback", visit=answer, attend="stay away")
    town.run("4h", model=model)
    town.announce("The Tea Room has put its prices up.", model=model)
    town.run("5h", model=model)
    replanning = fond_of("Tea Room", replan="change them", attend="stay away")
    town.whisper("Cleo Wynn", "Your sister has died.", model=replanning)
    town.run("32h", model=replanning)
    assert rows(town, "decisions", resident="Cleo Wynn", choice="change them")
    [decision] = rows(town, "decisions", resident="Cleo Wynn", kind="visit")
    assert "prices up" in rows(town, "memories", id=decision["memories"][0])[0]["text"]
    assert doing(town, "Cleo Wynn", "2026-03-02T12:45:00")["place"].startswith(lunch)
    assert doing(town, "Cleo Wynn", "2026-03-03T12:45:00")["place"].startswith("Tea Room")


@pytest.mark.parametrize(("haunt", "sway"), [("home", "drawback"), ("Tea Room", "neither")])
def test_only_a_drawback_of_a_place_in_its_plans_puts_a_visit_in_question(make, haunt, sway):
    town, model = make(), fond_of(haunt, sway=sway, attend="stay away")
    town.run("4h", model=model)
    town.announce("The Tea Room has put its prices up.", model=model)
    town.run("5h", model=model)
    assert rows(town, "calls", task="sway") and not rows(town, "decisions", kind="visit")


@pytest.mark.parametrize(
    ("answer", "activity"), [("change them", "weeping"), ("keep them", "humming")]
)
def test_weighty_news_lets_it_choose_whether_to_change_the_rest_of_the_day(make, answer, activity):
    def plan(prompt, blank):
        mood = "weeping" if "died" in prompt.text else "humming"
        return blank.choices[-1] if blank.choices else mood

    town, model = make(), fond_of("home", day_plan=plan, replan=answer)
    town.run("5h", model=model)
    town.whisper("Cleo Wynn", "Your sister has died.", model=model)
    town.run("16h", model=model)
    [evening] = rows(
        town, "memories", id=doing(town, "Cleo Wynn", "2026-03-02T20:30:00")["because"]
    )
    assert activity in evening["text"]
    assert len(rows(town, "decisions", resident="Cleo Wynn", kind="replan")) == 1


@pytest.mark.parametrize(
    "garbage",
    [
        "",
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


def test_a_night_appointment_that_runs_past_rising_time_does_not_stop_the_clock(make):
    start = datetime(2026, 3, 3, 1)
    town = make()

    async def story(game):
        with game.sim.step():
            night = Appointment(start, start + timedelta(hours=8), "Mill", "the night watch")
            game.sim.mind("Cleo Wynn").change(calendar=(night,))

    play(town, sociable(), story)
    town.advance("2d")
    assert (
        doing(town, "Cleo Wynn", "2026-03-03T05:00:00")["activity"] == "attending the night watch"
    )
    assert doing(town, "Cleo Wynn", "2026-03-03T10:30:00")["activity"] == "working"
