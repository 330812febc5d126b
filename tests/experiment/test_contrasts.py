"""An experiment's conditions must be able to differ, and their treatments must be delivered."""

import pytest
from stories import Scripted, command

from townsfolk import Experiment, InputError

ASK = "survey: [{question: 'Is the well safe?', choices: [yes, no]}]"
NEWS = "announce: The well is closed."
SAME, NO_CHANGE, UNMEASURED = "same interventions", "has that value", "reaches nobody"


def design(treatment, measure=ASK, control="", length="4h", seeds=""):
    return f"""\
for: {length}
conditions:
  - {{name: Control, interventions: [{control}]}}
  - {{name: Treated, {seeds} interventions: [{treatment}]}}
measures: [{{{measure}}}]
"""


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (design(""), SAME),
        (design("", seeds="seeds: [3, 4],"), SAME),
        (
            design(f"{{at: 1h, {NEWS}}}", control='{at: 09:30, announce: "The  well is closed. "}'),
            SAME,
        ),
        (design("{whisper: Run., to: Cleo}", control="{whisper: Run., to: work=Mill}"), SAME),
        (design("{whisper: Run., sample: 3}", control="{whisper: Run., to: age=1+}"), SAME),
        (design("{settings: {reflection: true, retrieval: {recency: 1}}}"), NO_CHANGE),
        (design(f"{{at: 3h, {NEWS}}}", f"{ASK}, at: 2h"), UNMEASURED),
        (design(f"{{at: 2h, {NEWS}}}", f"{ASK}, at: 2h"), UNMEASURED),
        (design(f"{{at: 3h, {NEWS}}}", f"{ASK}, at: 2h", seeds="seeds: [7, 8],"), UNMEASURED),
        (design(f"{{at: 2h, {NEWS}}}", "attendance: Mill, at: 1h, until: 2h"), UNMEASURED),
        (design(f"{{at: 4h, {NEWS}}}", "habit: fetching water"), UNMEASURED),
        (design(f"{{{NEWS}}}", "network: talked", length="0m"), UNMEASURED),
        (design("{whisper: Run., to: Cleo}", f"{ASK}, who: Asha", length="0m"), UNMEASURED),
        (design("{object: urn, state: on fire}", length="0m"), UNMEASURED),
        (design("{settings: {reflection: false}}", length="0m"), UNMEASURED),
    ],
)
def test_conditions_that_cannot_differ_are_refused_with_their_line(study, text, why):
    cause = f"study.yaml:5: 'Treated' cannot differ from 'Control': .*{why}"
    with pytest.raises(InputError, match=cause):
        Experiment(study(text), model="dummy")


@pytest.mark.parametrize(
    "text",
    [
        design("", seeds="seeds: [4, 5, 6],"),
        design(f"{{at: 1h, {NEWS}}}", control=f"{{at: 2h, {NEWS}}}"),
        design(f"{{{NEWS}}}", length="0m"),
        design(f"{{at: 4h, {NEWS}}}", "spread: the well"),
        design(f"{{at: 1h, {NEWS}}}", f"{ASK}, at: 0m}}, {{name: After, {ASK}"),
        design(f"{{at: 2h, {NEWS}}}", "attendance: Mill, at: 1h"),
        design("{whisper: Run., to: Cleo}", f"{ASK}, who: Asha"),
        design("{whisper: Run., to: Cleo}", f"{ASK}, who: Cleo", length="0m"),
        design("{settings: {retrieval: {recency: 0.25}}}", length="0m"),
        design(
            "{settings: {reflection: false}}, {at: 1h, settings: {reflection: true}}",
            control="{settings: {reflection: false}}",
        ),
    ],
)
def test_conditions_that_can_differ_are_taken_if_only_by_their_seeds(study, text):
    assert "6 runs" in Experiment(study(text), model="dummy").outline()


@pytest.mark.parametrize("flags", [["--check"], []])
def test_the_command_refuses_them_before_it_makes_anything(study, tmp_path, flags):
    done = command("experiment", study(design("")), "--model", "dummy", *flags)
    assert done.returncode == 2 and "'Treated' cannot differ" in done.stderr
    assert not (tmp_path / "study-results").exists()


@pytest.mark.parametrize("how", ["announce", "to: age=1+, whisper"])
def test_messages_that_differ_only_at_the_end_reach_every_respondent_whole(study, conduct, how):
    opening = "The well is safe to drink from, and the well is tested every week. " * 13
    messages = [f"{opening}So say {who}." for who in ("the doctors", "the ferrymen")]
    control, treated = (f'{{{how}: "{message}"}}' for message in messages)
    questions = (
        "survey: [{question: 'Is the well safe?', choices: [yes, no]}, 'Is the well tested?']"
    )
    text = "seeds: 1\n" + design(treated, questions, control, "0m")
    conduct(study(text), model := Scripted(intent="question"))
    asked = [prompt.transcript() for prompt in model.prompts if prompt.task == "interview"]
    # Three residents, each asked the closed question in two orders.
    assert [sum(message in prompt for prompt in asked) for message in messages] == [3 * 3, 3 * 3]


def test_an_announcement_arrives_in_its_own_words_though_it_speaks_of_a_secret(study, conduct):
    message = "We will choose our mayor by secret ballot."
    questions = "survey: ['Will we choose our mayor by ballot?']"
    conduct(
        study("seeds: 1\n" + design(f"{{announce: {message}}}", questions, "", "0m")),
        model := Scripted(),
    )
    assert sum(message in p.text for p in model.prompts if p.task == "interview") == 3
