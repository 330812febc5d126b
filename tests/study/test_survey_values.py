"""A survey keeps its author's words and numbers, from the questions' file to the answers'."""

import csv
import json

import pytest
from stories import Scripted
from typer.testing import CliRunner

from townsfolk import InputError
from townsfolk.cli.app import app
from townsfolk.experiment.design import read_design
from townsfolk.models.base import Answer
from townsfolk.models.roster import Choice
from townsfolk.models.served.forms import values_in
from townsfolk.scenario.sources import load_scenario
from townsfolk.study.questions import Question, read_questions
from townsfolk.study.sampling import chosen
from townsfolk.study.survey import survey


def scale(choices):
    return Question.model_validate({"question": "How much?", "type": "scale", "choices": choices})


def run(*arguments):
    CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.parametrize(
    ("choices", "values"),
    [
        ("0|5|10", [0, 5, 10]),
        ("3|2|1", [3, 2, 1]),
        ("−1|0|+1", [-1, 0, 1]),
        ("0 = never|0.5 (rarely)|3 or more", [0, 0.5, 3]),
        ("never|1|2", [0, 1, 2]),
        ("best|3|2|worst", [4, 3, 2, 1]),
        ("1 day|1 week|1 month", [1, 2, 3]),
    ],
)
def test_a_point_that_is_a_number_has_that_value(choices, values):
    assert list(scale(choices).options.values()) == values


def test_a_scale_whose_named_points_have_no_clear_value_is_refused():
    with pytest.raises(ValueError, match="give each point of this scale its number"):
        scale("0|a few|10")


@pytest.mark.parametrize(
    ("cell", "choices"),
    [
        ("Below £2,000 / £2,000 and up", ["Below £2,000", "£2,000 and up"]),
        ("Below £2,000, £2,000 and up", ["Below £2,000", "£2,000 and up"]),
        ("Yes, often\nNo, never", ["Yes, often", "No, never"]),
        ("Yes/No/N/A", ["Yes", "No", "N/A"]),
        ("0,50,100", ["0", "50", "100"]),
    ],
)
def test_choices_are_parted_where_their_author_meant_and_notes_are_left_out(write, cell, choices):
    notes = []
    [one] = read_questions(
        write(f'question,choices,source\nWell?,"{cell}",old', "q.csv"), notes.append
    )
    assert list(one.choices) == choices and "left out the column 'source'" in notes[0]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "q.yaml",
            "- question: Pay?\n  choices: [Below £9,000, More]",
            r":2: .*'Below £9,000' in two",
        ),
        ("q.yaml", "- {question: Tea, choices: [Yes, daily, No]}", r":1: .*'Yes, daily' in two"),
        ("q.yaml", "- {question: Tea, choices: [“Hot, sweet”, Cold]}", r":1: .*in two"),
        ("q.yaml", "- Name your #1 film.", r":1: '#1 film.' would be dropped"),
        ("q.yaml", "- question: Your # of rooms?", r":1: '# of rooms\?' would be dropped"),
        ("q.csv", 'question,choices\nWell?,"Radio / TV, Web"', r":2: .*Put \| between"),
        ("q.csv", "question,option 1,option 2\nWell?,yes,no", r":1: unknown column 'option 1'"),
    ],
)
def test_a_question_that_would_be_cut_is_refused(write, name, text, message):
    with pytest.raises(InputError, match=message):
        read_questions(write(text, name))


def test_an_experiment_says_what_it_assumed_of_its_files(write):
    write(), write("question,source\nWell?,old", "q.csv")
    text = "scenario: town.yaml\nconditions: [Café]\nmeasures: [{survey: q.csv}]\n"
    notes = []
    read_design(write(text.encode("cp1252"), "study.yaml"), notes.append)
    assert "Windows-1252" in notes[0] and "left out the column 'source'" in notes[1]


class Replying:
    """A served model's reply, as the wire brings it."""

    name = "replying"

    def __init__(self, reply):
        self.reply = reply

    async def answer(self, prompt, seed):
        return Answer(values_in(self.reply, prompt, "json"))


@pytest.mark.parametrize(
    ("reply", "value"),
    [
        ("34", 34),
        ('{"answer": 34}', 34),
        ('{"answer": "34"}', 34),
        ('{"answer": 34.0}', 34),
        ("-1", -1),
    ],
)
def test_a_bare_number_answers_a_number_and_a_scale(make, reply, value):
    asked = [Question(question="How many?", type="number"), scale("-1|0|34")]
    rows = survey(make().path, asked, Choice(Replying(reply)), who=["Cleo"])
    assert [row["value"] for row in rows] == [value, value]


@pytest.mark.parametrize("said", ["-4.", "−4"])
def test_a_number_keeps_its_sign(make, said):
    asked = [Question(question="How cold?", type="number")]
    [row] = survey(make().path, asked, Choice(Scripted(interview=said)), who=["Cleo"])
    assert row["value"] == -4


def test_a_closed_question_shows_a_whole_persona_and_whole_memories(make):
    persona = " ".join(f"She kept bees in year {n}." for n in range(70))
    rest = "She sailed alone. " * 40 + "She fears the zeppelin."
    town, model = make(f"residents: [{{name: Ida, persona: '{persona} {rest}'}}]"), Scripted()
    town.announce(news := "It is coming" + ", fear the zeppelin" * 20 + ", and it is on fire.")
    question = Question.model_validate({"question": "Fear the zeppelin?", "choices": "yes|no"})
    survey(town.path, [question], Choice(model))
    prompt = model.prompts[0]
    assert persona in prompt.system and news in prompt.system
    assert "She fears the zeppelin." in prompt.text


@pytest.mark.parametrize(
    ("who", "names"),
    [
        ("city=St. Ives", ["Ida"]),
        ("city=St", ["Ned"]),
        ("why=Too dear. Too far", ["Ida"]),
        ("why=Too dear", ["Ned"]),
        ("No. of pets=2", ["Ida"]),
        ("mood=-3", ["Ida"]),
        ("mood=3", ["Ned"]),
        ("work=plumber", ["Ned"]),
    ],
)
def test_a_filter_matches_a_whole_cell(write, who, names):
    table = "name,City,No. of pets,Mood,Work,Why\n"
    table += "Ida,St. Ives,2,-3,,Too dear. Too far.\nNed,St,0,3,plumber,Too dear."
    assert chosen(load_scenario(write(table, "p.csv")).residents, [who]) == names


@pytest.mark.parametrize(("out", "delimiter"), [("a.csv", ","), ("a.tsv", "\t")])
def test_a_negative_answer_is_a_number_and_a_formula_is_text(make, write, tmp_path, out, delimiter):
    town = make("population: {size: 16}")
    questions = write("- {question: Well, choices: ['-1', '-1+2']}", "q.yaml")
    run("survey", town.path, questions, "--out", tmp_path / out)
    with (tmp_path / out).open(encoding="utf-8-sig", newline="") as file:
        assert {r["answer"] for r in csv.DictReader(file, delimiter=delimiter)} == {"-1", "'-1+2"}


def test_an_export_has_the_format_that_its_name_says_or_is_refused(make, tmp_path):
    town = make()
    for name in ("a.tsv", "a.json"):
        run("export", town.path, "residents", "--out", tmp_path / name)
    assert (tmp_path / "a.tsv").read_text(encoding="utf-8-sig").startswith("name\t")
    assert len(json.loads((tmp_path / "a.json").read_bytes())) == 3
    with pytest.raises(InputError, match="no format 'graphml'"):
        run("export", town.path, "residents", "--out", tmp_path / "a.graphml")
    assert not (tmp_path / "a.graphml").exists()
