import pytest
from stories import FIRE, HAMLET, doing, rows, sociable
from telltales import play

from townsfolk.game import reports

STAFF = ("Asha Noakes", "Bram Ødegård")


def alarmed(*courses, mend="yes"):
    """Each takes the first of `courses` that is open to it."""

    def react(_, blank):
        return next((c for c in courses or ["tackle it myself"] if c in blank.choices), "carry on")

    return sociable(
        importance=lambda prompt, _: "huge" if "fire" in prompt.text else "minor",
        react=react,
        reaction="smothering the flames",
        mend=mend,
    )


def states(town):
    return [(e["time"][11:16], e["state"]) for e in rows(town, "events", kind="object_state")]


def test_those_who_see_a_fire_drop_their_plan_put_it_out_and_remember_how_it_ended(make):
    town = make(FIRE)
    town.run("8h", model=alarmed())
    for name in STAFF:
        action = doing(town, name, "2026-03-02T11:08:00")
        assert (action["activity"], action["place"]) == ("smothering the flames", "Tea Room/urn")
    assert states(town) == [("11:07", "on fire"), ("11:23", "idle")]
    asha = [memory["text"] for memory in rows(town, "memories", resident="Asha Noakes")]
    assert asha.count("The urn at Tea Room is on fire.") == 1
    assert "The urn at Tea Room is no longer on fire, because I dealt with it." in asha


def test_a_fire_that_is_out_is_spoken_of_as_over(make):
    town = make(FIRE)
    town.run("1d", model=alarmed())
    cues = [
        call["prompt"]
        for call in rows(town, "calls", task="speech")
        if "what you saw" in call["prompt"]
    ]
    assert cues and all("but it is fine now" in cue for cue in cues)


def test_someone_elsewhere_knows_nothing_of_it(make):
    town = make(FIRE)
    town.run("6h", model=alarmed())
    assert doing(town, "Cleo Wynn", "2026-03-02T11:10:00")["place"].startswith("Mill")
    assert not any("fire" in m["text"] for m in rows(town, "memories", resident="Cleo Wynn"))


def test_a_fire_breaks_off_a_conversation(make):
    calm = make(name="calm.db")
    calm.run("8h", model=alarmed())
    talk = rows(calm, "events", kind="conversation")[0]
    town = make(
        FIRE.replace("2026-03-02 11:07", talk["time"][:14] + f"{int(talk['time'][14:16]) + 1:02}")
    )
    town.run("8h", model=alarmed())
    for name in STAFF:
        broken = doing(town, name, talk["time"])
        assert broken["manner"] == "talk"
        assert broken["end"] < doing(calm, name, talk["time"])["end"]
        assert doing(town, name, broken["end"])["activity"] == "smothering the flames"


def test_a_harmless_change_is_noticed_once_and_life_goes_on(make):
    town = make(FIRE.replace("on fire", "polished"))
    town.run("1d", model=sociable(react="carry on"))
    assert (
        len(rows(town, "memories", resident=STAFF[0], text="The urn at Tea Room is polished.")) == 1
    )
    assert not rows(town, "events", kind="reaction")


def test_a_fire_at_night_is_found_by_whoever_comes_first(make):
    town = make(FIRE.replace("2026-03-02 11:07", "2026-03-03 02:00"))
    town.run("30h", model=alarmed())
    first = rows(town, "events", kind="reaction")[0]
    arrival = next(
        a
        for a in rows(town, "actions")
        if a["start"] > "2026-03-03T02" and a["place"].startswith("Tea")
    )
    assert first["resident"] == arrival["resident"]
    assert rows(town, "events", kind="object_state")[-1]["state"] == "idle"


def test_running_away_puts_no_fire_out(make):
    town = make(FIRE)
    town.run("8h", model=alarmed("run away"))
    assert states(town) == [("11:07", "on fire")]
    for name in STAFF:
        assert not doing(town, name, "2026-03-02T11:30:00")["place"].startswith("Tea Room")


def test_what_is_judged_useless_mends_nothing_and_it_then_chooses_again(make):
    town = make(FIRE)
    town.run("6h", model=alarmed("tackle it myself", "run away", mend="no"))
    assert states(town) == [("11:07", "on fire")]
    made = [d["choice"] for d in rows(town, "decisions", resident=STAFF[0], kind="react")]
    assert made == ["tackle it myself", "run away"]


def test_an_alarm_brings_help_from_another_room(make):
    lodgers = HAMLET.replace("    work: Mill\n", "    home: Tea Room/attic\n    wakes: 11:00\n")
    lodgers = lodgers.replace("    age: 50\n", "    age: 50\n    sleeps: 23:00\n")
    town = make(
        lodgers + "events:\n  - {at: 2026-03-02 10:07, object: Tea Room/urn, state: on fire}"
    )

    def react(prompt, _):
        return "tackle it myself" if prompt.resident == "Cleo Wynn" else None

    model = alarmed("call for help")
    shout = model.scripts["react"]
    model.scripts["react"] = lambda prompt, blank: react(prompt, blank) or shout(prompt, blank)
    town.run("5h", model=model)
    cleo = [e["activity"] for e in rows(town, "events", kind="reaction", resident="Cleo Wynn")]
    assert cleo == ["coming to help", "smothering the flames"]
    assert rows(town, "events", state="idle")[0]["resident"] == "Cleo Wynn"


@pytest.mark.parametrize(("state", "woken"), [("on fire", True), ("rumpled", False)])
def test_a_sleeper_is_woken_by_what_is_grave_in_its_room(make, state, woken):
    town, model = make(), alarmed()
    town.run("20h", model=model)
    bed = doing(town, "Cleo Wynn", "2026-03-03T01:00:00")["place"]
    town.set_state(bed, state)
    town.run("21h", model=model)
    activity = doing(town, "Cleo Wynn", "2026-03-03T02:02:00")["activity"]
    assert activity == ("smothering the flames" if woken else "sleeping")
    assert doing(town, "Cleo Wynn", "2026-03-03T02:30:00")["activity"] == "sleeping"


@pytest.mark.parametrize(("importance", "reacts"), [(10, True), (4, False), (None, True)])
def test_what_a_game_reports_is_reacted_to_within_two_minutes_if_it_is_weighty(
    make, importance, reacts
):
    town, model = make(), alarmed("run away")
    town.run("4h", model=model)

    async def story(game):
        with game.sim.step():
            if importance is None:
                game.stage.drawn_in("Cleo Wynn")
            reports.happening(game.stage, "Mill", "A dragon spits fire.", importance, None, None, 0)

    play(town, model, story)
    town.run("5h", model=model)
    assert (doing(town, "Cleo Wynn", "2026-03-02T10:02:00")["place"][:4] != "Mill") == reacts


@pytest.mark.parametrize("then", ["tackle it myself", "carry on"])
def test_after_an_alarm_it_chooses_once_more_and_acts_on_that(make, then):
    town = make(FIRE)
    town.run("7h", model=alarmed("call for help", then))
    chosen = [d["choice"] for d in rows(town, "decisions", resident=STAFF[0], kind="react")]
    assert chosen == ["call for help", then]
    assert doing(town, STAFF[0], "2026-03-02T11:15:00")["activity"] != "raising the alarm"
    assert (states(town)[-1][1] == "idle") == (then != "carry on")
