"""Announcements from someone and to some, and a town's notice board or feed."""

import json

import pytest
from stories import APART, HAMLET, command, faithful, history, reader, rows
from telltales import ALICES, SECRETS, Telltale, play, two_visitors

from townsfolk import Experiment, InputError

NEWS = "The zeppelin has landed."
NINE = HAMLET.replace("06:00", "09:00")
FEED = NINE + "board: {every: 20m}\n"
# Only Bram works beside Asha and lodges with Cleo.
CHAIN = APART.replace("06:00", "09:00") + "board: {every: 20m}\n"


def readers(**scripts):
    """Nobody talks, so news can travel only by the board."""
    usual = {"browse": "read it", "share": "pass it on", "post": "keep it off"}
    return faithful(**usual | {"approach": lambda _, blank: blank.choices[-1]} | scripts)


def holding(town, words):
    return [m for m in town.export("memories") if words in m["text"] and m["kind"] != "plan"]


def those_who(town, kind):
    return [event["resident"] for event in rows(town, "events", kind=kind)]


def test_only_the_audience_hears_it_and_knows_from_whom(make):
    town = make(NINE)
    done = town.announce(NEWS, sender="cleo wynn", to="Asha", model=faithful(importance="major"))
    assert done["to"] == ["Asha Noakes", "Cleo Wynn"]
    assert {(m["resident"], m["text"], m["teller"]) for m in holding(town, "zeppelin")} == {
        ("Asha Noakes", f"Cleo Wynn announced: {NEWS}", "Cleo Wynn"),
        ("Cleo Wynn", f"I announced: {NEWS}", None),
    }
    town.run("3h", model=faithful())
    assert ["Cleo Wynn", "Asha Noakes", "Bram Ødegård"] in town.trace("the zeppelin")["paths"]


def test_a_repeat_comes_at_its_time_to_the_same_people(make):
    town = make(NINE)
    arguments = "--from", "the council", "--to", "work=Mill", "--times", 3, "--every", "30m"
    assert "Cleo Wynn heard it" in command("announce", town.path, NEWS, *arguments).stdout
    town.run("2h", model=readers())
    heard = holding(town, "The council announced")
    assert [(m["resident"], m["time"][11:16]) for m in heard] == [
        ("Cleo Wynn", time) for time in ("09:00", "09:30", "10:00")
    ]


def test_a_post_travels_a_feed_only_as_far_as_people_pass_it_on(make):
    def reached(name, **scripts):
        town, model = make(CHAIN, name), readers(**scripts)
        town.post(NEWS, sender="the Gazette", to="Asha", model=model)
        town.run("2h", model=model)
        return town, those_who(town, "post_read")

    town, everyone = reached("keen.db")
    assert everyone == ["Asha Noakes", "Bram Ødegård", "Cleo Wynn"]
    assert town.trace("the zeppelin")["paths"][-1] == everyone
    assert reached("quiet.db", share="leave it")[1] == ["Asha Noakes"]
    assert reached("busy.db", browse="ignore it")[1] == []
    doubting, first = reached("wary.db", believe="reject it")
    assert first == doubting.trace("the zeppelin")["doubts"] == ["Asha Noakes"]


def test_a_notice_board_is_read_only_by_those_who_come_to_it(make):
    town = make(APART.replace("06:00", "09:00") + "board: {place: Mill}\n")
    town.post(NEWS, model=readers())
    town.run("90m", model=readers())
    assert those_who(town, "post_read") == ["Cleo Wynn"]


def test_a_resident_chooses_whether_to_post_its_news(make):
    def posted(name, choice):
        town, model = make(FEED, name), readers(post=choice, share="leave it")
        town.whisper("Bram", NEWS, model=model)
        town.run("1h", model=model)
        return [e["resident"] for e in rows(town, "events", kind="post") if e["text"] == NEWS]

    assert (posted("a.db", "post it"), posted("b.db", "keep it off")) == (["Bram Ødegård"], [])


def test_a_posted_correction_counts_as_a_denial(make):
    def correction(prompt, blank):
        return "correction" if "correction" in blank.choices else reader()(prompt, blank)

    town = make(FEED)
    model = readers(reading=correction, note=NEWS, believe="reject it")
    town.post("No zeppelin has landed, that is a hoax.", model=model)
    town.run("1h", model=model)
    found = town.trace("the zeppelin has landed")
    assert found["knowers"] == [] and len(found["denies"]) == 3


def test_a_study_labels_or_removes_a_post_and_its_copies(write):
    write(CHAIN)
    text = f"""\
scenario: town.yaml
for: 90m
seeds: 1
interventions: {{post: {NEWS}, to: Asha}}
conditions:
  - left
  - {{name: labelled, interventions: {{at: 10m, label: Disputed, posts: ZEPPELIN}}}}
  - {{name: removed, interventions: {{at: 30m, remove: zeppelin}}}}
measures: [{{name: read, read: zeppelin}}, {{name: posted, posted: zeppelin}}]
"""
    model = readers(believe=lambda p, _: "reject it" if "Disputed" in p.text else "believe it")
    means = Experiment(write(text, "study.yaml"), model=model).run().table("means")
    assert [round(3 * row["mean"]) for row in means] == [3, 2, 2, 3, 1, 2]


def test_a_run_with_a_feed_is_the_same_however_often_it_is_stopped(make):
    whole, pieces = make(CHAIN), make(CHAIN, "pieces.db")
    for town, ends in ((whole, [65]), (pieces, [1, 2, 21, 41, 65])):
        town.post(NEWS, to="Asha", model=readers())
        for end in ends:
            town.run(f"{end}m", model=readers())
    assert history(whole) == history(pieces) and len(those_who(whole, "post")) == 3


def test_the_dormant_read_without_a_model(make):
    town, model = make(FEED), readers()
    town.post(NEWS, model=model)
    town.advance("1h", model=model)
    assert len(rows(town, "events", kind="post_read", text=NEWS)) == 3
    assert not {"browse", "believe", "share"} & {prompt.task for prompt in model.prompts}


def test_forgetting_a_player_takes_its_words_off_the_feed(make):
    town, model = make(SECRETS + "board: {every: 10m}\n"), Telltale(paraphrases=True)
    town.advance("2h", model=model)
    play(town, model, two_visitors)
    town.advance("1h", model=model)
    town.run("5h", model=model)
    assert any(ALICES in event["text"] for event in rows(town, "events", kind="post_read"))
    town.forget("Alice")
    town.run("6h", model=model)
    assert ALICES not in json.dumps(history(town))


def test_bad_orders_are_refused_and_change_nothing(make):
    town = make(NINE)
    before = history(town)
    with pytest.raises(InputError, match="has no `board:`"):
        town.post(NEWS)
    with pytest.raises(InputError, match="1 to 100 times"):
        town.announce(NEWS, times=0)
    with pytest.raises(InputError, match="Did you mean 'Bram"):
        town.announce(NEWS, to="Brum")
    assert "either --label" in command("moderate", town.path, "zeppelin").stderr
    assert history(town) == before
