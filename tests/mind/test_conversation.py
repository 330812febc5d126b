import pytest
from stories import APART, HAMLET, doing, grouped, rows, sociable

DURING = "2026-03-03T17:40:00"


def at_the_evening(town, name):
    actions = rows(town, "actions", resident=name, activity="attending the poetry evening")
    return bool(actions) and doing(town, name, DURING)["place"].startswith("Tea Room")


def test_an_accepted_invitation_goes_on_the_calendar_and_into_that_days_plan(make):
    town = make()
    town.run("2d", model=sociable(invitation="yes"))
    assert rows(town, "actions", resident="Asha Noakes", activity="hosting the poetry evening")
    assert at_the_evening(town, "Bram Ødegård")
    memories = {m["id"]: m for m in rows(town, "memories", resident="Bram Ødegård")}
    [plan] = [m for m in memories.values() if m["text"].startswith("I plan to be attending")]
    [told] = (memories[id] for id in plan["evidence"])
    assert (told["teller"], told["source"]) == ("Asha Noakes", "heard")
    assert "Tea Room on Tuesday, March 3 at 5pm" in told["text"]


def test_an_invitation_for_today_changes_todays_plan(make):
    town = make(HAMLET.replace("March 3", "March 2"))
    town.run("1d", model=sociable(invitation="yes"))
    [first, *_] = rows(
        town, "actions", resident="Bram Ødegård", activity="attending the poetry evening"
    )
    assert "2026-03-02T17:00" <= first["start"] < "2026-03-02T17:20"


def test_a_resident_can_say_no_and_then_stays_away(make):
    town = make()
    town.run("2d", model=sociable(invitation="no"))
    assert any(
        u["text"].startswith("No, I") for u in rows(town, "utterances", speaker="Bram Ødegård")
    )
    assert not at_the_evening(town, "Bram Ødegård")
    assert [e["resident"] for e in rows(town, "events", kind="appointment")] == ["Asha Noakes"]


def test_without_the_hosts_intention_nobody_gathers(make):
    town = make(HAMLET.replace("Hold a poetry evening at the Tea Room on March 3 at 5pm.", "Rest."))
    town.run("2d", model=sociable(invitation="yes"))
    assert not rows(town, "events", kind="appointment")


def test_a_wrong_day_in_the_speakers_words_never_reaches_the_listener(make):
    def muddled(prompt, _):
        return (
            "come to the poetry evening on Friday at 9pm."
            if "poetry" in prompt.text.split("(")[-1]
            else None
        )

    town = make()
    town.run("1d", model=sociable(invitation="yes", speech=muddled))
    assert {e["start"] for e in rows(town, "events", kind="appointment")} == {"2026-03-03T17:00:00"}
    assert len(rows(town, "events", kind="appointment")) > 1
    assert not any("Friday" in line["text"] for line in town.export("utterances"))


def test_news_passes_to_someone_who_never_met_its_source(make):
    town = make(APART)
    town.run("1d", model=sociable(invitation="no"))
    heard = [
        m for m in rows(town, "memories", resident="Cleo Wynn") if "March 3 at 5pm" in m["text"]
    ]
    assert heard[0]["teller"] == "Bram Ødegård"


def test_a_turn_reads_only_its_speakers_mind_and_keeps_its_secrets(make):
    town = make()
    town.run("2d", model=sociable())
    prompts = grouped(rows(town, "calls", task="speech"), "resident")
    assert any("your boss" in call["prompt"] for call in prompts["Bram Ødegård"])
    for call in prompts["Asha Noakes"]:
        assert "A waiter" not in call["prompt"] and "is your boss" not in call["prompt"]
    assert not any("bassoon" in call["prompt"] for call in prompts["Bram Ødegård"])


@pytest.mark.parametrize("other", ["Bram", "Asha Noakes", "Narrator"])
def test_a_turn_holds_one_speakers_words(make, other):
    town = make()
    town.run("6h", model=sociable(speech=f"the poetry evening is near. {other}: I was never here."))
    said = [line["text"] for line in town.export("utterances")]
    assert said and not any("never here" in text for text in said)


def test_speakers_who_would_only_repeat_themselves_stop(make):
    town = make(HAMLET.replace("    goal:", "    #"))
    town.run("1d", model=sociable(speech="the weather has been lovely this week, has it not?"))
    conversations = grouped(town.export("utterances"), "conversation")
    assert conversations and all(len(lines) == 1 for lines in conversations.values())


def test_those_who_choose_to_avoid_each_other_do_not_talk(make):
    town = make(HAMLET.replace("    goal: Hold", "    memories: [Bram is a pest.]\n    goal: Hold"))
    town.run("1d", model=sociable(approach="avoid"))
    pairs = [set(event["residents"]) for event in rows(town, "events", kind="conversation")]
    assert {"Asha Noakes", "Bram Ødegård"} not in pairs
    assert rows(town, "calls", task="approach")


@pytest.mark.parametrize(
    ("where", "place"),
    [
        ("at my house on March 3 at 8pm", "Asha Noakes's home"),
        ("at Asha Noakes's home on March 3 at 8pm", "Asha Noakes's home"),
        ("at the Tea Room on March 3 at 8pm", "Tea Room"),
    ],
)
def test_a_host_lets_guests_into_its_home_or_its_shop_after_closing(make, where, place):
    town = make(HAMLET.replace("at the Tea Room on March 3 at 5pm", where))
    town.run("2d", model=sociable(invitation="yes"))
    for name in ("Asha Noakes", "Bram Ødegård"):
        assert doing(town, name, "2026-03-03T21:00:00")["place"].startswith(place)


def test_two_residents_with_one_first_name_can_greet_each_other(make):
    town = make(HAMLET.replace("Bram Ødegård", "Asha Ødegård"))
    town.run("8h", model=sociable(speech="Hello Asha. There is poetry tomorrow evening."))
    assert any("Hello Asha." in said["text"] for said in rows(town, "utterances"))
