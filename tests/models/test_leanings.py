"""A model's known leanings come out of its odds, and nothing else is touched."""

import pytest

from townsfolk.mind.choice_prompt import choice_prompt
from townsfolk.mind.dialogue.approach import meeting
from townsfolk.models.base import Answer
from townsfolk.models.choose import model_name
from townsfolk.models.embedded.leanings import CORRECTIONS, corrected

DEFAULT = model_name("embedded")
LUKEWARM = Answer({"choice": "go"}, odds={"choice": {"go": 0.7, "stay away": 0.3}})


def asked(kind):
    return choice_prompt(kind, "You are Kit.", [], "Do you go?", ["go", "stay away"])


def test_a_lukewarm_yes_from_a_model_that_leans_to_yes_is_a_no():
    odds = corrected(DEFAULT, asked("attend"), LUKEWARM).odds["choice"]
    assert odds["go"] < 0.5 and sum(odds.values()) == pytest.approx(1)


def test_other_models_and_other_kinds_keep_their_odds():
    assert corrected("embedded:another/model", asked("attend"), LUKEWARM) == LUKEWARM
    assert corrected(DEFAULT, asked("place"), LUKEWARM) == LUKEWARM


@pytest.mark.parametrize("kind", CORRECTIONS[DEFAULT])
def test_each_correction_names_an_option_that_its_kind_offers(kind):
    offered = " ".join(question.splitlines()[-1] for question, _ in asked(kind).earlier)
    offered += " ".join(meeting("Ann Roy").options)
    assert all(option in offered for option in CORRECTIONS[DEFAULT][kind])
