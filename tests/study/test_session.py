"""An interview as a whole: a group, a change of mind, a later visit, a transcript and feedback."""

import json
import re
from itertools import pairwise

import pytest
from stories import faithful, rows

from townsfolk import InputError
from townsfolk.study.rubric import Criterion, read_rubric

EVIDENCE = "Nine of ten sacks from the mill weighed short."


def said(model):
    return [prompt for prompt in model.prompts if prompt.task == "interview"]


def numbered(prompt, _):
    return f"Number {len(prompt.transcript())}."


def test_each_prompt_only_adds_to_the_last_until_the_oldest_turns_are_summed_up(make):
    model = faithful(interview=numbered, recap="Priya keeps bees.")
    session = make().session("Cleo", interviewer="Priya", role="a student", model=model)
    for n in range(25):
        session.ask(f"Question {n}?")
    *growing, last = said(model)
    assert "Priya, a student" in last.system and len(session.transcript) == 50
    assert all(b.messages()[:-2] == a.messages() for a, b in pairwise(growing))
    assert "Priya keeps bees." in last.transcript() and len(last.earlier) == 12


def test_what_the_visitor_asks_back_about_stands_by_the_question(make):
    model = faithful(interview=numbered)
    session = make().session("Cleo", interviewer="Priya", model=model)
    for line in ("My brother keeps bees. Do you?", "Lovely weather.", "Which brother keeps bees?"):
        session.ask(line)
    reminders = [line for line in said(model)[-1].text.splitlines() if "earlier" in line]
    assert reminders == ['Priya told you earlier: "My brother keeps bees."']


def test_only_what_is_stated_is_weighed_as_an_argument(make):
    model = faithful(intent="argument", grounds="evidence")
    session = make().session("Cleo", model=model)
    assert not session.ask("How many sacks weighed short?")[0]["decisions"]
    assert session.ask(f"{EVIDENCE} Why?")[0]["decisions"]
    assert [p.text for p in model.prompts if p.task == "grounds"] == [f'"{EVIDENCE}"']


def test_in_a_group_each_hears_the_others_and_one_who_is_addressed_answers_alone(make):
    model = faithful(interview=numbered, addressee="Bram Ødegård")
    session = make().session(["Asha", "Bram", "Cleo", "asha"], model=model)
    first, second, third = session.ask("What do you make of the new urn?")
    assert first["answer"] in said(model)[2].text and second["answer"] in said(model)[2].text
    [only] = session.ask("Bram, do you agree with Cleo?")
    assert only["resident"] == "Bram Ødegård" and third["answer"] in said(model)[3].text


@pytest.mark.parametrize(
    ("grounds", "choice", "convinced"),
    [
        ("evidence", "it is possible", True),
        ("evidence", "it is absurd", False),
        ("insistence", "believe it", True),
        ("insistence", "reject it", False),
    ],
)
def test_an_argument_is_a_decision_that_the_words_and_a_later_session_follow(
    make, grounds, choice, convinced
):
    town = make()
    model = faithful(intent="argument", grounds=grounds, believe=choice, evidence=choice)
    [reply] = town.session("Cleo", interviewer="Priya", remember=True, model=model).ask(EVIDENCE)
    [decision] = rows(town, "decisions", kind="believe")
    assert decision["choice"] == reply["decisions"][0]["choice"] == choice
    assert ("This convinces you" in said(model)[0].text) == reply["convinced"] == convinced
    later = town.interview("Cleo", "Have the sacks weighed short?", model=faithful())
    assert any("convinced me" in memory["text"] for memory in later["memories"]) == convinced


@pytest.mark.parametrize("remember", [True, False])
def test_a_later_session_remembers_this_one_only_if_asked_to(make, remember):
    town = make()
    before = town.path.read_bytes()
    town.session("Cleo", interviewer="Priya", remember=remember, model=faithful()).ask("I sail.")
    assert (town.path.read_bytes() != before) == remember
    town.session("Cleo", interviewer="Priya", model=(model := faithful())).ask("Remember me?")
    assert ("I sail." in said(model)[0].system) == remember


def test_a_survey_is_not_shown_what_an_unnamed_visitor_once_said(make, write):
    town = make()
    town.interview("Cleo", "I sail.", remember=True, model=faithful())
    town.survey(write("- How is trade?", "q.yaml"), "Cleo", model=(model := faithful()))
    assert "I sail." not in said(model)[0].system


def test_trust_is_followed_turn_by_turn_if_asked_for(make):
    town, model = make(), faithful(tone="supportive", regard="trust them more")
    session = town.session("Cleo", trust=True, model=model)
    assert [session.ask(line)[0]["trust"] for line in ("Take your time.", "Well done.")] == [1, 2]
    assert town.interview("Cleo", "Take your time.", model=model)["trust"] is None


def test_a_transcript_keeps_text_as_text(make, tmp_path):
    session, question = make().session("Cleo", model=faithful()), "<b>[a](http://b)</b> *why*?"
    session.ask(question)
    for name in ("talk.md", "talk.jsonl"):
        session.save(tmp_path / name)
    assert r"\<b\>\[a\](http://b)\</b\> \*why\*?" in (tmp_path / "talk.md").read_text("utf-8")
    first = json.loads((tmp_path / "talk.jsonl").read_text("utf-8").splitlines()[0])
    assert (first["speaker"], first["text"]) == ("A visitor", question)


@pytest.mark.parametrize(
    ("labels", "verdict", "quote"),
    [
        ({13: "meets it"}, "well", "Question 13?"),
        ({13: "meets it", 4: "breaks it"}, "partly", "Question 4?"),
        ({4: "breaks it"}, "poorly", "Question 4?"),
        (dict.fromkeys(range(15), "I never said it."), None, None),
    ],
)
def test_feedback_quotes_the_line_that_its_verdict_rests_on(make, labels, verdict, quote):
    def feedback(prompt, blank):
        number = int(re.search(r"Question (\d+)", prompt.text)[1])
        return labels.get(number, "is not about it") if blank.choices else None

    session = make().session("Cleo", model=faithful(feedback=feedback))
    for n in range(15):
        session.ask(f"Question {n}?")
    [one] = session.feedback([Criterion(name="Open questions")])
    assert (one["verdict"], one["quote"]) == (verdict, quote)
    assert one["by"] == ("model" if verdict else "fallback")
    assert b"a model's opinion" in session.written_as("md")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("r.yaml", "name: Mine\ncriteria:\n  - {name: Warmth, about: Is kind.}\n  - Pace\n"),
        ("r.yaml", "- {name: Warmth, description: Is kind.}\n- Pace\n"),
        ("r.yaml", "Warmth: Is kind.\nPace: Does not hurry.\n"),
        ("r.md", "\ufeff# Mine\r\n\r\n- Warmth\r\n- Pace\r\n"),
    ],
)
def test_a_rubric_is_read_as_a_teacher_would_write_it(write, name, text):
    assert [one.name for one in read_rubric(write(text.encode(), name))] == ["Warmth", "Pace"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("criteria: []", "1 to 20 criteria"),
        ("- Pace\n- {name: A, abuot: B}", "r.yaml:2: .*'about'"),
    ],
)
def test_a_faulty_rubric_is_named_with_its_line(write, text, message):
    with pytest.raises(InputError, match=message):
        read_rubric(write(text, "r.yaml"))
