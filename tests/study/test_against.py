"""A survey is held against real answers, and beside guessing."""

import json

import numpy as np
import pytest
from stories import Scripted
from typer.testing import CliRunner

from townsfolk import InputError
from townsfolk.cli.app import app
from townsfolk.models.roster import Choice
from townsfolk.study.against.correction import alone, corrected
from townsfolk.study.against.report import report
from townsfolk.study.against.spellings import Spellings
from townsfolk.study.against.survey import survey_against
from townsfolk.study.questions import Question, read_questions

QUESTIONS = "- {name: drink, question: Which drink?, choices: [tea, coffee]}"
# 30 of the 40 farm, and all who farm drink tea.
PEOPLE = "id,job\n" + "".join(f"{n},{'farmer' if n < 30 else 'clerk'}\n" for n in range(40))
REAL = "id,drink\n" + "".join(f"{n},{'tea' if n < 30 else 'coffee'}\n" for n in range(40))


def knowing(tea="farmer"):
    return Scripted(interview=lambda prompt, _: "tea" if tea in prompt.system else "coffee")


@pytest.fixture
def compare(make, write):
    def compare(real, model=None, people=PEOPLE, questions=QUESTIONS, **options):
        write(people, "p.csv")
        compare.notes, compare.worlds = [], getattr(compare, "worlds", 0) + 1
        town = make("residents: p.csv", f"{compare.worlds}.db")
        asked, real = read_questions(write(questions, "q.yaml")), write(real, "real.csv")
        choice = Choice(model or knowing())
        return survey_against(
            town.path, asked, real, choice, notify=compare.notes.append, **options
        )[1]

    return compare


def test_a_simulation_that_knows_beats_guessing_overall_and_in_each_subgroup(compare):
    whole, farmers, clerks = compare(REAL)
    figures = ("distance", "uniform_distance", "commonest_distance", "right", "commonest_right")
    assert [whole[key] for key in figures] == [0, 0.25, 0.25, 1, 0.75]
    assert whole["noise"] == pytest.approx(0.077, abs=0.001)
    assert (whole["differences"], whole["right_signs"]) == (1, 1)
    assert [(one["group"], one["people"]) for one in (farmers, clerks)] == [
        ("farmer", 30),
        ("clerk", 10),
    ]
    assert "adds nothing" not in "".join(report([whole]))


@pytest.mark.parametrize("model", [knowing("clerk"), "dummy"])
def test_the_report_says_when_the_simulation_adds_nothing(compare, model):
    records = compare(REAL, model)
    assert (records[0]["differences"], records[0]["right_signs"]) == (1, 0)
    assert "drink: the simulation adds nothing" in "\n".join(report(records))


def test_real_answers_from_a_part_correct_the_estimate_for_the_whole(compare):
    part = "id,drink\n" + "".join(f"{n},{'tea' if n < 30 else 'coffee'}\n" for n in range(20, 40))
    tea = compare(part)[0]["estimates"]["tea"]
    assert (tea["estimate"], tea["alone"]["estimate"]) == pytest.approx((0.75, 0.5))
    assert tea["high"] - tea["low"] < tea["alone"]["high"] - tea["alone"]["low"]


@pytest.mark.parametrize(("knows", "rate", "part"), [(0, 0.5, 50), (0.8, 0.3, 50), (0.9, 0.15, 25)])
def test_intervals_hold_the_truth_whatever_the_predictions_are_worth(knows, rate, part):
    chance, held, widths = np.random.default_rng(0), [], []
    for _ in range(300):
        real = (chance.random(400) < rate).astype(float)
        predicted = np.where(chance.random(400) < knows, real, chance.random(400) < 0.8)
        ours, plain = (
            corrected(real[:part], predicted[:part], predicted, True),
            alone(real[:part], True),
        )
        held.append(ours.low <= rate <= ours.high)
        widths.append((ours.high - ours.low) / (plain.high - plain.low))
    assert np.mean(held) >= 0.92 and np.mean(widths) < (0.95 if knows else 1.01)


def test_other_people_are_compared_by_their_tallies_alone(compare):
    whole, *groups = compare("Job,Which drink?\n" + "farmer,tea\n" * 5 + "clerk,coffee\n" * 5)
    assert (whole["distance"], whole["right"], whole["estimates"]) == (0.25, None, {})
    assert [group["distance"] for group in groups] == [0, 0]
    assert "only tallies are compared" in compare.notes[0]


def test_a_table_reads_the_same_however_it_was_saved(compare):
    untidy = "Wave 1\n\n" + REAL.replace(",", ";").replace("id;drink", "Respondent ID;DRINK")
    untidy = untidy.replace("\n7;tea", "\n007; Tea.").replace("\n", "\r\n") + "8;tea"
    assert compare(untidy.encode("utf-16")) == compare(REAL)


def test_what_cannot_be_matched_safely_is_named_and_left_out(compare):
    people = "name,age\nZoë Voss,30\nAl Roy,31\nAl Kim,32\nBo Lee,33\nCy Day,34\nDi Fox,35"
    real = 'name,drink\n"voss, zoe",TEA\nAl,tea\nEd Orr,tea\nBo Lee,\nCy,gin'
    real += "\nDi Fox,tea\nDi Fox,coffee"
    assert compare(real, people=people)[0]["people"] == 1
    notes = "\n".join(compare.notes)
    for named in ("real.csv:3: left out 2", "'Al' and 'Ed Orr'", "1 blank", "'gin'", "'Di Fox'"):
        assert named in notes


@pytest.mark.parametrize(
    ("choices", "cells", "read"),
    [
        ("yes|no", ["1", "0", "Y", "FALSE", "1.0"], ["yes", "no", "yes", "no", "yes"]),
        ("yes|no", ["1", "2"], [None, None]),
        (
            "likely|very likely",
            ["unlikely", "Very_Likely", "not likely"],
            [None, "very likely", None],
        ),
        ("Independent|Don't know", ["independant", "dont know"], ["Independent", "Don't know"]),
        ("1 = poor|2 = good", ["poor", "2", "Good (2)"], ["1 = poor", "2 = good", "2 = good"]),
        ("poor|fair|good", ["1", "3,0", "9"], ["poor", "good", None]),
        ("poor|fair|good", ["0", "1", "2"], [None, None, None]),
        ("poor|fair|good", ["1", "4"], [None, None]),
        ("-1|1|5 or more", ["+1", "-1.0", "6 or more"], ["1", "-1", None]),
    ],
)
def test_another_spelling_is_matched_only_where_that_is_safe(choices, cells, read):
    kind = "choice" if choices == "yes|no" else "scale"
    spellings = Spellings(
        Question.model_validate({"question": "?", "type": kind, "choices": choices}), cells
    )
    assert [spellings.read(cell) for cell in cells] == [choice and (choice,) for choice in read]


def test_numbers_scales_and_several_choices_are_compared_too(compare):
    questions = (
        "- {name: cups, question: Cups?, type: number}\n"
        "- {name: mood, question: Mood?, type: scale, choices: [sad, well, glad, not sure]}\n"
        "- {name: pets, question: Pets?, type: several, choices: [cat, dog]}"
    )
    real = "id,cups,mood,pets\n1,1,sad,cat; dog\n2,3,glad,dog\n3,8,not sure,dog\n"
    model = Scripted(interview=lambda _, blank: max(blank.choices, default="2"))
    cups, mood, cat, dog = compare(real, model, questions=questions)
    assert (cups["estimates"]["(mean)"]["estimate"], mood["estimates"]["(mean)"]["estimate"]) == (
        4,
        2,
    )
    assert (mood["ks_similarity"], cat["right"], dog["right"]) == pytest.approx((0.5, 1 / 3, 1))
    assert "4.00 (" in "".join(report([cups, mood, cat, dog]))


def test_residents_who_were_told_the_answer_prove_nothing(compare):
    compare(REAL, people=REAL)
    assert "they were told that answer" in compare.notes[-1]


@pytest.mark.parametrize(
    ("real", "message"),
    [
        ("id,drinks\n1,tea", "no column for 'drink'.*'drinks'"),
        ("id,drink\n1,gin", "none of its answers"),
    ],
)
def test_a_table_that_is_no_use_is_refused_before_anyone_is_asked(compare, real, message):
    with pytest.raises(InputError, match=message):
        compare(real, model := knowing())
    assert not model.prompts


def test_the_command_reports_and_never_overwrites_the_real_answers(make, write, tmp_path):
    write(PEOPLE, "p.csv"), write(QUESTIONS, "q.yaml"), write(REAL, "real.csv")
    make("residents: p.csv")
    command = "survey world.db q.yaml --against real.csv --out a.csv --agreement".split()
    for _ in range(2):
        done = CliRunner().invoke(app, [*command, "b.json"], catch_exceptions=False)
    assert "adds nothing" in done.stdout and "Job: farmer" in done.stdout
    assert json.loads((tmp_path / "b.json").read_text())[0]["uniform_distance"] == 0.25
    assert isinstance(CliRunner().invoke(app, [*command, "real.csv"]).exception, InputError)
    assert (tmp_path / "real.csv").read_text() == REAL
