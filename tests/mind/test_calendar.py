"""Reading words into acts, and choosing what to be at."""

import pytest
from stories import HAMLET, command, doing, faithful, particulars, reader, rows

QUIET = HAMLET.replace("    goal:", "    #")
EVENING = "There is a poetry evening at the Mill today at 5pm."
ASHA, BRAM, CLEO = "Asha Noakes", "Bram Ødegård", "Cleo Wynn"


def says(**values):
    return lambda prompt, blank: values.get(blank.name) or particulars(prompt, blank)


def asked(model, name):
    return [p.text for p in model.prompts if p.task == "attend" and p.resident == name]


def dropped(town):
    return [(e["resident"], e["why"]) for e in rows(town, "events", kind="appointment_dropped")]


def at_the_mill(town, name, hour="17:45"):
    action = doing(town, name, f"2026-03-02T{hour}:00")
    return action["place"].startswith("Mill") and "poetry" in action["activity"]


@pytest.mark.parametrize(
    ("day", "starts", "ends", "meant"),
    [
        ("tomorrow", "evening", "not said", "on Tuesday, March 3 at 7pm"),
        ("not said", "5pm", "not said", "on Monday, March 2 at 5pm"),
        ("not said", "5am", "not said", "on Tuesday, March 3 at 5am"),
        ("next Friday", "not said", "not said", "on Friday, March 6 at 7pm"),
        ("Friday next week", "10pm", "1am", "on Friday, March 13 from 10pm to 1am"),
        ("Monday", "5am", "not said", "on Monday, March 9 at 5am"),
        ("September 9", "7:20pm", "not said", "on Wednesday, September 9 at 7:20pm"),
        ("yesterday", "5pm", "not said", "goes on no calendar"),
        ("not said", "not said", "not said", "goes on no calendar"),
    ],
)
def test_the_day_and_hour_that_the_model_reads_are_set_by_the_clock(make, day, starts, ends, meant):
    model = faithful(occasion=says(day=day, starts=starts, ends=ends))
    words = "You are at the Mill, perhaps on 9 September 2026 at 7:20pm."
    assert make(QUIET).whisper("Cleo", words, model=model)["understood"].endswith(f"{meant}.")


def test_a_goal_is_shown_as_it_was_understood_with_a_warning_if_its_place_is_shut(make):
    town = make(
        HAMLET.replace("The miller.", "The miller.\n    goal: Sing at the Tea Room at 9pm.")
    )
    town.run("30m", model=faithful())
    meant = {e["resident"]: e["meaning"] for e in rows(town, "events", kind="understood")}
    assert meant[ASHA].endswith("Noakes's poetry evening at Tea Room on Tuesday, March 3 at 5pm.")
    assert "It is closed then" in meant[CLEO]


def test_the_commands_print_what_was_understood(make):
    assert "  Understood: " in command("announce", make().path, "Rain is coming.").stdout


def test_a_warning_is_remembered_and_is_neither_an_errand_nor_news(make):
    town = make(QUIET)
    done = town.whisper("Bram", "Keep off the Mill.", model=faithful(reading=reader("avoid")))
    assert (done["understood"], done["effects"]) == ("Something to avoid.", [])
    model = faithful()
    town.announce(EVENING, model=model)
    assert "Keep off the Mill" in asked(model, BRAM)[0]


def test_a_whispered_errand_can_be_declined(make):
    town, model = make(QUIET), faithful(reading=reader("errand"), request="leave it")
    assert town.whisper("Bram", "Go to the Mill.", model=model)["effects"] == [
        "Has decided not to."
    ]
    assert [d["choice"] for d in town.export("decisions")] == ["leave it"]
    assert not rows(town, "events", kind="errand")


def test_whoever_has_only_heard_of_a_gathering_decides_once_with_its_reasons_in_view(make):
    seeds = f"      - I hate poetry.\n      - {EVENING}\n      - I am secretly"
    town, model = make(QUIET.replace("      - I am secretly", seeds)), faithful(attend="stay away")
    town.run("5h", model=model)
    [question] = asked(model, BRAM)
    assert "I hate poetry" in question
    assert not rows(town, "events", kind="appointment")
    assert not [u for u in town.export("utterances") if u["speaker"] == BRAM and "5pm" in u["text"]]


def test_a_clash_is_a_choice_and_the_loser_is_dropped(make):
    town, model = make(QUIET), faithful()
    town.whisper("Bram", EVENING, model=model)
    town.whisper("Bram", EVENING.replace("Mill", "Tea Room"), model=model)
    assert "cannot do both" in asked(model, BRAM)[1]
    assert dropped(town) == [(BRAM, "decided against it")]


def test_a_guest_who_never_hears_that_it_is_off_still_comes(make):
    town, model = make(QUIET), faithful(approach=None)
    town.announce(EVENING, model=model)
    town.run("10h50m", model=model)
    town.whisper("Bram", "It is off.", model=faithful(reading=reader("cancelled")))
    town.run("12h", model=model)
    assert dropped(town)[0] == (BRAM, "called off")
    assert at_the_mill(town, CLEO) and not at_the_mill(town, BRAM)


def test_an_announcement_moves_a_gathering_for_everyone_and_is_read_once(make):
    town = make(QUIET)
    town.announce(EVENING, model=faithful())
    model = faithful(reading=reader("rescheduled"))
    done = town.announce("It will be tomorrow instead.", model=model)
    assert done["understood"] == "Moved: the poetry evening at Mill on Tuesday, March 3 at 5pm."
    assert done["going"] == done["dropped"] == [ASHA, BRAM, CLEO]
    assert [p.task for p in model.prompts].count("occasion") == 1


@pytest.mark.parametrize(
    ("choice", "why", "days"),
    [("call it off", ["called off"], [3]), ("put it off for a day", ["moved"], [3, 4])],
)
def test_a_host_thinks_again_when_something_new_bears_on_it(make, choice, why, days):
    town, model = make(), faithful(attend=choice)
    town.run("30m", model=model)
    town.whisper("Asha", "Your mother is gravely ill.", model=model)
    town.run("2h", model=model)
    [question] = asked(model, ASHA)
    assert "mother is gravely ill" in question and dropped(town) == [(ASHA, *why)]
    assert [int(e["start"][8:10]) for e in rows(town, "events", kind="appointment")] == days
