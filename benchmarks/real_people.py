"""Agreement with real people: `python benchmarks/real_people.py gss|gazpacho TABLE WORLD`.

TABLE is socviz's `gss_sm` as CSV, or TinyTroupe's gazpacho survey. Answers are kept beside WORLD,
so the same command goes on if it is stopped. Prompts were tuned on GSS respondents with odd ids,
and these are 200 with even ones who answered all five questions.
"""

import argparse
import csv
import random
from pathlib import Path
from statistics import fmean

import numpy as np

from townsfolk import Town
from townsfolk.cli.evaluation import counter
from townsfolk.models.roster import Choice
from townsfolk.scenario.sources import load_scenario
from townsfolk.store.notebook import notebook_of
from townsfolk.store.records import Record
from townsfolk.study.against.agreement import agreement
from townsfolk.study.against.correction import alone, corrected
from townsfolk.study.against.items import items_of
from townsfolk.study.against.report import report
from townsfolk.study.against.survey import survey_against
from townsfolk.study.against.table import Person, read_people
from townsfolk.study.inquiry import read_notebook
from townsfolk.study.questions import Question

Row = dict[str, str]
PEOPLE, PART, DRAWS = 200, 50, 200
GSS_TRAITS = "id age sex race degree region income16 marital childs polviews".split()
GSS = {
    "partyid": (
        "Do you usually think of yourself as a Democrat, an independent or a Republican?",
        "choice",
        "Democrat|Independent|Republican",
    ),
    "obama": ("Did you vote for Obama in 2012?", "choice", "yes|no"),
    "grass": ("Should marijuana be made legal?", "choice", "yes|no"),
    "happy": ("How happy are you these days?", "scale", "very happy|pretty happy|not too happy"),
    "relig": ("What is your religion?", "choice", "Protestant|Catholic|Jewish|none|other"),
}
GAZPACHO = {
    "name": "Vote",
    "stimulus": "Gazpacho is a cold soup of raw vegetables. A supermarket near you is going to "
    "sell it in bottles, ready to drink.",
    "question": "How likely are you to buy it?",
    "type": "scale",
    "choices": "never|unlikely|maybe|likely|certainly",
}


def gss(rows: list[Row]) -> tuple[list[Row], list[Row], list[Question]]:
    whole = [r for r in rows if all(r[name] for name in GSS) and r["partyid"] != "Other Party"]
    drawn = random.Random(0).sample([row for row in whole if int(row["id"]) % 2 == 0], PEOPLE)

    def answers(row: Row) -> Row:
        parties = [party for party in ("Democrat", "Republican") if party in row["partyid"]]
        named = row["relig"] in ("Protestant", "Catholic", "Jewish", "None")
        return {key: row[key] for key in ("id", *GSS)} | {
            "partyid": [*parties, "Independent"][0],
            "grass": "yes" if row["grass"] == "Legal" else "no",
            "relig": row["relig"] if named else "other",
        }

    questions = [
        Question.model_validate({"name": name, "question": text, "type": kind, "choices": choices})
        for name, (text, kind, choices) in GSS.items()
    ]
    return [{key: r[key] for key in GSS_TRAITS} for r in drawn], [*map(answers, drawn)], questions


def gazpacho(rows: list[Row]) -> tuple[list[Row], list[Row], list[Question]]:
    traits = [{k: v for k, v in row.items() if k not in ("Vote", "Explanation")} for row in rows]
    votes = [{key: row[key] for key in ("Responder #", "Vote")} for row in rows]
    return traits, votes, [Question.model_validate(GAZPACHO)]


def saved(rows: list[Row], path: Path) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path


def intervals(questions: list[Question], rows: list[Record], people: list[Person]) -> str:
    """Each share of the whole panel, estimated from the real answers of a random part."""
    chance, found = np.random.default_rng(0), []
    for question in questions:
        own = {row["resident"]: row for row in rows if row["name"] == question.label}
        real = [person.answers[question.label] for person in people]
        [item] = items_of(question, real, [own[person.resident] for person in people])
        for _ in range(DRAWS):
            part = chance.choice(len(people), PART, replace=False)
            for truth, odds in zip(item.real.T, item.odds.T, strict=True):
                both = corrected(truth[part], odds[part], odds, True), alone(truth[part], True)
                found.append([(i.low <= truth.mean() <= i.high, i.high - i.low) for i in both])
    (held, width), (held_alone, width_alone) = np.mean(found, axis=0)
    return (
        f"Corrected with {PART} real answers, over {DRAWS} draws: {held:.1%} of intervals hold the "
        f"truth, and are {width:.3f} wide. From those alone: {held_alone:.1%}, {width_alone:.3f}."
    )


def main(study: str, table: str, place: str, model: str, first: int | None) -> None:
    with Path(table).open(encoding="utf-8-sig", newline="") as file:
        traits, answers, questions = {"gss": gss, "gazpacho": gazpacho}[study](
            [*csv.DictReader(file)]
        )
    world = Path(place)
    panel = saved(traits, world.with_suffix(".people.csv"))
    real = saved(answers, world.with_suffix(".real.csv"))
    if not world.exists():
        Town.create(world, panel, model=model, seed=0)
    residents = load_scenario(panel).residents
    who = [resident.name for resident in residents[:first]] if first else []
    rows, records = survey_against(world, questions, real, Choice(), who, None, None, counter())
    print(*report(records), sep="\n")

    asked = {row["resident"] for row in rows}
    people = [p for p in read_people(real, questions, residents, print) if p.resident in asked]
    drawn = agreement(questions, [row | {"odds": None} for row in rows], people, residents)
    wholes = [record for record in drawn if record["trait"] is None]
    print(
        f"By the answers drawn, without their odds: {fmean(r['right'] for r in wholes):.1%} are "
        f"right, and {sum(r['right_signs'] for r in wholes)} of those signs."
    )
    if len(people) > PART:
        print(intervals(questions, rows, people))
    calls = read_notebook(notebook_of(world)).values()
    uncached = sum(call.input_tokens - call.cached_tokens for call in calls)
    print(f"{len(calls):,} calls, with {uncached:,} uncached tokens.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=("gss", "gazpacho"))
    parser.add_argument("table")
    parser.add_argument("place", metavar="world")
    parser.add_argument("--model", default="embedded")
    parser.add_argument("--first", type=int, help="ask only so many; a later run reuses them")
    main(**vars(parser.parse_args()))
