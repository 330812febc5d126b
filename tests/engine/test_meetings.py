import pytest
from stories import Scripted, history, rows, sociable

from townsfolk import InputError, StoppedError, Town
from townsfolk.engine.discussion import MOST_CALLED, MOST_REPLIES

PEOPLE = """\
start: 2026-05-04 09:45
places:
  - {name: Hall, about: meetings}
  - {name: Shop, about: groceries, open: 12:00-18:00}
  - {name: Booth, about: telephoning, capacity: 2}
residents:
  - {name: Ann Roy, persona: The chair.}
  - {name: Bo Lind, memories: [The ford drowned my horse.]}
  - {name: Cy Marsh, memories: [A bridge would end my ferry.], regards: {Bo Lind: 60}}
  - {name: Di Park}
"""
MEETING = """\
meetings:
  - at: 2026-05-04 10:00
    place: Hall
    chair: Ann Roy
    about: Shall we build a bridge?
    vote: [build it, do without]
    attend: everyone
"""
COUNCIL, NAMES = PEOPLE + MEETING, ["Ann Roy", "Bo Lind", "Cy Marsh", "Di Park"]


def by_stake(prompt, _):
    return "build it" if "drowned" in prompt.text else "do without"


def held(town):
    [meeting] = rows(town, "events", kind="meeting")
    return meeting, rows(town, "utterances", conversation=meeting["conversation"])


def votes(town):
    return {v["resident"]: (v["choice"], v["by"]) for v in rows(town, "decisions", kind="vote")}


def test_all_speak_all_hear_and_each_votes_on_its_stake_and_on_what_was_said(make):
    town, model = make(COUNCIL), Scripted(vote=by_stake, turn=lambda _, blank: blank.choices[0])
    town.run("1h", model=model)
    meeting, said = held(town)
    assert (meeting["about"], meeting["present"]) == ("Shall we build a bridge?", NAMES)
    assert meeting["tally"] == {"build it": 1, "do without": 3}
    assert said[0]["speaker"] == said[-1]["speaker"] == "Ann Roy"
    assert sorted(line["speaker"] for line in said[1:4]) == NAMES[1:]
    memories = {memory["id"]: memory for memory in town.export("memories")}
    for line in said:
        assert sorted([line["speaker"], *line["listeners"]]) == NAMES
        assert {m["resident"] for m in memories.values() if line["text"] in m["text"]} == set(NAMES)
    [vote] = rows(town, "decisions", kind="vote", resident="Bo Lind")
    shown = " ".join(memories[id]["text"] for id in vote["memories"])
    assert "drowned my horse" in shown
    assert all(line["text"] in shown for line in said[1:4] if line["speaker"] != "Bo Lind")
    # The first reply is to the first speaker or the second, who then answers back.
    replies = [p for p in model.prompts if p.task == "speech" and "(Answer " in p.text]
    assert f"Answer {said[4]['speaker']}" in replies[1].text and said[4]["text"] in replies[1].text
    assert not rows(town, "actions", manner="meet")[-1]["end"] > meeting["time"]


def test_a_speaker_takes_a_side_from_its_own_stake_and_has_it_in_mind_when_voting(make):
    town, model = make(COUNCIL), Scripted(opinion=by_stake)
    town.run("1h", model=model)
    turns = [p for p in model.prompts if p.task == "speech" and "It is your turn" in p.text]
    for_it = [p.system.startswith("You are Bo Lind") for p in turns]
    assert ['others say: "build it"' in p.text for p in turns] == for_it and sum(for_it) == 1
    ballots = [p.text for p in model.prompts if p.task == "vote" and "You are Bo Lind" in p.text]
    assert ballots and all("I want: build it." in text for text in ballots)


def test_only_those_listed_are_told_of_it_and_nobody_elsewhere_hears_it(make):
    town = make(COUNCIL.replace("everyone", "[bo lind, Cy Marsh]").replace("    vote:", "    #"))
    town.run("38m", model=Scripted())
    meeting, said = held(town)
    assert (meeting["present"], meeting["tally"], votes(town)) == (NAMES[:3], {}, {})
    theirs = " ".join(memory["text"] for memory in rows(town, "memories", resident="Di Park"))
    assert "Shall we" not in theirs and not any(line["text"] in theirs for line in said)


def test_an_announced_meeting_is_for_those_who_decide_to_go(make):
    town = make(COUNCIL.replace("    attend: everyone\n", ""))
    town.run("1h", model=Scripted(attend=lambda p, _: "stay away" if "Di" in p.resident else "go"))
    assert held(town)[0]["present"] == NAMES[:3]
    assert rows(town, "decisions", kind="attend", resident="Di Park")[0]["choice"] == "stay away"


def test_the_dormant_come_and_vote_as_they_leant_awake_and_ask_nothing(make):
    town = make(COUNCIL.replace("09:45", "08:30"))
    town.run("25m", model=Scripted(opinion=by_stake))
    town.advance("10m")
    calls = town.stats()["calls"]
    town.advance("2h")
    meeting, said = held(town)
    assert (meeting["present"], meeting["tally"]) == (NAMES, {"build it": 1, "do without": 3})
    assert votes(town)["Bo Lind"] == ("build it", "routine") and town.stats()["calls"] == calls
    assert [line["text"] for line in said] == ["Shall we build a bridge?"]


def test_a_resident_calls_a_meeting_by_hosting_one(make):
    def reading(prompt, blank):
        answers = {"purpose": "discussion", "about": "Shall we dig a well?", "vote": "a vote"}
        return answers[blank.name]

    town, model = make(PEOPLE), sociable(meeting=reading, attend="go", vote="for")
    town.whisper("Ann", "You are calling a meeting at the Hall today at 10am.", model=model)
    town.announce("There is a meeting at the Hall today at 10am.", model=model)
    town.run("75m", model=model)
    meeting, _ = held(town)
    assert (meeting["chair"], meeting["about"]) == ("Ann Roy", "Shall we dig a well?")
    assert meeting["tally"] == {"for": 4, "against": 0}


def test_a_meeting_whose_chair_has_left_town_is_abandoned(make):
    town = make(COUNCIL)
    town.run("5m")
    town.remove("Ann Roy")
    town.run("1h")
    assert rows(town, "events", kind="meeting_abandoned") and not rows(
        town, "events", kind="meeting"
    )
    assert not rows(town, "actions", manner="meet")


def test_a_meeting_that_is_stopped_at_every_few_calls_is_the_same_meeting(make):
    whole, parts = make(COUNCIL, "whole.db"), make(COUNCIL, "parts.db")
    whole.run("45m")
    parts.run("22m")
    for _ in range(4):
        with pytest.raises(StoppedError):
            parts.run("45m", max_calls=3)
    assert not rows(parts, "events", kind="meeting") and rows(parts, "utterances")
    parts.run("45m")
    assert history(parts) == history(whole)


def test_a_meeting_of_a_hundred_has_bounded_turns_and_prompts(make):
    crowd = "".join(
        f"  - {{name: Guest {a}{b}, home: Inn}}\n" for a in "ABCDEFGH" for b in "abcdefghijkl"
    )
    town = make(PEOPLE + crowd + MEETING + "settings: {reflection_threshold: 9999}")
    town.advance("30m")
    model = Scripted(
        speech=lambda prompt, _: f"{prompt.resident} has views. " + "Very " * 30 + "strong."
    )
    town.run("64m", model=model)
    meeting, said = held(town)
    assert len(meeting["present"]) == sum(meeting["tally"].values()) == 100
    assert MOST_CALLED < len(said) <= 2 + MOST_CALLED + MOST_REPLIES
    assert all(len(line["listeners"]) == 99 for line in said)
    assert "Cy Marsh" in {line["speaker"] for line in said}
    assert max(len(prompt.transcript()) for prompt in model.prompts) < 7000


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("chair: Ann Roy", "chair: Anne Roy", r":14:.*nobody is called 'Anne Roy'.*'Ann Roy'"),
        ("place: Hall", "place: Hal", r":13:.*no place 'Hal'.*'Hall'"),
        ("at: 2026-05-04 10:00", "at: 2026-05-03 10:00", r":12:.*before the town starts"),
        ("[build it, do without]", "[build it]", r":16:.*two options"),
        ("[build it, do without]", "[build it, Build it]", r":16:.*are the same"),
        ("attend: everyone", "attend: [Bo Lind, Zed]", r":17:.*nobody is called 'Zed'"),
        ("place: Hall", "place: Shop", r":12:.*Shop is closed then"),
        ("place: Hall", "place: Booth", r":13:.*no room for all 4"),
        (
            "everyone\n",
            "everyone\n" + MEETING.removeprefix("meetings:\n"),
            r":18:.*an hour between",
        ),
    ],
)
def test_a_meeting_that_cannot_be_held_is_refused_with_its_line(make, right, wrong, complaint):
    with pytest.raises(InputError, match=complaint):
        make(COUNCIL.replace(right, wrong))


def test_the_reference_meeting_loads_as_it_is_and_is_held(shared, tmp_path):
    town = Town.create(tmp_path / "w.db", shared / "scenarios/village-hall.yaml", model="dummy")
    town.advance("3h")
    assert sum(held(town)[0]["tally"].values()) == 5
