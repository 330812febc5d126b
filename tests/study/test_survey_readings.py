"""Numbers, scales and filters have one plain reading, or none."""

import pytest
from stories import Scripted
from typer.testing import CliRunner

from townsfolk import Experiment, InputError
from townsfolk.cli.app import app
from townsfolk.models.roster import Choice
from townsfolk.scenario.sources import load_scenario
from townsfolk.study.questions import Question, read_questions
from townsfolk.study.sampling import chosen
from townsfolk.study.survey import survey


@pytest.mark.parametrize(
    ("choices", "values"),
    [
        ("No (-1)|Maybe (0)|Yes (1)", [-1, 0, 1]),
        ("Never = 0|Daily = 7", [0, 7]),
        ("£5|£10|£1,000", [5, 10, 1000]),
        ("1|2|3|Don't know", [1, 2, 3, None]),
        ("Poor|Good|Not sure|N/A", [1, 2, None, None]),
        ("No|Not sure|Yes", [1, 2, 3]),
    ],
)
def test_a_point_has_the_value_that_is_written_on_it(choices, values):
    question = Question.model_validate({"question": "Well?", "type": "scale", "choices": choices})
    assert list(question.options.values()) == values


@pytest.mark.parametrize("name", ["q.txt", "q.yaml"])
def test_a_question_on_each_line_is_a_question_each(write, name):
    asked = ["How are you?", "Tell me: who is # 1?"]
    assert [one.question for one in read_questions(write("\n".join(asked), name))] == asked


def test_a_filter_reads_the_column_and_its_numbers(write):
    table = "Name,Bio,Tier,Score\nIda,Rows.,Gold,1.0\nNed,Sings. Tier: Gold.,Gold Plus,1.05"
    people = load_scenario(write(table, "p.csv")).residents
    assert chosen(people, ["tier=Gold"]) == chosen(people, ["score=1"]) == ["Ida"]
    with pytest.raises(InputError, match="Did you mean 'tier'"):
        chosen(people, ["teir=Gold"])


@pytest.mark.parametrize(
    ("same", "other"),
    [("{object: urn, state: idle}", "{object: urn, state: cold}"),
     ("{price: 5, of: bread}", "{price: 6, of: bread}")],
)  # fmt: skip
def test_a_treatment_that_leaves_things_as_they_are_is_refused(write, same, other):
    write(
        "society: {prices: {bread: 5}}\nplaces: [{name: Cafe, objects: [urn]}]\n"
        "residents: [{name: Ida, inventory: {bread: 1}}]"
    )
    text = "scenario: town.yaml\nfor: 1h\nmeasures: [{survey: ['Well?']}]\n"
    text += "conditions: [A, {name: B, interventions: [%s]}]"
    with pytest.raises(InputError, match="has that value already"):
        Experiment(write(text % same, "study.yaml"), model="dummy")
    Experiment(write(text % f"{other}, {same}", "study.yaml"), model="dummy")


def test_a_number_is_read_only_where_it_is_plainly_one(make):
    values = {"-$20": -20, ".5": 0.5, "1,200.": 1200, "−4": -4, "50%": 50, "I am 34 years old.": 34}
    values |= dict.fromkeys(["sixty five", "20 grand", "1e3", "1h30", "Not 5.", "3,5", "0,500"])
    asked = [Question(question=f"Count {n}?", type="number") for n in range(len(values))]
    said = {one.question: text for one, text in zip(asked, values, strict=True)}
    model = Scripted(interview=lambda p, *_: next(said[q] for q in said if q in p.text))
    rows = survey(make().path, asked, Choice(model), who=["Cleo"])
    assert [row["value"] for row in rows] == list(values.values())


def test_a_number_in_words_is_asked_for_again(make):
    said = iter(["sixty five years old.", "65"])
    model = Scripted(interview=lambda *_: next(said))
    asked = [Question(question="How old?", type="number")]
    assert survey(make().path, asked, Choice(model), who=["Cleo"])[0]["value"] == 65


def test_answers_replace_answers_and_never_a_table_of_people(make, write, tmp_path):
    def ask(out):
        arguments = ["survey", world, write("- Well?", "q.yaml"), "--out", out]
        CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    world, people = make().path, write("resident,age\nIda,30", "p.csv")
    with pytest.raises(InputError, match="holds no survey's answers"):
        ask(people)
    assert people.read_text() == "resident,age\nIda,30"
    for name in ("a.csv", "a.csv", "a.json", "a.json"):
        ask(tmp_path / name)
