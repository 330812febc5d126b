from stories import FIRE, doing, rows, sociable

STAFF = ("Asha Noakes", "Bram Ødegård")


def alarmed():
    return sociable(
        importance=lambda prompt, _: "huge" if "fire" in prompt.text else "minor",
        problem="problem",
        reaction=lambda _, blank: {"first": "smothering the flames", "then": "airing the room"}[
            blank.name
        ],
    )


def test_those_who_see_a_fire_drop_their_plan_put_it_out_and_remember_how_it_ended(make):
    town = make(FIRE)
    town.run("8h", model=alarmed())
    for name in STAFF:
        action = doing(town, name, "2026-03-02T11:08:00")
        assert (action["activity"], action["place"]) == ("smothering the flames", "Tea Room/urn")
        assert doing(town, name, "2026-03-02T11:30:00")["activity"] in (
            "airing the room",
            *(f"talking with {n}" for n in STAFF),
        )
    states = [(e["time"][11:16], e["state"]) for e in rows(town, "events", kind="object_state")]
    assert states == [("11:07", "on fire"), ("11:23", "idle")]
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
        FIRE.replace("2026-03-02 11:07", talk["time"][:14] + f"{int(talk['time'][14:16]) + 3:02}")
    )
    town.run("8h", model=alarmed())
    for name in STAFF:
        broken = doing(town, name, talk["time"])
        assert broken["manner"] == "talk"
        assert broken["end"] < doing(calm, name, talk["time"])["end"]
        assert doing(town, name, broken["end"])["activity"] == "smothering the flames"


def test_a_harmless_change_is_noticed_once_and_life_goes_on(make):
    town = make(FIRE.replace("on fire", "polished"))
    town.run("1d", model=sociable(problem="fine"))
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
