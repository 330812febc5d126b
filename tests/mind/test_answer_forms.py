"""What a model writes around its answer never becomes a resident's activity or words."""

import json

import pytest
from servers import Server
from stories import rows, sociable

from townsfolk.mind.answers import GERUND, UnusableAnswerError, checked
from townsfolk.models.base import Blank, Prompt
from townsfolk.models.served.forms import values_in

STEP = Prompt("actions", "", "", (Blank("step", "1.", opening=GERUND),))
LINE = Prompt("speech", "", "", (Blank("words", 'Asha: "', sentences=2),))


def step(written):
    return checked(values_in(json.dumps({"step": written}), STEP, "schema"), STEP)["step"]


@pytest.mark.parametrize(
    "written",
    [
        "Amazing! Here is the step: kneading dough",
        "Following is the activity: kneading dough",
        "Interesting question. Kneading dough",
        "Fascinating, kneading dough",
        "Thinking it over\nkneading dough",
        "Read a book",
        "Of course",
        "Happy to help",
    ],
)
def test_an_activity_that_is_not_one_clause_opening_with_a_verb_is_asked_for_again(written):
    with pytest.raises(UnusableAnswerError):
        step(written)


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("Kneading dough.", "Kneading dough"),
        ("quietly reading", "quietly reading"),
        ("chopping leeks, then onions", "chopping leeks, then onions"),
        ("meeting Dr. Holt at 9:30", "meeting Dr. Holt at 9:30"),
    ],
)
def test_an_activity_in_the_form_that_was_asked_for_is_kept(written, kept):
    assert step(written) == kept


def test_a_preamble_inside_an_answer_is_in_nobodys_day(make):
    def chatty(asked):
        first = len([a for a in server.asked if a.question == asked.question]) == 1
        steps = {n: f"Amazing! Here goes: {v}" for n, v in asked.values.items() if "step" in n}
        return asked.reply(json.dumps(steps)) if steps and first else None

    town = make()
    with Server(chatty) as server:
        town.run("5h", model="openai:m", base_url=server.url())
    assert rows(town, "calls", task="actions") and town.stats()["fallbacks"] == 0
    assert "amazing" not in str(rows(town, "actions")).lower()


def test_an_answer_in_words_is_the_line_with_its_lead_whatever_follows():
    chatty = "Here it is:\n1. kneading dough\nWishing you a good day"
    assert values_in(chatty, STEP, "words") == {"step": "kneading dough"}
    run_on = 'Asha: "Good morning."\nbram: "Is it?"\nasha: "It is."'
    assert values_in(run_on, LINE, "words") == {"words": "Good morning."}


def test_a_label_on_a_new_line_ends_a_speakers_words():
    run_on = json.dumps({"words": "Good morning\ncustomer: is it?"})
    assert values_in(run_on, LINE, "schema") == {"words": "Good morning"}


@pytest.mark.parametrize(
    "rest", [". bram: Not mine.", " asha noakes: Not mine.", '." user: "Not mine.', ". BRAM:no"]
)
def test_a_line_that_runs_on_past_a_speakers_label_is_cut_there(make, rest):
    town = make()
    town.run("5h", model=sociable(speech=f"The poetry evening needs chairs, 1:1 with guests{rest}"))
    said = " ".join(row["text"] for row in rows(town, "utterances"))
    assert "The poetry evening needs chairs, 1:1 with guests." in said
    assert "mine" not in said and ":no" not in said


@pytest.mark.parametrize(
    ("written", "read"), [('{"n": 34}', "34"), ('{"n": 4.0}', "4"), ("-1", "-1")]
)
def test_a_number_is_read_bare_or_as_a_json_number(written, read):
    prompt = Prompt("interview", "", "", (Blank("n", sentences=1, number=True),))
    assert checked(values_in(written, prompt, "schema"), prompt) == {"n": read}
