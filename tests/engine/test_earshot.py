"""Conversations among several: who is in one, who hears it, and how long it lasts."""

import itertools
from datetime import datetime

import pytest
from stories import Scripted, doing, faithful, grouped, reader, rows

NAMES = ["Ann Roy", "Bo Lind", "Cy Dunn", "Di Moss", "Ed Hart", "Flo Kemp"]
STORIES = dict(zip(NAMES, "zeppelin walrus meteor bagpipes quicksand pelican".split(), strict=True))


def crowd(works):
    residents = (
        f"  - {{name: {name}, persona: A hand., work: {work}}}\n"
        for name, work in zip(NAMES, works, strict=False)
    )
    places = "places: [{name: Forge, about: iron}, {name: Dairy, about: milk}]"
    return f"name: Crowd\nstart: 2026-03-02 09:00\n{places}\nresidents:\n{''.join(residents)}"


def wary(prompt, _):
    return "avoid them" if "not trust" in prompt.text else "talk"


def lived(make, story, model, seed=0, span="3h"):
    town = make(story, seed=seed)
    for name in (name for name in NAMES if name in story):
        town.whisper(name, f"Somebody found a {STORIES[name]}.", model=model)
    town.run(span, model=model)
    return town


@pytest.mark.parametrize("seed", range(2))
def test_nobody_learns_what_was_said_out_of_earshot(make, seed):
    """Choices are random, and each story has a word of its own."""
    model = Scripted(
        reading=reader("news"), importance="major", speech=faithful().scripts["speech"]
    )
    town = lived(make, crowd(["Forge"] * 4 + ["Dairy"] * 2), model, seed=seed, span="5h")
    lines, learned = list(town.export("utterances")), 0
    for line in lines:
        for name in line["listeners"]:
            now = doing(town, name, line["time"])
            before = [a for a in rows(town, "actions", resident=name) if a["end"] == line["time"]]
            assert any(a["place"].startswith(line["place"]) for a in (now, *before))
    had = [*((m["resident"], m["time"], m["text"]) for m in town.export("memories"))]
    had += [(call["resident"], call["time"], call["prompt"]) for call in town.export("calls")]
    for (name, time, text), (source, word) in itertools.product(had, STORIES.items()):
        if word in text and name != source:
            heard = (line for line in lines if name in line["listeners"] and line["time"] <= time)
            assert any(word in line["text"] for line in heard), (name, text)
            learned += 1
    assert learned


def test_people_join_and_leave_and_the_one_addressed_answers(make):
    distrust = "regards: {Ann Roy: -10, Cy Dunn: -10, Di Moss: -10}"
    story = crowd(["Forge"] * 4).replace("Bo Lind, ", f"Bo Lind, {distrust}, ")
    town = lived(make, story, faithful(approach=wary))
    talks = grouped(town.export("utterances"), "conversation").values()
    lines = max(talks, key=lambda talk: len({line["speaker"] for line in talk}))
    assert len({line["speaker"] for line in lines}) > 2
    for said, answer in itertools.pairwise(lines):
        assert said["act"] != "tell" or answer["speaker"] == said["listeners"][0]
    first = next(n for n, line in enumerate(lines) if line["act"] == "take_leave")
    later = {line["speaker"] for line in lines[first + 1 :]}
    assert later and lines[first]["speaker"] not in later


def test_a_bystander_overhears_news_but_not_a_confidence(make):
    story = crowd(["Forge"] * 3).replace("persona", "regards: {Cy Dunn: -10}, persona", 2)
    story = story.replace("Cy Dunn, ", "Cy Dunn, regards: {Ann Roy: -10, Bo Lind: -10}, ")
    story = story.replace("Ann Roy, ", "Ann Roy, confides: [I owe ninety.], trusts: [Bo Lind], ")
    model = faithful(approach=wary, importance="major")
    town = make(story)
    town.whisper("Ann Roy", "Somebody found a walrus.", model=model)
    town.run("4h", model=model)
    lines = list(town.export("utterances"))
    [(secret, answer)] = (pair for pair in itertools.pairwise(lines) if pair[0]["act"] == "confide")
    assert (secret["listeners"], answer["listeners"]) == (["Bo Lind"], ["Ann Roy"])
    overheard = " ".join(m["text"] for m in rows(town, "memories", resident="Cy Dunn"))
    assert "I heard Ann Roy tell Bo Lind: Somebody found a walrus" in overheard
    assert "ninety" not in overheard


def test_a_talk_lasts_as_long_as_its_words_and_is_on_record_when_it_ends(make):
    def length(words):
        count = itertools.count()
        model = faithful(speech=lambda *_: " ".join(f"word{next(count)}" for _ in range(words)))
        town = make(crowd(["Forge"] * 2), f"{words}.db")
        town.run("2h", model=model)
        talk, *_ = rows(town, "actions", resident="Ann Roy", manner="talk")
        lines = rows(town, "utterances")
        assert lines and all(talk["start"] < line["time"] < talk["end"] for line in lines)
        assert rows(town, "memories", resident="Ann Roy", kind="conversation", time=talk["end"])
        return datetime.fromisoformat(talk["end"]) - datetime.fromisoformat(talk["start"])

    assert length(30) > 1.5 * length(6)
