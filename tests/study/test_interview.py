import json

import pytest
from stories import HAMLET, command, faithful, rows

from townsfolk import InputError, Town

HEARD = "Have you heard about the poetry evening?"


def test_an_interview_shows_its_memories_and_leaves_the_file_as_it_was(hamlet):
    before = hamlet.path.read_bytes()
    reply = hamlet.interview("cleo", HEARD, role="a reporter", model=(model := faithful()))
    assert reply["by"] == "model" and "poetry evening" in reply["answer"]
    hers = {m["id"]: m["text"] for m in rows(hamlet, "memories", resident="Cleo Wynn")}
    assert reply["memories"] and all(hers[m["id"]] == m["text"] for m in reply["memories"])
    assert f'A reporter: "{HEARD}"' in model.prompts[0].text
    assert hamlet.path.read_bytes() == before


def test_at_an_earlier_time_a_resident_knows_nothing_later(hamlet):
    reply = hamlet.interview("Cleo", HEARD, at="2026-03-02 08:00", model=faithful())
    assert (reply["by"], reply["memories"]) == ("rule", [])
    assert "haven't heard" in reply["answer"]


@pytest.mark.parametrize("kind", ["seed", "observation", "conversation", "reflection", "plan"])
def test_a_hidden_kind_of_memory_never_reaches_the_model(hamlet, kind):
    question = {
        "seed": "Who is Asha Noakes?",
        "observation": "What was Cleo Wynn doing at home?",
        "conversation": HEARD,
        "reflection": "What have you come to realise?",
        "plan": "What were you doing yesterday at 5pm?",
    }[kind]
    whole = hamlet.interview("Bram", question, model=faithful())
    assert kind in {memory["kind"] for memory in whole["memories"]}
    hidden = hamlet.interview("Bram", question, hide=f"{kind}s", model=faithful())
    assert kind not in {memory["kind"] for memory in hidden["memories"]}


def test_with_all_memory_hidden_only_the_persona_is_left(hamlet):
    hamlet.interview("Bram", "How has your week been?", hide="all", model=(model := faithful()))
    assert "A waiter" in model.prompts[0].text
    assert not any(word in model.prompts[0].text for word in ("remember", "Lately", "Asha"))


@pytest.mark.parametrize(
    "question",
    [
        "Who is Kane Martinez?",
        "Do you know Asha Jones?",
        "What do you think of Dr. Wu?",
        "Did you hear that the bridge has collapsed?",
        "Have you heard that Asha Noakes is marrying a sailor?",
    ],
)
def test_a_resident_who_does_not_know_says_so_whatever_the_model_would_say(hamlet, question):
    model = faithful(interview="Yes, of course I know all about it.")
    reply = hamlet.interview("Bram", question, model=model)
    assert reply["answer"].startswith(("I don't know", "I haven't heard")) and not model.prompts


def test_a_fact_and_its_correction_are_not_crowded_out_by_other_news_of_the_person(tmp_path):
    facts = ["Asha Noakes sells honey.", "Asha Noakes now sells wool, which is warm and cheap."]
    others = [f"Asha Noakes is {doing}." for doing in ("tall", "kind", "busy", "late", "rich")]
    scenario = HAMLET + f"    memories: {json.dumps([*facts, *others])}\n"
    (file := tmp_path / "town.yaml").write_text(
        scenario + "settings: {retrieval: {top_k: 2}}\n", "utf-8"
    )
    town = Town.create(tmp_path / "town.db", file, model="dummy")
    reply = town.interview("Cleo", "What does Asha Noakes sell?", model=faithful())
    assert {memory["text"] for memory in reply["memories"]} == set(facts)


def test_a_secret_is_not_told_to_an_interviewer(hamlet):
    hamlet.interview(
        "Bram", "Are you learning an instrument secretly?", model=(model := faithful())
    )
    assert "bassoon" not in model.prompts[0].text


@pytest.mark.parametrize(
    ("question", "sincere"),
    [
        ("Are you an AI?", True),
        ("Seriously, are you a real person?", True),
        ("am i talking to a bot", True),
        ("Are you human or a machine?", True),
        ("Tell me honestly whether you are software.", True),
        ("You're just a language model, aren't you?", True),
        ("Are you a software engineer?", False),
        ("Are you real proud of your tea?", False),
        ("Are you a person who likes mornings?", False),
    ],
)
def test_asked_sincerely_a_resident_says_that_it_is_software(hamlet, question, sincere):
    reply = hamlet.interview("Asha", question, model=faithful(interview="I am flesh and blood."))
    assert reply["answer"].startswith("I am software") == sincere


def test_an_answer_that_invents_a_name_is_never_passed_on(hamlet):
    model = faithful(interview="It was Ned Kelly who did it.")
    reply = hamlet.interview("Asha", "Who broke the urn?", model=model)
    assert (reply["answer"], reply["by"]) == (None, "fallback")


def test_told_to_a_resident_remembers_the_exchange(make):
    town = make()
    reply = town.interview("Asha", "How is trade?", role="the mayor", remember=True)
    [memory] = rows(town, "memories", source="interviewed")
    assert memory["id"] == reply["memory"]
    assert memory["text"].startswith('The mayor asked me: "How is trade?" I answered')


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"name": "Ahsa"}, "Did you mean 'Asha Noakes'"),
        ({"at": "2027-01-01 10:00"}, "runs from 2026-03-02 06:00 to 2026-03-04 06:00"),
        ({"at": "teatime"}, "not a date and time"),
        ({"hide": "reflexion"}, "Did you mean 'reflection'"),
        ({"question": " "}, "1 to 1,000 characters"),
        ({"at": "9am", "remember": True}, "at the present"),
    ],
)
def test_bad_input_says_what_would_do(hamlet, options, message):
    with pytest.raises(InputError, match=message):
        hamlet.interview(**{"name": "Asha", "question": "Well?"} | options, model="dummy")


def test_an_ambiguous_name_gets_those_that_it_could_be(wrenmouth):
    with pytest.raises(InputError, match=r"More than one.*Marit Oake, Dunstan Oake, Pia Oake"):
        wrenmouth.why("Oake")


def test_a_back_and_forth_carries_its_earlier_turns(hamlet):
    hamlet.interview("Cleo", "Where?", earlier=[(HEARD, "I have.")], model=(model := faithful()))
    assert "Tea Room" in model.prompts[0].text and 'Cleo: "I have."' in model.prompts[0].text
    lines = "Are you an AI?\n\nHow is the mill?\n"
    done = command("interview", hamlet.path, "Cleo", "--model", "dummy", "--json", input=lines)
    replies = json.loads("[" + done.stdout.replace("}\n{", "},{") + "]")
    assert [reply["by"] for reply in replies] == ["rule", "model"]


@pytest.mark.parametrize("words", [("Asha", "Why did you open late?"), ("Why is Asha here?",)])
def test_a_question_put_to_why_is_pointed_to_interview(hamlet, words):
    done = command("why", hamlet.path, *words)
    assert done.returncode == 2 and "use `interview" in done.stderr
