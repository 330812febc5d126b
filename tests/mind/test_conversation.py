import pytest
from stories import APART, HAMLET, doing, faithful, grouped, rows, sociable

DURING = "2026-03-03T17:40:00"
EVENING = "Asha Noakes's poetry evening"


def at_the_evening(town, name):
    actions = rows(town, "actions", resident=name, activity=f"attending {EVENING}")
    return bool(actions) and doing(town, name, DURING)["place"].startswith("Tea Room")


def test_an_accepted_invitation_goes_on_the_calendar_and_into_that_days_plan(make):
    town = make()
    town.run("36h", model=faithful())
    assert rows(town, "actions", resident="Asha Noakes", activity=f"hosting {EVENING}")
    assert at_the_evening(town, "Bram Ødegård")
    acts = [(line["speaker"][:4], line["act"]) for line in town.export("utterances")]
    assert acts[:3] == [("Asha", "invite"), ("Bram", "accept"), ("Asha", "take_leave")]
    told, *_ = rows(town, "memories", resident="Bram Ødegård", teller="Asha Noakes")
    assert "Tea Room on Tuesday, March 3 at 5pm" in told["text"]


def test_an_invitation_for_today_changes_todays_plan(make):
    town = make(HAMLET.replace("March 3", "March 2"))
    town.run("12h", model=faithful())
    [first, *_] = rows(town, "actions", resident="Bram Ødegård", activity=f"attending {EVENING}")
    assert "2026-03-02T17:00" <= first["start"] < "2026-03-02T17:20"


def test_a_resident_can_say_no_and_then_stays_away(make):
    town = make()
    town.run("36h", model=faithful(attend="stay away"))
    assert rows(town, "utterances", speaker="Bram Ødegård", act="refuse")
    assert not rows(town, "utterances", speaker="Bram Ødegård", act="invite")
    assert not at_the_evening(town, "Bram Ødegård")
    assert [e["resident"] for e in rows(town, "events", kind="appointment")] == ["Asha Noakes"]


def test_words_that_say_nothing_of_an_occasion_invite_nobody(make):
    town = make()
    town.run("6h", model=faithful(speech="Purple ladders hum."))
    assert rows(town, "utterances", speaker="Asha Noakes", act="chat")
    assert [e["resident"] for e in rows(town, "events", kind="appointment")] == ["Asha Noakes"]


@pytest.mark.parametrize(
    ("words", "added"),
    [
        ("Come and hear poetry on Tuesday, 5 PM, at the tea room!", ""),
        ("Come and hear poetry soon!", " It's at Tea Room on Tuesday, March 3 at 5pm."),
    ],
)
def test_an_invitation_always_says_when_and_where(make, words, added):
    town = make()
    town.run("6h", model=faithful(speech=words))
    assert [line["text"] for line in rows(town, "utterances", act="invite")] == [words + added]


def test_an_invitation_passes_to_someone_who_never_met_its_host(make):
    town = make(APART)
    town.run("18h", model=faithful())
    memories = rows(town, "memories", resident="Cleo Wynn")
    assert next(m for m in memories if "March 3 at 5pm" in m["text"])["teller"] == "Bram Ødegård"


def test_a_turn_reads_only_its_speakers_mind(make):
    town = make()
    town.run("6h", model=faithful())
    prompts = grouped(rows(town, "calls", task="speech"), "resident")
    assert all("A waiter" in call["prompt"] for call in prompts["Bram Ødegård"])
    assert not any("A waiter" in call["prompt"] for call in prompts["Asha Noakes"])


@pytest.mark.parametrize("other", ["Bram", "Asha Noakes", "Narrator"])
def test_a_turn_holds_one_speakers_words(make, other):
    town = make()
    town.run("6h", model=sociable(speech=f"the poetry evening is near. {other}: I was never here."))
    said = [line["text"] for line in town.export("utterances")]
    assert said and not any("never here" in text for text in said)


def test_speakers_who_would_only_repeat_themselves_stop(make):
    town = make(HAMLET.replace("    goal:", "    #"))
    town.run("9h", model=sociable(speech="the weather has been lovely this week, has it not?"))
    conversations = grouped(town.export("utterances"), "conversation")
    assert conversations and all(len(lines) == 1 for lines in conversations.values())


@pytest.mark.parametrize(
    ("where", "place"),
    [
        ("at Asha Noakes's home on March 3 at 8pm", "Asha Noakes's home"),
        ("at the Tea Room on March 3 at 8pm", "Tea Room"),
    ],
)
def test_a_host_lets_guests_into_its_home_or_its_shop_after_closing(make, where, place):
    town = make(HAMLET.replace("at the Tea Room on March 3 at 5pm", where))
    town.run("40h", model=faithful())
    for name in ("Asha Noakes", "Bram Ødegård"):
        assert doing(town, name, "2026-03-03T21:00:00")["place"].startswith(place)


def test_two_residents_with_one_first_name_can_greet_each_other(make):
    town = make(HAMLET.replace("Bram Ødegård", "Asha Ødegård"))
    town.run("8h", model=sociable(speech="Hello Asha. There is poetry tomorrow evening."))
    assert any("Hello Asha." in said["text"] for said in rows(town, "utterances"))
