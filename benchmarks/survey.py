"""Whether answers follow personas: `python benchmarks/survey.py [--sample N] [--model MODEL]`.

A hundred customers of the shipped square answer five questions that paraphrase their personas.
"""

import argparse
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from ruamel.yaml import YAML

from townsfolk import Town
from townsfolk.experiment.design import SHIPPED
from townsfolk.mind.identity import Identity
from townsfolk.models.choose import load_model
from townsfolk.models.roster import Choice
from townsfolk.scenario.sources import load_scenario
from townsfolk.store.notebook import notebook_of
from townsfolk.study.inquiry import read_notebook
from townsfolk.study.questions import Question
from townsfolk.study.survey import survey

Key = Callable[[Identity], str | float | None]
"""The right answer, or None where a resident's attributes do not settle it."""


def by_trait(answers: dict[str, str]) -> Key:
    def key(resident: Identity) -> str | None:
        written = f"{resident.persona} {resident.habits} {resident.work}"
        return next((answer for trait, answer in answers.items() if trait in written), None)

    return key


FIELDS = {
    "Insurance Office": "finance",
    "Parcel Depot": "deliveries",
    "Health Centre": "medicine",
    "Design Studio": "graphic art",
    "College": "education",
}
APPS = {"hates apps": "dislike it", "puts up with apps": "tolerate it", "loves trying": "enjoy it"}
THRIFT = {"counts every penny": "yes", "never looks at prices": "no"}
VISITS = {"every day": "daily", "now and then": "occasionally"}
ASKED: list[tuple[dict[str, object], Key]] = [
    ({"question": "Which field is your job in?", "choices": [*FIELDS.values()]}, by_trait(FIELDS)),
    (
        {
            "question": "How do you feel about using new software on your mobile?",
            "type": "scale",
            "choices": [*APPS.values()],
        },
        by_trait(APPS),
    ),
    ({"question": "Do you watch your spending closely?", "choices": "yes|no"}, by_trait(THRIFT)),
    (
        {"question": "How often do you visit the Bean Counter?", "choices": [*VISITS.values()]},
        by_trait(VISITS),
    ),
    ({"question": "How old are you?", "type": "number"}, lambda resident: resident.age),
]


def hundred_customers(folder: Path) -> Path:
    scenario = YAML().load(SHIPPED / "towns" / "exchange-square.yaml")
    scenario["population"]["size"] = 100
    YAML().dump(scenario, path := folder / "town.yaml")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, help="how many of the 100 to ask")
    parser.add_argument("--model", default="embedded", help="a local model")
    given = parser.parse_args()
    questions = [Question.model_validate(question) for question, _ in ASKED]
    with tempfile.TemporaryDirectory() as folder:
        town = hundred_customers(Path(folder))
        residents = {resident.name: resident for resident in load_scenario(town).residents}
        world = Town.create(Path(folder) / "world.db", town, model=given.model).path
        load_model(given.model)
        began = time.monotonic()
        rows = survey(world, questions, Choice(), sample=given.sample)
        seconds = time.monotonic() - began
        calls = read_notebook(notebook_of(world)).values()

    right = settled = likeliest = 0
    for question, (_, key) in zip(questions, ASKED, strict=True):
        pairs = Counter(
            (wanted, row["value" if question.type == "number" else "answer"])
            for row in rows
            if row["name"] == question.label
            and (wanted := key(residents[row["resident"]])) is not None
        )
        wrong = Counter({pair: count for pair, count in pairs.items() if pair[0] != pair[1]})
        right, settled = right + pairs.total() - wrong.total(), settled + pairs.total()
        likeliest += sum(
            key(residents[row["resident"]]) == (max(odds, key=odds.get) if odds else row["value"])
            for row in rows
            for odds in [row["odds"]]
            if row["name"] == question.label and row["answer"] is not None
        )
        print(f"{pairs.total() - wrong.total()} of {pairs.total()}: {question.question}")
        for (wanted, answered), count in wrong.most_common():
            print(f"    {count} answered {answered!r} for {wanted!r}")
    cached = sum(call.cached_tokens for call in calls)
    print(
        f"{right} of {settled} settled answers are right ({right / settled:.1%}), "
        f"and the likeliest answer is for {likeliest}. "
        f"{sum(row['answer'] is None for row in rows)} of all {len(rows)} are missing.\n"
        f"{len(calls)} calls in {seconds:.0f} s, without loading the model: "
        f"{sum(call.input_tokens for call in calls) - cached:,} uncached, {cached:,} cached and "
        f"{sum(call.output_tokens for call in calls):,} output tokens."
    )


if __name__ == "__main__":
    main()
