"""Answers are drawn from a model's odds, and questions may rest on earlier ones."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from stories import Scripted

from townsfolk import InputError
from townsfolk.models.choose import DEFAULT_MODEL
from townsfolk.models.roster import Choice
from townsfolk.study.questions import read_questions
from townsfolk.study.survey import survey, totals

TEA = "- {name: drink, question: Which drink?, choices: [tea, coffee]}\n"


class Weighing(Scripted):
    """Its odds are in proportion to `weight`, of the prompt and a choice."""

    def __init__(self, weight, name="weighing"):
        super().__init__()
        self.weight, self.name = weight, name

    async def answer(self, prompt, seed):
        answer, [blank] = await super().answer(prompt, seed), prompt.blanks
        weights = {choice: self.weight(prompt, choice) for choice in blank.choices}
        odds = {choice: weight / sum(weights.values()) for choice, weight in weights.items()}
        return replace(answer, odds={blank.name: odds} if odds else {})


@pytest.fixture
def ask(make, write):
    def ask(questions, model, size=1, name="world.db", file="q.yaml", **options):
        town = make(f"population: {{size: {size}}}", name, **options)
        return survey(town.path, read_questions(write(questions, file)), Choice(model))

    return ask


def test_a_population_has_the_spread_of_its_odds_and_the_seed_fixes_who_says_what(ask):
    model = Weighing(lambda _, choice: {"tea": 7, "coffee": 3}[choice])
    rows, again, other = (ask(TEA, model, 100, f"{n}.db", seed=n // 2) for n in range(3))
    assert all(row["odds"] == pytest.approx({"tea": 0.7, "coffee": 0.3}) for row in rows)
    assert 58 < Counter(row["answer"] for row in rows)["tea"] < 82
    assert rows == again and [row["answer"] for row in rows] != [row["answer"] for row in other]


def test_a_leaning_to_the_first_option_cancels_out(ask):
    first = Weighing(lambda prompt, choice: 9 if choice == prompt.blanks[0].choices[0] else 1)
    assert ask(TEA, first)[0]["odds"] == pytest.approx({"tea": 0.5, "coffee": 0.5})


def test_a_model_with_no_odds_is_asked_once_and_its_answer_stands(ask):
    [row] = ask(TEA, model := Scripted(interview="coffee"))
    assert (row["answer"], row["odds"], len(model.prompts)) == ("coffee", None, 1)


@pytest.mark.parametrize(("times", "least", "most"), [(20, 0.6, 0.7), (10**7, 0.999, 1)])
def test_the_default_models_guesses_are_softened_and_its_certainties_are_not(
    ask, times, least, most
):
    model = Weighing(lambda _, choice: times if choice == "tea" else 1, DEFAULT_MODEL)
    assert least < ask(TEA, model)[0]["odds"]["tea"] < most


ROUTED = f"""\
stimulus: A stall sells hot drinks.
questions:
{TEA}- {{name: why, question: "Why {{drink}}?", if: drink = Tea}}
- {{name: beans, question: Which beans?, choices: [dark, light], unless: {{drink: tea}}}}
- {{name: again, question: "Still {{beans}}?", choices: [yes, no]}}
"""


def test_a_question_quotes_an_earlier_answer_or_is_skipped(ask, write):
    model = Scripted(interview=lambda _, blank: "tea" if blank.choices else "It warms me.")
    rows = ask(ROUTED, model)
    assert [row["answer"] for row in rows] == ["tea", "It warms me.", None, None]
    assert [row["by"] for row in rows] == ["model", "model", "skipped", "skipped"]
    assert rows[1]["question"] == "Why tea?" and "Why tea?" in model.prompts[-1].transcript()
    assert all("A stall sells hot drinks." in prompt.transcript() for prompt in model.prompts)
    asked = read_questions(write(ROUTED, "q.yaml"))
    assert totals(asked, rows)[-1] == "2 answers, 2 skipped, and 0 missing."


@pytest.mark.parametrize(
    ("test", "is_asked"),
    [("mood <= 2", True), ("mood > 1", False), ("mood != sad", False), ("mood = 1 | 3", True)],
)
def test_a_table_may_test_a_scale_by_its_value(ask, test, is_asked):
    table = f"name,question,type,choices,ask if\nmood,Mood?,scale,sad|well|glad\n,Why?,text,,{test}"
    model = Scripted(interview=lambda _, blank: "sad" if blank.choices else "It rains.")
    assert (ask(table, model, file="q.csv")[1]["by"] != "skipped") == is_asked


@pytest.mark.parametrize("remember", [True, False])
def test_earlier_answers_are_shown_only_when_asked_for(ask, remember):
    model = Scripted(intent="question", interview=lambda _, b: min(b.choices, default="Fine."))
    rest = "- {question: Milk?, choices: [yes, no]}\n- Anything else?"
    ask(f"remember: {remember}\nquestions:\n{TEA}{rest}", model)
    later = [p.transcript() for p in model.prompts[1:] if p.task == "interview"]
    assert ["Which drink?" in text and "coffee" in text for text in later] == [remember] * 2


@pytest.mark.parametrize(
    ("owned", "most", "answer"),
    [("car bike", 3, "car | bike"), ("car bike", 1, "bike"), ("", 3, "None of these")],
)
def test_each_of_several_choices_is_weighed_by_itself(ask, owned, most, answer):
    def weight(prompt, choice):
        option = prompt.text.split('"')[1]
        return (choice == "yes") == (option in owned) or 1e-6 * (option == "car")

    choices = "[car, boat, bike, None of these]"
    [row] = ask(
        f"- {{question: Own?, type: several, most: {most}, choices: {choices}}}", Weighing(weight)
    )
    assert row["answer"] == answer and row["odds"]["boat"] == 0


@pytest.mark.parametrize(("most", "answer"), [(9, "cost | size | taste"), (2, "cost | size")])
def test_a_ranking_is_made_place_by_place(ask, most, answer):
    question = (
        f"- {{question: Rank these., type: ranking, most: {most}, choices: [size, taste, cost]}}"
    )
    assert ask(question, Scripted(interview=lambda _, b: min(b.choices)))[0]["answer"] == answer


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ('{question: "Why {drinks}?"}', "no question before this one is named 'drinks'.*'drink'"),
        ("{name: a, question: Why?, if: a = b}", "no question before this one is named 'a'"),
        ("{question: Why?, if: drink = tee}", "'tee' is no answer to 'drink'.*'tea'"),
        ("{question: Why?, if: drink > 2}", "choice question, which '>' cannot test"),
        ("{question: Why?, if: tea}", "'tea' is not a test"),
        ("{question: Why?, most: 2}", "`most` needs"),
        ("{question: Why?, type: ranking}", "needs `choices`"),
    ],
)
def test_a_mistake_in_routing_is_named_with_its_line(write, second, message):
    with pytest.raises(InputError, match=f"q.yaml:2: .*{message}"):
        read_questions(write(f"{TEA}- {second}", "q.yaml"))


def test_the_manuals_questionnaire_runs(ask):
    manual = (Path(__file__).parents[2] / "docs/studies.md").read_text(encoding="utf-8")
    [questions] = re.findall(r"```yaml\n(stimulus.*?)```", manual, re.DOTALL)
    rows = ask(questions, "dummy", 6)
    assert {row["name"] for row in rows if row["by"] == "skipped"} == {"why", "where"}
