"""Residents answer from what they remember, and are none the wiser."""

import csv
import json

import pytest
from stories import Scripted
from typer.testing import CliRunner

from townsfolk import InputError, StoppedError
from townsfolk.cli.app import app
from townsfolk.models.roster import Choice
from townsfolk.study.questions import Question, doubts_about, read_questions
from townsfolk.study.survey import survey, totals

AS_YAML = """\
- {name: drink, question: "Tea, or what?", choices: [tea, coffee, "=milk"]}
- {question: How happy are you?, range: 1 to 5}
- {question: How many cats have you?, type: number}
- What is the best thing about living in this small town?
"""
AS_TABLE = """\
Our survey

Name;Question;Type;Choices;Range
drink;Tea, or what?;Choice;tea | coffee | =milk
;How happy are you?;scale;;1-5
;How many cats have you?;number
;What is the best thing about living in this small town?
"""
CROWD = "population: {size: 24, shares: {age: {20: 25%, 70: 75%}}}"


def ask(town, *questions, model="dummy", max_calls=None, **options):
    asked = [Question.model_validate(question) for question in questions]
    return survey(town.path, asked, Choice(model, max_calls=max_calls), **options)


def test_a_table_and_a_yaml_file_give_the_same_questions(write):
    questions = read_questions(write(AS_YAML, "q.yaml"))
    assert questions == read_questions(write(AS_TABLE.encode("utf-16"), "q.csv"))
    assert [question.type for question in questions] == ["choice", "scale", "number", "text"]


def test_each_answers_from_its_own_memories_as_they_were_and_keeps_them(make):
    town, heard = make(), {"question": "Have you heard of the zeppelin?", "choices": "yes|no"}
    town.run("10m")
    town.whisper("Bram", "The zeppelin has landed.")
    before = town.path.read_bytes()
    model = Scripted(interview=lambda prompt, _: "yes" if "zeppelin" in prompt.system else "no")
    asha, bram, cleo = ask(town, heard, model=model)
    assert [row["answer"] for row in (asha, bram, cleo)] == ["no", "yes", "no"]
    assert [memory["text"] for memory in bram["memories"]] == ["The zeppelin has landed."]
    assert ask(town, heard, model=model, who=["Bram"], at="6:05am")[0]["answer"] == "no"
    assert town.path.read_bytes() == before


def test_a_taste_for_the_first_option_favours_none_and_a_scale_stays_in_order(make):
    drink = {"question": "What do you drink?", "choices": "tea|coffee|milk"}
    mood = {"question": "How are you?", "type": "scale", "choices": "sad|well|glad"}
    rows = ask(make(CROWD), drink, mood, model=Scripted(interview=lambda _, b: b.choices[0]))
    assert {row["answer"] for row in rows[::2]} == {"tea", "coffee", "milk"}
    assert {(row["answer"], row["value"]) for row in rows[1::2]} == {("sad", 1), ("glad", 3)}


def test_a_residents_questions_open_alike_and_hold_what_it_was_told(make):
    town, model = make(), Scripted()
    town.whisper("Bram", "The zeppelin has landed.")
    job = {"question": "Do you like tea?", "choices": "yes|no"}
    ask(town, job, {"question": "How old are you?", "type": "number"}, model=model, who=["Bram"])
    [who] = {prompt.system.partition("\n- ")[0] for prompt in model.prompts}
    assert "Bram" in who and "Works at Tea Room." in who
    assert all("The zeppelin has landed." in prompt.system for prompt in model.prompts)


def test_a_sample_is_drawn_from_those_who_fit(make):
    town = make(CROWD)
    old = {resident["name"] for resident in town.export("residents") if resident["age"] == 70}
    few, more = (
        {row["resident"] for row in ask(town, "Well?", who=["age=65+"], sample=n)} for n in (4, 9)
    )
    assert few < more < old and (len(few), len(more)) == (4, 9)
    with pytest.raises(InputError, match="from 1 to the 6"):
        ask(town, "Well?", who=["age=18-29"], sample=7)


def test_a_failed_answer_is_missing(make):
    drink = {"question": "What do you drink?", "choices": "tea|coffee"}
    rows = ask(make(), drink, model=Scripted(interview="gin"))
    assert {(row["answer"], row["value"], row["by"]) for row in rows} == {(None, None, "fallback")}


def test_only_one_plain_number_within_its_range_is_an_answer(make):
    numbers = {"1,200.": 1200, "3": 3, "2.5": 2.5, "0": 0, "2,5": None, "-1": None, "9999": None}
    said = iter(numbers)
    asked = [{"question": f"Cats {n}?", "type": "number", "range": "0-2000"} for n in range(7)]
    rows = ask(make(), *asked, model=Scripted(interview=lambda *_: next(said)), who=["Cleo"])
    assert {row["said"]: row["value"] for row in rows} == numbers
    assert [row["answer"] is None for row in rows] == [n is None for n in numbers.values()]


def test_a_stopped_survey_pays_for_no_answer_twice(make):
    town, model = make(), Scripted()
    asked = [{"question": words, "type": "number"} for words in ("Cats?", "Dogs?")]
    with pytest.raises(StoppedError):
        ask(town, *asked, model=model, max_calls=4)
    assert len(ask(town, *asked, model=model)) == len(model.prompts) == 6


def test_the_command_writes_a_row_for_each_answer_and_text_stays_text(make, write, tmp_path):
    make(CROWD)
    questions = write(AS_TABLE, "q.csv")
    done = CliRunner().invoke(app, ["survey", "world.db", "q.csv", "--out", "answers.csv"])
    with (tmp_path / "answers.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert done.exit_code == 0 and len(rows) == 24 * 4
    assert {row["answer"] for row in rows[::4]} == {"tea", "coffee", "'=milk"}
    assert sorted(json.loads(rows[1]["options"])) == list("12345")
    refused = CliRunner().invoke(app, ["survey", "world.db", "q.csv", "--out", "q.csv"])
    assert isinstance(refused.exception, InputError) and questions.read_text() == AS_TABLE


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("q.yaml", "- Well?\n- question: Tea?\n  choises: [a, b]", "q.yaml:3: .*mean 'choices'"),
        ("q.yaml", "- {question: Tea, choices: [yes, Yes]}", "q.yaml:1: .*different choices"),
        ("q.yaml", "- Well?\n- Well?", "q.yaml:2: .*twice"),
        ("q.yaml", "", r"q.yaml: the file is empty\.$"),
        ("q.csv", "question,range\nHappy?,05-Jan", "q.csv:2: range: .*like 1 to 5"),
        ("q.csv", "question,type\nTea, or not?,text", "q.csv:2: 3 cells under 2"),
        ("q.csv", "question,type\nTea?,choice", "q.csv:2: .*needs `choices`"),
    ],
)
def test_a_mistake_is_named_with_its_line(write, name, text, message):
    with pytest.raises(InputError, match=message):
        read_questions(write(text, name))


def test_a_tables_own_column_is_a_filter(make, write):
    write("name,Price plan,City\nIda,Premium,Hull\nNed,Premium Plus,Hull\nUna,Basic,Ely", "p.csv")
    town = make("residents: p.csv")
    assert [row["resident"] for row in ask(town, "Well?", who=["price_plan=premium"])] == ["Ida"]
    assert [row["resident"] for row in ask(town, "Well?", who=["City=Hull"])] == ["Ida", "Ned"]
    with pytest.raises(InputError, match="cannot be chosen by 'colour'"):
        ask(town, "Well?", who=["colour=red"])


def test_a_range_among_the_options_is_a_scale_whose_ends_need_a_meaning(write):
    table = "Question,Options\nHow was it?,1-5\nFrom 1 (bad) to 5 (good) how was it?,1-5"
    questions = read_questions(write(table, "q.csv"))
    assert {(question.type, question.range) for question in questions} == {("scale", (1, 5))}
    [doubt] = doubts_about(questions)
    assert doubt.startswith("'How was it?' does not say what 1 and 5 mean")


def test_totals_count_only_the_answers_that_were_given():
    mood = Question.model_validate({"question": "Mood?", "type": "scale", "choices": "sad|glad"})
    given = [("sad", 1), ("glad", 2), ("glad", 2), (None, None)]
    rows = [{"name": "Mood?", "type": "scale", "by": "", "answer": a, "value": v} for a, v in given]
    assert totals([mood], rows) == [
        "Mood?: sad (1), glad (2), mean 1.67",
        "3 answers, and 1 missing.",
    ]
