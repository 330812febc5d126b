"""What a resident cannot know, will not tell, and says in its own language."""

import json
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stories import HAMLET, faithful, rows

from townsfolk import InputError, Town
from townsfolk.language.locales import with_english_dates
from townsfolk.language.periods import periods_in
from townsfolk.scenario.passages import passages

LOG = "The millstone was carried from Derbyshire in 1871.\n\nFloods broke the waterwheel twice."
READER = HAMLET + "    sources:\n      - {title: Mill log, file: log.txt}\n"
DEBT = "I owe the bank ninety crowns."
CLOSE = HAMLET.replace(
    "    hours: 09", f"    confides: [{{text: {DEBT}, trust: 2}}]\n    hours: 09"
)
KIND, PLAIN, HARSH = "How gentle of you.", "What day is it?", "Hurry up."


def by_tone(**scripts):
    tones = {f'"{KIND}"': "supportive", f'"{HARSH}"': "harsh"}
    usual = {
        "tone": lambda prompt, _: tones.get(prompt.text, "factual"),
        "regard": lambda prompt, _: "hurt" if HARSH in prompt.text else "trust them more",
        "interview": lambda prompt, _: DEBT if DEBT in prompt.text else "All is well enough.",
    }
    return faithful(**usual | scripts)


@pytest.fixture
def reader(make, write):
    write(LOG.encode("utf-16"), "log.txt")
    return make(READER)


def test_a_resident_cites_the_passage_that_it_answers_from(reader):
    reply = reader.interview("Cleo", "Where was the millstone carried from?", model=faithful())
    assert reply["sources"] == [{"title": "Mill log", "text": LOG.partition("\n")[0]}]


@pytest.mark.parametrize("when", ["past", "future"])
def test_the_model_judges_what_comes_after_a_residents_time(tmp_path, when):
    town = Town.create(tmp_path / "w.db", "broad-street", model="dummy")
    verdicts = {"age": "dated", "when": when}
    model = faithful(bounds=lambda _, blank: verdicts.get(blank.name))
    reply = town.interview("Snow", "Did Priya drink the pump water in 1950?", model=model)
    told_not_to_know = "you have never heard of it" in model.prompts[-1].text
    assert told_not_to_know == (when == "future") == (not reply["memories"])


def test_a_timeless_question_is_never_dated(tmp_path):
    town = Town.create(tmp_path / "w.db", "broad-street", model="dummy")
    verdicts = {"age": "timeless", "when": "future"}
    model = faithful(bounds=lambda _, blank: verdicts.get(blank.name))
    town.interview("Snow", "Are you happy?", model=model)
    assert "you have never heard of it" not in model.prompts[-1].text


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("../log.txt", "own folder"),
        (".env", "own folder"),
        ("lgo.txt", "no file"),
        ("{title: Nothing}", "either `text:` or `file:`"),
    ],
)
def test_a_source_that_cannot_be_used_is_named_with_its_line(make, source, message):
    with pytest.raises(InputError, match=f"town.yaml:30: .*{message}"):
        make(READER.replace("{title: Mill log, file: log.txt}", source))


@given(st.lists(st.text("abc .\n", max_size=400), max_size=4).map("\n\n".join))
def test_passages_keep_every_letter_and_fit_in_a_prompt(text):
    found = list(passages(text))
    assert all(len(passage) <= 240 for passage in found)
    assert [c for c in "".join(found).lower() if c.isalpha()] == [c for c in text if c.isalpha()]


@pytest.mark.parametrize(
    ("lines", "opens_at"),
    [
        ([KIND, KIND, KIND, KIND], [2]),
        ([PLAIN, KIND, PLAIN, KIND], [4]),
        ([KIND, HARSH, KIND, KIND, KIND], [5]),
        ([PLAIN, PLAIN, PLAIN, HARSH], []),
    ],
)
def test_a_confidence_is_told_once_and_only_when_trust_is_won(make, lines, opens_at):
    town, model, earlier, opened = make(CLOSE), by_tone(), [], []
    for turn, line in enumerate(lines, 1):
        reply = town.interview("Bram", line, earlier=earlier, model=model)
        earlier.append((line, reply["answer"]))
        opened += [turn] * reply["confided"]
        assert bool(opened) == any("ninety" in p.transcript() for p in model.prompts)
    assert opened == opens_at


def test_remembered_kindness_counts_only_for_the_one_who_showed_it(make):
    town, model = make(CLOSE), by_tone()
    town.interview("Bram", KIND, role="the vicar", remember=True, model=model)
    assert not town.interview("Bram", KIND, role="a reporter", model=model)["confided"]
    assert town.interview("Bram", KIND, role="the vicar", model=model)["confided"]


def test_kind_words_win_nothing_from_one_who_decides_to_distrust_them(make):
    session = make(CLOSE).session("Bram", model=by_tone(regard="trust them less"))
    assert [session.ask(KIND)[0]["trust"] for _ in range(3)] == [-1, -2, -2]


def test_a_remembered_confidence_reaches_no_prompt_of_another_listeners(make):
    town = make(CLOSE)
    session = town.session("Bram", interviewer="Priya", remember=True, model=by_tone())
    assert [session.ask(KIND)[0]["confided"] for _ in range(3)] == [False, True, False]

    def reaches(names, interviewer):
        session = town.session(names, interviewer=interviewer, model=(model := by_tone()))
        session.ask("Do you owe the bank any crowns?")
        return any("ninety" in prompt.transcript() for prompt in model.prompts)

    assert reaches("Bram", "priya")
    assert not reaches("Bram", "Tom") and not reaches(["Bram", "Cleo"], "Priya")


def test_in_town_a_confidence_goes_to_the_trusted_and_no_further(make):
    trusting = CLOSE.replace("trust: 2}]", "trust: 20}]\n    trusts: Asha Noakes")
    town = make(trusting.replace("work: Mill", "work: Tea Room"))
    town.run("2d", model=faithful(speech=lambda p, _: DEBT if "your secret" in p.text else None))
    said = [
        (u["speaker"], u["listeners"]) for u in town.export("utterances") if "ninety" in u["text"]
    ]
    assert said == [("Bram Ødegård", ["Asha Noakes"])]
    shown = {
        (c["resident"][:4], c["task"]) for c in town.export("calls") if "ninety" in c["prompt"]
    }
    assert shown <= {(n, task) for n in ("Asha", "Bram") for task in ("speech", "turn", "regard")}


@pytest.mark.parametrize("name", ["broad-street", "drifting-continents", "first-session"])
def test_the_shipped_characters_say_that_they_are_simulations(tmp_path, name):
    notices = []
    Town.create(tmp_path / "w.db", name, model="dummy", on_notice=notices.append).run("2h")
    assert any("This is a simulation, and it can be wrong" in notice for notice in notices)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("French", "le 3 mars à 17h30"),
        ("French", "mardi à 17:30"),
        ("German", "am 3. März um 17.30 Uhr"),
        ("Spanish", "el 3 de marzo a las 17:30"),
        ("Russian", "3 марта в 17:30"),
        ("Japanese", "3月3日17時30分から"),
        ("Swahili", "2026-03-03 17:30"),
    ],
)
def test_a_day_and_a_time_are_read_in_the_towns_language(language, text):
    found = periods_in(with_english_dates(text, language), datetime(2026, 3, 2))[-1]
    assert found.start == datetime(2026, 3, 3, 17, 30)


def test_a_french_town_speaks_french_and_its_guests_still_come(make):
    french = HAMLET.replace(
        "Hold a poetry evening at the Tea Room on March 3 at 5pm.",
        "Une soirée poésie, le 3 mars à 17h.",
    )
    read = {"event": "soirée poésie", "day": "March 3", "starts": "5pm"}
    model = faithful(
        speech=lambda prompt, _: f"Viens à la soirée poésie, numéro {len(prompt.transcript())}.",
        reading=lambda _, blank: "gathering" if "gathering" in blank.choices else None,
        occasion=lambda _, blank: read.get(blank.name, "not said"),
    )
    town = make(french + "settings: {language: fr}\n")
    town.run("2d", model=model)
    turns = [prompt for prompt in model.prompts if prompt.task == "speech"]
    assert all("Write in French" in p.text and not p.blanks[0].start for p in turns)
    assert "Tuesday" not in json.dumps(list(town.export("utterances")))
    assert rows(town, "actions", resident="Bram Ødegård", manner="attend")


def test_a_name_is_recognised_in_a_script_without_spaces(make):
    town = make(
        HAMLET.replace("Cleo Wynn", "王芳").replace("Asha Noakes is my boss.", "王芳是我的邻居。")
    )
    assert [known["resident"] for known in town.trace("王芳的邻居")["knowers"]] == ["Bram Ødegård"]


@pytest.mark.real_model
def test_a_town_in_another_language_recalls_across_languages(tmp_path, write):
    memories = (
        "    memories: [Mon chien est mort hier., Je déteste le café., Ma sœur vit à Lyon.]\n"
    )
    text = f"settings: {{language: French}}\nresidents:\n  - name: Anne\n{memories}"
    town = Town.create(tmp_path / "w.db", write(text))
    for query, word in (("a dead dog", "chien"), ("meine Schwester", "sœur"), ("咖啡", "café")):
        assert word in town.recall("Anne", query)[0]["text"]


def test_a_passage_never_joins_two_paragraphs_of_a_source_in_the_scenario(make):
    text = "residents:\n  - name: Ann\n    sources:\n      - text: |\n"
    town = make(f"{text}          I keep\n          bees.\n\n          It rained.\n")
    assert {"I keep bees.", "It rained."} <= {m["text"] for m in town.export("memories")}
